"""Who is winning, and why."""

from pydantic import Field

from app.battle.model.seats import Side
from app.core.messages import Lengths
from app.core.model import Value
from app.core.values import Id


class ScoreLine(Value):
    """One victory condition, and what it is worth to each side now."""

    goal: Id
    condition: str = Field(description="The condition in words.")
    progress: str = Field(description="How it stands, in words.")
    red: float
    blue: float
    secret: bool = False
    lengths: Lengths = Field(default_factory=dict)


class Standing(Value):
    red: float
    blue: float
    leader: Side | None
    decided: bool = Field(description="The scenario's end has been reached.")
    secret: bool = Field(
        False, exclude_if=lambda it: not it, description="It is decided only by what is hidden from other seats."
    )
    reasons: tuple[str, ...] = Field(description="Why it is decided, if it is, and then where the points come from.")
    lines: tuple[ScoreLine, ...] = ()
    ended_by: str = Field("", description="Why it is decided.")
    last_turn: int | None = Field(None, description="The turn after which the dice ended the battle, if they have.")
    by_hand: bool = Field(False, description="A score was set by hand, so the conditions do not count.")
