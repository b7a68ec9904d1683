"""A log into an export."""

import base64
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from pydantic import BaseModel

from app.battle.engine.action import FORMAT, Action
from app.battle.model.seats import TRUTH, Seat
from app.record.checksum import checksum
from app.record.format import NAME

# A picture's media type and bytes, by its id.
Pictures = Callable[[str], tuple[str, bytes] | None]


def write(
    log: Iterable[Action], seat: Seat, complete: bool, pictures: Pictures, version: int = FORMAT
) -> dict[str, Any]:
    """An incomplete export is made of the seat's own events alone, and does not say who else heard them.

    A log that was stored in an older `version` is written with only the fields that it was stored with.
    """
    dump = partial(BaseModel.model_dump, mode="json", exclude_unset=version < FORMAT)
    events: list[dict[str, Any]] = []
    cut: list[dict[str, Any]] = []
    actions: list[dict[str, Any]] = []
    for action in log:
        entries = [entry for entry in action.entries if complete or seat in entry.audience]
        if not (entries or complete):
            continue
        stamp = {"time": action.time, "by": action.by, "player": action.player}
        actions.append(stamp | (dump(action, include={"mark", "paused"}) if complete else {}))
        for entry in entries:
            place = {
                "seq": len(events) + 1,
                "action": len(actions),
                "audience": entry.audience if complete else (seat,),
            }
            whole = not complete or TRUTH in entry.audience
            (events if whole else cut).append(place | stamp | dump(entry.event))
    found = ((key, pictures(key)) for key in dict.fromkeys(picture_ids(events)))
    document = {
        "format": NAME,
        "version": version,
        "complete": complete,
        "seat": TRUTH if complete else seat,
        "events": events,
        "cut_events": cut,
        "actions": actions,
        "pictures": [
            {"id": key, "media_type": it[0], "data": base64.b64encode(it[1]).decode()} for key, it in found if it
        ],
    }
    return document | {"checksum": checksum(document)}


def picture_ids(events: Iterable[dict[str, Any]]) -> Iterator[str]:
    for event in events:
        changes = event.get("changes") or {}
        setups = [it.get("table") for it in (event.get("setup"), changes.get("setup")) if it]
        for holder in (*setups, *event.get("stands", ()), *(changes.get("stands") or {}).values()):
            if holder and holder.get("picture"):
                yield holder["picture"]
