"""What each seat can undo and redo."""

from pydantic import Field

from app.battle.action import Action
from app.battle.events.fire import SecretsRevealed
from app.battle.events.talk import DiceRolled
from app.battle.seats import SEATS, SIDES, Seat
from app.geometry.shapes import Model

DEPTH = 50


class Step(Model):
    """A command, with the answers that carried it on."""

    command: str
    positions: tuple[int, ...]
    witnesses: tuple[Seat, ...]
    luck: int = Field(description="`History.luck` before it.")


Stack = tuple[Step, ...]
Steps = dict[Seat, Stack]


class History(Model):
    done: Steps = Field(default_factory=dict)
    undone: Steps = Field(default_factory=dict)
    luck: int = Field(0, description="How many rolls and reveals both sides have seen.")

    def after(self, action: Action) -> "History":
        luck = self.luck + sum(
            isinstance(entry.event, DiceRolled | SecretsRevealed) and all(side in entry.audience for side in SIDES)
            for entry in action.entries
        )
        done, undone, mark = self.done, self.undone, action.mark
        if mark:
            seat = mark.seat
            witnesses = tuple(other for other in SEATS if any(other in entry.audience for entry in action.entries))
            step = Step(command=mark.command, positions=(action.position,), witnesses=witnesses, luck=self.luck)
            mine, taken_back = done.get(seat, ()), undone.get(seat, ())
            match mark.kind:
                case "step":
                    mine, taken_back = (*mine, step)[-DEPTH:], ()
                case "more":
                    mine = tuple(_joined(old, step) if old.positions[0] == mark.origin else old for old in mine)
                case "undo":
                    mine, taken_back = _reversed(mark.origin, step, mine, taken_back)
                case "redo":
                    taken_back, mine = _reversed(mark.origin, step, taken_back, mine)
                case "clear":
                    return History(luck=luck)
            done, undone = done | {seat: mine}, undone | {seat: taken_back}
        return self.model_copy(update={"done": done, "undone": undone, "luck": luck})


def _joined(first: Step, more: Step) -> Step:
    witnesses = tuple(seat for seat in SEATS if seat in first.witnesses + more.witnesses)
    return first.model_copy(update={"positions": first.positions + more.positions, "witnesses": witnesses})


def _reversed(origin: int, reversal: Step, source: Stack, target: Stack) -> tuple[Stack, Stack]:
    """The reversal inherits the step's luck: what once needed consent always will, in either direction."""
    gone = [reversal.model_copy(update={"luck": step.luck}) for step in source if step.positions[0] == origin]
    return tuple(step for step in source if step.positions[0] != origin), (*target, *gone)
