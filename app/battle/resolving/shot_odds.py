"""Keeps a shot's odds in the log, so that no later change of rules can change what was expected of it."""

from collections.abc import Callable

from app.battle.engine.odds_budget import MAX_RUNS, OddsBudget
from app.battle.events.report import OddsWeighed
from app.battle.model.declaration import ShotDeclaration
from app.battle.model.preview import FirePreview
from app.battle.model.seats import SIDES, Seat
from app.battle.model.table import Table

# A shot that was not previewed is weighed as it is fired, so the log's odds get less work than a preview's.
LOGGED_RUNS = MAX_RUNS // 2
_PLACES = 4
_SHOTS_KEPT = 16

_Known = dict[str, OddsWeighed | None]


class PreviewedOdds:
    """What each seat's last previews would put in the log. It saves time, and never changes what is logged."""

    def __init__(self) -> None:
        # Each entry is replaced whole, so previews and commands share it without a lock.
        self._seats: dict[Seat, tuple[Table, _Known]] = {}

    def keep(self, seat: Seat, table: Table, shot: ShotDeclaration, shown: FirePreview, budget: OddsBudget) -> None:
        too_long = budget.spent > LOGGED_RUNS
        # Nothing is known of odds that only the clock cut short.
        if too_long or shown.has_odds:
            last, known = self._seats.get(seat, (None, {}))
            earlier = list(known.items())[1 - _SHOTS_KEPT :] if last is table else []
            self._seats[seat] = table, dict(earlier) | {_key(shot): None if too_long else expectation(shown, table)}

    def recall(
        self, seat: Seat, table: Table, shot: ShotDeclaration, weigh: Callable[[], FirePreview]
    ) -> OddsWeighed | None:
        last, known = self._seats.get(seat, (None, {}))
        key = _key(shot)
        return known[key] if key in known and last and _same(last, table) else expectation(weigh(), table)


def expectation(preview: FirePreview, table: Table) -> OddsWeighed | None:
    """There is none for an attack that can go too many ways to weigh."""
    if not preview.has_odds:
        return None
    hurt = dict.fromkeys(SIDES, 0.0)
    for key, risk in preview.odds.items():
        hurt[table.stands[key].side] += max(1 - risk["unhurt"] - risk["removed"], 0)
    return OddsWeighed(
        removed={side: round(preview.expected[side], _PLACES) for side in SIDES},
        hurt={side: round(hurt[side], _PLACES) for side in SIDES},
    )


def _same(one: Table, other: Table) -> bool:
    """The order of the stands breaks ties between casualties."""
    return one is other or (one == other and list(one.stands) == list(other.stands))


def _key(shot: ShotDeclaration) -> str:
    return shot.model_dump_json(include=set(ShotDeclaration.model_fields))
