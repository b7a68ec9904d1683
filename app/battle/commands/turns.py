"""Starting play, stepping the phase and ending the battle."""

from typing import ClassVar, Literal

from pydantic import Field, StrictBool

from app.battle.commands.command import Command
from app.battle.engine.rights import acting_side
from app.battle.events.fire import RulesApplied
from app.battle.events.turns import BattleFinished, FinishOffered
from app.battle.model.clock import Moment
from app.battle.model.scenario.setup import Ending
from app.battle.model.seats import Side, enemy_of, side_of
from app.battle.model.table import Changes
from app.battle.resolving.go import end_go, to_act
from app.battle.resolving.phases import step_back, step_forward
from app.battle.resolving.resolution import Resolution
from app.battle.script.entry import due_reinforcements
from app.battle.victory.standing import standing_of
from app.core.refusal import forbidden, not_now


class StartSpotting(Command):
    """Ends a double-blind deployment without a move, so that a battle's first shot can have a target."""

    type: Literal["start_spotting"] = "start_spotting"

    def decide(self, play: Resolution) -> None:
        setup = play.table.setup
        if not setup.blind_deployment:
            raise not_now("This battle is not waiting for spotting to start.")
        changes = Changes(setup=setup.replace(blind_deployment=False))
        play.emit(RulesApplied(changes=changes, text="Deployment is over. Each side spots what it can see."))


class NextPhase(Command):
    type: Literal["next_phase"] = "next_phase"
    ending: Moment | None = Field(None, description="The phase meant to end, so two players' clicks step only once.")

    rehearsed: ClassVar[bool] = True

    def decide(self, play: Resolution) -> None:
        _check_phase(play, self.ending)
        step_forward(play)


class EndGo(Command):
    """This side is done. It ends its phase or activation, and in a shared phase waits for the other side."""

    type: Literal["end_go"] = "end_go"
    side: Side | None = Field(None, description="For the referee: whose go. By default, the one side that is to act.")
    ending: Moment | None = Field(None, description="The phase meant, so that a second click ends no more.")
    rest_of_turn: StrictBool = Field(
        False,
        description="Goes on through the side's own phases of this turn. It stops at a shared phase, at a prompt, "
        "and for reinforcements.",
    )

    rehearsed: ClassVar[bool] = True

    def decide(self, play: Resolution) -> None:
        _check_phase(play, self.ending)
        waiting, turn = to_act(play.rules, play.known), play.table.clock.turn
        side = acting_side(play, self.side or (waiting[0] if play.seat == "referee" and len(waiting) == 1 else None))
        if side not in waiting:
            whom = f": play is waiting for {play.table.called(waiting[0])}" if waiting else ""
            raise not_now(f"It is not {play.table.called(side).possessive} go{whom}.", "not_your_go")
        due = _due(play, side)
        ended = end_go(play, side, whole_phase=self.rest_of_turn)
        while ended and self.rest_of_turn and play.phase.side == side and play.table.clock.turn == turn:
            # The enemy may have a go of its own within the side's phase, as when units fight by turns.
            if (play.resuming and not play.repeating) or enemy_of(side) in play.rules.to_act(play.known):
                return
            # Reinforcements stop it as they arrive, and again in a phase in which they would move on.
            if (now := _due(play, side)) - due or (now and play.phase.kind == "movement"):
                return
            ended = end_go(play, side, whole_phase=True)


class PreviousPhase(Command):
    type: Literal["previous_phase"] = "previous_phase"

    def decide(self, play: Resolution) -> None:
        step_back(play)


class Finish(Command):
    type: Literal["finish"] = "finish"
    concede: StrictBool = False
    withdraw: StrictBool = Field(False, description="Takes back this side's offer to finish.")
    play_on: StrictBool = Field(False, description="Declines to finish. The clocks and the computer then go on.")
    winner: Side | None = Field(None, description="For the referee. By default the leader wins.")

    quiet: ClassVar[bool] = True
    undoable: ClassVar[bool] = False
    while_paused: ClassVar[bool] = True

    def decide(self, play: Resolution) -> None:
        side, ending = side_of(play.seat), play.table.ending
        if self.play_on:
            play.emit(FinishOffered(changes=Changes(ending=ending.replace(offered_by=(), played_on=True))))
        elif side is None:
            end_battle(play, self.winner or _leader(play))
        elif self.concede:
            end_battle(play, enemy_of(side), conceded_by=side)
        elif play.table.setup.referee:
            raise forbidden("The referee ends this battle. You may concede.")
        elif enemy_of(side) in ending.offered_by and not self.withdraw:
            end_battle(play, _leader(play))
        else:
            offers = tuple(other for other in ending.offered_by if other != side) if self.withdraw else (side,)
            play.emit(FinishOffered(changes=Changes(ending=ending.replace(offered_by=offers))))


def _check_phase(play: Resolution, meant: Moment | None) -> None:
    if meant and (meant.turn, meant.phase) != (play.table.clock.turn, play.table.clock.phase):
        raise not_now("That phase has already ended.", "stale")


def _due(play: Resolution, side: Side) -> set[str]:
    return {item.id for item in due_reinforcements(play.rules.phases, play.table, side)}


def _leader(play: Resolution) -> Side | None:
    return standing_of(play.table, play.rules.points).leader


def end_battle(play: Resolution, winner: Side | None, conceded_by: Side | None = None) -> None:
    ending = Ending(
        finished=True, winner=winner, seed=play.inputs.seed, result=standing_of(play.table, play.rules.points)
    )
    changes = Changes(ending=ending, prompts=dict.fromkeys(play.table.prompts))
    play.emit(BattleFinished(changes=changes, conceded_by=conceded_by))
