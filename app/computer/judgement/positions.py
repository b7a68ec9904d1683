"""How good each of many positions would be for one unit: what it could hit, what it risks, and the ground it takes."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.computer.judgement.firepower import PER_INCH, RANGES
from app.computer.judgement.grid import Floats, Spots
from app.computer.judgement.hazards import hazard
from app.computer.judgement.situation import Situation
from app.computer.judgement.tasks import chance_of_arriving, inches_to
from app.computer.judgement.troops import Troops
from app.rules.artillery.called_fire import is_observer

# Of the task's pull: for each turn on ground that scores as turns end.
_SCORING = 0.3
# Of a stand's worth: for cover against fire that cannot be foreseen.
_COVER = 0.06
_OBSERVING = 0.1
# Of a stand's worth: for each neighbour that a template would catch with it.
_CROWDING = 0.6
# Of a stand's worth: for standing at the table's edge, and the inches within which that is felt.
_CORNERED, _EDGE = 0.15, 3.0
# An enemy that is out of sight may move to where it can see.
_MAY_SEE = 0.3
# The inches between bases within which stands are taken to fight.
IN_CONTACT = 0.9


class Prospects(NamedTuple):
    """A value of each for every position."""

    shot: Floats
    blows: Floats
    next_turn: Floats
    risk: Floats
    ground: Floats
    hazard: Floats

    @property
    def total(self) -> Floats:
        return self.shot + self.blows + self.next_turn + self.ground - self.risk - self.hazard


class Enemies:
    """All the enemy's stands in one row, a unit after another."""

    def __init__(self, situation: Situation) -> None:
        self._situation, units = situation, situation.enemies
        self.spots: Spots = np.concatenate([it.spots for it in units])
        self.radii: Floats = np.concatenate([it.inner_radii for it in units])
        self.unit_of = np.repeat(np.arange(len(units)), [len(it) for it in units])
        self.firsts = np.cumsum([0, *map(len, units[:-1])])
        self.corners: Spots = np.array([it.spots[it.corners] for it in units])
        self.cover = np.array([situation.field.cover(it.spots).mean() for it in units])
        self.stand_worth = np.array([it.worth / len(it) for it in units])
        self.moves = np.array([it.move for it in units])[self.unit_of]
        self.reach = self.moves + np.array([it.charge for it in units])[self.unit_of] + IN_CONTACT
        self.readiness = np.concatenate([it.readiness for it in units])

    def gaps(self, troops: Troops, places: Spots) -> Floats:
        """By position, own stand and enemy stand."""
        return np.maximum(abs(places[..., None] - self.spots) - troops.inner_radii[:, None] - self.radii, 0)

    def sight(self, troops: Troops, places: Spots) -> Floats:
        """By position and enemy unit: the share of the lines between the two that are free."""
        return np.asarray(self._situation.field.sight(places[:, None, troops.corners], self.corners).mean(axis=-1))

    def threat(self, troops: Troops, places: Spots, gaps: Floats, sight: Floats) -> Floats:
        """By position and enemy unit: what it would destroy in its turn, if it picked this unit."""
        situation = self._situation
        effects = [situation.firepower.effect(it, troops.usual) for unit in situation.enemies for it in unit.types]
        curves, each = np.array([it.fire for it in effects]), np.arange(len(effects))
        nearest, seen = gaps.min(axis=1), np.minimum(1.5 * sight, 1)[:, self.unit_of]
        standing, moving = _bins(nearest), _bins(np.maximum(nearest - 0.8 * self.moves, np.minimum(nearest, 2)))
        fire = np.maximum(
            np.maximum(curves[each, 0, 0, standing], curves[each, 0, 1, standing] * seen),
            0.8 * curves[each, 1, 1, moving] * np.maximum(seen, _MAY_SEE),
        )
        cover = situation.field.cover(places).mean(axis=1, keepdims=True)
        fire *= 1 + cover * (np.array([it.in_cover for it in effects]) - 1)
        blows = np.array([max(it.melee - it.melee_loss, 0) for it in effects]) * (nearest <= self.reach)
        dealt = np.add.reduceat((fire + 0.6 * blows) * self.readiness, self.firsts, axis=1)
        return np.asarray(np.minimum(dealt, len(troops)) * troops.worth / len(troops))

    @cached_property
    def present_threats(self) -> dict[Troops, Floats]:
        threats = {}
        for troops in self._situation.own:
            places = troops.spots[None]
            threats[troops] = self.threat(troops, places, self.gaps(troops, places), self.sight(troops, places))[0]
        return threats


