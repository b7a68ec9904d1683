"""The procedures that rules.toml can give a weapon."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Footprint
from app.battle.model.preview import Overlay
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.model.unit import centre
from app.geometry.shapes import LongShape
from app.rules.core.sheet import Control
from app.rules.core.shot import Shot
from app.rules.core.weapon import AimKind, Weapon
from app.rules.systems.advanced_40k.damage.guns import Blasting, Gun, Manned, arms
from app.rules.systems.advanced_40k.fire import choices, declaring
from app.rules.systems.advanced_40k.fire.shooting import shoot
from app.rules.systems.advanced_40k.fire.templates import rings
from app.rules.systems.advanced_40k.numbers import Numbers


class _Fired(Weapon[Numbers]):
    snaps: ClassVar[bool] = True

    def announce(self, play: Play, shot: Shot) -> None:
        """`shoot` does this, once it knows who fires."""

    def fire(self, play: Play[Numbers], shot: Shot[Numbers]) -> None:
        shoot(play, play.rules, shot)

    def controls(self, rules: Numbers, table: Table, side: Side, firers: Sequence[Stand]) -> Sequence[Control]:
        return tuple(choices.controls(rules, table, firers, self if isinstance(self, Gun) else None))

    def objections(self, table: Table, shot: Shot[Numbers]) -> Iterator[str]:
        return choices.objections(shot.rules, table, shot)

    def footprints(self, table: Table, shot: Shot[Numbers]) -> Sequence[Footprint]:
        rules = shot.rules
        if not self.shape and not any(gun.shape for firer in shot.firers for _, gun in arms(rules, firer)):
            return ()
        firings = declaring.declare(rules, table, shot).firings
        return tuple({(it.shape, it.x, it.y): it for firing in firings for it in rings(firing)}.values())

    def overlays(self, table: Table, shot: Shot) -> Sequence[Overlay]:
        return [
            Overlay(kind="line", points=(centre(shot.firers), target.point), text=text)
            for key, text in (("secondary", "Second target"), ("tracked", "Multi-tracker"))
            if shot.firers and (target := table.stands.get(shot.options.text(key)))
        ]


class Volley(_Fired):
    """Every model fires its own weapon, and a vehicle all of its weapons but ordnance."""

    procedure: Literal["volley"] = "volley"
    firer: Manned = Field("unit", description="Who fires it")

    aim: ClassVar[AimKind] = "stand"
    combines: ClassVar[bool] = True

    def carried_by(self, stand: Stand, weapon_id: str) -> bool:
        return True


class Firearm(Gun, _Fired):
    procedure: Literal["gun"] = "gun"

    aim: ClassVar[AimKind] = "stand"


class Blast(Blasting, _Fired):
    procedure: Literal["blast"] = "blast"

    pattern = "blast"


class Ordnance(Blasting, _Fired):
    procedure: Literal["ordnance"] = "ordnance"
    firer: Manned = Field("stand", description="Who fires it")

    pattern = "ordnance"


class Flame(Gun, _Fired):
    procedure: Literal["flame"] = "flame"
    shape: LongShape = Field(description="Template")

    pattern = "flame"
