"""Charges that the rules move the unit for."""

from app.battle.commands.fire import Order
from app.computer.choice import Choice
from app.computer.judgement.positions import Judge
from app.computer.judgement.situation import Situation
from app.computer.judgement.troops import Troops


def best_assault(judge: Judge, unit: Troops) -> Choice | None:
    """One whose blows are worth more than those struck back, and than any shot that it gives up."""
    situation, best = judge.situation, None
    for order in situation.rules.orders.values():
        if order.use != "assault" or not order.offered(situation.rules, situation.table, unit.side, unit.stands):
            continue
        least = 0.0 if order.phases else float(judge.prospects(unit, unit.spots[None]).shot[0])
        for foe in situation.nearest_enemies(unit):
            command = Order(type="order", order=order.id, stands=unit.ids, options={"target": foe.ids[0]})
            if situation.checker.accepts(command) and (gain := _gain(situation, unit, foe)) > least:
                least, best = gain, Choice(command, f"{unit.name}: charges {foe.name}, as the odds favour it.")
    return best


def _gain(situation: Situation, unit: Troops, foe: Troops) -> float:
    kills = min(situation.firepower.effect(unit.usual, foe.usual).melee * len(unit), len(foe))
    losses = min(situation.firepower.effect(foe.usual, unit.usual).melee * (len(foe) - kills), len(unit))
    return kills * foe.worth / len(foe) - losses * unit.worth / len(unit)
