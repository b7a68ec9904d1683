"""How much work one command or preview may be. Each part of it has a limit, but parts can multiply."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from app.core.refusal import too_large

# Of the thread's own CPU time, so that a busy machine does not refuse what a quiet one allows.
MAX_SECONDS = 10.0
ODDS_SECONDS = 0.5
# On the wall, since the event loop is held up for all of it.
QUICK_SECONDS = 0.01
# A preview waits this long for commands to end, and then works for this long, so that they cannot starve it.
_WAIT_SECONDS, _WORK_SECONDS = 0.02, 0.005

_commands: set[object] = set()
_no_commands = threading.Event()
_no_commands.set()


class NotQuick(Exception):
    """The work is too much for the event loop."""


def quick_budget() -> Callable[[], None]:
    deadline = time.monotonic() + QUICK_SECONDS

    def check() -> None:
        if time.monotonic() > deadline:
            raise NotQuick

    return check


def budget() -> Callable[[], None]:
    """A check, for this thread to make as it works, which refuses once the time from now is spent."""
    deadline = time.thread_time() + MAX_SECONDS

    def check() -> None:
        if time.thread_time() > deadline:
            raise too_large("That is too much to work out at once. Use fewer stands or a shorter path.")

    return check


def preview_budget() -> Callable[[], None]:
    """As `budget`, and it also pauses for commands: Python runs one thread at a time, so any preview slows them."""
    check_limit, works_until = budget(), 0.0

    def check() -> None:
        nonlocal works_until
        check_limit()
        if not _no_commands.is_set() and time.monotonic() > works_until and not _no_commands.wait(_WAIT_SECONDS):
            works_until = time.monotonic() + _WORK_SECONDS

    return check


def odds_deadline() -> Callable[[], bool]:
    """Tells this thread whether it has used up the odds' time, counted from now."""
    deadline = time.thread_time() + ODDS_SECONDS
    return lambda: time.thread_time() > deadline


@contextmanager
def ahead_of_previews() -> Iterator[None]:
    """For a command, on the event loop."""
    _commands.add(command := object())
    _no_commands.clear()
    try:
        yield
    finally:
        _commands.remove(command)
        if not _commands:
            _no_commands.set()
