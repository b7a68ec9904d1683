"""The story of a shot, and the rules' own bookkeeping. No rule system has events of its own."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field

from app.battle.events.event import Account, Change, with_known_covered
from app.battle.model.pieces.template import Covered, Footprint
from app.battle.model.seats import Seat, Side
from app.battle.model.table import Table
from app.core.messages import Lengths
from app.core.values import Id, Name, Text, Word
from app.geometry.shapes import Inches, Point


class ShotAimed(Account):
    type: Literal["shot_aimed"] = "shot_aimed"
    side: Side
    weapon: Word
    name: Name = Field(description="The weapon's name.")
    firer: Id | None = None
    target: Id | None = None
    x: Inches
    y: Inches
    text: Text = Field("", description="The rules' own headline, as when whole units fire or fight.")

    def about(self) -> Iterable[str | None]:
        return self.firer, self.target


class ShotLanded(Account):
    type: Literal["shot_landed"] = "shot_landed"
    side: Side | None = None
    aim: Point
    x: Inches
    y: Inches
    distance: Inches = Field(description="How far it strayed.")
    footprints: tuple[Footprint, ...]
    covered: tuple[Covered, ...]

    def seen_by(self, seat: Seat, known: Table) -> Self:
        return with_known_covered(self, self.covered, known)


class RulesOverridden(Account):
    type: Literal["rules_overridden"] = "rules_overridden"
    objections: tuple[Text, ...]
    objection_codes: tuple[Word, ...] = Field((), description="The code of each objection. Old logs have none.")
    lengths: Lengths | None = None


class RuleNoted(Account):
    """The rules explain something."""

    type: Literal["rule_noted"] = "rule_noted"
    text: Text
    stand: Id | None = None
    at: Point | None = None
    lengths: Lengths | None = None

    def about(self) -> Iterable[str | None]:
        return (self.stand,)


class MissionPlotted(Change):
    type: Literal["mission_plotted"] = "mission_plotted"
    mission: Id


class MissionChanged(Change):
    type: Literal["mission_changed"] = "mission_changed"
    mission: Id


class MissionEnded(Change):
    type: Literal["mission_ended"] = "mission_ended"
    mission: Id


class SecretsRevealed(Change):
    """Hidden things become known to all."""

    type: Literal["secrets_revealed"] = "secrets_revealed"


class ContactLost(Change):
    """Things pass out of sight, in double-blind play or by going back. The enemy gets last-seen markers."""

    type: Literal["contact_lost"] = "contact_lost"


class StandsGlimpsed(Change):
    """Stands came into sight and left it again during a move. The enemy gets last-seen markers, and no more."""

    type: Literal["stands_glimpsed"] = "stands_glimpsed"

    def seen_by(self, seat: Seat, known: Table) -> Self:
        """Sight is mutual, so both sides know that there was a glimpse, even one that gets no marker."""
        return self.model_copy(update={"changes": self.changes.seen_by(seat, known)})


class RulesApplied(Change):
    """Any other change that the rules make. One with no text needs no line in the log."""

    type: Literal["rules_applied"] = "rules_applied"
