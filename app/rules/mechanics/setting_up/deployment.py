"""Setting up: a roll-off, then objective markers and units placed by each side in turn.

Hidden stands deploy outside the sequence, so that whose turn it is tells nothing of them.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal

from pydantic import JsonValue

from app.battle.engine.play import Play
from app.battle.events.fire import RulesApplied
from app.battle.model.clock import Phase
from app.battle.model.pieces.marker import Marker
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.terrain import Terrain, terrain_of
from app.battle.model.prompt import Option, Question
from app.battle.model.seats import SIDES, Side, enemy_of
from app.battle.model.table import Changes, Table
from app.battle.model.typed_values import Values
from app.battle.model.unit import by_unit
from app.battle.script.entry import EntryZone, reinforcements
from app.battle.victory.conditions import objectives
from app.core.messages import message, objection, stated
from app.core.refusal import not_now
from app.geometry.shapes import Point
from app.rules.conditions.situation import Situation
from app.rules.core.mechanic import Mechanic
from app.rules.core.memory import Flag, Tally
from app.rules.core.order import OrderRule
from app.rules.core.sheet import Control
from app.rules.core.shot import Call
from app.rules.mechanics.furniture.rounds import set_opener
from app.rules.mechanics.setting_up.first_turn import awaits_first_turn, call_for_first_turn, roll_off
from app.rules.mechanics.units.unit_facts import rolled
from app.rules.ruleset import Ruleset

LongEdge = Literal["north", "south"]

_EDGE, _ZONE = "deploys_from", "deployment_zone"
_WON, _IS_NEXT, _IS_DONE = Flag("won_roll_off"), Flag("deploys_next"), Flag("has_deployed")
# Both sides keep the same count.
_MARKERS = Tally("markers_to_place")
_EDGES = (Option(value="south", label="The bottom edge"), Option(value="north", label="The top edge"))
# Places for a marker are looked for at every so many inches.
_GRID = 3


def edge_of(table: Table, side: Side) -> LongEdge | None:
    """None before the roll-off."""
    edges: dict[str, LongEdge] = {"north": "north", "south": "south"}
    return edges.get(Values(table.force(side).memory).text(_EDGE))


def zone_of(rules: Ruleset, table: Table, side: Side) -> EntryZone:
    size, depth = table.setup.table, rules.deployment.depth
    top = 0 if edge_of(table, side) == "north" else size.depth - depth
    return EntryZone(0, top, size.width, top + depth)


def to_place(table: Table) -> Side | None:
    """Whose turn it is, while the sides are setting up."""
    return next((side for side in SIDES if _IS_NEXT.get(table, side)), None)


def is_setting_up(rules: Ruleset, table: Table) -> bool:
    return bool(rules.deployment.depth) and bool(
        to_place(table) or _awaits_roll_off(rules, table) or _lacks_army(rules, table) or awaits_first_turn(table)
    )


def _is_untouched(rules: Ruleset, table: Table) -> bool:
    """Either side's first phase will do, since a rewind does not take back a change in who goes first."""
    firsts = {next((it.id for it in rules.phases if it.side in (None, side)), None) for side in SIDES}
    at_the_start = table.clock.reached.turn == 1 and table.clock.reached.phase in firsts
    return at_the_start and not edge_of(table, "red") and all(it.hidden for it in table.in_play())


def _awaits_roll_off(rules: Ruleset, table: Table) -> bool:
    return _is_untouched(rules, table) and all(undeployed(table, it) for it in SIDES)


def _lacks_army(rules: Ruleset, table: Table) -> Side | None:
    """The side for whose army the other's is waiting in reserve."""
    lacking = [it for it in SIDES if not undeployed(table, it)] if _is_untouched(rules, table) else []
    return lacking[0] if len(lacking) == 1 else None


def markers_left(table: Table) -> int:
    return _MARKERS.get(table, "red")


def undeployed(table: Table, side: Side) -> list[Stand]:
    """Reinforcements keep to their own timetable."""
    later = {key for item in reinforcements(table, side) for key in item.stands}
    own = (it for it in table.stands.values() if it.side == side and it.id not in later)
    return [it for it in own if it.reserve and not (it.removed or it.aboard or it.hidden)]


