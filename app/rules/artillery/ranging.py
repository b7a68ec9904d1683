"""Indirect fire from the table, which finds its target's range over successive turns.

The range found so far is a mission, so both sides see it. Its memory holds the `turn` of the last shot, the `need` of
the next, where the firer stood (`from`), and where what it aimed at was (`spots`).
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field, JsonValue

from app.battle.engine.play import Play
from app.battle.events.fire import MissionPlotted
from app.battle.measure.ranges import at_least
from app.battle.measure.sight import Place, sees
from app.battle.model.mission import Mission
from app.battle.model.pieces.stand import Stand
from app.battle.model.table import Changes, Table
from app.battle.model.typed_values import Values
from app.battle.model.unit import Unit, unit_label
from app.core.messages import objection
from app.core.model import Model
from app.core.values import Word
from app.geometry.shapes import Point
from app.rules.artillery.missions import end_mission, missions_of
from app.rules.attacks.casualties import in_harms_way
from app.rules.attacks.chain.model import ChainRules, Face
from app.rules.attacks.chain.pool import Source
from app.rules.attacks.chain.weapons import ChainWeapon
from app.rules.conditions.attack_effects import Need
from app.rules.conditions.special_rules import Clause
from app.rules.conditions.statblock import CarriedArm, HeldRule
from app.rules.core.shot import Shot
from app.rules.core.weapon import Reach

Spots = Mapping[str, Point]


class Ranging(Model):
    """For a weapon that ranges in."""

    needs: Annotated[tuple[Face, ...], Field(min_length=1, max_length=10)] = Field(
        (6, 5, 4, 3, 2), description="Score to hit, in each turn in a row"
    )
    after_hit: Face = Field(2, description="Score to hit once it has hit")
    resets_after: Reach = Field(2, description="It starts again if all of the target has moved so many inches")
    spotters: Annotated[tuple[Word, ...], Field(max_length=8)] = Field(
        (), description="A friend with one of these keywords can see for it"
    )

    def need(self, table: Table, shot: Shot[ChainRules], spots: Spots) -> int:
        last = self._ranged_in(table, shot, spots)
        return Values(last.memory).whole("need") if last else self.needs[0]

    def sight_objections(self, table: Table, shot: Shot[ChainRules], places: Sequence[Place]) -> Iterator[str]:
        """A hidden spotter does not count, or the shot would give it away."""
        reader, wanted = shot.rules.reader, {it.casefold() for it in self.spotters}
        spotters = [it for it in table.in_play(shot.side) if wanted & reader.statblock(table, it).keywords]
        crew = Unit.of(table, shot.firers[0]).stands
        lookers = [*crew, *(it for it in spotters if not it.hidden)]
        if not any(sees(table, it, place) for it in lookers for place in places):
            nor = ", and no spotter can" if self.spotters else ""
            yield objection("sight", f"{unit_label(shot.firers[0])} cannot see the target{nor}.")

    def note_range(
        self, play: Play[ChainRules], shot: Shot[ChainRules], spots: Spots, need: int, *, hit: bool, on: str
    ) -> None:
        """`need` is what this shot needed. The range is lost unless it fires again next turn."""
        table, firer = play.table, shot.firers[0]
        for old in _missions(table, shot):
            end_mission(play, old)
        need = min(self.after_hit, need) if hit else next((it for it in self.needs if it < need), need)
        places: dict[str, JsonValue] = {key: [*it] for key, it in spots.items()}
        mission = Mission(
            id=play.new_id(),
            side=shot.side,
            name=f"{firer.name[:190]} {need}+",
            weapon=shot.weapon,
            firer=firer.id,
            x=shot.aim[0],
            y=shot.aim[1],
            due=play.rules.next_own(play, shot.side, None, 2),
            stage="lapses",
            memory={"turn": table.clock.turn, "need": need, "from": [*firer.point], "spots": places},
        )
        text = f"{unit_label(firer)} needs {need}+ on {on} next turn."
        play.emit(MissionPlotted(mission=mission.id, changes=Changes.of([mission]), text=text))

    def _ranged_in(self, table: Table, shot: Shot[ChainRules], spots: Spots) -> Mission | None:
        for mission in _missions(table, shot):
            memory, firer, then = Values(mission.memory), table.stands[mission.firer or ""], mission.memory["spots"]
            stayed = memory.whole("turn") == table.clock.turn - 1 and memory.point("from") == firer.point
            were = ((Values(then).point(key), it) for key, it in spots.items()) if isinstance(then, dict) else ()
            if stayed and any(was and not at_least(math.dist(was, now), self.resets_after) for was, now in were):
                return mission
        return None


class RangedFire(Ranging, ChainWeapon):
    procedure: Literal["ranged-fire"] = "ranged-fire"
    step: Word = Field("hit", description="The step whose score it sets")
    needs_sight: bool = Field(False, description="The firer itself must see the target")

    shells: ClassVar[bool] = True

    def arms(self, rules: ChainRules, table: Table, stand: Stand) -> Sequence[CarriedArm]:
        return [it for it in rules.reader.statblock(table, stand).arms if self.uses(it.arm)]

    def own_rules(self, table: Table, shot: Shot[ChainRules]) -> Sequence[Source]:
        need = Need(step=self.step, need=str(self.need(table, shot, _spots(table, shot))))
        return [Source(Clause(effects=(need,)), HeldRule("", self.name))]

    def objections(self, table: Table, shot: Shot[ChainRules]) -> Iterator[str]:
        if shot.reaction:
            yield objection("status", f"{self.name} cannot answer the enemy's move.")
        yield from super().objections(table, shot)
        if shot.target:
            yield from self.sight_objections(table, shot, in_harms_way(table, shot.target))

    def fire(self, play: Play[ChainRules], shot: Shot[ChainRules]) -> None:
        assert shot.target
        spots, on = _spots(play.table, shot), unit_label(shot.target)
        need = self.need(play.table, shot, spots)
        thrown = self.throw(play, shot)
        hit = any(it.successes[self.step] for it in thrown)
        if not shot.target.hidden:
            play.for_the_record(lambda: self.note_range(play, shot, spots, need, hit=hit, on=on))

    def _headline(self, shot: Shot) -> str:
        firer, target = shot.firer, shot.target
        return f"{unit_label(firer)} ranges on {unit_label(target)}" if firer and target and not target.hidden else ""


def _missions(table: Table, shot: Shot[ChainRules]) -> list[Mission]:
    """Those of the firers' unit."""
    crew = {it.id for it in Unit.of(table, shot.firers[0]).members}
    return [it for it in missions_of(table, shot.side) if it.firer in crew and "spots" in it.memory]


def _spots(table: Table, shot: Shot[ChainRules]) -> Spots:
    return {it.id: it.point for it in in_harms_way(table, shot.target)} if shot.target else {}
