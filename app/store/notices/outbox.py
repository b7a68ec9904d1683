"""Notices that are waiting to be sent."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from sqlalchemy import Connection, delete, exists, insert, or_, select, update

from app.battle.model.seats import Seat
from app.store.clock_and_ids import new_id
from app.store.schema import holders, outbox, subscriptions

# A `go` is the first message about a go or a question. Only that kind waits while its player is connected.
Kind = Literal["go", "reminder", "result", "test"]

_ROW = outbox.c
_WAITS = _ROW.kind.in_(("go", "reminder"))


@dataclass(frozen=True, slots=True)
class Notice:
    id: str
    holder_id: str
    kind: Kind
    topic: str
    text: str
    attempts: int
    battle_id: str
    seat: Seat
    server_url: str
    url: str = field(repr=False)


def add(connection: Connection, holder_id: str, kind: Kind, text: str, due: float, topic: str = "") -> None:
    """Does nothing if the player has this notice already, sent or not."""
    same = exists().where(_ROW.holder_id == holder_id, _ROW.kind == kind, _ROW.topic == topic)
    if not connection.scalar(select(same)):
        row = {"holder_id": holder_id, "kind": kind, "topic": topic, "text": text, "due": due}
        connection.execute(insert(outbox), {"id": new_id(), "attempts": 0, **row})


def forget_waits(connection: Connection, holder_id: str) -> None:
    """The player has acted, so the next go is news again."""
    connection.execute(delete(outbox).where(_ROW.holder_id == holder_id, _WAITS))


def cancel_waits(connection: Connection, holder_id: str, but: str | None) -> None:
    """Drops the unsent notices about every go or question but one."""
    unsent = (_ROW.holder_id == holder_id, _WAITS, _ROW.due.is_not(None))
    connection.execute(delete(outbox).where(*unsent, _ROW.topic.is_distinct_from(but)))


def retry_failed(connection: Connection, holder_id: str, time: float) -> None:
    """Those that have failed once are about to be tried again anyway."""
    failed = (_ROW.holder_id == holder_id, _ROW.attempts > 1, _ROW.due.is_not(None))
    connection.execute(update(outbox).where(*failed).values(due=time, attempts=0))


def is_testing(connection: Connection, holder_id: str) -> bool:
    return bool(connection.scalar(select(exists().where(_ROW.holder_id == holder_id, _ROW.kind == "test"))))


def due(connection: Connection, time: float, most: int, skipping: Collection[str]) -> list[Notice]:
    """The oldest first, and none for the holders in `skipping`."""
    own = (_ROW[name] for name in ("id", "holder_id", "kind", "topic", "text", "attempts"))
    query = (
        select(*own, holders.c.battle_id, holders.c.seat, subscriptions.c.server_url, subscriptions.c.url)
        .select_from(outbox.join(subscriptions).join(holders, holders.c.id == _ROW.holder_id))
        .where(_ROW.due <= time, _ROW.holder_id.not_in(skipping))
        .where(or_(_ROW.kind != "go", subscriptions.c.present_until <= time))
    )
    return [Notice(**row) for row in connection.execute(query.order_by(_ROW.due).limit(most)).mappings()]


def claim(connection: Connection, notice: Notice, until: float) -> bool:
    """False if another process has it. A claim that is never settled runs out, and the notice is due again."""
    unclaimed = (_ROW.id == notice.id, _ROW.attempts == notice.attempts, _ROW.due.is_not(None))
    return bool(
        connection.execute(update(outbox).where(*unclaimed).values(due=until, attempts=_ROW.attempts + 1)).rowcount
    )


def postpone(connection: Connection, notice: Notice, until: float) -> None:
    connection.execute(update(outbox).where(_ROW.id == notice.id).values(due=until))


def close(connection: Connection, notice: Notice) -> None:
    """It was sent or given up. A reminder also closes a first message that is still waiting."""
    if notice.kind == "test":
        connection.execute(delete(outbox).where(_ROW.id == notice.id))
    first = (_ROW.holder_id == notice.holder_id) & (_ROW.kind == "go") & (_ROW.topic == notice.topic)
    closed = _ROW.id == notice.id
    connection.execute(update(outbox).where(closed | first if notice.kind == "reminder" else closed).values(due=None))
