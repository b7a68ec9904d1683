"""Where each player wants notices. A subscription's URL is a secret, and only the code that sends may read it."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from app.battle.model.seats import Seat
from app.store import log
from app.store.clock_and_ids import now
from app.store.holders import Key
from app.store.schema import holders, subscriptions

_ROW = subscriptions.c


class LogPlace(NamedTuple):
    """How far a subscription has followed its battle's log."""

    holder_id: str
    battle_id: str
    seat: Seat
    reviewed: int
    length: int
    present_until: float


class DeliveryRecord(NamedTuple):
    service: str
    last_sent: str | None
    failing_since: str | None


def put(connection: Connection, key: Key, url: str, service: str, server_url: str) -> None:
    """A new URL takes over the old one's outbox."""
    row = {"key_hash": key.hash, "url": url, "service": service, "server_url": server_url, "created": now()}
    if not change(connection, key.holder.id, **row, last_sent=None, failing_since=None):
        start = {"holder_id": key.holder.id, "reviewed": key.length, "finished": False, "present_until": 0}
        connection.execute(insert(subscriptions), row | start)


def change(connection: Connection, holder_id: str, **fields: object) -> bool:
    """Says whether there is such a subscription."""
    return bool(connection.execute(update(subscriptions).where(_ROW.holder_id == holder_id).values(fields)).rowcount)


def lock(connection: Connection, holder_id: str) -> bool:
    """Says whether there is such a subscription."""
    return bool(connection.scalar(select(_ROW.holder_id).where(_ROW.holder_id == holder_id).with_for_update()))


def remove(connection: Connection, holder_id: str) -> None:
    connection.execute(delete(subscriptions).where(_ROW.holder_id == holder_id))


def health(connection: Connection, holder_id: str) -> DeliveryRecord | None:
    query = select(_ROW.service, _ROW.last_sent, _ROW.failing_since).where(_ROW.holder_id == holder_id)
    row = connection.execute(query).first()
    return DeliveryRecord(*row) if row else None


def last_set_by(connection: Connection, key: Key) -> tuple[str, str] | None:
    """The service and URL that this browser last gave for any seat."""
    query = select(_ROW.service, _ROW.url).where(_ROW.key_hash == key.hash).order_by(_ROW.created.desc())
    row = connection.execute(query.limit(1)).first()
    return (row.service, row.url) if row else None


def unfinished(connection: Connection) -> list[LogPlace]:
    length = log.length_query(holders.c.battle_id).scalar_subquery()
    query = select(_ROW.holder_id, holders.c.battle_id, holders.c.seat, _ROW.reviewed, length, _ROW.present_until)
    query = query.join_from(subscriptions, holders, _ROW.holder_id == holders.c.id).where(~_ROW.finished)
    return [LogPlace(*row) for row in connection.execute(query)]


def advance(connection: Connection, progress: LogPlace, position: int, *, finished: bool) -> bool:
    """False if another process has reviewed those actions first."""
    query = update(subscriptions).where(_ROW.holder_id == progress.holder_id, _ROW.reviewed == progress.reviewed)
    return bool(connection.execute(query.values(reviewed=position, finished=finished)).rowcount)


def mark_present(connection: Connection, until: Mapping[str, float]) -> None:
    # One order in every process, so that two of them cannot each wait for a row that the other has locked.
    for holder_id in sorted(until):
        change(connection, holder_id, present_until=until[holder_id])


def note_outcome(connection: Connection, holder_id: str, url: str, time: str, *, sent: bool) -> None:
    """It says nothing of a URL that has been set since."""
    failing_since = None if sent else func.coalesce(_ROW.failing_since, time)
    query = update(subscriptions).where(_ROW.holder_id == holder_id, _ROW.url == url)
    connection.execute(query.values(last_sent=time if sent else _ROW.last_sent, failing_since=failing_since))
