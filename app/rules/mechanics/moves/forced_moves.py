"""Short moves that the rules make: a gun pushed by hand, and stands that give ground."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import ClassVar, Literal, TypeVar

from app.battle.engine.play import Play
from app.battle.measure.ranges import within
from app.battle.model.pieces.stand import Stand
from app.battle.model.prompt import Option
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.movement.going import passage
from app.battle.movement.movement import Movement
from app.battle.resolving.rule_system import RuleSystem
from app.core.messages import message, objection, stated
from app.core.time_checks import check_time
from app.geometry.bearings import offset, spin
from app.geometry.outline import base_outline, base_reach, overlaps
from app.geometry.shapes import Pose, Slide
from app.rules.core.distance_text import too_far
from app.rules.core.order import OrderRule
from app.rules.core.sheet import Control
from app.rules.core.shot import Call

_WAYS = {"forward": 0, "right": 90, "back": 180, "left": 270}
# A move that has no room is shortened by this many inches at a time.
_STEP = 0.25

S_contra = TypeVar("S_contra", bound=RuleSystem, contravariant=True)


class Push(OrderRule[S_contra]):
    """A system says how far a gun may be pushed in a turn, and adds its own objections."""

    id: ClassVar[str] = "push"
    name: ClassVar[str] = "Push the gun"
    stands: ClassVar[Literal["none", "stand", "unit"]] = "stand"

    def reach(self, rules: S_contra) -> float:
        raise NotImplementedError

    def controls(self, rules: S_contra, table: Table, side: Side, stands: Sequence[Stand]) -> Sequence[Control]:
        ways, reach = tuple(Option(value=way, label=way.title()) for way in _WAYS), self.reach(rules)
        return (
            Control(id="way", label="Which way", kind="choice", default="forward", options=ways),
            Control(id="inches", label="Distance", kind="number", default=reach, least=0, most=reach, whole=False),
        )

    def objections(self, table: Table, call: Call[S_contra]) -> Iterator[str]:
        (gun,), reach = call.stands, self.reach(call.rules)
        if not within(gun.moved + call.options.number("inches"), reach):
            yield objection(
                "distance",
                message(
                    "{} has moved {} this turn, and may be pushed only {} in all.",
                    gun.name,
                    too_far(gun.moved),
                    stated(reach),
                ),
            )

    def warnings(self, play: Play[S_contra], call: Call[S_contra]) -> Iterator[str]:
        movement = self._movement(play, call)
        for journey in movement.journeys(movement.routes):
            yield from journey.warnings

    def carry_out(self, play: Play[S_contra], call: Call[S_contra]) -> None:
        play.rules.move(play, self._movement(play, call))

    def _movement(self, play: Play[S_contra], call: Call[S_contra]) -> Movement:
        (gun,) = call.stands
        leg = _slide(gun.facing + _WAYS[call.options.text("way")], call.options.number("inches"))
        return Movement(play, {gun.id: (leg,)})


def give_ground(play: Play, stands: Sequence[Stand], inches: float) -> None:
    """Each goes straight back, using none of its own move. One whose centre would leave the table is lost."""
    if not inches:
        return
    _retire(play, [stand for stand in stands if not stand.hidden], inches)
    for stand in stands:
        if stand.hidden:
            play.apart(stand, partial(_retire, play, [stand], inches))


def _retire(play: Play, stands: Sequence[Stand], inches: float) -> None:
    surface, going = play.table.setup.table, {stand.id for stand in stands}
    others = [other for other in play.table.in_play() if other.id not in going and not other.hidden]
    routes = {}
    for stand in stands:
        if not play.table.now(stand).in_play:
            continue
        if not (room := room_to_go(play.table, [stand], stand.facing + 180, inches, others)):
            continue
        leg = _slide(stand.facing + 180, room)
        if 0 <= stand.x + leg.dx <= surface.width and 0 <= stand.y + leg.dy <= surface.depth:
            routes[stand.id] = (leg,)
        else:
            play.affect(stand, "driven off the table", remove=True)
    if routes:
        assumes = "Leaves out any template that a stand meets as it gives ground."
        play.aftermath(assumes, Movement(play, routes, "forced").advance)


def room_to_go(
    table: Table,
    stands: Sequence[Stand],
    way: float,
    inches: float,
    others: Sequence[Stand],
    fits: Callable[[float], bool] = lambda _: True,
) -> float:
    """As `until_clear`, but they stop short of impassable ground, and of any distance that `fits` refuses."""
    for steps in range(math.ceil(inches / _STEP), -1, -1):
        clear = until_clear(stands, way, min(steps * _STEP, inches), others)
        if fits(clear) and not any(passage(table, it, [_slide(way, clear)]).first("impassable") for it in stands):
            return clear
    return 0


def until_clear(stands: Sequence[Stand], way: float, inches: float, others: Sequence[Stand]) -> float:
    """How far stands go together on that bearing. If one would end on top of another stand, they go on through it."""
    back, lane = spin(way), []
    for stand, other in product(stands, others):
        dx, dy, room = other.x - stand.x, other.y - stand.y, base_reach(stand.base) + base_reach(other.base)
        if abs(dx * back.real + dy * back.imag) < room:
            lane.append((stand, other, dx * back.imag - dy * back.real, room))

    def is_taken(inches: float) -> bool:
        return any(
            overlaps(base_outline(stand.base, Pose(*offset(stand.point, way, inches), stand.facing)), other.outline)
            for stand, other, along, room in lane
            if abs(along - inches) < room
        )

    while is_taken(inches):
        check_time()
        inches += max(base_reach(stand.base) for stand in stands) / 2
    return inches


def _slide(bearing: float, inches: float) -> Slide:
    dx, dy = offset((0, 0), bearing, inches)
    return Slide(dx=dx, dy=dy)
