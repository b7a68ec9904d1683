"""A battle's log: one row for each action, and what is kept in step with it."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, bindparam, func, or_, select

from app.battle.engine.action import FORMAT, Action, check_action_size
from app.battle.engine.state import Battle, Heard
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import SEATS, TRUTH, Seat
from app.battle.model.table import Table
from app.store import deadlines
from app.store.db.database import DatabaseProblem
from app.store.db.writes import Write
from app.store.schema import actions, battles, positions

# The holder id of the computer's actions.
COMPUTER = "computer"

_BATCH = 100
_BIT = {seat: 1 << place for place, seat in enumerate(SEATS)}

_POSE = ("side", "x", "y", "z", "facing", "removed", "hidden")


def insert_sql(table: str, columns: Collection[str]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(f':{name}' for name in columns)})"  # noqa: S608


# Every move runs these, so they are plain SQL that both databases read alike.
_ADD_ACTION = insert_sql("actions", actions.c.keys())
_PUT_POSITION = (
    f"{insert_sql('positions', positions.c.keys())} ON CONFLICT (battle_id, stand_id) DO UPDATE SET "
    + ", ".join(f"{name} = excluded.{name}" for name in _POSE)
)
_DROP_POSITION = "DELETE FROM positions WHERE battle_id = :battle_id AND stand_id = :stand_id"
_SET_SUMMARY = "UPDATE battles SET name=:name, rules=:rules, turn=:turn, phase=:phase, finished=:finished WHERE id=:id"


class Receipt(NamedTuple):
    """Marks an action as the answer to one holder's command, which then cannot be carried out again."""

    holder_id: str
    command_id: str | None


class Hearing(NamedTuple):
    """An action, and how much one seat had heard once it was over."""

    action: Action
    heard: Heard


def row_of(battle_id: str, action: Action, after: Battle, receipt: Receipt | None = None) -> dict[str, Any]:
    row = {
        "battle_id": battle_id,
        "position": action.position,
        "format": FORMAT,
        "time": action.time,
        "holder_id": receipt and receipt.holder_id,
        "command_id": receipt and receipt.command_id,
        "hearers": sum(_BIT[seat] for seat in {seat for entry in action.entries for seat in entry.audience}),
        "body": action.model_dump_json(),
    }
    for seat in SEATS:
        row[f"{seat}_seq"], row[f"{seat}_action"] = after.heard[seat]
    return row


def position_of(battle_id: str, stand: Stand) -> dict[str, Any]:
    pose = {name: getattr(stand, name) for name in _POSE}
    return {"battle_id": battle_id, "stand_id": stand.id, **pose}


def summary_of(table: Table) -> dict[str, Any]:
    return {
        "name": table.setup.name,
        "rules": table.rules.listed_as,
        "turn": table.clock.turn - table.overran,
        "phase": table.clock.phase,
        "finished": table.ending.finished,
    }


def appending(battle_id: str, action: Action, after: Battle, receipt: Receipt | None = None) -> list[Write]:
    """What adds an action to the log. It breaks a key if the place in the log, or the receipt, is taken."""
    row = row_of(battle_id, action, after, receipt)
    check_action_size(len(row["body"].encode()))
    writes = [Write(_ADD_ACTION, [row])]
    changes = after.latest.get(TRUTH)
    if changes is None:
        return writes
    stands = changes.stands or {}
    if put := [position_of(battle_id, stand) for stand in stands.values() if stand]:
        writes.append(Write(_PUT_POSITION, put))
    if len(put) < len(stands):
        gone = [{"battle_id": battle_id, "stand_id": key} for key, stand in stands.items() if stand is None]
        writes.append(Write(_DROP_POSITION, gone))
    if changes.setup or changes.rules or changes.clock or changes.ending:
        writes.append(Write(_SET_SUMMARY, [{"id": battle_id, **summary_of(after.truth)}]))
    return writes + deadlines.writes(battle_id, after.truth, changes)


def length_query(battle_id: Any) -> Select[Any]:
    return select(func.max(actions.c.position)).where(actions.c.battle_id == battle_id)


def lengths(connection: Connection, battle_ids: Collection[str]) -> dict[str, int]:
    """How long each log is. A battle that is gone is left out."""
    query = select(battles.c.id, length_query(battles.c.id).scalar_subquery()).where(battles.c.id.in_(battle_ids))
    return {row[0]: row[1] for row in connection.execute(query)}


