"""A battle as one seat knows it. Pages and the API see nothing else."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from app.battle.commands.union import AnyCommand
from app.battle.decide import preview
from app.battle.engine.rights import find
from app.battle.engine.state import Battle
from app.battle.model.detachments import Players, detachments, held_by_others
from app.battle.model.preview import Preview
from app.battle.model.scenario.script import Detachment
from app.battle.model.seats import Seat, Side, enemy_of, side_of
from app.battle.model.table import Table
from app.battle.resolving.go import to_act
from app.battle.resolving.inputs import Sender
from app.battle.secrecy.view import View, replayed, told
from app.core.refusal import forbidden, not_found, not_now
from app.core.time_checks import time_checked
from app.live import fairness
from app.live.digests import digest
from app.live.live_battle import LiveBattle
from app.live.process.time_budget import odds_deadline, preview_budget
from app.live.seats.seating import Seating
from app.record.craters import Crater, CraterLog
from app.record.luck import Luck
from app.record.verify import Verdict
from app.rules.catalogue import rulebook
from app.rules.listing.best_shot import BestShot, best_shot
from app.rules.listing.legal_actions import Actions, cached_actions
from app.rules.views import view
from app.store import log, seen
from app.store.holders import Key
from app.store.log import Hearing

# A page ends with the action that brings it to this many events.
PAGE = 200

Events = list[dict[str, Any]]


class SeatView:
    """Fixed at the moment when it was made, so that its table, seq and events agree. Its methods block."""

    def __init__(
        self, live_battle: LiveBattle, key: Key, battle: Battle | None = None, seat: Seat | None = None
    ) -> None:
        self._live_battle, self._key, self._battle = live_battle, key, battle or live_battle.battle
        self.battle_id = live_battle.id
        self.seat: Seat = seat or key.holder.seat
        self.player, self.player_id = key.holder.player, key.holder.id
        self.table: Table = self._battle.tables[self.seat]
        self.seq = self._battle.heard[self.seat].seq
        self.seating = Seating(live_battle, key)

    def through(self, seat: Seat | None) -> "SeatView":
        """The battle through another seat's eyes: for the referee at any time, and for anyone after the end."""
        if seat is None or seat == self.seat:
            return self
        if self._key.holder.seat != "referee" and not self.table.ending.finished:
            raise forbidden("Another seat's view is shown only once the battle is over.")
        return SeatView(self._live_battle, self._key, self._battle, seat)

    def view(self, at: int | None = None) -> View:
        return view(self.table, self.seat, self.seq) if at is None else view(self.table_at(at), self.seat, at)

    def table_at(self, seq: int) -> Table:
        """The table just after the seat's event `seq`."""
        if not 1 <= seq <= self.seq:
            raise not_found("event")
        for battle in (self._battle, *self._live_battle.recent):
            if battle.heard[self.seat].seq == seq:
                return battle.tables[self.seat]
        with self._live_battle.database.reading() as connection:
            position = log.find(connection, self.battle_id, self.seat, seq, self._battle.position)
            (hearing,) = log.heard_between(connection, self.battle_id, self.seat, position, position)
        events = hearing.action.heard_by(self.seat)
        before = self._live_battle.past(position - 1).tables[self.seat] if position > 1 else None
        table = replayed(before, events[: len(events) - (hearing.heard.seq - seq)])
        assert table is not None
        return table

    def briefing(self) -> str:
        """A scenario is laid within the battle's first three events."""
        opening = self.events_until(3)
        return next((event["text"] for event in opening if event["type"] == "table_laid" and event["action"] == 1), "")

    def deployment(self) -> Table:
        """The table just before play began."""
        past, later = self._live_battle.past, range(2, self._battle.position + 1)
        first = bisect_left(later, True, key=lambda it: past(it).history.begun or past(it).truth.ending.finished)
        return past(first + 1).tables[self.seat]

    def events_after(self, seq: int) -> Events:
        """The next page, which ends with a whole action. It is empty when there is no more."""
        if seq >= self.seq:
            return []
        length = self._battle.position
        with self._live_battle.database.reading() as connection:
            first = log.find(connection, self.battle_id, self.seat, seq + 1, length)
            hearings = log.heard_between(connection, self.battle_id, self.seat, first, length)
        return [event for action in self._page(hearings) for event in action if event["seq"] > seq]

    def events_until(self, seq: int | None = None) -> Events:
        """The page that ends with event `seq`, or the newest page. It starts with a whole action, oldest first."""
        seq, length = self.seq if seq is None else min(seq, self.seq), self._battle.position
        with self._live_battle.database.reading() as connection:
            last = length if seq == self.seq else log.find(connection, self.battle_id, self.seat, seq, length)
            hearings = log.heard_between(connection, self.battle_id, self.seat, 1, last, newest_first=True)
        return [event for action in reversed(self._page(hearings)) for event in action if event["seq"] <= seq]

    def craters(self) -> list[Crater]:
        """All that the seat has seen dug, with the events between which each was there."""
        with digest(CraterLog, self._live_battle, self.seat, self._battle.position) as found:
            return found.as_of(self.seq)

    def luck(self) -> list[Luck]:
        return fairness.luck_of(self._live_battle, self._battle, self.seat)

    def dice_check(self) -> fairness.DiceCheck:
        if not self.table.ending.finished:
            raise not_now("The dice can be checked only once the battle is over.")
        if self.table.ending.incomplete:
            words = "This copy holds only what one seat knew, so its dice cannot be checked."
            return fairness.DiceCheck(Verdict(False, words), checkable=False)
        return fairness.dice_check(self._live_battle, self._battle)

    def last_seen(self) -> int:
        """The last event that this player has seen on any device. Spectators may share a key, so have none.

        With none it is 0, or in the first turn against the computer, the last event before it began.
        """
        with self._live_battle.database.reading() as connection:
            last = seen.last_seen(connection, self.player_id)
        return last or self._before_the_computer_began()

    def _before_the_computer_began(self) -> int:
        """It does not wait for a new battle's page to load, so even a first visit can have missed its go."""
        side = side_of(self.seat)
        if side is None or enemy_of(side) not in self.table.setup.computer or self.table.clock.turn > 1:
            return 0
        return next((it["seq"] - 1 for it in self.events_after(0) if it["by"] == enemy_of(side)), self.seq)

    def mark_seen(self, seq: int) -> None:
        if self._key.holder.seat == "spectator":
            raise forbidden("Spectators can only watch.")
        with self._live_battle.database.writing() as connection:
            seen.mark_seen(connection, self.player_id, min(seq, self.seq))

    def preview(self, command: AnyCommand) -> Preview:
        inputs = replace(self._live_battle.inputs(), check_time=preview_budget(), odds_are_late=odds_deadline())
        return preview(self._battle, Sender(self._key.holder.seat, self.player), command, inputs)

    def actions(self, side: Side | None = None) -> Actions:
        """The referee is given a side's actions as that side knows the table, and made out in its name."""
        if self.seat == "referee":
            side = side or next(iter(to_act(rulebook(self.table.rules), self.table)), None)
        else:
            side = side_of(self.seat)
        with time_checked(preview_budget()):
            listed = cached_actions(self._battle.tables[side], side) if side else []
        if side and self.seat == "referee":
            listed = [action.naming(side) for action in listed]
        if others := self.held_by_others():
            listed = [action for action in listed if others.keys().isdisjoint(action.stands)]
        return Actions.of(self.table, listed)

    @property
    def players(self) -> Players:
        return self._live_battle.players()

    def held_by_others(self) -> dict[str, Detachment]:
        """By stand id, the commands that the side's other players hold."""
        return held_by_others(self.table, self.seat, self.player_id, self.players) if detachments(self.table) else {}

    def best_shot(self, firers: Sequence[str], target: str) -> BestShot | None:
        stands = [find(self.table.stands, key, "stand") for key in firers]
        if self.seat not in ("referee", stands[0].side):
            return None
        with time_checked(preview_budget()):
            return best_shot(self.table, stands, find(self.table.stands, target, "stand"), self.preview)

    def _page(self, hearings: Iterable[Hearing]) -> list[Events]:
        page, count = [], 0
        for action, heard in hearings:
            page.append(told(action, self.seat, heard))
            count += len(page[-1])
            if count >= PAGE:
                break
        return page
