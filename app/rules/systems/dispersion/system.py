"""Target locks, Force dice, and damage from the teardrop's tip outward."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from app.battle.engine.play import BattleRules, Play
from app.battle.measure.coverage import catch
from app.battle.measure.ranges import within
from app.battle.measure.sight import distance, sees
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Footprint
from app.battle.model.preview import Overlay
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.model.unit import Unit
from app.core.messages import message, objection, stated
from app.core.values import Word
from app.geometry.bearings import offset
from app.geometry.outline import base_reach
from app.geometry.shapes import LongShape
from app.rules.attacks.casualties import allocate, figures_left
from app.rules.attacks.strike import Strike, land
from app.rules.core.distance_text import too_far
from app.rules.core.sheet import Control
from app.rules.core.shot import Shot
from app.rules.core.weapon import Score, Weapon
from app.rules.system import BY_PROCEDURE, CommonWeapon, System

Pool = Annotated[int, Field(ge=0, le=20)]

_DECLARED = Control(
    id="declared",
    label="Target unit",
    kind="stand",
    whose="enemy",
    help="Any model of it. With none, any enemy unit under the template will do.",
)


class Dispersion(Weapon):
    """Aimed at a point, its tip lies there. Aimed at a stand, it is laid over the stand along the line of fire."""

    procedure: Literal["dispersion"] = "dispersion"
    shape: LongShape = Field(description="Template")
    rate_of_fire: Pool = Field(description="RoF: the most target locks in all")
    lock: Score = Field(description="Score on a d6 for a lock")
    force: Pool = Field(description="Force: damage dice for each lock")
    damage: Score = Field(description="Score on a d6 for a point of damage")

    turns: ClassVar[bool] = True
    snaps: ClassVar[bool] = True

    def controls(self, rules: BattleRules, table: Table, side: Side, firers: Sequence[Stand]) -> Sequence[Control]:
        return (_DECLARED,)

    def footprints(self, table: Table, shot: Shot) -> Sequence[Footprint]:
        facing, (x, y) = shot.line if shot.facing is None else shot.facing, shot.aim
        if shot.target and shot.firer:
            room = math.dist(shot.firer.point, shot.aim) - base_reach(shot.firer.base)
            x, y = offset(shot.aim, facing + 180, max(min(self.shape.length - self.shape.width / 2, room), 0))
        return (Footprint(shape=self.shape, x=x, y=y, facing=facing % 360),)

    def reach_objections(self, table: Table, shot: Shot) -> Iterator[str]:
        (laid,), firer = self.footprints(table, shot), shot.firer
        among = table
        if declared := table.stands.get(shot.options.text("declared")) or shot.target:
            among = table.model_copy(update={"stands": {it.id: it for it in Unit.of(table, declared).stands}})
        enemies = [it.stand for it in catch(among, [laid]) if it.stand.side != shot.side]
        if not enemies:
            yield objection(
                "target", f"The template must lie on {declared.unit or declared.name if declared else 'an enemy unit'}."
            )
        if firer is None:
            return
        furthest = max(distance(firer, point) + part.radius for part in laid.outline.parts for point in part.points)
        if self.range is not None and not within(furthest, self.range):
            yield objection(
                "range",
                message(
                    "The template reaches {}, and all of it must be within {}.", too_far(furthest), stated(self.range)
                ),
            )
        tip = (laid.x, laid.y)
        if distance(firer, tip) >= distance(firer, offset(tip, laid.facing, self.shape.length)):
            yield objection("aim", "The narrow end must be nearer the firer than the wide end.")
        if self.needs_sight and enemies and not any(sees(table, firer, enemy) for enemy in enemies):
            yield objection("sight", f"{firer.name} cannot see the target unit.")

    def overlays(self, table: Table, shot: Shot) -> Sequence[Overlay]:
        order = self._eligible(table, shot)
        path = Overlay(kind="line", points=tuple(stand.point for stand in order))
        numbers = [Overlay(kind="label", points=(stand.point,), text=str(i)) for i, stand in enumerate(order, 1)]
        return [path, *numbers] if len(order) > 1 else numbers

    def fire(self, play: Play, shot: Shot) -> None:
        attack = Strike(shot.side, shot.aim, self.footprints(play.table, shot))
        landing = land(play, attack, shot.aim, reaches=lambda stand: not _is_firer(shot, stand))
        damage, victims = play.outcome(lambda: self._damage(play)), (hit.stand for hit in landing.hits)
        # A hidden model suffers in its turn and absorbs nothing, or the firer could count the missing damage.
        for stand, taken in allocate(damage, victims, partial(figures_left, play), lambda it: not it.hidden):
            _damage(play, stand, taken)

    def _damage(self, play: Play) -> int:
        if play.rules.chosen(play.table).flag("automatic_locks"):
            locks = self.rate_of_fire
            play.note(f"{locks} target locks, without a roll.")
        else:
            locks = play.successes("Target locks", self.rate_of_fire, self.lock, says=lambda n: f"{n} locked")
        return play.successes(f"Force {self.force}", locks * self.force, self.damage, says=lambda n: f"{n} damage")

    def _eligible(self, table: Table, shot: Shot) -> list[Stand]:
        return [it.stand for it in catch(table, self.footprints(table, shot)) if not _is_firer(shot, it.stand)]


def _is_firer(shot: Shot, stand: Stand) -> bool:
    return any(firer.id == stand.id for firer in shot.firers)


def _damage(play: Play, stand: Stand, points: int) -> None:
    rules = play.rules
    play.each([stand], lambda victim: rules.give(play, victim, f"takes {points} damage", counters={"wounds": points}))


class VoidSiege(System):
    weapons: Mapping[Word, Annotated[Dispersion | CommonWeapon, BY_PROCEDURE]]


SYSTEM = VoidSiege
