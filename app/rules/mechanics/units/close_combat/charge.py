"""An order that takes a unit into contact with the enemy that its player names."""

import math
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from app.battle.engine.play import Play
from app.battle.measure.ranges import within
from app.battle.measure.sight import sees
from app.battle.model.pieces.stand import Stand
from app.battle.model.prompt import Option
from app.battle.model.roll import Faces, Roll
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.model.unit import by_unit, unit_key, unit_label
from app.battle.movement.movement import Legs, Movement
from app.core.messages import message, objection, stated
from app.core.refusal import malformed
from app.dice.need import or_more
from app.geometry.bearings import bearing, offset
from app.geometry.shapes import Slide
from app.rules.conditions.amounts import Amount
from app.rules.core.distance_text import too_far
from app.rules.core.sheet import Control
from app.rules.core.shot import Call
from app.rules.mechanics.furniture.rounds import round_of
from app.rules.mechanics.unit_state import remember_all, set_status
from app.rules.mechanics.units.close_combat.fight import Combat, blows, strikers
from app.rules.mechanics.units.closing import TOUCHING, Closing, ClosingMove, apart, routes_of
from app.rules.mechanics.units.giving_orders import GivenOrder, allow_move, give_order
from app.rules.mechanics.units.order_moves import ground_faults
from app.rules.mechanics.units.reactions import react
from app.rules.mechanics.units.unit_facts import (
    Stands,
    enemy_units,
    engaged_with,
    living,
    order_inches,
    orders_held,
    set_order,
    situations,
)
from app.rules.ruleset import Ruleset
from app.rules.unit_turn.orders import Charge

# In a stand's memory: the round in which its unit last declared a charge.
_DECLARED = "charged_in"


