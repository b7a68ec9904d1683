"""Guns that stay where they are put, shoot last, and lose their crews to any enemy who comes near."""

from collections.abc import Mapping
from typing import Annotated

from app.core.values import Word
from app.rules.mechanics.fire_missions import FireMissions
from app.rules.mechanics.shot_limits import ShotLimits
from app.rules.system import BY_PROCEDURE, CommonWeapon
from app.rules.systems.cannonade.bombardment import Bombardment
from app.rules.systems.cannonade.mechanics import ArmyMorale, FixedGuns, GunPhase, Numbers, OpeningBombardment
from app.rules.systems.cannonade.weather import Gunpowder


class Cannonade(Numbers):
    weapons: Mapping[Word, Annotated[Bombardment | CommonWeapon, BY_PROCEDURE]]

    has_own = ("unit_morale",)

    mechanics = (Gunpowder, ShotLimits, FixedGuns, FireMissions, ArmyMorale, OpeningBombardment, GunPhase)

    def solid_shot(self) -> list[str]:
        return [key for key, it in self.weapons.items() if "guns" in it.phases]


SYSTEM = Cannonade
