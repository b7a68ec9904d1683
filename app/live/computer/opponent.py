"""Plays the computer's sides in the battles that this process has in memory."""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress
from typing import Self
from weakref import WeakKeyDictionary

from app.battle.commands.command import Command
from app.battle.commands.turns import Finish
from app.battle.engine.state import Battle
from app.battle.events.computer import ReasonGiven
from app.battle.model.phase_order import current_phase
from app.battle.model.seats import Side
from app.core.refusal import Refusal
from app.live.battle_cache import BattleCache
from app.live.computer.duties import next_duty
from app.live.computer.sending import send, ways_to_pass
from app.live.computer.thinking import Thinker
from app.live.computer.workers import JobFailed, WorkerPool
from app.live.live_battle import LiveBattle
from app.rules.catalogue import rulebook
from app.store import battles
from app.store.db.database import DatabaseProblem

# Seconds between looks for a battle that nobody is playing for the computer, as after another process was killed.
ROUND = 1.0
# Seconds that it waits after an undo or a rewind, in case there is more to take back.
AFTER_GOING_BACK = 4.0
# More commands than this for each stand, in one phase, mean that it is going round in circles.
_COMMANDS_A_STAND = 20
# How many of the latest battles against the computer are looked at when the server starts.
_RESUMED = 50

logger = logging.getLogger(__name__)


class Opponent:
    def __init__(self, cache: BattleCache, workers: WorkerPool, seconds: float) -> None:
        self._cache, self._workers, self._thinker = cache, workers, Thinker(cache, workers, seconds)
        self._tasks: set[asyncio.Task[None]] = set()
        # The battles being played, and whether each has changed here since its task last looked.
        self._changed: dict[LiveBattle, bool] = {}
        # How long each log was when the computer last had nothing that it could do.
        self._settled = WeakKeyDictionary[LiveBattle, int]()
        self._running = False

    async def __aenter__(self) -> Self:
        if self._workers.size:
            loop, self._running = asyncio.get_running_loop(), True
            self._cache.wake_computer = lambda live_battle: loop.call_soon_threadsafe(self._wake, live_battle)
            self._tasks.add(asyncio.create_task(self._watch()))
        return self

    async def __aexit__(self, *_: object) -> None:
        self._running = False
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._workers.close()

    def _wake(self, live_battle: LiveBattle) -> None:
        if self._running and live_battle not in self._changed:
            task = asyncio.create_task(self._play(live_battle))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._changed[live_battle] = True

    async def _watch(self) -> None:
        """The process that wrote a battle's last action plays on from it. Others step in once the log stands still."""
        try:
            await self._cache.run(self._load_recent)
        except Exception:
            logger.exception("Battles against the computer will resume only as they are opened.")
        lengths: dict[str, int] = {}
        while True:
            lengths = self._wake_stalled(lengths)
            await asyncio.sleep(ROUND)

    def _wake_stalled(self, before: dict[str, int]) -> dict[str, int]:
        played = [it for it in self._cache.live_battles() if it.length and it.battle.truth.computer_levels]
        for it in played:
            if before.get(it.id) == it.length != self._settled.get(it) and it not in self._changed:
                self._wake(it)
        return {it.id: it.length for it in played}

    def _load_recent(self) -> None:
        with self._cache.database.reading() as connection:
            battle_ids = battles.played_by_computer(connection, _RESUMED)
        for battle_id in battle_ids:
            self._cache.live_battle(battle_id)

    async def _play(self, live_battle: LiveBattle) -> None:
        commands = Counter[tuple[Side, int, str]]()
        try:
            await self._cache.run(live_battle.catch_up)
            while self._changed[live_battle]:
                self._changed[live_battle] = False
                await self._act(live_battle, commands)
        except DatabaseProblem as problem:
            logger.warning("%s", problem, extra={"battle": live_battle.id})
        except Exception:
            logger.exception("The computer is stuck until the battle changes.", extra={"battle": live_battle.id})
            self._settled[live_battle] = live_battle.length
        finally:
            del self._changed[live_battle]

    async def _act(self, live_battle: LiveBattle, commands: Counter[tuple[Side, int, str]]) -> None:
        battle = live_battle.battle
        match await self._cache.run(next_duty, battle, live_battle.past):
            case None:
                self._settled[live_battle] = battle.position
            case side, "play":
                wait = live_battle.went_back + AFTER_GOING_BACK - time.monotonic()
                if wait > 0 and not battle.tables[side].prompts:
                    await asyncio.sleep(min(wait, ROUND / 4))
                    self._changed[live_battle] = True
                    return
                commands[phase := (side, battle.truth.clock.turn, battle.truth.clock.phase)] += 1
                circling = commands[phase] > _COMMANDS_A_STAND * (len(battle.tables[side].stands) + 1)
                if circling or not await self._choose_and_send(live_battle, battle, side):
                    await self._pass(live_battle, battle, side)
            case side, duty:
                await self._send(live_battle, battle, side, Finish(type="finish", withdraw=duty == "withdraw_offer"))

    async def _choose_and_send(self, live_battle: LiveBattle, battle: Battle, side: Side) -> bool:
        try:
            choice = await self._thinker.choice(live_battle, battle, side, battle.tables[side].computer_levels[side])
            reason = ReasonGiven(text=choice.reason, secret=choice.secret)
            await self._send(live_battle, battle, side, choice.command, reason)
        except (JobFailed, Refusal) as error:
            logger.error("The computer failed, and passes. %s", error, extra={"battle": live_battle.id})
            return False
        return True

    async def _pass(self, live_battle: LiveBattle, battle: Battle, side: Side) -> None:
        table = battle.tables[side]
        # The log puts this under the heading of whichever phase comes next.
        phase = table.setup.sides.phase_name(current_phase(rulebook(table.rules).phases, table))
        text = f"The computer could not work out what to do (turn {table.clock.turn}, {phase}), so it passed."
        failed = ReasonGiven(text=text, failed=True)
        *first, last = ways_to_pass(table, side)
        for command in first:
            with suppress(Refusal):
                await self._send(live_battle, battle, side, command, failed)
                return
        await self._send(live_battle, battle, side, last, failed)

    async def _send(
        self, live_battle: LiveBattle, battle: Battle, side: Side, command: Command, reason: ReasonGiven | None = None
    ) -> None:
        async with live_battle.command_lock:
            await self._cache.run(send, live_battle, battle, side, command, reason)
