"""Waiting on a condition, never on the clock."""

import time

from tests.support import PATIENCE


def wait_until(condition, what="the condition", timeout=PATIENCE):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout:g} s for {what}.")
        time.sleep(0.03)
    return value
