"""Distances in objections, read as the table's tape reads them: to a tenth of an inch, and away from the limit."""

import math

_NOISE = 1e-6


def too_far(inches: float) -> str:
    return f'{math.ceil(inches * 10 - _NOISE) / 10:g}"'


def too_near(inches: float) -> str:
    return f'{math.floor(inches * 10 + _NOISE) / 10:g}"'
