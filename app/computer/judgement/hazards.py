"""Ground to keep out of: known templates and mines, and fire that is about to land."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely

from app.battle.model.pieces.template import Footprint, Template
from app.battle.model.scenario.script import PlannedFire
from app.battle.model.table import Table
from app.computer.judgement.grid import Floats, Spots, inside, shape_of

# The share of a stand that is taken to be lost to a template that it sets off, and to fire that lands on it.
_SET_OFF, _LANDS = 0.6, 0.4
# Fire that has yet to land is given so many inches to stray.
_STRAY = 1.5
_ALONG = np.linspace(0, 1, 17)


def hazard(table: Table, starts: Spots, ends: Spots, radius: float) -> Floats:
    """The share of each stand that going straight from its start to its end would cost."""
    risk, margin = np.zeros(ends.shape), round(radius + 0.25, 1)
    for template in table.templates.values():
        if template.trigger and template.weapon:
            shape = _grown(footprint_of(template), margin)
            if template.trigger == "end":
                risk += _SET_OFF * inside(shape, ends)
                continue
            under = inside(shape, starts[..., None] + (ends - starts)[..., None] * _ALONG)
            met = (under[..., 1:] & ~under[..., :1] if template.trigger == "enter" else under).any(axis=-1)
            risk += _SET_OFF * (met & (ends != starts))
    for footprint in _coming(table):
        risk += _LANDS * inside(_grown(footprint, margin + _STRAY), ends)
    return risk


def any_hidden(table: Table) -> bool:
    """Whether some of that ground may be unknown to the enemy."""
    planned = (it for it in table.script.values() if isinstance(it, PlannedFire))
    return any(it.hidden for it in (*table.templates.values(), *table.missions.values(), *planned))


def footprint_of(template: Template) -> Footprint:
    return Footprint(shape=template.shape, x=template.x, y=template.y, facing=template.facing)


def _coming(table: Table) -> Iterator[Footprint]:
    """What falls before the stands can move again."""
    soon = table.clock.turn + 1
    for mission in table.missions.values():
        if mission.due.turn <= soon and not mission.memory.get("smoke"):
            yield from mission.footprints
    for item in table.script.values():
        if isinstance(item, PlannedFire) and item.turn <= soon and not item.smoke:
            yield item.footprint


@lru_cache(maxsize=256)
def _grown(footprint: Footprint, margin: float) -> shapely.Geometry:
    return shape_of(footprint.outline, margin)
