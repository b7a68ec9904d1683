"""The numbers that every rule system has, and the look-ups that steps make in them."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, JsonValue, ValidationInfo, field_validator, model_validator

from app.battle.engine.play import Play
from app.battle.model.clock import Moment, Phase
from app.battle.model.going import GroundRules
from app.battle.model.pieces.datasheet import WeaponProfile
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.model.typed_values import Values
from app.battle.resolving.phases import next_time
from app.core.model import Model
from app.core.refusal import Refusal, malformed
from app.core.values import Label, Name, Profile, Text, Word
from app.rules.core.controls import read_control
from app.rules.core.numbers.armoury import ARMAMENT, StandardWeapon, armament
from app.rules.core.numbers.shared_settings import SHARED_SETTINGS
from app.rules.core.numbers.status import Status, note_fresh
from app.rules.core.sheet import Control
from app.rules.core.weapon import Weapon

# What the table itself reads in any system's profiles.
_COMMON_PROFILE = (
    Control(id="weapons", label="Weapons", kind="list"),
    Control(id="move", label="Move", kind="number", least=0, whole=False),
    Control(id="height", label="Height", kind="number", least=0, most=100, whole=False),
    Control(id="points", label="Points", kind="number", whole=False),
)


class Passage(Model):
    """A part of the rules reference. `{weapons.barrage.call}` in its text stands for that number."""

    title: Name
    text: Text
    house: bool = Field(False, description="Whether it is a house ruling.")


class Rulebook(Model):
    id: Word
    name: Name
    summary: Text
    family: Literal["general", "artillery", "skirmish"]
    credit: Text = Field("", description="Whose game this follows.")
    house: tuple[Label, ...] = Field((), description="The dotted paths of house values, or of whole tables of them.")
    reference: tuple[Passage, ...] = ()
    phases: Annotated[tuple[Phase, ...], Field(min_length=1, max_length=40)]
    settings: tuple[Control, ...] = Field((), validate_default=True)
    armoury: dict[Word, StandardWeapon] = Field(default_factory=dict, max_length=50, description="Standard weapons")
    profile: tuple[Control, ...] = Field((), validate_default=True)
    statuses: dict[Word, Status] = Field(default_factory=dict)
    ground: GroundRules = Field(GroundRules(), description="Terrain effects and coherency")

    # Whether a stand that lists a weapon twice has two of it.
    counts_weapons: ClassVar[bool] = False

    @field_validator("settings")
    @classmethod
    def _with_shared_settings(cls, own: tuple[Control, ...]) -> tuple[Control, ...]:
        listed = {control.id for control in own}
        return (*own, *(control for control in SHARED_SETTINGS if control.id not in listed))

    @field_validator("profile")
    @classmethod
    def _with_armament(cls, own: tuple[Control, ...], info: ValidationInfo) -> tuple[Control, ...]:
        armoury, own = info.data.get("armoury"), tuple(it for it in own if it.id != ARMAMENT)
        return (*own, armament(armoury)) if armoury else own

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if len({phase.id for phase in self.phases}) < len(self.phases):
            raise ValueError("two phases have the same id")
        for control in (*self.settings, *self.profile):
            try:
                read_control(control, control.default)
            except Refusal as refusal:
                raise ValueError(f"the default of {refusal.message}") from None
        return self

    @cached_property
    def _defaults(self) -> dict[str, JsonValue]:
        return {control.id: control.default for control in self.profile if control.default is not None}

    @cached_property
    def _usual_settings(self) -> dict[str, JsonValue]:
        return {control.id: control.default for control in self.settings}

    def profile_of(self, stand: Stand) -> dict[str, object]:
        return {**self._defaults, **{key: trait for key, trait in stand.profile.items() if trait is not None}}

    def traits(self, stand: Stand) -> Values:
        return Values(self.profile_of(stand))

    def wounds_of(self, table: Table, stand: Stand) -> int:
        """How many it takes to remove the stand."""
        return max(self.traits(stand).whole("wounds"), 1)

    def chosen(self, table: Table) -> Values:
        """The battle's settings."""
        return Values(self._usual_settings | table.rules.settings)

    def check_profile(self, profile: Profile) -> None:
        for control in (*_COMMON_PROFILE, *self.profile):
            if (trait := profile.get(control.id)) is not None:
                # A stand may list weapons that the system lacks, as an imported one will.
                lenient = control.model_copy(update={"options": ()}) if control.id == "weapons" else control
                read_control(lenient, list[JsonValue](trait) if isinstance(trait, list) else trait)

    def weapon_from(self, profile: WeaponProfile) -> Weapon[Any] | None:
        """A weapon with a datasheet's stats, or None if they are not this game's. Bad numbers fail validation."""
        return None

    def statuses_of(self, stand: Stand) -> dict[str, Status]:
        return {word: self.statuses[word] for word in stand.status if word in self.statuses}

    def silenced_by(self, stand: Stand) -> list[str]:
        """Its statuses that stop it from firing."""
        return [word for word, status in self.statuses_of(stand).items() if status.stops_fire]

    def to_hit(self, stand: Stand) -> int:
        return sum(status.to_hit for status in self.statuses_of(stand).values())

    def give(
        self, play: Play, stand: Stand, text: str, status: Iterable[str] = (), counters: Mapping[str, int] | None = None
    ) -> None:
        """Gives statuses that end as `statuses` says, and counters. Wounds beyond the profile's remove the stand."""
        words, wounds = tuple(status), (counters or {}).get("wounds", 0)
        taken = play.table.now(stand).counters.get("wounds", 0) + wounds
        dead = wounds > 0 and taken >= self.wounds_of(play.table, stand)
        play.affect(stand, "removed" if dead else text, remove=dead, add=words, counters=counters)
        note_fresh(play, self.statuses, stand, words)

    def phase_for(self, side: Side, kind: str) -> Phase:
        found = next((phase for phase in self.phases if phase.kind == kind and phase.side in (None, side)), None)
        if found is None:
            raise malformed(f"These rules have no {kind} phase for {side.title()}.")
        return found

    def next_own(self, play: Play, side: Side, kind: str | None, turns: int = 1) -> Moment:
        """When the side's phase of that kind next begins, or the time after. With no kind: this phase."""
        return next_time(play, (self.phase_for(side, kind) if kind else play.phase).id, turns)
