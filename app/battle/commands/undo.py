"""Undo and redo: new events that put things back. Some need the opponent's consent."""

from typing import ClassVar, Literal

from app.battle.commands.command import Command
from app.battle.commands.referee import rewind
from app.battle.engine.action import Mark
from app.battle.engine.history import Stack, Step
from app.battle.engine.rights import check_command
from app.battle.events.turns import ActionRedone, ActionUndone
from app.battle.model.detachments import detachments, held_by_others
from app.battle.model.prompt import Option, Question
from app.battle.model.seats import enemy_of, side_of
from app.battle.model.table import Changes
from app.battle.resolving.resolution import Resolution
from app.battle.resolving.rules_sync import synced_with_rules
from app.battle.resolving.timing import changes_the_go
from app.battle.secrecy.fog import deploying, screened
from app.battle.secrecy.last_seen import hide_again, keeping_markers
from app.battle.secrecy.reversal import reversal
from app.core.refusal import Refusal, not_now

_WORDS = {
    "move": "move",
    "arrange": "change of formation",
    "fire": "shot",
    "order": "order",
    "roll": "roll",
    "scatter": "scatter",
    "next_phase": "change of phase",
    "end_go": "end of go",
}
# The weapons that these add to the rules stay, since the other army may have come to use them.
_BRING_WEAPONS = ("add_stands", "set_datasheet")
_WITH_ITS_REPLY = Question(
    kind="confirm",
    text="The computer has played since. Take back all that it did too? You cannot then redo it, or undo any further.",
    options=(Option(value=True, label="Take it all back"), Option(value=False, label="Leave it")),
    default=False,
)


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
        raise not_now(f"You have nothing to {kind}.", "nothing_to_undo" if kind == "undo" else "nothing_to_redo")
    step, side = stack[-1], side_of(play.seat)
    try:
        changes = _changes(play, step)
    except Refusal:
        if kind == "redo" or not _computer_has_replied(play, step):
            raise
        if play.ask(play.seat, _WITH_ITS_REPLY):
            rewind(play, play.inputs.past(step.positions[0] - 1), kind)
        return
    _check_command(play, step, changes)
    if side and (reason := _why_ask(play, kind, step, changes)):
        what = _WORDS.get(step.command, "action") if step.public else "action"
        text = f"{play.table.called(side).does('asks')} to {kind} their last {what}, {reason}. Do you agree?"
        if not play.ask(enemy_of(side), Question(kind="undo", text=text)):
            return
        changes = _changes(play, step)
    play.mark = Mark(kind=kind, seat=play.seat, command=step.command, origin=step.positions[0])
    hide_again(play, changes, () if step.public else play.battle.history.revealed)
    event = ActionUndone if kind == "undo" else ActionRedone
    play.emit(event(seat=play.seat, command=step.command, changes=changes), regardless=step.witnesses)


def _computer_has_replied(play: Resolution, step: Step) -> bool:
    """It plays at once, so the end of a go could never be undone without its reply. A referee can rewind."""
    setup, side = play.table.setup, side_of(play.seat)
    if side is None or enemy_of(side) not in setup.computer or setup.referee:
        return False
    # What a player did in that seat before the computer had it, such as bringing its army, is not its reply.
    history, enemy = play.battle.history, enemy_of(side)
    since = (it.positions[0] for it in history.done.get(enemy, ()) if it.positions[0] > step.positions[0])
    first = next(since, None)
    by_player = first is not None and enemy not in play.inputs.past(first - 1).truth.setup.computer
    return not by_player and history.overtaken(step, play.seat)


def _check_command(play: Resolution, step: Step, changes: Changes) -> None:
    """A side's players share one list of steps. One that touched only other players' stands is theirs."""
    if play.player_id and detachments(play.known) and not changes.clock:
        own = [it for key in changes.stands or () if (it := play.known.stands.get(key)) and it.side == play.seat]
        if held_by_others(play.known, play.seat, play.player_id, play.players).keys() >= {it.id for it in own}:
            check_command(play, own)


def _why_ask(play: Resolution, kind: str, step: Step, changes: Changes) -> str | None:
    """It rests only on what both sides have seen or would see, so that neither learns anything from the question."""
    history = play.battle.history
    # An older release asked about unseen steps too, and its question may still be open.
    if not (step.public or play.resuming or changes.seen_by("spectator", play.table_of("spectator")).parts()):
        return None
    if step.luck != history.luck:
        return "past a roll or a reveal"
    if changes.clock and play.table.timers.limit and changes_the_go(play, changes, undoing=kind == "undo"):
        return "with the clocks running"
    if not changes.clock or changes.clock.same_phase(play.table.clock):
        return None
    if history.overtaken(step, play.seat):
        return "though play has gone on since"
    if play.table.setup.double_blind:
        return "though you may have moved unseen since"
    return None


def _changes(play: Resolution, step: Step) -> Changes:
    waiting = [key for key, paused in play.battle.paused.items() if paused.position + 1 == step.positions[0]]
    changes = Changes(prompts=dict.fromkeys(waiting))
    for position in reversed(step.positions):
        before, after = play.inputs.past(position - 1).truth, play.inputs.past(position).truth
        if step.command in _BRING_WEAPONS:
            after = after.model_copy(update={"rules": before.rules})
        changes = changes.then(reversal(before, after, play.table.changed(changes), play.known, side_of(play.seat)))
    if step.command not in ("edit_marker", "remove_marker"):
        changes = keeping_markers(changes)
    return screened(play, synced_with_rules(play, changes), deploying(play, changes))
