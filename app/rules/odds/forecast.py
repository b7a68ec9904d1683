"""The `Play` that the odds run. Each method weighs in pieces what a real attack runs plainly, as `Play` describes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any, TypeVar

from app.battle.engine.handfuls import Handful, S
from app.battle.engine.play import Aimed, Alike, AreaEffect, R_co
from app.battle.engine.steps import Merge
from app.battle.model.pieces.stand import Stand
from app.core.time_checks import in_time
from app.geometry.shapes import Point
from app.rules.odds.handfuls import end_states
from app.rules.odds.templates import fates_under, spots
from app.rules.odds.tree import OutcomeTree
from app.rules.odds.units import SeparateFates, UnitOutcomes

T = TypeVar("T")
V = TypeVar("V")

# Adding up so many pairs of values is about as much work as one run of a step.
_SUMS_A_RUN = 30
_MANY_SUMS = 5000


class Forecast(OutcomeTree[R_co]):
    @cached_property
    def units(self) -> list[UnitOutcomes | SeparateFates]:
        return []

    def aftermath(self, assumes: str, step: Callable[[], None]) -> None:
        self.assume(assumes)

    def for_the_record(self, step: Callable[[], object]) -> None:
        return

    def defer(self, step: Callable[[], object], assumes: str = "", book: Callable[[], object] | None = None) -> None:
        self.assume(assumes)
        step()

    def plays_out(self, *, weighable: bool, assumes: str) -> bool:
        if not weighable:
            self.assume(assumes)
        return weighable

    def scatter(self, attack: Aimed) -> Point:
        return self.branch(lambda: spots(self, attack))

    def burst(self, attack: Aimed, effect: AreaEffect, alike: Alike, land: Callable[[], T | None]) -> T | None:
        self.settle(lambda: fates_under(self, attack, effect, alike))
        return None

    @contextmanager
    def firing_again(self) -> Iterator[None]:
        shown = list(self.spread)
        yield
        self.spread = shown

    def outcome(self, step: Callable[[], T]) -> T:
        return self.branch(lambda: self.distribution(step))

    def recalled(self, cache: dict[Hashable, Any], key: Hashable, step: Callable[[], T]) -> T:
        if key not in cache:
            cache[key] = self.distribution(step)
        chances: Mapping[T, float] = cache[key]
        return self.branch(lambda: chances)

    def simplified(self, value: T, simplify: Callable[[T], T]) -> T:
        return simplify(value)

    def pooled(
        self, count: int, step: Callable[[int], T], merge: Merge[T], start: T, cache: list[Any] | None = None
    ) -> T:
        if count <= 0:
            return start

        def chances() -> Mapping[T, float]:
            handfuls: list[Mapping[T, float]] = [] if cache is None else cache
            if not handfuls:
                handfuls.append(self._merged([self.distribution(lambda: step(1))], merge, start))
            while len(handfuls) < count:
                handfuls.append(self._joined(handfuls[-1], handfuls[0], merge))
            return handfuls[count - 1]

        return self.branch(chances)

    def pooled_hits(
        self,
        sure_hits: int,
        dice: int,
        to_hit: Callable[[int], int],
        then: Callable[[int], T],
        merge: Merge[T],
        start: T,
        caches: tuple[list[Any], list[Any]],
    ) -> T:
        steps = [
            partial(self.pooled, sure_hits, then, merge, start, caches[0]),
            partial(self.pooled, dice, lambda count: then(to_hit(count)), merge, start, caches[1]),
        ]
        return self.combined(steps, merge, start)

    def handfuls(self, start: S, handfuls: Sequence[Handful[S]]) -> S:
        return self.branch(lambda: end_states(self, start, handfuls))

    def unit_results(
        self, stands: Sequence[Stand], step: Callable[[], Sequence[T]], becomes: Callable[[Stand, T], Stand]
    ) -> Sequence[T]:
        def results() -> Mapping[Sequence[T], float]:
            chances = self.distribution(step)
            self.units.append(UnitOutcomes(stands, {key: it * self.chance for key, it in chances.items()}, becomes))
            return chances

        return self.branch(results)

    def unit_fates(self, stands: Sequence[Stand]) -> None:
        if stands:
            self.units.append(SeparateFates(stands, self.chance, [self.before(it) for it in stands]))

    def combined(self, steps: Sequence[Callable[[], T]], merge: Merge[T], start: T) -> T:
        return self.branch(lambda: self._merged(map(self.distribution, steps), merge, start))

    def followed(self, first: Callable[[], T], then: Callable[[T], V], cache: dict[T, Any]) -> V:
        def ends() -> Mapping[V, float]:
            chances: dict[V, float] = defaultdict(float)
            for value, chance in self.distribution(first).items():
                if value not in cache:
                    cache[value] = self.distribution(partial(then, value))
                self.spend(len(cache[value]) / _SUMS_A_RUN)
                for after, share in cache[value].items():
                    chances[after] += chance * share
            return chances

        return self.branch(ends)

    def in_turn(self, start: T, steps: Sequence[Callable[[T], T]], show: Callable[[T], None] | None = None) -> T:
        def ends() -> Mapping[T, float]:
            chances = {start: 1.0}
            for step in steps:
                before, chances = chances, defaultdict(float)
                for value, chance in before.items():
                    for after, share in self.distribution(partial(step, value)).items():
                        chances[after] += chance * share
            return chances

        return self.branch(ends)

    def shared(self, step: Callable[[], T], *views: Callable[[T], V]) -> list[Callable[[], V]]:
        whole = self.once(lambda: self.distribution(step))

        def chances(view: Callable[[T], V]) -> Mapping[V, float]:
            seen: dict[V, float] = defaultdict(float)
            for value, chance in whole.items():
                seen[view(value)] += chance
            return seen

        return [partial(self.branch, partial(chances, view)) for view in views]

    def peeked(self, step: Callable[[], T], view: Callable[[T], V]) -> tuple[V, Callable[[], T]]:
        def by_view() -> dict[V, dict[T, float]]:
            parts: dict[V, dict[T, float]] = defaultdict(dict)
            for value, chance in self.distribution(step).items():
                parts[view(value)][value] = chance
            return parts

        parts = self.once(by_view)
        seen = self.branch(lambda: {key: sum(part.values()) for key, part in parts.items()})
        total = sum(parts[seen].values())
        return seen, partial(self.branch, lambda: {value: chance / total for value, chance in parts[seen].items()})

    def may_be_any(self, count: Callable[[], int]) -> bool:
        return True

    def simultaneous(self, *parties: T) -> list[tuple[T, ...]]:
        return [(party,) for party in parties]

    def fated(
        self, stands: Sequence[Stand], step: Callable[[], Sequence[T]], record: Callable[[Stand, T], None]
    ) -> None:
        def results() -> dict[str, dict[T, float]]:
            chances: dict[str, dict[T, float]] = {stand.id: defaultdict(float) for stand in stands}
            for values, chance in self.distribution(step).items():
                for each, value in zip(chances.values(), values, strict=True):
                    each[value] += chance
            return chances

        chances = self.once(results)
        self.each(stands, lambda stand: record(stand, self.branch(lambda: chances[stand.id])))

    def _merged(self, parts: Iterable[Mapping[T, float]], merge: Merge[T], start: T) -> Mapping[T, float]:
        chances: Mapping[T, float] = {start: 1.0}
        for part in parts:
            chances = self._joined(chances, part, merge)
        return chances

    def _joined(self, first: Mapping[T, float], second: Mapping[T, float], merge: Merge[T]) -> Mapping[T, float]:
        self.spend(len(first) * len(second) / _SUMS_A_RUN)
        chances: dict[T, float] = defaultdict(float)
        for value, chance in in_time(first.items()) if len(first) * len(second) > _MANY_SUMS else first.items():
            for more, share in second.items():
                chances[merge(value, more)] += chance * share
        return chances
