"""Answers to prompts. The default is sound, so it is given unless the table shows something better."""

import numpy as np
from pydantic import JsonValue

from app.battle.commands.prompts import Answer
from app.battle.measure.coverage import catch
from app.battle.measure.sight import sees
from app.battle.model.prompt import Prompt
from app.computer.actions.artillery import caught
from app.computer.actions.orders import urgency
from app.computer.choice import Choice
from app.computer.judgement.grid import point_of, spots_of
from app.computer.judgement.positions import Judge
from app.computer.judgement.situation import Situation
from app.geometry.bearings import offset
from app.geometry.outline import shape_reach
from app.rules.artillery.missions import missions_of
from app.rules.listing.answers import answers

_BEARINGS = range(0, 360, 15)
_BURST = 2.0
# The share of its losses that a unit is taken to save by sheltering, and the chance that each other enemy fires at it.
_SHELTERED, _LATER_FIRE = 0.5, 0.25


def best_answer(judge: Judge, prompt: Prompt) -> Choice:
    if found := _better(judge, prompt):
        return Choice(Answer(type="answer", prompt=prompt.id, value=found[0]), found[1], prompt.hidden)
    usual = next(answers(judge.situation.table, prompt))
    return Choice(usual.command, "Gives the usual answer.", prompt.hidden)


def _better(judge: Judge, prompt: Prompt) -> tuple[JsonValue, str] | None:
    situation = judge.situation
    match prompt.kind:
        case "undo":
            return True, "Agrees."
        case "dice":
            return [], "Has the server roll its dice."
        case "direction" if prompt.default is None and prompt.at:
            spots = spots_of(offset(prompt.at, it, prompt.radius or 0) for it in _BEARINGS)
            return _BEARINGS[int(caught(situation, spots, _BURST, 0).argmax())], "Sends it where it does most good."
        case "confirm" if prompt.routine == "reaction" and not prompt.default and prompt.at:
            return _take_shelter(judge, complex(*prompt.at))
        case "point":
            return _aim_again(situation, prompt)
        case "choice" if prompt.at:
            return _other_option(situation, prompt)
    return None


def _take_shelter(judge: Judge, spot: complex) -> tuple[JsonValue, str] | None:
    """A unit that is shot at gives up its activation, if that saves more than it could do with it."""
    situation, rules = judge.situation, judge.situation.rules
    order = next((rules.unit_orders[it.order] for it in rules.reactions if not it.shoots), None)
    if not (order and order.use == "shelter" and judge.enemies and situation.skill.foresees):
        return None
    unit = min(situation.own, key=lambda it: abs(it.centre - spot))
    shares = [1 if rules.is_activated(situation.table, it.stands[0]) else _LATER_FIRE for it in situation.enemies]
    saved = _SHELTERED * min(float(judge.enemies.present_threats[unit] @ shares), unit.worth)
    if saved <= urgency(judge, unit):
        return None
    return True, f"{unit.name}: {order.name.lower()}, as it has more to lose by the fire than to gain by acting."


def _aim_again(situation: Situation, prompt: Prompt) -> tuple[JsonValue, str] | None:
    """For a mission of the side's own that may be aimed afresh as it comes in."""
    table = situation.table
    mission = next((it for it in missions_of(table, situation.side) if it.point == prompt.at and it.footprints), None)
    if mission is None or mission.memory.get("smoke") or prompt.radius is not None:
        return None
    observer = table.stands.get(mission.firer or "")
    points = [point_of(spot) for foe in situation.enemies for spot in (foe.centre, *foe.spots.tolist())]
    points = [it for it in points if situation.around.on_table(it) and (not observer or sees(table, observer, it))]
    if not points:
        return None
    worths = caught(situation, spots_of(points), shape_reach(mission.footprints[0].shape), 0)
    return list(points[int(np.argmax(worths))]), "Aims where it catches most of the enemy."


def _other_option(situation: Situation, prompt: Prompt) -> tuple[JsonValue, str] | None:
    others = [it.value for it in prompt.options if it.value != prompt.default]
    if not others:
        return None
    table, side = situation.table, situation.side
    if laid := [it for it in table.templates.values() if it.side == side and (it.x, it.y) == prompt.at]:
        worths = [
            situation.stakes.worths[it.stand.id] * (-1 if it.stand.side == side else 1) for it in catch(table, laid)
        ]
        return (others[0], "Holds its fire, which would fall on friends.") if sum(worths) < 0 else None
    # A choice about an enemy stand whose default is to spend nothing is a chance to harm it.
    if prompt.default == 0 and any(it.point == prompt.at for it in situation.around.enemies):
        return others[-1], "Presses its advantage."
    return None
