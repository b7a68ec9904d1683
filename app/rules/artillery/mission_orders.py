"""Lift, shift and cancel: the orders that a player gives to a mission already booked."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Protocol

from app.battle.engine.play import BattleRules, Play
from app.battle.measure.coverage import covered
from app.battle.model.mission import Mission
from app.battle.model.pieces.stand import Stand
from app.battle.model.preview import FirePreview, Overlay
from app.battle.model.prompt import Option
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.geometry.shapes import Point
from app.rules.artillery.called_fire import CalledFire, Change
from app.rules.artillery.missions import UNTIL_IT_LANDS, amended, lift, missions_of, replot, shifted
from app.rules.core.order import OrderRule
from app.rules.core.sheet import Control
from app.rules.core.shot import Call
from app.rules.core.weapon import Weapon
from app.rules.odds.summary import odds_of


class RulesWithWeapons(BattleRules, Protocol):
    @property
    def weapons(self) -> Mapping[str, Weapon[Any]]: ...


class MissionOrder(OrderRule[RulesWithWeapons]):
    change: ClassVar[Change]
    # The enemy still hears of any change to a mission that it knows.
    secret: ClassVar[bool] = True

    def offered(self, rules: RulesWithWeapons, table: Table, side: Side, stands: Sequence[Stand]) -> bool:
        return bool(self._open_to_it(rules, table, side))

    def controls(self, rules: RulesWithWeapons, table: Table, side: Side, stands: Sequence[Stand]) -> Sequence[Control]:
        options = tuple(Option(value=it.id, label=it.name) for it in self._open_to_it(rules, table, side))
        only = options[0].value if len(options) == 1 else None
        return (
            Control(
                id="mission", label="Mission", kind="mission", whose="own", required=True, options=options, default=only
            ),
        )

    def objections(self, table: Table, call: Call[RulesWithWeapons]) -> Iterator[str]:
        if reason := self._forbidden(call.rules, table, _mission(table, call)):
            yield reason

    def _open_to_it(self, rules: RulesWithWeapons, table: Table, side: Side) -> list[Mission]:
        return [mission for mission in missions_of(table, side) if not self._forbidden(rules, table, mission)]

    def _forbidden(self, rules: RulesWithWeapons, table: Table, mission: Mission) -> str | None:
        guns = _guns(rules, mission)
        return guns.forbids(rules, table, mission, self.change) if guns else None


class Lift(MissionOrder):
    id = change = "lift"
    name = "Lift fire"
    help = "The guns stop, and the rest of the mission is not fired."

    def carry_out(self, play: Play, call: Call) -> None:
        mission = _mission(play.table, call)
        lift(play, mission, f"{play.table.called(call.side).does('lifts')} {mission.name}.")


class Cancel(MissionOrder):
    id = change = "cancel"
    name = "Cancel a mission"
    help = "Calls off fire that has not yet landed, and frees its battery."

    def carry_out(self, play: Play, call: Call) -> None:
        mission = _mission(play.table, call)
        lift(play, mission, f"{play.table.called(call.side).does('cancels')} {mission.name}.")


class Shift(MissionOrder):
    id = change = "shift"
    name = "Shift fire"
    help = "Moves a mission to a point nearby. It keeps its time."
    phases = ("artillery",)
    previews = True

    def controls(self, rules: RulesWithWeapons, table: Table, side: Side, stands: Sequence[Stand]) -> Sequence[Control]:
        return (
            *super().controls(rules, table, side, stands),
            Control(id="to", label="To", kind="point", required=True),
        )

    def objections(self, table: Table, call: Call[RulesWithWeapons]) -> Iterator[str]:
        yield from super().objections(table, call)
        mission = _mission(table, call)
        if guns := _guns(call.rules, mission):
            yield from guns.shift_objections(table, mission, _to(call))

    def preview(self, play: Play[RulesWithWeapons], call: Call[RulesWithWeapons]) -> FirePreview:
        table = play.known
        booked = _mission(table, call)
        mission, guns = shifted(booked, _to(call)), _guns(call.rules, booked)
        overlays = [Overlay(kind="line", points=(booked.point, mission.point))]
        if guns and guns.shift:
            overlays.append(Overlay(kind="ring", points=(booked.point,), radius=guns.shift, text="Furthest shift"))

        def land(play: Play[RulesWithWeapons]) -> None:
            play.assume(UNTIL_IT_LANDS)
            if weapon := call.rules.weapons.get(mission.weapon):
                weapon.arrive(play, mission)

        laid = {"footprints": mission.footprints, "covered": covered(table, *mission.footprints)}
        return odds_of(call.rules, table, call.side, land, play.odds_budget).model_copy(
            update={**laid, "overlays": tuple(overlays)}
        )

    def carry_out(self, play: Play, call: Call) -> None:
        mission = amended(shifted(_mission(play.table, call), _to(call)), shifted=play.table.clock.turn)
        replot(play, mission, f"{play.table.called(call.side).does('shifts')} {mission.name}.")


def _mission(table: Table, call: Call) -> Mission:
    return table.missions[call.options.text("mission")]


def _to(call: Call) -> Point:
    point = call.options.point("to")
    assert point
    return point


def _guns(rules: RulesWithWeapons, mission: Mission) -> CalledFire[Any] | None:
    weapon = rules.weapons.get(mission.weapon)
    return weapon if isinstance(weapon, CalledFire) else None
