"""One open socket, as a battle sees it."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum

from app.battle.model.seats import Seat
from app.live.process import metrics
from app.store.clock_and_ids import new_id
from app.store.holders import Key

# Characters that may wait for a client that is not reading, besides the newest frame.
MAX_BACKLOG = 4_000_000
# Seconds for which a player may look at another tab and still be at the table.
GLANCE = 30.0


class CloseCode(IntEnum):
    """Why the server closes a socket. After 4000 + an HTTP status, trying again as before will not help."""

    TRY_AGAIN = 1013
    NO_SEAT = 4401
    NO_BATTLE = 4404


class Listener:
    """Any thread may post to it or dismiss it, and none ever waits for the client."""

    def __init__(self, key: Key) -> None:
        self.id = new_id()
        self.key = key
        self.seat: Seat = key.holder.seat
        # The seats that are being shown this listener's drag, ruler or aim.
        self.shown_to: set[Seat] = set()
        self.close_code: CloseCode | None = None
        # Called on the event loop when its player has taken another name.
        self.on_rename: Callable[[], None] = lambda: None
        self._hidden_since: float | None = None
        self._loop = asyncio.get_running_loop()
        self.dismissed = self._loop.create_future()
        self._loop_thread = threading.get_ident()
        self._lock = threading.Lock()
        self._frames = deque[str]()
        self._backlog = 0
        self._waiting = asyncio.Event()

    @property
    def is_watching(self) -> bool:
        return self._hidden_since is None or time.monotonic() < self._hidden_since + GLANCE

    def set_hidden(self, *, hidden: bool) -> None:
        """Whether its page is out of sight, as in a background tab."""
        self._hidden_since = (self._hidden_since or time.monotonic()) if hidden else None

    def confirm_seat(self, player: str | None, position: int) -> None:
        """The seats changed at that position in the log, and its key still holds, for a player of this name."""
        holder = self.key.holder
        self.key = replace(self.key, holder=replace(holder, player=player), length=position)
        if player != holder.player:
            self._loop.call_soon_threadsafe(self.on_rename)

    def post(self, frame: str) -> None:
        if self.close_code is not None:
            return
        with self._lock:
            if self._backlog > MAX_BACKLOG:
                # It loses nothing: it comes back and catches up from the log.
                metrics.SLOW_CLIENTS.inc(self.close_code is None)
                self.dismiss(CloseCode.TRY_AGAIN)
                return
            self._frames.append(frame)
            self._backlog += len(frame)
        if threading.get_ident() == self._loop_thread:
            self._waiting.set()
        else:
            self._loop.call_soon_threadsafe(self._waiting.set)

    def dismiss(self, close_code: CloseCode) -> None:
        if self.close_code is None:
            self.close_code = close_code
            self._loop.call_soon_threadsafe(self.dismissed.cancel)

    async def next_frame(self) -> str:
        while not self._frames:
            self._waiting.clear()
            await self._waiting.wait()
        with self._lock:
            frame = self._frames.popleft()
            self._backlog -= len(frame)
        return frame
