"""Whole battles: making, listing and deleting them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, case, delete, exists, insert, select

from app.battle.engine.action import Action
from app.battle.engine.state import Battle, apply
from app.battle.model.seats import SEATS, TRUTH, Seat, Side
from app.core.refusal import malformed, not_found
from app.store import holders, log, schema, snapshots, uploads
from app.store.clock_and_ids import hashed, new_id, now
from app.store.db.database import Database
from app.store.schema import battles


@dataclass(frozen=True, slots=True)
class Created:
    """A new battle, and a token for each of its seats."""

    id: str
    seats: dict[Seat, str]


@dataclass(frozen=True, slots=True)
class Listed:
    id: str
    name: str
    rules: str
    turn: int
    phase: str
    finished: bool
    created: str
    last_played: str


@dataclass(frozen=True, slots=True)
class Held(Listed):
    """A battle as one of its seats knows it."""

    seat: Seat
    player: str | None
    archived: bool
    notices_failing: bool


@dataclass(frozen=True, slots=True)
class Prepared:
    """The rows of a new battle, which can be worked out in another process."""

    id: str
    seed: str
    referee: bool
    summary: dict[str, Any]
    actions: list[dict[str, Any]]
    positions: list[dict[str, Any]]
    snapshots: dict[int, bytes]
    files: list[uploads.Upload]
    # The sides that the computer is playing, which get no token.
    computer: tuple[Side, ...] = ()


def create(
    database: Database,
    actions: Iterable[Action],
    seed: str,
    files: Iterable[uploads.Upload] = (),
    seats: Sequence[Seat] | None = None,
) -> Created:
    """Stores a battle whose log starts as `actions`, whole or not at all. By default it has every seat it needs."""
    return store(database, prepare(actions, seed, files), seats)


def prepare(
    actions: Iterable[Action], seed: str, files: Iterable[uploads.Upload] = (), battle_id: str | None = None
) -> Prepared:
    return prepare_played(_played(actions), seed, files, battle_id)


def _played(actions: Iterable[Action]) -> Iterator[tuple[Action, Battle]]:
    battle = None
    for position, action in enumerate(actions, 1):
        if action.position != position:
            raise malformed(f"Action {position} of the log is numbered {action.position}.")
        battle = apply(battle, action)
        yield action, battle


def prepare_played(
    played: Iterable[tuple[Action, Battle]],
    seed: str,
    files: Iterable[uploads.Upload] = (),
    battle_id: str | None = None,
) -> Prepared:
    """For one who already has the battle after each action."""
    battle_id, rows, saved, battle = battle_id or new_id(), [], {}, None
    for action, battle in played:
        rows.append(log.row_of(battle_id, action, battle))
        if snapshots.due(battle_id, action.position):
            saved[action.position] = snapshots.packed(battle)
    if battle is None:
        raise malformed("A battle needs at least its first action.")
    truth = battle.truth
    stands = [log.position_of(battle_id, stand) for stand in truth.stands.values()]
    summary, computer = log.summary_of(truth), () if truth.ending.finished else tuple(truth.setup.computer)
    return Prepared(battle_id, seed, truth.setup.referee, summary, rows, stands, saved, list(files), computer)


def store(database: Database, battle: Prepared, seats: Sequence[Seat] | None = None) -> Created:
    battle_id, seats = battle.id, seats or [seat for seat in SEATS if seat != TRUTH or battle.referee]
    seats = [seat for seat in seats if seat not in battle.computer]
    with database.writing() as connection:
        connection.execute(insert(battles), {"id": battle_id, "seed": battle.seed, "created": now(), **battle.summary})
        connection.execute(insert(schema.actions), battle.actions)
        if battle.positions:
            connection.execute(insert(schema.positions), battle.positions)
        for position, body in battle.snapshots.items():
            snapshots.save(connection, battle_id, position, body)
        for file in battle.files:
            uploads.save(connection, battle_id, file)
        tokens = {
            seat: holders.give_key(connection, holders.add(connection, battle_id, seat), "token") for seat in seats
        }
    return Created(battle_id, tokens)


def seed_of(connection: Connection, battle_id: str) -> str:
    seed: str | None = connection.scalar(select(battles.c.seed).where(battles.c.id == battle_id))
    if seed is None:
        raise not_found("battle")
    return seed


def every(connection: Connection) -> list[Listed]:
    played = log.last_heard_query(battles.c.id, TRUTH).scalar_subquery().label("last_played")
    return [Listed(*row) for row in connection.execute(_summaries(played).order_by(played.desc()))]


def played_by_computer(connection: Connection, most: int) -> list[str]:
    """The ids of the unfinished battles in which the computer has acted, the last played first."""
    action = schema.actions.c
    acted = select(action.position).where(action.battle_id == battles.c.id, action.holder_id == log.COMPUTER).exists()
    played = log.last_heard_query(battles.c.id, TRUTH).scalar_subquery()
    query = select(battles.c.id).where(~battles.c.finished, acted).order_by(played.desc()).limit(most)
    return list(connection.scalars(query))


def held_by(connection: Connection, device: str) -> list[Held]:
    """One entry for each seat that a browser holds, the last played first."""
    holder, key = schema.holders.c, schema.keys.c
    times = {seat: log.last_heard_query(battles.c.id, seat).scalar_subquery() for seat in SEATS}
    played = case(times, value=holder.seat).label("last_played")
    subscription = schema.subscriptions.c
    failing = exists().where(subscription.holder_id == holder.id, subscription.failing_since.is_not(None))
    query = (
        _summaries(played, holder.seat, holder.player, holder.archived, failing)
        .select_from(battles.join(schema.holders).join(schema.keys))
        .where(key.hash == hashed(device), key.kind == "device")
    )
    return [Held(*row) for row in connection.execute(query.order_by(played.desc(), holder.created))]


def _summaries(*more: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    own = (battles.c[name] for name in ("id", "name", "rules", "turn", "phase", "finished", "created"))
    return select(*own, *more)


def remove(connection: Connection, battle_id: str) -> None:
    if not connection.execute(delete(battles).where(battles.c.id == battle_id)).rowcount:
        raise not_found("battle")
