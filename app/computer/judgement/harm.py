"""A shot's odds, and each stand's as one number."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from app.battle.commands.fire import Fire, Order
from app.battle.model.pieces.stand import Stand
from app.battle.model.preview import FirePreview
from app.battle.model.table import Table
from app.computer.judgement.grid import Floats
from app.core.refusal import Refusal
from app.rules.core.declarations import read_shot
from app.rules.listing.checking import Checker
from app.rules.odds.forecast import Forecast
from app.rules.odds.summary import odds
from app.rules.system import System

# What a lasting result short of a wound is worth, beside the stand's removal.
_SILENCED, _HALTED, _SHAKEN, _MARKED = 0.3, 0.2, 0.15, 0.08
# A wound to a stand whose profile does not say how many it can take.
_WOUND = 0.35


def shot_odds(checker: Checker, command: Fire) -> FirePreview:
    """The odds that a player's preview shows, without its drawing and objections."""
    rules = checker.rules
    shot = read_shot(checker, rules.weapon(command.weapon), command)
    forecast = Forecast(checker.table, checker.side, rules)
    return odds(forecast, shot.side, lambda: rules.attack(forecast, shot), with_spread=False)


def lost_on_activation(table: Table, unit: Sequence[Stand]) -> Floats:
    """For each stand, the chance that it is lost when the unit is next activated, to hits that it has taken already."""
    checker = Checker(table, unit[0].side)
    order = next((it for it in checker.rules.orders.values() if it.activates), None)
    risks = {}
    if order and any(it.counters for it in unit):
        command = Order(type="order", order=order.id, stands=tuple(it.id for it in unit))
        # An order that needs a target has no odds without one.
        with suppress(Refusal):
            risks = checker.rules.preview_order(checker, command).odds
    return np.array([risks.get(it.id, {}).get("removed", 0.0) for it in unit])


def losses(checker: Checker, stand: Stand, risk: Mapping[str, float]) -> float:
    """The share of the stand that is expected to be lost, by removal and wounds."""
    wounds = checker.rules.wounds_of(checker.table, stand)
    return risk["removed"] + risk.get("wounded", 0.0) * (0.8 / wounds if wounds > 1 else _WOUND)


def harm(checker: Checker, stand: Stand, risk: Mapping[str, float]) -> float:
    """Its losses, and the worst of its other results."""
    others = (
        chance * _weight(checker.rules, it) for it, chance in risk.items() if it not in ("removed", "unhurt", "wounded")
    )
    return losses(checker, stand, risk) + max(others, default=0.0)


def _weight(rules: System, result: str) -> float:
    if (status := rules.statuses.get(result)) is None:
        return _MARKED
    return _SILENCED if status.stops_fire else _HALTED if status.stops_movement else _SHAKEN
