"""The background work of notices: noting who is connected, reviewing the logs, and sending what is due.

All that it knows is in the database, so any number of processes can run it, and any of them can be killed.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager

from app.live.battle_cache import BattleCache
from app.live.notices import services
from app.live.notices.review import review
from app.live.process.rounds import in_rounds
from app.settings import Settings
from app.store.clock_and_ids import now
from app.store.db.database import DatabaseProblem
from app.store.notices import outbox, subscriptions
from app.store.notices.outbox import Notice
from app.store.notices.subscriptions import LogPlace

# All in seconds.
ROUND = 0.5
# The least that a go waits, so that another process has had a round in which to say that the player is connected there.
_LEAST_DELAY = 2 * ROUND
# How long a player counts as connected, and a notice as being sent, after their process was killed.
_PRESENCE, _CLAIM = 20, 60
# The wait after each failure. After the last, about a day in all, the notice is given up.
_RETRIES = (1, 2, 5, 15, 60, 300, 1800, 2 * 3600, 6 * 3600, 15 * 3600)

_SENDERS = 8

logger = logging.getLogger(__name__)


class Notifier:
    def __init__(self, cache: BattleCache, settings: Settings) -> None:
        self._cache, self._database, self._settings = cache, cache.database, settings
        self._delay = max(settings.notify_delay, _LEAST_DELAY)
        # Threads of their own, so that a slow service holds up no command.
        self._senders = ThreadPoolExecutor(_SENDERS, "notice")
        # By holder. Each has one notice under way at most, which keeps theirs in order.
        self._sending: dict[str, Future[None]] = {}
        self._connected: set[str] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Leaving waits for the notices under way, or the next start would send them again."""
        async with in_rounds(self.round, ROUND, "notices"):
            yield
        await asyncio.to_thread(self._senders.shutdown)

    def round(self) -> None:
        """Blocks. Reviews come before sending, so that a go that has since been played is not announced."""
        with self._database.reading() as connection:
            subscribed = subscriptions.unfinished(connection)
        self._note_presence(subscribed)
        for progress in subscribed:
            if progress.reviewed < progress.length:
                self._review(progress)
        self._sending = {holder: it for holder, it in self._sending.items() if not it.done()}
        with self._database.reading() as connection:
            due = outbox.due(connection, time.time(), _SENDERS - len(self._sending), self._sending.keys())
        for notice in due:
            if notice.holder_id not in self._sending:
                self._sending[notice.holder_id] = self._senders.submit(self._deliver, notice)

    def _note_presence(self, subscribed: list[LogPlace]) -> None:
        """A player who leaves is given the delay to come back in, as after a reload."""
        in_memory = filter(None, (self._cache.find(it.battle_id) for it in subscribed))
        here = {it.key.holder.id for each in in_memory for it in each.listeners if it.is_watching}
        moment = time.time()
        staying = [it for it in subscribed if it.holder_id in here]
        left = self._connected - here
        # All are renewed together, so that many players make one write.
        renew = any(it.present_until < moment + _PRESENCE / 2 for it in staying)
        if left or renew:
            with self._database.writing() as connection:
                until = dict.fromkeys(left, moment + self._delay)
                until |= {it.holder_id: moment + _PRESENCE for it in staying if renew}
                subscriptions.mark_present(connection, until)
        self._connected = {it.holder_id for it in staying}

    def _review(self, progress: LogPlace) -> None:
        try:
            live_battle = self._cache.live_battle(progress.battle_id, progress.length)
            review(live_battle, progress, self._delay, self._settings.notify_reminder)
        except DatabaseProblem:
            raise
        except Exception:
            # Skipping these actions keeps one broken battle from being tried twice a second for ever.
            logger.exception("A notice could not be worked out.", extra={"battle": progress.battle_id})
            with self._database.writing() as connection:
                subscriptions.advance(connection, progress, progress.length, finished=False)

    def _deliver(self, notice: Notice) -> None:
        try:
            with self._database.writing() as connection:
                if not outbox.claim(connection, notice, time.time() + _CLAIM):
                    return
            server_url = (self._settings.public_url or notice.server_url).rstrip("/")
            text = f"{notice.text}\n{server_url}/battles/{notice.battle_id}/{notice.seat}"
            self._settle(notice, sent=services.send(notice.url, self._settings.notify_allow, text))
        except DatabaseProblem as problem:
            logger.warning("%s", problem, extra={"battle": notice.battle_id})

    def _settle(self, notice: Notice, *, sent: bool) -> None:
        with self._database.writing() as connection:
            subscriptions.note_outcome(connection, notice.holder_id, notice.url, now(), sent=sent)
            if sent or notice.kind == "test" or notice.attempts >= len(_RETRIES):
                outbox.close(connection, notice)
            else:
                outbox.postpone(connection, notice, time.time() + _RETRIES[notice.attempts])
        if not sent:
            logger.info("A player's service did not take a notice.", extra={"battle": notice.battle_id})
