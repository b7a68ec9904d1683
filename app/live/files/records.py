"""Battles out to files and in from them. Everything here blocks."""

import base64
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from app.battle.engine.action import Action
from app.battle.engine.state import Battle
from app.battle.model.seats import Seat
from app.battle.model.table import Table
from app.core.refusal import malformed, too_large
from app.core.values import MAX_ACTION_BYTES
from app.importers import ImportProblem
from app.record import reader, writer
from app.store import battles, log, uploads
from app.store.battles import Created, Prepared
from app.store.clock_and_ids import new_secret, now
from app.store.db.database import Database

# A small file can hold many huge blank pictures, and each must be decoded.
MAX_MEGAPIXELS = 500
ANY_SIZE = "The host can bring it in with `dangerclose import --any-size`."
_ACTIONS_A_STEP = 200


def export(database: Database, battle_id: str, battle: Battle, seat: Seat) -> dict[str, Any]:
    """Complete for the referee, and for everyone after the end, unless it is itself a copy of a part."""
    ending = battle.truth.ending
    complete = (seat == "referee" or ending.finished) and not ending.incomplete
    with database.reading() as connection:

        def picture(key: str) -> tuple[str, bytes] | None:
            upload = uploads.find(connection, battle_id, key)
            return (upload.media_type, upload.data) if upload else None

        # The format must not tell a seat that something secret has happened since an upgrade.
        version = log.newest_format(connection, battle_id, battle.position, None if complete else seat)
        return writer.write(log.read(connection, battle_id, until=battle.position), seat, complete, picture, version)


class Copy(NamedTuple):
    """An export that has passed every check. `table` is the whole truth at its end."""

    actions: list[Action]
    table: Table
    prepared: Prepared

    def store(self, database: Database) -> Created:
        """As a new battle, whole or not at all."""
        return battles.store(database, self.prepared)


def take_in(database: Database, document: object) -> Created:
    return read_copy(document).store(database)


def read_copy(document: Any, *, any_size: bool = False, progress: Callable[[float], None] = lambda share: None) -> Copy:
    """`progress` is told now and then what share of the actions has been checked."""
    record, seed = reader.parse(document), new_secret()
    actions, latest = list[Action](), deque[Battle](maxlen=1)

    def played() -> Iterator[tuple[Action, Battle]]:
        for action, battle in reader.played(record, seed, now()):
            if len(actions) % _ACTIONS_A_STEP == 0:
                progress(len(actions) / len(record.actions))
            actions.append(action)
            latest.append(battle)
            yield action, battle

    prepared = battles.prepare_played(played(), seed)
    reader.check_unedited(document)
    if not any_size and (
        large := next((it for it in prepared.actions if len(it["body"].encode()) > MAX_ACTION_BYTES), None)
    ):
        raise too_large(f"Action {large['position']} of the file is over {MAX_ACTION_BYTES // 2**20} MB. {ANY_SIZE}")
    shown = set(writer.picture_ids(document["events"]))
    if stray := next((it.id for it in record.pictures if it.id not in shown), None):
        raise malformed(f"The file has been edited: nothing in the battle shows its picture {stray}.")
    pictures = {it.id: it.data for it in record.pictures}
    files = list(checked_pictures(pictures.items(), ANY_SIZE, any_size=any_size))
    return Copy(actions, latest[0].truth, replace(prepared, files=files))


def checked_pictures(
    pictures: Iterable[tuple[str, str]], advice: str = "", *, any_size: bool = False
) -> Iterator[uploads.Upload]:
    """Each id and its base64 is decoded and written again, as any upload is. `advice` goes with too many pixels."""
    from app.importers.maps.pictures import recorded_picture

    pixels = 0
    for key, data in pictures:
        try:
            picture = recorded_picture(base64.b64decode(data, validate=True))
        except (ImportProblem, ValueError) as error:
            refuse = too_large if isinstance(error, ImportProblem) and error.too_large else malformed
            raise refuse(f"Picture {key} in the file is unsound. {error}") from None
        pixels += picture.width * picture.height
        if pixels > MAX_MEGAPIXELS * 1e6 and not any_size:
            raise too_large(
                f"The pictures in the file come to more than {MAX_MEGAPIXELS} million pixels. {advice}".strip()
            )
        yield uploads.Upload(key, picture.media_type, picture.data)
