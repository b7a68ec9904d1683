"""What the server sends for a side that is away or out of time. It is read from the log alone."""

from app.battle.commands.command import Command
from app.battle.commands.prompts import Answer, CancelPrompt
from app.battle.commands.turns import EndGo
from app.battle.engine.state import Battle
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.resolving.go import to_act
from app.battle.resolving.timing import is_ending_go
from app.live.computer.sending import ways_to_pass
from app.rules.catalogue import rulebook


def standing_answer(table: Table, side: Side) -> Answer | None:
    """`table` is the side's own."""
    for prompt in table.routine_prompts(side):
        return Answer(type="answer", prompt=prompt.id, value=table.standing_orders[side].answer(prompt))
    return None


def ways_to_end_go(battle: Battle, side: Side, *, computer_plays: bool) -> list[Command]:
    """The next step towards ending an overdue side's go, in the order to try. With `computer_plays`, only clearing
    the way for it."""
    table = battle.tables[side]
    for prompt in table.prompts.values():
        if prompt.kind == "undo" and prompt.seat == side:
            return [Answer(type="answer", prompt=prompt.id, value=False)]
        if prompt.raised_by == side and (prompt.kind == "undo" or (prompt.shot and not computer_plays)):
            return [CancelPrompt(type="cancel_prompt", prompt=prompt.id)]
    if computer_plays or side not in to_act(rulebook(table.rules), table):
        return []
    if table.prompts:
        return ways_to_pass(table, side)
    # An end of go that is held up by the enemy's hidden prompt must not be sent again and again.
    ending = any(it.seat == side and is_ending_go(it) for it in battle.paused.values())
    return [] if ending else [EndGo(type="end_go", override=True)]
