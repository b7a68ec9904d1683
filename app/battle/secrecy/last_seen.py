"""Last-seen markers: a side's memory of a thing that has become hidden from it."""

from collections.abc import Collection

from app.battle.engine.real_play import RealPlay
from app.battle.events.fire import ContactLost
from app.battle.model.mission import Mission
from app.battle.model.pieces.marker import Marker
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Template
from app.battle.model.seats import enemy_of
from app.battle.model.table import Changes, Table

Hideable = Stand | Template | Marker | Mission

_PREFIX = "seen-"
_HIDEABLE = ("stands", "templates", "markers", "missions")


def marker_id(thing: Hideable) -> str:
    return _PREFIX + thing.id


def marker_for(thing: Hideable) -> Marker:
    """It is the enemy's. Both sides lose sight of a thing that is nobody's, so they share its marker."""
    label = thing.name if isinstance(thing, Stand | Mission) else thing.label or type(thing).__name__
    side = enemy_of(thing.side) if thing.side else None
    return Marker(
        id=marker_id(thing), kind="last-seen", label=label, x=thing.x, y=thing.y, side=side, hidden=bool(side)
    )


def last_seen_markers(table: Table) -> list[Marker]:
    return [it for key, it in table.markers.items() if key.startswith(_PREFIX)]


def keeping_markers(changes: Changes) -> Changes:
    """The same changes, less those to last-seen markers: going back does not make a side forget."""
    markers = {key: it for key, it in (changes.markers or {}).items() if not key.startswith(_PREFIX)}
    return changes.model_copy(update={"markers": markers or None})


def hide_again(play: RealPlay, changes: Changes, once_hidden: Collection[str]) -> None:
    """Hides what is in view and `changes` will hide, as it now is, so that their event tells the enemy nothing of it.

    A thing in `once_hidden` that they take away is treated alike, or the lack of a marker would tell that it had gone.
    """
    put: list[Hideable] = []
    for name in _HIDEABLE:
        coming = getattr(changes, name) or {}
        # In the order that everyone knows, since the true order tells which came first.
        for key, thing in getattr(play.table_of("spectator"), name).items():
            after = coming.get(key, thing)
            if after.hidden if after else key in once_hidden:
                hidden = thing.replace(hidden=True, side=(after or thing).side)
                put.append(hidden)
                if not key.startswith(_PREFIX) and (not isinstance(thing, Stand) or thing.in_play):
                    put.append(marker_for(hidden))
    if put:
        play.emit(ContactLost(changes=Changes.of(put)))


def clear_markers(play: RealPlay) -> None:
    """A last-seen marker goes once its thing is in view again."""
    public = play.table_of("spectator")
    if stale := [it for it in last_seen_markers(play.table) if public.knows(it.id.removeprefix(_PREFIX))]:
        play.change(drop=stale)
