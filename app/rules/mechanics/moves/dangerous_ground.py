"""Under `terrain_effects`, a stand rolls once a move for dangerous going. If it fails it bogs down there."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.battle.engine.play import Play
from app.battle.model.clock import Phase
from app.battle.model.going import GroundRules, terrain_effects
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.terrain import Terrain
from app.battle.model.table import Table
from app.battle.movement.going import passage
from app.battle.movement.movement import Legs, Movement
from app.battle.movement.warnings import ground_name
from app.geometry.parts import CONTACT
from app.geometry.path import legs_until, moment_after, pose_at
from app.geometry.shapes import Slide
from app.rules.core.mechanic import Mechanic, StandMove

BOGGED = "bogged down"
# In a stand's memory: the last turn for which it is bogged down.
_UNTIL = "bogged until"
# How far a stand gets into the ground that stops it, in inches.
_DEPTH = 0.5


class _Hazard(NamedTuple):
    """The first dangerous ground on a route, and the route of a stand that fails there. It has as many legs."""

    piece: Terrain
    route: Legs


class DangerousGround(Mechanic):
    def during_move(self, play: Play, movement: Movement) -> None:
        """It rolls as it sets out and its route is cut short, so other mechanics can still interrupt what is left."""
        ground = terrain_effects(play.table.rules)
        if ground is None or ground.safe_on == 1 or movement.kind != "move":
            return
        for stand in movement.stands:
            hazard = _hazard(play.table, stand, movement.routes[stand.id])
            if hazard and not _gets_through(play, ground, stand, hazard.piece):
                movement.routes[stand.id] = hazard.route

    def after_move(self, play: Play, moved: Sequence[StandMove]) -> None:
        """Only a stand that failed, and got that far, ends where its route was cut."""
        ground = terrain_effects(play.table.rules)
        if ground is None or ground.safe_on == 1:
            return
        for before, legs in moved:
            stand, hazard = play.table.now(before), _hazard(play.table, before, legs)
            if hazard and stand.in_play and math.dist(stand.point, pose_at(before.pose, hazard.route)[:2]) < CONTACT:
                play.remember(stand, **{_UNTIL: play.table.clock.turn + ground.bogged_turns})
                wounds = {"wounds": ground.bogged_wounds} if ground.bogged_wounds else None
                self.rules.give(play, stand, BOGGED, [BOGGED], wounds)

    def phase_begins(self, play: Play, phase: Phase) -> None:
        for stand in list(play.table.stands.values()):
            if isinstance(until := stand.memory.get(_UNTIL), int) and until < play.table.clock.turn:
                if BOGGED in stand.status:
                    play.affect(stand, "no longer bogged down", clear=[BOGGED])
                play.remember(stand, **{_UNTIL: None})

    def move_warnings(self, table: Table, stand: Stand, distance: float) -> Iterator[str]:
        if BOGGED in stand.status and _UNTIL in stand.memory:
            yield f"It is {BOGGED}."


def _hazard(table: Table, stand: Stand, legs: Legs) -> _Hazard | None:
    risky = passage(table, stand, legs).first("dangerous")
    if risky is None:
        return None
    stuck_at = min(risky.start + _DEPTH, (risky.start + risky.end) / 2)
    made = legs_until(legs, moment_after(stand.base, stand.pose, legs, stuck_at) or 0.0)
    return _Hazard(table.terrain[risky.terrain], (*made, *[Slide(dx=0, dy=0)] * (len(legs) - len(made))))


def _gets_through(play: Play, ground: GroundRules, stand: Stand, piece: Terrain) -> bool:
    """In double-blind play the roll is secret, or it would tell where a stand that leaves sight is going."""
    label = f"{ground_name(piece)}: dangerous going"
    with play.secretly(stand.side) if play.table.setup.double_blind else play.concerning(stand):
        return play.test(label, ground.safe_on, stand=stand, passed="gets through", failed="bogs down", purpose="check")
