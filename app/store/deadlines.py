"""When the server must next act in each battle by itself. The rows are written with the action that sets them."""

import time
from typing import Literal, NamedTuple

from sqlalchemy import Connection, or_, select, update

from app.battle.model.seats import SIDES, Side
from app.battle.model.table import Changes, Table
from app.store.db.writes import Write
from app.store.schema import deadlines

# The timers, or one side's standing orders.
Kind = Literal["timers"] | Side

# Seconds before a standing order answers, in which any process can say that the side is connected there.
GRACE = 1.5

_ROW = deadlines.c
_CLEAR = "DELETE FROM deadlines WHERE battle_id = :battle_id"
_ADD = "INSERT INTO deadlines (battle_id, kind, due, watched) VALUES (:battle_id, :kind, :due, :watched)"


class Deadline(NamedTuple):
    battle_id: str
    kind: Kind
    due: float


def writes(battle_id: str, table: Table, changes: Changes) -> list[Write]:
    """For an action that made these changes to the whole truth. Most need none."""
    orders = table.standing_orders and (changes.standing_orders or changes.prompts or changes.setup)
    if not (changes.timers or orders):
        return []
    now = time.time()
    due: dict[Kind, float] = {side: now + GRACE for side in SIDES if table.routine_prompts(side)}
    if table.timers.overdue:
        due["timers"] = now
    elif times := [at for side in SIDES if (at := table.timers.of(side).deadline) is not None]:
        due["timers"] = min(times)
    rows = [{"battle_id": battle_id, "kind": kind, "due": at, "watched": now} for kind, at in due.items()]
    return [Write(_CLEAR, [{"battle_id": battle_id}]), *([Write(_ADD, rows)] if rows else [])]


def pending(connection: Connection, now: float) -> list[Deadline]:
    """Timers that are due, and all standing orders that have something to answer."""
    query = select(_ROW.battle_id, _ROW.kind, _ROW.due).where(or_(_ROW.kind != "timers", _ROW.due <= now))
    return [Deadline(*row) for row in connection.execute(query.order_by(_ROW.due))]


def unwatched_since(connection: Connection, moment: float) -> dict[str, float]:
    """By battle, when its running timers were last watched, if that was before the moment."""
    query = select(_ROW.battle_id, _ROW.watched).where(_ROW.kind == "timers", _ROW.watched < moment)
    return {row.battle_id: row.watched for row in connection.execute(query)}


def mark_watched(connection: Connection, now: float) -> None:
    connection.execute(update(deadlines).where(_ROW.kind == "timers", _ROW.watched < now).values(watched=now))


def postpone(connection: Connection, deadline: Deadline, until: float) -> None:
    same = (_ROW.battle_id == deadline.battle_id, _ROW.kind == deadline.kind)
    connection.execute(update(deadlines).where(*same).values(due=until))
