"""Fills a player's outbox from the battle's log. A command does nothing for it, and a restart can miss nothing."""

import time
from collections.abc import Iterator
from itertools import accumulate

from sqlalchemy import Connection

from app.battle.engine.state import Battle, apply
from app.live.live_battle import LiveBattle
from app.live.notices.texts import go_text, reminder_text, result_text
from app.live.notices.waits import wait_of
from app.store import log
from app.store.notices import outbox, subscriptions
from app.store.notices.subscriptions import LogPlace


def review(live_battle: LiveBattle, progress: LogPlace, delay: float, reminder: float) -> None:
    """Takes in the actions since the last review. Of several processes that do so, one writes. Blocks."""
    battle, seat, player = live_battle.battle, progress.seat, progress.holder_id
    table = battle.tables[seat]
    wait = wait_of(table, seat, player)
    with live_battle.database.reading() as connection:
        acted = log.last_act(connection, live_battle.id, player, progress.reviewed, battle.position)
        # A player knows how they left the battle, so only what has changed since is news.
        earlier = _states(connection, live_battle, acted or progress.reviewed, battle.position)
        is_news = wait is not None and any(wait_of(it.tables[seat], seat, player) != wait for it in earlier)

    with live_battle.database.writing() as connection:
        if not subscriptions.advance(connection, progress, battle.position, finished=table.ending.finished):
            return
        if acted:
            outbox.forget_waits(connection, player)
        outbox.cancel_waits(connection, player, but=wait.topic if wait else None)
        due = time.time() + delay
        if wait and is_news:
            outbox.add(connection, player, "go", go_text(table, seat, wait), due, wait.topic)
        if wait:
            outbox.add(connection, player, "reminder", reminder_text(table, seat, wait), due + reminder, wait.topic)
        if table.ending.finished:
            outbox.add(connection, player, "result", result_text(table), time.time())


def _states(connection: Connection, live_battle: LiveBattle, first: int, end: int) -> Iterator[Battle]:
    """The battle at each position from `first` up to but not including `end`."""
    if first < end:
        actions = log.read(connection, live_battle.id, first, end - 1)
        yield from accumulate(actions, apply, initial=live_battle.past(first))
