"""Games that a browser made or imported."""

import json
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, delete, insert, select, update

from app.battle.model.scenario.setup import Game
from app.core.refusal import not_found, too_large
from app.store.clock_and_ids import new_id, now
from app.store.recoveries import owner_of
from app.store.schema import games

MAX_GAMES = 50


class StoredGame(NamedTuple):
    id: str
    name: str
    summary: str
    # The id of the rule system that it is built on.
    system: str


def add(connection: Connection, device: str, game: Game) -> str:
    if len(saved_by(connection, device)) >= MAX_GAMES:
        raise too_large(f"A browser keeps at most {MAX_GAMES} games. Delete one first.")
    row = {"id": new_id(), "device": owner_of(connection, device), "created": now(), **_columns(game)}
    connection.execute(insert(games), row)
    return row["id"]


def change(connection: Connection, device: str, game_id: str, game: Game) -> None:
    if not connection.execute(update(games).where(_own(connection, device, game_id)).values(_columns(game))).rowcount:
        raise not_found("saved game")


def saved_by(connection: Connection, device: str) -> list[StoredGame]:
    """The newest first."""
    query = select(*(games.c[it] for it in StoredGame._fields)).where(games.c.device == owner_of(connection, device))
    return [StoredGame(*row) for row in connection.execute(query.order_by(games.c.created.desc()))]


def load(connection: Connection, device: str, game_id: str) -> Game:
    body = connection.scalar(select(games.c.body).where(_own(connection, device, game_id)))
    if body is None:
        raise not_found("saved game")
    game: Game = json.loads(body)
    return game


def remove(connection: Connection, device: str, game_id: str) -> None:
    connection.execute(delete(games).where(_own(connection, device, game_id)))


def _own(connection: Connection, device: str, game_id: str) -> ColumnElement[bool]:
    return and_(games.c.device == owner_of(connection, device), games.c.id == game_id)


def _columns(game: Game) -> dict[str, str]:
    listed = {"name": game["name"], "summary": game["summary"], "system": game["id"]}
    return {name: str(text) for name, text in listed.items()} | {"body": json.dumps(game)}
