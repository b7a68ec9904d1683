"""What each seat can undo and redo."""

from pydantic import Field

from app.battle.action import Action
from app.battle.events.fire import Revealed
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


Steps = dict[Seat, tuple[Step, ...]]


class History(Model):
    done: Steps = Field(default_factory=dict)
    undone: Steps = Field(default_factory=dict)
    luck: int = Field(0, description="How many rolls and reveals both sides have seen.")

    def after(self, action: Action) -> "History":
        luck = self.luck + sum(
            isinstance(entry.event, DiceRolled | Revealed) and all(side in entry.audience for side in SIDES)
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
                    mine, taken_back = mine[:-1], (*taken_back, _reversing(step, mine))
                case "redo":
                    mine, taken_back = (*mine, _reversing(step, taken_back)), taken_back[:-1]
                case "clear":
                    return History(luck=luck)
            done, undone = done | {seat: mine}, undone | {seat: taken_back}
        return self.model_copy(update={"done": done, "undone": undone, "luck": luck})


def _joined(first: Step, more: Step) -> Step:
    witnesses = tuple(seat for seat in SEATS if seat in first.witnesses + more.witnesses)
    return first.model_copy(update={"positions": first.positions + more.positions, "witnesses": witnesses})


def _reversing(step: Step, stack: tuple[Step, ...]) -> Step:
    """A step that once needed consent to reverse always will, in either direction."""
    return step.model_copy(update={"luck": stack[-1].luck}) if stack else step
