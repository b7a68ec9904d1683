"""The turn: what falls due in each phase, how far a model may move, and what it costs."""

from collections.abc import Collection, Iterator, Sequence

from app.battle.engine.play import Play
from app.battle.model.clock import Phase
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.movement.movement import Movement
from app.rules.core.mechanic import Mechanic, MoveLimit, StandMove
from app.rules.core.sheet import Readout
from app.rules.mechanics.unit_state import remember_all
from app.rules.systems.advanced_40k.close_combat.combat import release
from app.rules.systems.advanced_40k.damage.armour import repaired
from app.rules.systems.advanced_40k.morale import check_losses, regroup
from app.rules.systems.advanced_40k.numbers import Numbers, row
from app.rules.systems.advanced_40k.orders import GoOnOverwatch, GoToGround, Run
from app.rules.systems.advanced_40k.overwatch import get_up, interrupt, most_watching, watching
from app.rules.systems.advanced_40k.troops import (
    OVERWATCH,
    fights,
    has,
    in_the_open,
    stamp,
    stats,
    troop_type,
)
from app.rules.systems.advanced_40k.wrecks import burn


class Charges(Mechanic[Numbers]):
    def phase_begins(self, play: Play, phase: Phase) -> None:
        release(play, self.rules.combat.support, in_the_open(play.table))

    def during_move(self, play: Play, movement: Movement) -> None:
        """A charge's limit is fixed as the model sets out, so that a second move does not renew it."""
        table = play.table
        charging = [it for it in movement.stands if _extra(table, it) is None and self._charge(table, it) is not None]
        remember_all(play, charging, lambda it: {"may move": [stamp(table), self._charge(table, it)]})

    def allowance(self, table: Table, stand: Stand, inches: float | None) -> float | None:
        charge = self._charge(table, stand)
        return inches if charge is None else charge

    def waived_limits(self, table: Table, stand: Stand, distance: float) -> Collection[MoveLimit]:
        return () if self._charge(table, stand) is None else (MoveLimit.PHASE,)

    def _charge(self, table: Table, stand: Stand) -> float | None:
        phase = self.phase(table)
        if phase.kind != "assault" or phase.side not in (None, stand.side) or not fights(stand):
            return None
        beast = troop_type(stand) in ("beast", "cavalry")
        return stand.moved + (self.rules.movement.beast_charge if beast else self.rules.movement.charge)


class ExtraMoves(Mechanic[Numbers]):
    """A run, or a charge that has begun, sets how far the model may have moved in all this turn."""

    orders = (Run(),)

    def allowance(self, table: Table, stand: Stand, inches: float | None) -> float | None:
        extra = _extra(table, stand)
        return inches if extra is None else extra

    def waived_limits(self, table: Table, stand: Stand, distance: float) -> Collection[MoveLimit]:
        return () if _extra(table, stand) is None else (MoveLimit.PHASE,)


class Wrecks(Mechanic[Numbers]):
    def phase_begins(self, play: Play, phase: Phase) -> None:
        if phase.kind == "movement":
            burn(play, self.rules)

    def restored(self, stand: Stand) -> Stand:
        return repaired(stand)


class Morale(Mechanic[Numbers]):
    def phase_begins(self, play: Play, phase: Phase) -> None:
        if phase.kind == "movement" and phase.side:
            regroup(play, self.rules, phase.side)

    def phase_ends(self, play: Play, phase: Phase) -> None:
        # Losses in close combat have had their test.
        if phase.kind != "assault":
            check_losses(play, self.rules)


class Overwatch(Mechanic[Numbers]):
    """Overwatch and going to ground, which both end when the unit moves."""

    orders = (GoOnOverwatch(), GoToGround())

    def during_move(self, play: Play, movement: Movement) -> None:
        interrupt(play, self.rules, movement)

    def after_move(self, play: Play, moved: Sequence[StandMove]) -> None:
        get_up(play, [it.stand for it in moved])

    def move_warnings(self, table: Table, stand: Stand, distance: float) -> Iterator[str]:
        if OVERWATCH in stand.status:
            yield "Moving takes it off overwatch."
        if stand.memory.get("stumbled") == table.clock.turn:
            yield "It missed its order to go on overwatch, and cannot move this turn."

    def readouts(self, table: Table, side: Side) -> Iterator[Readout]:
        count = f"{len(watching(table, side))} of {most_watching(self.rules, table, side)}"
        yield Readout(label="Units on overwatch", value=count)


class Surcharges(Mechanic[Numbers]):
    """An invulnerable save costs extra points."""

    def remarks(self, table: Table, stand: Stand) -> list[str]:
        if not (extra := self.extra_points(stand)):
            return []
        save = (
            "shadow field"
            if has(stand, "shadow-field")
            else f"{stats(self.rules, stand).invulnerable}+ invulnerable save"
        )
        return [f"+{extra} points for its {save}"]

    def extra_points(self, stand: Stand) -> int:
        save = stats(self.rules, stand).invulnerable
        if not 0 < save <= 6:
            return 0
        return (
            self.rules.surcharge.shadow_field
            if has(stand, "shadow-field")
            else row(self.rules.surcharge.by_save, save - 1)
        )


def _extra(table: Table, stand: Stand) -> float | None:
    match stand.memory.get("may move"):
        case [when, int() | float() as inches] if when == stamp(table):
            return inches
    return None
