"""A weapon: its numbers, from TOML, and its procedure."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, Generic, Literal

from pydantic import Field
from typing_extensions import TypeVar

from app.battle.engine.play import BattleRules, Play
from app.battle.events.fire import ShotAimed
from app.battle.measure.coverage import covered
from app.battle.measure.sight import Place, distance, sees
from app.battle.model.clock import Phase
from app.battle.model.mission import Mission
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Covered, Footprint, Template
from app.battle.model.preview import AttackNotes, Overlay
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.core.messages import message, objection, reworded
from app.core.model import Model
from app.core.values import Label, Name, Word
from app.geometry.shapes import Shape, Size
from app.rules.core.distance_text import out_of_range
from app.rules.core.sheet import Control, WeaponSheet
from app.rules.core.shot import Shot

# Bounds for the numbers in rule files, so that no house rule can ask for a million dice.
Score = Annotated[int, Field(ge=-100, le=100)]
Dice = Annotated[int, Field(ge=0, le=100)]
Sides = Annotated[int, Field(ge=2, le=100)]
Turns = Annotated[int, Field(ge=0, le=100)]
Reach = Annotated[float, Field(ge=0, le=1000)]

FirerKind = Literal["none", "optional", "stand", "unit"]
AimKind = Literal["point", "stand", "either", "none"]

# The rules that a weapon or order needs: those of any system, unless it names one's, as in `Weapon[Gunnery]`.
R_contra = TypeVar("R_contra", bound=BattleRules, default=BattleRules, contravariant=True)


class Weapon(Model, Generic[R_contra]):
    """Subclasses fix `procedure`, add their numbers and write `fire`."""

    procedure: str
    name: Name
    help: Label = ""
    phases: tuple[Word, ...] = Field((), description="The kinds of phase in which it fires; with none, any.")
    firer: FirerKind = Field("stand", description="Who fires it; `none` is off the table.")
    shape: Shape | None = Field(None, description="Template")
    range: Size | None = Field(None, description="Longest range, in inches")
    min_range: Reach = Field(0, description="Shortest range, in inches")
    needs_sight: bool = Field(True, description="The firer must see the target")
    once_a_turn: bool = Field(True, description="A stand fires once a turn")
    secret: bool = Field(False, description="Plotted in secret")

    aim: ClassVar[AimKind] = "either"
    turns: ClassVar[bool] = False
    # Whether its template is usually laid on a stand, because its rules treat a chosen target differently from a point.
    snaps: ClassVar[bool] = False
    # Whether `triggered` is written, so that it can arm a template.
    lingers: ClassVar[bool] = False
    melee: ClassVar[bool] = False
    # Whether it is artillery whose shots leave craters where they were aimed, though it lays no template.
    shells: ClassVar[bool] = False
    # Whether it throws solid shot, which leaves a furrow instead.
    solid: ClassVar[bool] = False
    # Whether it has no effect of its own, and fires the stands' other weapons together.
    combines: ClassVar[bool] = False
    # The key in a stand's memory for the turn in which it last did this.
    used: ClassVar[str] = "fired"

    def fire(self, play: Play[R_contra], shot: Shot[R_contra]) -> None:
        """Everything from the call on. The shot has passed `objections`, or they were overridden."""
        raise NotImplementedError

    def triggered(self, play: Play[R_contra], template: Template, stand: Stand) -> None:
        """Attacks a stand that has set off its template."""

    def arrive(self, play: Play[R_contra], mission: Mission) -> None:
        """Carries out a mission that has fallen due. It is over unless this postpones it."""

    def carried_by(self, stand: Stand, weapon_id: str) -> bool:
        return carries(stand, weapon_id)

    def is_armed(self, rules: R_contra, table: Table, stand: Stand) -> bool:
        """For a weapon that depends on a stand's datasheet: whether it is offered to the stand at all."""
        return True

    def has_fired(self, table: Table, stand: Stand) -> bool:
        """Whether the stand has had its one shot of the turn."""
        return self.once_a_turn and stand.memory.get(self.used) == table.clock.turn

    def had_its_call(self, rules: R_contra, table: Table, side: Side, weapon_id: str) -> bool:
        """For off-table fire that the rules do not limit. Only a side's first call of the turn is listed."""
        return False

    def controls(self, rules: R_contra, table: Table, side: Side, firers: Sequence[Stand]) -> Sequence[Control]:
        return ()

    def footprints(self, table: Table, shot: Shot[R_contra]) -> Sequence[Footprint]:
        """Where it falls if it lands as aimed."""
        if self.shape is None:
            return ()
        facing = shot.line if shot.facing is None else shot.facing
        return (Footprint(shape=self.shape, x=shot.aim[0], y=shot.aim[1], facing=facing % 360),)

    def covered(self, table: Table, shot: Shot[R_contra]) -> tuple[Covered, ...]:
        """Who is caught if it lands as aimed."""
        return covered(table, *self.footprints(table, shot))

    def overlays(self, table: Table, shot: Shot[R_contra]) -> Sequence[Overlay]:
        return ()

    def notes(self, table: Table, shot: Shot[R_contra]) -> AttackNotes:
        return AttackNotes()

    def objections(self, table: Table, shot: Shot[R_contra]) -> Iterator[str]:
        """Why the rules forbid the shot, from the sender's own table. Each can be overridden."""
        for firer in shot.firers:
            if not self.carried_by(firer, shot.weapon):
                yield objection("not_carried", f"{firer.name} does not carry this weapon.")
            if self.has_fired(table, firer):
                yield objection("already_done", f"{firer.name} has already {self.used} this turn.")
        if self.aim == "stand" and shot.target and shot.target.side == shot.side:
            yield objection("friend", f"{shot.target.name} is a friend.")
        if self.aim != "none":
            yield from self.reach_objections(table, shot)

    def reach_objections(self, table: Table, shot: Shot[R_contra]) -> Iterator[str]:
        """A unit may fire if any of its stands can."""
        reasons = [self.cannot_reach(shot.rules, table, firer, shot.place) for firer in shot.firers]
        if reasons and all(reasons):
            yield from filter(None, reasons[:1])

    def able(self, table: Table, shot: Shot[R_contra]) -> Sequence[Stand]:
        """The firers with range and sight; all of them if none has, since the rules were then overridden."""
        able = [firer for firer in shot.firers if not self.cannot_reach(shot.rules, table, firer, shot.place)]
        return able or shot.firers

    def cannot_reach(self, rules: R_contra, table: Table, firer: Stand, place: Place) -> str | None:
        if why := out_of_range(distance(firer, place), self.min_range, self.range):
            return reworded(why, message("{} {}.", firer.name, why))
        if self.needs_sight and not sees(table, firer, place):
            return objection("sight", f"{firer.name} cannot see the target.")
        return None

    def announce(self, play: Play[R_contra], shot: Shot[R_contra]) -> None:
        """Opens the story of the shot. A stand that fires gives itself away, unless the shot is a secret plot."""
        if not self.secret:
            play.reveal(*shot.firers)
        with play.secretly(shot.side) if self.secret else play.openly():
            firer, target = (stand.id if stand else None for stand in (shot.firer, shot.target))
            aimed = ShotAimed(
                side=shot.side,
                weapon=shot.weapon,
                name=self.name,
                firer=firer,
                target=target,
                x=shot.aim[0],
                y=shot.aim[1],
                text=self._headline(shot),
            )
            play.emit(aimed)
        if self.once_a_turn and not self.secret:
            play.for_the_record(lambda: self._mark_used(play, shot))

    def _mark_used(self, play: Play[R_contra], shot: Shot[R_contra]) -> None:
        for stand in self.able(play.table, shot):
            play.remember(stand, **{self.used: play.table.clock.turn})

    def _headline(self, shot: Shot) -> str:
        """For a blow or a unit's volley. The log has its own words for one stand's shot, and for anything hidden."""
        firer, target = shot.firer, shot.target
        if not (firer and target) or target.hidden or self.secret:
            return ""
        together = len(shot.firers) > 1 and all(it.unit == firer.unit for it in shot.firers)
        who = (together and firer.unit) or firer.name
        whom = self.target_name(target)
        if self.melee:
            return f"{who} {'attack' if together and firer.unit else 'attacks'} {whom}: {self.name.lower()}"
        return f"{who} {'fire' if firer.unit else 'fires'} {self.name} at {whom}" if together else ""

    def target_name(self, target: Stand) -> str:
        return target.name

    def sheet(self, weapon_id: str, controls: Sequence[Control] = (), timely: bool = True) -> WeaponSheet:
        return WeaponSheet(
            id=weapon_id,
            name=self.name,
            help=self.help,
            firer=self.firer,
            aim=self.aim,
            shape=self.shape,
            turns=self.turns and self.shape is not None and self.shape.kind != "circle",
            snaps=self.snaps or self.shape is None,
            range=self.range,
            min_range=self.min_range,
            lingers=self.lingers,
            secret=self.secret,
            melee=self.melee,
            timely=timely,
            controls=tuple(controls),
        )


def carries(stand: Stand, weapon_id: str) -> bool:
    """A stand whose profile lists no weapons may fire any."""
    listed = stand.profile.get("weapons")
    return not isinstance(listed, list) or not listed or weapon_id in listed


def is_time_for(kinds: Sequence[str], phase: Phase, side: Side) -> bool:
    return not kinds or (phase.kind in kinds and phase.side in (None, side))
