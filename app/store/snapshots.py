"""A battle's state at any point of its log: the nearest snapshot, and the actions since."""

import logging
import zlib
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Connection, LargeBinary, cast, select

from app.battle.engine.snapshot import SNAPSHOT_VERSION, from_snapshot, to_snapshot
from app.battle.engine.state import Battle, apply
from app.core.refusal import not_found
from app.store import log
from app.store.db.writes import Write, run
from app.store.schema import snapshots

# Actions from one snapshot to the next.
INTERVAL = 50

_ADD = log.insert_sql("snapshots", snapshots.c.keys())

logger = logging.getLogger(__name__)


def due(battle_id: str, position: int) -> bool:
    """Each battle has its own offset, so that those which start together do not all save at once."""
    return (position + zlib.crc32(battle_id.encode())) % INTERVAL == 0


def packed(battle: Battle) -> bytes:
    return zlib.compress(to_snapshot(battle).encode(), level=1)


def saving(battle_id: str, position: int, body: bytes) -> list[Write]:
    return [Write(_ADD, [{"battle_id": battle_id, "position": position, "version": SNAPSHOT_VERSION, "body": body}])]


def save(connection: Connection, battle_id: str, position: int, body: bytes) -> None:
    run(connection, saving(battle_id, position, body))


def load(
    connection: Connection,
    battle_id: str,
    position: int | None = None,
    missing: Callable[[Battle], object] | None = None,
) -> Battle:
    """The battle when its log was that long, or as it is now.

    After an upgrade a log may have no usable snapshots. `missing` is given each state that should have had one.
    """
    battle = _nearest(connection, battle_id, position)
    start = battle.position if battle else 0
    for action in log.read(connection, battle_id, start, position):
        battle = apply(battle, action)
        # The first may be on its way to the database, or be there and damaged.
        if missing and battle.position > start + INTERVAL and due(battle_id, battle.position):
            missing(battle)
    if battle is None:
        raise not_found("battle")
    return battle


def _nearest(connection: Connection, battle_id: str, position: int | None) -> Battle | None:
    """From the latest snapshot that can be read."""
    # SQLite lets any column hold text, which the driver would try to decode.
    latest = (
        select(snapshots.c.position, cast(snapshots.c.body, LargeBinary))
        .where(snapshots.c.battle_id == battle_id, snapshots.c.version == SNAPSHOT_VERSION)
        .order_by(snapshots.c.position.desc())
        .limit(1)
    )
    query = latest if position is None else latest.where(snapshots.c.position <= position)
    while row := connection.execute(query).first():
        saved_at, body = row
        with suppress(zlib.error, ValueError, LookupError):
            battle = from_snapshot(zlib.decompress(body))
            if battle.position == saved_at:
                return battle
        logger.warning("The snapshot at action %s is damaged, and was skipped.", saved_at, extra={"battle": battle_id})
        query = latest.where(snapshots.c.position < saved_at)
    return None
