"""One battle in memory: decide, commit, then tell."""

import asyncio
import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from typing import NamedTuple, NoReturn, TypeVar

from sqlalchemy import Connection

from app.battle.commands.union import AnyCommand
from app.battle.decide import advance
from app.battle.engine.action import Action, Entry
from app.battle.engine.snapshot import compacted
from app.battle.engine.state import Battle, apply
from app.battle.events.computer import ComputerSeated
from app.battle.events.seating import SeatChanged
from app.battle.model.detachments import Players
from app.battle.model.seats import SEATS, SeatedPlayer
from app.battle.resolving.inputs import Inputs, Sender
from app.battle.resolving.shot_odds import PreviewedOdds
from app.core.refusal import Refusal, not_found
from app.live.broadcast import broadcast
from app.live.listener import CloseCode, Listener
from app.live.process.time_budget import NotQuick, budget, quick_budget
from app.rules.catalogue import rulebook
from app.rules.house.amending import changed_in_play
from app.store import battles, holders, log, snapshots
from app.store.clock_and_ids import hashed, new_secret, now
from app.store.db.database import Database, DatabaseProblem, Taken
from app.store.db.writes import Write, run
from app.store.holders import Key
from app.store.log import Hearing, Receipt

# States kept for undo and for answers to prompts, which then seldom need the database.
_RECENT = 8

T = TypeVar("T")
SeatEvent = SeatChanged | ComputerSeated
logger = logging.getLogger(__name__)


class Decision(NamedTuple):
    """A command's outcome, which is not yet on disk."""

    hearing: Hearing
    after: Battle
    writes: list[Write]


def no_seat() -> Refusal:
    return Refusal("no_seat", "You have no seat at this battle, or its link has been replaced.")


def _not_quick(*_: object) -> NoReturn:
    raise NotQuick


