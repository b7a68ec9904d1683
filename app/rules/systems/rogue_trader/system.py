"""The system is its tables and its weapons."""

from collections.abc import Mapping
from typing import Annotated

from app.battle.values import Word
from app.rules.system import BY_PROCEDURE, CommonWeapon, System
from app.rules.systems.rogue_trader.tables import Tables
from app.rules.systems.rogue_trader.weapons import Blast, Shooting


class RogueTrader(Tables, System):
    weapons: Mapping[Word, Annotated[Blast | Shooting | CommonWeapon, BY_PROCEDURE]]


SYSTEM = RogueTrader
