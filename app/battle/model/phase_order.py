"""Where a phase falls in the battle."""

from collections.abc import Sequence

from app.battle.model.clock import Moment, Phase
from app.battle.model.table import Table


def ordinal(phases: Sequence[Phase], turn: int, phase: str) -> int:
    """How many phases come before this one in the whole battle."""
    index = next((i for i, each in enumerate(phases) if each.id == phase), 0)
    return (turn - 1) * len(phases) + index


def current_phase(phases: Sequence[Phase], table: Table) -> Phase:
    for phase in phases:
        if phase.id == table.clock.phase:
            return phase
    return phases[0]


def has_come(phases: Sequence[Phase], table: Table, moment: Moment) -> bool:
    return ordinal(phases, moment.turn, moment.phase) <= ordinal(phases, table.clock.turn, table.clock.phase)
