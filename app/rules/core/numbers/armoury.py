"""A game's standard weapons, for stands whose list names a weapon and gives no stats for it."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from app.battle.model.pieces.datasheet import MAX_LABEL, WeaponProfile
from app.battle.model.prompt import Option
from app.core.model import Model
from app.core.values import Word
from app.rules.core.sheet import Control

# The field of a stand's profile that lists them.
ARMAMENT = "armament"


class FiringMode(Model):
    stats: dict[Word, Word] = Field(default_factory=dict, max_length=20, description="Its stats, as a list writes them")
    rules: Annotated[tuple[Word, ...], Field(max_length=20)] = Field((), description="Its special rules")


class StandardWeapon(FiringMode):
    name: Word = Field(description="Name")
    modes: dict[Word, FiringMode] = Field(default_factory=dict, max_length=4, description="Other ways that it fires")

    @property
    def profiles(self) -> list[WeaponProfile]:
        modes = {self.name: self} | {f"{self.name} - {name}": it for name, it in self.modes.items()}
        return [WeaponProfile(name=name[:MAX_LABEL], values=it.stats, rules=it.rules) for name, it in modes.items()]


def armament(armoury: Mapping[str, StandardWeapon]) -> Control:
    options = tuple(Option(value=key, label=it.name) for key, it in armoury.items())
    return Control(id=ARMAMENT, label="Standard weapons", kind="list", options=options)
