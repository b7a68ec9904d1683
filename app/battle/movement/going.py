"""What the ground costs a stand. It is judged at the centre of the base, as cover is.

The ground is worked out once for each layout of terrain, so pricing a path is cheap.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple, get_args

import numpy as np
import shapely

from app.battle.measure.ground import areas, ground_at
from app.battle.model.going import Going, GroundRules, Mover, Stretch, terrain_effects
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.terrain import LINE_WIDTHS, Terrain, TerrainKind
from app.battle.model.table import Table
from app.core.identity_cache import Same
from app.geometry.outline import Outline
from app.geometry.parts import CONTACT
from app.geometry.path import after_leg, travelled
from app.geometry.shapes import Leg, Point, Slide
from app.geometry.spans import spans

_NATURAL: tuple[TerrainKind, ...] = ("water", "marsh", "wood", "hill", "field")
# Where a piece of the first kind lies, those of the others do not count. So a road over a river is a bridge.
_CARRIES_OVER: dict[TerrainKind, tuple[TerrainKind, ...]] = {
    "bridge": (*_NATURAL, "ford", "road", "trench", "crater"),
    "ford": ("water", "marsh", "road"),
    "road": _NATURAL,
    "door": ("wall", "hedge", "wire"),
}
_SEVERITY: tuple[Going, ...] = get_args(Going)
# A door opens so many inches round itself, since the wall that it is set in may be the thicker.
_DOORWAY = 0.3
# A wheel is followed as straight steps of about this many degrees.
_WHEEL_STEP = 10
_MOST_WHEEL_STEPS = 72


class Patch(NamedTuple):
    piece: Terrain
    going: Going
    shape: shapely.Geometry


class Ground:
    """All that is not open going for one kind of mover."""

    def __init__(self, patches: Sequence[Patch]) -> None:
        self.patches = patches
        self.index = shapely.STRtree([patch.shape for patch in patches])

    @cached_property
    def impassable(self) -> shapely.Geometry:
        return shapely.union_all([patch.shape for patch in self.patches if patch.going == "impassable"])


@dataclass(frozen=True, slots=True)
class CostedPath:
    """A path as the ground makes it. Its stretches are in order, and overlap where pieces do."""

    distance: float
    stretches: tuple[Stretch, ...] = ()

    @property
    def cost(self) -> float:
        return max(self.distance + math.fsum(it.extra for it in self.stretches), 0.0)

    def first(self, going: Going) -> Stretch | None:
        """The first such ground that the stand enters or goes on in. Leaving what it began in does not count."""
        met = (it for it in self.stretches if it.going == going and len(set(it.points)) > 1)
        return next((it for it in met if it.start > CONTACT or it.end >= self.distance - CONTACT), None)


class _Step(NamedTuple):
    """A straight piece of the centre's path, with the inches travelled before it and on it."""

    line: tuple[Point, Point]
    before: float
    length: float

    def point(self, fraction: float) -> Point:
        (x0, y0), (x1, y1) = self.line
        return round(x0 + (x1 - x0) * fraction, 4), round(y0 + (y1 - y0) * fraction, 4)


@dataclass(slots=True)
class _Run:
    patch: Patch
    start: float
    end: float
    extra: float
    points: list[Point]


def impassable(table: Table, stand: Stand) -> shapely.Geometry:
    """Where its centre may not go. Threads share the shape, so copy it before preparing it."""
    return ground_for(table, stand).impassable


def ground_for(table: Table, stand: Stand) -> Ground:
    """Nothing hinders a stand that has climbed or flies."""
    rules = terrain_effects(table.rules)
    if rules is None or (stand.z > 0 and stand.z > ground_at(table, stand.point) + CONTACT):
        return _OPEN
    mover = rules.moves_as.get(stand.kind, "foot")
    return _OPEN if mover == "air" else _ground(Same(table.terrain), Same(rules), mover)


def passage(table: Table, stand: Stand, legs: Sequence[Leg]) -> CostedPath:
    """Impassable ground has a cost too, since no move is forbidden."""
    rules, ground = terrain_effects(table.rules), ground_for(table, stand)
    distance = travelled(stand.base, stand.pose, legs)
    if rules is None or not ground.patches or not distance:
        return CostedPath(distance)
    stretches = (
        Stretch(
            terrain=it.patch.piece.id,
            going=it.patch.going,
            start=it.start,
            end=it.end,
            extra=round(it.extra, 9),
            points=tuple(it.points),
        )
        for it in _runs(rules, ground, list(_steps(stand, legs)))
    )
    return CostedPath(distance, tuple(stretches))


