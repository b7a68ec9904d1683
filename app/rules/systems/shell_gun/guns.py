"""Solid shot, the shell that follows its procedure, and the target's reaction."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.measure.ranges import within
from app.battle.measure.sight import Place, distance
from app.battle.model.pieces.stand import Stand
from app.battle.model.roll import Roll
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.model.unit import Unit
from app.core.messages import message, objection, stated
from app.core.model import Model
from app.dice.need import or_more
from app.rules.attacks.casualties import in_harms_way, kill_scored
from app.rules.attacks.firepower import modified
from app.rules.attacks.plain_fire import HIT_CONTROLS, cover_bonus, hits_of, to_hit, to_kill
from app.rules.core.distance_text import too_near
from app.rules.core.sheet import Control
from app.rules.core.shot import Shot
from app.rules.core.weapon import AimKind, Dice, Reach, Score, Weapon
from app.rules.mechanics.moves.forced_moves import give_ground
from app.rules.system import System

Actions = Annotated[int, Field(ge=1, le=10)]


class Reaction(Model):
    casualty: Score = Field(description="Added to the test for each figure just killed")
    margin: Annotated[int, Field(ge=1, le=100)] = Field(description="A unit that fails by this much falls back")
    falls_back: Reach = Field(description="Inches that it falls back")

    def test(self, play: Play, target: Stand, killed: int) -> None:
        """One d6 for what is left of the target's unit. A gun is shaken like the rest, but stays where it is."""
        survivors = in_harms_way(play.table, target)
        if not survivors:
            return
        rules = play.rules
        label, bonus = modified("Reaction test", {"casualties": killed * self.casualty})
        need = rules.traits(survivors[0]).whole("morale") - bonus

        def read(faces: tuple[int, ...]) -> str:
            return "steady" if faces[0] >= need else "falls back" if need - faces[0] >= self.margin else "shaken"

        result = play.throw(Roll(label, read, stand=survivors[0].id, need=or_more(need), says=str, purpose="check"))
        if result == "steady":
            return
        unit = Unit.of(play.table, target).stands
        play.each(unit, lambda stand: rules.give(play, stand, "shaken", ["shaken"]))
        if result == "falls back":
            give_ground(play, [stand for stand in unit if stand.kind not in ("gun", "mortar")], self.falls_back)


class Reacting(System):
    reaction: Reaction = Field(description="Reaction test")


class Gun(Weapon[Reacting]):
    """Solid shot as it stands; a shell gun changes its flags."""

    procedure: Literal["gun"] = "gun"
    dice: Annotated[Dice, Field(le=10)] = Field(1, description="Dice to hit")
    to_hit: Score = Field(description="Score on a d6 to hit")
    to_kill: Score = Field(description="Score on a d6 to kill")
    cover: Score = Field(description="Added to the roll to hit a target in cover")
    hasty: Score = Field(description="Added to the roll to hit for a hasty shot")
    always_hasty: bool = Field(False, description="Every shot counts as hasty")
    kill_twice: bool = Field(False, description="Each kill is rolled again, and must succeed again")
    always_reacts: bool = Field(False, description="The target tests for reaction even if nobody fell")
    min_range: Reach = Field(0, description="It cannot fire at this many inches or less; 0 for no such limit")
    pushed: bool = Field(True, description="It can be pushed")
    set_up: Actions = Field(1, description="Movement actions to set it up")

    aim: ClassVar[AimKind] = "stand"
    shells: ClassVar[bool] = True

    def controls(self, rules: Reacting, table: Table, side: Side, firers: Sequence[Stand]) -> Sequence[Control]:
        return HIT_CONTROLS

    def cannot_reach(self, rules: Reacting, table: Table, firer: Stand, place: Place) -> str | None:
        if self.min_range and within(away := distance(firer, place), self.min_range):
            return objection(
                "min_range",
                message(
                    "{} is {} away, and fires only at more than {}.", firer.name, too_near(away), stated(self.min_range)
                ),
            )
        return super().cannot_reach(rules, table, firer, place)

    def fire(self, play: Play[Reacting], shot: Shot[Reacting]) -> None:
        target = shot.target
        assert target
        standing = len(in_harms_way(play.table, target))
        kill_scored(play, target, lambda: self._kills(play, shot, target))
        fallen = standing - len(in_harms_way(play.table, target))
        if fallen or self.always_reacts:
            play.rules.reaction.test(play, target, fallen)

    def _kills(self, play: Play, shot: Shot, target: Stand) -> int:
        rules = play.rules
        hasty = self.always_hasty or any(gun.moved for gun in shot.firers)
        modifiers = {
            "hasty": self.hasty if hasty else 0,
            "cover": cover_bonus(play.table, target, self.cover),
            "shaken": rules.to_hit(shot.firer) if shot.firer else 0,
        }
        label, bonus = modified("To hit", modifiers)
        kills = [to_kill("To kill", self.to_kill, target, "possible kill" if self.kill_twice else "kill")]
        kills += [to_kill("To kill, again", self.to_kill, target)] * self.kill_twice
        return hits_of(play, shot, self.dice, to_hit(label, self.to_hit - bonus), *kills)
