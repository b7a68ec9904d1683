"""A light mortar that fires at whatever any friend can see."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.measure.sight import sees
from app.battle.model.pieces.stand import Stand
from app.battle.model.preview import Overlay
from app.battle.model.table import Table
from app.core.messages import objection
from app.core.values import Word
from app.rules.attacks.firepower import FirepowerWeapon
from app.rules.core.shot import Shot
from app.rules.system import BY_PROCEDURE, CommonWeapon, System


class SpottedMortar(FirepowerWeapon):
    procedure: Literal["spotted-mortar"] = "spotted-mortar"
    needs_sight: bool = Field(False, description="The firer itself must see the target")
    needs_spotter: bool = Field(True, description="Some friendly figure must see the target")

    shells: ClassVar[bool] = True

    def objections(self, table: Table, shot: Shot) -> Iterator[str]:
        yield from super().objections(table, shot)
        if self.needs_spotter and not _spotter(table, shot):
            yield objection("sight", "No friendly figure can see the target.")

    def overlays(self, table: Table, shot: Shot) -> Sequence[Overlay]:
        spotter = _borrowed(table, shot)
        return (
            (Overlay(kind="line", points=(spotter.point, shot.aim), text=f"Seen by {spotter.name}"),) if spotter else ()
        )

    def fire(self, play: Play, shot: Shot) -> None:
        play.for_the_record(lambda: _name_the_spotter(play, shot))
        super().fire(play, shot)


class SpottedMortars(System):
    weapons: Mapping[Word, Annotated[SpottedMortar | CommonWeapon, BY_PROCEDURE]]


def _name_the_spotter(play: Play, shot: Shot) -> None:
    if spotter := _borrowed(play.table, shot):
        with play.concerning(spotter):
            play.note(f"{spotter.name} can see the target, and calls the fire.", spotter)


def _spotter(table: Table, shot: Shot) -> Stand | None:
    """The mortar itself if it can see; or else the nearest friend who can, one in plain view before a hidden one."""
    friends = sorted(
        table.in_play(shot.side),
        key=lambda friend: (not _fires(friend, shot), friend.hidden, math.dist(friend.point, shot.aim)),
    )
    return next((friend for friend in friends if sees(table, friend, shot.place)), None)


def _borrowed(table: Table, shot: Shot) -> Stand | None:
    spotter = _spotter(table, shot)
    return None if spotter is None or _fires(spotter, shot) else spotter


def _fires(stand: Stand, shot: Shot) -> bool:
    return any(firer.id == stand.id for firer in shot.firers)


SYSTEM = SpottedMortars
