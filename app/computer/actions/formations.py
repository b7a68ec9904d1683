"""The positions that a unit could move to. Each is a row with a spot for every stand."""

from collections.abc import Callable

import numpy as np

from app.battle.measure.sight import distance
from app.battle.model.going import ground_rules
from app.computer.judgement.grid import Flags, Floats, Spots, compass, heading, point_of
from app.computer.judgement.situation import Situation
from app.computer.judgement.troops import Troops

# Inches kept between a friend's base and another, and from an enemy that is not being charged.
_ELBOW_ROOM, _STAND_OFF = 0.15, 1.1
_TOUCHING = 0.04
# Inches between bases, beyond which nothing is gained by spreading out.
_OPEN_ORDER = 1.5
_SHARES = np.array([1.0, 0.75, 0.5, 0.25])


class Formations:
    def __init__(self, situation: Situation, unit: Troops, inches: Floats) -> None:
        """`inches` is what each stand has left. One with none stays where it is."""
        self._situation, self._unit, self._inches = situation, unit, inches
        self._movers = inches > 0
        self._least = float(inches[self._movers].min())
        others = [it for it in (*situation.own, *situation.enemies) if it is not unit]
        self._others = np.concatenate([np.zeros(0, complex), *(it.spots for it in others)])
        radii = np.concatenate([np.zeros(0), *((it.radii + it.inner_radii) / 2 for it in others)])
        hostile = np.repeat([it.side != unit.side for it in others], [len(it) for it in others]).astype(bool)
        near = abs(self._others - unit.centre) < abs(unit.spots - unit.centre).max() + 1.4 * inches.max() + 6
        self._others, self._radii, self._hostile = self._others[near], radii[near], hostile[near]
        self._clear = self._radii + np.where(self._hostile, _STAND_OFF, _ELBOW_ROOM)

    def in_formation(self, goal: complex) -> Spots:
        """The whole unit slides: towards the goal, and each way round the compass."""
        unit, skill = self._unit, self._situation.skill
        directions = compass(skill.directions) * heading(goal - unit.centre)
        reach = unit.routes.reach(unit.spots[self._movers, None], directions, self._least).min(axis=0)
        offsets = (directions * reach)[:, None] * _SHARES[::2]
        straight = directions[0] * np.minimum(reach[0] * np.array([0.9, 0.7, 0.3]), abs(goal - unit.centre))
        offsets = np.concatenate([offsets.ravel(), straight])
        places = unit.spots + offsets[abs(offsets) >= 0.5, None] * self._movers
        return np.asarray(places[(self._is_free(unit.spots, places, unit.radii) | ~self._movers).all(axis=1)])

    def each_its_own_way(self, goal: complex, value: Callable[[Spots], Floats], spacing: float) -> Spots:
        """Each stand takes the spot with the best `value` that is free and keeps the unit together.

        That files a unit over a bridge, and gathers it on an objective or in cover. The rearmost goes first, so that
        none is left behind. `spacing` is the value lost by touching a neighbour, and less for standing near one.
        """
        unit = self._unit
        starts = unit.spots[:, None]
        directions = compass(16) * np.array([[heading(goal - it)] for it in unit.spots.tolist()])
        reach = unit.routes.reach(starts, directions, self._least) * self._movers[:, None]
        options = starts + ((directions * reach)[..., None] * _SHARES).reshape(len(unit), -1)
        options = np.hstack([starts, options])
        values = np.where(
            self._is_free(starts, options, unit.radii[:, None]) | (options == starts), value(options), -1e9
        )
        together = min(ground_rules(self._situation.table.rules).coherency, 2.0) - 0.2
        places, done = unit.spots.copy(), [*np.flatnonzero(~self._movers)]
        for index in (it for it in np.argsort(values[:, 0], kind="stable") if self._movers[it]):
            marks = values[index]
            if done:
                apart = abs(options[index, :, None] - places[done])
                crowded = (apart < unit.radii[index] + unit.radii[done] + _ELBOW_ROOM).any(axis=1)
                gaps = apart - unit.inner_radii[index] - unit.inner_radii[done]
                marks = marks - 1e6 * crowded - 1e3 * np.maximum(gaps.min(axis=1) - together, 0)
                marks -= spacing * np.maximum(1 - gaps / _OPEN_ORDER, 0).sum(axis=1)
            places[index] = options[index, marks.argmax()]
            done.append(index)
        return places

    def charging(self, foe: Troops) -> Spots | None:
        """As many stands as can reach the enemy go into contact, and the rest follow. None if none can."""
        unit = self._unit
        places, touching = unit.spots.copy(), 0
        apart = abs(unit.spots[:, None] - foe.spots)
        for index in (it for it in np.argsort(apart.min(axis=1), kind="stable") if self._movers[it]):
            start, friends = complex(unit.spots[index]), np.delete(np.arange(len(unit)), index)
            ends = [self._contact(index, foe, int(it)) for it in np.argsort(apart[index], kind="stable")[:4]]
            way = heading(foe.spots[apart[index].argmin()] - start)
            behind = min(self._inches[index], apart[index].min() - unit.radii[index] - foe.radii.max())
            options = np.array([*ends, *(start + way * behind * _SHARES)])
            steps = options - start
            reach = unit.routes.reach(np.array(start), steps / np.maximum(abs(steps), 1e-9), self._inches[index])
            clear = abs(options[:, None] - places[friends]) >= unit.radii[index] + unit.inner_radii[friends]
            free = abs(options[:, None] - self._others) >= unit.inner_radii[index] + self._radii * ~self._hostile
            free &= abs(options[:, None] - self._others) >= unit.inner_radii[index] + self._radii * 0.75
            if len(fit := np.flatnonzero((abs(steps) <= reach) & clear.all(axis=1) & free.all(axis=1))):
                places[index] = options[fit[0]]
                touching += fit[0] < len(ends)
        return places if touching else None

    def _contact(self, index: int, foe: Troops, target: int) -> complex:
        stand, enemy, spot = self._unit.stands[index], foe.stands[target], complex(self._unit.spots[index])
        way = heading(foe.spots[target] - spot)
        # A step of the exact gap cannot overlap, and a second closes what corners leave.
        for _ in range(2):
            x, y = point_of(spot)
            spot += way * max(distance(stand.model_copy(update={"x": x, "y": y}), enemy) - _TOUCHING, 0)
        return spot

    def _is_free(self, starts: Spots, ends: Spots, radii: Floats) -> Flags:
        """On the table, clear of other units, and not reached through the enemy."""
        size = self._situation.table.setup.table
        free = (ends.real >= radii) & (ends.real <= size.width - radii)
        free &= (ends.imag >= radii) & (ends.imag <= size.depth - radii)
        free &= (abs(ends[..., None] - self._others) >= radii[..., None] + self._clear).all(axis=-1)
        if self._hostile.any():
            steps, towards = (ends - starts)[..., None], self._others[self._hostile] - starts[..., None]
            along = (towards * steps.conjugate()).real / np.maximum(abs(steps) ** 2, 1e-9)
            passed = (along > 0) & (along < 1) & (abs(towards - along * steps) < self._radii[self._hostile] + 0.3)
            free &= ~passed.any(axis=-1)
        return np.asarray(free)
