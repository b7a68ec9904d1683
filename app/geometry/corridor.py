"""The straight strip of table that holds two bases and every line between them: quick answers for sight."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from app.geometry.parts import CONTACT, Bounds, Outline, Part
from app.geometry.shapes import Point


@dataclass
class _Run:
    """Edges that join up, and how far across the corridor they go."""

    left: float
    right: float
    part_of: "_Run | None" = None

    def join(self, other: "_Run") -> None:
        while other.part_of:
            other = other.part_of
        if other is not self:
            self.left, self.right, other.part_of = min(self.left, other.left), max(self.right, other.right), self


class Corridor:
    """Its own coordinates are complex: real along the line between the centres, imaginary across it."""

    def __init__(self, a: Outline, b: Outline) -> None:
        self._origin = complex(*a.centre)
        axis = complex(*b.centre) - self._origin
        self._back = axis.conjugate() / abs(axis) if axis else 1 + 0j
        in_a, in_b = self._inside(a.parts[0].points), self._inside(b.parts[0].points)
        round_a, round_b = a.parts[0].radius, b.parts[0].radius
        self._begins = max(point.real for point in in_a) + round_a
        self._ends = min(point.real for point in in_b) - round_b
        side_a = max(in_a, key=lambda point: point.imag) + 1j * round_a
        side_b = max(in_b, key=lambda point: point.imag) + 1j * round_b
        self._half_width = max(side_a.imag, side_b.imag)
        # Every base is symmetrical about its centre.
        self.vantages = self._outside((0j, side_a, -side_a))
        """The centre and the two shoulders of the first base."""
        self.marks = self._outside((complex(abs(axis)), side_b, 2 * abs(axis) - side_b))
        """The same points of the second."""

    def passes(self, bounds: Bounds) -> bool:
        """Whether a box lies wholly to one side."""
        x0, y0, x1, y1 = bounds
        aside = ((complex(x0 + x1, y0 + y1) / 2 - self._origin) * self._back).imag
        spread = ((x1 - x0) * abs(self._back.imag) + (y1 - y0) * abs(self._back.real)) / 2
        return abs(aside) > spread + self._half_width + CONTACT

    def is_shut_by(self, parts: Iterable[Part]) -> bool:
        """Whether edges joined end to end go from side to side between the bases. No proves nothing."""
        width = self._half_width
        runs: dict[complex, _Run] = {}
        for part in parts:
            corners = self._inside(part.points)
            if part.radius and self._between(corners[0]) and abs(corners[0].imag) + width <= part.radius:
                return True
            for start, end in pairwise(corners + corners[:1] if len(corners) > 2 else corners):
                if across := self._clipped(start, end):
                    run = _Run(min(across), max(across))
                    for joint in filter(self._between, (start, end)):
                        run.join(runs.setdefault(joint, run))
                    if run.left <= -width and run.right >= width:
                        return True
        return False

    def _between(self, point: complex) -> bool:
        return self._begins <= point.real <= self._ends

    def _clipped(self, start: complex, end: complex) -> tuple[float, ...]:
        """How far across are the ends of the piece of an edge that lies between the bases."""
        low, high = max(min(start.real, end.real), self._begins), min(max(start.real, end.real), self._ends)
        if low > high:
            return ()
        if start.real == end.real:
            return start.imag, end.imag
        slope = (end.imag - start.imag) / (end.real - start.real)
        return start.imag + (low - start.real) * slope, start.imag + (high - start.real) * slope

    def _inside(self, points: Iterable[Point]) -> list[complex]:
        return [(complex(x, y) - self._origin) * self._back for x, y in points]

    def _outside(self, points: Iterable[complex]) -> list[complex]:
        return [self._origin + point / self._back for point in points]
