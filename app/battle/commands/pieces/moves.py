"""Moving stands. A move is never refused for its phase or its length: it warns."""

import math
from typing import Annotated, ClassVar, Literal

from pydantic import Field, StrictBool, StrictInt

from app.battle.commands.command import Command
from app.battle.commands.pieces.stands import Placings
from app.battle.engine.play import Play
from app.battle.engine.rights import on_the_table, own_stands
from app.battle.model.pieces.stand import Stand
from app.battle.model.preview import ForeseenTrigger, MovePreview
from app.battle.movement.going import passage
from app.battle.movement.movement import Legs, Movement, contacts
from app.battle.resolving.resolution import Resolution
from app.core.refusal import not_now, too_large
from app.core.time_checks import in_time
from app.core.values import MAX_LEGS, Ids
from app.geometry.outline import base_outline, base_reach, overlaps
from app.geometry.path import travelled
from app.geometry.shapes import Inches, Leg, Pose, Slide, Turn

# Stands times legs, in one move.
MAX_STEPS = 100_000
# A preview looks for overlaps only when so few stands move.
_OVERLAP_CHECKED = 200


class _Moving(Command):
    seen: StrictInt | None = Field(None, description="A seq: refuse if any of the stands has moved since.")
    tidy: StrictBool = Field(
        False,
        description="A short adjustment of the last move, spared by the templates that that move set off. "
        "One longer than a stand's `tidy` is an ordinary move.",
    )
    z: Inches | None = Field(None, description="The height to climb to. By default stands follow the ground.")

    rehearsed: ClassVar[bool] = True

    def routes(self, play: Play) -> list[tuple[Stand, Legs]]:
        raise NotImplementedError

    def decide(self, play: Resolution) -> None:
        movement = self.movement(play)
        if self.seen is not None:
            for stand in movement.stands:
                moved = play.battle.last_moved.get(stand.id)
                if moved and moved[play.seat].seq > self.seen:
                    raise not_now(f"{stand.name} has moved since you picked it up.", "stale")
        play.rules.move(play, movement)

    def preview(self, play: Resolution) -> MovePreview:
        movement = self.movement(play)
        journeys = movement.journeys(movement.routes)
        met = contacts(play, movement.stands, movement.routes, spare_met=movement.kind == "tidy")
        ends = [(play.table.stands[at.stand], Pose(at.x, at.y, at.facing)) for at in journeys[:_OVERLAP_CHECKED]]
        ways = {it.id: passage(play.table, it, movement.routes[it.id]) for it in in_time(movement.stands)}
        return MovePreview(
            triggers=tuple(
                ForeseenTrigger(template=it.template.id, stand=it.stand.id, distance=it.distance, **it.pose._asdict())
                for it in met
            ),
            distance=max(journey.distance for journey in journeys),
            cost=max(journey.used for journey in journeys),
            allowances={
                it.id: play.rules.route_allowance(play.table, it, movement.routes[it.id])
                for it in in_time(movement.stands)
            },
            going={key: way.stretches for key, way in ways.items() if way.stretches},
            warnings=tuple(dict.fromkeys(warning for journey in journeys for warning in journey.warnings)),
            lengths={text: parts for journey in journeys for text, parts in (journey.lengths or {}).items()},
            overlaps=tuple(
                other.id
                for other in in_time(_around(ends, play.table.in_play()))
                if other.id not in movement.routes and any(_lands_on(stand, end, other) for stand, end in ends)
            ),
        )

    def movement(self, play: Play) -> Movement:
        routes = self.routes(play)
        if sum(len(legs) for _, legs in routes) > MAX_STEPS:
            raise too_large(f"Stands times legs may come to {MAX_STEPS:,} in one move. Move fewer at a time.")
        tidy = self.tidy and all(travelled(it.base, it.pose, legs) <= it.tidy + 1e-9 for it, legs in routes)
        return Movement(play, {stand.id: legs for stand, legs in routes}, "tidy" if tidy else "move", self.z)


class Move(_Moving):
    """Moves stands as one rigid body."""

    type: Literal["move"] = "move"
    stands: Ids
    legs: Annotated[tuple[Leg, ...], Field(min_length=1, max_length=MAX_LEGS)]

    def routes(self, play: Play) -> list[tuple[Stand, Legs]]:
        return [(stand, self.legs) for stand in on_the_table(own_stands(play, self.stands))]


class Arrange(_Moving):
    """Changes formation: each stand turns on the spot and then goes straight to its own place."""

    type: Literal["arrange"] = "arrange"
    stands: Placings

    def routes(self, play: Play) -> list[tuple[Stand, Legs]]:
        placings = {placing.stand: placing for placing in self.stands}
        routes: list[tuple[Stand, Legs]] = []
        for stand in on_the_table(own_stands(play, placings)):
            to = placings[stand.id]
            turn = 0.0 if to.facing is None else (to.facing - stand.facing + 180) % 360 - 180
            routes.append((stand, (Turn(turn=turn, about=stand.point), Slide(dx=to.x - stand.x, dy=to.y - stand.y))))
        return routes


def _around(ends: list[tuple[Stand, Pose]], others: list[Stand]) -> list[Stand]:
    """Those that reach into one circle round all the moved bases, which spares most a test against each."""
    centre = ends[0][1][:2]
    radius = max(math.dist(centre, end[:2]) + base_reach(stand.base) for stand, end in ends) + 0.01
    return [it for it in others if math.dist(centre, (it.x, it.y)) < radius + base_reach(it.base)]


def _lands_on(stand: Stand, end: Pose, other: Stand) -> bool:
    near = math.dist(end[:2], other.point) < base_reach(stand.base) + base_reach(other.base)
    return near and overlaps(base_outline(stand.base, end), other.outline)
