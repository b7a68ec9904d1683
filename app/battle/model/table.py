"""Everything that one seat knows, and changes to it."""

from collections.abc import Container, Iterable, Mapping
from operator import not_
from typing import Any, Self, TypeVar

from pydantic import Field, field_validator

from app.battle.model.absence.standing_orders import StandingOrders
from app.battle.model.absence.timers import NO_TIMERS, Timers
from app.battle.model.clock import Clock
from app.battle.model.mission import Mission
from app.battle.model.pieces.datasheet import Datasheet
from app.battle.model.pieces.marker import Marker
from app.battle.model.pieces.pile import Pile
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Template
from app.battle.model.pieces.terrain import Terrain
from app.battle.model.pieces.thing import Thing
from app.battle.model.prompt import Prompt
from app.battle.model.scenario.script import SCRIPT_TYPES, ScriptItem
from app.battle.model.scenario.setup import Ending, Force, Rules, Setup
from app.battle.model.scenario.sides import NamedSide
from app.battle.model.scenario.victory import Goal, Tally
from app.battle.model.seats import Level, Seat, Side
from app.core.model import Model
from app.core.values import Id

COLLECTIONS = (
    "stands",
    "templates",
    "terrain",
    "markers",
    "missions",
    "prompts",
    "script",
    "victory",
    "tallies",
    "piles",
)
_COLLECTION_OF: dict[type[Thing], str] = {
    Stand: "stands",
    Template: "templates",
    Terrain: "terrain",
    Marker: "markers",
    Mission: "missions",
    Prompt: "prompts",
    Goal: "victory",
    Tally: "tallies",
    Pile: "piles",
    **dict.fromkeys(SCRIPT_TYPES, "script"),
}
# Datasheets are no things: one never changes or goes, and a seat is given it with the first stand that has it.
_BY_ID = (*COLLECTIONS, "datasheets")

T = TypeVar("T", bound=Thing)


def _unless_empty() -> Any:
    return Field(default=None, exclude_if=not_)


class Changes(Model):
    """Each thing as it now is, by id, or null for one that has gone; and each fact that is new."""

    stands: dict[Id, Stand | None] | None = _unless_empty()
    templates: dict[Id, Template | None] | None = _unless_empty()
    terrain: dict[Id, Terrain | None] | None = _unless_empty()
    markers: dict[Id, Marker | None] | None = _unless_empty()
    missions: dict[Id, Mission | None] | None = _unless_empty()
    prompts: dict[Id, Prompt | None] | None = _unless_empty()
    script: dict[Id, ScriptItem | None] | None = _unless_empty()
    victory: dict[Id, Goal | None] | None = _unless_empty()
    tallies: dict[Id, Tally | None] | None = _unless_empty()
    piles: dict[Id, Pile | None] | None = _unless_empty()
    datasheets: dict[Id, Datasheet] | None = _unless_empty()
    setup: Setup | None = _unless_empty()
    rules: Rules | None = _unless_empty()
    clock: Clock | None = _unless_empty()
    red: Force | None = _unless_empty()
    blue: Force | None = _unless_empty()
    ending: Ending | None = _unless_empty()
    timers: Timers | None = _unless_empty()
    standing_orders: dict[Side, StandingOrders] | None = _unless_empty()

    @field_validator(*_BY_ID)
    @classmethod
    def _none_if_empty(cls, things: object) -> object:
        return things or None

    @classmethod
    def of(cls, put: Iterable[Thing] = (), drop: Iterable[Thing] = ()) -> Self:
        parts: dict[str, dict[str, Thing | None]] = {}
        for thing in put:
            parts.setdefault(_COLLECTION_OF[type(thing)], {})[thing.id] = thing
        for thing in drop:
            parts.setdefault(_COLLECTION_OF[type(thing)], {})[thing.id] = None
        return cls.model_validate(parts)

    def parts(self) -> dict[str, Any]:
        return {name: part for name, part in self.__dict__.items() if part}

    def then(self, later: "Changes") -> "Changes":
        parts = self.parts()
        for name, part in later.parts().items():
            parts[name] = parts.get(name, {}) | part if name in _BY_ID else part
        return self.model_copy(update=parts)

    def seen_by(self, seat: Seat, known: "Table") -> "Changes":
        """Only what the seat may know. A thing that it may no longer know is gone, as far as it can tell."""
        cut: dict[str, Any] = {}
        for name in COLLECTIONS:
            things: dict[str, Thing | None] = getattr(self, name) or {}
            seen = {
                key: thing if thing and thing.known_to(seat) else None
                for key, thing in things.items()
                if (thing and thing.known_to(seat)) or key in getattr(known, name)
            }
            if seen != things:
                cut[name] = seen or None
        if self.datasheets:
            shown = datasheets_of((cut.get("stands", self.stands) or {}).values(), self.datasheets)
            if len(shown) < len(self.datasheets):
                cut["datasheets"] = shown or None
        return self.model_copy(update=cut) if cut else self