class LiveBattle:
    """Most methods block, so they run on worker threads. `battle` may be read from anywhere: states never change.

    Another process may write to the same log. The key on (battle, position) then refuses this process's action, and
    it catches up and decides again.
    """

    def __init__(
        self, battle_id: str, database: Database, chores: Executor, announce: Callable[[str, int], None]
    ) -> None:
        self.id = battle_id
        self.database = database
        self.listeners: tuple[Listener, ...] = ()
        self.used = time.monotonic()
        # Requests wait here, on the event loop, so that one busy battle takes up one thread and not all of them.
        self.command_lock = asyncio.Lock()
        self.preview_turn = asyncio.Lock()
        self.previews_waiting = 0
        # When this process heard of the last undo or rewind.
        self.went_back = -math.inf
        self._chores = chores
        self._announce = announce
        self._writer = threading.RLock()
        self._door = threading.Lock()
        self._recent = deque[Battle](maxlen=_RECENT)
        self._previewed = PreviewedOdds()
        self._seed = ""
        self._seats_changed = 0
        # The players, and the value of `_seats_changed` for which they were read.
        self._players: tuple[int, Players] = (-1, {})

    @property
    def battle(self) -> Battle:
        return self._recent[-1]

    @property
    def recent(self) -> tuple[Battle, ...]:
        return tuple(self._recent)

    @property
    def length(self) -> int:
        return self._recent[-1].position if self._recent else 0

    def catch_up(self) -> bool:
        """Loads the battle, or what other processes have added to it. Says whether there was anything."""
        with self._writer, self.database.reading() as connection:
            before = self.length
            if not before:
                self._seed = battles.seed_of(connection, self.id)
                self._recent.append(compacted(snapshots.load(connection, self.id, None, self._save_later)))
                self._seats_changed = self.length
            for action in log.read(connection, self.id, self.length):
                if any(isinstance(entry.event, SeatEvent) for entry in action.entries):
                    self._close_revoked(holders.valid_keys(connection, self.id), action.position)
                self._advance(action, apply(self.battle, action))
            return self.length > before

    def inputs(self) -> Inputs:
        return self._inputs(self.past, budget(), self.players)

    def players(self) -> Players:
        changed, (read_at, players) = self._seats_changed, self._players
        if read_at != changed:
            with self.database.reading() as connection:
                taken = [it for it in holders.of_battle(connection, self.id) if it.taken and it.seat != "spectator"]
            players = {it.id: SeatedPlayer(it.id, it.seat, it.player) for it in taken}
            self._players = (changed, players)
        return players

    def private_seed(self, purpose: str) -> str:
        """The same in every process. No player can work it out, and it tells nothing of the dice."""
        return hashed(f"{self._seed} {purpose}")

    def past(self, position: int) -> Battle:
        for battle in self.recent:
            if battle.position == position:
                return battle
        with self.database.reading() as connection:
            return snapshots.load(connection, self.id, position, self._save_later)

    def carry_out(self, key: Key, command: AnyCommand) -> Hearing:
        """The action that answers the command, once it is on disk. A command sent again gets its first answer."""
        seat, receipt = key.holder.seat, Receipt(key.holder.id, command.id)
        with self._writer:
            while True:
                try:
                    self._check(key)
                    hearing, after, writes = self._decide(key, command, self.inputs())
                    self.database.commit(writes)
                except (Refusal, Taken) as setback:
                    # Looking only now keeps both reads off the path of an ordinary move.
                    behind = self.catch_up()
                    self._check(key)
                    with self.database.reading() as connection:
                        if first := log.answer_to(connection, self.id, seat, receipt):
                            return first
                    if not behind:
                        raise setback if isinstance(setback, Refusal) else not_found("battle") from None
                else:
                    self._committed(hearing.action, after)
                    return hearing

    def decide_at_once(self, key: Key, command: AnyCommand) -> Decision | None:
        """It never blocks, and gives None where it would. After a decision the battle is locked until `settle`."""
        if not self._writer.acquire(blocking=False):
            return None
        try:
            if key.length >= self._seats_changed:
                return self._decide(key, command, self._inputs(_not_quick, quick_budget(), self._known_players))
        except (NotQuick, Refusal):
            pass
        except BaseException:
            self._writer.release()
            raise
        self._writer.release()
        return None

    def settle(self, decision: Decision, *, committed: bool) -> None:
        try:
            if committed:
                self._committed(decision.hearing.action, decision.after)
        finally:
            self._writer.release()

    def append(self, decide: Callable[[Battle], tuple[Action, Battle] | None], receipt: Receipt) -> bool:
        """Commits the action that `decide` makes from the latest state, if it makes one."""
        with self._writer:
            while decided := decide(self.battle):
                try:
                    self.database.commit(log.appending(self.id, *decided, receipt))
                except Taken:
                    if not self.catch_up():
                        raise not_found("battle") from None
                else:
                    self._committed(*decided)
                    return True
            return False

    def reseat(self, by: Key | None, change: Callable[[Connection], tuple[T, SeatEvent | None]]) -> T:
        """Changes who holds the seats, and logs that in the same transaction. With no key, it is the host's doing."""
        with self._writer:
            while True:
                self.catch_up()
                with suppress(Taken):
                    return self._reseat(by, change)
                if not self.catch_up():
                    raise not_found("battle")

    def admit(self, listener: Listener) -> Battle:
        """The listener is told of every action after the state that is returned."""
        with self._writer:
            self._check(listener.key)
            with self._door:
                self.listeners = (*self.listeners, listener)
            return self.battle

    def release(self, listener: Listener) -> None:
        with self._door:
            self.listeners = tuple(other for other in self.listeners if other is not listener)
        self.used = time.monotonic()

    def _inputs(
        self, past: Callable[[int], Battle], check_time: Callable[[], None], players: Callable[[], Players]
    ) -> Inputs:
        return Inputs(
            now(),
            new_secret(),
            self._seed,
            past,
            rulebook,
            changed_in_play,
            check_time=check_time,
            previewed=self._previewed,
            players=players,
            unix_time=time.time(),
        )

    def _known_players(self) -> Players:
        read_at, players = self._players
        return players if read_at == self._seats_changed else _not_quick()

    def _decide(self, key: Key, command: AnyCommand, inputs: Inputs) -> Decision:
        holder = key.holder
        action, after = advance(self.battle, Sender(holder.seat, holder.player, holder.id), command, inputs)
        writes = log.appending(self.id, action, after, Receipt(holder.id, command.id))
        return Decision(Hearing(action, after.heard[holder.seat]), after, writes)

    def _reseat(self, by: Key | None, change: Callable[[Connection], tuple[T, SeatEvent | None]]) -> T:
        with self.database.writing() as connection:
            holders.lock(connection, self.id)
            if by and (by.hash, by.holder.id) not in holders.valid_keys(connection, self.id):
                raise no_seat()
            result, event = change(connection)
            if event is None:
                return result
            action = Action(
                position=self.length + 1,
                time=now(),
                by=by.holder.seat if by else None,
                player=by.holder.player if by else None,
                entries=(Entry(audience=SEATS, event=event),),
            )
            after = apply(self.battle, action)
            run(connection, log.appending(self.id, action, after))
            valid = holders.valid_keys(connection, self.id)
        self._close_revoked(valid, action.position)
        self._committed(action, after)
        return result

    def _check(self, key: Key) -> None:
        """A key that was read before the seats last changed may have been voided since."""
        if key.length < self._seats_changed:
            with self.database.reading() as connection:
                if (key.hash, key.holder.id) not in holders.valid_keys(connection, self.id):
                    raise no_seat()

    def _close_revoked(self, valid: dict[tuple[str, str], str | None], position: int) -> None:
        self._seats_changed = position
        for listener in self.listeners:
            key = listener.key
            if (key.hash, key.holder.id) in valid:
                listener.confirm_seat(valid[key.hash, key.holder.id], position)
            else:
                listener.dismiss(CloseCode.NO_SEAT)

    def _committed(self, action: Action, after: Battle) -> None:
        self._advance(action, after)
        self._announce(self.id, after.position)
        if snapshots.due(self.id, after.position):
            self._save_later(after)

    def _advance(self, action: Action, after: Battle) -> None:
        before = self.battle
        if action.mark and action.mark.kind in ("undo", "clear"):
            self.went_back = time.monotonic()
        self._recent.append(after)
        broadcast(self.listeners, action, before, after)

    def _save_later(self, battle: Battle) -> None:
        self._chores.submit(self._save_snapshot, battle)

    def _save_snapshot(self, battle: Battle) -> None:
        body = snapshots.packed(battle)
        try:
            # Another request or process may have saved it already.
            with suppress(Taken):
                self.database.commit(snapshots.saving(self.id, battle.position, body))
        except DatabaseProblem as problem:
            logger.warning("A snapshot was not saved. %s", problem, extra={"battle": self.id})
