"""Who sees whom along the whole of a move."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np

from app.battle.measure.bulk_sight import BulkSight
from app.battle.measure.ground import height_after
from app.battle.measure.spotting import watchers
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import SIDES, enemy_of
from app.battle.model.table import Table
from app.core.time_checks import in_time
from app.geometry.bulk.occluders import Occluders
from app.geometry.path import after_leg, travelled
from app.geometry.shapes import Leg, Slide

# A stand as it set out, and the way that it went.
Route = tuple[Stand, Sequence[Leg]]

# Sight is tried this many inches apart, or further on a path that would otherwise have more than so many steps.
_STEP = 0.5
_MOST_STEPS = 400
# So many places in a row are first tried as one, which rules most of them out.
_STRETCH = 8
# About how many places are in memory at once.
_PLACES = 500


def last_sighted(
    table: Table, occluders: Occluders, routes: Sequence[Route], sought: Collection[str]
) -> dict[str, Stand]:
    """Those of the sought stands that come into an enemy's sight, each where it last is so.

    A sought stand is one of the movers, or an enemy that they pass.
    """
    found: dict[str, Stand] = {}
    for side in SIDES:
        enemies = watchers(table, enemy_of(side))
        everyone = any(it.id in sought for it in enemies)
        movers = [it for it in routes if enemies and it[0].side == side and (everyone or it[0].id in sought)]
        for paths in _batches(list(_places(table, *route)) for route in movers):
            left = set(sought) - found.keys()
            found |= {it.id: it for it in _sighted(table, occluders, paths, enemies, left)}
    return found


def _batches(paths: Iterable[list[Stand]]) -> Iterator[list[list[Stand]]]:
    batch: list[list[Stand]] = []
    for path in in_time(paths):
        batch.append(path)
        if sum(map(len, batch)) >= _PLACES:
            yield batch
            batch = []
    if batch:
        yield batch


def _sighted(
    table: Table,
    occluders: Occluders,
    paths: Sequence[Sequence[Stand]],
    enemies: Sequence[Stand],
    sought: Collection[str],
) -> Iterator[Stand]:
    places = [place for path in paths for place in reversed(path)]
    stands = [*places, *enemies]
    sight = BulkSight(table, occluders, stands)
    settled = np.array([it.id not in sought for it in stands])
    ids, heights = np.array([it.id for it in stands]), np.array([it.z for it in stands])
    to_go = np.concatenate([*(np.arange(len(path)) for path in paths), np.zeros(len(enemies), dtype=np.intp)])
    opens = (to_go % _STRETCH == 0) | (heights != np.roll(heights, 1))
    groups, group_of = np.flatnonzero(opens), np.cumsum(opens)[: len(places)] - 1
    stretches = len(groups) - len(enemies)

    possible = ~(settled[groups[:stretches], None] & settled[None, len(places) :])
    stretch, enemy = np.nonzero(possible)
    possible[stretch, enemy] = sight.may_see(groups, stretch, enemy + stretches)
    place, enemy = np.nonzero(possible[group_of])
    enemy = enemy + len(places)
    tried = np.lexsort((sight.apart(place, enemy), to_go[place]))
    tried = tried[sight.in_range(place[tried], enemy[tried])]
    unfound = set(sought)
    for pair in sight.sighted(place[tried], enemy[tried], settled):
        settled[ids == ids[pair[0]]] = True
        yield from (stands[at] for at in pair if stands[at].id in unfound)
        unfound -= {stands[at].id for at in pair}


def _places(table: Table, stand: Stand, legs: Sequence[Leg]) -> Iterator[Stand]:
    """The start, the end of each leg, and where a leg crosses the lines of a grid on the table.

    Steps counted from either end would tell whoever sees one something of where that end is.
    """
    pose, step = stand.pose, max(_STEP, travelled(stand.base, stand.pose, legs) / _MOST_STEPS)
    yield stand
    for leg in legs:
        if not (length := travelled(stand.base, pose, [leg])):
            pose = after_leg(pose, leg)
            continue
        if not isinstance(leg, Slide):
            start, change, grid = pose.facing, leg.turn, abs(leg.turn) * step / length
        else:
            start, change, grid = (pose.x, leg.dx, step) if abs(leg.dx) >= abs(leg.dy) else (pose.y, leg.dy, step)
        low, high = sorted((start / grid, (start + change) / grid))
        shares = sorted((line * grid - start) / change for line in range(math.floor(low) + 1, math.ceil(high)))
        for share in (*shares, 1.0):
            x, y, facing = (round(it, 9) for it in after_leg(pose, leg, share))
            z = height_after(table, stand.point, stand.z, (x, y))
            yield stand.model_copy(update={"x": x, "y": y, "z": z, "facing": facing})
        pose = after_leg(pose, leg)
