"""Dice, questions and chat."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from app.battle.events.event import Account, Change
from app.battle.model.roll import Purpose
from app.battle.model.seats import Seat, Side
from app.core.messages import Lengths
from app.core.values import Id, Label, Text
from app.dice.need import TargetScore

Pips = Annotated[int, Field(ge=1, le=1000)]


class DiceRolled(Account):
    type: Literal["dice_rolled"] = "dice_rolled"
    label: Text
    sides: tuple[Pips, ...] = Field(description="Of each die.")
    faces: tuple[Pips, ...]
    total: int = Field(description="The sum of the dice that count, or the number of successes.")
    kept: tuple[int, ...] = Field((), description="The places in `faces` of the dice that count or succeed.")
    need: Label = Field("", description="What was needed, such as `4+`.")
    target_score: TargetScore | None = Field(None, description="What was needed, if that is a single score.")
    result: Text = ""
    notation: Label = ""
    stand: Id | None = Field(None, description="The stand that it was rolled for.")
    secret: Seat | None = Field(None, description="Who alone saw it, besides the referee.")
    key: Text = Field("", description="Its purpose, dice and stand, as in `save:2d6:ID`. Unlike `label`, it is stable.")
    purpose: Purpose | None = Field(None, description="Null in old logs, which also lack `key`, `owner` and `lengths`.")
    owner: Side | None = Field(None, description="The side that would throw it at a real table.")
    lengths: Lengths | None = None
    for_computer: bool = Field(
        False,
        exclude_if=lambda it: not it,
        description="With real dice, the server rolled it for the computer or an absent side.",
    )

    def about(self) -> Iterable[str | None]:
        return (self.stand,)


class NonceAdded(Account):
    """A player's own randomness, mixed into every later roll."""

    type: Literal["nonce_added"] = "nonce_added"
    nonce: Id


class MessageSent(Account):
    type: Literal["message_sent"] = "message_sent"
    text: Text
    to: Seat | None = Field(None, description="A whisper's hearer.")


class PromptOpened(Change):
    type: Literal["prompt_opened"] = "prompt_opened"
    prompt: Id


class PromptAnswered(Change):
    type: Literal["prompt_answered"] = "prompt_answered"
    prompt: Id
    value: JsonValue = None
    by_standing_order: bool = Field(False, exclude_if=lambda it: not it)


class PromptCancelled(Change):
    type: Literal["prompt_cancelled"] = "prompt_cancelled"
    prompt: Id