class RollOff(OrderRule[Ruleset]):
    id = "roll-off"
    name = "Roll off to deploy"
    help = "The winner picks an edge and places first. The sides then take turns to place."
    use = "ready"

    def offered(self, rules: Ruleset, table: Table, side: Side, stands: Sequence[Stand]) -> bool:
        return _awaits_roll_off(rules, table)

    def objections(self, table: Table, call: Call[Ruleset]) -> Iterator[str]:
        if edge_of(table, call.side):
            yield objection("already_done", "The sides have already rolled off.")
        elif not all(it.hidden for it in table.in_play()):
            yield objection("phase", "The roll-off comes before any unit is on the table.")

    def carry_out(self, play: Play[Ruleset], call: Call[Ruleset]) -> None:
        play.aftermath("Each side is as likely to win.", lambda: self.begin(play))

    def begin(self, play: Play[Ruleset]) -> None:
        winner = roll_off(play, "Roll-off")
        text, usual = "You won the roll-off. Which edge is yours?", "south" if winner == "red" else "north"
        edge = str(play.ask(winner, Question(kind="choice", text=text, options=_EDGES, default=usual)))
        who, where = play.table.called(winner), "top" if edge == "north" else "bottom"
        play.note(f"{who.does('wins')} the roll-off, and {who.verb('takes')} the {where} edge.")
        dice = Situation(play.table, None).amount(play.rules.deployment.markers)
        markers = 0 if objectives(play.table) else rolled(play, "Objective markers", dice, winner)
        for side in SIDES:
            own = edge if side == winner else "south" if edge == "north" else "north"
            won = side == winner or None
            play.remember(side, **{_EDGE: own, _WON.key: won, _MARKERS.key: markers, _IS_DONE.key: None})
        play.change(put=[_mark_zone(play, side) for side in SIDES])
        if play.table.clock.done:
            # A side that ended its go while it waited for the other's army has not given up the first round.
            play.emit(RulesApplied(changes=Changes(clock=play.table.clock.replace(done=()))))
        set_opener(play, winner)
        _pass_to(play, winner)


class PlaceObjective(OrderRule[Ruleset]):
    id = "place-objective"
    name = "Place an objective"
    help = "Outside both deployment zones, and away from the other markers."
    use = "ready"

    def offered(self, rules: Ruleset, table: Table, side: Side, stands: Sequence[Stand]) -> bool:
        return markers_left(table) > 0 and to_place(table) == side

    def controls(self, rules: Ruleset, table: Table, side: Side, stands: Sequence[Stand]) -> Sequence[Control]:
        spot = _free_spot(rules, table)
        default = list[JsonValue](spot) if spot else None
        return (Control(id="at", label="Where", kind="point", default=default, required=True),)

    def objections(self, table: Table, call: Call[Ruleset]) -> Iterator[str]:
        if not self.offered(call.rules, table, call.side, ()):
            yield objection("phase", f"It is not {table.called(call.side).possessive} turn to place a marker.")
        yield from _misplaced(call.rules, table, _point(call))

    def carry_out(self, play: Play[Ruleset], call: Call[Ruleset]) -> None:
        if not markers_left(play.table):
            raise not_now("There is no marker left to place.")
        (x, y), label = _point(call), f"Objective {len(objectives(play.table)) + 1}"
        marker = Marker(id=play.new_id(), kind="objective", label=label, x=x, y=y)
        play.change(put=[marker], text=f"{play.table.called(call.side).does('places')} {label}.")
        left = markers_left(play.table) - 1 if _free_spot(play.rules, play.table) else 0
        for side in SIDES:
            _MARKERS.set(play, side, left)
        _pass_to(play, enemy_of(call.side) if left else next(it for it in SIDES if _WON.get(play.table, it)))


