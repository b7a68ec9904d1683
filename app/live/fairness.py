"""A battle's luck and its dice check, without reading its log again for each request. Everything here blocks."""

from copy import deepcopy
from typing import ClassVar, NamedTuple
from weakref import WeakKeyDictionary

from app.battle.engine.action import Action
from app.battle.engine.state import Battle, Heard
from app.battle.events.dice_and_chat import DiceRolled
from app.battle.model.seats import TRUTH, Seat
from app.battle.secrecy.view import told
from app.live.digests import digest, hearings
from app.live.live_battle import LiveBattle
from app.record.luck import Luck, luck
from app.record.verify import Verdict, has_server_rolls, verify


class DiceCheck(NamedTuple):
    verdict: Verdict
    # Whether the server rolled any of the dice.
    checkable: bool


class _Rolls:
    event_types: ClassVar[tuple[str, ...]] = ("dice_rolled",)

    def __init__(self, seat: Seat) -> None:
        self.seat, self.position = seat, 0
        # None once a roll of the first release is met, whose owner can be told only from the events round it.
        self.lucks: list[Luck] | None = luck(())

    def add(self, action: Action, heard: Heard) -> None:
        rolls = [it for it in action.heard_by(self.seat) if isinstance(it, DiceRolled)]
        if self.lucks and all(it.purpose for it in rolls):
            luck((it.model_dump() for it in rolls), self.lucks)
        else:
            self.lucks = None
        self.position = action.position


_checks = WeakKeyDictionary[LiveBattle, tuple[object, DiceCheck]]()


def luck_of(live_battle: LiveBattle, battle: Battle, seat: Seat) -> list[Luck]:
    with digest(_Rolls, live_battle, seat, battle.position) as rolls:
        if rolls.lucks is None:
            heard = hearings(live_battle, seat, 0, rolls.position)
            rolls.lucks = luck(event for it in heard for event in told(it.action, seat, it.heard))
        return deepcopy(rolls.lucks)


def dice_check(live_battle: LiveBattle, battle: Battle) -> DiceCheck:
    """It covers secret rolls too, so it is only for a battle that is over."""
    rests_on = (battle.dice_used, battle.nonces, battle.truth.ending.seed)
    known = _checks.get(live_battle)
    if known is None or known[0] != rests_on:
        events = [
            event for it in hearings(live_battle, TRUTH, 0, battle.position) for event in it.action.heard_by(TRUTH)
        ]
        checkable = battle.truth.setup.dice == "server" or has_server_rolls(events)
        known = _checks[live_battle] = rests_on, DiceCheck(verify(events), checkable)
    return known[1]
