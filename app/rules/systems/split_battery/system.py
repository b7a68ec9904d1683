"""Batteries that share their firepower dice between targets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.measure.ranges import within
from app.battle.measure.sight import distance
from app.battle.model.pieces.stand import Stand
from app.battle.model.preview import Overlay
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.model.unit import unit_key
from app.core.english import counted
from app.core.messages import message, objection, reworded, stated
from app.core.refusal import malformed
from app.core.values import Word
from app.geometry.outline import base_reach
from app.rules.attacks.casualties import kill, kill_scored
from app.rules.attacks.firepower import FirepowerWeapon
from app.rules.core.sheet import Control
from app.rules.core.shot import Shot
from app.rules.core.weapon import AimKind, Reach
from app.rules.system import BY_PROCEDURE, CommonWeapon
from app.rules.systems.split_battery.events import EventCards, Events

Split = list[tuple[Stand, int]]


class SplitFire(FirepowerWeapon[Events]):
    """The whole split is one order, so it is fixed before any die is rolled."""

    aim: ClassVar[AimKind] = "none"

    def controls(self, rules: Events, table: Table, side: Side, firers: Sequence[Stand]) -> Sequence[Control]:
        dice = self.firepower(rules, table, side, firers)
        split = Control(id="split", label="Targets and their dice", kind="allocation", whose="enemy", most=dice)
        return (split, *super().controls(rules, table, side, firers))

    def firepower(self, rules: Events, table: Table, side: Side, firers: Sequence[Stand]) -> int:
        card = rules.card_in_play(table, side)
        own = rules.traits(firers[0]).whole("firepower") if firers else 0
        return (own or self.dice) + (card.dice if card else 0)

    def split(self, table: Table, shot: Shot[Events]) -> Split:
        """A shot with a `target` and no split puts every die on it."""
        dice, shares = self.firepower(shot.rules, table, shot.side, shot.firers), shot.options.shares("split")
        if not shares and not shot.target:
            raise malformed(f"Pick the targets, and share the {counted(dice, 'die', 'dice')} between them.")
        if (asked := sum(shares.values())) > dice:
            raise malformed(f"The split uses {counted(asked, 'die', 'dice')}, and {self.name} has {dice}.")
        whole = [(shot.target, dice)] if shot.target else []
        return [(table.stands[key], share) for key, share in shares.items()] or whole

    def objections(self, table: Table, shot: Shot[Events]) -> Iterator[str]:
        yield from super().objections(table, shot)
        for target, _ in self.split(table, shot):
            if target.side == shot.side:
                yield objection("friend", f"{target.name} is a friend.")
            for firer in shot.firers:
                if reason := self.cannot_reach(shot.rules, table, firer, target):
                    yield reworded(reason, message("{}: {}", target.name, reason))

    def able(self, table: Table, shot: Shot) -> Sequence[Stand]:
        return shot.firers

    def overlays(self, table: Table, shot: Shot[Events]) -> Sequence[Overlay]:
        return [
            Overlay(kind="line", points=(firer.point, target.point), text=counted(dice, "die", "dice"))
            for target, dice in self.split(table, shot)
            for firer in shot.firers
        ]

    def announce(self, play: Play[Events], shot: Shot[Events]) -> None:
        first, _ = self.split(play.table, shot)[0]
        super().announce(play, replace(shot, target=first, aim=first.point))

    def fire(self, play: Play[Events], shot: Shot[Events]) -> None:
        split = self.split(play.table, shot)
        for target, dice in split:
            with play.concerning(target):
                play.note(f"{counted(dice, 'die', 'dice').capitalize()} declared on {target.name}.", target)
        modifier = play.rules.to_hit(shot.firer) if shot.firer else 0
        for target, dice in split:
            score = partial(self.roll, play, shot, target, {modifier: dice})
            if sum(unit_key(it) == unit_key(target) for it, _ in split) == 1:
                kill_scored(play, target, score)
            else:
                kill(play, target, score())


class Battery(SplitFire):
    procedure: Literal["battery"] = "battery"

    shells: ClassVar[bool] = True


class OffTableGuns(SplitFire):
    procedure: Literal["off-table-guns"] = "off-table-guns"
    spotter: Reach = Field(description="A friendly stand must be within this many inches of each target")

    shells: ClassVar[bool] = True

    def objections(self, table: Table, shot: Shot[Events]) -> Iterator[str]:
        rules = shot.rules
        if shot.side != rules.chinese(table):
            yield objection("unable", "Only the Chinese side has off-table guns.")
        elif rules.gun_cards(table) < 1:
            yield objection("battery", "The off-table guns come by event card, and you hold none.")
        yield from super().objections(table, shot)
        for target, _ in self.split(table, shot):
            if all(not within(distance(friend, target), self.spotter) for friend in table.in_play(shot.side)):
                yield objection("observer", message("{} has no spotter within {}.", target.name, stated(self.spotter)))

    def overlays(self, table: Table, shot: Shot[Events]) -> Sequence[Overlay]:
        return [
            Overlay(
                kind="ring",
                points=(target.point,),
                radius=self.spotter + base_reach(target.base),
                text=counted(dice, "die", "dice"),
            )
            for target, dice in self.split(table, shot)
        ]

    def fire(self, play: Play[Events], shot: Shot[Events]) -> None:
        rules = play.rules
        if shot.side == rules.chinese(play.table) and rules.gun_cards(play.table) > 0:
            rules.add_gun_cards(play, -1)
        super().fire(play, shot)


class SplitBattery(Events):
    weapons: Mapping[Word, Annotated[Battery | OffTableGuns | CommonWeapon, BY_PROCEDURE]]

    mechanics = (EventCards,)


SYSTEM = SplitBattery
