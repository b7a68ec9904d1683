"""Exact odds, from running the rules' own steps over every branch.

A step is run again and again; at each roll it is handed the next value that it has not yet had there, until the
whole tree has been walked. Effects that touch one stand alone are weighed apart, so the work grows with the number of
stands and not with its power.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from pydantic import JsonValue

from app.battle.engine.odds_budget import OddsBudget, TooManyBranches
from app.battle.engine.play import Check, Play, R_co
from app.battle.events.event import Event
from app.battle.model.pieces.stand import Stand
from app.battle.model.prompt import Question
from app.battle.model.roll import Roll
from app.battle.model.seats import Seat
from app.battle.model.table import Table
from app.dice import pools
from app.geometry.shapes import Point

T = TypeVar("T")


class Fate(NamedTuple):
    removed: bool
    status: tuple[str, ...]
    counters: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, stand: Stand) -> "Fate":
        return cls(stand.removed, tuple(sorted(stand.status)), tuple(sorted(stand.counters.items())))


Fates = dict[Fate, float]


class _Unforeseeable(Exception):
    """A player must choose, and there is no default to assume."""


@dataclass(slots=True)
class _Node:
    branches: list[tuple[Any, float]]
    index: int = 0


@dataclass(slots=True)
class _Walk:
    """One tree, and where in it the present run is."""

    outer_chance: float = 1.0
    nodes: list[_Node] = field(default_factory=list)
    depth: int = 0
    chance: float = 1.0

    def next_leaf(self) -> bool:
        while self.nodes and self.nodes[-1].index == len(self.nodes[-1].branches) - 1:
            self.nodes.pop()
        if self.nodes:
            self.nodes[-1].index += 1
        self.depth, self.chance = 0, 1.0
        return bool(self.nodes)


class OutcomeTree(Play[R_co]):
    """Walks the branches and keeps each stand's fates. `Forecast` adds the short cuts."""

    odds_budget: OddsBudget

    def __init__(self, table: Table, seat: Seat, rules: R_co, budget: OddsBudget | None = None) -> None:
        self.odds_budget = budget or OddsBudget()
        self.spend = self.odds_budget.spend
        self.seat, self.rules, self.override = seat, rules, True
        self.assumes: dict[str, None] = {}
        # Where shots may fall: (x, y, chance) for each of many spots.
        self.spread: list[tuple[float, float, float]] = []
        self._table = table
        # The stands whose fate was weighed apart, and those that this run has changed outright.
        self._fates: dict[str, Fates] = {}
        self._changed: frozenset[str] = frozenset()
        self._repeats: dict[Hashable, Fates] = {}
        self._walk = _Walk()
        self._ids = 0

    def fates(self, step: Callable[[], None]) -> dict[str, Fates]:
        """The chance of each fate of each stand that the step can change. What is left over is no change."""
        totals: dict[str, Fates] = defaultdict(lambda: defaultdict(float))
        for _, chance in self._leaves(step):
            for key in self._changed | self._fates.keys():
                for fate, share in self._fates_of(key).items():
                    totals[key][fate] += chance * share
        return totals

    @property
    def table(self) -> Table:
        return self._table

    @property
    def known(self) -> Table:
        return self._table

    @property
    def chance(self) -> float:
        """Of getting as far as this."""
        return self._walk.outer_chance * self._walk.chance

    def emit(self, event: Event) -> None:
        changes = event.outcome(self._table)
        self._table = self._table.changed(changes)
        if changes and changes.stands:
            self._changed |= changes.stands.keys()

    def new_id(self) -> str:
        self._ids += 1
        return f"foreseen-{self._ids}"

    def note(self, text: str, stand: Stand | None = None, at: Point | None = None) -> None:
        return

    def assume(self, text: str) -> None:
        if text:
            self.assumes[text] = None

    def throw(self, roll: Roll[T]) -> T:
        return self.branch(lambda: _values(roll))

    def ask(self, seat: Seat, question: Question, assumes: str = "", check: Check | None = None) -> JsonValue:
        self.assume(assumes or f"Leaves out a choice of {self.table.called(seat).possessive}: {question.text}")
        if question.default is None:
            raise _Unforeseeable
        return question.default

    def distribution(self, step: Callable[[], T]) -> dict[T, float]:
        merged: dict[T, float] = defaultdict(float)
        for value, chance in self._leaves(step):
            if value is _Unforeseeable:
                raise _Unforeseeable
            merged[value] += chance
        return merged

    def branch(self, branches: Callable[[], Mapping[T, float]]) -> T:
        """The value that this run takes here. `branches` is asked only on the first visit."""
        walk = self._walk
        if walk.depth == len(walk.nodes):
            walk.nodes.append(_Node([(value, chance) for value, chance in branches().items() if chance]))
        node = walk.nodes[walk.depth]
        value, chance = node.branches[node.index]
        walk.depth += 1
        walk.chance *= chance
        return value  # type: ignore[no-any-return]

    def once(self, work: Callable[[], T]) -> T:
        """Does the work on the first visit to this place in the tree, and recalls its result on later ones."""
        walk = self._walk
        if walk.depth == len(walk.nodes):
            result = work()
            walk.nodes.append(_Node([(result, 1.0)]))
        return self.branch(dict)

    def each(self, stands: Iterable[Stand], effect: Callable[[Stand], None]) -> None:
        self.settle(lambda: {stand.id: self.after(stand, effect) for stand in stands})

    def repeated(self, stand: Stand, effect: Callable[[Stand], None], cause: Hashable) -> None:
        def weigh() -> dict[str, Fates]:
            key = (cause, stand.id, *self.before(stand).items())
            if key not in self._repeats:
                self._repeats[key] = self.after(stand, effect)
            return {stand.id: self._repeats[key]}

        self.settle(weigh)

    def settle(self, weigh: Callable[[], dict[str, Fates]]) -> None:
        """Takes the fates that `weigh` gives as those stands' fates from here on."""
        self._fates = self._fates | self.once(weigh)

    def before(self, stand: Stand) -> Fates:
        return self._fates_of(stand.id)

    def after(self, stand: Stand, effect: Callable[[Stand], None], start: Fate | None = None) -> Fates:
        """The stand's fates after the effect, from `start` or else from each fate that it may have met so far."""
        result: Fates = defaultdict(float)
        table, fates = self._table, self._fates
        now = table.stands[stand.id]
        try:
            for fate, share in ({start: 1.0} if start else self._fates_of(stand.id)).items():
                state = {"removed": fate.removed, "status": fate.status, "counters": dict(fate.counters)}
                fated = now.model_copy(update=state)
                if not fated.in_play:
                    result[fate] += share
                    continue
                self._table, self._fates = table.model_copy(update={"stands": table.stands | {now.id: fated}}), {}
                for _, chance in self._leaves(lambda fated=fated: effect(fated)):  # type: ignore[misc]
                    for end, more in self._fates_of(now.id).items():
                        result[end] += share * chance * more
        finally:
            self._table, self._fates = table, fates
        return result

    def affect(self, stand: Stand, text: str = "", **result: Any) -> Stand:
        if stand.id not in self._fates:
            return super().affect(stand, text, **result)

        def effect(fated: Stand) -> None:
            self.affect(fated, text, **result)

        self.each([stand], effect)
        return stand

    def _fates_of(self, key: str) -> Fates:
        stand = self._table.stands.get(key)
        return self._fates.get(key) or ({Fate.of(stand): 1.0} if stand else {})

    def _leaves(self, step: Callable[[], Any]) -> Iterator[tuple[Any, float]]:
        """Each way that the step can go, with its chance. The forecast is in that way's end state while it is read."""
        outer, start = self._walk, (self._table, self._fates, self._changed)
        walk = self._walk = _Walk(self.chance)
        try:
            while True:
                self.spend(1)
                try:
                    value = step()
                except _Unforeseeable:
                    value = _Unforeseeable
                yield value, walk.chance
                self._table, self._fates, self._changed = start
                if not walk.next_leaf():
                    return
        finally:
            self._walk = outer
            self._table, self._fates, self._changed = start


def _values(roll: Roll[T]) -> dict[T, float]:
    values: dict[T, float] = defaultdict(float)
    try:
        if roll.success is None:
            for faces, chance in _throws(roll.count, roll.sides):
                values[roll.read(faces)] += chance
        else:
            for number, chance in enumerate(map(float, pools.successes(roll.count, roll.sides, roll.success))):
                if chance:
                    values[roll.read((1,) * (roll.count - number) + (roll.sides,) * number)] += chance
    except pools.PoolTooLargeError as error:
        raise TooManyBranches from error
    return values


@lru_cache(maxsize=64)
def _throws(count: int, sides: int) -> list[tuple[tuple[int, ...], float]]:
    return [(faces, float(chance)) for faces, chance in pools.throws(count, sides)]
