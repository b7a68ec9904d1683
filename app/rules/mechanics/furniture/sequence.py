"""Who activates next: by alternation, from a bag, by cards or for points."""

import math
from collections import Counter
from collections.abc import Sequence

from app.battle.engine.play import Play
from app.battle.events.fire import RulesApplied
from app.battle.model.clock import Go
from app.battle.model.phase_order import current_phase
from app.battle.model.seats import SIDES, Side, enemy_of
from app.battle.model.table import Changes, Table
from app.battle.model.unit import unit_key, unit_label
from app.rules.mechanics.furniture.amounts import draw_one
from app.rules.mechanics.furniture.counters import counter_of, gains_due
from app.rules.mechanics.furniture.rounds import OPENS, go_of, set_opener, waiting_units
from app.rules.ruleset import Ruleset

DRAWN = ("bag", "cards")
_STOP = "End of the round"


def in_round(rules: Ruleset, table: Table) -> bool:
    activation = rules.activation
    if activation.method == "none":
        return False
    return not activation.phases or current_phase(rules.phases, table).kind in activation.phases


def activations_left(rules: Ruleset, table: Table, side: Side) -> int:
    """Counting any that it has drawn and not yet used."""
    activation, go = rules.activation, go_of(table)
    if go.stopped or side in table.clock.done or current_phase(rules.phases, table).side == enemy_of(side):
        return 0
    left = len(waiting_units(table, side)) - go.passed.count(side)
    if activation.method == "points" and activation.counter and activation.counter not in gains_due(rules, table, side):
        left = min(left, counter_of(rules, table, side, activation.counter) // activation.cost)
    return max(left, 0)


def any_activations_left(rules: Ruleset, table: Table) -> bool:
    return any(activations_left(rules, table, side) for side in SIDES)


def present_go(rules: Ruleset, table: Table) -> Go:
    """Its `side` is None while a draw or a roll-off must decide, and once the round is over."""
    go = go_of(table)
    left = {side: activations_left(rules, table, side) for side in SIDES}
    if go.side and go.side not in table.clock.done and (go.active or (go.held and _can_use(table, go, left[go.side]))):
        return go
    idle = Go(passed=go.passed, stopped=go.stopped, finished=go.finished)
    able = [side for side in SIDES if left[side]]
    if rules.activation.method in DRAWN or not able:
        return idle
    side = able[0] if len(able) == 1 else enemy_of(go.side) if go.side else _opener(rules, table, left)
    return idle.replace(side=side, held=_in_a_row(rules, left, side)) if side else idle


def set_go(play: Play, go: Go) -> None:
    if go != go_of(play.table):
        play.emit(RulesApplied(changes=Changes(clock=play.table.clock.replace(go=go))))


def decide_go(play: Play[Ruleset]) -> None:
    """Draws or rolls off, if nobody has the go and somebody could."""
    rules, go = play.rules, present_go(play.rules, play.table)
    left = {side: activations_left(rules, play.table, side) for side in SIDES}
    if go.side or not any(left.values()):
        set_go(play, go)
    elif rules.activation.method in DRAWN:
        set_go(play, _draw(play, go, left))
    else:
        side = _roll_off(play)
        set_go(play, go.replace(side=side, held=_in_a_row(rules, left, side)))
        set_opener(play, side)


def _can_use(table: Table, go: Go, left: int) -> bool:
    named = go.unit is None or any(unit_key(it[0]) == go.unit for it in waiting_units(table, go.side or "red"))
    return left > 0 and named


def _opener(rules: Ruleset, table: Table, left: dict[Side, int]) -> Side | None:
    match rules.activation.opens:
        case "red" | "blue" as side:
            return side
        case "first_finished" | "take_turns":
            return next((side for side in SIDES if OPENS.get(table, side)), None)
        case "fewer_units" if left["red"] != left["blue"]:
            return min(SIDES, key=left.__getitem__)
    return None


def _in_a_row(rules: Ruleset, left: dict[Side, int], side: Side) -> int:
    share = math.ceil(left[side] / (left[enemy_of(side)] + 1)) if rules.activation.surplus == "spread" else 1
    return min(left[side], max(rules.activation.per_go, share))


def _roll_off(play: Play) -> Side:
    while True:
        red, blue = (
            play.total(f"{play.table.called(it).does('rolls')} for the first go", purpose="contest", owner=it)
            for it in SIDES
        )
        if red != blue:
            winner: Side = "red" if red > blue else "blue"
            play.note(f"{play.table.called(winner).does('opens')} the round.")
            return winner


def _draw(play: Play[Ruleset], idle: Go, left: dict[Side, int]) -> Go:
    """Red's come first, then Blue's, then those that end the round. Cards are sorted, since the order of
    the stands would tell when a revealed one was added.
    """
    activation = play.rules.activation
    items: list[tuple[str, Side | None, str | None]] = []
    for side in SIDES:
        if activation.method == "bag":
            items += [(play.table.called(side).name, side, None)] * left[side]
        elif left[side]:
            units = sorted(waiting_units(play.table, side), key=lambda it: unit_key(it[0]))
            items += [(f"{unit_label(it[0])} ({play.table.called(side).name})", side, unit_key(it[0])) for it in units]
    items += [(_STOP, None, None)] * activation.stops
    names = [name for name, _, _ in items]
    label = f"Draw from the bag ({_faces(names)})" if activation.method == "bag" else "Turn up an activation card"
    if len(set(items)) > 1:
        _, drawn, unit = items[draw_one(play, label, names)]
    else:
        _, drawn, unit = items[0]
        play.note(f"Only {names[0]} is left to draw.")
    return idle.replace(side=drawn, held=1, unit=unit) if drawn else idle.replace(stopped=True)


def _faces(names: Sequence[str]) -> str:
    """Such as "1–5 Red, 6–9 Blue", so that a real bag can be used with real dice."""
    counts, first, ranges = Counter(names), 1, []
    for name, count in counts.items():
        ranges.append(f"{first}–{first + count - 1} {name}" if count > 1 else f"{first} {name}")
        first += count
    return ", ".join(ranges)