def read(connection: Connection, battle_id: str, after: int = 0, until: int | None = None) -> Iterator[Action]:
    """The actions whose positions are above `after`, up to and including `until`."""
    query = select(actions.c.format, actions.c.body).where(actions.c.battle_id == battle_id)
    if until is not None:
        query = query.where(actions.c.position <= until)
    while True:
        rows = connection.execute(query.where(actions.c.position > after).order_by("position").limit(_BATCH)).all()
        yield from map(_action, rows)
        if len(rows) < _BATCH:
            return
        after += _BATCH


def newest_format(connection: Connection, battle_id: str, until: int, heard_by: Seat | None) -> int:
    """Of the actions up to and including `until`, or of those that one seat heard."""
    query = select(func.max(actions.c.format)).where(actions.c.battle_id == battle_id, actions.c.position <= until)
    if heard_by:
        query = query.where(actions.c.hearers.bitwise_and(_BIT[heard_by]) != 0)
    newest: int = connection.execute(query).scalar_one()
    return newest


def answer_to(connection: Connection, battle_id: str, seat: Seat, receipt: Receipt) -> Hearing | None:
    if receipt.command_id is None:
        return None
    same = (actions.c.holder_id == receipt.holder_id) & (actions.c.command_id == receipt.command_id)
    row = connection.execute(_hearings(battle_id, seat).where(same)).first()
    return _hearing(row) if row else None


def last_act(connection: Connection, battle_id: str, holder_id: str, after: int, until: int) -> int | None:
    """The position of a holder's last command above `after`, up to and including `until`."""
    within = actions.c.position.between(after + 1, until)
    position: int | None = connection.scalar(length_query(battle_id).where(within, actions.c.holder_id == holder_id))
    return position


def find(connection: Connection, battle_id: str, seat: Seat, seq: int, length: int) -> int:
    """The position of the action that holds a seat's event, or length + 1 if there is none yet.

    Seqs only grow along the log, so halving finds it, and no index on them has to be written with every move.
    """
    here = (actions.c.battle_id == battle_id) & (actions.c.position == bindparam("at"))
    query = select(actions.c[f"{seat}_seq"]).where(here)
    return 1 + bisect_left(range(1, length + 1), seq, key=lambda at: connection.scalar(query, {"at": at}) or 0)


def heard_between(
    connection: Connection,
    battle_id: str,
    seat: Seat,
    first: int,
    last: int,
    *,
    newest_first: bool = False,
    types: Collection[str] = (),
) -> Iterator[Hearing]:
    """One batch of the actions that a seat heard. Where it ends depends on nothing that the seat did not hear.

    With `types`, most of the actions that have no event of those types are left out unread.
    """
    query = (
        _hearings(battle_id, seat)
        .where(actions.c.position.between(first, last), actions.c.hearers.bitwise_and(_BIT[seat]) != 0)
        .order_by(actions.c.position.desc() if newest_first else actions.c.position)
        .limit(_BATCH)
    )
    if types:
        query = query.where(or_(*(actions.c.body.contains(f'"type":"{name}"') for name in types)))
    return map(_hearing, connection.execute(query).all())


def last_heard_query(battle_id: Any, seat: Seat) -> Select[Any]:
    """When the seat last heard of anything. The time of a secret move is a secret too."""
    heard = (actions.c.battle_id == battle_id) & (actions.c.hearers.bitwise_and(_BIT[seat]) != 0)
    return select(actions.c.time).where(heard).order_by(actions.c.position.desc()).limit(1)


def _hearings(battle_id: str, seat: Seat) -> Select[Any, Any, Any, Any]:
    columns = actions.c.format, actions.c.body, actions.c[f"{seat}_seq"], actions.c[f"{seat}_action"]
    return select(*columns).where(actions.c.battle_id == battle_id)


def _hearing(row: Row[Any, Any, Any, Any]) -> Hearing:
    return Hearing(_action(row), Heard(row[2], row[3]))


def _action(row: Any) -> Action:
    if row.format > FORMAT:
        raise DatabaseProblem("A battle was played on with a newer release of Danger Close. Upgrade this server.")
    return Action.model_validate_json(row.body)
