"""What a running server does in the background."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, Self

from app.live.battle_cache import BattleCache
from app.live.presence import REMINDER, Presence
from app.live.process import metrics
from app.store.db.database import PATIENCE, DatabaseProblem

# Seconds between looks at the logs, which find what other processes wrote even when no notification came.
ROUND = 1.0

logger = logging.getLogger(__name__)


class BackgroundTasks:
    def __init__(self, cache: BattleCache, presence: Presence, idle_seconds: float) -> None:
        self._cache, self._presence, self._idle_seconds = cache, presence, idle_seconds
        self._tasks: set[asyncio.Task[None]] = set()
        self._reminded = time.monotonic()
        self._away = False

    async def __aenter__(self) -> Self:
        self._start(self._poll())
        if not self._cache.database.file:
            # A server on SQLite need not load psycopg.
            from app.store.db.channel import Channel

            channel = Channel(self._cache.database, self._receive)
            self._presence.publish = channel.send
            self._cache.announce = lambda battle_id, length: channel.send({"battle": battle_id, "length": length})
            self._start(channel.run())
            with suppress(TimeoutError):
                await asyncio.wait_for(channel.started.wait(), PATIENCE)
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.to_thread(self._cache.close)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _receive(self, process: str, message: dict[str, Any]) -> None:
        live_battle = self._cache.find(message["battle"])
        if live_battle is None or not live_battle.listeners:
            return
        if "length" in message:
            self._start(self._cache.follow(live_battle, message["length"]))
        elif "frames" in message:
            self._presence.forward(live_battle, message["frames"])
        else:
            self._presence.merge_remote(live_battle, process, message["present"], asking=message["asking"])

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(ROUND)
            try:
                await self._round()
            except DatabaseProblem as problem:
                if not self._away:
                    logger.warning("%s", problem)
                self._away = True
            except Exception:
                logger.exception("A round of upkeep went wrong.")

    async def _round(self) -> None:
        self._cache.evict_idle(self._idle_seconds)
        live_battles = self._cache.live_battles()
        metrics.BATTLES.set(len(live_battles))
        # Only on Postgres are there other processes to remind.
        if not self._cache.database.file and time.monotonic() - self._reminded >= REMINDER:
            self._reminded = time.monotonic()
            for live_battle in live_battles:
                if live_battle.listeners:
                    self._presence.send_heartbeat(live_battle)
        for live_battle, length in await self._cache.behind():
            self._start(self._cache.follow(live_battle, length))
        self._away = False
