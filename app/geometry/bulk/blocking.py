"""Proves, for many pairs of figures at once, that no line of sight joins them. What it leaves open is for `can_see`.

A beam is shut if joined edges cross it from side to side, or if all of it runs too far through woods or smoke. One
that is not is split in four, so that different obstacles can shut different parts of it.
"""

from typing import NamedTuple

import numpy as np

from app.core.time_checks import in_time
from app.geometry.bulk.beams import Beams, Pairs
from app.geometry.bulk.figures import MARGIN, Figures, Flags, Indexes
from app.geometry.bulk.occluders import Edges, Occluders, circles_near
from app.geometry.parts import CONTACT, Floats
from app.geometry.sightlines import Spots

# How many times a beam may be split.
_SPLITS = 7
# Splitting stops before the beams of one batch would meet more edges than this, which bounds its memory.
_MOST_EDGES = 400_000
# Above so many pairs times edges, the walls within so many inches are tried first. Indoors they shut most beams.
_MANY = 100_000
_NEARBY = 5.0


class Verdicts(NamedTuple):
    blocked: Flags
    lines: Spots
    """For each pair, the two ends of a line between the bases that may be free. They are NaN if none was met."""


def find_blocked(
    occluders: Occluders, figures: Figures, spared: Flags, first: Indexes, second: Indexes, most_splits: int = _SPLITS
) -> Verdicts:
    """For pairs of figures, by their indexes. `spared` is the occluders' `sparing`."""
    pairs = Pairs(figures, first, second)
    beams = Beams(pairs, np.arange(len(first)), np.zeros(len(first)), np.zeros(len(first)))
    layers = [_Walls(occluders.walls, spared), *(_Thickets(*it) for it in occluders.thickets if len(it[0]))]
    if len(first) * len(occluders.walls) > _MANY:
        layers.insert(0, _Walls(occluders.walls, spared, _NEARBY))
    blocked, lines = pairs.apart.copy(), np.full((len(first), 2), np.nan, dtype=np.complex128)
    for splits in in_time(range(most_splits + 1)):
        unshut, crossed = blocked[beams.pair], np.zeros(len(beams), dtype=np.bool_)
        for layer in layers:
            if not splits:
                layer.gather(pairs, np.flatnonzero(unshut))
            layer.judge(beams, unshut, crossed)
        left = np.flatnonzero(unshut)
        unshut[left], joins = beams.joining(left)
        # A middle line that joins the bases and meets nothing ends the attempt.
        if len(free := left[joins & ~crossed[left]]):
            blocked[beams.pair[free]], lines[beams.pair[free]] = False, beams.middle_lines(free)
        unshut &= blocked[beams.pair]
        size = np.count_nonzero(unshut) + sum(np.count_nonzero(unshut[layer.beam]) for layer in layers)
        if not size or splits == most_splits or 4 * size > _MOST_EDGES:
            blocked[beams.pair[unshut]] = False
            break
        beams = beams.quartered(unshut)
        for layer in layers:
            layer.quarter(unshut)
    return Verdicts(blocked, lines)


