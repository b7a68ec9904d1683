"""Calls time and carries out standing orders, in any battle of the database, whether or not anybody has it open.

Every process runs it. `send` drops a command if the side has heard anything since it was chosen, so only one acts.
"""

import logging
import time
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, suppress
from weakref import WeakKeyDictionary

from app.battle.commands.absence import CallTime
from app.battle.commands.command import Command
from app.battle.engine.state import Battle
from app.battle.model.seats import Side
from app.core.refusal import Refusal
from app.live.absence.choices import standing_answer, ways_to_end_go
from app.live.absence.outages import allow_for_outages
from app.live.battle_cache import BattleCache
from app.live.computer.sending import send
from app.live.live_battle import LiveBattle
from app.live.process.rounds import in_rounds
from app.store import deadlines
from app.store.db.database import DatabaseProblem
from app.store.deadlines import Deadline, Kind

# All in seconds.
_ROUND = 0.5
# A process in which the side is connected keeps its orders at least half this far off, to outlast a reload.
_HELD_OFF = 8.0

# Who the log names for what the timers do.
_NAME = "Clock"
# Then other battles have their turn.
_COMMANDS_A_ROUND = 10

logger = logging.getLogger(__name__)


def deputy(cache: BattleCache, *, has_computer: bool) -> AbstractAsyncContextManager[None]:
    return in_rounds(Deputy(cache, has_computer=has_computer).round, _ROUND, "clocks and standing orders")


class Deputy:
    def __init__(self, cache: BattleCache, *, has_computer: bool) -> None:
        self._cache, self._has_computer = cache, has_computer
        # The length of the log at which something failed. It is not tried again until the battle changes.
        self._failed = WeakKeyDictionary[LiveBattle, dict[Kind, int]]()

    def round(self) -> None:
        """Blocks."""
        # One moment serves for both, in case the machine sleeps between them.
        now = time.time()
        allow_for_outages(self._cache, now)
        with self._cache.database.reading() as connection:
            pending = deadlines.pending(connection, now)
        for deadline in pending:
            try:
                self._attend(deadline)
            except DatabaseProblem:
                raise
            except Exception:
                logger.exception("A clock or a standing order is stuck.", extra={"battle": deadline.battle_id})

    def _attend(self, deadline: Deadline) -> None:
        kind, now = deadline.kind, time.time()
        if kind != "timers" and self._waits_for_player(deadline.battle_id, kind):
            if deadline.due < now + _HELD_OFF / 2:
                with self._cache.database.writing() as connection:
                    deadlines.postpone(connection, deadline, now + _HELD_OFF)
            return
        if deadline.due > now:
            return
        live_battle = self._cache.live_battle(deadline.battle_id)
        live_battle.catch_up()
        failed = self._failed.setdefault(live_battle, {})
        if failed.get(kind) == live_battle.length:
            return
        try:
            if kind == "timers":
                self._keep_time(live_battle)
            else:
                self._obey(live_battle, kind)
        except DatabaseProblem:
            raise
        except Exception:
            failed[kind] = live_battle.length
            raise

    def _waits_for_player(self, battle_id: str, side: Side) -> bool:
        live_battle = self._cache.find(battle_id)
        if live_battle is None or not any(it.seat == side and it.is_watching for it in live_battle.listeners):
            return False
        orders = live_battle.battle.tables[side].standing_orders.get(side)
        return not (orders and orders.always)

    def _obey(self, live_battle: LiveBattle, side: Side) -> None:
        battle = live_battle.battle
        # The prompt may be newer than the row that was read, and then has its own grace.
        with self._cache.database.reading() as connection:
            pending = deadlines.pending(connection, now := time.time())
        due = any(it.battle_id == live_battle.id and it.kind == side and it.due <= now for it in pending)
        if due and (answer := standing_answer(battle.tables[side], side)):
            # A name would tell the enemy of a hidden prompt's answer.
            send(live_battle, battle, side, answer, None, name=None, standing_order=True)

    def _keep_time(self, live_battle: LiveBattle) -> None:
        for _ in range(_COMMANDS_A_ROUND):
            battle = live_battle.battle
            if not (step := self._next_step(battle)):
                return
            _send_first_allowed(live_battle, battle, *step)

    def _next_step(self, battle: Battle) -> tuple[Side, Sequence[Command]] | None:
        """`Opponent` plays the computer's go, once the battle is in memory. A server without it ends the go."""
        table = battle.truth
        for side in table.timers.expired(time.time()):
            return side, [CallTime(type="call_time")]
        for side in table.timers.overdue:
            computer_plays = self._has_computer and side in table.computer_levels
            if commands := ways_to_end_go(battle, side, computer_plays=computer_plays):
                return side, commands
        return None


def _send_first_allowed(live_battle: LiveBattle, battle: Battle, side: Side, commands: Sequence[Command]) -> None:
    *first, last = commands
    for command in first:
        with suppress(Refusal):
            send(live_battle, battle, side, command, None, name=_NAME)
            return
    send(live_battle, battle, side, last, None, name=_NAME)
