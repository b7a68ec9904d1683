"""A forecast, put as a player wants it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from app.battle.engine.odds_budget import OddsBudget, TooManyBranches
from app.battle.engine.play import BattleRules, Play
from app.battle.model.pieces.stand import Stand
from app.battle.model.preview import FirePreview, Spot
from app.battle.model.seats import SIDES, Side
from app.battle.model.table import Table
from app.core.time_checks import time_checked
from app.rules.odds.forecast import Forecast
from app.rules.odds.tree import Fate, Fates

R = TypeVar("R", bound=BattleRules)

# More landing spots than this are merged into a grid.
_SPOTS = 400


def chance_that(rules: R, table: Table, side: Side, succeeds: Callable[[Play[R]], bool]) -> float:
    forecast = Forecast(table, side, rules)
    return forecast.distribution(lambda: succeeds(forecast)).get(True, 0.0)


def odds_of(
    rules: R, table: Table, side: Side, attack: Callable[[Play[R]], None], budget: OddsBudget | None = None
) -> FirePreview:
    forecast = Forecast(table, side, rules, budget)
    return odds(forecast, side, lambda: attack(forecast))


def odds(forecast: Forecast, side: Side, attack: Callable[[], None], *, with_spread: bool = True) -> FirePreview:
    stands = forecast.table.stands
    try:
        with time_checked(forecast.odds_budget.check_deadline):
            fates = forecast.fates(attack)
    except TooManyBranches:
        forecast.units.clear()
        return FirePreview(
            has_odds=False, assumes=("There are no exact odds: it can go too many ways to weigh in time.",)
        )
    risks = {key: risk for key, stand in stands.items() if key in fates and (risk := _risks(stand, fates[key]))}
    return FirePreview(
        odds=risks,
        expected={
            each: sum(risk["removed"] for key, risk in risks.items() if stands[key].side == each) for each in SIDES
        },
        danger_close=any(stands[key].side == side for key in risks),
        spread=_merged(forecast.spread) if with_spread else (),
        assumes=tuple(forecast.assumes),
    )


def _risks(stand: Stand, fates: Fates) -> dict[str, float] | None:
    """Results other than `removed` are for a stand that survives, and one stand can have several."""
    chances: dict[str, float] = defaultdict(float, removed=0.0)
    harmed = 0.0
    for fate, chance in fates.items():
        results = list(_results(stand, fate))
        harmed += chance if results else 0
        for result in results:
            chances[result] += chance
    return {**chances, "unhurt": max(1 - harmed, 0.0)} if harmed else None


def _results(stand: Stand, fate: Fate) -> Iterator[str]:
    if fate.removed:
        yield "removed"
        return
    yield from (word for word in fate.status if word not in stand.status)
    for name, count in fate.counters:
        if count > stand.counters.get(name, 0):
            yield "wounded" if name == "wounds" else name


def _merged(spots: list[tuple[float, float, float]]) -> tuple[Spot, ...]:
    if not spots:
        return ()
    xs, ys, chances = np.array(spots).T
    for per_inch in (1000, 2, 1, 0.5, 0.25, 0.1, 0.01, 0.001):
        cells, places = np.unique((np.round(xs * per_inch) + 1j * np.round(ys * per_inch)), return_inverse=True)
        if len(cells) <= _SPOTS:
            break
    sums = np.bincount(places, weights=chances).tolist()
    return tuple(
        Spot(x=cell.real / per_inch, y=cell.imag / per_inch, chance=chance)
        for cell, chance in zip(cells.tolist(), sums, strict=True)
    )
