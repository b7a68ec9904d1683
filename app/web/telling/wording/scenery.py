"""Terrain and markers come, change and go."""

from statistics import fmean

from app.battle.events.scenery import (
    MarkerEdited,
    MarkerPlaced,
    MarkerRemoved,
    TerrainAdded,
    TerrainEdited,
    TerrainRemoved,
)
from app.battle.marker import Marker
from app.battle.terrain import Terrain
from app.web.telling.differences import differences
from app.web.telling.entry import Line
from app.web.telling.teller import Teller, tells
from app.web.telling.words import capital

_NOUNS = {
    "zone": "deployment zone",
    "water": "stretch of water",
    "smoke": "cloud of smoke",
    "reference": "reference point",
    "last-seen": "last-seen marker",
}


@tells(TerrainAdded, TerrainEdited, TerrainRemoved)
def terrain(teller: Teller, event: TerrainAdded | TerrainEdited | TerrainRemoved) -> None:
    _tell(teller, teller.before.terrain.get(event.terrain), teller.after.terrain.get(event.terrain), event.text)


@tells(MarkerPlaced, MarkerEdited, MarkerRemoved)
def marker(teller: Teller, event: MarkerPlaced | MarkerEdited | MarkerRemoved) -> None:
    _tell(teller, teller.before.markers.get(event.marker), teller.after.markers.get(event.marker), event.text)


def _tell(teller: Teller, was: Terrain | Marker | None, now: Terrain | Marker | None, text: str) -> None:
    thing, latest = was or now, now or was
    if thing is None or latest is None:
        return
    noun, own = _NOUNS.get(thing.kind, thing.kind), thing.name if isinstance(thing, Terrain) else thing.label
    name = f"the {noun} “{own}”" if own else f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    if was and now:
        words = f"{teller.who} changes {name}: {'; '.join(differences(teller, was, now)) or 'no change'}"
    else:
        words = f"{teller.who} {'places' if now else 'removes'} {name}"
    if latest.hidden:
        teller.tag("secret")
    corners = latest.outline if isinstance(latest, Terrain) else ((latest.x, latest.y),)
    at = fmean(x for x, _ in corners), fmean(y for _, y in corners)
    teller.add(Line(teller.ruled(text) or capital(words), at=at))
