"""The system is its tables and its weapons."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from pydantic import JsonValue

from app.battle.engine.play import Play
from app.battle.model.clock import Phase
from app.battle.model.table import Table
from app.core.messages import objection
from app.core.values import Word
from app.rules.attacks.melee import CloseCombat
from app.rules.core.mechanic import Mechanic, StandMove
from app.rules.core.shot import Shot
from app.rules.system import BY_PROCEDURE, CommonWeapon
from app.rules.systems.rogue_trader.modifiers import SIZE_AND_SPEED, note_ground_cost, note_speeds
from app.rules.systems.rogue_trader.tables import Tables
from app.rules.systems.rogue_trader.weapons import Blast, Shooting

# What a misfire can leave on a model.
_BROKEN = {"jammed": "jammed", "weapon wrecked": "wrecked"}


class TargetSpeed(Mechanic[Tables]):
    def after_move(self, play: Play, moved: Sequence[StandMove]) -> None:
        note_ground_cost(play, moved)

    def phase_ends(self, play: Play, phase: Phase) -> None:
        if phase.kind == "movement":
            note_speeds(self.rules, play, phase.side)


class BrokenWeapons(Mechanic[Tables]):
    def objections(self, table: Table, shot: Shot) -> Iterator[str]:
        if not isinstance(self.rules.weapons[shot.weapon], CloseCombat):
            for firer in shot.firers:
                yield from (
                    objection("status", f"{firer.name}'s weapon is {_BROKEN[it]}.")
                    for it in firer.status
                    if it in _BROKEN
                )


class RogueTrader(Tables):
    weapons: Mapping[Word, Annotated[Blast | Shooting | CommonWeapon, BY_PROCEDURE]]

    mechanics = (TargetSpeed, BrokenWeapons)

    @property
    def home_settings(self) -> dict[str, JsonValue]:
        return super().home_settings | {it.id: True for it in self.settings if it.id == SIZE_AND_SPEED}


SYSTEM = RogueTrader
