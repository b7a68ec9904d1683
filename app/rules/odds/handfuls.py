"""The exact odds of handfuls of dice, from weighing one die at each step.

What one attack does to the target is a matrix of chances between the target's states, so a handful is a power of it.
Dice that fall late are counted along further axes until the others have fallen.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache, partial
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from app.battle.engine.handfuls import Handful, S
from app.battle.engine.odds_budget import TooManyBranches
from app.core.time_checks import in_time
from app.rules.odds.tree import OutcomeTree

Floats = NDArray[np.float64]
# A matrix for each count of the kinds of late dice that an attack may leave waiting.
Attack = dict[tuple[int, ...], Floats]

# These bound the time that a preview can take.
_MOST_STATES = 600
_MOST_ATTACKS = 1000
_MOST_CHANCES = 400_000
_MOST_LATE = 40
_MOST_AXES = 12
# About as much work as one run of a step: in dice that a step gives, and in multiplications of chances.
_DICE_A_RUN = 20
_PRODUCTS_A_RUN = 250_000
_LEAST_RUNS = 0.1
# Less than a double can add to a chance near 1.
_NEGLIGIBLE = 1e-18


def end_states(tree: OutcomeTree[Any], start: S, handfuls: Sequence[Handful[S]]) -> dict[S, float]:
    odds = _Odds(tree, start)
    for handful in handfuls:
        odds.throw(handful)
    odds.settle_late()
    return dict(zip(odds.states, odds.chances.tolist(), strict=True))


class _Odds(Generic[S]):
    def __init__(self, tree: OutcomeTree[Any], start: S) -> None:
        self.tree = tree
        self.states = {start: 0}
        # An axis for the count of each of `late`, and then one for the states.
        self.chances: Floats = np.ones(1)
        self.late: list[tuple[Handful[S], Any]] = []

    def throw(self, handful: Handful[S]) -> None:
        counts = self.tree.distribution(handful.count)
        ways, ends = self._ways(handful)
        late = sorted(filter(handful.is_late, ends))
        if max(counts) > _MOST_ATTACKS or len(self.late) + len(late) > _MOST_AXES:
            raise TooManyBranches
        most = dict.fromkeys(ends, 1)
        for step in reversed(ways):
            most = {die: max(sum(most[it] for it in way) for way in chances) for die, chances in step.items()}
        falls = self._falls(handful, [it for it in ends if it not in late], max(counts) * most[handful.fresh])
        same = np.eye(len(self.states))
        nothing: Attack = {(0,) * len(late): same}
        attacks = {die: {tuple(int(die == it) for it in late): falls.get(die, same)} for die in ends}
        for step in reversed(ways):
            attacks = {die: self._any_of(chances, attacks, nothing) for die, chances in step.items()}
        self.late += [(handful, it) for it in late]
        now = self.chances.reshape(*self.chances.shape[:-1], *[1] * len(late), -1)
        total = counts.get(0, 0.0) * now
        for number in range(1, max(counts) + 1):
            self.tree.spend(len(attacks[handful.fresh]) * now.size * len(self.states) / _PRODUCTS_A_RUN)
            now = _after(now, attacks[handful.fresh])
            if number in counts:
                total = _padded(total, now.shape) + counts[number] * now
        self.chances = _trimmed(total)

    def settle_late(self) -> None:
        for handful, die in self.late:
            fall = self._falls(handful, [die], len(self.chances) - 1)[die]
            total = self.chances[-1]
            for fewer in in_time(self.chances[-2::-1]):
                total = total @ fall + fewer
            self.chances = total

    def _ways(self, handful: Handful[S]) -> tuple[list[dict[Any, dict[tuple[Any, ...], float]]], list[Any]]:
        """For each step, what may come of each die that can reach it; and the dice that can pass them all."""
        ways, dice = [], [handful.fresh]
        for step in handful.steps:
            ways.append({die: self.tree.distribution(partial(self._alone, step, die)) for die in dice})
            dice = list(dict.fromkeys(it for chances in ways[-1].values() for way in chances for it in way))
        return ways, dice

    def _falls(self, handful: Handful[S], dice: Sequence[Any], depth: int) -> dict[Any, Floats]:
        """Each die's matrix, over all the states that so many dice can lead to."""

        @cache
        def blows(die: Hashable, victim: Hashable) -> Mapping[Hashable, float]:
            return self.tree.distribution(lambda: handful.blows([(die, victim)])[0])

        states, done = self.states, 0
        cells: dict[Any, list[tuple[int, int, float]]] = {die: [] for die in dice}
        while depth and (fresh := list(states)[done:]):
            for row, state in enumerate(in_time(fresh), done):
                for die in dice:
                    for blow, chance in blows(die, handful.victim(state, die)).items():
                        cells[die].append(
                            (row, states.setdefault(handful.after(state, die, blow), len(states)), chance)
                        )
                if len(states) > _MOST_STATES:
                    raise TooManyBranches
            done, depth = done + len(fresh), depth - 1
        self.chances = _padded(self.chances, (*self.chances.shape[:-1], len(states)))
        self.tree.spend(len(dice) * len(states) ** 3 / _PRODUCTS_A_RUN)
        matrices = {die: np.zeros((len(states), len(states))) for die in dice}
        for die, matrix in matrices.items():
            for row, column, chance in cells[die]:
                matrix[row, column] += chance
        return matrices

    def _alone(self, step: Any, die: Hashable) -> tuple[Any, ...]:
        dice = tuple(step([die])[0])
        self.tree.spend(len(dice) / _DICE_A_RUN)
        return dice

    def _any_of(self, ways: Mapping[tuple[Any, ...], float], attacks: Mapping[Any, Attack], nothing: Attack) -> Attack:
        runs: dict[tuple[Any, ...], Attack] = {(): nothing} | {(die,): attack for die, attack in attacks.items()}
        total: Attack = {}
        for way, chance in ways.items():
            for length in range(2, len(way) + 1):
                if way[:length] not in runs:
                    first, second = runs[way[: length - 1]], attacks[way[length - 1]]
                    self.tree.spend(len(first) * len(second) * (len(self.states) ** 3 / _PRODUCTS_A_RUN + _LEAST_RUNS))
                    runs[way[:length]] = _then(first, second)
            for late, matrix in runs[way].items():
                total[late] = total.get(late, 0) + chance * matrix
        return total


