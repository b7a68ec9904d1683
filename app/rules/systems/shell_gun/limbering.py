"""Guns limber up when they move, and spend movement actions to set up again."""

import math
from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.measure.ranges import TOLERANCE, within
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.core.english import counted
from app.core.messages import objection
from app.rules.core.mechanic import Mechanic, StandMove
from app.rules.core.memory import Tally, TurnTally
from app.rules.core.order import OrderRule
from app.rules.core.shot import Call
from app.rules.core.weapon import Reach, carries
from app.rules.mechanics.moves.forced_moves import Push
from app.rules.systems.shell_gun.guns import Actions, Gun, Reacting

LIMBERED = "limbered"
# The movement actions that a gun has spent on setting up: since it limbered, and in this turn.
_SET_UP = Tally("set_up")
_SPENT = TurnTally("spent", "spent_in")


class Numbers(Reacting):
    actions: Actions = Field(description="Movement actions that a stand has each turn")
    push: Reach = Field(description="Inches that a gun can be pushed, if it can be")

    def gun_of(self, stand: Stand) -> Gun | None:
        """The most cumbersome gun that it carries. With no list of weapons, only a gun or mortar stand has one."""
        if not stand.profile.get("weapons") and stand.kind not in ("gun", "mortar"):
            return None
        guns = [weapon for key, weapon in self.weapons.items() if isinstance(weapon, Gun) and carries(stand, key)]
        return max(guns, key=lambda gun: gun.set_up, default=None)

    def still_to_do(self, table: Table, stand: Stand) -> int:
        gun = self.gun_of(stand)
        return (gun.set_up if gun else 1) - _SET_UP.get(table, stand)

    def actions_left(self, table: Table, stand: Stand) -> int:
        pace = self.traits(stand).number("move")
        marched = math.ceil((stand.moved - TOLERANCE) / pace) if pace > TOLERANCE else 0
        return self.actions - marched - _SPENT.get(table, stand)


class SetUp(OrderRule[Numbers]):
    id: ClassVar[str] = "set-up"
    use = "ready"
    name: ClassVar[str] = "Set up"
    help: ClassVar[str] = "Spends one movement action on bringing a limbered gun into action."
    stands: ClassVar[Literal["none", "stand", "unit"]] = "stand"
    phases: ClassVar[tuple[str, ...]] = ("movement",)

    def offered(self, rules: Numbers, table: Table, side: Side, stands: Sequence[Stand]) -> bool:
        return any(LIMBERED in stand.status for stand in stands)

    def objections(self, table: Table, call: Call[Numbers]) -> Iterator[str]:
        (gun,) = call.stands
        if LIMBERED not in gun.status:
            yield objection("already_done", f"{gun.name} is already set up.")
        elif call.rules.actions_left(table, gun) < 1:
            yield objection("moved", f"{gun.name} has no movement action left this turn.")

    def carry_out(self, play: Play[Numbers], call: Call[Numbers]) -> None:
        (gun,) = call.stands
        left = play.rules.still_to_do(play.table, gun) - 1
        done = _SET_UP.get(play.table, gun) + 1 if left > 0 else None
        spent = _SPENT.entries(play.table, _SPENT.get(play.table, gun) + 1)
        play.remember(gun, **{_SET_UP.key: done}, **spent)
        if left > 0:
            play.note(f"{gun.name} is setting up: {counted(left, 'more movement action')} to go.", gun)
        else:
            play.affect(gun, "set up and ready to fire", clear=[LIMBERED])


class PushGun(Push[Numbers]):
    help: ClassVar[str] = "It stays set up, but its shot this turn is hasty."
    phases: ClassVar[tuple[str, ...]] = ("movement",)

    def reach(self, rules: Numbers) -> float:
        return rules.push

    def offered(self, rules: Numbers, table: Table, side: Side, stands: Sequence[Stand]) -> bool:
        return any((gun := rules.gun_of(stand)) and gun.pushed for stand in stands)

    def objections(self, table: Table, call: Call[Numbers]) -> Iterator[str]:
        yield from super().objections(table, call)
        for stand in call.stands:
            if (gun := call.rules.gun_of(stand)) and not gun.pushed:
                yield objection("unable", f"{stand.name} cannot be pushed: to move, it must limber up.")


class Limbering(Mechanic[Numbers]):
    orders = (SetUp(), PushGun())

    def allowance(self, table: Table, stand: Stand, inches: float | None) -> float | None:
        return None if inches is None else inches * max(self.rules.actions - _SPENT.get(table, stand), 0)

    def after_move(self, play: Play, moved: Sequence[StandMove]) -> None:
        for before, _ in moved:
            now = play.table.now(before)
            if now.in_play and not within(math.dist(now.point, before.point), 0) and self._limbers(now):
                _SET_UP.set(play, now, None)
                if LIMBERED not in now.status:
                    play.affect(now, "limbers up to move", add=[LIMBERED])

    def may_tidy(self, stand: Stand) -> bool:
        return self.rules.gun_of(stand) is None or LIMBERED in stand.status

    def remarks(self, table: Table, stand: Stand) -> Iterator[str]:
        if LIMBERED in stand.status:
            yield f"{counted(self.rules.still_to_do(table, stand), 'action')} to set up"

    def _limbers(self, stand: Stand) -> bool:
        if (gun := self.rules.gun_of(stand)) is None:
            return False
        return LIMBERED in stand.status or not gun.pushed or not within(stand.moved, self.rules.push)