class ChargeOrder(GivenOrder):
    @property
    def charge(self) -> Charge:
        assert self.rule.charge
        return self.rule.charge

    def offered(self, rules: Ruleset, table: Table, side: Side, stands: Sequence[Stand]) -> bool:
        if not super().offered(rules, table, side, stands) or _has_declared(table, stands[0]):
            return False
        unit = living(table, stands[0])
        reach = self._reach(rules, table, unit)
        return any(within(apart(unit, them), reach) for them in enemy_units(table, side))

    def controls(self, rules: Ruleset, table: Table, side: Side, stands: Sequence[Stand]) -> Sequence[Control]:
        """The nearest enemy comes first. A unit is named by its first stand in play."""
        unit = living(table, stands[0]) if stands else []
        enemies = sorted(enemy_units(table, side), key=lambda them: apart(unit, them))
        options = tuple(Option(value=them[0].id, label=unit_label(them[0])) for them in enemies)
        nearest = options[0].value if options else None
        target = Control(id="target", label="Target", kind="choice", options=options, default=nearest, required=True)
        others = Control(id="others", label="Further targets", kind="stands", whose="enemy")
        return (target, others) if self.charge.several else (target,)

    def objections(self, table: Table, call: Call[Ruleset]) -> Iterator[str]:
        yield from super().objections(table, call)
        rules, unit, name = call.rules, living(table, call.stands[0]), unit_label(call.stands[0])
        if _has_declared(table, unit[0]):
            yield objection("already_done", f"{name} has already declared a charge.")
        faults = list(self._out_of_reach(rules, table, unit, targets := self._targets(table, call)))
        yield from faults
        inches, dice = self._sure(rules, table, unit)
        # With no dice to blame, a charge that cannot arrive must not cost the unit its turn.
        is_certain, left = all(targets) and not (faults or dice.dice), inches - self._spent(rules, unit[0])
        if is_certain and not self._arrivals(rules, table, unit, targets, left, 0)(0):
            text = f"{name} finds no way to {unit_label(targets[0][0])} within its move. Try dragging it there."
            yield objection("distance", text)

    def _out_of_reach(self, rules: Ruleset, table: Table, unit: Stands, targets: Sequence[Stands]) -> Iterator[str]:
        name, reach = unit_label(unit[0]), self._reach(rules, table, unit)
        for them in targets:
            if not within(away := apart(unit, them), reach):
                text = message(
                    "{} is {} away, and a charge reaches {}.", unit_label(them[0]), too_far(away), stated(reach)
                )
                yield objection("distance", text)
                continue
            if not self.charge.applies(rules.reader.situation(table, unit[0], them[0])):
                yield objection("status", f"{name} may charge {self.charge.condition_words}.")
            if self.charge.needs_sight and not any(sees(table, it, foe) for it in unit for foe in them):
                yield objection("sight", f"{name} cannot see {unit_label(them[0])}.")
            lead = min(unit, key=lambda it: apart([it], them))
            foe = min(them, key=lambda it: apart([lead], [it]))
            dx, dy = offset((0, 0), bearing(lead.point, foe.point), away)
            for fault in ground_faults(rules, rules.reader.situation(table, lead), self.id, (Slide(dx=dx, dy=dy),)):
                yield objection("distance", fault)

    def carry_out(self, play: Play[Ruleset], call: Call[Ruleset]) -> None:
        if len(by_unit(call.stands)) > 1:
            raise malformed("Charge with one unit at a time.")
        first, named = call.stands[0], [them[0] for them in self._targets(play.table, call)]
        unit, spent = living(play.table, first), self._spent(play.rules, first)
        remember_all(play, unit, lambda _: {_DECLARED: round_of(play.table)})
        if not give_order(play, unit, self.id):
            return
        for target in named if play.rules.reactions else ():
            play.aftermath(
                "Leaves out any fire at the chargers.",
                lambda target=target: react(play, living(play.table, target), unit, "charge"),  # type: ignore[misc]
            )
        unit, targets = living(play.table, first), [it for target in named if (it := living(play.table, target))]
        if not (unit and targets):
            return
        if not self._move(play, unit, targets, spent):
            play.note(f"The charge of {unit_label(first)} falls short.", first)
            if self.rule.dice != "0":
                set_status(play, unit, clear=[self.rule.token])
        elif self.charge.fights and play.rules.fight.weapon:
            self._fight(play, first, named[0])

    def _targets(self, table: Table, call: Call[Ruleset]) -> list[list[Stand]]:
        named = (table.stands[key] for key in (call.options.text("target"), *call.options.words("others")))
        return [living(table, it[0]) for it in by_unit(named)]

    def _spent(self, rules: Ruleset, stand: Stand) -> float:
        """A move under an order of an earlier phase takes nothing from the charge."""
        earlier = any(rules.unit_orders[it].phases != self.rule.phases for it in orders_held(rules, stand))
        return 0 if earlier else stand.moved

    def _sure(self, rules: Ruleset, table: Table, unit: Stands) -> tuple[float, Amount]:
        """The inches that it goes without dice, and the dice."""
        each = situations(rules, table, unit)
        dice = each[0].amount(self.rule.dice) or Amount()
        return min(order_inches(rules, at, self.id) for at in each) + dice.flat, dice._replace(flat=0)

    def _reach(self, rules: Ruleset, table: Table, unit: Stands) -> float:
        inches, dice = self._sure(rules, table, unit)
        most = inches + dice.most + self.charge.gap - self._spent(rules, unit[0])
        return max(min(most, self.charge.within or most), 0)

    def _move(self, play: Play[Ruleset], unit: Stands, targets: Sequence[Stands], spent: float) -> bool:
        """False if it cannot reach every target.

        Without dice it goes all the way, since only an override could be too far.
        """
        sure, dice = self._sure(play.rules, play.table, unit)
        needed = max(apart(unit, them) for them in targets) - self.charge.gap
        inches = sure - spent if dice.dice else max(sure - spent, needed)
        arrival = play.once(lambda: self._arrivals(play.rules, play.table, unit, targets, inches, dice.most))
        least = max(math.ceil(needed - inches - 1e-6), dice.dice)
        # The way round, and room for the whole unit, may need more than the gap does.
        scores = range(least, dice.most + 1)
        need = least if scores and arrival(least) else least + bisect(scores, False, key=lambda it: bool(arrival(it)))
        pips = self._roll(play, unit[0], dice, need) if dice.dice else 0
        if pips < need:
            if self.charge.closes_anyway and play.plays_out(weighable=False, assumes=""):
                self._fall_short(play, unit, targets, inches + pips)
            return False
        routes = routes_of(arrival(pips) or arrival(need))
        if play.plays_out(weighable=False, assumes=""):
            allow_move(play, unit, [it.moved + inches + pips for it in unit])
            if routes:
                play.rules.move(play, Movement(play, routes, coherent=self.charge.coherent))
        else:
            Movement(play, routes, "forced").advance()
        return True

    def _fall_short(self, play: Play[Ruleset], unit: Stands, targets: Sequence[Stands], inches: float) -> None:
        rules, table = play.rules, play.table
        closing = Closing(table, unit, targets, inches, lambda it: not engaged_with(rules, table, [it]))
        Movement(play, routes_of(closing.kept_together(inches)), "forced").advance()

    def _roll(self, play: Play[Ruleset], stand: Stand, dice: Amount, need: int) -> int:
        def read(faces: Faces) -> int:
            return play.simplified(sum(faces), lambda pips: need * (pips >= need))

        def says(pips: int) -> str:
            return "reaches" if pips >= need else "falls short"

        label, side = f"{self.name}: {unit_label(stand)}", stand.side
        return play.throw(
            Roll(label, read, dice.dice, dice.sides, need=or_more(need), says=says, purpose="move", owner=side)
        )

    def _arrivals(
        self, rules: Ruleset, table: Table, unit: Stands, targets: Sequence[Stands], inches: float, most: int
    ) -> Callable[[int], list[ClosingMove]]:
        """For a score on the dice, the stands' moves, or none if the charge cannot be made."""
        wanted = {unit_key(them[0]) for them in targets}

        def clear_of_others(stand: Stand) -> bool:
            return not self.charge.keeps_clear or all(
                unit_key(it) in wanted for it in engaged_with(rules, table, [stand])
            )

        def passable(stand: Stand, legs: Legs) -> bool:
            return not any(ground_faults(rules, rules.reader.situation(table, stand), self.id, legs))

        friends = rules.engagement.friends
        closing = Closing(table, unit, targets, inches + most, clear_of_others, passable=passable, friends=friends)

        @cache
        def arrival(pips: int) -> list[ClosingMove]:
            steps = closing.steps(inches + pips)
            ends = [it.end for it in steps]
            arrived = all(within(apart(ends, them), self.charge.gap or TOUCHING) for them in targets)
            return steps if arrived and not (self.charge.coherent and closing.stragglers(steps)) else []

        return arrival

    def _fight(self, play: Play[Ruleset], attacker: Stand, defender: Stand) -> None:
        rules, unit, foes = play.rules, living(play.table, attacker), living(play.table, defender)
        if not (unit and foes) or apart(unit, foes) > max(rules.engagement.range, TOUCHING):
            return
        if play.plays_out(weighable=False, assumes="Only the chargers' blows are weighed."):
            Combat(play, attacker, defender).fight()
        elif able := strikers(rules, unit, foes, rules.fight.pile_in + rules.fight.close_up):
            set_order(play, unit, self.id)
            rules.attack(play, blows(rules, play.table, [*map(play.table.now, able)], foes))


def _has_declared(table: Table, stand: Stand) -> bool:
    return stand.memory.get(_DECLARED) == round_of(table)
