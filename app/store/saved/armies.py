"""Armies that a browser saved for later battles."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from app.core.refusal import not_found, too_large
from app.store.clock_and_ids import new_id, now
from app.store.recoveries import owner_of
from app.store.schema import armies

MAX_ARMIES = 100


class StoredArmy(NamedTuple):
    id: str
    name: str
    stands: int


def save(connection: Connection, device: str, name: str, stands: int, body: str) -> StoredArmy:
    """It replaces the browser's army of the same name."""
    owner = owner_of(connection, device)
    connection.execute(delete(armies).where(armies.c.device == owner, armies.c.name == name))
    if len(saved_by(connection, device)) >= MAX_ARMIES:
        raise too_large(f"A browser keeps at most {MAX_ARMIES} armies. Delete one first.")
    army = StoredArmy(new_id(), name, stands)
    connection.execute(insert(armies), {**army._asdict(), "device": owner, "created": now(), "body": body})
    return army


def saved_by(connection: Connection, device: str) -> list[StoredArmy]:
    """The newest first."""
    query = select(armies.c.id, armies.c.name, armies.c.stands).where(armies.c.device == owner_of(connection, device))
    return [StoredArmy(*row) for row in connection.execute(query.order_by(armies.c.created.desc()))]


def body_of(connection: Connection, device: str, army_id: str) -> str:
    body = connection.scalar(
        select(armies.c.body).where(armies.c.device == owner_of(connection, device), armies.c.id == army_id)
    )
    if body is None:
        raise not_found("saved army")
    return str(body)


def forget(connection: Connection, device: str, army_id: str) -> None:
    connection.execute(delete(armies).where(armies.c.device == owner_of(connection, device), armies.c.id == army_id))
