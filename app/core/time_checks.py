"""Lets any long loop honour the time budget of whoever set the work going, with no clock of its own."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_checks = ContextVar[tuple[Callable[[], None], ...]]("time_checks", default=())


def check_time() -> None:
    """Raises if the work has taken too long. With no budget, as in a simulation, it never does."""
    for check in _checks.get():
        check()


def in_time(items: Iterable[T]) -> Iterator[T]:
    """Checks the time before each."""
    for item in items:
        check_time()
        yield item


@contextmanager
def time_checked(check: Callable[[], None]) -> Iterator[None]:
    """In here `check_time` makes this check, after any that it already makes."""
    token = _checks.set((*_checks.get(), check))
    try:
        yield
    finally:
        _checks.reset(token)
