"""Spotting between many stands at once. Most pairs are ruled out in bulk, and the rest are tried one by one."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from app.battle.measure.ranges import within
from app.battle.measure.sight import distance, figure, figure_height
from app.battle.model.pieces.stand import Stand
from app.battle.model.table import Table
from app.core.time_checks import check_time, in_time
from app.geometry.bulk.blocking import find_blocked
from app.geometry.bulk.figures import MARGIN, Figures, Flags, Indexes
from app.geometry.bulk.occluders import Occluders, circles_near
from app.geometry.outline import base_reach
from app.geometry.parts import Floats
from app.geometry.sight import Obstacle, can_see
from app.geometry.sightlines import Spots

# The most pairs that are tested together, and the most of those times the table's edges.
_BATCH = 2000
_BATCH_EDGES = 2_000_000
# Groups that stay in doubt are tried stand by stand, so their beams are not worth splitting often.
_GROUP_SPLITS = 1


class BulkSight:
    """Stands are known by their indexes in `stands`, and pairs of them by two arrays of indexes."""

    def __init__(self, table: Table, occluders: Occluders, stands: Sequence[Stand]) -> None:
        self._table, self._occluders, self._stands = table, occluders, stands
        edges = len(occluders.walls) + sum(len(rims) for rims, _ in occluders.thickets)
        self._batch = min(_BATCH, 1 + _BATCH_EDGES // (1 + edges))

    @cached_property
    def _figures(self) -> Figures:
        return Figures.of((it.base, it.pose, it.z, figure_height(it)) for it in self._stands)

    @cached_property
    def _spared(self) -> Flags:
        return self._occluders.sparing(self._figures)

    def apart(self, first: Indexes, second: Indexes) -> Floats:
        """From centre to centre."""
        return np.abs(self._figures.centre[first] - self._figures.centre[second])

    def in_range(self, first: Indexes, second: Indexes) -> Flags:
        """Whether each pair may be within spotting range."""
        return self._in_range(self._figures, first, second)

    def passing(self, first: Indexes, second: Indexes, things: Sequence[Obstacle]) -> Flags:
        """Whether any of the things may reach into the corridor between each pair."""
        met = np.zeros(len(first), dtype=np.bool_)
        if not (things and len(first)):
            return met
        left, top, right, bottom = np.array([it.outline.bounds for it in things]).T
        centres, radii = (left + right + 1j * (top + bottom)) / 2, np.hypot(right - left, bottom - top) / 2
        centre, reach = self._figures.centre, self._figures.reach
        step = 1 + _BATCH_EDGES // len(things)
        for at in in_time(range(0, len(first), step)):
            a, b = first[at : at + step], second[at : at + step]
            met[at + circles_near(centre[a], centre[b], np.maximum(reach[a], reach[b]), centres, radii)[0]] = True
        return met

    def may_see(self, groups: Indexes, first: Indexes, second: Indexes) -> Flags:
        """For pairs of groups, whether any of one may see any of the other.

        A group is a run of stands of one height, from an index in `groups` up to the next.
        """
        figures, spared = self._figures.grouped(groups), np.logical_or.reduceat(self._spared, groups)
        possible = self._in_range(figures, first, second)
        near = np.flatnonzero(possible)
        for at in in_time(range(0, len(near), self._batch)):
            batch = near[at : at + self._batch]
            possible[batch] = ~find_blocked(
                self._occluders, figures, spared, first[batch], second[batch], _GROUP_SPLITS
            ).blocked
        return possible

    def sighted(self, first: Indexes, second: Indexes, settled: Flags) -> Iterator[tuple[int, int]]:
        """The pairs that see each other, in order. Each settles its stands, and a pair of settled stands is skipped."""
        for at in in_time(range(0, len(first), self._batch)):
            a, b = first[at : at + self._batch], second[at : at + self._batch]
            if not (wanted := ~(settled[a] & settled[b])).any():
                continue
            a, b = a[wanted], b[wanted]
            blocked, lines = find_blocked(self._occluders, self._figures, self._spared, a, b)
            left = np.flatnonzero(~blocked)
            for pair, one, other in zip(left.tolist(), a[left].tolist(), b[left].tolist(), strict=True):
                if not (settled[one] and settled[other]) and self._sees(one, other, lines[pair]):
                    settled[one] = settled[other] = True
                    yield one, other

    def _in_range(self, figures: Figures, first: Indexes, second: Indexes) -> Flags:
        if (inches := self._table.setup.spotting_range) is None:
            return np.ones(len(first), dtype=np.bool_)
        centre, reach = figures.centre, figures.reach
        return np.abs(centre[first] - centre[second]) <= inches + reach[first] + reach[second] + MARGIN

    def _sees(self, first: int, second: int, line: Spots) -> bool:
        """`line` is tried first. Red always does the looking, so that no rounding can make sight one-sided."""
        check_time()
        one, other = self._stands[first], self._stands[second]
        red, blue = (one, other) if one.side == "red" else (other, one)
        if not _near(self._table, red, blue):
            return False
        if not np.isnan(line[0]) and self._occluders.clear_of(line):
            return True
        looker, target = figure(self._table, red), figure(self._table, blue)
        return can_see(looker, target, self._occluders.within(looker.outline.bounds, target.outline.bounds))


def _near(table: Table, one: Stand, other: Stand) -> bool:
    reach = table.setup.spotting_range
    if reach is None or (apart := math.dist(one.point, other.point)) <= reach:
        return True
    return within(apart, reach + base_reach(one.base) + base_reach(other.base)) and within(distance(one, other), reach)
