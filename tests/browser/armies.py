"""Small forces for the tests of the canvas."""

import pytest

from tests.support.client import of_type

INCH_SQUARE = {"shape": "rect", "width": 25.4, "depth": 25.4}
# A pointer lands on whole pixels, of which an inch has about fourteen.
PIXEL = 0.15


def add_line(seat, side, x, y, count=4, unit="Guards", **fields):
    """A unit of inch-square stands in base contact, from (x, y) rightwards."""
    stands = [
        {"name": f"{unit} {n + 1}", "unit": unit, "base": INCH_SQUARE, "x": x + n, "y": y} | fields
        for n in range(count)
    ]
    (added,) = of_type(seat.do("add_stands", side=side, stands=stands), "stands_added")
    return [stand["id"] for stand in added["stands"]]


def pose(seat, stand):
    found = seat.stand(stand)
    return found["x"], found["y"], found["facing"]


def near(*figures):
    return pytest.approx(figures, abs=PIXEL)


def heard(seat, type):
    return of_type(seat.events(), type)
