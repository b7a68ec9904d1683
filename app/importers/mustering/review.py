"""An army as one rule system reads it. The list itself loses nothing, so it can be saved for another system."""

import re
from typing import Literal

from pydantic import Field

from app.battle.refusal import Refusal
from app.battle.stand import StandKind
from app.battle.values import Profile, Trait
from app.geometry.shapes import Model
from app.importers.armies.profiles import snake_case
from app.importers.armies.roster import Group, Notes, Roster, Unit, Value
from app.importers.mustering.kinds import KINDS, guess_kind, stated_kind
from app.rules.sheet import Control
from app.rules.system import System
from app.rules.weapons.melee import CloseCombat

HEIGHT = Control(id="height", label="Height", kind="number", least=0, most=100, whole=False)


class Reading(Model):
    """What the system makes of one group of models."""

    kind: StandKind
    profile: Profile
    weapons: dict[str, str | None] = Field(description="The system's id for each weapon of the list, if it has one.")


class Review(Model):
    kind: Literal["army"] = "army"
    roster: Roster
    readings: list[list[Reading]] = Field(description="For each unit: one for each of its groups, or one for it all.")
    notes: tuple[str, ...] = Field(description="What was guessed or left out.")
    fields: tuple[Control, ...]
    weapons: dict[str, str] = Field(description="The names of the system's weapons, by id.")
    innate: tuple[str, ...] = Field(description="The weapons that a stand has whatever its list says.")
    kinds: tuple[StandKind, ...] = KINDS


def groups_of(unit: Unit) -> tuple[Group, ...]:
    return unit.groups or (unit,)


def review(roster: Roster, rules: System) -> Review:
    reader = _Reader(rules)
    readings = [[reader.read(group, unit.name) for group in groups_of(unit)] for unit in roster.units]
    notes = (*roster.notes, *reader.notes.sentences())
    melee = tuple(key for key in reader.weapons if isinstance(rules.weapon(key), CloseCombat))
    # Lists do not name bare hands. Where the rules have several weapons for close combat, the list must choose.
    innate = melee if len(melee) == 1 else ()
    return Review(
        roster=roster, readings=readings, notes=notes, fields=reader.fields, weapons=reader.weapons, innate=innate
    )


class _Reader:
    def __init__(self, rules: System) -> None:
        sheet = rules.sheet()
        self.rules, self.notes = rules, Notes()
        self.fields = tuple(control for control in sheet.profile if control.id not in ("weapons", "points"))
        self.weapons = {weapon.id: weapon.name for weapon in sheet.weapons}
        self._controls = {snake_case(control.id): control for control in (HEIGHT, *self.fields)}
        self._ids = {_key(word): key for key, name in self.weapons.items() for word in (key, name)}

    def read(self, group: Group, unit: str) -> Reading:
        kind = stated_kind(group)
        if kind is None and (kind := guess_kind(group)) != "infantry":
            self.notes.add("The kind of stand was guessed", group.name)
        profile, weapons = self._profile(group, unit), {name: self._weapon(name) for name in group.weapons}
        for name in [name for name, key in weapons.items() if key is None]:
            if not self._listed_elsewhere(name, profile):
                self.notes.add("These rules have no such weapon, so it is left out", name)
        if self.weapons and weapons and not any(weapons.values()):
            self.notes.add("With no weapon that the rules know, these may use any", unit)
        return Reading(kind=kind, profile=profile, weapons=weapons)

    def _profile(self, group: Group, unit: str) -> Profile:
        profile: Profile = {}
        for field, value in group.profile.items():
            if control := self._controls.get(field):
                trait = _trait(control, value)
                try:
                    self.rules.check_profile({control.id: trait})
                    profile[control.id] = trait
                except Refusal:
                    self.notes.add(f"{control.label} “{value}” does not suit these rules, so it is left out", unit)
            elif field != "kind":
                self.notes.add("These rules have no use for these fields", field.replace("_", " "))
        return profile

    def _weapon(self, name: str) -> str | None:
        """A firing mode after a dash or in brackets makes no other weapon."""
        return self._ids.get(_key(name)) or self._ids.get(_key(re.split(r" [-\u2013] |[(:]", name)[0]))

    def _listed_elsewhere(self, weapon: str, profile: Profile) -> bool:
        """Some systems keep weapons such as swords in a list field of their own."""
        for control in self.fields:
            if control.kind == "list" and isinstance(word := _option(control, weapon), str):
                held = profile.get(control.id)
                profile[control.id] = list(dict.fromkeys([*(held if isinstance(held, list) else ()), word]))
                return True
        return False


def _key(name: str) -> str:
    """The same for a name in any case, spacing or number: `2x Heavy Bolters` and `heavy-bolter`."""
    words = re.sub(r"^\d+ ?x ", "", name.casefold())
    return (snake_case(words).replace("_", "") or words).removesuffix("s")


def _option(control: Control, text: str) -> Value | None:
    for option in control.options:
        if isinstance(option.value, Value) and _key(text) in (_key(str(option.value)), _key(option.label)):
            return option.value
    return None


def _trait(control: Control, value: Value) -> Trait:
    match control.kind:
        case "list":
            return [str(_option(control, word) or word.strip()) for word in str(value).split(",") if word.strip()]
        case "choice":
            option = _option(control, str(value))
            return value if option is None else option
        case "flag" if value in (0, 1, "x", "X"):
            return bool(value)
    return value