def _runs(rules: GroundRules, ground: Ground, steps: Sequence[_Step]) -> list[_Run]:
    """Where pieces overlap only the dearest is paid for, and an obstacle is paid for as it is entered."""
    by_step = defaultdict(list)
    for span in spans(np.array([step.line for step in steps]), ground.index):
        by_step[span.line].append(span)
    runs: list[_Run] = []
    latest: dict[int, _Run] = {}
    for at, found in sorted(by_step.items()):
        step = steps[at]
        for low, high in pairwise(sorted({edge for it in found for edge in (it.enters, it.leaves)})):
            start, end = step.before + step.length * low, step.before + step.length * high
            under = sorted({it.area for it in found if it.enters <= low and high <= it.leaves})
            dearest = max(under, key=lambda area: _rank(rules, ground.patches[area].going), default=None)
            for area in under if end - start > CONTACT else ():
                patch, run = ground.patches[area], latest.get(area)
                if run is None or start - run.end > 2 * CONTACT:
                    climbs = patch.going == "obstacle" and not _began_in(patch, steps[0], start)
                    run = latest[area] = _Run(patch, start, end, rules.obstacle * climbs, [step.point(low)])
                    runs.append(run)
                run.end = end
                run.points.append(step.point(high))
                if area == dearest:
                    run.extra += (end - start) * (rules.rate(patch.going) - 1)
    return runs


def _began_in(patch: Patch, first: _Step, start: float) -> bool:
    return start <= CONTACT and bool(shapely.contains_properly(patch.shape, shapely.Point(first.line[0])))


def _rank(rules: GroundRules, going: Going) -> tuple[float, int]:
    return rules.rate(going), _SEVERITY.index(going)


def _steps(stand: Stand, legs: Sequence[Leg]) -> Iterator[_Step]:
    pose, before = stand.pose, 0.0
    for leg in legs:
        if length := travelled(stand.base, pose, [leg]):
            count = 1 if isinstance(leg, Slide) else min(math.ceil(abs(leg.turn) / _WHEEL_STEP), _MOST_WHEEL_STEPS)
            centres = [after_leg(pose, leg, at / count)[:2] for at in range(count + 1)]
            for start, end in pairwise(centres):
                yield _Step((start, end if math.dist(start, end) > CONTACT else start), before, length / count)
                before += length / count
        pose = after_leg(pose, leg)


@lru_cache(maxsize=1024)
def _ground(terrain: Same[dict[str, Terrain]], rules: Same[GroundRules], mover: Mover) -> Ground:
    shapes = [(piece, _shape(piece, area)) for piece, area in areas(terrain.value)]
    carriers = [
        (piece, shapely.buffer(shape, _DOORWAY) if piece.kind == "door" else shape)
        for piece, shape in shapes
        if piece.kind in _CARRIES_OVER
    ]
    index = shapely.STRtree([shape for _, shape in carriers])
    patches = []
    for piece, shape in shapes:
        if (going := _going(rules.value, piece, shape, mover)) != "open":
            near = (carriers[at] for at in index.query(shape))
            over = [area for other, area in near if piece.kind in _CARRIES_OVER[other.kind]]
            patches.append(Patch(piece, going, shapely.difference(shape, shapely.union_all(over)) if over else shape))
    return Ground([patch for patch in patches if not shapely.is_empty(patch.shape)])


def _going(rules: GroundRules, piece: Terrain, shape: shapely.Geometry, mover: Mover) -> Going:
    narrow = piece.kind == "water" and shapely.buffer(shape, -rules.widest_stream / 2 - CONTACT).is_empty
    row = rules.chart.get("stream" if narrow else piece.kind)
    going: Going = getattr(row, mover) if row else "open"
    return "impassable" if going == "obstacle" and piece.height > rules.highest_obstacle else going


def _shape(piece: Terrain, area: Outline) -> shapely.Geometry:
    """A line is as wide as it is drawn."""
    if shapely.area(area.area):
        return area.area
    return shapely.buffer(area.area, LINE_WIDTHS.get(piece.kind, 1.0) / 2, cap_style="flat")


_OPEN = Ground(())
