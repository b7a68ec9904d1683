"""Units act one at a time, in the sequence that the rules' `activation` gives."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from app.battle.engine.play import Play
from app.battle.model.clock import Go, Phase
from app.battle.model.pieces.stand import Stand
from app.battle.model.prompt import Question
from app.battle.model.seats import SIDES, Side, enemy_of
from app.battle.model.table import Table
from app.battle.model.unit import Unit, by_unit, unit_key, unit_label
from app.battle.movement.movement import Movement
from app.core.messages import message, objection, stated
from app.rules.core.mechanic import Mechanic
from app.rules.core.shot import Shot
from app.rules.mechanics.furniture.activation_orders import Activate, Lead, by_order, in_range, reach_of
from app.rules.mechanics.furniture.amounts import rolled_amount
from app.rules.mechanics.furniture.counters import add_to_counter, collect_gains
from app.rules.mechanics.furniture.rounds import (
    ACTED,
    ACTIVE,
    OPENS,
    go_of,
    has_acted,
    is_active,
    round_of,
    set_opener,
    use_up,
    waiting_units,
)
from app.rules.mechanics.furniture.sequence import (
    DRAWN,
    activations_left,
    any_activations_left,
    decide_go,
    in_round,
    present_go,
    set_go,
)
from app.rules.mechanics.furniture.tokens import KEPT, add_token, token_count
from app.rules.mechanics.unit_state import part_key, remember_all
from app.rules.ruleset import Ruleset


class Activations(Mechanic[Ruleset]):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__(rules)
        if rules.activation.method != "none":
            self.orders = (Activate(), Lead()) if rules.activation.leader_stat else (Activate(),)

    @cached_property
    def _needs_order(self) -> bool:
        return by_order(self.rules)

    # The round

    def phase_begins(self, play: Play[Ruleset], phase: Phase) -> None:
        if in_round(self.rules, play.table):
            for part in by_unit((it for it in play.table.stands.values() if KEPT in it.memory), part_key):
                use_up(play, [it for it in part if token_count([it], str(it.memory[KEPT]))])
                play.change(put=[_forgetting(play.table.now(it), KEPT) for it in part])

    def phase_ends(self, play: Play[Ruleset], phase: Phase) -> None:
        if not in_round(self.rules, play.table):
            return
        for side in SIDES:
            self._finish(play, side)
        opened = next((side for side in SIDES if OPENS.get(play.table, side)), None)
        if self.rules.activation.opens == "take_turns" and opened:
            set_opener(play, enemy_of(opened))
        elif self.rules.activation.opens == "first_finished" and (first := go_of(play.table).finished):
            set_opener(play, first)
        # A hidden unit is not asked, since the wait for its answer would give it away.
        for unit in by_unit(it for it in play.table.in_play() if not it.hidden) if self.rules.activation.keeps else ():
            self._offer_to_keep(play, unit)

    def to_act(self, table: Table) -> Sequence[Side] | None:
        side = present_go(self.rules, table).side if in_round(self.rules, table) else None
        return (side,) if side else None

    def end_activation(self, play: Play[Ruleset], side: Side) -> bool:
        rules = self.rules
        if not in_round(rules, play.table):
            return False
        go, playing = present_go(rules, play.table), any_activations_left(rules, play.table)
        self._finish(play, side)
        if not (go.side or playing):
            return False
        for each in SIDES if rules.counters else ():
            collect_gains(play, each)
        if go.side == side:
            set_go(play, go.replace(active=False) if go.active else self._passed(play, side, go))
            go = go_of(play.table)
            if not (go.finished or activations_left(rules, play.table, side)):
                set_go(play, go.replace(finished=side))
        decide_go(play)
        return True

    def end_go_label(self, table: Table, side: Side) -> str | None:
        if not in_round(self.rules, table):
            return None
        go, method = present_go(self.rules, table), self.rules.activation.method
        if go.side:
            draws = method in DRAWN and not go.held and any_activations_left(self.rules, table)
            return ("Done: draw the next" if draws else "End this activation") if go.active else "Pass this go"
        if not any_activations_left(self.rules, table):
            return "End the round"
        return {"bag": "Draw a die", "cards": "Turn up a card"}.get(method, "Roll for the first go")

    def hint(self, table: Table, side: Side) -> str | None:
        if not in_round(self.rules, table):
            return None
        go = present_go(self.rules, table)
        if go.side is None:
            if any_activations_left(self.rules, table):
                return f"{self.end_go_label(table, side)} to see who acts."
            if any(it.hidden and not has_acted(table, it) for it in table.in_play(side)):
                return "Your hidden units need not wait for a go. Move or fire with each, then end the round."
            return "No activations are left. End the round."
        if go.side != side or go.active:
            return None
        named = next((it[0] for it in waiting_units(table, side) if unit_key(it[0]) == go.unit), None)
        who = unit_label(named) if named else "a unit that has not acted"
        how = "move or fire with it" if not self.rules.unit_orders else "give it an order, or just move or fire"
        how = "give it an order" if self._needs_order else how
        return f"Your go. Select {who}, and {how}."

    # A unit's activation

    def is_activated(self, table: Table, stand: Stand) -> bool:
        return in_round(self.rules, table) and has_acted(table, stand)

    def objections_to_acting(self, table: Table, stand: Stand) -> Iterator[str]:
        if not in_round(self.rules, table) or is_active(table, stand):
            return
        go, name = present_go(self.rules, table), unit_label(stand)
        leader = table.stands.get(go.leader or "")
        if has_acted(table, stand):
            yield objection("already_done", f"{name} has already acted in this round.")
        elif go.side == enemy_of(stand.side):
            yield objection("not_your_go", f"It is {table.called(go.side).possessive} go.")
        elif stand.hidden:
            return
        elif go.side is None:
            yield objection("activation", f"{table.called(stand.side).does('has')} no activation to give {name}.")
        elif go.active:
            yield objection("activation", "Another unit is active. End its activation first.")
        elif go.unit not in (None, unit_key(stand)):
            yield objection("activation", f"The card is not for {name}.")
        elif leader and not leader.hidden and not in_range(self.rules, table, leader, self._in_view(table, stand)):
            reach = stated(reach_of(self.rules, table, leader))
            yield objection("range", message("{} is not within {} of {}.", name, reach, leader.name))

    def acts(self, play: Play[Ruleset], stands: Sequence[Stand]) -> None:
        for named in by_unit(map(play.table.now, stands)) if in_round(self.rules, play.table) else ():
            seen = [it for it in named if not it.hidden]
            if not has_acted(play.table, (seen or named)[0]):
                self._activate(play, (seen or named)[0])

    def objections(self, table: Table, shot: Shot[Ruleset]) -> Iterator[str]:
        if in_round(self.rules, table) and not shot.reaction:
            for unit in by_unit(shot.firers):
                yield from self._why_not(table, unit[0])

    def before_attack(self, play: Play[Ruleset], shot: Shot[Ruleset]) -> None:
        if in_round(self.rules, play.table) and not shot.reaction:
            play.for_the_record(lambda: self.acts(play, shot.firers))

    def move_warnings(self, table: Table, stand: Stand, distance: float) -> Iterator[str]:
        if in_round(self.rules, table):
            yield from self._why_not(table, stand)

    def during_move(self, play: Play[Ruleset], movement: Movement) -> None:
        """A move that draws a warning, such as one to make room, activates nobody."""
        for unit in by_unit(movement.stands) if in_round(self.rules, play.table) else ():
            if allowed := [it for it in unit if not any(self._why_not(play.table, play.table.now(it)))]:
                self.acts(play, allowed)

    def _why_not(self, table: Table, stand: Stand) -> Iterator[str]:
        reasons = list(self.objections_to_acting(table, stand))
        if self._needs_order and not (reasons or is_active(table, stand)):
            yield objection("activation", f"{unit_label(stand)} needs an order first.")
        yield from reasons

    def _in_view(self, table: Table, stand: Stand) -> list[Stand]:
        return [it for it in Unit.of(table, stand).stands if not it.hidden]

    def _activate(self, play: Play[Ruleset], stand: Stand) -> None:
        activation, go, now = self.rules.activation, present_go(self.rules, play.table), round_of(play.table)
        unit = [it for it in Unit.of(play.table, stand).stands if it.hidden or not stand.hidden]
        with play.openly():
            if not stand.hidden and go.side == stand.side and not go.active:
                set_go(play, go.replace(held=go.held - 1, active=True, unit=None))
                if activation.method == "points" and activation.counter:
                    collect_gains(play, stand.side)
                    add_to_counter(play, stand.side, activation.counter, -activation.cost)
            remember_all(play, unit, lambda _: {ACTED: now, ACTIVE: now})
            # Where units have orders, the log gives the order instead.
            if not (self._needs_order or self.rules.unit_orders):
                play.note(f"{unit_label(stand)} is activated.", stand)
        self.rules.activation_begins(play, [play.table.now(it) for it in unit])

    def _finish(self, play: Play[Ruleset], side: Side) -> None:
        active = (it for it in play.table.stands.values() if it.side == side and is_active(play.table, it))
        for part in by_unit(list(active), part_key):
            play.change(put=[_forgetting(play.table.now(it), ACTIVE) for it in part])
            if living := [now for now in map(play.table.now, part) if now.in_play]:
                play.apart(living[0], partial(self.rules.activation_ends, play, living))

    def _passed(self, play: Play[Ruleset], side: Side, go: Go) -> Go:
        """A card's unit loses its activation, and a leader's spare dice go back. Any other pass costs one."""
        play.note(f"{play.table.called(side).does('passes')}.")
        if go.leader:
            return go.replace(held=0, leader=None)
        if go.unit:
            use_up(play, [it for it in play.table.in_play(side) if unit_key(it) == go.unit])
            return go.replace(held=0, unit=None)
        return go.replace(held=0, passed=(*go.passed, *[side] * go.held))

    def _offer_to_keep(self, play: Play[Ruleset], part: Sequence[Stand]) -> None:
        rules, first = self.rules, part[0]
        key = next((key for key in rules.activation.keeps if token_count(part, key)), None)
        if key is None:
            return
        name, keep = unit_label(first), rules.activation.keeps[key]
        text = f"Keep {name} on {rules.tokens[key].name}, in place of its next activation?"
        if play.ask(
            first.side, Question(kind="confirm", routine="keep_order", text=text, default=False, at=first.point)
        ):
            remember_all(play, part, lambda _: {KEPT: key})
            play.note(f"{name} stays on {rules.tokens[key].name}.", first)
            if keep.sheds and token_count(part, keep.sheds):
                label = f"{name} sheds {rules.tokens[keep.sheds].name}"
                add_token(play, part, keep.sheds, -rolled_amount(play, keep.dice, label, first.side))


def _forgetting(stand: Stand, key: str) -> Stand:
    return stand.replace(memory={name: it for name, it in stand.memory.items() if name != key})
