"""How much work the odds of one shot or order may be."""

from collections.abc import Callable
from dataclasses import dataclass

from app.core.time_checks import check_time

# Work is counted in runs of a step. A count is the same on every machine, so the log and the computer can rest on it.
MAX_RUNS = 40_000
_RUNS_A_CHECK = 20


class TooManyBranches(Exception):
    pass


@dataclass(slots=True)
class OddsBudget:
    most: float = MAX_RUNS
    # Only a preview has a deadline.
    is_late: Callable[[], bool] = lambda: False
    spent: float = 0.0
    _checked: float = 0.0

    def spend(self, runs: float) -> None:
        self.spent += runs
        if self.spent > self.most:
            raise TooManyBranches
        if self.spent > self._checked + _RUNS_A_CHECK:
            self._checked = self.spent
            check_time()

    def check_deadline(self) -> None:
        if self.is_late():
            raise TooManyBranches
