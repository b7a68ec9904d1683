"""The odds of an order, from running the order itself over every branch."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar

from app.battle.engine.odds_budget import OddsBudget
from app.battle.engine.play import R_co
from app.battle.events.event import Event
from app.battle.events.moves import StandsMoved
from app.battle.model.preview import FirePreview, Overlay, RollOdds
from app.battle.model.roll import Roll
from app.battle.model.seats import SIDES, Seat, Side
from app.battle.model.table import Table
from app.core.messages import lengths_in
from app.rules.odds.forecast import Forecast
from app.rules.odds.summary import odds

T = TypeVar("T")


class OrderForecast(Forecast[R_co]):
    """Also keeps what the order's own rolls may say, and the moves that it may make."""

    def __init__(self, table: Table, seat: Seat, rules: R_co, budget: OddsBudget | None = None) -> None:
        super().__init__(table, seat, rules, budget)
        self._rolls: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._said: dict[str, str] = {}
        self._warnings: dict[str, None] = {}
        self._lines: dict[str, Overlay] = {}
        self._outermost: object = None

    def throw(self, roll: Roll[T]) -> T:
        value = super().throw(roll)
        # A roll that is weighed apart, for one stand, shows in that stand's odds.
        if roll.says and self._walk is self._outermost:
            self._said.setdefault(roll.label, roll.says(value))
        return value

    def emit(self, event: Event) -> None:
        super().emit(event)
        for journey in event.stands if isinstance(event, StandsMoved) else ():
            self._warnings |= dict.fromkeys(journey.warnings)
            self._lines[journey.stand] = Overlay(kind="line", points=(journey.start[:2], (journey.x, journey.y)))

    def weigh(self, side: Side, carry_out: Callable[[], None]) -> FirePreview:
        def run() -> None:
            self._outermost, self._said = self._walk, {}
            carry_out()
            for label, result in self._said.items():
                self._rolls[label][result] += self.chance

        shown = odds(self, side, run)
        # With too many branches, the chances so far are only a part.
        rolls = self._rolls if shown.has_odds else {}
        return shown.replace(
            odds={key: risk for key, risk in shown.odds.items() if _is_risk(risk)},
            danger_close=False,
            rolls=tuple(RollOdds(label=label, results=results) for label, results in rolls.items()),
            overlays=tuple(self._lines.values()),
            warnings=tuple(self._warnings),
            lengths=lengths_in(*self._warnings, *(result for results in rolls.values() for result in results)),
        )


def _is_risk(chances: dict[str, float]) -> bool:
    """A status that a stand is sure to get is what the order is for, and no risk."""
    return chances["removed"] > 0 or any(0 < round(it, 9) < 1 for it in chances.values())


def together(parts: Sequence[FirePreview]) -> FirePreview:
    """The previews of one order to several units."""
    return FirePreview(
        has_odds=all(it.has_odds for it in parts),
        odds={key: risk for it in parts for key, risk in it.odds.items()},
        expected={side: sum(it.expected.get(side, 0) for it in parts) for side in SIDES},
        rolls=tuple(roll for it in parts for roll in it.rolls),
        overlays=tuple(line for it in parts for line in it.overlays),
        assumes=tuple(dict.fromkeys(text for it in parts for text in it.assumes)),
        warnings=tuple(dict.fromkeys(text for it in parts for text in it.warnings)),
        lengths={text: lengths for it in parts for text, lengths in it.lengths.items()},
    )
