"""A command becomes an action, or is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import TypeAdapter, ValidationError

from app.battle.commands.command import Command
from app.battle.commands.prompts import Answer
from app.battle.commands.union import AnyCommand
from app.battle.engine.action import Action, Mark
from app.battle.engine.entered_dice import Entered, Rehearsed
from app.battle.engine.state import Battle, Tables
from app.battle.events.moves import StandsMoved
from app.battle.model.preview import Preview
from app.battle.model.seats import SEATS, Seat
from app.battle.model.table import COLLECTIONS
from app.battle.resolving.go import clear_played_on
from app.battle.resolving.inputs import Inputs, Sender
from app.battle.resolving.resolution import Reply, Resolution
from app.battle.resolving.restoring import clear_remains
from app.battle.resolving.timing import switch_timers
from app.battle.secrecy.fog import flush_out, spot
from app.battle.secrecy.last_seen import clear_markers
from app.core.refusal import forbidden, invalid, malformed, not_now
from app.core.time_checks import time_checked

_COMMANDS: TypeAdapter[Command] = TypeAdapter(AnyCommand)


def decide(battle: Battle, sender: Sender, command: Command, inputs: Inputs) -> Action:
    return advance(battle, sender, command, inputs)[0]


def advance(battle: Battle, sender: Sender, command: Command, inputs: Inputs) -> tuple[Action, Battle]:
    """The action, and the battle after it. That is what `apply` would give, without doing its work twice."""
    _admit(battle, sender.seat, command)
    with _within_limits(), time_checked(inputs.check_time):
        if isinstance(command, Answer):
            play = _resume(battle, sender.seat, command, inputs)
        else:
            play = _begin(battle, sender, command, inputs)
        if play.table is not battle.truth or battle.history.begun != battle.history.begun_with(play.mark):
            # An ordinary move removes nothing, and is spared a look at every stand.
            if not all(isinstance(entry.event, StandsMoved) for entry in play.entries):
                clear_remains(play, battle.truth)
                flush_out(play)
            spot(play)
            clear_markers(play)
            clear_played_on(play, battle.tables["spectator"])
        switch_timers(play, battle.tables)
    action = Action(
        position=battle.position + 1,
        time=inputs.time,
        by=sender.seat,
        player=sender.player,
        entries=tuple(play.entries),
        mark=play.mark,
        paused=play.paused,
    )
    return action, play.result(action)


def preview(battle: Battle, sender: Sender, command: Command, inputs: Inputs) -> Preview:
    """Runs on the sender's own table, so it cannot tell of anything else."""
    if sender.seat == "spectator":
        raise forbidden("Spectators can only watch.")
    known = _as_known_to(battle, sender.seat)
    with _within_limits(), time_checked(inputs.check_time):
        return command.preview(Resolution(battle, sender.seat, command, inputs, Entered(()), tables=known))


def _admit(battle: Battle, seat: Seat, command: Command) -> None:
    known = battle.tables[seat]
    if seat == "spectator":
        raise forbidden("Spectators can only watch.")
    if known.ending.finished and not command.after_the_end:
        raise not_now("The battle is over.", "battle_over")
    if known.setup.paused and seat != "referee" and not command.while_paused:
        raise not_now("The referee has paused the battle.", "paused")
    if command.dice and known.setup.dice == "server":
        raise malformed("The server rolls the dice in this battle, so none can be entered.")
    if known.prompts and not command.quiet:
        waiting = next(iter(known.prompts.values()))
        raise not_now(f"{known.called(waiting.seat).subject} must answer first: {waiting.text}", "prompt_open")


def _begin(battle: Battle, sender: Sender, command: Command, inputs: Inputs) -> Resolution:
    seat = sender.seat

    def run(faces: Entered, tables: Tables) -> Resolution:
        play = Resolution(
            battle, seat, command, inputs, faces, override=command.override, tables=tables, player_id=sender.player_id
        )
        if command.undoable:
            play.mark = Mark(kind="step", seat=seat, command=command.type)
        play.run(lambda: command.decide(play))
        return play

    faces = Entered(command.dice or ())
    if command.rehearsed and _has_secrets_from(battle, seat):
        # Whatever is refused is refused here, on what the sender knows.
        run(faces, _as_known_to(battle, seat))
        faces = Rehearsed(faces)
    return run(faces, battle.tables)


def _resume(battle: Battle, seat: Seat, answer: Answer, inputs: Inputs) -> Resolution:
    prompt = answer.prompt_for(seat, battle.tables[seat])
    paused = battle.paused.get(prompt.id)
    if paused is None:
        raise not_now("This question cannot be taken up again. Cancel it.", "cannot_resume")
    command = _COMMANDS.validate_python(paused.command)
    play = Resolution(
        inputs.past(paused.position),
        paused.seat,
        command,
        inputs,
        Entered(answer.faces(prompt)),
        override=command.override,
        reply=Reply(battle, prompt, paused, seat, answer.value),
    )
    if command.undoable:
        play.mark = Mark(kind="more", seat=paused.seat, command=command.type, origin=paused.position + 1)
    play.run(lambda: command.decide(play))
    return play


def _as_known_to(battle: Battle, seat: Seat) -> Tables:
    return dict.fromkeys(SEATS, battle.tables[seat])


def _has_secrets_from(battle: Battle, seat: Seat) -> bool:
    known, truth = battle.tables[seat], battle.truth
    return known is not truth and any(len(getattr(known, name)) != len(getattr(truth, name)) for name in COLLECTIONS)


@contextmanager
def _within_limits() -> Iterator[None]:
    """Valid parts can add up to an invalid whole, such as two long legs that end beyond the limit on lengths."""
    try:
        yield
    except ValidationError as error:
        raise invalid(error, "The result would be out of bounds: ") from error
