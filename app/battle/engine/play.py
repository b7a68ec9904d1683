"""What a step of the rules is handed: the table as it now is, and the means to roll, ask and record.

A step is a plain function of a `Play`. `Resolution` runs it for real, and the odds run it over every branch. It must
therefore be deterministic, keep no state of its own, and read the table afresh after anything that may change it.
Rolls are in `Rolling`, results in `Recording`, and the ways of combining outcomes in `Steps`.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Generic, Protocol

from pydantic import JsonValue
from typing_extensions import TypeVar

from app.battle.engine.action import EDITION
from app.battle.engine.odds_budget import OddsBudget
from app.battle.engine.recording import Recording
from app.battle.engine.rolling import Rolling
from app.battle.engine.steps import Steps
from app.battle.events.fire import RulesOverridden
from app.battle.events.stands import Cause
from app.battle.model.clock import Moment, Phase
from app.battle.model.detachments import Players
from app.battle.model.phase_order import current_phase
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Footprint, Template
from app.battle.model.pieces.terrain import Cover
from app.battle.model.pieces.thing import Thing
from app.battle.model.prompt import Question
from app.battle.model.seats import Seat, Side
from app.battle.model.table import Table
from app.battle.model.typed_values import Values
from app.core.messages import codes_of, joined, lengths_in
from app.core.refusal import Refusal
from app.core.time_checks import check_time
from app.geometry.bearings import offset
from app.geometry.shapes import Coverage, Leg, Point

T = TypeVar("T")
Check = Callable[[JsonValue], str | None]
# What a template does to a stand, given how it lies under each footprint and its cover.
AreaEffect = Callable[[Stand, tuple[Coverage | None, ...], Cover], None]
Alike = bool | Callable[[Stand], Hashable]

# A unit can raise the same kind of objection once for each stand; so many are enough.
_OBJECTIONS = 6


class BattleRules(Protocol):
    """What any step may ask of the battle's rules, whatever the system."""

    @property
    def phases(self) -> Sequence[Phase]: ...

    def traits(self, stand: Stand) -> Values:
        """Its profile, with the system's defaults."""

    def wounds_of(self, table: Table, stand: Stand) -> int:
        """How many it takes to remove the stand."""

    def chosen(self, table: Table) -> Values:
        """The battle's settings."""

    @property
    def in_flight(self) -> frozenset[str]:
        """The statuses with which a stand takes no objective and counts in no zone."""

    def points(self, stand: Stand) -> float: ...

    def silenced_by(self, stand: Stand) -> list[str]: ...

    def to_hit(self, stand: Stand) -> int: ...

    def give(
        self,
        play: "Play",
        stand: Stand,
        text: str,
        status: Iterable[str] = (),
        counters: Mapping[str, int] | None = None,
    ) -> None: ...

    def next_own(self, play: "Play", side: Side, kind: str | None, turns: int = 1) -> Moment: ...

    def move_warnings(self, table: Table, stand: Stand, distance: float) -> Sequence[str]: ...

    def route_allowance(self, table: Table, stand: Stand, legs: tuple[Leg, ...]) -> float | None: ...

    def route_warnings(self, table: Table, stand: Stand, legs: tuple[Leg, ...]) -> Sequence[str]: ...

    def joint_warnings(self, table: Table, routes: Mapping[str, tuple[Leg, ...]]) -> Mapping[str, str]: ...

    def deployed(self, play: "Play", stands: Sequence[Stand]) -> None:
        """They have just been put on the table."""

    def claimants(self, table: Table, stands: Sequence[Stand]) -> set[Side]:
        """The sides with the best claim to an objective that these stands are at."""

    def objectives_change_hands(self, *, turn_ends: bool) -> bool:
        """Whether they do as this phase ends."""

    def may_tidy(self, stand: Stand) -> bool:
        """Whether a move leaves it a free adjustment."""

    def restored(self, stand: Stand) -> Stand:
        """A casualty that is put back by hand, without whatever marks only a casualty."""

    def triggered(self, play: "Play", template: Template, stand: Stand) -> None:
        """The attack of a template with a weapon on a stand, which is at its point of contact."""

    def phase_ends(self, play: "Play", phase: Phase) -> None: ...

    def phase_begins(self, play: "Play", phase: Phase) -> None: ...


# Code that needs one system's own numbers names them, as in `Play[Gunnery]`.
R_co = TypeVar("R_co", bound=BattleRules, default=BattleRules, covariant=True)


class Aimed(Protocol):
    """Footprints that are aimed at one point along a line of fire, and scatter as one."""

    @property
    def aim(self) -> Point: ...

    @property
    def line(self) -> float: ...

    @property
    def footprints(self) -> Sequence[Footprint]: ...

    @property
    def scatter(self) -> Callable[["Play"], tuple[float, float]]:
        """Rolls the degrees from the line of fire, and the inches."""


