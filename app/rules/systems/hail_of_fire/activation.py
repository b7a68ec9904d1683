"""Order Points, activations, and the check for Received Fire Points.

The points spent on activations are counted from the teams themselves. A tally in the side's memory would tell the
enemy of each hidden team that acts.
"""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.measure.ground import cover_at
from app.battle.model.pieces.stand import Stand
from app.battle.model.roll import Faces, Roll
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.model.unit import Unit, unit_key
from app.core.messages import objection
from app.core.model import Model
from app.dice.need import or_more
from app.rules.artillery.missions import CALLS, missions_of
from app.rules.core.memory import TurnFlag
from app.rules.core.order import OrderRule
from app.rules.core.shot import Call
from app.rules.core.weapon import Dice, Score
from app.rules.system import System

POINTS = "fire points"
ACTIVATED = TurnFlag("activated")
# No more dice than this can make a difference.
_MOST_DICE = 100
_RESULTS = ("unhurt", "suppressed", "removed")


class Check(Model):
    suppress: Score = Field(description="Suppressed if any die shows this or more")
    kill: Score = Field(description="Destroyed if any die shows this or more")

    def read(self, faces: Faces) -> str:
        return "removed" if max(faces) >= self.kill else "suppressed" if max(faces) >= self.suppress else "unhurt"


class Checks(Model):
    open: Check = Field(description="In the open")
    cover: Check = Field(description="In cover")
    armoured: Check = Field(description="Armoured")


class OrderPoints(System):
    call_cost: Dice = Field(description="Opening Order Points that calling the guns costs")
    checks: Checks = Field(description="The check: a d6 for each Received Fire Point")

    def points_left(self, table: Table, side: Side) -> int:
        active = {
            unit_key(it) for it in table.stands.values() if it.side == side and it.memory and is_active(table, it)
        }
        return self.chosen(table).whole("order_points") - len(active) - CALLS.get(table, side) * self.call_cost

    def check(self, play: Play, stand: Stand) -> None:
        if (points := waiting(stand)) <= 0:
            return
        row, why = self.checks.open, "in the open"
        if self.traits(stand).flag("armoured"):
            row, why = self.checks.armoured, "armoured"
        elif cover_at(play.table, stand.point) != "none":
            row, why = self.checks.cover, "in cover"
        need, dice = or_more(min(row.suppress, row.kill)), min(points, _MOST_DICE)

        def roll(count: int) -> str:
            return play.throw(
                Roll(f"Received fire, {why}", row.read, count, stand=stand.id, need=need, says=str, purpose="check")
            )

        result = play.pooled(dice, roll, partial(max, key=_RESULTS.index), "unhurt")
        status = [result] if result == "suppressed" else []
        play.affect(
            stand,
            result,
            remove=result == "removed",
            add=status,
            counters={POINTS: -points},
            cause="passed_check" if result == _RESULTS[0] else "failed_check",
        )

    def foresee_check(self, play: Play, before: Stand) -> None:
        """The odds go on to the check that new points will bring, or they would show no losses at all."""
        if waiting(now := play.table.now(before)) > waiting(before):
            assumes = "A team that takes fire points checks them, with any it has already, when next activated."
            play.defer(partial(self.check, play, now), assumes)


class Activate(OrderRule[OrderPoints]):
    id = "activate"
    activates = True
    name = "Activate"
    help = "For an Order Point, the selected unit checks any fire it has received, and may then move and fire."
    stands = "unit"
    phases: ClassVar[tuple[str, ...]] = ("activation",)

    def objections(self, table: Table, call: Call[OrderPoints]) -> Iterator[str]:
        units = Unit.each_of(table, call.stands)
        cost = len(units)
        if cost > (left := call.rules.points_left(table, call.side)):
            yield objection(
                "order_points",
                f"{table.called(call.side).does('has')} {max(left, 0)} Order Points left, and that takes {cost}.",
            )
        if done := next((unit for unit in units if any(is_active(table, it) for it in unit.stands)), None):
            yield objection("already_done", f"{done.name} has already been activated this turn.")

    def carry_out(self, play: Play[OrderPoints], call: Call[OrderPoints]) -> None:
        rules, units = play.rules, Unit.each_of(play.table, call.stands)
        teams = [team for unit in units for team in unit.stands]
        play.note(
            f"{play.table.called(call.side).does('activates')} {', '.join(dict.fromkeys(unit.name for unit in units))}."
        )
        for team in teams:
            ACTIVATED.set(play, team)
        # Whoever was selected, the enemy sees what happens to the teams that it knows.
        with play.openly():
            play.each(teams, partial(rules.check, play))


def waiting(stand: Stand) -> int:
    return stand.counters.get(POINTS, 0)


def is_active(table: Table, stand: Stand) -> bool:
    return ACTIVATED.get(table, stand)


def is_observing(table: Table, stand: Stand) -> bool:
    return any(mission.firer == stand.id for mission in missions_of(table, stand.side))
