"""What the two sides are called, and their colours. The API always knows them as `red` and `blue`."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, model_validator

from app.battle.model.clock import Phase
from app.battle.model.seats import Seat
from app.core.english import plural_verb
from app.core.model import Value
from app.core.values import Name

Colour = Literal["red", "purple", "grey", "blue", "white", "yellow"]
# One side has dark bases and the other pale, so that they differ to any eye and in a grey print.
DARK: tuple[Colour, ...] = ("red", "purple", "grey")
PALE: tuple[Colour, ...] = ("blue", "white", "yellow")
MAX_SIDE_NAME = 24


class NamedSide(Value):
    """As a string it is the side in mid-sentence, such as "the French"."""

    name: Annotated[Name, Field(max_length=MAX_SIDE_NAME, description="As a label, such as `French`.")]
    article: StrictBool = Field(False, description="In a sentence it follows “the”.")
    plural: StrictBool = Field(False, description="“The French win”, and not “wins”.")
    colour: Colour

    @model_validator(mode="before")
    @classmethod
    def _article_apart(cls, given: object) -> object:
        if isinstance(given, dict) and (
            typed := re.fullmatch(r"\s*the\s+(\S.*)", str(given.get("name")), re.IGNORECASE)
        ):
            return given | {"name": typed[1], "article": True}
        return given

    def __str__(self) -> str:
        return f"the {self.name}" if self.article else self.name

    @property
    def subject(self) -> str:
        """To begin a sentence."""
        return f"The {self.name}" if self.article else self.name

    def verb(self, singular: str) -> str:
        """`singular` begins with a verb in the present, such as "has" or "takes back"."""
        return plural_verb(singular) if self.plural else singular

    def does(self, singular: str) -> str:
        """The start of a sentence: "Red wins", "The French win"."""
        return f"{self.subject} {self.verb(singular)}"

    @property
    def its(self) -> str:
        return "their" if self.plural else "its"

    @property
    def possessive(self) -> str:
        """In mid-sentence: "Red's", "the Romans'", "the French"."""
        return str(self) + self._ending("'")

    @property
    def subject_possessive(self) -> str:
        return self.subject + self._ending("'")

    @property
    def label_possessive(self) -> str:
        return f"{self.name}{self._ending('’')}"

    def _ending(self, apostrophe: str) -> str:
        if not self.plural:
            return f"{apostrophe}s"
        return apostrophe if self.name.endswith("s") else ""


# Only their names are ever shown.
_OTHER_SEATS = {seat: NamedSide(name=seat.title(), colour="white") for seat in ("referee", "spectator")}


class Sides(Value):
    red: NamedSide = NamedSide(name="Red", colour="red")
    blue: NamedSide = NamedSide(name="Blue", colour="blue")

    @model_validator(mode="after")
    def _told_apart(self) -> Self:
        names = {self.red.name.casefold(), self.blue.name.casefold()}
        if len(names) == 1:
            raise ValueError("The two sides need different names")
        if names & _OTHER_SEATS.keys():
            raise ValueError("A side cannot be called Referee or Spectator")
        if (self.red.colour in DARK) == (self.blue.colour in DARK):
            raise ValueError(f"Give one side a dark colour ({', '.join(DARK)}) and one a pale ({', '.join(PALE)})")
        return self

    def of(self, seat: Seat) -> NamedSide:
        return self.red if seat == "red" else self.blue if seat == "blue" else _OTHER_SEATS[seat]

    def phase_name(self, phase: Phase) -> str:
        """A phase's own name speaks of Red or Blue."""
        if phase.side and phase.activity and self.of(phase.side).name != RED_AND_BLUE.of(phase.side).name:
            return f"{self.of(phase.side).label_possessive} {phase.activity}"
        return phase.name

    def named_in(self, text: str) -> str:
        """Rules are written for any battle, so their labels and passages speak of Red and Blue."""

        def named(found: re.Match[str]) -> str:
            side = self.red if found[1] == "Red" else self.blue
            begins = not any(map(str.isalpha, text[: found.start()]))
            if side.name == found[1]:
                return found[0]
            if found[2]:
                return side.label_possessive if begins else side.possessive
            return side.name if begins else str(side)

        return re.sub(r"\b(Red|Blue)\b('s)?", named, text)


RED_AND_BLUE = Sides()
