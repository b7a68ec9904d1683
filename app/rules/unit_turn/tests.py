"""Morale and order tests, what comes of them, and what tokens do to a unit."""

from typing import Annotated, Literal

from pydantic import Field

from app.core.model import Model
from app.core.values import Label, Name, Word
from app.rules.conditions.amounts import Term
from app.rules.conditions.conditions import Conditional, Conditions
from app.rules.core.weapon import Reach

Tokens = Annotated[tuple[Word, ...], Field(max_length=8)]


class Outcome(Conditional):
    text: Label = Field("", description="What the log says of the unit, such as “is shaken”")
    least: int = Field(1, ge=1, le=6, description="In a table, the least score on a d6 that gives it")
    gives: Tokens = Field((), description="Tokens that it gains")
    clears: Tokens = Field((), description="Tokens that it loses")
    sheds: dict[Word, Term] = Field(default_factory=dict, max_length=4, description="Counted tokens that it sheds")
    order: Word | None = Field(None, description="It has this order in place of any other")
    flees: bool = Field(False, description="It makes that order's move, away from the nearest enemy in sight")
    fires_on_friends: Reach | None = Field(None, description="It shoots at a friend so near an enemy, in inches")
    destroys: bool = Field(False, description="It is destroyed")


Outcomes = Annotated[tuple[Outcome, ...], Field(max_length=8)]


class Modifier(Conditional):
    name: Word = Field(description="Name")
    by: Term = Field(description="Added in the unit's favour")
    for_each: Word | None = Field(None, description="For each of these tokens on it")


class Leader(Conditional):
    """Its conditions and stats are the leader's."""

    by: Term = Field(description="Added in the unit's favour, such as actor.leadership")
    within: Term = Field(description="The leader's reach, in inches")


class Natural(Model):
    total: int = Field(ge=1, le=400, description="The dice show this, before any modifier")
    passes: bool = Field(description="It passes")
    table: Outcomes = Field((), description="What follows in place of the usual; with several, a d6 picks")


class Trigger(Conditional):
    on: Literal["phase", "activation", "shooting"] = Field(
        description="As its own phase begins, as any activation ends that has cost it wounds, or after a shooting"
    )
    phase: Word | None = Field(None, description="The kind of phase")
    lost: int = Field(1, ge=1, le=100, description="Per cent of its stands that one shooting must cost it")


class UnitTest(Conditional):
    """A unit for which its conditions do not hold passes without a roll."""

    name: Name = Field(description="Name")
    triggers: Annotated[tuple[Trigger, ...], Field(max_length=4)] = Field(
        (), description="When it is taken, besides for an order or a lost fight"
    )
    dice: int = Field(2, ge=1, le=4, description="Dice")
    sides: int = Field(6, ge=2, le=20, description="Their sides")
    need: Term = Field(description="The score, or a stat such as actor.morale. The unit's best counts")
    passes: Literal["at least", "at most"] = Field("at least", description="The dice must be")
    modifiers: Annotated[tuple[Modifier, ...], Field(max_length=12)] = Field((), description="Modifiers")
    leader: Leader | None = Field(None, description="What the best leader in reach adds")
    fails_if: Conditions = Field((), description="It fails without a roll if any of these holds")
    naturals: Annotated[tuple[Natural, ...], Field(max_length=4)] = Field((), description="Natural results")
    passed: Outcomes = Field((), description="On a pass, the first of these that applies")
    failed: Outcomes = Field((), description="On a failure, the first of these that applies")


class TokenLimit(Model):
    token: Word = Field(description="The counted token")
    limit: Term = Field(description="So many destroy the unit, such as actor.morale")
