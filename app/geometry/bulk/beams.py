"""Beams: all the lines between two bases, or a share of them, for many pairs of bases at once.

Each pair has coordinates of its own: `t` runs from 0 at one centre to 1 at the other, and `y` is inches to the side.
A line is then its `y` at 0 and at 1, and a beam is all the lines that have each of those within a range.
"""

from functools import cached_property

import numpy as np

from app.geometry.bulk.figures import MARGIN, Bases, Figures, Flags, Indexes
from app.geometry.parts import CONTACT, Floats
from app.geometry.sightlines import Spots

# Bases count as apart if no line between them is as steep as this.
_STEEPEST = 8.0


class Pairs:
    def __init__(self, figures: Figures, first: Indexes, second: Indexes) -> None:
        self.first, self.second = first, second
        self.origin, self.goal = figures.centre[first], figures.centre[second]
        self.length = np.maximum(np.abs(self.goal - self.origin), MARGIN)
        self.back = np.where(self.length > MARGIN, (self.goal - self.origin).conj() / self.length, 1)
        self.a, self.b = (
            Bases(figures.across[it] * self.back, figures.ahead[it] * self.back, figures.boxy[it])
            for it in (first, second)
        )
        self.eye, self.top = figures.eye[first], figures.eye[second]
        # How far each base reaches to the front and back, in `t`.
        self.reach_a, self.reach_b = self.a.extent(1) / self.length, self.b.extent(1) / self.length
        gap = (1 - self.reach_a - self.reach_b) * self.length
        slope = (self.a.extent(1j) + self.b.extent(1j)) / np.maximum(gap, CONTACT)
        self.apart: Flags = slope < _STEEPEST
        slope = np.minimum(slope, _STEEPEST)
        # Every line that meets both bases passes within so much of their centres.
        self.half_a, self.half_b = (np.maximum(it.extent(1j + slope), it.extent(1j - slope)) for it in (self.a, self.b))

    def local(self, points: Spots, pair: Indexes) -> Spots:
        """In inches both ways."""
        return (points - self.origin[pair]) * self.back[pair]

    def parted_by(self, pair: Indexes, start: Spots, end: Spots) -> Flags:
        """Whether the bases lie wholly on opposite sides of the line through two local points. They may touch it."""
        normal = 1j * (end - start) / np.maximum(np.abs(end - start), CONTACT * CONTACT)
        to_a, to_b = (-start * normal.conj()).real, ((self.length[pair] - start) * normal.conj()).real
        clear_a = np.abs(to_a) >= self.a.at(pair).extent(normal) - CONTACT / 2
        clear_b = np.abs(to_b) >= self.b.at(pair).extent(normal) - CONTACT / 2
        return np.asarray((to_a * to_b < 0) & clear_a & clear_b)


class Beams:
    """Each is its pair, and the `y` of its middle line at both ends. At first there is one beam for each pair."""

    def __init__(self, pairs: Pairs, pair: Indexes, y_a: Floats, y_b: Floats, share: float = 1.0) -> None:
        self.pairs, self.pair, self.y_a, self.y_b, self._share = pairs, pair, y_a, y_b, share
        self.half_a, self.half_b = pairs.half_a[pair] * share, pairs.half_b[pair] * share

    def __len__(self) -> int:
        return len(self.pair)

    @cached_property
    def middles(self) -> "Beams":
        return Beams(self.pairs, self.pair, self.y_a, self.y_b, 0)

    def quartered(self, which: Flags) -> "Beams":
        """The first quarter of each of those chosen, then the second of each, and so on."""
        y_a, y_b, half_a, half_b = self.y_a[which], self.y_b[which], self.half_a[which] / 2, self.half_b[which] / 2
        y_a, y_b = (
            np.concatenate([y_a - half_a, y_a + half_a] * 2),
            np.concatenate([y_b - half_b] * 2 + [y_b + half_b] * 2),
        )
        return Beams(self.pairs, np.tile(self.pair[which], 4), y_a, y_b, self._share / 2)

    def middle_lines(self, beam: Indexes) -> Spots:
        """On the table, from the edge of one base to the edge of the other. Each must meet both."""
        t, pair = np.array(self.middles.between(beam)), self.pair[beam]
        local = t * self.pairs.length[pair] + 1j * (self.y_a[beam] + t * (self.y_b[beam] - self.y_a[beam]))
        return np.asarray(self.pairs.origin[pair] + local / self.pairs.back[pair]).T

    def joining(self, beam: Indexes) -> tuple[Flags, Flags]:
        """Whether any line of each beam may meet both bases, and whether its middle line does."""
        pair, y_a, y_b = self.pair[beam], self.y_a[beam], self.y_b[beam]
        half_a, half_b = self.half_a[beam], self.half_b[beam]
        rise, play = y_b - y_a, half_a + half_b
        normals = 1j - np.array([rise, rise - play, rise + play]) / self.pairs.length[pair]
        a, b = self.pairs.a.at(pair).extent(normals), self.pairs.b.at(pair).extent(normals)
        some = (np.abs(y_a) - half_a <= a.max(axis=0)) & (np.abs(y_b) - half_b <= b.max(axis=0))
        return some, (np.abs(y_a) <= a[0]) & (np.abs(y_b) <= b[0])

    def between(self, beam: Indexes) -> tuple[Floats, Floats]:
        """The `t` by which every line has left the first base, and before which none meets the second."""
        return self._ends[1][beam], self._ends[2][beam]

    def below(self, beam: Indexes, height: Floats) -> tuple[Floats, Floats]:
        """From and to which `t` no line passes over something so high, wherever on the bases it ends."""
        eye, top = self.pairs.eye[self.pair][beam], self.pairs.top[self.pair][beam]
        begins, ends = np.full(len(beam), -np.inf), np.full(len(beam), np.inf)
        if len(low := np.flatnonzero(height < np.maximum(eye, top))):
            back_a, front_a, front_b, back_b = self._ends[:, beam[low]]
            level, rising = (height[low] - eye[low]) / (top[low] - eye[low]), eye[low] < top[low]
            begins[low] = np.where(rising, -np.inf, front_a + level * (back_b - front_a))
            ends[low] = np.where(rising, back_a + level * (front_b - back_a), np.inf)
        return begins, ends

    @cached_property
    def _ends(self) -> Floats:
        """Rows of `t` for the back and front of the first base, and the front and back of the second, in each beam."""
        pairs, pair = self.pairs, self.pair
        reach_a, reach_b, length = pairs.reach_a[pair], pairs.reach_b[pair], pairs.length[pair]
        if self._share == 1:
            return np.array([-reach_a, reach_a, 1 - reach_b, 1 + reach_b])
        slope, play, ways = (self.y_b - self.y_a) / length, self.half_a + self.half_b, np.array([[-1], [1]])
        # A base is symmetrical about its centre, so its back is its front in the opposite strip.
        a = pairs.a.at(pair).furthest(slope, ways * self.y_a, self.half_a + play * reach_a)
        b = pairs.b.at(pair).furthest(slope, ways * self.y_b, self.half_b + play * reach_b)
        return np.concatenate([ways * a / length, 1 + ways * b / length])
