"""A unit acts on an order. One that is dragged or fires without an order is given the obvious one."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from app.battle.engine.play import Play
from app.battle.model.clock import Phase
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.model.unit import by_unit, unit_label
from app.battle.movement.movement import Legs, Movement
from app.core.messages import objection, stated
from app.rules.core.mechanic import Mechanic, MoveLimit, StandMove
from app.rules.core.sheet import Readout
from app.rules.core.shot import Shot
from app.rules.mechanics.furniture.rounds import is_active, round_of, use_up
from app.rules.mechanics.opportunity_fire import watch
from app.rules.mechanics.unit_state import part_key, remember_all, set_status
from app.rules.mechanics.units.close_combat.charge import ChargeOrder
from app.rules.mechanics.units.close_combat.fight import FOUGHT
from app.rules.mechanics.units.giving_orders import HAS_SHOT, IMPLIED, GivenOrder, give_order, order_faults
from app.rules.mechanics.units.order_moves import (
    DEGREES_TURNED,
    arrived,
    degrees_in,
    implied_orders,
    move_faults,
    order_for,
)
from app.rules.mechanics.units.reactions import react
from app.rules.mechanics.units.spacing import ends_a_turn
from app.rules.mechanics.units.taking_tests import chance_to_pass, follow, is_needed
from app.rules.mechanics.units.unit_facts import (
    Stands,
    allowed_inches,
    engaged_with,
    living,
    orders_held,
    present_order,
    set_order,
    timely_orders,
)
from app.rules.ruleset import Ruleset


class UnitOrders(Mechanic[Ruleset]):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__(rules)
        self._orders = rules.unit_orders
        rows = (row for it in rules.attacks.values() if it.table for row in it.table.rows)
        self._imposed = {token for row in rows for token in row.status}
        self.orders = tuple((ChargeOrder if it.charge else GivenOrder)(rules, key) for key, it in self._orders.items())

    # The turn

    def phase_begins(self, play: Play[Ruleset], phase: Phase) -> None:
        """A unit that has kept its order to watch goes on watching."""
        tokens = {it.token for it in self._orders.values() if it.watches}
        for unit in by_unit((it for it in play.table.in_play() if tokens & {*it.status}), part_key) if tokens else ():
            watch(play, unit)

    def phase_ends(self, play: Play[Ruleset], phase: Phase) -> None:
        """An order's token ends with its side's turn, unless the rules' `tokens` say when it does."""
        ending = [it.token for it in self._orders.values() if it.token not in self.rules.tokens]
        if ending and ends_a_turn(self.rules, phase):
            for unit in by_unit((it for it in play.table.stands.values() if not it.removed), part_key):
                set_status(play, unit, clear=ending)

    # Shots

    def objections(self, table: Table, shot: Shot[Ruleset]) -> Iterator[str]:
        for unit in by_unit(shot.firers) if self._is_shooting(shot) and not shot.reaction else ():
            first = unit[0]
            for order in (self._orders[it] for it in orders_held(self.rules, first)):
                if not order.shoots:
                    yield objection("status", f"{unit_label(first)} cannot shoot on the order {order.name}.")
            if not implied_orders(self.rules, table, first, "firing"):
                yield from self._lacks_order(table, first, "firing")

    def prepared(self, play: Play[Ruleset], shot: Shot[Ruleset]) -> Shot[Ruleset] | None:
        if not (self._is_shooting(shot) and shot.firers):
            return shot
        for unit in (living(play.table, it[0]) for it in by_unit(shot.firers, part_key)):
            if unit and not self._ready_to_fire(play, unit, reaction=shot.reaction):
                return None
        if shot.target and self.rules.reactions and (target := living(play.table, shot.target)):
            react(play, target, shot.firers, "shooting")
        if shot.reaction:
            return shot
        table = play.table
        now = replace(shot, firers=tuple(map(table.now, shot.firers)), target=shot.target and table.now(shot.target))
        # What has been worked out about a shot is cached by its identity.
        return shot if (now.firers, now.target) == (shot.firers, shot.target) else now

    def after_losses(self, play: Play[Ruleset], shot: Shot[Ruleset], before: Table) -> None:
        if self._orders and self._imposed:
            play.for_the_record(lambda: self._impose_orders(play, before))

    def _impose_orders(self, play: Play[Ruleset], before: Table) -> None:
        """A result that gives an order's token gives that order, in place of any other and of the activation."""
        for stand in play.table.in_play():
            had = orders_held(self.rules, before.stands.get(stand.id, stand))
            for key in (it for it in orders_held(self.rules, stand) if it not in had):
                if self._orders[key].token in self._imposed:
                    use_up(play, unit := living(play.table, stand))
                    set_order(play, unit, key)

    def _is_shooting(self, shot: Shot[Ruleset]) -> bool:
        return bool(self._orders) and not self.rules.weapons[shot.weapon].melee

    def _ready_to_fire(self, play: Play[Ruleset], unit: Stands, *, reaction: bool) -> bool:
        rules, table, first = self.rules, play.table, unit[0]
        if reaction:
            fire = next((key for key, it in self._orders.items() if it.implied_by == "firing"), None)
            if fire and any(self._orders[it].watches for it in orders_held(rules, first)):
                play.for_the_record(
                    lambda: set_status(
                        play,
                        unit,
                        clear=[self._orders[it].token for it in orders_held(rules, first)],
                        add=[self._orders[fire].token],
                    )
                )
            return True
        key = next(iter(implied_orders(rules, table, first, "firing")), None)
        if not play.plays_out(weighable=False, assumes=""):
            if key and (test := self._orders[key].test) and is_needed(rules, table, unit, test):
                chance = play.once(lambda: chance_to_pass(rules, table, unit, test))
                play.assume(
                    f"Assumes that {unit_label(first)} passes its {rules.tests[test].name.lower()} ({chance:.0%})."
                )
                follow(play, unit, rules.tests[test].passed)
            return True
        with play.concerning(first):
            if key and not give_order(play, unit, key):
                return False
        remember_all(play, unit, lambda _: {IMPLIED.key: 0, HAS_SHOT.key: table.clock.turn})
        return True

    # Moves

    def allowance(self, table: Table, stand: Stand, inches: float | None) -> float | None:
        """With no order yet, that of the first which a move implies."""
        if not self._orders:
            return inches
        usual = (key for key, it in self._orders.items() if it.implied_by == "moving")
        keys = [*orders_held(self.rules, stand)[::-1], *implied_orders(self.rules, table, stand, "moving"), *usual]
        return allowed_inches(self.rules, self.rules.reader.situation(table, stand), keys[0]) if keys else inches

    def route_allowance(self, table: Table, stand: Stand, legs: Legs) -> float | None:
        key = order_for(self.rules, table, stand, legs) if self._orders else None
        return allowed_inches(self.rules, self.rules.reader.situation(table, stand), key) if key else None

    def waived_limits(self, table: Table, stand: Stand, distance: float) -> Collection[MoveLimit]:
        if not (self._orders and timely_orders(self.rules, table, stand.side)):
            return ()
        ordered = present_order(self.rules, table, stand) or implied_orders(self.rules, table, stand, "moving")
        return (MoveLimit.ALLOWANCE, MoveLimit.PHASE) if ordered else ()

    def move_warnings(self, table: Table, stand: Stand, distance: float) -> Iterator[str]:
        if not (self._orders and distance):
            return
        if HAS_SHOT.get(table, stand) and present_order(self.rules, table, stand) not in self._charges:
            yield "It has fired, so its move is over."
        elif stand.memory.get(FOUGHT) == round_of(table):
            yield "It has fought, so its move is over."
        elif not implied_orders(self.rules, table, stand, "moving"):
            yield from self._lacks_order(table, stand, "moving")

    def route_warnings(self, table: Table, stand: Stand, legs: Legs) -> Iterator[str]:
        if self._orders and (key := order_for(self.rules, table, stand, legs)):
            yield from move_faults(self.rules, self.rules.reader.situation(table, stand), key, legs)

    def joint_warnings(self, table: Table, routes: Mapping[str, Legs]) -> Mapping[str, str]:
        """If one stand must run, the whole unit does, and running may not suit the others' routes."""
        rules, found = self.rules, {}
        for movers in by_unit((table.stands[it] for it in routes), part_key) if self._orders else ():
            keys = {it.id: order_for(rules, table, it, routes[it.id]) for it in movers}
            key = self._for_all(keys.values())
            others = [it for it in movers if keys[it.id] != key]
            if not (key and others) or rules.objections_to_acting(table, movers[0]):
                continue
            for stand in others:
                if fault := next(move_faults(rules, rules.reader.situation(table, stand), key, routes[stand.id]), None):
                    found[stand.id] = fault
        return found

    def _for_all(self, keys: Collection[str | None]) -> str | None:
        """The order that a unit is given, when its stands' routes imply these."""
        return next((it for it in reversed(self._orders) if it in keys), None)

    def before_move(self, play: Play[Ruleset], movement: Movement) -> None:
        """A move out of the unit's turn is a correction, and implies nothing."""
        for movers in by_unit(movement.stands, part_key) if self._orders and movement.kind == "move" else ():
            rules, table, first = self.rules, play.table, movers[0]
            key = self._for_all({order_for(rules, table, it, movement.routes[it.id]) for it in movers})
            if key in (None, present_order(rules, table, first)) or rules.objections_to_acting(table, first):
                continue
            with play.concerning(first):
                obeys = give_order(play, living(table, first), key or "", implied=True)
            if not obeys:
                movement.halt(movers)
            elif key in self._charges:
                ends = [arrived(it, movement.routes[it.id]) for it in movers]
                for foes in by_unit(engaged_with(rules, table, ends)):
                    react(play, living(play.table, foes[0]), movers, "charge")

    def after_move(self, play: Play[Ruleset], moved: Sequence[StandMove]) -> None:
        limits = [limit for it in self._orders.values() for limit in it.steering]
        for stand, legs in moved if limits else ():
            at = self.rules.reader.situation(play.table, stand)
            if (degrees := degrees_in(legs)) and any(it.applies(at) for it in limits):
                DEGREES_TURNED.add(play, stand, degrees)

    @property
    def _charges(self) -> list[str]:
        return [key for key, it in self._orders.items() if it.charge]

    def _lacks_order(self, table: Table, stand: Stand, by: str) -> Iterator[str]:
        """For a unit that can be given no implied order."""
        timely = timely_orders(self.rules, table, stand.side)
        if timely and not present_order(self.rules, table, stand):
            usual = next((it for it in timely if self._orders[it].implied_by == by), None)
            reason = next(order_faults(self.rules, table, [stand], usual), None) if usual else None
            if reason or by == "moving" or not all(it in self._charges for it in timely):
                yield reason or objection("activation", f"{unit_label(stand)} needs an order first.")

    # What a player is shown

    def hint(self, table: Table, side: Side) -> str | None:
        stand = next((it for it in table.in_play(side) if is_active(table, it)), None) if self._orders else None
        if stand is None:
            return None
        name, key = unit_label(stand), present_order(self.rules, table, stand)
        if key is None:
            return f"{name} is active. Give it an order, or just move or fire with it."
        order, steps = self._orders[key], []
        done = HAS_SHOT.get(table, stand) or stand.memory.get(FOUGHT) == round_of(table)
        if not done and order.moves and not any(it.moved for it in living(table, stand)):
            steps.append("move")
        if not done and (order.shoots or order.charge):
            steps.append("fight" if order.charge else "shoot")
        return f"{name}, on {order.name}: {', then '.join([*steps, 'end its activation'])}."

    def readouts(self, table: Table, side: Side) -> Iterator[Readout]:
        """The moves that dice have decided."""
        rolled = {key for key, it in self._orders.items() if it.dice != "0" and not it.charge}
        for unit in by_unit(table.in_play(side)) if rolled else ():
            if present_order(self.rules, table, unit[0]) in rolled:
                inches = min(self.allowance(table, it, None) or 0 for it in unit)
                yield Readout(label=f"{unit_label(unit[0])} may move", value=stated(inches))

    def status_meanings(self, table: Table) -> Mapping[str, str]:
        return {it.token: it.help or it.name for it in self._orders.values() if it.token not in self.rules.tokens}