class Judge:
    def __init__(self, situation: Situation) -> None:
        self.situation, self._weights = situation, situation.skill.weights

    @cached_property
    def enemies(self) -> Enemies | None:
        return Enemies(self.situation) if self.situation.enemies else None

    def prospects(self, unit: Troops, places: Spots) -> Prospects:
        """`places` has a row for each position, with a spot for each of the unit's stands."""
        situation, nothing = self.situation, np.zeros(len(places))
        shot = blows = next_turn = risk = nothing
        if enemies := self.enemies:
            gaps, sight = enemies.gaps(unit, places), enemies.sight(unit, places)
            shot, blows, next_turn = self._attacks(enemies, unit, places, gaps, sight)
            if situation.skill.foresees and (situation.stakes.turns_left or situation.enemy_acts_this_turn):
                risk = self._risk(enemies, unit, enemies.threat(unit, places, gaps, sight))
                risk = risk + self._crowding(unit, places)
        shelter = _COVER * situation.field.cover(places) @ unit.worths if situation.skill.foresees else 0
        ground = self.ground(unit, places).mean(axis=1) + shelter - _CORNERED * self._at_the_edge(places) @ unit.worths
        dangers = hazard(situation.table, unit.spots, places, float(unit.radii.max())) @ unit.worths
        return Prospects(shot, blows, next_turn, risk, ground, dangers)

    def ground(self, unit: Troops, spots: Spots) -> Floats:
        """What the unit's task would gain if all its stands were as well placed as one at each of these spots."""
        situation = self.situation
        site, pull = situation.task(unit)
        turns = inches_to(site, unit, spots) / unit.move
        value = -self._weights.progress * turns
        if situation.takes_ground(unit):
            value += chance_of_arriving(turns, situation.stakes.turns_left)
            # The first stands to arrive go on to the middle, to leave room for the rest.
            value -= 0.004 * np.minimum(abs(spots - site.centre), site.radius + 1)
        if site.each_turn:
            value += _SCORING * (turns == 0) - self._weights.progress * turns
        return pull * value

    def _at_the_edge(self, places: Spots) -> Floats:
        size = self.situation.table.setup.table
        across = np.minimum(places.real, size.width - places.real)
        down = np.minimum(places.imag, size.depth - places.imag)
        return np.asarray(np.maximum(1 - across / _EDGE, 0) + np.maximum(1 - down / _EDGE, 0))

    def _crowding(self, unit: Troops, places: Spots) -> Floats:
        """What one template would catch beside the stand that it was aimed at, among the unit and its friends."""
        situation = self.situation
        if not (situation.skill.thorough and situation.blast):
            return np.zeros(len(places))
        friends = np.concatenate([np.zeros(0, complex), *(it.spots for it in situation.own if it is not unit)])
        reach = situation.blast + 2 * unit.inner_radii[:, None]
        own = np.maximum(1 - abs(places[..., None] - places[:, None]) / reach, 0).sum(axis=2) - 1
        others = np.maximum(1 - abs(places[..., None] - friends) / reach, 0).sum(axis=2)
        return np.asarray(_CROWDING * (own + others) @ unit.worths / len(unit))

    def _risk(self, enemies: Enemies, unit: Troops, threats: Floats) -> Floats:
        """An enemy picks its best target, so a unit adds to the side's risk only as far as it is the best."""
        others = sum((it**2 for troops, it in enemies.present_threats.items() if troops is not unit), start=np.zeros(1))
        added = np.sqrt(threats**2 + others) - np.sqrt(others)
        return np.asarray(self._weights.caution * np.minimum((0.7 * added + 0.3 * threats).sum(axis=1), unit.worth))

    def _attacks(
        self, enemies: Enemies, unit: Troops, places: Spots, gaps: Floats, sight: Floats
    ) -> tuple[Floats, Floats, Floats]:
        situation = self.situation
        effects = [[situation.firepower.effect(it, foe.usual) for foe in situation.enemies] for it in unit.types]
        curves = np.array([[it.fire for it in row] for row in effects])
        covers, melee, loss, melee_covers = np.array([[it[1:5] for it in row] for row in effects]).transpose(2, 0, 1)
        apart = np.minimum.reduceat(gaps, enemies.firsts, axis=2)
        stand, foe, bins = np.arange(len(unit))[:, None], np.arange(len(situation.enemies)), _bins(apart + 0.2)
        seen, sizes = np.minimum(1.5 * sight, 1)[:, None], np.bincount(enemies.unit_of)
        weights = unit.readiness[:, None] * (1 + enemies.cover * (covers - 1))

        def best_fire(moved: NDArray[np.intp]) -> Floats:
            fire = np.maximum(curves[stand, foe, moved, 0, bins], curves[stand, foe, moved, 1, bins] * seen)
            return np.asarray((np.minimum((fire * weights).sum(axis=1), sizes) * enemies.stand_worth).max(axis=1))

        has_moved = np.array([it.moved > 0 for it in unit.stands])
        moved = ((places != unit.spots) | has_moved).astype(np.intp)[..., None]
        shot = best_fire(moved) * self._may_still(unit, melee=False)
        gains = melee * (1 + enemies.cover * (melee_covers - 1)) * enemies.stand_worth - loss * unit.worths[:, None]
        # A unit that can charge later in the turn does so from where its move ends, and not always far enough.
        charging = unit.charge if situation.phase.kind == "movement" else 0
        fighting = np.where(apart <= IN_CONTACT, 1, 0.7 * (apart <= charging))
        blows = np.minimum((fighting * gains).sum(axis=1), sizes * enemies.stand_worth).max(axis=1)
        blows = np.maximum(blows, 0) * self._may_still(unit, melee=True)
        next_blows = np.maximum(((apart <= unit.move + unit.charge) * gains).sum(axis=1).max(axis=1), 0)
        next_turn = self._weights.next_turn * np.maximum(best_fire(np.zeros_like(moved)), 0.4 * next_blows)
        if any(map(is_observer, unit.stands)):
            next_turn += _OBSERVING * np.sqrt((sight > 0).sum(axis=1))
        return shot, self._weights.blows * blows, next_turn * (situation.stakes.turns_left > 0)

    def _may_still(self, unit: Troops, *, melee: bool) -> bool:
        """Whether it has a shot, or a round of close combat, still to come this turn."""
        situation = self.situation
        return any(
            not weapon.has_fired(situation.table, stand) and weapon.carried_by(stand, key)
            for key, weapon in situation.rules.weapons.items()
            if weapon.melee == melee and weapon.firer != "none" and situation.comes_later(weapon.phases, unit.side)
            for stand in unit.stands
        )


def _bins(inches: Floats) -> NDArray[np.intp]:
    return np.minimum(np.ceil(inches * PER_INCH), len(RANGES) - 1).astype(np.intp)
