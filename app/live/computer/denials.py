"""The requests for fire that the referee has denied a side, so that the computer does not make them again."""

from typing import ClassVar

from app.battle.commands.fire import Fire
from app.battle.engine.action import Action
from app.battle.engine.state import Battle, Heard
from app.battle.events.dice_and_chat import PromptAnswered, PromptCancelled, PromptOpened
from app.battle.events.turns import BattleRewound, PhaseBegan
from app.battle.model.seats import Seat, Side
from app.live.digests import digest
from app.live.live_battle import LiveBattle


class _Denials:
    event_types: ClassVar[tuple[str, ...]] = (
        "prompt_opened",
        "prompt_answered",
        "prompt_cancelled",
        "phase_began",
        "battle_rewound",
    )

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        # By prompt, in this phase.
        self.asked: dict[str, list[Fire]] = {}
        self.denied: list[Fire] = []

    def add(self, action: Action, heard: Heard) -> None:
        for event in action.heard_by(self.seat):
            match event:
                case PhaseBegan() | BattleRewound():
                    self.asked, self.denied = {}, []
                case PromptOpened():
                    prompts = (event.changes.prompts or {}).values()
                    self.asked[event.prompt] = [Fire.model_validate(it.shot) for it in prompts if it and it.shot]
                case PromptAnswered(value=False) | PromptCancelled():
                    self.denied += self.asked.pop(event.prompt, ())


def denied_shots(live_battle: LiveBattle, battle: Battle, side: Side) -> tuple[Fire, ...]:
    """In this phase, as the side heard it. Blocks."""
    if not battle.tables[side].setup.approves_fire:
        return ()
    with digest(_Denials, live_battle, side, battle.position) as found:
        return tuple(found.denied)
