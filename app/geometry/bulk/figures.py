"""Many figures as arrays. Points are complex numbers."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.geometry.bearings import spin
from app.geometry.parts import CONTACT, Floats
from app.geometry.shapes import MM_PER_INCH, Base, Pose, RoundBase
from app.geometry.sightlines import Spots

Flags = NDArray[np.bool_]
Indexes = NDArray[np.intp]

MARGIN = 1e-4
"""Inches. It is added wherever rounding must not decide, and is well above `CONTACT`."""


class Bases(NamedTuple):
    """Each is an ellipse, or if `boxy` a rectangle, about the origin and given by its two half axes."""

    across: Spots
    ahead: Spots
    boxy: Flags

    def at(self, which: Indexes) -> "Bases":
        return Bases(self.across[which], self.ahead[which], self.boxy[which])

    def extent(self, way: NDArray[np.complexfloating] | complex) -> Floats:
        """How far each reaches in a direction, times the length of `way`."""
        back = np.conj(way)
        across, ahead = np.abs((self.across * back).real), np.abs((self.ahead * back).real)
        return np.where(self.boxy, across + ahead, np.sqrt(across * across + ahead * ahead))

    def furthest(self, slope: Floats, offset: Floats, width: Floats) -> Floats:
        """How far along the real axis each reaches within `width` of a line. `offset` has a row for each line."""
        x1, x2 = self.across.real, self.ahead.real
        y1, y2 = self.across.imag - slope * x1, self.ahead.imag - slope * x2
        both, square = x1 * y1 + x2 * y2, y1 * y1 + y2 * y2
        # An ellipse reaches furthest at the offset that is nearest to that of its own tip.
        best = np.clip(both / np.sqrt(x1 * x1 + x2 * x2), offset - width, offset + width)
        ellipse = (both * best + np.abs(x1 * y2 - x2 * y1) * np.sqrt(np.maximum(square - best * best, 0))) / square
        # A rectangle is held back by its tip, or by either of the two sides that lead to it.
        leans = (x / np.where(np.abs(y) < CONTACT, 1, y) for x, y in ((0 * x1, y1), (x1, y1), (x2, y2)))
        lean = np.array(list(leans))[:, None]
        box = np.abs(x1 - lean * y1) + np.abs(x2 - lean * y2) + lean * offset + np.abs(lean) * width
        return np.asarray(np.where(self.boxy, box.min(axis=0), ellipse))


class Figures(NamedTuple):
    """Where each stands, its base as in `Bases`, and the heights of its feet and eyes."""

    centre: Spots
    across: Spots
    ahead: Spots
    boxy: Flags
    z: Floats
    eye: Floats

    @classmethod
    def of(cls, figures: Iterable[tuple[Base, Pose, float, float]]) -> "Figures":
        """From each one's base, pose, height above the table and own height."""
        rows = []
        for base, (x, y, facing), z, height in figures:
            half = spin(facing) / MM_PER_INCH / 2
            depth = base.width if isinstance(base, RoundBase) else base.depth
            rows.append((complex(x, y), base.width * half, 1j * depth * half, base.shape == "rect", z, z + height))
        centre, across, ahead, boxy, feet, eye = np.array(rows, dtype=np.complex128).reshape(-1, 6).T.copy()
        return cls(centre, across, ahead, boxy != 0, feet.real, eye.real)

    @property
    def reach(self) -> Floats:
        across, ahead = np.abs(self.across), np.abs(self.ahead)
        return np.where(self.boxy, np.hypot(across, ahead), np.maximum(across, ahead))

    def grouped(self, firsts: Indexes) -> "Figures":
        """One for each run of figures of one height: a rectangle round them, or the figure itself if it is alone."""
        counts = np.diff(firsts, append=len(self.centre))
        origin = self.centre[firsts]
        way = np.exp(1j * np.angle(self.centre[firsts + counts - 1] - origin))
        ways = np.array([[1], [-1], [1j], [-1j]]) * np.repeat(way, counts)
        out = ((self.centre - np.repeat(origin, counts)) * ways.conj()).real
        out += Bases(self.across, self.ahead, self.boxy).extent(ways)
        front, back, left, right = np.maximum.reduceat(out, firsts, axis=1) / 2
        alone = counts == 1
        return Figures(
            np.where(alone, origin, origin + way * (front - back + 1j * (left - right))),
            np.where(alone, self.across[firsts], way * (front + back)),
            np.where(alone, self.ahead[firsts], way * 1j * (left + right)),
            self.boxy[firsts] | ~alone,
            self.z[firsts],
            self.eye[firsts],
        )
