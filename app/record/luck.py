"""Each side's dice beside what fair dice would give on average, from one seat's events."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from app.battle.model.seats import SIDES, Side
from app.dice.need import TargetScore
from app.record import format_1

Told = Mapping[str, Any]

# A d360 gives a direction, which is neither high nor low.
_BEARING = 360
# Larger sums are left out of the passes, because weighing them is slow.
_MOST_SUMMED = 10


@dataclass(slots=True)
class Trials:
    """A sum of independent trials, with the mean and variance that it has if the dice are fair."""

    trials: int = 0
    total: int = 0
    expected: float = 0.0
    variance: float = 0.0

    def add(self, value: int, mean: float, variance: float) -> None:
        self.trials += 1
        self.total += value
        self.expected += mean
        self.variance += variance

    @property
    def deviations(self) -> float:
        return (self.total - self.expected) / math.sqrt(self.variance) if self.variance > 0 else 0.0


@dataclass(slots=True)
class Luck:
    side: Side
    # Both by the number of sides that the die has.
    pips: defaultdict[int, Trials] = field(default_factory=lambda: defaultdict(Trials))
    faces: defaultdict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    passes: Trials = field(default_factory=Trials)

    def count(self, roll: Told) -> None:
        for face, sides in zip(roll["faces"], roll["sides"], strict=True):
            if sides != _BEARING:
                self.pips[sides].add(face, (sides + 1) / 2, (sides**2 - 1) / 12)
                self.faces[sides][face] += 1
        for passed, chance in _tests(roll):
            self.passes.add(passed, chance, chance * (1 - chance))


def luck(events: Iterable[Told], so_far: Iterable[Luck] = ()) -> list[Luck]:
    """Those in `so_far` are added to."""
    lucks = {it.side: it for it in so_far} or {side: Luck(side) for side in SIDES}
    events = list(events)
    rolls = [event for event in events if event["type"] == "dice_rolled" and event.get("purpose") != "draw"]
    owned = [(roll["owner"], roll) for roll in rolls if roll.get("purpose")]
    if len(owned) < len(rolls):
        owned += [(side, roll) for side, roll in format_1.owned_rolls(events) if not roll.get("purpose")]
    for side, roll in owned:
        if side:
            lucks[side].count(roll)
    return list(lucks.values())


def _tests(roll: Told) -> list[tuple[bool, float]]:
    """Whether each test in a roll was passed, and its chance. None where the need leaves the test in doubt."""
    faces, dice = roll["faces"], set(roll["sides"])
    target = _target_score(roll)
    # A need below nothing is no test.
    if len(dice) != 1 or target is None or target.score < 0:
        return []
    (sides,), limit = dice, target.score
    summed = len(roll["kept"]) == len(faces) <= _MOST_SUMMED
    if target.under:
        return [(sum(faces) <= limit, _at_most(len(faces), sides, limit))] if summed else []
    hits = [place for place, face in enumerate(faces) if face >= limit]
    if target.each or len(faces) == 1 or (list(roll["kept"]) == hits and roll["total"] == len(hits)):
        return [(face >= limit, 1 - _at_most(1, sides, limit - 1)) for face in faces]
    # With several dice, a need that one die could meet may be for their sum or for the best of them.
    return [(sum(faces) >= limit, 1 - _at_most(len(faces), sides, limit - 1))] if summed and limit > sides else []


def _target_score(roll: Told) -> TargetScore | None:
    if not roll.get("purpose"):
        return format_1.target_score_of(roll["need"], roll["notation"])
    return TargetScore(**given) if (given := roll.get("target_score")) else None


@lru_cache(maxsize=1024)
def _at_most(count: int, sides: int, limit: int) -> float:
    """The chance that the dice sum to no more than the limit, by inclusion and exclusion."""
    ways: int = sum(
        (-1) ** over * math.comb(count, over) * math.comb(limit - over * sides, count)
        for over in range(count + 1)
        if limit - over * sides >= count
    )
    every: int = sides**count
    return ways / every
