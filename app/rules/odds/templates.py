"""The odds of a template that scatters: where it may fall, and what becomes of the stands that it may catch."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import chain, product

import numpy as np
from numpy.typing import NDArray

from app.battle.engine.play import Aimed, Alike, AreaEffect
from app.battle.measure.coverage import within_reach
from app.battle.measure.ground import cover_at
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.terrain import Cover
from app.core.time_checks import in_time
from app.geometry.bearings import offset
from app.geometry.shapes import Coverage, Point
from app.geometry.spread import coverage_over
from app.rules.odds.tree import Fates, OutcomeTree

_Under = tuple[Coverage | None, ...]
_Drifts = dict[tuple[float, float], float]
_COVERAGES: _Under = (None, "partial", "whole")
# For so few footprints, every way of lying under them can have a bin of its own.
_FEW = 6


def spots(forecast: OutcomeTree, attack: Aimed) -> dict[Point, float]:
    chances: dict[Point, float] = defaultdict(float)
    for (bearing, distance), chance in _drifts(forecast, attack).items():
        chances[offset(attack.aim, attack.line + bearing, distance)] += chance
    forecast.spread += [(x, y, chance * forecast.chance) for (x, y), chance in chances.items()]
    return chances


def fates_under(forecast: OutcomeTree, attack: Aimed, effect: AreaEffect, alike: Alike) -> dict[str, Fates]:
    """Weighs each way that a stand can lie under the footprints by the chance of all the spots that lay it so."""
    drifts = _drifts(forecast, attack)
    bearings, distances = np.fromiter(chain.from_iterable(drifts), float).reshape(-1, 2).T
    chances = np.array(list(drifts.values()))
    angles = np.radians(bearings + attack.line)
    shifts = np.column_stack((np.sin(angles) * distances, -np.cos(angles) * distances))
    forecast.spread += zip(*(shifts + attack.aim).T.tolist(), (chances * forecast.chance).tolist(), strict=True)
    places = [(it, shifts + np.array((it.x, it.y))) for it in attack.footprints]
    weighed: dict[Hashable, Fates] = {}
    result = {}
    for stand in in_time(within_reach(forecast.table.in_play(), attack.footprints, stray=distances.max())):
        ways = _ways([coverage_over(it.shape, it.facing, at, stand.base, stand.pose) for it, at in places], chances)
        if not ways:
            continue
        before, cover = forecast.before(stand), cover_at(forecast.table, stand.point)
        more = alike(stand) if callable(alike) else None if alike else stand.id
        likeness = (repr((stand.side, stand.kind, stand.profile, stand.memory, cover)), more)
        missed = 1 - sum(ways.values())
        fates: Fates = defaultdict(float, {fate: share * missed for fate, share in before.items() if missed > 1e-12})
        for (under, chance), (start, prior) in product(ways.items(), before.items()):
            if (case := (likeness, under, start)) not in weighed:
                weighed[case] = forecast.after(stand, _as_hit(effect, under, cover), start)
            for fate, share in weighed[case].items():
                fates[fate] += prior * chance * share
        result[stand.id] = fates
    return result


@lru_cache(maxsize=256)
def _known_drifts(scatter: Hashable) -> _Drifts:
    """Filled by the first forecast that needs it."""
    return {}


def _drifts(forecast: OutcomeTree, attack: Aimed) -> _Drifts:
    scatter = attack.scatter
    drifts = _known_drifts(scatter)
    if not drifts:
        # On a budget of its own, so that no forecast's work depends on which came first.
        apart = type(forecast)(forecast.table, forecast.seat, forecast.rules)
        drifts.update(apart.distribution(lambda: scatter(apart)))
    return drifts


def _as_hit(effect: AreaEffect, under: _Under, cover: Cover) -> Callable[[Stand], None]:
    return lambda stand: effect(stand, under, cover)


def _ways(columns: list[NDArray[np.int8]], chances: NDArray[np.float64]) -> dict[_Under, float]:
    """The chance of each way of lying under at least one footprint."""
    if len(columns) == 1:
        return {(_COVERAGES[code],): chance for code in (1, 2) if (chance := float(chances @ (columns[0] == code)))}
    if len(columns) <= _FEW:
        shape = (len(_COVERAGES),) * len(columns)
        sums = np.bincount(np.ravel_multi_index(tuple(columns), shape), weights=chances)
        return {
            tuple(_COVERAGES[code] for code in np.unravel_index(way, shape)): float(sums[way])
            for way in np.flatnonzero(sums)
            if way
        }
    rows = np.column_stack(columns)
    caught = rows.any(axis=1)
    ways: dict[_Under, float] = defaultdict(float)
    for row, chance in zip(rows[caught].tolist(), chances[caught].tolist(), strict=True):
        ways[tuple(_COVERAGES[code] for code in row)] += chance
    return ways
