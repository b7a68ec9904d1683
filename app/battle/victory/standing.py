"""The score, from one seat's table."""

from app.battle.model.scenario.standing import ScoreLine, Standing
from app.battle.model.scenario.victory import BreakPoint, Goal, Tally
from app.battle.model.seats import SIDES, Side, enemy_of
from app.battle.model.table import Table
from app.battle.victory.conditions import OPEN_TALLY, Cost, objectives, tally_of
from app.battle.victory.progress import NOTHING, points_for, progress
from app.battle.victory.terms import USUAL, is_banked, terms_of
from app.battle.victory.wording import describe
from app.core.messages import lengths_in


def standing_of(table: Table, cost: Cost) -> Standing:
    """Once the battle is finished, it is the one that was worked out then from the whole truth."""
    if table.ending.result:
        return table.ending.result
    tally = tally_of(table)
    lines = tuple(_line(table, tally, it, cost) for it in terms_of(table).goals if it is not USUAL or objectives(table))
    winners, ended_by = _outright(table, tally)
    out_of_time, known_to_all = _out_of_time(table, tally), table.tallies.get(OPEN_TALLY)
    secret = bool(ended_by) and not (out_of_time or (known_to_all and known_to_all.won))
    ended_by = ended_by or out_of_time
    # A battle that the first release finished was decided by its scores, set or not.
    by_hand = scored_by_hand(table) or (table.ending.finished and not table.ending.incomplete)
    if by_hand:
        red, blue, reasons = table.red.score, table.blue.score, ["The score was set by hand."]
    else:
        red, blue = round(sum(it.red for it in lines), 2), round(sum(it.blue for it in lines), 2)
        reasons = [it.progress for it in lines if it.progress]
    # A broken army is both why the battle ended and the progress of a condition.
    reasons = [rest for it in reasons if (rest := it.replace(ended_by, "").strip())]
    ahead: Side | None = "red" if red > blue else "blue" if blue > red else None
    return Standing(
        red=red,
        blue=blue,
        leader=winners.pop() if len(winners) == 1 and not by_hand else ahead,
        decided=bool(ended_by),
        secret=secret,
        reasons=(ended_by, *reasons) if ended_by else tuple(reasons),
        lines=lines,
        ended_by=ended_by,
        last_turn=tally.last_turn,
        by_hand=by_hand,
    )


def scored_by_hand(table: Table) -> bool:
    return any(force.by_hand or force.score for force in (table.red, table.blue))


def _line(table: Table, tally: Tally, goal: Goal, cost: Cost) -> ScoreLine:
    found = {side: progress(table, goal, side, cost) for side in goal.condition.sides}
    banked = tally.banked.get(goal.id, NOTHING)
    points = {side: banked.of(side) for side in SIDES} if is_banked(goal) else points_for(goal, found)
    words = describe(goal.condition, table.setup.sides)
    return ScoreLine(
        goal=goal.id,
        condition=words,
        progress=" ".join(f"{it.words}." for it in found.values() if it.words),
        red=round(points["red"], 2),
        blue=round(points["blue"], 2),
        secret=goal.condition.secret,
        lengths=lengths_in(words),
    )


def _outright(table: Table, tally: Tally) -> tuple[set[Side], str]:
    """Who has won whatever the points are, and how. If both have, the points decide after all."""
    winners: set[Side] = set()
    sentences = []
    for key, sides in tally.won.items():
        if goal := table.victory.get(key):
            winners.update(sides)
            broke = isinstance(goal.condition, BreakPoint)
            sentences += [
                f"{table.called(enemy_of(side)).subject_possessive} army has broken."
                if broke
                else f"{table.called(side).does('has')} won outright."
                for side in sides
            ]
    return winners, " ".join(dict.fromkeys(sentences))


def _out_of_time(table: Table, tally: Tally) -> str:
    if tally.last_turn and table.clock.turn > tally.last_turn:
        return f"The dice ended the battle after turn {tally.last_turn}."
    turns = table.setup.turns
    return f"Turn {turns} was the last." if turns and table.clock.turn > turns else ""
