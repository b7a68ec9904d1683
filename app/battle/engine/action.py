"""One row of the log: all that one command did."""

from typing import Literal

from pydantic import Field, JsonValue

from app.battle.events.union import AnyEvent
from app.battle.model.seats import Seat
from app.core.model import Model
from app.core.refusal import too_large
from app.core.values import MAX_ACTION_BYTES, Id, Name, Word

# The version of the stored and exported form of actions and events.
FORMAT = 2
# Raised when a correction changes which rolls or questions a procedure has. See `Play.edition`.
EDITION = 2


def check_action_size(size: int) -> None:
    if size > MAX_ACTION_BYTES:
        most = MAX_ACTION_BYTES // 2**20
        raise too_large(f"One action may take at most {most} MB to record. Change fewer things at a time.")


class Entry(Model):
    """An event and who heard it. Where seats heard different parts of one event, each form is an entry."""

    audience: tuple[Seat, ...]
    event: AnyEvent


class Given(Model):
    """One roll's faces or one answer."""

    label: str
    value: JsonValue
    key: str = Field("", description="The roll's key, or the kind of question. The first release saved none.")
    by: Seat | None = Field(None, description="Who answered a prompt.")
    position: int | None = Field(None, description="How long the log was when they did.")


class Paused(Model):
    """A command that waits for a prompt. Run again from `position` with `scripts`, it comes back to the same place."""

    command: dict[str, JsonValue]
    seat: Seat
    position: int
    key: Id = Field(description="The source of the ids that it makes.")
    scripts: dict[str, tuple[Given, ...]]
    track: str
    edition: int = Field(1, description="The edition of the rules' procedures under which it began, and will end.")


class Mark(Model):
    """What an action means for undo: a new `step`; `more` of the step begun at `origin`, or its reversal."""

    kind: Literal["step", "more", "undo", "redo", "clear"]
    seat: Seat
    command: Word
    origin: int = 0
    before_play: bool = Field(False, description="For `clear`: the rewind went back to before play began.")


class Action(Model):
    position: int = Field(ge=1, description="Its place in the log: 1, 2, 3, ... Seats never see it.")
    time: Id
    by: Seat | None = None
    player: Name | None = None
    entries: tuple[Entry, ...]
    mark: Mark | None = None
    paused: dict[Id, Paused] = Field(default_factory=dict, description="By the prompt that each waits for.")

    def heard_by(self, seat: Seat) -> list[AnyEvent]:
        return [entry.event for entry in self.entries if seat in entry.audience]
