"""The orders that a unit can be given, and what it risks or may do in the enemy's turn."""

from typing import Annotated, Literal

from pydantic import Field

from app.battle.model.going import Going
from app.core.values import Label, Name, Word
from app.rules.conditions.amounts import Term
from app.rules.conditions.conditions import Conditional
from app.rules.core.order import Use
from app.rules.core.weapon import Reach
from app.rules.unit_turn.tests import Outcome


class GroundLimit(Conditional):
    going: Annotated[tuple[Going, ...], Field(min_length=1, max_length=7)] = Field(description="In this going")
    most: Reach = Field(0, description="The whole move is at most, in inches; 0 bars it")


class Steering(Conditional):
    pivots: int = Field(ge=0, le=20, description="Turns of 90° in a move")
    reverse: float = Field(0.5, ge=0, le=1, description="Share of the move that it has backwards")


class Charge(Conditional):
    """Its conditions say which units can be its `target`."""

    within: Reach | None = Field(None, description="The target must be within, in inches")
    gap: Reach = Field(0, description="It has arrived when this near, in inches")
    several: bool = Field(False, description="It may have several targets")
    coherent: bool = Field(False, description="It fails unless the unit can end in coherency")
    keeps_clear: bool = Field(True, description="It may not end near an enemy that is not a target")
    needs_sight: bool = Field(False, description="It must see each target")
    closes_anyway: bool = Field(False, description="If it falls short it still moves, keeping clear of the enemy")
    fights: bool = Field(True, description="The fight follows at once")


class UnitOrder(Conditional):
    name: Name = Field(description="Name")
    help: Label = Field("", description="What it does, in a line")
    phases: Annotated[tuple[Word, ...], Field(max_length=12)] = Field((), description="Its kinds of phase (none: any)")
    token: Word = Field(description="The token that shows it")
    implied_by: Literal["nothing", "moving", "firing"] = Field("nothing", description="It is given unasked by")
    move: Term = Field("0", description="Its move, in inches, or a stat such as actor.move")
    times: float = Field(1, ge=0, le=10, description="The move is multiplied by")
    dice: Term = Field("0", description="Dice added to the move, such as D6")
    ground: Annotated[tuple[GroundLimit, ...], Field(max_length=8)] = Field((), description="Limits by terrain")
    steering: Annotated[tuple[Steering, ...], Field(max_length=8)] = Field(
        (), description="Limits on turning; the first that applies counts"
    )
    crosses: bool = Field(False, description="It may move through enemies")
    shoots: bool = Field(True, description="It may then shoot")
    watches: bool = Field(False, description="It may fire at an enemy that moves")
    charge: Charge | None = Field(None, description="It moves into close combat")
    test: Word | None = Field(None, description="The test that it must pass")
    then: Outcome | None = Field(None, description="What follows from it")
    use: Use | None = Field(None, description="What the computer gives it for")

    @property
    def moves(self) -> bool:
        return (self.move, self.dice) != ("0", "0")


class MoveRisk(Conditional):
    name: Name = Field(description="Name")
    on: Literal["dangerous", "crossing", "moving"] = Field(
        description="A stand rolls once a turn for dangerous going, crossing an enemy, or moving at all"
    )
    dice: Term = Field("1", description="Dice for each stand")
    fails_on: int = Field(1, ge=1, le=6, description="A die of this or less fails")
    destroys: bool = Field(False, description="A failure destroys a stand, and does not just wound it")
    attack: Word | None = Field(None, description="Each failure is instead a die of this attack, for any saves")


class Reaction(Conditional):
    """For a unit that has no order yet. In its conditions the `target` is the enemy."""

    to: Literal["shooting", "charge"] = Field(description="What it answers")
    order: Word = Field(description="The order that it takes, in place of its activation")
    shoots: bool = Field(False, description="It shoots at that enemy")
