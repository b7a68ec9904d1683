"""An observer's barrage: marked in one turn, and rolled for as each later turn begins."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, ClassVar, Literal, Protocol, cast

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.model.mission import Mission
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Footprint
from app.battle.model.preview import Overlay
from app.battle.model.seats import Side, enemy_of
from app.battle.model.table import Table
from app.battle.model.typed_values import Values
from app.battle.model.unit import Unit, by_unit, unit_key, unit_label
from app.core.identity_cache import Same
from app.core.messages import objection, stated
from app.core.model import Model
from app.geometry.bearings import bearing, offset
from app.geometry.shapes import Circle, Shape, Size
from app.rules.artillery.area import AMMUNITION
from app.rules.artillery.called_fire import CalledFire, Several, is_smoke
from app.rules.artillery.missions import a_turn_later, open_fire, plot, replot, shifted
from app.rules.artillery.smoke import Clouds, moved_by
from app.rules.attacks.chain.harm import inflict
from app.rules.attacks.chain.model import ChainRules
from app.rules.attacks.chain.pool import AttackPool, sources_of
from app.rules.attacks.chain.rolling import AttackHandful
from app.rules.attacks.chain.target import Target
from app.rules.attacks.chain.volley import core_sources
from app.rules.attacks.chain.weapons import OnChain, own_arm
from app.rules.attacks.strike import Strike, land
from app.rules.conditions.amounts import Amount, Term
from app.rules.conditions.conditions import Conditional
from app.rules.conditions.situation import Party, Situation
from app.rules.core.memory import Tally
from app.rules.core.sheet import Control
from app.rules.core.shot import Shot
from app.rules.core.weapon import AimKind, FirerKind, Reach

_CALLED = Tally("barrages_called")
_WAITS = "may land"


class _Testing(ChainRules, Protocol):
    def after_losses(self, play: Play, shot: Shot, before: Table) -> None: ...


class Arrival(Model):
    least: int = Field(ge=1, le=6, description="On this score or more of a d6")
    result: Literal["lands", "strays", "delayed"] = Field(description="Result")


Arrivals = Annotated[tuple[Arrival, ...], Field(max_length=6)]


class ObservedBarrage(OnChain, Clouds, Conditional, CalledFire[ChainRules]):
    """Its conditions are the observer's: `when` says who is one, and `unless` when he cannot call it."""

    procedure: Literal["observed-barrage"] = "observed-barrage"
    firer: FirerKind = Field("unit", description="Who calls it")
    batteries: Several = Field(20, description="Missions that it can have at once")
    calls: Several = Field(1, description="Barrages that an observer can call in a battle")
    shape: Shape = Field(description="What is marked until it lands")
    arrival: Arrivals = Field((), description="The roll as each later turn begins. With none, it lands")
    smoke_arrival: Arrivals = Field((), description="The same for smoke")
    strays: Term = Field("0", description="If it strays, the enemy moves it up to so many inches")
    shift: Reach = Field(0, description="If it is delayed, its owner may move it so many inches, within sight")
    radius: Term = Field(description="Each unit within so many inches is attacked")
    cloud: Size | None = Field(None, description="The diameter of its smoke, if it has any")

    aim: ClassVar[AimKind] = "point"

    def carried_by(self, stand: Stand, weapon_id: str) -> bool:
        return True

    def is_armed(self, rules: ChainRules, table: Table, stand: Stand) -> bool:
        return all(it.holds(rules.reader.situation(table, stand), None) for it in self.when)

    def controls(self, rules: ChainRules, table: Table, side: Side, firers: Sequence[Stand]) -> Sequence[Control]:
        return (AMMUNITION,) if self.cloud else ()

    def footprints(self, table: Table, shot: Shot[ChainRules]) -> Sequence[Footprint]:
        shape = _circle(self.cloud) if self.cloud and is_smoke(shot) else self.shape
        return (Footprint(shape=shape, x=shot.aim[0], y=shot.aim[1]),)

    def overlays(self, table: Table, shot: Shot[ChainRules]) -> Sequence[Overlay]:
        most = _amount(table, self.radius).most
        return () if is_smoke(shot) else (Overlay(kind="ring", points=(shot.aim,), radius=most, text="Furthest reach"),)

    def objections(self, table: Table, shot: Shot[ChainRules]) -> Iterator[str]:
        for stand in shot.firers[:1]:
            at, name = shot.rules.reader.situation(table, stand), unit_label(stand)
            if not self.is_armed(shot.rules, table, stand):
                yield objection("not_carried", f"{stand.name} is no observer.")
            elif _CALLED.get(table, stand) >= self.calls:
                yield objection("already_done", f"{name} has no barrage left.")
            for condition in (it for it in self.unless if it.holds(at, None)):
                yield objection("status", f"{name} cannot call it while {condition.words}.")
        yield from super().objections(table, shot)

    def fire(self, play: Play[ChainRules], shot: Shot[ChainRules]) -> None:
        plot(play, self, shot, play.rules.next_own(play, shot.side, None), _WAITS, smoke=is_smoke(shot))
        for stand in shot.firers[:1]:
            facts = {_CALLED.key: _CALLED.get(play.table, stand) + 1, self.used: play.table.clock.turn}
            play.for_the_record(partial(play.remember, stand, **facts))

    def arrive(self, play: Play[ChainRules], mission: Mission) -> None:
        if "smoke" not in mission.memory:
            self.blow(play, mission)
            return
        rolls = play.plays_out(weighable=False, assumes="Assumes that it lands on its marker.")
        result = self._result(play, mission) if rolls else "lands"
        observer = play.table.stands.get(mission.firer or "")
        if result == "delayed":
            if self.shift and observer and observer.in_play:
                why, here = f"{self.name} is delayed.", mission.point
                mission = shifted(mission, moved_by(play, mission.side, why, here, self.shift, here, observer))
            replot(play, a_turn_later(play, mission, _WAITS))
            return
        if result == "strays" and (inches := _rolled(play, f"{self.name}: how far it strays", self.strays)):
            home = observer.point if observer and not observer.hidden else mission.point
            usual = offset(mission.point, bearing(mission.point, home), min(inches, math.dist(mission.point, home)))
            to = moved_by(play, enemy_of(mission.side), f"{self.name} strays.", mission.point, inches, usual)
            mission = shifted(mission, to)
        open_fire(play, mission)
        if mission.memory["smoke"]:
            play.for_the_record(lambda: self.lay_cloud(play, mission.side, mission.weapon, mission.footprints[0]))
        else:
            self._land(play, mission)

    def _result(self, play: Play[ChainRules], mission: Mission) -> str:
        rows = sorted(self.smoke_arrival if mission.memory["smoke"] else self.arrival, key=lambda it: -it.least)

        def result(pips: int) -> str:
            return next((it.result for it in rows if pips >= it.least), "lands")

        return result(play.total(f"{self.name}: arrival", says=result, purpose="call")) if rows else "lands"

    def _land(self, play: Play[ChainRules], mission: Mission) -> None:
        before, radius = play.table, _rolled(play, f"{self.name}: radius", self.radius)
        area = Footprint(shape=_circle(2 * min(max(radius, 0.5), 100)), x=mission.x, y=mission.y)
        caught = land(play, Strike(mission.side, mission.point, [area]), mission.point).hits
        parts = by_unit((it.stand for it in caught), lambda it: f"{it.hidden} {unit_key(it)}")
        # Hidden stands are attacked apart from their unit, and last, so that nothing in the open tells of them.
        for first, *_ in sorted(parts, key=lambda it: it[0].hidden):
            play.apart(first, partial(self._attack, play, first))
        shot = Shot(play.rules, mission.weapon, mission.side, (), mission.point, None, None, Values({}))
        cast("_Testing", play.rules).after_losses(play, shot, before)

    def _attack(self, play: Play[ChainRules], stand: Stand) -> None:
        table, chain, reader = play.table, play.rules.attacks[self.chain], play.rules.reader
        arm = own_arm(Same(self), reader)
        part = (it for it in Unit.of(table, stand).stands if it.hidden == stand.hidden)
        unit = sorted(part, key=lambda it: math.dist(it.point, stand.point))
        target = Target(chain, reader, Party(table, unit, reader.statblock), None)
        sources, name = [*core_sources(chain), *sources_of(reader, arm.rules, "acting")], unit_label(stand)
        pool = AttackPool(
            chain, reader, target, Situation(table, None, arm=arm), f"{self.name} on {name}", sources, [stand]
        )
        inflict(play, [AttackHandful(play, pool)], whole_unit=False)


def _circle(diameter: float) -> Circle:
    return Circle(kind="circle", diameter=diameter)


def _amount(table: Table, term: str) -> Amount:
    return Situation(table, None).amount(term) or Amount()


def _rolled(play: Play, label: str, term: str) -> float:
    """In inches."""
    flat, dice, sides = amount = _amount(play.table, term)
    label = f"{label} ({amount})"
    return flat + (
        play.total(label, dice, sides, says=lambda pips: stated(pips + flat), purpose="scatter") if dice else 0
    )
