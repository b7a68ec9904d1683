"""A battle's past as one seat knew it, cut for the replay. Everything here blocks."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

from app.battle.seats import Seat
from app.battle.state import Battle
from app.battle.table import Table
from app.battle.view import View, told, view
from app.live.room import Room
from app.live.seated import Seated
from app.record.outline import Outline, played
from app.store import log
from app.store.holders import Key
from app.store.log import Hearing

# Actions sent ahead at a time while a replay plays.
REEL = 40


@dataclass(slots=True)
class _Survey:
    """How far a seat's outline has been worked out."""

    outline: Outline = field(default_factory=Outline)
    table: Table | None = None
    position: int = 0
    lock: threading.Lock = field(default_factory=threading.Lock)


# A log only grows, so an outline is added to, and it leaves memory with its battle.
_surveys = WeakKeyDictionary[Room, dict[Seat, _Survey]]()


class Film:
    """Another seat's film is refused on the same terms as its view."""

    def __init__(self, room: Room, key: Key, seat: Seat | None = None) -> None:
        self._room, self._key, self._battle = room, key, room.battle
        self.own = Seated(room, key, self._battle)
        self.seated = self.own.through(seat)
        self.seat = self.seated.seat

    def through(self, seat: Seat) -> "Film":
        return Film(self._room, self._key, seat)

    def moment(self, at: int, counted_by: Seat | None = None) -> View:
        """The view after the whole action that holds event `at`, of this seat's events or of another's."""
        battle = self._after(at, self.own.through(counted_by).seat if counted_by else self.seat)
        return view(battle.tables[self.seat], self.seat, battle.heard[self.seat].seq)

    def reel(self, after: int) -> list[dict[str, Any]]:
        """The actions that follow that moment, as the socket gave them when they were new."""
        battle = self._after(after, self.seat)
        table, frames = battle.tables[self.seat], []
        for action, heard in islice(self.hearings(battle.position), REEL):
            table, changes = played(table, action.heard_by(self.seat))
            frames.append({"events": told(action, self.seat, heard), "changes": changes})
        return frames

    def outline(self) -> Outline:
        survey = _surveys.setdefault(self._room, {}).setdefault(self.seat, _Survey())
        with survey.lock:
            for action, _ in self.hearings(survey.position):
                survey.table = survey.outline.add(survey.table, action.heard_by(self.seat))
                survey.position = action.position
            return survey.outline.copy()

    def _after(self, seq: int, seat: Seat) -> Battle:
        if seq >= self._battle.heard[seat].seq:
            return self._battle
        with self._room.database.reading() as connection:
            position = log.find(connection, self._room.id, seat, seq, self._battle.position)
        return self._room.past(position)

    def hearings(self, after: int) -> Iterator[Hearing]:
        room, last = self._room, self._battle.position
        while after < last:
            with room.database.reading() as connection:
                batch = log.heard_between(connection, room.id, self.seat, after + 1, last)
            after = last
            for hearing in batch:
                after = hearing.action.position
                yield hearing
