"""What an outline is made of: cores (a point, a line or a polygon), each widened by a radius.

A circle is a point with a radius, so its contacts are exact; a polygon drawn round it would miss them.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from app.geometry.shapes import Point

Bounds = tuple[float, float, float, float]
Floats = NDArray[np.float64]

CONTACT = 1e-6
"""Inches. A gap this small is rounding error, and counts as touching."""

CURVE_ERROR = 2e-4
"""Inches. No part of a curve is further than this from the polygon that stands for it."""

_FEW = 16
_BROADEST = 50


@lru_cache(maxsize=128)
def ellipse_points(half_width: float, half_length: float) -> tuple[complex, ...]:
    """A polygon inside an ellipse about the origin, with a corner at each end of both axes."""
    # A base that grazes a flatter curve travels further for the same error, so a broad ellipse is drawn more finely.
    error = CURVE_ERROR / max(1, math.sqrt(min(half_width, half_length, _BROADEST) / 4))
    quarter = max(4, math.ceil(math.pi * math.sqrt(max(half_width, half_length) / (2 * error)) / 4))
    angles = (step * math.pi / (2 * quarter) for step in range(4 * quarter))
    return tuple(complex(half_width * math.cos(angle), half_length * math.sin(angle)) for angle in angles)


def bounds_apart(a: Bounds, b: Bounds, margin: float = CONTACT) -> bool:
    return a[0] > b[2] + margin or b[0] > a[2] + margin or a[1] > b[3] + margin or b[1] > a[3] + margin


@dataclass(frozen=True)
class Part:
    """Everything within `radius` of the core. Parts are shared between threads, so no core is ever prepared."""

    points: tuple[Point, ...]
    radius: float = 0.0

    @cached_property
    def array(self) -> Floats:
        return np.array(self.points, dtype=np.float64)

    @cached_property
    def edges(self) -> Floats:
        """A row for each edge, from its first end to its second. A point has one, of no length."""
        return np.hstack([self.array, np.vstack([self.array[1:], self.array[:1]])])

    @cached_property
    def core(self) -> shapely.Geometry:
        if len(self.points) == 1:
            return shapely.Point(self.points[0])
        return shapely.LineString(self.array) if len(self.points) == 2 else shapely.Polygon(self.array)

    @cached_property
    def grown(self) -> shapely.Geometry:
        """The core and all that merely touches it."""
        return shapely.buffer(self.core, CONTACT, quad_segs=2)

    @cached_property
    def shrunk(self) -> shapely.Geometry:
        """The core without its rim; a point or a line has none to lose."""
        return shapely.buffer(self.core, -CONTACT, quad_segs=2) if len(self.points) > 2 else self.core

    @cached_property
    def rim(self) -> Floats:
        """The corners of the part, or a fine polygon for a circle."""
        if not self.radius:
            return self.array
        ring: Floats = np.array([(p.real, p.imag) for p in ellipse_points(self.radius, self.radius)]) + self.array
        return ring

    def edges_near(self, box: Bounds) -> list[tuple[complex, complex]]:
        """The edges that may come into a box, their radius included."""
        edges = self.edges
        if len(edges) > _FEW:
            first, second, margin = edges[:, :2], edges[:, 2:], self.radius + CONTACT
            reached = (np.maximum(first, second) + margin >= box[:2]) & (np.minimum(first, second) - margin <= box[2:])
            edges = edges[reached.all(axis=1)]
        return [(complex(x0, y0), complex(x1, y1)) for x0, y0, x1, y1 in edges.tolist()]

    def distance(self, other: "Part") -> float:
        """Between the two cores, without the radii."""
        if len(self.points) == len(other.points) == 1:
            return math.dist(self.points[0], other.points[0])
        # Between two fine polygons, GEOS finds a crossing far sooner than a distance.
        if min(len(self.points), len(other.points)) > _FEW and shapely.intersects(self.core, other.core):
            return 0.0
        return float(shapely.distance(self.core, other.core))

    def depth(self, point: Point) -> float:
        """How far inside the part a point lies; negative outside."""
        if len(self.points) == 1:
            return self.radius - math.dist(self.points[0], point)
        spot = shapely.Point(point)
        away = float(shapely.distance(self.core, spot))
        if away or len(self.points) == 2:
            return self.radius - away
        return self.radius + float(shapely.distance(shapely.boundary(self.core), spot))


@dataclass(frozen=True)
class Outline:
    """The ground that a base, a template or a piece of terrain takes up.

    Only a teardrop has two parts: a polygon that starts at its tip, then its circle.
    """

    parts: tuple[Part, ...]

    @cached_property
    def bounds(self) -> Bounds:
        xs = [x + side for part in self.parts for x, _ in part.points for side in (-part.radius, part.radius)]
        ys = [y + side for part in self.parts for _, y in part.points for side in (-part.radius, part.radius)]
        return (min(xs), min(ys), max(xs), max(ys))

    @cached_property
    def centre(self) -> Point:
        """The middle of the bounds, which for any base is its centre."""
        x0, y0, x1, y1 = self.bounds
        return ((x0 + x1) / 2, (y0 + y1) / 2)

    @cached_property
    def area(self) -> shapely.Geometry:
        """One shape with curves as fine polygons: for shares of ground, never for contact."""
        shapes = [shapely.Polygon(part.rim) if part.radius else part.core for part in self.parts]
        return shapes[0] if len(shapes) == 1 else shapely.union_all(shapes)

    def depth(self, point: Point) -> float:
        """How far inside the outline a point lies; negative outside."""
        if len(self.parts) == 1:
            return self.parts[0].depth(point)
        # A teardrop is all the circles that grow from nothing at its tip to its full size; take the best of them.
        body, head = self.parts
        tip = complex(*body.points[0])
        axis = complex(*head.points[0]) - tip
        length = abs(axis)
        local = (complex(*point) - tip) / axis * length
        slope = head.radius / length
        along = min(max(local.real + abs(local.imag) * slope / math.sqrt(1 - slope * slope), 0.0), length)
        return along * slope - abs(local - along)
