"""Caching by identity, for immutable things that are too large to hash."""

from collections.abc import Callable
from functools import lru_cache
from typing import Generic, TypeVar

A = TypeVar("A")
R = TypeVar("R")


class Same(Generic[A]):
    """Holds its value, so that the value's id cannot be reused while it is cached."""

    __slots__ = ("value",)

    def __init__(self, value: A) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.value is self.value


def cached_briefly(function: Callable[[A], R]) -> Callable[[A], R]:
    """For what is asked many times in a row of a thing, such as a table, that is soon replaced."""
    return cached_by_identity(function, 8)


def cached_by_identity(function: Callable[[A], R], size: int = 1024) -> Callable[[A], R]:
    @lru_cache(maxsize=size)
    def cached(same: Same[A]) -> R:
        return function(same.value)

    latest: tuple[A, R] | None = None

    def answer(value: A) -> R:
        """A command asks of the same thing for each of its stands, which is then spared the hashing."""
        nonlocal latest
        found = latest
        if found is None or found[0] is not value:
            found = latest = value, cached(Same(value))
        return found[1]

    return answer
