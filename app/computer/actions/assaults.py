"""Charges that the rules move the unit for."""

import numpy as np

from app.battle.commands.fire import Order
from app.computer.choice import Choice
from app.computer.judgement.grid import heading
from app.computer.judgement.positions import Judge
from app.computer.judgement.situation import Situation
from app.computer.judgement.troops import Troops


def best_assault(judge: Judge, unit: Troops) -> Choice | None:
    """One whose blows are worth more than those struck back, and than any shot that it gives up."""
    situation, best = judge.situation, None
    # Before the last turn, a charge that pays is worth more than the ground that it gives up.
    minds_ground = situation.skill.thorough and not situation.stakes.turns_left and situation.takes_ground(unit)
    for order in situation.rules.orders.values():
        if order.use != "assault" or not order.offered(situation.rules, situation.table, unit.side, unit.stands):
            continue
        least = 0.0 if order.phases else float(judge.prospects(unit, unit.spots[None]).shot[0])
        for foe in situation.nearest_enemies(unit):
            command = Order(type="order", order=order.id, stands=unit.ids, options={"target": foe.ids[0]})
            if not situation.checker.accepts(command):
                continue
            gain = situation.skill.weights.blows * _gain(situation, unit, foe)
            if gain > 0 and minds_ground:
                gain -= _ground_lost(judge, unit, foe, instead_of_moving=not order.phases)
            if gain > least:
                least, best = gain, Choice(command, f"{unit.name}: charges {foe.name}, as the odds favour it.")
    return best


def _gain(situation: Situation, unit: Troops, foe: Troops) -> float:
    kills = min(situation.firepower.effect(unit.usual, foe.usual).melee * len(unit), len(foe))
    losses = min(situation.firepower.effect(foe.usual, unit.usual).melee * (len(foe) - kills), len(unit))
    return kills * foe.worth / len(foe) - losses * unit.worth / len(unit)


def _ground_lost(judge: Judge, unit: Troops, foe: Troops, *, instead_of_moving: bool) -> float:
    """What its task loses if it ends beside the enemy, and not where it would otherwise be."""
    way = judge.situation.task(unit).site.nearest(unit.centre) - unit.centre
    otherwise = unit.centre + heading(way) * min(abs(way), unit.move) * instead_of_moving
    contact = foe.spots[abs(foe.spots - unit.centre).argmin()]
    kept, charged = judge.ground(unit, np.array([otherwise, contact + heading(unit.centre - contact)]))
    return float(kept - charged)
