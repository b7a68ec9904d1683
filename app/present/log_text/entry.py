"""An entry of the log, as plain data. All of its text is plain text, never markup."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

from app.battle.model.seats import Seat, Side

Tone = Literal["plain", "quiet", "warning", "hurt", "loss"]
Tag = Literal["override", "correction", "warning", "tidy-up", "undo", "redo", "secret", "whisper"]
Spot = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    sides: int
    counts: bool


@dataclass(frozen=True, slots=True)
class Throw:
    label: str
    dice: tuple[Die, ...]
    need: str
    result: str

    @property
    def words(self) -> str:
        rolled = f"{self.label} {' '.join(str(die.face) for die in self.dice)}".strip()
        return rolled + (f", needs {self.need}" if self.need else "") + (f": {self.result}" if self.result else "")


@dataclass(slots=True)
class Line:
    """Read in this order: `text`, `throws`, `result`. `at` is where it happened; `stands` may have moved on since."""

    text: str = ""
    throws: list[Throw] = field(default_factory=list)
    result: str = ""
    tone: Tone = "plain"
    side: Side | None = None
    stands: tuple[str, ...] = ()
    at: Spot | None = None
    # Whether `result` is only that statuses ran out.
    expiry: bool = False
    # Set where several events in a row are one piece of news, such as a sheaf's templates. Only the first is told.
    topic: Hashable = None

    @property
    def words(self) -> str:
        parts = [self.text, *(throw.words for throw in self.throws), self.result]
        return " ".join(part if part[-1] in ".!?:" else f"{part}." for part in parts if part)


@dataclass(slots=True)
class LogPassage:
    """One thing that happened: what was done, what came of it, and then how."""

    title: Line
    kind: Literal["action", "talk", "phase", "turn"] = "action"
    outcome: list[Line] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    # Who did it. What the rules do by themselves as a phase is stepped is nobody's.
    by: Seat | None = None
    # A command with no words of its own has its first outcome for a title.
    titled_by_outcome: bool = False


@dataclass(frozen=True, slots=True)
class LogEntry:
    """All that one seat heard of one command and the answers that it waited for: its events `first` to `last`."""

    first: int
    last: int
    time: str
    by: Seat | None
    player: str | None
    tags: tuple[Tag, ...]
    passages: tuple[LogPassage, ...]
    reason: str = ""

    @property
    def words(self) -> list[str]:
        return [line.words for each in self.passages for line in (each.title, *each.outcome, *each.lines)]
