"""Exact chances for a handful of like dice."""

import math
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement

MAX_THROWS = 20_000
MAX_DICE = 500


class PoolTooLargeError(ValueError):
    """The pool has too many outcomes to list."""


@lru_cache(maxsize=64)
def throws(count: int, sides: int) -> tuple[tuple[tuple[int, ...], Fraction], ...]:
    """Pairs of faces, sorted from low to high, and the chance of throwing them in any order."""
    _check(count, sides)
    if math.comb(count + sides - 1, count) > MAX_THROWS:
        raise PoolTooLargeError(f"{count}d{sides} can fall in more than {MAX_THROWS:,} ways. Use fewer dice.")
    orders, total = math.factorial(count), sides**count
    return tuple(
        (faces, Fraction(orders // math.prod(map(math.factorial, Counter(faces).values())), total))
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    )


@lru_cache(maxsize=1024)
def successes(count: int, sides: int, need: int) -> tuple[Fraction, ...]:
    """Item k is the chance that exactly k dice show `need` or more."""
    _check(count, sides)
    good = min(max(sides - need + 1, 0), sides)
    return tuple(
        Fraction(math.comb(count, k) * good**k * (sides - good) ** (count - k), sides**count) for k in range(count + 1)
    )


def _check(count: int, sides: int) -> None:
    if count < 0 or sides < 1:
        raise ValueError(f"Cannot throw {count} dice of {sides} sides.")
    if count > MAX_DICE:
        raise PoolTooLargeError(f"Exact chances are worked out for at most {MAX_DICE} dice, not {count}.")
