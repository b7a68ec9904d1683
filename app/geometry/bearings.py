"""Directions on the table: degrees clockwise from up, with y running down."""

import math

from app.geometry.shapes import Point

_QUARTERS = (1 + 0j, 1j, -1 + 0j, -1j)


def spin(degrees: float) -> complex:
    """The factor that turns x + iy clockwise on the table. Exact on multiples of 90."""
    quarters, rest = divmod(degrees, 90)
    angle = math.radians(rest)
    return _QUARTERS[int(quarters) % 4] * complex(math.cos(angle), math.sin(angle))


def normalised(degrees: float) -> float:
    """The same direction in [0, 360)."""
    # A tiny negative angle rounds up to 360 on the first pass.
    return degrees % 360.0 % 360.0


def bearing(a: Point, b: Point) -> float:
    """The direction from a to b, in [0, 360); up if they are the same point."""
    dx, up = b[0] - a[0], a[1] - b[1]
    return normalised(math.degrees(math.atan2(dx, up))) if dx or up else 0.0


def offset(point: Point, bearing: float, distance: float) -> Point:
    way = spin(bearing)
    return (point[0] + way.imag * distance, point[1] - way.real * distance)


def turned(point: Point, degrees: float, about: Point) -> Point:
    arm = complex(point[0] - about[0], point[1] - about[1]) * spin(degrees)
    return (about[0] + arm.real, about[1] + arm.imag)