class Table(Model):
    """Never changed in place, so tables share whatever they have in common. Things keep the order they came in."""

    setup: Setup
    rules: Rules
    clock: Clock
    red: Force = Force()
    blue: Force = Force()
    ending: Ending = Ending()
    timers: Timers = NO_TIMERS
    standing_orders: dict[Side, StandingOrders] = Field(default_factory=dict)
    stands: dict[Id, Stand] = Field(default_factory=dict)
    templates: dict[Id, Template] = Field(default_factory=dict)
    terrain: dict[Id, Terrain] = Field(default_factory=dict)
    markers: dict[Id, Marker] = Field(default_factory=dict)
    missions: dict[Id, Mission] = Field(default_factory=dict)
    prompts: dict[Id, Prompt] = Field(default_factory=dict)
    script: dict[Id, ScriptItem] = Field(default_factory=dict)
    victory: dict[Id, Goal] = Field(default_factory=dict)
    tallies: dict[Id, Tally] = Field(default_factory=dict)
    piles: dict[Id, Pile] = Field(default_factory=dict)
    datasheets: dict[Id, Datasheet] = Field(default_factory=dict)

    def changed(self, changes: Changes | None) -> "Table":
        if changes is None:
            return self
        parts = changes.parts()
        for name in _BY_ID:
            if name in parts:
                parts[name] = _merged(getattr(self, name), parts[name])
        return self.model_copy(update=parts)

    @property
    def last_turn(self) -> int | None:
        """The one after which the dice ended the battle, or else the set one."""
        for tally in self.tallies.values():
            if tally.last_turn:
                return tally.last_turn
        return self.setup.turns

    @property
    def overran(self) -> bool:
        """Players learn that the last turn is over by stepping out of it, so that is where many battles end."""
        return self.ending.finished and self.last_turn == self.clock.turn - 1

    @property
    def computer_levels(self) -> dict[Side, Level]:
        """The sides that the computer has to play now: its own, and any whose time for this go has run out."""
        if not (self.timers.limit and self.timers.limit.result == "computer"):
            return self.setup.computer
        return {**dict.fromkeys(self.timers.overdue, "regular"), **self.setup.computer}

    def routine_prompts(self, side: Side) -> list[Prompt]:
        """Those that the side's standing orders would answer now."""
        orders = None if self.setup.paused or side in self.setup.computer else self.standing_orders.get(side)
        return [it for it in self.prompts.values() if it.seat == side and orders.covers(it)] if orders else []

    def holds(self, thing: Thing) -> bool:
        return thing.id in getattr(self, _COLLECTION_OF[type(thing)])

    def now(self, thing: T) -> T:
        """The thing as it now is, or as it was if it has gone."""
        things: dict[str, T] = getattr(self, _COLLECTION_OF[type(thing)])
        return things.get(thing.id, thing)

    def knows(self, thing_id: str) -> bool:
        return any(thing_id in getattr(self, name) for name in COLLECTIONS)

    def datasheet_of(self, stand: Stand) -> Datasheet | None:
        return self.datasheets.get(stand.datasheet or "")

    def called(self, seat: Seat) -> NamedSide:
        return self.setup.sides.of(seat)

    def force(self, side: Side) -> Force:
        return self.red if side == "red" else self.blue

    def in_play(self, side: Side | None = None) -> list[Stand]:
        return [stand for stand in self.stands.values() if stand.in_play and side in (None, stand.side)]


def datasheets_of(
    stands: Iterable[Stand | None], among: Mapping[str, Datasheet], besides: Container[str] = ()
) -> dict[str, Datasheet]:
    keys = (it.datasheet for it in stands if it and it.datasheet) if among else ()
    return {key: among[key] for key in keys if key in among and key not in besides}


def _merged(things: dict[str, Thing], changes: Mapping[str, Thing | None]) -> dict[str, Thing]:
    merged = things.copy()
    for key, thing in changes.items():
        if thing is None:
            merged.pop(key, None)
        else:
            merged[key] = thing
    return merged