class _Layer:
    """Edges in the coordinates of pairs, and which beam meets which of them."""

    def __init__(self, edges: Edges) -> None:
        self._edges = edges

    def gather(self, pairs: Pairs, which: Indexes) -> None:
        """Finds the edges for the first beams of some pairs."""
        raise NotImplementedError

    def judge(self, beams: Beams, unshut: Flags, crossed: Flags) -> None:
        """Takes the beams that it shuts from `unshut`, and adds those whose middle line it stops to `crossed`."""
        raise NotImplementedError

    def quarter(self, which: Flags) -> None:
        """Follows `Beams.quartered`."""
        still = which[self.beam]
        beam = (np.cumsum(which) - 1)[self.beam[still]]
        self.beam: Indexes = (beam + np.count_nonzero(which) * np.arange(4)[:, None]).ravel()
        self._met: Indexes = np.tile(self._met[still], 4)

    def _hold(self, pairs: Pairs, pair: Indexes, edge: Indexes) -> None:
        """Keeps the edges that are high enough to matter. `_t` and `_y` have a row for each of their ends."""
        height, lower, upper = (
            self._edges.heights[edge],
            np.minimum(pairs.eye, pairs.top),
            np.maximum(pairs.eye, pairs.top),
        )
        high = (height > 0) & ((height > lower[pair]) | (height >= upper[pair]))
        self.beam, self._edge = pair[high], edge[high]
        ends = pairs.local(np.array([self._edges.starts[self._edge], self._edges.ends[self._edge]]), self.beam)
        self._t, self._y = ends.real / pairs.length[self.beam], ends.imag.copy()
        self._met = np.arange(len(self.beam))

    def _narrow(self, beams: Beams, unshut: Flags) -> tuple[Floats, Floats]:
        """Forgets the edges that miss their beam. Gives the ends of the rest, as `t` and from the middle line."""
        beam, t = self.beam, self._t.take(self._met, axis=1)
        aside = self._y.take(self._met, axis=1) - beams.y_a[beam] - (beams.y_b - beams.y_a)[beam] * t
        left, right = _beyond(beams, beam, t, aside)
        met = np.flatnonzero(~((left[0] & left[1]) | (right[0] & right[1])) & unshut[beam])
        self.beam, self._met = beam[met], self._met[met]
        return t.take(met, axis=1), aside.take(met, axis=1)


class _Walls(_Layer):
    """Edges are cut down to where they would stop any line that met them. Those that are still joined make a run."""

    def __init__(self, edges: Edges, spared: Flags, inches: float = np.inf) -> None:
        """It looks only so many `inches` beyond the first base."""
        super().__init__(edges)
        self._spared, self._inches = spared, inches

    def gather(self, pairs: Pairs, which: Indexes) -> None:
        edges, widths = self._edges, np.maximum(pairs.half_a, pairs.half_b)[which]
        goals = pairs.origin + (pairs.goal - pairs.origin) * np.minimum(pairs.reach_a + self._inches / pairs.length, 1)
        line, bundle = circles_near(pairs.origin[which], goals[which], widths, edges.centres, edges.radii)
        pair, edge = edges.unbundled(which[line], bundle)
        if self._spared.any():
            owner = edges.owners[edge]
            counts = ~(self._spared[pairs.first[pair], owner] | self._spared[pairs.second[pair], owner])
            pair, edge = pair[counts], edge[counts]
        self._hold(pairs, pair, edge)
        # An edge counts even beside a base if the bases lie on opposite sides of its line.
        t, pair = self._t, self.beam
        beside = np.flatnonzero((np.minimum(*t) < pairs.reach_a[pair]) | (np.maximum(*t) > 1 - pairs.reach_b[pair]))
        start, end = t[:, beside] * pairs.length[pair[beside]] + 1j * self._y[:, beside]
        self._parts = np.zeros(len(pair), dtype=np.bool_)
        self._parts[beside] = pairs.parted_by(pair[beside], start, end)

    def judge(self, beams: Beams, unshut: Flags, crossed: Flags) -> None:
        t, aside = self._narrow(beams, unshut)
        beam, edge = self.beam, self._edge[self._met]
        begins, ends = self._stretch(beams, beam, self._met)
        counts = np.maximum(np.minimum(*t), begins) <= np.minimum(np.maximum(*t), ends)
        cut = np.where(counts, np.minimum(np.maximum(t, begins), ends), t)
        cut_aside = aside + (cut - t) * ((aside[1] - aside[0]) / np.where(t[0] == t[1], 1, t[1] - t[0]))
        whole = (cut == t) & counts
        opens = np.ones(len(beam), dtype=np.bool_)
        opens[1:] = (beam[1:] != beam[:-1]) | (edge[1:] != edge[:-1] + 1) | ~(whole[0, 1:] & whole[1, :-1])
        runs = np.flatnonzero(opens | ~self._edges.carries_on[edge])
        left, right = (
            np.logical_or.reduceat((it[0] | it[1]) & counts, runs) for it in _beyond(beams, beam, cut, cut_aside)
        )
        unshut[beam[runs[left & right]]] = False

        if len(over := np.flatnonzero(unshut[beam] & ((aside[0] > 0) != (aside[1] > 0)))):
            (t0, t1), (y0, y1) = t[:, over], aside[:, over]
            at, (begins, ends) = (
                t0 + (t1 - t0) * y0 / (y0 - y1),
                self._stretch(beams.middles, beam[over], self._met[over]),
            )
            crossed[beam[over[(begins <= at) & (at <= ends)]]] = True

    def _stretch(self, beams: Beams, beam: Indexes, met: Indexes) -> tuple[Floats, Floats]:
        """From and to which `t` each edge stops the lines that meet it."""
        begins, ends = beams.below(beam, self._edges.heights[self._edge[met]])
        (leaves, arrives), parts = beams.between(beam), self._parts[met]
        return np.where(parts, begins, np.maximum(begins, leaves)), np.where(parts, ends, np.minimum(ends, arrives))


