"""What a status means, and when it ends."""

from collections.abc import Mapping

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.model.clock import Phase
from app.battle.model.pieces.stand import Stand
from app.core.model import Model
from app.core.values import Label, Word
from app.rules.core.weapon import Score


class Status(Model):
    meaning: Label = Field(description="What it means, and when it ends")
    ends_after: Word | None = Field(None, description="It ends with the stand's own next phase of this kind")
    to_hit: Score = Field(0, description="Added to its rolls to hit and in close combat")
    stops_fire: bool = Field(False, description="It cannot fire")
    stops_movement: bool = Field(False, description="It should not move")
    in_flight: bool = Field(False, description="It takes no objective and counts in no zone")


def ends_with(status: Status, phase: Phase, stand: Stand) -> bool:
    return status.ends_after == phase.kind and phase.side in (None, stand.side)


def note_fresh(play: Play, statuses: Mapping[str, Status], stand: Stand, words: tuple[str, ...]) -> None:
    """A status gained in the very phase that would end it lasts until the next such phase."""
    for word in words:
        if word in statuses and ends_with(statuses[word], play.phase, stand):
            play.remember(stand, **{_fresh(word): True})


def end_statuses(play: Play, statuses: Mapping[str, Status], phase: Phase) -> None:
    for stand in list(play.table.stands.values()):
        for word in () if stand.removed else stand.status:
            if word not in statuses or not ends_with(statuses[word], phase, stand):
                continue
            if stand.memory.get(_fresh(word)):
                play.remember(stand, **{_fresh(word): None})
            else:
                play.affect(stand, f"no longer {word}", clear=[word], cause="expiry")


def _fresh(word: str) -> str:
    return f"newly {word}"[:60]
