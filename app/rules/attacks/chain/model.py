"""A chain as a game's file gives it."""

from collections.abc import Mapping
from typing import Annotated, Literal, Protocol, Self

from pydantic import Field, model_validator

from app.battle.engine.play import BattleRules
from app.core.model import Model
from app.core.values import Label, Name, Word
from app.rules.conditions.amounts import Term
from app.rules.conditions.conditions import Conditional
from app.rules.conditions.reader import StatReader
from app.rules.conditions.special_rules import Clause
from app.rules.core.weapon import Score

# The step that effects name to modify a roll on a result table.
TABLE = "table"

Face = Annotated[int, Field(ge=1, le=20)]


class VersusRow(Model):
    times: float = Field(1, ge=0, le=10, description="The first stat is at least the second times this")
    plus: float = Field(0, ge=-100, le=100, description="Plus this")
    need: Score = Field(description="Score needed")


class Versus(Model):
    first: Term = Field(description="One stat, such as weapon.strength")
    second: Term = Field(description="The other, such as target.toughness")
    rows: Annotated[tuple[VersusRow, ...], Field(max_length=20)] = Field(description="The first row that fits counts")

    def need(self, first: float, second: float) -> int | None:
        return next((row.need for row in self.rows if first >= row.times * second + row.plus), None)


class Step(Model):
    """One roll for each die. The attacker's failures and the defender's successes go no further."""

    id: Word = Field(description="Short name")
    name: Name = Field(description="The roll's name in the log")
    success: Word = Field("success", description="What one success is called")
    successes: Word = Field("successes", description="What several are called")
    by: Literal["attacker", "defender"] = Field("attacker", description="Who rolls")
    each: Literal["attack", "model", "wound"] = Field(
        "attack", description="Rolled against the unit, against the model that takes the attack, or for each wound"
    )
    sides: Annotated[Face, Field(ge=2)] = Field(6, description="Sides of the dice")
    need: Term | None = Field(None, description="Score needed")
    versus: Versus | None = Field(None, description="Or a table of two stats")
    unmodified: Term | None = Field(None, description="A score that may be used instead, with no modifiers")
    fails_on: Annotated[int, Field(ge=0, le=20)] = Field(1, description="A natural score up to this always fails")
    succeeds_on: Face | None = Field(None, description="A natural score of this or more always succeeds")
    least: Score | None = Field(None, description="The lowest that the modifiers can total")
    most: Score | None = Field(None, description="The highest that the modifiers can total")
    long_shots: bool = Field(False, description="A score beyond the die needs its top face twice")
    confirm_criticals: bool = Field(False, description="A critical needs its top face twice")


class CoreRule(Clause):
    name: Name = Field(description="Its name in the log")


class Margin(Model):
    least: Score = Field(description="The roll beat its need by at least")
    modifier: Score = Field(0, description="Added to the roll on the table")
    rolls: int = Field(1, ge=1, le=3, description="Rolls on the table")


class TableRow(Model):
    least: Score = Field(description="On this score or more")
    name: Label = Field(description="Result")
    removed: bool = Field(False, description="Destroyed")
    status: Annotated[tuple[Word, ...], Field(max_length=3)] = Field((), description="Gains these tokens")
    counter: Word | None = Field(None, description="Gains one of this counter")
    again_removes: bool = Field(False, description="Destroyed if it has all those tokens already")
    check: bool = Field(False, description="It must pass the table's check or be destroyed")


class Check(Model):
    name: Name = Field("Morale check", description="The roll's name in the log")
    dice: int = Field(2, ge=1, le=3, description="D6s to roll")
    most: Term = Field(description="It passes on this or less")
    less: Word | None = Field(None, description="Less one for each of these counters")


class Mishap(Conditional):
    """In its conditions the model is both actor and target."""

    name: Name = Field(description="The roll's name in the log")
    need: Face = Field(description="It happens on this score or more of a d6")
    status: Word = Field(description="The token that the model gains")


class ResultTable(Conditional):
    """It takes the place of wounds, for a target to which it applies."""

    name: Name = Field(description="The roll's name in the log")
    step: Word = Field(description="The step whose margin counts")
    margins: Annotated[tuple[Margin, ...], Field(min_length=1, max_length=6)] = Field(
        (Margin(least=0),), description="Margins"
    )
    rows: Annotated[tuple[TableRow, ...], Field(max_length=8)] = Field(description="Results of a d6")
    check: Check | None = Field(None, description="Made once, after the attack")
    mishaps: Annotated[tuple[Mishap, ...], Field(max_length=3)] = Field(
        (), description="Rolled once for a model that survives its results"
    )


Priority = Literal["wounded", "weakest", "commonest", "nearest", "furthest", "coherent"]


class Chain(Model):
    attacks: Term = Field("1", description="Dice for each weapon")
    steps: Annotated[tuple[Step, ...], Field(max_length=8)] = Field(description="Steps")
    damage: Term = Field("1", description="Wounds from each die that passes every step")
    least_damage: int = Field(1, ge=0, le=100, description="Rules never bring damage below")
    wounds: Term = Field("1", description="Wounds that destroy a model")
    order: Annotated[tuple[Priority, ...], Field(max_length=5)] = Field(
        ("wounded", "commonest"), description="Who takes wounds first. Ties go from the target outward"
    )
    rules: dict[Word, CoreRule] = Field(default_factory=dict, max_length=40, description="Rules for every such attack")
    table: ResultTable | None = Field(None, description="Result table")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if len({it.id for it in self.steps} - {TABLE}) < len(self.steps):
            raise ValueError(f"each step needs a short name of its own, other than “{TABLE}”")
        stages = [("attack", "model", "wound").index(it.each) for it in self.steps]
        if stages != sorted(stages):
            raise ValueError("steps for each attack come first, then those for each model, then those for each wound")
        if blank := next((it for it in self.steps if it.by == "attacker" and not (it.need or it.versus)), None):
            raise ValueError(f"the step “{blank.id}” needs a score or a table")
        if self.table and self.table.step not in [it.id for it in self.steps if it.each == "attack"]:
            raise ValueError("the result table must follow a step that is rolled for each attack")
        return self


class ChainRules(BattleRules, Protocol):
    @property
    def attacks(self) -> Mapping[str, Chain]: ...

    @property
    def reader(self) -> StatReader: ...
