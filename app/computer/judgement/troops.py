"""A unit in play, in the form that the computer's sums need."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from app.battle.model.pieces.stand import Stand
from app.battle.model.table import Table
from app.battle.model.unit import by_unit, unit_name
from app.computer.judgement.firepower import GUN_KINDS, Firepower, StandType, type_key
from app.computer.judgement.grid import Flags, Floats, Spots, spots_of
from app.computer.judgement.routes import Routes, routes_for
from app.geometry.outline import base_reach
from app.geometry.shapes import MM_PER_INCH, RoundBase
from app.rules.core.order import Use

# The widest gap between neighbours in close order, in inches.
_CLOSE_ORDER = 0.15
# The most stands that make one gun and its crew.
_CREWED = 4


def stand_types(table: Table) -> dict[str, StandType]:
    """By stand. Casualties count, so that a stand keeps its type all through a battle."""
    types: dict[str, StandType] = {}
    for unit in by_unit(table.stands.values()):
        keys = [type_key(it) for it in unit]
        counts, examples = Counter(keys), dict(zip(keys, unit, strict=True))
        found = {key: StandType.of(it, counts[key], table.datasheet_of(it)) for key, it in examples.items()}
        usual = found[counts.most_common(1)[0][0]]
        found |= {key: replace(it, among=usual) for key, it in found.items() if it.count < usual.count}
        types |= {stand.id: found[key] for stand, key in zip(unit, keys, strict=True)}
    return types


class Troops:
    def __init__(
        self,
        table: Table,
        stands: Sequence[Stand],
        types: Sequence[StandType],
        worths: Floats,
        firepower: Firepower,
        *,
        runs: bool,
    ) -> None:
        """With `runs`, the orders that multiply a move are allowed for."""
        self._table, self._firepower, self._runs = table, firepower, runs
        self.stands, self.types, self.worths = stands, types, worths
        self.name, self.side, self.worth = unit_name(stands), stands[0].side, float(worths.sum())
        self.spots: Spots = spots_of(it.point for it in stands)
        self.centre = complex(self.spots.sum()) / len(stands)

    def __len__(self) -> int:
        return len(self.stands)

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(it.id for it in self.stands)

    @cached_property
    def usual(self) -> StandType:
        """The type that stands for the unit as a target."""
        return Counter(self.types).most_common(1)[0][0]

    @cached_property
    def radii(self) -> Floats:
        """Of the circles that hold the bases."""
        return np.array([base_reach(it.base) for it in self.stands])

    @cached_property
    def inner_radii(self) -> Floats:
        """Of the circles that the bases hold."""
        bases = (it.base for it in self.stands)
        widths = (it.width if isinstance(it, RoundBase) else min(it.width, it.depth) for it in bases)
        return np.array([it / MM_PER_INCH / 2 for it in widths])

    @cached_property
    def move(self) -> float:
        return max(min(self._firepower.pace(it).move for it in set(self.types)), 0.1)

    @cached_property
    def charge(self) -> float:
        return max(self._firepower.pace(self.usual).charge, self._move_for("assault") - self.move)

    @cached_property
    def run(self) -> float:
        """Its move if it does nothing else."""
        return self._move_for("hurry")

    def _move_for(self, use: Use) -> float:
        orders = self._firepower.system.unit_orders.values() if self._runs and not self.is_artillery else ()
        return self.move * max((it.times for it in orders if it.use == use), default=1)

    @cached_property
    def routes(self) -> Routes:
        return routes_for(self._table, self.stands[self.types.index(self.usual)])

    @cached_property
    def is_artillery(self) -> bool:
        """Where a unit acts on one order, a gun's crew are stands of its unit."""
        guns = sum(it.kind in GUN_KINDS for it in self.stands)
        return 2 * guns > len(self) or (bool(self._firepower.system.unit_orders) and _CREWED * guns >= len(self))

    @cached_property
    def only_observes(self) -> bool:
        return all(it.kind == "observer" for it in self.stands)

    @cached_property
    def in_close_order(self) -> bool:
        """Whether it stands shoulder to shoulder, as a line or a column does."""
        gaps = abs(self.spots[:, None] - self.spots) - self.inner_radii[:, None] - self.inner_radii
        np.fill_diagonal(gaps, np.inf)
        return len(self) > 2 and bool(np.median(gaps.min(axis=1)) < _CLOSE_ORDER)

    @cached_property
    def readiness(self) -> Floats:
        """How much of its fire each stand can be expected to give soon."""
        rules = self._firepower.system
        return np.array([0.4 if rules.silenced_by(it) else 1.0 for it in self.stands])

    @cached_property
    def holding(self) -> Flags:
        """Which of its stands count at an objective as they are now."""
        rules, table = self._firepower.system, self._table
        return np.array(
            [rules.in_flight.isdisjoint(it.status) and rules.claimants(table, [it]) == {it.side} for it in self.stands]
        )

    @cached_property
    def corners(self) -> list[int]:
        """Three of its stands, whose sight stands for the unit's."""
        return [0, len(self) // 2, len(self) - 1]
