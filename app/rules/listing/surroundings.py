"""What the listing of actions looks up again and again on one table."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import Self

import numpy as np

from app.battle.measure.ranges import at_least
from app.battle.model.pieces.marker import Marker
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import Side, enemy_of
from app.battle.model.table import Table
from app.battle.model.unit import by_unit, centre
from app.core.time_checks import check_time
from app.geometry.outline import base_outline, base_reach, overlaps
from app.geometry.shapes import Point, Pose
from app.rules.listing.action import ListedAction

# With more stands in play than this, fewer targets and moves are listed for each unit.
CROWDED = 100
# If a side on such a table has more units than this, one with a shot or a move listed has nothing else listed.
MANY_UNITS = 50


def towards(start: Point, goal: Point, inches: float) -> Point:
    share = inches / (math.dist(start, goal) or math.inf)
    return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share


def _spread(stands: Sequence[Stand]) -> float:
    middle = centre(stands)
    return max(math.dist(middle, it.point) for it in stands)


class Surroundings:
    def __init__(self, table: Table, side: Side) -> None:
        self.table, self.side = table, side
        self.own, self.enemies = table.in_play(side), table.in_play(enemy_of(side))
        self.units = by_unit(self.own)
        self.crowded = len(self.own) + len(self.enemies) > CROWDED
        self._many_units = len(self.units) > MANY_UNITS
        self.middle: Point = (table.setup.table.width / 2, table.setup.table.depth / 2)
        self._enemy_units = by_unit(self.enemies)
        self._centres = np.array([complex(*centre(unit)) for unit in self._enemy_units])
        self._spreads = np.array([_spread(unit) for unit in self._enemy_units])

    def after(self, listed: Sequence[ListedAction]) -> Self:
        """With only those of the side's units that are to have more listed."""
        if not (self.crowded and self._many_units):
            return self
        rest, served = copy(self), {key for it in listed for key in it.stands}
        rest.units = [unit for unit in self.units if served.isdisjoint(it.id for it in unit)]
        return rest

    def enemy_units(self, point: Point, reach: float = math.inf) -> list[list[Stand]]:
        """Nearest first. Those left out have no stand's centre within `reach`."""
        away = np.abs(self._centres - complex(*point))
        order = np.argsort(away, kind="stable")
        return [self._enemy_units[at] for at in order[(away - self._spreads <= reach)[order]].tolist()]

    def markers(self, point: Point, *kinds: str) -> list[Marker]:
        """Nearest first."""
        found = [it for it in self.table.markers.values() if it.kind in kinds]
        return sorted(found, key=lambda it: math.dist((it.x, it.y), point))

    def on_table(self, point: Point) -> bool:
        return 0 <= point[0] <= self.table.setup.table.width and 0 <= point[1] <= self.table.setup.table.depth

    def has_room(self, places: Sequence[tuple[Stand, Pose]]) -> bool:
        """Whether these stands could all stand there: on the table, and on top of no other."""
        check_time()
        moving = {stand.id for stand, _ in places}
        for stand, pose in places:
            if not self.on_table(pose[:2]):
                return False
            reach, point = base_reach(stand.base), pose[:2]
            for other, other_point, other_reach in self._near(point):
                if at_least(math.dist(point, other_point), reach + other_reach) or other.id in moving:
                    continue
                both_round = stand.base.shape == other.base.shape == "round"
                if both_round or overlaps(base_outline(stand.base, pose), other.outline):
                    return False
        return True

    @cached_property
    def widest(self) -> float:
        """No two stands whose centres are further apart than this can touch."""
        return 2 * max((base_reach(it.base) for it in self.table.stands.values()), default=1)

    @cached_property
    def _grid(self) -> dict[tuple[int, int], list[tuple[Stand, Point, float]]]:
        grid = defaultdict(list)
        for stand in (*self.own, *self.enemies):
            grid[self._cell(stand.point)].append((stand, stand.point, base_reach(stand.base)))
        return dict(grid)

    def _cell(self, point: Point) -> tuple[int, int]:
        return int(point[0] // self.widest), int(point[1] // self.widest)

    def _near(self, point: Point) -> Iterator[tuple[Stand, Point, float]]:
        column, row = self._cell(point)
        for across in (column - 1, column, column + 1):
            for down in (row - 1, row, row + 1):
                yield from self._grid.get((across, down), ())
