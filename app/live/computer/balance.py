"""Testing a scenario's balance: computer against computer, whenever live battles leave a worker free."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from pydantic import Field, StrictInt

from app.battle.engine.action import Action
from app.battle.model.seats import SIDES, Level
from app.battle.model.table import Table
from app.computer.playtest import SLICE_SECONDS, play_slice
from app.computer.results import Result
from app.core.model import Model
from app.core.refusal import not_now
from app.live.branches import NAME_LENGTH, with_home_settings
from app.live.computer.thinking import OVERRUN
from app.live.computer.workers import JobFailed, WorkerPool, computer_off
from app.record.opening import Opening, opening
from app.record.written import Terms, as_written
from app.store.clock_and_ids import new_secret, now

MOST_GAMES = 100
MOST_MINUTES = 20
# At once, in one server process. They share one worker.
MOST_TESTS = 2

logger = logging.getLogger(__name__)


class BalanceTest(Model):
    games: StrictInt = Field(20, ge=1, le=MOST_GAMES)
    level: Level = "regular"
    terms: Terms | None = None


@dataclass(slots=True)
class BalanceProgress:
    # Only the first has its log.
    results: list[Result] = field(default_factory=list)
    turn: int = 1
    waiting: bool = False
    # Why it ended before its last game.
    problem: str = ""


class BalanceTester:
    def __init__(self, workers: WorkerPool, seconds: float) -> None:
        self._workers, self._seconds = workers, seconds
        self._battles: set[str] = set()

    @contextmanager
    def admitted(self, battle_id: str, table: Table) -> Iterator[None]:
        """Holds one of the places for a test, or refuses."""
        if not self._workers.size:
            raise computer_off()
        for side in SIDES:
            if not any(it.side == side and not it.removed for it in table.stands.values()):
                raise not_now(
                    f"{table.called(side).does('has')} no stands yet. Add both sides' stands in Forces first."
                )
        if battle_id in self._battles:
            raise not_now("This scenario is being tested already, perhaps in another tab.", "in_use")
        if len(self._battles) >= MOST_TESTS:
            raise not_now(f"This server tests {MOST_TESTS} scenarios at a time, and is busy. Try again soon.", "in_use")
        self._battles.add(battle_id)
        try:
            yield
        finally:
            self._battles.discard(battle_id)

    async def play(self, table: Table, test: BalanceTest) -> AsyncIterator[BalanceProgress]:
        """Gives the one `Progress` each time that it changes. Nothing is played unless it is being read."""
        first, progress = await asyncio.to_thread(_first_action, table, test.terms), BalanceProgress()
        game, seed, until = b"", new_secret(), time.monotonic() + 60 * MOST_MINUTES
        while len(progress.results) < test.games and not progress.problem:
            progress.waiting = not self._workers.has_spare
            if time.monotonic() > until:
                progress.problem = f"A test may run for {MOST_MINUTES} minutes, so this one has stopped."
            elif progress.waiting:
                await asyncio.sleep(SLICE_SECONDS)
            else:
                try:
                    game, progress.turn, result = await self._workers.run_in_background(
                        play_slice,
                        first,
                        seed,
                        test.level,
                        self._seconds,
                        game,
                        not progress.results,
                        seconds=SLICE_SECONDS + OVERRUN * self._seconds,
                    )
                except JobFailed as error:
                    logger.error("A balance test failed. %s", error)
                    progress.problem = f"The computer could not play on in turn {progress.turn}, so the test stopped."
                else:
                    if result:
                        progress.results.append(result)
                        progress.turn, seed = 1, new_secret()
            yield progress


def _first_action(table: Table, terms: Terms | None) -> Action:
    """The battle as it would start from My scenarios."""
    table = as_written(table, terms) if terms else table
    named = Opening(name=f"Sample game: {table.setup.name}"[:NAME_LENGTH])
    return opening(with_home_settings(table), named, "The computer played both sides.", new_secret(), now())
