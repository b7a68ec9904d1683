"""A mechanic: one part of a game's rules, such as activation or morale, with its own orders and state."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import Generic, NamedTuple

from typing_extensions import TypeVar

from app.battle.engine.play import BattleRules, Play
from app.battle.model.clock import Phase
from app.battle.model.phase_order import current_phase
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.movement.movement import Legs, Movement
from app.rules.core.order import OrderRule
from app.rules.core.sheet import Readout
from app.rules.core.shot import Shot

# The rules that it needs: those of any system, unless it names one's, as in `Mechanic[Gunnery]`.
R = TypeVar("R", bound=BattleRules, default=BattleRules)


class MoveLimit(Enum):
    """What every system warns of when a stand moves."""

    STATUS = auto()
    PHASE = auto()
    ALLOWANCE = auto()


class StandMove(NamedTuple):
    """A stand as it set out, and the route that it was given."""

    stand: Stand
    legs: Legs


class Mechanic(Generic[R]):
    """Every hook does nothing here, so an override never calls `super()`. Hooks run in the system's order.

    One object serves every battle with the same numbers, so its state goes in the table's `memory`. A hook that is
    handed a `table` may be handed one seat's, and must answer from that alone.
    """

    orders: Sequence[OrderRule[R]] = ()
    # Its statuses with which a stand takes no objective and counts in no zone.
    in_flight: Sequence[str] = ()

    def __init__(self, rules: R) -> None:
        self.rules = rules

    def phase(self, table: Table) -> Phase:
        return current_phase(self.rules.phases, table)

    # The turn

    def phase_begins(self, play: Play[R], phase: Phase) -> None:
        pass

    def phase_ends(self, play: Play[R], phase: Phase) -> None:
        pass

    def to_act(self, table: Table) -> Sequence[Side] | None:
        """Whose go it is. The first mechanic with an answer decides; with none, the phase does."""
        return None

    def end_activation(self, play: Play[R], side: Side) -> bool:
        """For sides that take goes within a phase: ends the side's present one. False leaves it to end the phase."""
        return False

    def end_go_label(self, table: Table, side: Side) -> str | None:
        """What `end_activation` would do now, in a few words."""
        return None

    def activation_begins(self, play: Play[R], stands: Sequence[Stand]) -> None:
        """A unit has been activated, under the rules' `activation`."""

    def activation_ends(self, play: Play[R], stands: Sequence[Stand]) -> None:
        """Not called for a unit that has no stands left."""

    def is_activated(self, table: Table, stand: Stand) -> bool:
        return False

    def objections_to_acting(self, table: Table, stand: Stand) -> Iterable[str]:
        """Why the stand may not take a shared order now, such as to hold its fire."""
        return ()

    def acts(self, play: Play[R], stands: Sequence[Stand]) -> None:
        """The stands have taken a shared order in place of a shot."""

    # Attacks. The odds run these too, so put what they should skip in `play.aftermath`.

    def objections(self, table: Table, shot: Shot[R]) -> Iterable[str]:
        """Why the rules forbid a shot. Each can be overridden."""
        return ()

    def prepared(self, play: Play[R], shot: Shot[R]) -> Shot[R] | None:
        """Runs first. Gives the shot to go on with, or None if it is not to be made or has been dealt with."""
        return shot

    def before_attack(self, play: Play[R], shot: Shot[R]) -> None:
        pass

    def after_attack(self, play: Play[R], shot: Shot[R]) -> None:
        pass

    def after_losses(self, play: Play[R], shot: Shot[R], before: Table) -> None:
        """Runs last of all. `before` is the table as the weapon fired."""

    def break_chance(
        self, table: Table, shot: Shot[R], before: Sequence[Stand], after: Sequence[Stand]
    ) -> float | None:
        """That the target fails a test which the attack brings, if it leaves its stands so. None if there is no test.

        The odds ask it of every way that the attack can end, so it must be quick.
        """
        return None

    # Moves

    def before_move(self, play: Play[R], movement: Movement) -> None:
        """Called before any mechanic's `during_move`. It may halt any of the stands."""

    def during_move(self, play: Play[R], movement: Movement) -> None:
        """Called as the stands set out. It may advance them part of the way, and halt any of them."""

    def after_move(self, play: Play[R], moved: Sequence[StandMove]) -> None:
        pass

    def allowance(self, table: Table, stand: Stand, inches: float | None) -> float | None:
        """How far it may move this turn, given what its profile and earlier mechanics allow. None is no limit."""
        return inches

    def route_allowance(self, table: Table, stand: Stand, legs: Legs) -> float | None:
        """In place of `allowance`, where that depends on the move itself. None leaves it as it is."""
        return None

    def move_warnings(self, table: Table, stand: Stand, distance: float) -> Iterable[str]:
        return ()

    def joint_warnings(self, table: Table, routes: Mapping[str, Legs]) -> Mapping[str, str]:
        """By stand, for a move that is not yet made: what it would be warned of only for moving with the others."""
        return {}

    def route_warnings(self, table: Table, stand: Stand, legs: Legs) -> Iterable[str]:
        """Those that depend on where it goes. The enemy may read them, so they must not tell of a hidden stand."""
        return ()

    def waived_limits(self, table: Table, stand: Stand, distance: float) -> Collection[MoveLimit]:
        return ()

    def may_tidy(self, stand: Stand) -> bool:
        """Whether a move leaves it a free adjustment."""
        return True

    # Stands

    def deployed(self, play: Play[R], stands: Sequence[Stand]) -> None:
        """They have just been put on the table."""

    def restored(self, stand: Stand) -> Stand:
        """A casualty that is put back by hand, without whatever marks only a casualty."""
        return stand

    def extra_points(self, stand: Stand) -> float:
        return 0

    # What a player is shown

    def hint(self, table: Table, side: Side) -> str | None:
        """The next thing to do. The first mechanic with a hint gives it; with none, the phase does."""
        return None

    def readouts(self, table: Table, side: Side) -> Iterable[Readout]:
        return ()

    def status_meanings(self, table: Table) -> Mapping[str, str]:
        """Of the statuses that it gives in this battle, beyond those in the rules' own list."""
        return {}

    def remarks(self, table: Table, stand: Stand) -> Iterable[str]:
        """Notes on a stand for the forces list."""
        return ()

    def action_warnings(self, table: Table, stand: Stand, *, firing: bool) -> Iterable[str]:
        """The page asks about these before the stand fires or takes an order. They forbid nothing."""
        return ()

    def offers_weapon(self, table: Table, side: Side, weapon: str) -> bool:
        """Whether the orders panel lists it at all."""
        return True

    def weapon_is_timely(self, table: Table, side: Side, weapon: str) -> bool:
        """Whether the orders panel shows it as ready, in a phase in which it fires."""
        return True
