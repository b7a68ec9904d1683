"""All the battles that this process has in memory."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from app.battle.engine.action import Action
from app.battle.engine.state import Battle
from app.battle.resolving.inputs import Inputs
from app.core.refusal import Refusal
from app.live.listener import CloseCode
from app.live.live_battle import LiveBattle
from app.live.quick_moves import QuickMoves
from app.rules.catalogue import NewBattle, found, rulebook
from app.rules.house.amending import changed_in_play
from app.store import battles, log
from app.store.battles import Created
from app.store.clock_and_ids import new_secret, now
from app.store.db.database import Database, DatabaseProblem
from app.store.holders import Key

# Battles kept in memory with no socket open, however recently they were used.
MAX_UNATTENDED = 200
MAX_PREVIEWS_WAITING = 20

P = ParamSpec("P")
T = TypeVar("T")
logger = logging.getLogger(__name__)


class BattleCache:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.quick_moves = QuickMoves(database)
        # Tells other processes that a battle's log has grown to a length.
        self.announce: Callable[[str, int], None] = lambda battle_id, length: None
        # Called from any thread when this process has written to a battle in which the computer has a side.
        self.wake_computer: Callable[[LiveBattle], object] = lambda live_battle: None
        # When this process last wrote to any battle.
        self.written_at = time.monotonic()
        # While any socket or request holds a battle, it stays the only copy in memory, even after eviction.
        self._live_battles = WeakValueDictionary[str, LiveBattle]()
        self._kept: dict[str, LiveBattle] = {}
        # The database's outside version and the attended battles, when none of those was found to be behind.
        self._up_to_date: tuple[int | None, list[str]] | None = None
        self._door = threading.Lock()
        self._workers = ThreadPoolExecutor(32, "battle")
        # Previews have threads of their own, so that no number of them can keep a command waiting for one.
        self._previews = ThreadPoolExecutor(8, "preview")
        self._chores = ThreadPoolExecutor(1, "chore")

    def live_battles(self) -> list[LiveBattle]:
        with self._door:
            return list(self._live_battles.values())

    def find(self, battle_id: str) -> LiveBattle | None:
        return self._live_battles.get(battle_id)

    def live_battle(self, battle_id: str, length: int = 1) -> LiveBattle:
        """The battle, with a log at least that long. Blocks."""
        with self._door:
            live_battle = self._live_battles.get(battle_id)
            if live_battle is None:
                live_battle = self._live_battles[battle_id] = LiveBattle(
                    battle_id, self.database, self._chores, self._written
                )
            self._kept[battle_id] = live_battle
            live_battle.used = time.monotonic()
        if live_battle.length < length:
            live_battle.catch_up()
        return live_battle

    def live_battle_of(self, key: Key) -> LiveBattle:
        return self.live_battle(key.holder.battle_id, key.length)

    def create(self, new: NewBattle) -> Created:
        """Blocks."""
        seed = new_secret()
        first: Action = found(
            new,
            Inputs(time=now(), key=new_secret(), seed=seed, past=_no_past, rulebook=rulebook, amend=changed_in_play),
        )
        created = battles.create(self.database, [first], seed)
        if new.computer:
            self.wake_computer(self.live_battle(created.id))
        return created

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """Does blocking work off the event loop."""
        return asyncio.wrap_future(self._workers.submit(work, *args, **kwargs))

    async def preview(self, live_battle: LiveBattle, work: Callable[[], T]) -> T:
        """One at a time in each battle."""
        if live_battle.previews_waiting >= MAX_PREVIEWS_WAITING:
            raise Refusal("too_fast", "This battle has too many previews waiting. Wait for their answers.")
        live_battle.previews_waiting += 1
        try:
            async with live_battle.preview_turn:
                return await asyncio.wrap_future(self._previews.submit(work))
        finally:
            live_battle.previews_waiting -= 1

    async def follow(self, live_battle: LiveBattle, length: int) -> None:
        """Sends to a battle's sockets what another process has written."""
        async with live_battle.command_lock:
            if live_battle.length < length:
                try:
                    await self.run(live_battle.catch_up)
                except (DatabaseProblem, Refusal) as problem:
                    logger.warning("%s", problem, extra={"battle": live_battle.id})

    async def behind(self) -> list[tuple[LiveBattle, int]]:
        """The battles with open sockets whose logs have grown elsewhere. A deleted battle's sockets are closed."""
        attended = [live_battle for live_battle in self.live_battles() if live_battle.listeners]
        if not attended:
            return []
        version = await self.run(self.database.outside_version)
        ids = [it.id for it in attended]
        if version is not None and (version, ids) == self._up_to_date:
            return []
        lengths = await self.run(self._lengths, ids)
        for live_battle in attended:
            if live_battle.id not in lengths:
                for listener in live_battle.listeners:
                    listener.dismiss(CloseCode.NO_BATTLE)
        behind = [(it, lengths[it.id]) for it in attended if lengths.get(it.id, 0) > it.length]
        self._up_to_date = None if behind else (version, ids)
        return behind

    def evict_idle(self, idle_seconds: float) -> None:
        """Idle battles leave memory."""
        with self._door:
            unattended = sorted(
                (live_battle for live_battle in self._kept.values() if not live_battle.listeners),
                key=lambda it: -it.used,
            )
            since = time.monotonic() - idle_seconds
            idle = [
                live_battle.id
                for rank, live_battle in enumerate(unattended)
                if rank >= MAX_UNATTENDED or live_battle.used < since
            ]
            for battle_id in idle:
                del self._kept[battle_id]

    def close(self) -> None:
        """Waits for the commands under way."""
        self._previews.shutdown(wait=False, cancel_futures=True)
        self._workers.shutdown()
        self._chores.shutdown()

    def _written(self, battle_id: str, length: int) -> None:
        self.written_at = time.monotonic()
        self.announce(battle_id, length)
        if (live_battle := self.find(battle_id)) and live_battle.battle.truth.computer_levels:
            self.wake_computer(live_battle)

    def _lengths(self, battle_ids: list[str]) -> dict[str, int]:
        with self.database.reading() as connection:
            return log.lengths(connection, battle_ids)


def _no_past(position: int) -> Battle:
    raise LookupError("A new battle has no past.")
