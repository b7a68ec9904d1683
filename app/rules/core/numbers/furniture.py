"""Table furniture as data: activation, unit tokens, side counters, decks and labelled rolls."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StrictInt, model_validator

from app.battle.model.clock import Phase
from app.core.model import Model
from app.core.values import Label, Name, Word
from app.dice.notation import parse
from app.rules.core.unknown_name import UnknownName

# The fields of the rules.
FURNITURE = ("activation", "tokens", "counters", "decks", "rolls")
MOST_CARDS = 100
MOST_COUNTED = 9999


def _rollable(text: str) -> str:
    parse(text)
    return text


def _number_or_dice(text: str) -> str:
    return text if text.isdecimal() and len(text) <= len(str(MOST_COUNTED)) else _rollable(text)


# Short enough to be part of a key in a side's memory, or of an id.
Key = Annotated[Word, Field(max_length=40)]
Dice = Annotated[Word, AfterValidator(_rollable)]
Amount = Annotated[Word, AfterValidator(_number_or_dice)]
Counted = Annotated[StrictInt, Field(ge=0, le=MOST_COUNTED)]


class UnitToken(Model):
    """A unit's state. It is a status on each of its stands, or with `counted`, the same counter on each."""

    name: Word
    meaning: Label = Field("", description="What it means")
    counted: bool = Field(False, description="A unit can have several")
    most: Counted | None = Field(None, description="The most that a unit can have")
    clears: Literal["never", "phase", "turn", "own_turn", "activation", "next_activation"] = Field(
        "never", description="When it clears"
    )
    activates: bool = Field(False, description="It is an order: giving it by hand activates the unit")
    group: Word | None = Field(None, description="It replaces any other token of this group")


class Keep(Model):
    """What a unit gains by keeping its token, and so its die, for another round."""

    sheds: Word | None = Field(None, description="A counted token that it sheds")
    dice: Amount = Field("1", description="How many it sheds, as a number or dice")


class Activation(Model):
    method: Literal["none", "alternation", "bag", "cards", "points"] = Field("none", description="Units act by")
    phases: Annotated[tuple[Word, ...], Field(max_length=40)] = Field(
        (), description="The kinds of phase that are a round of activations (none: all)"
    )
    opens: Literal["roll_off", "first_finished", "take_turns", "fewer_units", "red", "blue"] = Field(
        "roll_off", description="Who opens a round of alternation"
    )
    per_go: Annotated[StrictInt, Field(ge=1, le=100)] = Field(1, description="Units that a side activates in a row")
    surplus: Literal["last", "spread"] = Field("last", description="When the larger side's surplus units act")
    stops: Annotated[StrictInt, Field(ge=0, le=10)] = Field(0, description="Dice or cards that end the round early")
    counter: Word | None = Field(None, description="The side counter that pays for activations")
    cost: Annotated[StrictInt, Field(ge=1, le=100)] = Field(1, description="Points for each activation")
    keeps: dict[Word, Keep] = Field(
        default_factory=dict, max_length=10, description="Tokens that a unit may keep in place of its next activation"
    )
    leader_stat: Word | None = Field(None, description="The stat that gives a leader's extra activations")
    leader_range: Word | None = Field(None, description="The stat that gives their range from the leader")

    @model_validator(mode="after")
    def _paid_for(self) -> Self:
        if self.method == "points" and not self.counter:
            raise ValueError("activation by points needs a `counter` to pay from")
        return self


class Gain(Model):
    phase: Word | None = Field(None, description="The kind of phase at whose start it comes (none: each turn)")
    amount: Amount = Field("1", description="A number, or dice such as d6")
    to: Literal["own", "both"] = Field("own", description="In one side's phase, who gains")


class SideCounter(Model):
    name: Word
    start: Counted = Field(0, description="At the start")
    most: Counted = Field(MOST_COUNTED, description="The most that a side can have")
    gains: Annotated[tuple[Gain, ...], Field(max_length=10)] = Field((), description="What a side gains")
    resets: bool = Field(False, description="What is unspent is lost at each gain")


class Deck(Model):
    name: Word
    cards: Annotated[tuple[Word, ...], Field(min_length=1, max_length=MOST_CARDS)] = Field(
        description="Each card, repeated for each copy"
    )
    each_side: bool = Field(False, description="Each side has a deck of its own")
    hand: Annotated[StrictInt, Field(ge=1, le=MOST_CARDS)] | None = Field(None, description="The most cards in a hand")


class LabelledRoll(Model):
    name: Name
    dice: Dice = Field(description="As typed in the tray, such as 2d6 or d6x10")


def check_names(
    phases: Sequence[Phase],
    activation: Activation,
    tokens: Mapping[str, UnitToken],
    counters: Mapping[str, SideCounter],
) -> None:
    """Each part may name only phases, tokens and counters that the rules have."""

    def check(place: str, names: Iterable[str | None], among: Collection[str], noun: str) -> None:
        for name in names:
            if name and name not in among:
                raise UnknownName(place, noun, name, sorted(among))

    kinds, counted = {it.kind for it in phases}, {key for key, it in tokens.items() if it.counted}
    check("activation.phases", activation.phases, kinds, "kind of phase")
    check("activation.counter", [activation.counter], counters, "side counter")
    check("activation.keeps", activation.keeps, tokens, "token")
    check("activation.keeps", (it.sheds for it in activation.keeps.values()), counted, "counted token")
    for key, counter in counters.items():
        check(f"counters.{key}.gains", (it.phase for it in counter.gains), kinds, "kind of phase")
