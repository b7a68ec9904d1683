"""What is worth having: the stands, and the ground that the victory conditions name.

Everything is counted in one currency, in which the average stand's fighting value is 1.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import shapely

from app.battle.model.pieces.stand import Stand
from app.battle.model.scenario.victory import (
    Aim,
    BreakPoint,
    DestroyTarget,
    Goal,
    HoldObjectives,
    HoldZone,
    InflictLosses,
    KeepSurvivors,
    LeaveByZone,
    ReachZone,
)
from app.battle.model.seats import SIDES, Side, enemy_of
from app.battle.model.table import Table
from app.battle.victory.conditions import areas, holder, objectives, targets, worth
from app.battle.victory.progress import progress
from app.battle.victory.terms import is_banked, terms_of
from app.computer.judgement.firepower import Firepower, StandType
from app.computer.judgement.grid import Floats, Spots, inside, shape_of
from app.geometry.parts import Outline

# All the victory points together are worth this many of a side's armies.
_VICTORY = 2.0
# An objective beyond the nearest that would be enough has this share of their stake.
_SPARE = 0.5
# The turns that a battle with no limit is taken to have left.
OPEN_ENDED = 3
# A stand with no points is valued against so many of the enemy's commonest types.
_FOES_TRIED = 3


@dataclass(frozen=True)
class Site:
    """Ground to get to: a circle, or an area if it has a `shape`."""

    name: str
    centre: complex
    radius: float
    shape: shapely.Geometry | None = None
    stake: float = 0.0
    holder: Side | None = None
    # Whether it stays held when its holders leave.
    kept: bool = False
    each_turn: bool = False
    # For ground that is reached and not fought over, the stands that must get there.
    quota: int = 0
    secret: bool = False

    def distance(self, spots: Spots) -> Floats:
        """0 inside it."""
        if self.shape is None:
            return np.asarray(np.maximum(abs(spots - self.centre) - self.radius, 0))
        return np.asarray(shapely.distance(self.shape, shapely.points(spots.real, spots.imag)))

    def nearest(self, spot: complex) -> complex:
        """Where to make for. A large area is entered at its near side."""
        if self.shape is None or self.radius < 8 or inside(self.shape, np.array([spot]))[0]:
            return self.centre
        x, y = shapely.shortest_line(self.shape, shapely.Point(spot.real, spot.imag)).coords[0]
        return complex(x, y)


class Stakes:
    def __init__(self, table: Table, types: Mapping[str, StandType], firepower: Firepower) -> None:
        self._table, self._goals, self._cost = table, terms_of(table).goals, firepower.system.points
        turns = table.setup.turns
        # Whole turns after this one.
        self.turns_left = turns - table.clock.turn if turns and turns >= table.clock.turn else OPEN_ENDED
        self._army = max(len(table.stands) / 2, 1)
        self._per_point = _VICTORY * self._army / (sum(map(self._points_in, self._goals)) or 1)
        values = _fighting_values(firepower, tuple(Counter(types.values()).items()))
        # A stand's fighting value runs out with the battle. What it counts for in the score does not.
        lasting = min(0.5 + 0.25 * self.turns_left, 1.0)
        self.worths, bounties = dict.fromkeys(types, 0.0), dict.fromkeys(SIDES, 0.0)
        for goal in self._goals:
            for stand, bounty in self._bounties(goal):
                self.worths[stand.id] += bounty
                bounties[stand.side] += bounty / self._army
        for key, it in types.items():
            # Where one side's losses count for more, so do the stands that inflict them.
            dearer = max(bounties[enemy_of(it.side)] - bounties[it.side], 0)
            self.worths[key] += values[it] * lasting * (1 + 0.7 * dearer)

    def sites(self, side: Side) -> list[Site]:
        """Ground that only the enemy scores is as well worth holding, to deny it."""
        found: dict[tuple[complex, int], Site] = {}
        for goal in self._goals:
            for site in self._sites(goal, side):
                other = found.get((site.centre, site.quota))
                found[site.centre, site.quota] = replace(other, stake=other.stake + site.stake) if other else site
        return list(found.values())

    def _points_in(self, goal: Goal) -> float:
        """Roughly how far the condition can swing the score."""
        condition = goal.condition
        if isinstance(condition, InflictLosses | KeepSurvivors):
            return condition.points * worth(self._counted(condition), condition.by, self._cost) / 4
        if not isinstance(condition, Aim):
            return 0.0
        times = len(objectives(self._table, condition)) if isinstance(condition, HoldObjectives) else 1
        times = min(times, 1) if isinstance(condition, HoldObjectives) and condition.needs else times
        return self._points_for(goal) * times

    def _points_for(self, goal: Goal) -> float:
        condition = goal.condition
        assert isinstance(condition, Aim)
        times = (self._table.setup.turns or OPEN_ENDED) / 2 if is_banked(goal) else 1
        return condition.points * (condition.needs if isinstance(condition, LeaveByZone) and condition.each else times)

    def _stake(self, goal: Goal) -> float:
        assert isinstance(goal.condition, Aim)
        return _VICTORY * self._army if goal.condition.wins else self._points_for(goal) * self._per_point

    def _counted(self, condition: InflictLosses | KeepSurvivors) -> list[Stand]:
        sides = condition.sides if isinstance(condition, KeepSurvivors) else [*map(enemy_of, condition.sides)]
        kinds = condition.kinds
        return [it for it in self._table.stands.values() if it.side in sides and (not kinds or it.kind in kinds)]

    def _bounties(self, goal: Goal) -> Iterator[tuple[Stand, float]]:
        """What the loss of each stand does to the score."""
        condition, stands = goal.condition, self._table.stands.values()
        if isinstance(condition, InflictLosses | KeepSurvivors):
            for stand in self._counted(condition):
                yield stand, worth([stand], condition.by, self._cost) * condition.points * self._per_point / 2
        elif isinstance(condition, DestroyTarget):
            named = targets(self._table, condition)
            yield from ((it, self._stake(goal) / (condition.needs or len(named))) for it in named)
        elif isinstance(condition, BreakPoint) and condition.lost:
            for stand in (it for it in stands if it.side in condition.sides):
                yield stand, worth([stand], condition.by, self._cost) / condition.lost * self._army / len(SIDES)

    def _sites(self, goal: Goal, side: Side) -> Iterator[Site]:
        table, condition = self._table, goal.condition
        if isinstance(condition, HoldObjectives):
            markers, own = objectives(table, condition), table.in_play(side)
            markers.sort(key=lambda marker: sum(math.dist((marker.x, marker.y), it.point) for it in own))
            enough = len(markers)
            if condition.needs:
                enough = condition.needs if side in condition.sides else len(markers) - condition.needs + 1
            for index, marker in enumerate(markers):
                yield Site(
                    marker.label or "the objective",
                    complex(marker.x, marker.y),
                    condition.within + 0.2,
                    stake=self._stake(goal) * (1 if index < enough else _SPARE),
                    holder=holder(table, marker),
                    kept=condition.kept,
                    each_turn=is_banked(goal),
                    secret=goal.hidden or marker.hidden,
                )
        elif isinstance(condition, HoldZone | ReachZone | LeaveByZone) and (outlines := areas(table, condition)):
            held = isinstance(condition, HoldZone)
            done = isinstance(condition, ReachZone) and progress(table, goal, side, self._cost).met
            if held or (side in condition.sides and not done):
                shape = _zone_shape(tuple(outlines))
                yield Site(
                    condition.name,
                    complex(*shapely.point_on_surface(shape).coords[0]),
                    math.sqrt(shapely.area(shape) / math.pi),
                    shape,
                    stake=self._stake(goal),
                    each_turn=is_banked(goal),
                    quota=0 if held else condition.needs,
                    secret=goal.hidden,
                )


@lru_cache(maxsize=64)
def _zone_shape(outlines: tuple[Outline, ...]) -> shapely.Geometry:
    """A little inside its edge, where there is room."""
    whole = shapely.union_all([shape_of(it, 0.01) for it in outlines])
    inner = shapely.buffer(whole, -0.15)
    return whole if inner.is_empty else inner


@lru_cache(maxsize=64)
def _fighting_values(firepower: Firepower, counts: tuple[tuple[StandType, int], ...]) -> dict[StandType, float]:
    """By points if every stand has them. Otherwise by how hard it hits and how hard it is to kill."""
    values = {it: firepower.system.points(it.example) for it, _ in counts}
    if not all(value > 0 for it, value in values.items() if it.example.kind != "blind"):
        values = _by_trial(firepower, counts)
    mean = sum(values[it] * count for it, count in counts) / max(sum(count for _, count in counts), 1)
    return {it: min(max(value / (mean or 1), 0.4), 6.0) for it, value in values.items()}


def _by_trial(firepower: Firepower, counts: tuple[tuple[StandType, int], ...]) -> dict[StandType, float]:
    def strength(attacker: StandType, target: StandType) -> float:
        effect = firepower.effect(attacker, target)
        return float(effect.fire[0, 1, :48].mean()) + 0.25 * effect.melee

    values = {}
    for own, _ in counts:
        foes = [(it, count) for it, count in counts if it.side != own.side]
        foes = sorted(foes, key=lambda it: -it[1])[:_FOES_TRIED]
        total = sum(count for _, count in foes) or 1
        dealt = sum(strength(own, it) * count for it, count in foes) / total
        taken = sum(strength(it, own) * count for it, count in foes) / total
        values[own] = math.sqrt((dealt + 0.02) / (taken + 0.02))
    return values
