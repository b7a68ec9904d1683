"""The findings of a balance test: win rates, losses, and where stands fell."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from app.battle.model.scenario.sides import RED_AND_BLUE, Sides
from app.battle.model.seats import SIDES, Side
from app.battle.model.table import Table
from app.computer.results import Result, likely_range, mean_losses, wins
from app.present.maps.drawing import Pictures
from app.present.maps.projection import Projection
from app.present.templates import templates

# A side's share of the games in a fair scenario, with a draw as half a win.
FAIR = (0.3, 0.7)
# The heat map's cells along the table's longer edge.
_CELLS = 30
_LEAST_BASE = 14


class Heat(NamedTuple):
    side: Side
    x: float
    y: float
    # From 0 to 1, where 1 is the cell in which most fell.
    strength: float


def findings(table: Table, results: Sequence[Result], pictures: Pictures) -> str:
    surface, won = table.setup.table, wins(results)
    cell = max(surface.width, surface.depth) / _CELLS
    return templates.get_template("referee/balance.html").render(
        table=table,
        sides=table.setup.sides,
        games=len(results),
        verdict=verdict(results, table.setup.sides),
        wins=won,
        ranges={name: likely_range(count, len(results)) for name, count in won.items()},
        losses=mean_losses(results),
        # Those that fell before the test count as losses, so they count here too.
        stands=Counter(it.side for it in table.stands.values()),
        turns=sum(it.turns for it in results) / len(results),
        plan=Projection(surface, _LEAST_BASE),
        picture=pictures(surface.picture) if surface.picture else None,
        cell=cell,
        heat=heat(results, cell),
    )


def verdict(results: Sequence[Result], sides: Sides = RED_AND_BLUE) -> str:
    """It claims only what the whole 95% range bears out."""
    won = wins(results)
    if likely_range(won["draw"], len(results))[0] > 0.5:
        return "Most games are drawn. Check that a side can meet the victory conditions in time."
    ahead = max(SIDES, key=lambda side: won[side])
    low, high = likely_range(won[ahead] + won["draw"] / 2, len(results))
    if low > 0.5:
        return f"It favours {sides.of(ahead)}{' heavily' if low > FAIR[1] else ''}."
    if FAIR[0] <= low and high <= FAIR[1]:
        return "It is well balanced."
    return "Neither side is clearly favoured yet. More games would narrow the ranges."


def heat(results: Sequence[Result], cell: float) -> list[Heat]:
    """The hottest come last, to be drawn on top."""
    counts = Counter((it.side, it.x // cell, it.y // cell) for result in results for it in result.falls)
    most = max(counts.values(), default=1)
    return [
        Heat(side, (column + 0.5) * cell, (row + 0.5) * cell, count / most)
        for (side, column, row), count in reversed(counts.most_common())
    ]
