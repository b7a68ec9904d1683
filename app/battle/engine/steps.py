"""The ways that a rule puts steps together.

In a real attack each method runs its steps plainly. The odds override it to weigh the same steps in pieces, so each
docstring says what the steps must promise. All of them must change nothing and give hashable values.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial, reduce
from typing import Any, TypeVar

from app.battle.engine.handfuls import Handful, S, throw_handfuls
from app.battle.model.pieces.stand import Stand

T = TypeVar("T")
V = TypeVar("V")
Merge = Callable[[T, T], T]


class Steps:
    def outcome(self, step: Callable[[], T]) -> T:
        """Runs a step. The odds merge its ways to the same value."""
        return step()

    def recalled(self, cache: dict[Hashable, Any], key: Hashable, step: Callable[[], T]) -> T:
        """As `outcome`, but the odds weigh the step once for each key, which must hold all that it reads."""
        return step()

    def once(self, work: Callable[[], T]) -> T:
        """Work with no dice in it, such as measuring, which the odds need not do again for each later branch."""
        return work()

    def simplified(self, value: T, simplify: Callable[[T], T]) -> T:
        """Gives the value. The odds take `simplify` of it, which is quicker to weigh and must give the same fates."""
        return value

    def pooled(
        self, count: int, step: Callable[[int], T], merge: Merge[T], start: T, cache: list[Any] | None = None
    ) -> T:
        """Takes `count` like dice through a step. Each die must fare as it would alone, so that the odds can weigh one.

        In `cache` the odds keep what they find for one die, two and so on, for later calls that differ only in `count`.
        """
        return merge(start, step(count)) if count > 0 else start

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
        """Rolls dice to hit, and takes their hits and the sure hits through `then`. Both steps are as for `pooled`."""
        return self.pooled(sure_hits + (to_hit(dice) if dice > 0 else 0), then, merge, start)

    def handfuls(self, start: S, handfuls: Sequence[Handful[S]]) -> S:
        """What a target has suffered once each handful has been thrown at it. `Handful` says what they must promise."""
        return throw_handfuls(start, handfuls)

    def unit_results(
        self, stands: Sequence[Stand], step: Callable[[], Sequence[T]], becomes: Callable[[Stand, T], Stand]
    ) -> Sequence[T]:
        """Runs a step that gives a result for each of a unit's stands. The odds keep the spread of its losses."""
        return step()

    def unit_fates(self, stands: Sequence[Stand]) -> None:
        """Ends an attack that has fallen on a unit's stands one by one. The odds keep the spread of its losses."""

    def combined(self, steps: Sequence[Callable[[], T]], merge: Merge[T], start: T) -> T:
        """Runs steps that do not depend on each other, and merges their values."""
        return reduce(merge, (step() for step in steps), start)

    def followed(self, first: Callable[[], T], then: Callable[[T], V], cache: dict[T, Any]) -> V:
        """Hands one step's value to another. In `cache` the odds keep what comes of each value."""
        return then(first())

    def in_turn(self, start: T, steps: Sequence[Callable[[T], T]], show: Callable[[T], None] | None = None) -> T:
        """Hands each step the value of the last. `show` puts each value on the table; the odds skip it."""
        for step in steps:
            start = step(start)
            if show:
                show(start)
        return start

    def shared(self, step: Callable[[], T], *views: Callable[[T], V]) -> list[Callable[[], V]]:
        """Runs a step whose value bears on several units, and gives a way to read each view of that value.

        The odds are for each stand alone, so they draw afresh at each reading and never multiply one unit's ways by
        another's. No stand's fate may rest on more than one reading.
        """
        value = step()
        return [partial(view, value) for view in views]

    def peeked(self, step: Callable[[], T], view: Callable[[T], V]) -> tuple[V, Callable[[], T]]:
        """Runs a step, and gives a view of its value and a way to read the whole of it, once.

        The odds branch on the view alone until the whole is read.
        """
        value = step()
        return view(value), lambda: value

    def may_be_any(self, count: Callable[[], int]) -> bool:
        """Whether a count from `shared` can be more than none. It does not use up the one reading."""
        return count() > 0

    def simultaneous(self, *parties: T) -> list[tuple[T, ...]]:
        """The groups in which to resolve parties to one attack: all as one. The odds follow each by itself."""
        return [parties]
