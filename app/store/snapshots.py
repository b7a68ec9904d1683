"""A battle's state at any point of its log: the nearest snapshot, and the actions since."""

import logging
import zlib

from sqlalchemy import Connection, insert, select

from app.battle.refusal import not_found
from app.battle.snapshot import SNAPSHOT_VERSION, from_snapshot, to_snapshot
from app.battle.state import Battle, apply
from app.store import log
from app.store.schema import snapshots

# Actions from one snapshot to the next.
INTERVAL = 50

logger = logging.getLogger(__name__)


def due(battle_id: str, position: int) -> bool:
    """Each battle keeps its own beat, so that those which start together do not all save at once."""
    return (position + zlib.crc32(battle_id.encode())) % INTERVAL == 0


def packed(battle: Battle) -> bytes:
    return zlib.compress(to_snapshot(battle).encode(), level=1)


def save(connection: Connection, battle_id: str, position: int, body: bytes) -> None:
    connection.execute(
        insert(snapshots), {"battle_id": battle_id, "position": position, "version": SNAPSHOT_VERSION, "body": body}
    )


def load(connection: Connection, battle_id: str, position: int | None = None) -> Battle:
    """The battle when its log was that long, or as it is now."""
    battle = _nearest(connection, battle_id, position)
    for action in log.read(connection, battle_id, battle.position if battle else 0, position):
        battle = apply(battle, action)
    if battle is None:
        raise not_found("battle")
    return battle


def _nearest(connection: Connection, battle_id: str, position: int | None) -> Battle | None:
    query = select(snapshots.c.body).where(snapshots.c.battle_id == battle_id, snapshots.c.version == SNAPSHOT_VERSION)
    if position is not None:
        query = query.where(snapshots.c.position <= position)
    body = connection.scalar(query.order_by(snapshots.c.position.desc()).limit(1))
    try:
        return from_snapshot(zlib.decompress(body)) if body else None
    except (zlib.error, ValueError):
        logger.warning("A snapshot cannot be read, so the whole log is replayed.", extra={"battle": battle_id})
        return None
