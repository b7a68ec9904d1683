"""An off-table barrage that must be called and then stays, and a mortar that needs no call."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.engine.scatter import SCATTERS, Scatter, ScatterMethod
from app.battle.model.pieces.template import Footprint
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.core.messages import objection
from app.core.values import Word
from app.rules.artillery.area import AreaWeapon
from app.rules.artillery.missions import CALLS
from app.rules.attacks.strike import hit_on
from app.rules.core.mechanic import Mechanic
from app.rules.core.sheet import Readout
from app.rules.core.shot import Shot
from app.rules.core.weapon import Score, is_time_for
from app.rules.system import BY_PROCEDURE, CommonWeapon, System


class Batteries(System):
    def calls_left(self, table: Table, side: Side) -> int | None:
        batteries = self.chosen(table).whole("batteries")
        return max(batteries - CALLS.get(table, side), 0) if batteries else None


class Barrage(AreaWeapon[Batteries]):
    procedure: Literal["barrage"] = "barrage"
    scatter: ScatterMethod | None = Field(None, description="Scatter, where the battle's setting gives none")
    excellent: Score = Field(description="Added to the call when the side's availability is Excellent")

    def objections(self, table: Table, shot: Shot[Batteries]) -> Iterator[str]:
        yield from super().objections(table, shot)
        if shot.rules.calls_left(table, shot.side) == 0:
            yield objection("limit", f"{table.called(shot.side).does('has')} no calls left this turn.")

    def had_its_call(self, rules: Batteries, table: Table, side: Side, weapon_id: str) -> bool:
        return rules.calls_left(table, side) is None and CALLS.get(table, side) > 0

    def called(self, play: Play[Batteries], shot: Shot[Batteries], bonus: int = 0) -> bool:
        settings = play.rules.chosen(play.table)
        CALLS.add(play, shot.side)
        excellent = settings.text(f"{shot.side}_availability") == "excellent"
        return super().called(play, shot, self.excellent if excellent else 0)

    def scatter_on(self, play: Play[Batteries]) -> Scatter:
        method = play.rules.chosen(play.table).text("scatter")
        return next((scatter for name, scatter in SCATTERS.items() if name == method), super().scatter_on(play))


class Mortar(AreaWeapon):
    """Its template is only for its smoke: its bombs attack one stand."""

    procedure: Literal["mortar"] = "mortar"

    lingers: ClassVar[bool] = False
    snaps: ClassVar[bool] = True
    shells: ClassVar[bool] = True

    def footprints(self, table: Table, shot: Shot) -> Sequence[Footprint]:
        return super().footprints(table, shot) if _is_smoke(shot) else ()

    def objections(self, table: Table, shot: Shot) -> Iterator[str]:
        yield from super().objections(table, shot)
        if not _is_smoke(shot) and shot.target is None:
            yield objection("aim", "A mortar's bombs attack one stand: aim at it, or fire smoke.")

    def fire(self, play: Play, shot: Shot) -> None:
        if _is_smoke(shot):
            super().fire(play, shot)
        elif shot.target:
            play.each([shot.target], lambda stand: self.attack(play, hit_on(play.table, stand)))
        else:
            play.note("The bombs fall on empty ground.", at=shot.aim)


class CallsForFire(Mechanic[Batteries]):
    def hint(self, table: Table, side: Side) -> str | None:
        calling = is_time_for(["artillery"], self.phase(table), side)
        if not (calling and CALLS.get(table, side)):
            return None
        if self.rules.calls_left(table, side) == 0:
            return "Your calls are made. Fire any mortars, then end your go."
        return "Your call is made. Make another or fire any mortars, or end your go."

    def readouts(self, table: Table, side: Side) -> Sequence[Readout]:
        left = self.rules.calls_left(table, side)
        return () if left is None else (Readout(label="Calls left this turn", value=str(left)),)


class StandingBarrage(Batteries):
    weapons: Mapping[Word, Annotated[Barrage | Mortar | CommonWeapon, BY_PROCEDURE]]

    mechanics = (CallsForFire,)


def _is_smoke(shot: Shot) -> bool:
    return shot.options.text("ammunition") == "smoke"


SYSTEM = StandingBarrage