class AlternateDeployment(Mechanic[Ruleset]):
    """It must come before any other mechanic that says whose go it is."""

    def __init__(self, rules: Ruleset) -> None:
        super().__init__(rules)
        self.orders = (RollOff(), PlaceObjective()) if rules.deployment.depth else ()

    def to_act(self, table: Table) -> Sequence[Side] | None:
        if self.orders and _awaits_roll_off(self.rules, table):
            return SIDES
        side = (to_place(table) or _lacks_army(self.rules, table)) if self.orders else None
        return (side,) if side else None

    def deployed(self, play: Play[Ruleset], stands: Sequence[Stand]) -> None:
        stands = [it for it in map(play.table.now, stands) if not it.hidden]
        if not (self.orders and (side := to_place(play.table)) and stands):
            return
        with play.concerning(stands[0]):
            play.refuse_unless_overridden(self._faults(play.table, side, stands))
        units = {it.unit for it in stands} - {None}
        if stands[0].side == side and not any(it.unit in units for it in undeployed(play.table, side)):
            _pass_to(play, enemy_of(side))

    def end_activation(self, play: Play[Ruleset], side: Side) -> bool:
        if self.orders and _awaits_roll_off(self.rules, play.table):
            RollOff().begin(play)
            return True
        if to_place(play.table) != side:
            return False
        if not markers_left(play.table):
            _IS_DONE.set(play, side, True)
            who = play.table.called(side)
            play.note(f"{who.does('keeps')} {who.its} other units in reserve.")
        _pass_to(play, enemy_of(side))
        return True

    def end_go_label(self, table: Table, side: Side) -> str | None:
        if self.orders and _awaits_roll_off(self.rules, table):
            return "Roll off"
        if to_place(table) != side:
            return None
        return "Pass" if markers_left(table) else "Finish deploying"

    def phase_ends(self, play: Play[Ruleset], phase: Phase) -> None:
        if to_place(play.table):
            _finish(play)

    def objections_to_acting(self, table: Table, stand: Stand) -> Iterator[str]:
        if self.orders and to_place(table):
            yield objection("phase", "The sides are still deploying.")

    def move_warnings(self, table: Table, stand: Stand, distance: float) -> Iterator[str]:
        yield from self.objections_to_acting(table, stand)

    def hint(self, table: Table, side: Side) -> str | None:
        if self.orders and _awaits_roll_off(self.rules, table):
            return "Both armies are here. Roll off to deploy."
        if self.orders and (lacking := _lacks_army(self.rules, table)):
            if lacking == side:
                return "Only an army that is in reserve and not hidden rolls off to deploy."
            whose = table.called(lacking).possessive
            return f"Waiting for {whose} army, to roll off. To do without, bring your units on from the Forces tab."
        if not (self.orders and (placing := to_place(table))):
            return None
        if placing != side:
            return (
                f"Waiting for {table.called(placing)} to place {'an objective' if markers_left(table) else 'a unit'}."
            )
        if left := markers_left(table):
            return f"Place an objective: {left} to go."
        return "Deploy one unit: choose it under Orders, and click in your zone. Any that you leave stay in reserve."

    def _faults(self, table: Table, side: Side, stands: Sequence[Stand]) -> Iterator[str]:
        own = stands[0].side
        if markers_left(table):
            yield objection("phase", "The objective markers are placed first.")
        elif own != side:
            yield objection("phase", f"It is {table.called(side).possessive} turn to deploy a unit.")
        if len(by_unit(stands)) > 1 and not _has_finished(table, enemy_of(own)):
            yield objection("phase", "The sides deploy one unit at a time.")
        zone = zone_of(self.rules, table, own)
        if not all(zone.holds(box[:2]) and zone.holds(box[2:]) for box in (it.outline.bounds for it in stands)):
            who, depth = table.called(own), stated(self.rules.deployment.depth)
            text = message("{} within {} of {} own edge.", who.does("deploys"), depth, who.its)
            yield objection("entry_edge", text)


def _has_finished(table: Table, side: Side) -> bool:
    return _IS_DONE.get(table, side) or not undeployed(table, side)


def _pass_to(play: Play[Ruleset], side: Side) -> None:
    """A side with nothing left to place is passed over."""
    table = play.table
    able = [it for it in (side, enemy_of(side)) if markers_left(table) or not _has_finished(table, it)]
    if not able:
        _finish(play)
        call_for_first_turn(play)
    for each in SIDES if able else ():
        _IS_NEXT.set(play, each, each == able[0])


def _finish(play: Play[Ruleset]) -> None:
    for side in SIDES:
        play.remember(side, **{_IS_NEXT.key: None, _MARKERS.key: None})
    zones = [play.table.force(side).memory.get(_ZONE) for side in SIDES]
    play.change(drop=[it for it in play.table.terrain.values() if it.id in zones], text="Deployment is over.")


def _mark_zone(play: Play[Ruleset], side: Side) -> Terrain:
    west, north, east, south = zone_of(play.rules, play.table, side)
    outline = ((west, north), (east, north), (east, south), (west, south))
    zone = terrain_of(play.new_id(), "zone", side=side, outline=outline, locked=True)
    play.remember(side, **{_ZONE: zone.id})
    return zone


def _misplaced(rules: Ruleset, table: Table, point: Point) -> Iterator[str]:
    size, gap = table.setup.table, rules.deployment.marker_gap
    if not EntryZone(0, 0, size.width, size.depth).holds(point):
        yield objection("distance", "That is off the table.")
    if any(zone_of(rules, table, side).holds(point) for side in SIDES):
        yield objection("distance", "An objective goes outside both deployment zones.")
    if any(math.dist(point, (it.x, it.y)) <= gap for it in objectives(table)):
        yield objection("distance", message("Objectives must be more than {} apart.", stated(gap)))


def _free_spot(rules: Ruleset, table: Table) -> Point | None:
    """The allowed place nearest to the middle of the table, keeping to the centre line if it can."""
    width, depth = table.setup.table.width, table.setup.table.depth
    step = max(_GRID, width / 30, depth / 30)
    across, down = (range(-int(it / 2 / step) + 1, int(it / 2 / step)) for it in (width, depth))
    nearest = sorted(product(across, down), key=lambda it: (abs(it[1]), abs(it[0])))
    spots = ((width / 2 + x * step, depth / 2 + y * step) for x, y in nearest)
    return next((it for it in spots if not any(_misplaced(rules, table, it))), None)


def _point(call: Call[Ruleset]) -> Point:
    point = call.options.point("at")
    assert point
    return point
