"""All the battles that this process has in memory."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from app.battle.action import Action
from app.battle.inputs import Inputs
from app.battle.refusal import Refusal
from app.battle.state import Battle
from app.live.listener import Parting
from app.live.room import Room
from app.rules.catalogue import NewBattle, found, rulebook
from app.store import battles, log
from app.store.battles import Created
from app.store.database import Database, DatabaseProblem
from app.store.holders import Key
from app.store.stamps import new_secret, now

# Battles kept in memory with no socket open, however recently they were used.
MAX_UNATTENDED = 200
MAX_PREVIEWS_WAITING = 20

P = ParamSpec("P")
T = TypeVar("T")
logger = logging.getLogger(__name__)


class Hall:
    def __init__(self, database: Database) -> None:
        self.database = database
        # Tells other processes that a battle's log has grown to a length.
        self.announce: Callable[[str, int], None] = lambda battle_id, length: None
        # A room that any socket or request still holds stays the one room of its battle, even once it is not kept.
        self._rooms = WeakValueDictionary[str, Room]()
        self._kept: dict[str, Room] = {}
        self._door = threading.Lock()
        self._workers = ThreadPoolExecutor(32, "battle")
        # Previews have threads of their own, so that no number of them can keep a command waiting for one.
        self._previews = ThreadPoolExecutor(8, "preview")
        self._chores = ThreadPoolExecutor(1, "chore")

    def rooms(self) -> list[Room]:
        with self._door:
            return list(self._rooms.values())

    def find(self, battle_id: str) -> Room | None:
        return self._rooms.get(battle_id)

    def room(self, battle_id: str, length: int = 1) -> Room:
        """The battle, with a log at least that long. Blocks."""
        with self._door:
            room = self._rooms.get(battle_id)
            if room is None:
                room = self._rooms[battle_id] = Room(battle_id, self.database, self._chores, self.announce)
            self._kept[battle_id] = room
            room.used = time.monotonic()
        if room.length < length:
            room.catch_up()
        return room

    def room_of(self, key: Key) -> Room:
        return self.room(key.holder.battle_id, key.length)

    def create(self, new: NewBattle) -> Created:
        """Blocks."""
        seed = new_secret()
        first: Action = found(new, Inputs(time=now(), key=new_secret(), seed=seed, past=_no_past, rulebook=rulebook))
        return battles.create(self.database, [first], seed)

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """Does blocking work off the event loop."""
        return asyncio.wrap_future(self._workers.submit(work, *args, **kwargs))

    async def preview(self, room: Room, work: Callable[[], T]) -> T:
        """One at a time in each battle."""
        if room.previews_waiting >= MAX_PREVIEWS_WAITING:
            raise Refusal(429, "too_fast", "This battle has too many previews waiting. Wait for their answers.")
        room.previews_waiting += 1
        try:
            async with room.preview_turn:
                return await asyncio.wrap_future(self._previews.submit(work))
        finally:
            room.previews_waiting -= 1

    async def follow(self, room: Room, length: int) -> None:
        """Passes on to a room's sockets what another process has written."""
        async with room.command_turn:
            if room.length < length:
                try:
                    await self.run(room.catch_up)
                except (DatabaseProblem, Refusal) as problem:
                    logger.warning("%s", problem, extra={"battle": room.id})

    async def behind(self) -> list[tuple[Room, int]]:
        """The attended rooms whose logs have grown elsewhere. Those who attend a deleted battle are sent away."""
        attended = [room for room in self.rooms() if room.listeners]
        if not attended:
            return []
        lengths = await self.run(self._lengths, [room.id for room in attended])
        for room in attended:
            if room.id not in lengths:
                for listener in room.listeners:
                    listener.dismiss(Parting.NO_BATTLE)
        return [(room, lengths[room.id]) for room in attended if lengths.get(room.id, 0) > room.length]

    def let_go(self, idle_seconds: float) -> None:
        """Idle battles leave memory."""
        with self._door:
            unattended = sorted((room for room in self._kept.values() if not room.listeners), key=lambda it: -it.used)
            since = time.monotonic() - idle_seconds
            idle = [room.id for rank, room in enumerate(unattended) if rank >= MAX_UNATTENDED or room.used < since]
            for battle_id in idle:
                del self._kept[battle_id]

    def close(self) -> None:
        """Waits for the commands under way."""
        self._previews.shutdown(wait=False, cancel_futures=True)
        self._workers.shutdown()
        self._chores.shutdown()

    def _lengths(self, battle_ids: list[str]) -> dict[str, int]:
        with self.database.reading() as connection:
            return log.lengths(connection, battle_ids)


def _no_past(position: int) -> Battle:
    raise LookupError("A new battle has no past.")
