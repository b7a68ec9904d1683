"""What a command would do, as far as its sender knows."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field

from app.battle.model.going import Stretch
from app.battle.model.pieces.template import Covered, Footprint
from app.battle.model.seats import Side
from app.core.messages import Lengths, codes_of, lengths_in
from app.core.model import Model, Value
from app.geometry.shapes import Point


class Overlay(Model):
    """Something to draw while aiming: a `ring` of `radius` round its point, a `line` or `bar`, or a `label`."""

    kind: Literal["ring", "line", "bar", "label"]
    points: tuple[Point, ...]
    radius: float = 0
    text: str = ""


class Spot(Model):
    x: float
    y: float
    chance: float


class RollOdds(Model):
    label: str
    results: dict[str, float] = Field(description="The chance of each thing that the roll may say.")


class UnitOdds(Model):
    name: str
    side: Side
    losses: tuple[float, ...] = Field(description="The chance that it loses no stands, one stand, two, and so on.")
    wiped_out: float
    breaks: float | None = Field(description="The chance that it survives and fails a test that the attack brings.")
    wounds: float | None = Field(None, description="The wounds that it can expect to lose, if a model has several.")


class AttackNotes(Model):
    pools: tuple[str, ...] = Field((), description="Each kind of weapon, with its dice and the scores that they need.")
    by_hand: tuple[str, ...] = Field((), description="The rules of those involved that the players must apply.")


class FirePreview(Value):
    """Of a shot or an order."""

    covered: tuple[Covered, ...] = Field((), description="Who is under it if it lands as aimed.")
    footprints: tuple[Footprint, ...] = ()
    has_odds: bool = Field(True, description="False if exact odds would take too long. The rest is still given.")
    odds: dict[str, dict[str, float]] = Field(
        default_factory=dict,
        description="For each stand at any risk, the chance of `removed`, of `unhurt`, and of each other result.",
    )
    expected: dict[Side, float] = Field(default_factory=dict, description="The stands that each side stands to lose.")
    units: tuple[UnitOdds, ...] = Field((), description="For an attack on a unit, what may become of it as a whole.")
    notes: AttackNotes = AttackNotes()
    danger_close: bool = Field(False, description="Whether a friend is at risk, other than in close combat.")
    spread: tuple[Spot, ...] = Field((), description="Where it may fall. Near spots are merged when there are many.")
    overlays: tuple[Overlay, ...] = ()
    z: float | None = Field(None, description="The height of the point aimed at, if it is above the ground.")
    assumes: tuple[str, ...] = Field((), description="The choices and later events that the odds leave out.")
    objections: tuple[str, ...] = Field((), description="Why the rules forbid it.")
    objection_codes: tuple[str, ...] = Field((), description="The code of each objection, such as `range`.")
    warnings: tuple[str, ...] = Field((), description="What a player should know first. They forbid nothing.")
    rolls: tuple[RollOdds, ...] = Field((), description="For an order, its own rolls.")
    lengths: Lengths = Field(default_factory=dict)

    def objecting(self, objections: Iterable[str]) -> Self:
        reasons = tuple(dict.fromkeys(objections))
        lengths = self.lengths | lengths_in(*reasons)
        return self.model_copy(update={"objections": reasons, "objection_codes": codes_of(reasons), "lengths": lengths})

    def warning(self, warnings: Iterable[str]) -> Self:
        texts = tuple(dict.fromkeys([*warnings, *self.warnings]))
        return self.model_copy(update={"warnings": texts, "lengths": self.lengths | lengths_in(*texts)})


class ForeseenTrigger(Model):
    template: str
    stand: str
    x: float
    y: float
    facing: float
    distance: float


class MovePreview(Model):
    triggers: tuple[ForeseenTrigger, ...]
    distance: float = Field(description="The furthest that any of the stands travels.")
    warnings: tuple[str, ...]
    lengths: Lengths = Field(default_factory=dict)
    overlaps: tuple[str, ...] = Field(description="The other stands that they would end on top of.")
    cost: float = Field(0, description="The most movement that any of the stands uses, with what the ground costs.")
    allowances: dict[str, float | None] = Field(
        default_factory=dict, description="By stand, the inches that it may move in all this turn. Null is no limit."
    )
    going: dict[str, tuple[Stretch, ...]] = Field(
        default_factory=dict, description="For each stand that meets any, the ground on its path that is not open."
    )


class TemplatePreview(Model):
    covered: tuple[Covered, ...]


Preview = FirePreview | MovePreview | TemplatePreview
