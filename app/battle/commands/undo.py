"""Undo and redo: new events that put things back. They are free until a roll or a reveal, and then need consent."""

from typing import ClassVar, Literal

from app.battle.action import Mark
from app.battle.commands.command import Command
from app.battle.events.course import ActionRedone, ActionUndone
from app.battle.fog import screened
from app.battle.history import Stack, Step
from app.battle.prompt import Question
from app.battle.refitting import refitted
from app.battle.refusal import not_now
from app.battle.resolution import Resolution
from app.battle.reversal import reversal
from app.battle.seats import enemy_of, side_of
from app.battle.table import Changes

_DEEDS = {
    "move": "move",
    "arrange": "change of formation",
    "fire": "shot",
    "order": "order",
    "roll": "roll",
    "scatter": "scatter",
    "next_phase": "change of phase",
}


class Undo(Command):
    type: Literal["undo"] = "undo"

    undoable: ClassVar[bool] = False

    def decide(self, play: Resolution) -> None:
        _reverse(play, "undo", play.battle.history.done.get(play.seat, ()))


class Redo(Command):
    type: Literal["redo"] = "redo"

    undoable: ClassVar[bool] = False

    def decide(self, play: Resolution) -> None:
        _reverse(play, "redo", play.battle.history.undone.get(play.seat, ()))


def _reverse(play: Resolution, kind: Literal["undo", "redo"], stack: Stack) -> None:
    if not stack:
        raise not_now(f"You have nothing to {kind}.", f"nothing_to_{kind}")
    step, side = stack[-1], side_of(play.seat)
    changes = _changes(play, step)
    if side and step.luck != play.battle.history.luck:
        deed = _DEEDS.get(step.command, "action") if enemy_of(side) in step.witnesses else "action"
        text = f"{side.title()} asks to {kind} their last {deed}, past a roll or a reveal. Do you agree?"
        if not play.ask(enemy_of(side), Question(kind="undo", text=text)):
            return
        changes = _changes(play, step)
    play.mark = Mark(kind=kind, seat=play.seat, command=step.command, origin=step.positions[0])
    event = ActionUndone if kind == "undo" else ActionRedone
    play.emit(event(seat=play.seat, command=step.command, changes=changes), regardless=step.witnesses)


def _changes(play: Resolution, step: Step) -> Changes:
    waiting = [key for key, paused in play.battle.paused.items() if paused.position + 1 == step.positions[0]]
    changes = Changes(prompts=dict.fromkeys(waiting))
    for position in reversed(step.positions):
        before, after = play.inputs.past(position - 1).truth, play.inputs.past(position).truth
        changes = changes.then(reversal(before, after, play.table.changed(changes), play.known))
    return screened(play.table, refitted(play, changes))