def _then(first: Attack, second: Attack) -> Attack:
    both: Attack = {}
    for late, matrix in first.items():
        for more, other in second.items():
            counts = tuple(a + b for a, b in zip(late, more, strict=True))
            both[counts] = both.get(counts, 0) + matrix @ other
    if len(both) > _MOST_LATE:
        raise TooManyBranches
    return both


def _after(chances: Floats, attack: Attack) -> Floats:
    """The attack's late dice are counted on the last axes before the states."""
    *sizes, states = chances.shape
    growth = [max(counts) for counts in zip(*attack, strict=True)]
    earlier = len(sizes) - len(growth)
    result = np.zeros((*sizes[:earlier], *(a + b for a, b in zip(sizes[earlier:], growth, strict=True)), states))
    if result.size > _MOST_CHANCES:
        raise TooManyBranches
    rows = chances.reshape(-1, states)
    for late, matrix in attack.items():
        place = [slice(count, count + size) for count, size in zip(late, sizes[earlier:], strict=True)]
        result[(*[slice(None)] * earlier, *place)] += (rows @ matrix).reshape(chances.shape)
    return result


def _padded(chances: Floats, shape: Sequence[int]) -> Floats:
    result = np.zeros(shape)
    result[tuple(map(slice, chances.shape))] = chances
    return result


def _trimmed(chances: Floats) -> Floats:
    """Without the counts of late dice that are too unlikely to show in any figure."""
    return chances[(*(slice(it.max() + 1) for it in np.nonzero(chances > _NEGLIGIBLE)[:-1]), slice(None))]
