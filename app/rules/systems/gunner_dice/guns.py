"""A gun's two rolls: to be on target, and to kill."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.measure.ranges import within
from app.battle.measure.sight import distance
from app.battle.model.pieces.stand import Stand
from app.battle.model.preview import Overlay
from app.battle.model.prompt import Option
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.model.typed_values import Values
from app.core.english import counted
from app.core.messages import message, objection, stated
from app.core.model import Model
from app.core.values import Word
from app.geometry.outline import base_reach
from app.rules.attacks.casualties import kill_scored
from app.rules.attacks.chain.rolls import Test
from app.rules.attacks.firepower import modified
from app.rules.attacks.plain_fire import HIT_CONTROLS, cover_bonus, hits_of, to_kill
from app.rules.core.distance_text import too_far
from app.rules.core.sheet import Control
from app.rules.core.shot import Shot
from app.rules.core.weapon import AimKind, Reach, Score, Weapon
from app.rules.system import System

Formation = Literal["line", "column", "square", "skirmish"]
FORMATIONS: tuple[Formation, ...] = ("line", "column", "square", "skirmish")
Gunners = Annotated[int, Field(ge=1, le=20)]

_AMMUNITION = Control(
    id="ammunition",
    label="Ammunition",
    kind="choice",
    default="shot",
    options=(Option(value="shot", label="Round shot"), Option(value="canister", label="Canister")),
)


class Load(Model):
    range: Reach = Field(description="Range, in inches")
    line: Score = Field(description="Score to kill in a line")
    column: Score = Field(description="Score to kill in a column")
    square: Score = Field(description="Score to kill in a square")
    skirmish: Score = Field(description="Score to kill skirmishers or gunners")


class Gun(Model):
    name: Word = Field(description="Gun")
    shot: Load = Field(description="Round shot")
    canister: Load = Field(description="Canister")


class Gunnery(System):
    """The numbers that every gun shares."""

    dice: Annotated[int, Field(ge=0, le=5)] = Field(description="Dice for each live gunner")
    on_target: Score = Field(description="Score on a d6 to be on target")
    guard_on_target: Score = Field(description="The same for Guard artillery")
    cover: Score = Field(description="Added to each die to kill in cover")
    push: Reach = Field(description="Inches that a gun may be pushed before or after firing")
    guns: Annotated[dict[Word, Gun], Field(min_length=1, max_length=20)] = Field(description="Fire table")

    def gun(self, key: str) -> Gun:
        return self.guns.get(key) or next(iter(self.guns.values()))

    def formation(self, stand: Stand) -> Formation:
        given = "skirmish" if stand.kind == "gun" else self.traits(stand).text("formation")
        return next((formation for formation in FORMATIONS if formation == given), "line")

    def gunners(self, gun: Stand) -> int:
        return max(self.traits(gun).whole("gunners") - gun.counters.get("wounds", 0), 0)

    def steps(self, table: Table, target: Stand, crew: Values, gunners: int, canister: bool) -> Iterator[Test]:
        """`crew` has the `gun` and whether it is of the `guard`."""
        gun, formation = self.gun(crew.text("gun")), self.formation(target)
        if not canister:
            guard = crew.flag("guard")
            label = f"On target ({counted(gunners, 'Guard gunner' if guard else 'gunner')})"
            need = self.guard_on_target if guard else self.on_target
            yield Test(label, need, success="on target", successes="on target", zero="none")
        load, ammunition = (gun.canister, "canister") if canister else (gun.shot, "round shot")
        troops = "open order" if formation == "skirmish" else formation
        cover = cover_bonus(table, target, self.cover)
        label, bonus = modified(f"To kill with {gun.name.lower()}, {ammunition} at {troops}", {"cover": cover})
        yield to_kill(label, getattr(load, formation) - bonus, target)


class Cannon(Weapon[Gunnery]):
    procedure: Literal["cannon"] = "cannon"

    aim: ClassVar[AimKind] = "stand"
    solid: ClassVar[bool] = True

    def controls(self, rules: Gunnery, table: Table, side: Side, firers: Sequence[Stand]) -> Sequence[Control]:
        return (_AMMUNITION, *HIT_CONTROLS)

    def objections(self, table: Table, shot: Shot[Gunnery]) -> Iterator[str]:
        yield from super().objections(table, shot)
        rules = shot.rules
        for gun in shot.firers:
            reach = _load(gun, shot).range
            if not within(away := distance(gun, shot.target or shot.aim), reach):
                ammunition = "canister" if _is_canister(shot) else "round shot"
                yield objection(
                    "range",
                    message(
                        "{} is {} away, and its {} carries {}.", gun.name, too_far(away), ammunition, stated(reach)
                    ),
                )
            if not within(gun.moved, rules.push):
                yield objection(
                    "moved", message("{} has moved more than a push of {} this turn.", gun.name, stated(rules.push))
                )
            if not rules.gunners(gun):
                yield objection("too_few", f"{gun.name} has no gunners left.")

    def overlays(self, table: Table, shot: Shot[Gunnery]) -> Sequence[Overlay]:
        return [
            Overlay(kind="ring", points=(gun.point,), radius=_load(gun, shot).range + base_reach(gun.base))
            for gun in shot.firers
        ]

    def fire(self, play: Play[Gunnery], shot: Shot[Gunnery]) -> None:
        rules, target = play.rules, shot.target
        assert target
        for gun in shot.firers:
            play.remember(gun, pushed_first=gun.moved > 0)
            _shoot(play, shot, target, rules.traits(gun), rules.gunners(gun), _is_canister(shot))


class Battery(Weapon[Gunnery]):
    """Off the table. Its guns cannot be reached, so it never loses a gunner."""

    procedure: Literal["battery"] = "battery"
    gun: Word = Field(description="Its row of the fire table")
    gunners: Gunners = Field(description="Gunners")

    aim: ClassVar[AimKind] = "stand"
    shells: ClassVar[bool] = True

    def controls(self, rules: Gunnery, table: Table, side: Side, firers: Sequence[Stand]) -> Sequence[Control]:
        return HIT_CONTROLS

    def objections(self, table: Table, shot: Shot[Gunnery]) -> Iterator[str]:
        yield from super().objections(table, shot)
        if not batteries_left(shot.rules, table, shot.side):
            yield objection(
                "battery", f"{table.called(shot.side).does('has')} no off-table battery left to fire this turn."
            )

    def fire(self, play: Play[Gunnery], shot: Shot[Gunnery]) -> None:
        assert shot.target
        fired = _batteries_fired(play.table, shot.side)
        play.remember(shot.side, batteries_fired=fired + 1, batteries_turn=play.table.clock.turn)
        guard = play.rules.chosen(play.table).flag(f"{shot.side}_guard")
        _shoot(play, shot, shot.target, Values({"gun": self.gun, "guard": guard}), self.gunners, canister=False)


def batteries_left(rules: Gunnery, table: Table, side: Side) -> int:
    return max(rules.chosen(table).whole(f"{side}_batteries") - _batteries_fired(table, side), 0)


def _batteries_fired(table: Table, side: Side) -> int:
    memory = Values(table.force(side).memory)
    return memory.whole("batteries_fired") if memory.whole("batteries_turn") == table.clock.turn else 0


def _shoot(play: Play[Gunnery], shot: Shot[Gunnery], target: Stand, crew: Values, gunners: int, canister: bool) -> None:
    if canister:
        play.note(f"{counted(gunners, 'gunner').capitalize()} with canister: every die is on target.")
    steps = list(play.rules.steps(play.table, target, crew, gunners, canister))
    kill_scored(play, target, lambda: hits_of(play, shot, gunners * play.rules.dice, *steps))


def _is_canister(shot: Shot) -> bool:
    return shot.options.text("ammunition") == "canister"


def _load(stand: Stand, shot: Shot[Gunnery]) -> Load:
    rules = shot.rules
    gun = rules.gun(rules.traits(stand).text("gun"))
    return gun.canister if _is_canister(shot) else gun.shot
