"""A battle's past as one seat knew it, in the pieces that the replay asks for. Everything here blocks."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, ClassVar

from app.battle.engine.action import Action
from app.battle.engine.state import Battle, Heard
from app.battle.model.seats import Seat
from app.battle.model.table import Table
from app.battle.secrecy.view import View, told
from app.battle.victory.conditions import with_holders
from app.live.digests import digest, hearings
from app.live.live_battle import LiveBattle
from app.live.seat_view import SeatView
from app.record.outline import RecordOutline, played
from app.rules.views import view
from app.store import log
from app.store.holders import Key
from app.store.log import Hearing

# Actions sent ahead at a time while a replay plays.
ACTIONS_PER_BATCH = 40


class _Outline:
    event_types: ClassVar[tuple[str, ...]] = ()

    def __init__(self, seat: Seat) -> None:
        self.seat, self.outline = seat, RecordOutline()
        self._table: Table | None = None

    def add(self, action: Action, heard: Heard) -> None:
        self._table = self.outline.add(self._table, action.heard_by(self.seat))


class Replay:
    """Another seat's replay is refused on the same terms as its view."""

    def __init__(self, live_battle: LiveBattle, key: Key, seat: Seat | None = None) -> None:
        self._live_battle, self._key, self._battle = live_battle, key, live_battle.battle
        self.own = SeatView(live_battle, key, self._battle)
        self.seat_view = self.own.through(seat)
        self.seat = self.seat_view.seat

    def through(self, seat: Seat) -> "Replay":
        return Replay(self._live_battle, self._key, seat)

    def moment(self, at: int, counted_by: Seat | None = None) -> View:
        """The view after the whole action that holds event `at`, of this seat's events or of another's."""
        battle = self._after(at, self.own.through(counted_by).seat if counted_by else self.seat)
        return view(battle.tables[self.seat], self.seat, battle.heard[self.seat].seq)

    def reel(self, after: int) -> list[dict[str, Any]]:
        """The actions that follow that moment, as the socket gave them when they were new."""
        battle = self._after(after, self.seat)
        table, frames = battle.tables[self.seat], []
        for action, heard in islice(self.hearings(battle.position), ACTIONS_PER_BATCH):
            table, changes = played(table, action.heard_by(self.seat))
            frames.append({"events": told(action, self.seat, heard), "changes": with_holders(table, changes)})
        return frames

    def outline(self) -> RecordOutline:
        with digest(_Outline, self._live_battle, self.seat, self._battle.position) as found:
            return found.outline.copy()

    def _after(self, seq: int, seat: Seat) -> Battle:
        if seq >= self._battle.heard[seat].seq:
            return self._battle
        with self._live_battle.database.reading() as connection:
            position = log.find(connection, self._live_battle.id, seat, seq, self._battle.position)
        return self._live_battle.past(position)

    def hearings(self, after: int) -> Iterator[Hearing]:
        return hearings(self._live_battle, self.seat, after, self._battle.position)
