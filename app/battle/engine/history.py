"""What each seat can undo and redo."""

from pydantic import Field

from app.battle.engine.action import Action, Mark
from app.battle.events.dice_and_chat import DiceRolled
from app.battle.events.fire import RulesApplied, SecretsRevealed, StandsGlimpsed
from app.battle.events.moves import StandsMoved
from app.battle.events.turns import PhaseBegan
from app.battle.model.seats import SEATS, SIDES, Seat
from app.battle.model.table import COLLECTIONS
from app.core.model import Model

DEPTH = 50
# The commands that are play, and not setting up.
_PLAY = frozenset({"move", "arrange", "fire", "order", "next_phase", "end_go"})


def is_play(mark: Mark | None) -> bool:
    return mark is not None and mark.command in _PLAY


class Step(Model):
    """A command, with the answers that carried it on."""

    command: str
    positions: tuple[int, ...]
    witnesses: tuple[Seat, ...]
    luck: int = Field(description="`History.luck` before it.")

    @property
    def public(self) -> bool:
        """Whether both sides saw any of it."""
        return "spectator" in self.witnesses


Stack = tuple[Step, ...]
Steps = dict[Seat, Stack]


class History(Model):
    done: Steps = Field(default_factory=dict)
    undone: Steps = Field(default_factory=dict)
    luck: int = Field(0, description="How many rolls, reveals and glimpses both sides have seen.")
    revealed: frozenset[str] = Field(frozenset(), description="The ids of all that was ever revealed.")
    begun: bool = Field(False, description="Whether play has begun. No seat is told: an unseen move can begin it.")

    def begun_with(self, mark: Mark | None) -> bool:
        """Whether play has begun, once the action with this mark is counted."""
        if mark and mark.kind == "clear":
            return not mark.before_play
        return self.begun or is_play(mark)

    def overtaken(self, step: Step, seat: Seat) -> bool:
        """Whether another seat has openly done something since the step, and not taken it back."""
        later = (it for other, steps in self.done.items() if other != seat for it in steps)
        return any(it.public and it.positions[0] > step.positions[0] for it in later)

    def after(self, action: Action) -> "History":
        luck, revealed, begun = self.luck, self.revealed, self.begun_with(action.mark)
        # An ordinary move can change none of these.
        if not all(type(entry.event) is StandsMoved for entry in action.entries):
            luck += _luck(action)
            revealed = revealed.union(shown) if (shown := _revealed(action)) else revealed
            # A what-if opens in a later phase with no command.
            begun = begun or any(isinstance(entry.event, PhaseBegan) for entry in action.entries)
        done, undone, mark = self.done, self.undone, action.mark
        if mark:
            seat = mark.seat
            hearers = {other for entry in action.entries for other in entry.audience}
            witnesses = tuple(filter(hearers.__contains__, SEATS))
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
                    return History(luck=luck, revealed=revealed, begun=begun)
            done, undone = done | {seat: mine}, undone | {seat: taken_back}
        return self.model_copy(
            update={"done": done, "undone": undone, "luck": luck, "revealed": revealed, "begun": begun}
        )


def _luck(action: Action) -> int:
    seen = sum(
        isinstance(entry.event, DiceRolled) and all(side in entry.audience for side in SIDES)
        for entry in action.entries
    )
    # Each side may hear these in a form of its own, with its last-seen markers.
    seen += sum(isinstance(it, SecretsRevealed | StandsGlimpsed) for it in action.heard_by("spectator"))
    # Whatever is done with a deck shows somebody a card.
    return seen + any(isinstance(it, RulesApplied) and it.changes.piles for it in action.heard_by("spectator"))


def _revealed(action: Action) -> list[str]:
    reveals = [event.changes for event in action.heard_by("spectator") if isinstance(event, SecretsRevealed)]
    things = (getattr(changes, name) or {} for changes in reveals for name in COLLECTIONS)
    return [key for each in things for key, thing in each.items() if thing]


def _joined(first: Step, more: Step) -> Step:
    witnesses = tuple(seat for seat in SEATS if seat in first.witnesses + more.witnesses)
    return first.model_copy(update={"positions": first.positions + more.positions, "witnesses": witnesses})


def _reversed(origin: int, reversal: Step, source: Stack, target: Stack) -> tuple[Stack, Stack]:
    """What once needed consent always will, in either direction."""
    gone = [reversal.model_copy(update={"luck": step.luck}) for step in source if step.positions[0] == origin]
    return tuple(step for step in source if step.positions[0] != origin), (*target, *gone)