class _Thickets(_Layer):
    """A whole beam is inside an area wherever its middle line is and no edge of the area is in the beam."""

    def __init__(self, rims: Edges, depth: float) -> None:
        super().__init__(rims)
        self._depth = depth + MARGIN

    def gather(self, pairs: Pairs, which: Indexes) -> None:
        """What is inside is told by counting crossings, so edges beyond the bases are needed too."""
        rims, length = self._edges, pairs.length[which, None]
        half_a, half_b = pairs.half_a[which, None], pairs.half_b[which, None]
        centres = (rims.centres - pairs.origin[which, None]) * pairs.back[which, None]
        beyond = np.maximum(np.abs(centres.real - length / 2) + rims.radii - length / 2, 0)
        spread = np.maximum(half_a, half_b) + beyond * ((half_a + half_b) / length)
        line, bundle = np.nonzero(np.abs(centres.imag) <= spread + (rims.radii + MARGIN))
        self._hold(pairs, *rims.unbundled(which[line], bundle))

    def judge(self, beams: Beams, unshut: Flags, crossed: Flags) -> None:
        t, aside = self._narrow(beams, unshut)
        beam, heights = self.beam, self._edges.heights[self._edge[self._met]]
        width = np.maximum(beams.half_a, beams.half_b)[beam]
        rise = np.where(aside[0] == aside[1], CONTACT * CONTACT, aside[1] - aside[0])
        crossings = t[0] + (t[1] - t[0]) * np.clip((np.array([[-1], [0], [1]]) * width - aside[0]) / rise, 0, 1)
        leaving = (aside[1] > 0).astype(np.float64) - (aside[0] > 0)
        depth = self._depth / beams.pairs.length[beams.pair]

        def counted(lines: Beams, at: Floats) -> Floats:
            (begins, ends), (leaves, arrives) = lines.below(beam, heights), lines.between(beam)
            return np.maximum(np.minimum(at, np.minimum(ends, arrives)), np.maximum(begins, leaves))

        right, middle, left = counted(beams, crossings)
        unshut &= np.bincount(beam, leaving * middle - np.abs(left - right), len(beams)) <= depth
        crossed |= np.bincount(beam, leaving * counted(beams.middles, crossings[1]), len(beams)) > depth


def _beyond(beams: Beams, beam: Indexes, t: Floats, aside: Floats) -> tuple[Flags, Flags]:
    """Which points lie to the left of every line in their beam, and which to the right."""
    spread = np.abs(1 - t) * beams.half_a[beam] + np.abs(t) * beams.half_b[beam]
    return aside > spread, aside < -spread
