"""Fixed guns, army morale, and the advice for each phase in which guns fire."""

from collections.abc import Collection, Iterator, Sequence

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.measure.ranges import within
from app.battle.model.clock import Phase
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import SIDES, Side, enemy_of
from app.battle.model.table import Table
from app.battle.victory.conditions import BROKEN
from app.core.messages import message, stated
from app.geometry.outline import gap
from app.geometry.parts import Outline, Part
from app.geometry.sweep import first_contact
from app.rules.artillery.target_list import before_the_game
from app.rules.core.mechanic import Mechanic, MoveLimit, StandMove
from app.rules.core.sheet import Readout
from app.rules.core.weapon import Dice, Reach
from app.rules.odds.summary import chance_that
from app.rules.systems.cannonade.bombardment import Bombardment, chronicle, gun_kind, guns_of
from app.rules.systems.cannonade.weather import Skies


class Numbers(Skies):
    rout: Reach = Field(description="An enemy this near routs a gun's crew, in inches")
    verse_cost: Dice = Field(description="Army morale that a verse costs")
    stand_cost: Dice = Field(description="Army morale that a lost stand costs")


class FixedGuns(Mechanic[Numbers]):
    """Guns stay where they are deployed, and their crews rout when an enemy comes near."""

    def phase_begins(self, play: Play, phase: Phase) -> None:
        self._rout_crews(play)

    def after_move(self, play: Play, moved: Sequence[StandMove]) -> None:
        self._rout_crews(play, [it for it in moved if _can_rout(play.table.now(it.stand))])

    def waived_limits(self, table: Table, stand: Stand, distance: float) -> Collection[MoveLimit]:
        return set(MoveLimit) if gun_kind(stand) else ()

    def move_warnings(self, table: Table, stand: Stand, distance: float) -> Iterator[str]:
        if gun_kind(stand) and not before_the_game(self.rules, table):
            yield "Guns are fixed in place."

    def may_tidy(self, stand: Stand) -> bool:
        return not gun_kind(stand)

    def _rout_crews(self, play: Play, paths: Sequence[StandMove] = ()) -> None:
        def threatened(gun: Stand) -> bool:
            enemy, outline = enemy_of(gun.side), gun.outline
            zone = Outline(tuple(Part(part.points, part.radius + self.rules.rout) for part in outline.parts))
            return any(
                within(gap(outline, it.outline), self.rules.rout) for it in play.table.in_play(enemy) if _can_rout(it)
            ) or any(
                first_contact(it.base, it.pose, legs, zone, "touch") is not None
                for it, legs in paths
                if it.side == enemy
            )

        def flee(gun: Stand) -> None:
            play.affect(gun, message("its crew routs, with an enemy within {}", stated(self.rules.rout)), remove=True)

        play.each([gun for gun in guns_of(play.table) if threatened(gun)], flee)


class ArmyMorale(Mechanic[Numbers]):
    def phase_ends(self, play: Play, phase: Phase) -> None:
        # A side's memory is public, so hidden casualties are left out.
        seen = {key: it for key, it in play.table.stands.items() if not it.hidden}
        table = play.table.model_copy(update={"stands": seen})
        for side in SIDES:
            play.remember(side, **{BROKEN: None if self._morale(table, side) else True})

    def hint(self, table: Table, side: Side) -> str | None:
        broken = [str(table.called(each)) for each in SIDES if not self._morale(table, each)]
        return f"Army morale has broken for {' and '.join(broken)}: finish the battle." if broken else None

    def readouts(self, table: Table, side: Side) -> Iterator[Readout]:
        for each in SIDES:
            yield Readout(
                label=f"{table.called(each).subject_possessive} army morale", value=str(self._morale(table, each))
            )
            if verses := chronicle(table, each):
                yield Readout(label=f"{table.called(each).subject_possessive} Chronicle", value="; ".join(verses))

    def _morale(self, table: Table, side: Side) -> int:
        lost = sum(stand.removed for stand in table.stands.values() if stand.side == side)
        cost = lost * self.rules.stand_cost + len(chronicle(table, side)) * self.rules.verse_cost
        return max(self.rules.chosen(table).whole("morale") - cost, 0)


class OpeningBombardment(Mechanic[Numbers]):
    def hint(self, table: Table, side: Side) -> str | None:
        if self._available(table, side):
            return "Fire your opening bombardment now, below: it is your only chance. Then end your go."
        return None

    def weapon_is_timely(self, table: Table, side: Side, weapon: str) -> bool:
        return not isinstance(self.rules.weapons[weapon], Bombardment) or self._available(table, side) is not None

    def readouts(self, table: Table, side: Side) -> Iterator[Readout]:
        if bombardment := self._available(table, side):
            chance = chance_that(self.rules, table, side, lambda play: bombardment.vexes(play, side))
            yield Readout(label="Chance to vex the enemy", value=f"{chance:.0%}")

    def _available(self, table: Table, side: Side) -> Bombardment | None:
        rules = self.rules
        for key, weapon in rules.weapons.items():
            damp = key in rules.gunpowder and rules.wet(table)
            if isinstance(weapon, Bombardment) and not damp and not any(weapon.reasons(rules, table, side)):
                return weapon
        return None


class GunPhase(Mechanic[Numbers]):
    def hint(self, table: Table, side: Side) -> str | None:
        if self.phase(table).kind != "guns":
            return None
        if weather := self.rules.wet(table):
            return f"The guns are silent in the {weather}. End your go."
        loaded = [gun.name for gun in guns_of(table, side) if gun.memory.get("fired") != table.clock.turn]
        if not loaded:
            return "You have no gun left to shoot. End your go."
        return f"Choose a gun below and pick its target. Still to shoot: {', '.join(loaded)}."


def _can_rout(stand: Stand) -> bool:
    """A hidden stand routs nobody, or the rout would give it away."""
    return stand.in_play and not stand.hidden
