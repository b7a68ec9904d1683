"""The set-ups that a browser has saved. Each is kept as an export, so it opens for as long as exports do."""

import zlib
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from app.core.refusal import not_found, not_now
from app.store.recoveries import owner_of
from app.store.schema import scenarios

MAX_SAVED = 100


class Saved(NamedTuple):
    id: str
    name: str
    rules: str
    briefing: str
    created: str


def save(connection: Connection, device: str, saved: Saved, export: bytes) -> None:
    if len(saved_by(connection, device)) >= MAX_SAVED:
        raise not_now(f"This browser has {MAX_SAVED} saved scenarios. Delete one on the home page first.")
    row = {**saved._asdict(), "device": owner_of(connection, device), "body": zlib.compress(export)}
    connection.execute(insert(scenarios), row)


def saved_by(connection: Connection, device: str) -> list[Saved]:
    """Newest first."""
    query = select(*(scenarios.c[name] for name in Saved._fields)).where(
        scenarios.c.device == owner_of(connection, device)
    )
    return [Saved(*row) for row in connection.execute(query.order_by(scenarios.c.created.desc()))]


def load(connection: Connection, device: str, scenario_id: str) -> tuple[Saved, bytes]:
    query = select(scenarios.c.body, *(scenarios.c[name] for name in Saved._fields))
    row = connection.execute(query.where(_owned(connection, device, scenario_id))).first()
    if row is None:
        raise not_found("scenario")
    return Saved(*row[1:]), zlib.decompress(row.body)


def remove(connection: Connection, device: str, scenario_id: str) -> None:
    if not connection.execute(delete(scenarios).where(_owned(connection, device, scenario_id))).rowcount:
        raise not_found("scenario")


def _owned(connection: Connection, device: str, scenario_id: str) -> ColumnElement[bool]:
    if not scenario_id.isalnum():
        raise not_found("scenario")
    return (scenarios.c.id == scenario_id) & (scenarios.c.device == owner_of(connection, device))
