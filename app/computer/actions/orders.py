"""Orders other than fire. Each is given for its `use`, so no system need be known."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from app.battle.commands.fire import Order
from app.battle.model.pieces.stand import Stand
from app.computer.choice import Choice
from app.computer.judgement.grid import heading
from app.computer.judgement.harm import lost_on_activation
from app.computer.judgement.positions import Judge
from app.computer.judgement.situation import Situation
from app.computer.judgement.troops import Troops
from app.rules.core.order import Use
from app.rules.core.weapon import is_time_for
from app.rules.listing.moves import inches_left
from app.rules.mechanics.furniture.sequence import in_round

# The inches that a charge is taken to add to a move.
_CHARGE = 3.5
# The inches, centre to centre, at which a rolled charge is worth keeping.
_LIKELY_CHARGE = 10.0
# Of a unit's worth: the risk at which it takes shelter.
_UNDER_FIRE = 0.05
# Of an activation's worth: what each later turn adds, for a unit that has hits to check before it can act again.
_LATER_TURN = 0.3


def side_order(situation: Situation) -> Choice | None:
    """One that the side as a whole should always give, such as drawing its card."""
    return next(_given(situation, None, "ready", "it costs nothing"), None)


def activation(judge: Judge) -> Choice | None:
    """Activations may be too few for all, so the unit with most to do goes first."""
    situation = judge.situation
    ready = [(it, choice) for it in situation.own for choice in _given(situation, it, "activate", "")]
    if situation.skill.thorough and not in_round(situation.rules, situation.table):
        ready = [it for it in ready if _worth_activating(judge, it[0])]
    if not ready:
        return None
    unit, choice = max(ready, key=lambda it: urgency(judge, it[0]))
    return replace(choice, reason=f"{unit.name}: goes next, as it has most to do.")


def _worth_activating(judge: Judge, unit: Troops) -> bool:
    """Hits that are checked on activation do no harm to a unit that lies low. That matters most near the end."""
    situation = judge.situation
    lost = float(lost_on_activation(situation.table, unit.stands) @ unit.worths)
    return not lost or urgency(judge, unit) * (1 + _LATER_TURN * situation.stakes.turns_left) > lost


def before_moving(situation: Situation, unit: Troops) -> Choice | None:
    choice = next(_given(situation, unit, "charge", "an enemy is nearly within reach"), None)
    if choice is None or any(it.moved for it in unit.stands):
        return None
    left = inches_left(situation.checker, unit.stands)
    for foe in situation.enemies:
        gap = abs(unit.spots[:, None] - foe.spots).min() - unit.radii.max() - foe.radii.max()
        effect = situation.firepower.effect(unit.usual, foe.usual)
        if 0 < left < gap <= left + _CHARGE and effect.melee - effect.melee_loss > effect.fire.max():
            return choice
    return None


def rolling_for_speed(judge: Judge, unit: Troops) -> Choice | None:
    """An order that adds dice to a move comes before the move, so it is judged from where a plain one would end."""
    situation = judge.situation
    if not any(it.use == "hurry" and it.dice != "0" for it in situation.rules.unit_orders.values()):
        return None
    choice = next(_given(situation, unit, "hurry", "it has ground to make up"), None)
    site = situation.task(unit).site
    if choice is None or site.distance(unit.spots).mean() <= unit.move:
        return None
    ahead = unit.spots + unit.move * heading(site.nearest(unit.centre) - unit.centre)
    may_charge = any(abs(ahead[:, None] - it.spots).min() <= _LIKELY_CHARGE for it in situation.enemies)
    return None if may_charge or judge.prospects(unit, ahead[None]).shot[0] > 0 else choice


def instead_of_firing(situation: Situation, unit: Troops) -> Choice | None:
    """For a unit that has moved, and can only reach its ground in time by running."""
    if unit.run <= unit.move or not situation.takes_ground(unit) or inches_left(situation.checker, unit.stands) >= 1:
        return None
    away, turns_left = situation.task(unit).site.distance(unit.spots).min(), situation.stakes.turns_left
    if not unit.move * turns_left < away <= unit.run * (turns_left + 1) - unit.move:
        return None
    return next(_given(situation, unit, "hurry", "it would not get there in time otherwise"), None)


def afterwards(judge: Judge, unit: Troops) -> Choice | None:
    """For a unit that has no move or shot that it wants."""
    situation, has_moved = judge.situation, any(it.moved for it in unit.stands)
    for choice in _given(situation, unit, "ready", "it cannot fight on as it is"):
        return choice
    for choice in _given(situation, unit, "hurry", "it has ground to make up") if has_moved else ():
        site = situation.task(unit).site
        if site.distance(unit.spots).mean() > 1 and inches_left(situation.checker, unit.stands) < 1:
            return choice
    # Watching and sheltering both mean staying put, so they wait until the unit has had its chance to move.
    moving = situation.moving_phases
    yet_to_move = situation.comes_later(moving, unit.side) and not is_time_for(moving, situation.phase, unit.side)
    if yet_to_move or not (situation.skill.foresees and situation.enemies):
        return None
    watching = _given(situation, unit, "watch", "it has no target yet, and the enemy is coming")
    for choice in watching if situation.skill.thorough else ():
        if not judge.prospects(unit, unit.spots[None]).shot[0] and _expects_a_target(situation, unit):
            return choice
    for choice in _given(situation, unit, "shelter", "it is staying where it is, under fire"):
        if judge.prospects(unit, unit.spots[None]).risk[0] > _UNDER_FIRE * unit.worth:
            return choice
    return None


def _given(situation: Situation, unit: Troops | None, use: Use | Literal["activate"], why: str) -> Iterator[Choice]:
    """The orders with that use that the unit can be given now."""
    rules, side = situation.rules, situation.side
    for order in rules.orders.values():
        if ("activate" if order.activates else order.use) != use or (order.stands == "none") != (unit is None):
            continue
        if not is_time_for(order.phases, situation.phase, side):
            continue
        stands: Sequence[Stand] = unit.stands if unit else ()
        for group in [[it] for it in stands] if order.stands == "stand" else [stands]:
            command = Order(type="order", order=order.id, stands=tuple(it.id for it in group))
            if order.offered(rules, situation.table, side, group) and situation.checker.accepts(command):
                reason = f"{unit.name}: {order.name.lower()}, as {why}." if unit else f"{order.name}: {why}."
                yield Choice(command, reason, order.secret)
                break


def urgency(judge: Judge, unit: Troops) -> float:
    """Roughly what the unit's activation is worth."""
    site, pull = judge.situation.task(unit)
    attack = judge.prospects(unit, unit.spots[None])
    marching = 0.2 * pull * (site.distance(unit.spots).mean() > 0)
    return float(attack.shot[0] + attack.blows[0] + (attack.hazard[0] + marching) * unit.readiness.mean())


def _expects_a_target(situation: Situation, unit: Troops) -> bool:
    for foe in situation.enemies:
        inches = np.maximum(abs(unit.spots[:, None] - foe.spots).min() - foe.move, 1)
        if situation.firepower.effect(unit.usual, foe.usual).fire[0, 1, int(2 * inches) :].any():
            return True
    return False
