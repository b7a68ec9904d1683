"""What a battle is waiting for from one player, as that seat's own table shows it."""

from typing import Literal, NamedTuple

from app.battle.model.detachments import detachments, present_phase
from app.battle.model.seats import TRUTH, Seat
from app.battle.model.table import Table
from app.battle.resolving.go import has_reached_end, to_act
from app.rules.catalogue import rulebook


class Wait(NamedTuple):
    kind: Literal["go", "question", "offer", "end"]
    # A player is told of each topic once, until they act. A whole turn is one topic, however often its go is held up.
    topic: str
    # A shared phase passes to a player again when the next one begins, or when the other side has finished.
    stage: tuple[object, ...] = ()


def wait_of(table: Table, seat: Seat, player_id: str) -> Wait | None:
    if table.ending.finished or seat == "spectator" or seat in table.setup.computer:
        return None
    if asked := [prompt.id for prompt in table.prompts.values() if prompt.seat == seat]:
        return Wait("question", f"question {asked[0]}")
    if table.prompts or table.setup.paused:
        return None
    rules, offers, turn = rulebook(table.rules), table.ending.offered_by, table.clock.turn
    waited_for = to_act(rules, table) or (TRUTH,)
    commands = [it for it in detachments(table) if it.player == player_id]
    is_done = commands and all(it.done == present_phase(table) for it in commands)
    # Players may play on without answering an offer or the result, and each new go is then still news.
    stage = (table.clock.phase, waited_for) if seat in waited_for and not is_done else ()
    if offers and seat not in offers:
        return Wait("offer", f"offer {turn}", stage)
    if has_reached_end(rules, table):
        return Wait("end", f"end {turn}", stage) if seat == TRUTH or (stage and not offers) else None
    return Wait("go", f"go {turn}", stage) if stage else None
