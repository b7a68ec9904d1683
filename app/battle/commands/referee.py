"""What only the referee can do."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, StrictBool, StrictInt

from app.battle.commands.command import Command
from app.battle.engine.action import Mark
from app.battle.engine.rights import own_stands, referee_only
from app.battle.engine.state import Battle
from app.battle.events.stands import StandsEdited
from app.battle.events.turns import BattleRewound, RefereeRuled
from app.battle.model.seats import SEATS, TRUTH
from app.battle.model.table import Changes
from app.battle.resolving.resolution import Resolution
from app.battle.resolving.rules_sync import synced_with_rules
from app.battle.secrecy.fog import deploying, screened
from app.battle.secrecy.last_seen import hide_again, keeping_markers
from app.battle.secrecy.reversal import rewinding
from app.core.messages import message, stated
from app.core.model import Model
from app.core.refusal import not_now
from app.core.values import MAX_STANDS, Counters, Id, Label, Statuses
from app.geometry.shapes import Size


class SetRefereeControls(Command):
    type: Literal["set_referee_controls"] = "set_referee_controls"
    paused: StrictBool | None = Field(None, description="While paused, players can only talk, or concede.")
    approves_fire: StrictBool | None = Field(None, description="Each shot waits for the referee's yes or no.")
    spotting_range: Size | None = Field(None, description="In inches, for double-blind play. Null lifts the limit.")

    quiet: ClassVar[bool] = True
    undoable: ClassVar[bool] = False

    def decide(self, play: Resolution) -> None:
        referee_only(play, "do this")
        was = play.table.setup
        now = was.replace(**self.edits(nullable=("spotting_range",)))
        play.emit(RefereeRuled(changes=Changes(setup=now)))
        if now.spotting_range != was.spotting_range:
            reach = message("within {}", stated(now.spotting_range)) if now.spotting_range else "at any distance"
            play.note(message("The referee rules that stands are spotted {}.", reach))


class Ruling(Model):
    """A stand's whole state, as the referee has it."""

    stand: Id
    removed: StrictBool
    status: Statuses
    counters: Counters


class OverruleResults(Command):
    """Gives stands other results than the dice did. The rolls stay in the log, so the dice can still be checked."""

    type: Literal["overrule_results"] = "overrule_results"
    results: Annotated[tuple[Ruling, ...], Field(min_length=1, max_length=MAX_STANDS)]
    text: Label = Field("", description="The reason. Whoever knows any of the stands hears it.")

    def decide(self, play: Resolution) -> None:
        referee_only(play, "overrule a result")
        fields, rulings = ("removed", "status", "counters"), {it.stand: it for it in self.results}
        ruled = [
            stand.replace(**{name: getattr(rulings[stand.id], name) for name in fields})
            for stand in own_stands(play, rulings)
        ]
        text = f"The referee overrules the dice{': ' + self.text if self.text else '.'}"
        play.emit(StandsEdited(changes=Changes.of(ruled), fields=fields, text=text))


class Rewind(Command):
    """Puts the table back as it was, with new events. The log and the dice go on, and open prompts are dropped."""

    type: Literal["rewind"] = "rewind"
    action: StrictInt = Field(ge=1, description="The `action` of the referee's events to go back to just after.")

    quiet: ClassVar[bool] = True
    undoable: ClassVar[bool] = False

    def decide(self, play: Resolution) -> None:
        referee_only(play, "rewind")
        if self.action >= play.battle.heard[TRUTH].action:
            raise not_now("Pick a point before the present.")
        # A command that changed nothing has a place in the log and no number, so the place may be a little later.
        then = play.inputs.past(self.action)
        while behind := self.action - then.heard[TRUTH].action:
            then = play.inputs.past(then.position + behind)
        rewind(play, then, self.type)


def rewind(play: Resolution, then: Battle, command: str) -> None:
    play.mark = Mark(kind="clear", seat=play.seat, command=command, before_play=not then.history.begun)
    changes = synced_with_rules(play, keeping_markers(rewinding(then.truth, play.table)))
    changes = screened(play, changes, deploying(play, changes))
    hide_again(play, changes, play.battle.history.revealed)
    # Each seat is given the point by its own count, since another's would tell how much it had not heard.
    clock, points = then.truth.clock, {seat: then.heard[seat].action for seat in SEATS}
    for point in dict.fromkeys(points.values()):
        seats = [seat for seat in SEATS if points[seat] == point]
        event = BattleRewound(changes=changes, turn=clock.turn, phase=clock.phase, to_action=point)
        play.emit(event, only=seats, regardless=seats)
