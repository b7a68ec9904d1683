"""The places along a move at which an enemy may interrupt it."""

import math
from collections.abc import Callable, Sequence

from pydantic import JsonValue

from app.battle.engine.play import Play
from app.battle.model.pieces.stand import Stand
from app.battle.model.prompt import Question
from app.battle.model.seats import Side
from app.battle.model.table import Changes, Table
from app.battle.movement.movement import Movement
from app.core.time_checks import check_time
from app.geometry.path import moment_after, pose_at, travelled

# The path is searched for range and sight in steps of this many inches, or in this many steps if it is long.
_STEP, _STEPS = 0.25, 32

# Whether a watcher can fire on the movers, given the table with them at some place on the path.
CanFire = Callable[[Table, Sequence[Stand]], bool]


class MovePath:
    """A move, measured in the inches that its furthest traveller has gone."""

    def __init__(self, table: Table, movement: Movement, movers: Sequence[Stand]) -> None:
        self.table, self.routes = table, dict(movement.routes)
        self.tidying = movement.kind == "tidy"
        lengths = {it.id: travelled(it.base, it.pose, movement.routes[it.id]) for it in movers}
        self.movers = sorted(movers, key=lambda it: -round(lengths[it.id], 6))
        self.lead, self.length = self.movers[0], lengths[self.movers[0].id]

    def marks(self, grace: float) -> list[float]:
        """The places to try, once the movers have gone `grace` inches."""
        if self.length < grace:
            # A move made in short steps has its grace only once.
            if self.tidying or self.lead.moved + self.length < grace or not self.length:
                return []
            grace = math.floor(self.length * 100) / 100
        steps = max(min(math.ceil((self.length - grace) / _STEP), _STEPS), 1)
        return [
            max(math.floor((grace + (self.length - grace) * i / steps) * 100) / 100, grace) for i in range(steps + 1)
        ]

    def moment(self, inches: float) -> float:
        legs = self.routes[self.lead.id]
        moment = moment_after(self.lead.base, self.lead.pose, legs, inches)
        return len(legs) if moment is None else moment

    def movers_at(self, inches: float) -> list[Stand]:
        moment = self.moment(inches)
        return [it.model_copy(update=pose_at(it.pose, self.routes[it.id], moment)._asdict()) for it in self.movers]

    def exposed(self, inches: float, can_fire: CanFire) -> bool:
        check_time()
        there = self.movers_at(inches)
        return can_fire(self.table.changed(Changes.of(there)), there)

    def question(self, text: str, marks: Sequence[float], can_fire: CanFire) -> Question | None:
        """Asks for a place from the first to the last at which the movers are exposed, if there is any."""
        least = next((inches for inches in marks if self.exposed(inches, can_fire)), None)
        if least is None:
            return None
        most = next(inches for inches in reversed(marks) if self.exposed(inches, can_fire))
        stands, legs = tuple(it.id for it in self.movers), self.routes[self.lead.id]
        return Question(
            kind="path",
            routine="opportunity_fire",
            text=text,
            default=most,
            least=least,
            most=most,
            stands=stands,
            legs=legs,
        )

    def ask(self, play: Play, side: Side, watcher: str, question: Question, can_fire: CanFire) -> float | None:
        """The moment of the move at which the watcher fires; None if it lets the move pass."""

        def check(inches: JsonValue) -> str | None:
            blocked = isinstance(inches, int | float) and not self.exposed(inches, can_fire)
            return f"{watcher} has no range and sight there. Pick another point." if blocked else None

        inches = play.ask(side, question, check=check)
        return self.moment(inches) if isinstance(inches, int | float) else None