class Play(Steps, Rolling, Recording, Generic[R_co]):
    seat: Seat
    override: bool
    # Which of the seat's players sent the command. A command that was waiting has been allowed, and has none.
    player_id: str | None = None
    # A command that was waiting at a prompt when a procedure was corrected must end as it began, or the rolls and
    # answers that it has saved would not fit. Such a procedure keeps its old steps for the earlier edition.
    edition: int = EDITION
    _actor: Side | None = None
    rules: R_co
    # For the odds that a preview works out. With none, each forecast has the usual budget.
    odds_budget: OddsBudget | None = None

    def check_time(self) -> None:
        """Refuses a command that has taken too long. For loops that can run long without an event."""
        check_time()

    @property
    def known(self) -> Table:
        """What the sender knows."""
        raise NotImplementedError

    @property
    def players(self) -> Players:
        return {}

    @property
    def phase(self) -> Phase:
        return current_phase(self.rules.phases, self.table)

    def new_id(self) -> str:
        raise NotImplementedError

    def ask(self, seat: Seat, question: Question, assumes: str = "", check: Check | None = None) -> JsonValue:
        """A player's decision. `check` gives the reason, if any, why an answer will not do.

        The odds take the question's default and report `assumes`. With no default they stop here.
        """
        raise NotImplementedError

    def hand_back(self) -> None:
        """After another seat's answer, the rolls are the commanding seat's again."""

    def update_sight(self) -> None:
        """In double-blind play, shows each side now what it would otherwise be shown as the command ends."""

    def assume(self, text: str) -> None:
        """Tells a player who reads the odds what they take for granted."""

    def each(self, stands: Iterable[Stand], effect: Callable[[Stand], None]) -> None:
        """Runs an effect on each stand that is still in play. It may change that stand alone.

        The odds weigh each stand apart. Later effects on the same stand build on the result, but other later steps
        do not see it: put those in `aftermath`.
        """
        for listed in stands:
            if (stand := self.table.now(listed)).in_play:
                self.apart(stand, lambda stand=stand: effect(stand))  # type: ignore[misc]

    def repeated(self, stand: Stand, effect: Callable[[Stand], None], cause: Hashable) -> None:
        """As `each` for one stand, where one `cause` always has the same effect. The odds reuse what they weigh."""
        self.each([stand], effect)

    def fated(
        self, stands: Sequence[Stand], step: Callable[[], Sequence[T]], record: Callable[[Stand, T], None]
    ) -> None:
        """Runs a step that gives a result for each of the stands, and records each. The odds weigh each stand apart."""
        for stand, result in zip(stands, step(), strict=True):
            record(stand, result)

    def aftermath(self, assumes: str, step: Callable[[], None]) -> None:
        """Runs what follows from an attack's results, such as morale. The odds skip it and report any `assumes`."""
        step()

    def for_the_record(self, step: Callable[[], object]) -> None:
        """Runs a step that logs or remembers something, and decides nobody's fate in this attack. The odds skip it."""
        step()

    def defer(self, step: Callable[[], object], assumes: str = "", book: Callable[[], object] | None = None) -> None:
        """Part of an attack that the rules carry out later, as `book` arranges. The odds run `step` at once instead."""
        if book:
            book()

    def plays_out(self, *, weighable: bool, assumes: str) -> bool:
        """Whether to play a rule's side effects. The odds leave out those with too many ways, and report `assumes`."""
        return True

    def scatter(self, attack: Aimed) -> Point:
        """Where it lands, which may be off the table. The odds run all that follows once for each spot."""
        with self.along(attack.line):
            bearing, distance = attack.scatter(self)
        return offset(attack.aim, attack.line + bearing, distance)

    def burst(self, attack: Aimed, effect: AreaEffect, alike: Alike, land: Callable[[], T | None]) -> T | None:
        """Runs `land`, which must scatter the attack and run `effect` on each stand caught. See `strike`.

        The odds weigh `effect` once for each way that a stand can be caught, and have no one landing to give.
        """
        with self.openly():
            return land()

    @contextmanager
    def firing_again(self) -> Iterator[None]:
        """Shots in here repeat earlier ones, so the odds do not show again where they may fall."""
        yield

    def apart(self, thing: Thing, step: Callable[[], None]) -> None:
        """Runs a step about a thing that may be hidden, in a way that tells nothing to those who do not know it."""
        step()

    @contextmanager
    def concerning(self, thing: Thing) -> Iterator[None]:
        """Rolls, notes and questions in here reach only those who know the thing."""
        yield

    @contextmanager
    def openly(self) -> Iterator[None]:
        """Lifts any secrecy, as when a secretly plotted mission lands."""
        yield

    @contextmanager
    def along(self, line: float) -> Iterator[None]:
        """Directions rolled in here count from this line of fire, which whoever enters real dice must be told."""
        yield

    @contextmanager
    def acting(self, side: Side | None, cause: Cause | None = None) -> Iterator[None]:
        """Rolls in here are that side's, except a stand's own saves and checks. Effects have that cause."""
        outer = self._actor, self._cause
        self._actor, self._cause = side, cause or self._cause
        try:
            yield
        finally:
            self._actor, self._cause = outer

    def secretly(self, side: Side | None) -> AbstractContextManager[None]:
        """Rolls, notes and questions in here reach only that side and the referee."""
        return self.concerning(Thing(id="secret", side=side, hidden=True))

    def refuse_unless_overridden(self, objections: Iterable[str]) -> None:
        """Refuses what the rules forbid, unless the player overrides them. Call it before any roll."""
        if reasons := self.overridden(objections):
            self.emit(
                RulesOverridden(objections=reasons, objection_codes=codes_of(reasons), lengths=lengths_in(*reasons))
            )

    @property
    def repeating(self) -> bool:
        """Whether a waiting command is being run again, and has not yet reached its prompt."""
        return False

    def overridden(self, objections: Iterable[str]) -> tuple[str, ...]:
        """As `refuse_unless_overridden`, but gives the objections instead of logging them."""
        reasons = tuple(dict.fromkeys(objections))[:_OBJECTIONS]
        # A command that an earlier release accepted is not refused halfway through.
        if reasons and not (self.override or self.repeating):
            raise Refusal(
                "against_rules", joined(reasons), objections=list(reasons), objection_codes=list(codes_of(reasons))
            )
        return reasons
