"""Whose go it is, and ending it."""

from app.battle.engine.real_play import RealPlay
from app.battle.events.fire import RulesApplied
from app.battle.events.turns import GoEnded
from app.battle.model.phase_order import current_phase
from app.battle.model.seats import SIDES, Side
from app.battle.model.table import Changes, Table
from app.battle.resolving.phases import step_forward
from app.battle.resolving.rule_system import RuleSystem, TurnSequence
from app.battle.resolving.team_go import waits_for_team
from app.battle.victory.standing import standing_of


def to_act(rules: TurnSequence, table: Table) -> tuple[Side, ...]:
    """The sides that play is waiting for, as far as this table shows. None, while it waits for the referee."""
    if table.ending.finished or table.setup.paused:
        return ()
    if table.prompts:
        asked = {prompt.seat for prompt in table.prompts.values()}
        return tuple(side for side in SIDES if side in asked)
    by_the_rules = tuple(side for side in rules.to_act(table) if side not in table.clock.done)
    # A change of rules can give the phase to a side that has already ended its go.
    return by_the_rules or _yet_to_end(rules, table) or _phase_sides(rules, table)


def has_reached_end(rules: RuleSystem, table: Table) -> bool:
    """Whether the players have only to finish the battle, or to say that they play on."""
    past_the_end = table.last_turn is not None and table.clock.turn > table.last_turn
    return not table.ending.played_on and (past_the_end or standing_of(table, rules.points).decided)


def clear_played_on(play: RealPlay[RuleSystem], before: Table) -> None:
    """Once play has gone back to before the end, or the end is put off, its result is shown afresh.

    `before` is the spectators' table as the command began.
    """
    table = play.table_of("spectator")
    cost = play.rules.points
    if table.ending.played_on and standing_of(before, cost).decided and not standing_of(table, cost).decided:
        play.emit(RulesApplied(changes=Changes(ending=table.ending.replace(played_on=False))))


def end_go(play: RealPlay[RuleSystem], side: Side, *, whole_phase: bool = False) -> bool:
    """Ends the side's activation if the rules have those, and otherwise its part in the phase.

    False if it must first wait for more of the side's players, or if the phases are no longer those of `play.rules`.
    """
    rules = play.table.rules
    if play.rules.end_activation(play, side):
        if play.table.rules is not rules:
            return False
        if not whole_phase:
            return True
    if waits_for_team(play, side):
        return False
    if any(other != side for other in _yet_to_end(play.rules, play.table)):
        play.emit(GoEnded(side=side))
    else:
        step_forward(play)
    return True


def _phase_sides(rules: TurnSequence, table: Table) -> tuple[Side, ...]:
    side = current_phase(rules.phases, table).side
    return (side,) if side else SIDES


def _yet_to_end(rules: TurnSequence, table: Table) -> tuple[Side, ...]:
    return tuple(side for side in _phase_sides(rules, table) if side not in table.clock.done)
