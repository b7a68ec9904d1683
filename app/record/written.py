"""The scenario editor's table, as the start of a battle."""

from pydantic import StrictBool

from app.battle.model.scenario.setup import DiceMode
from app.battle.model.seats import SIDES
from app.battle.model.table import Changes, Table
from app.battle.secrecy.fog import MAX_BLIND_STANDS, veiled
from app.battle.secrecy.last_seen import last_seen_markers
from app.core.model import Model
from app.core.refusal import too_large
from app.geometry.shapes import Size
from app.rules.artillery.target_list import before_the_game
from app.rules.catalogue import rulebook


class Terms(Model):
    """What is fixed once a battle has begun, and so is chosen apart from the table."""

    double_blind: StrictBool
    spotting_range: Size | None
    dice: DiceMode


def as_written(table: Table, terms: Terms) -> Table:
    """In the first phase, a stand that the referee dragged into place has neither moved nor been seen."""
    was, blind = table.setup, terms.double_blind
    laying_out = before_the_game(rulebook(table.rules), table)
    setup = was.replace(
        dice=terms.dice,
        double_blind=blind,
        spotting_range=terms.spotting_range if blind else None,
        blind_deployment=blind and (was.blind_deployment or not was.double_blind),
    )
    stands = list(table.stands.values())
    if blind and any(sum(it.side == side for it in stands) > MAX_BLIND_STANDS for side in SIDES):
        raise too_large(f"A double-blind scenario holds at most {MAX_BLIND_STANDS} stands a side.")
    if laying_out:
        stands = [it.replace(moved=0.0, tidy=0.0, met=()) for it in stands]
    if not blind:
        stands = [it.revealed() if it.unseen else it for it in stands]
    elif setup.blind_deployment and (laying_out or not was.double_blind):
        stands = [it if it.hidden or it.removed else veiled(it) for it in stands]
    forgotten = last_seen_markers(table) if laying_out else []
    return table.changed(Changes.of(stands, drop=forgotten).then(Changes(setup=setup)))
