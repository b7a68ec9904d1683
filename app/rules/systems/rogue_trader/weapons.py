"""Area weapons, by each of three procedures, and ordinary shooting."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.engine.scatter import Drift, Scatter, any_direction, clock_d6, no_scatter
from app.battle.measure.ground import cover_at
from app.battle.measure.ranges import within
from app.battle.measure.sight import distance
from app.battle.model.pieces.stand import Stand
from app.battle.model.roll import Roll
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.core.messages import message, stated
from app.geometry.outline import shape_reach
from app.geometry.shapes import Shape
from app.rules.attacks.direct import deal
from app.rules.attacks.plain_fire import HIT_REROLL, hits_of, to_hit
from app.rules.attacks.strike import Hit, Strike, hit_on, strike
from app.rules.core.sheet import Control
from app.rules.core.shot import Shot
from app.rules.core.weapon import AimKind, Dice, FirerKind, Reach, Score, Weapon
from app.rules.systems.rogue_trader.modifiers import BY_HAND, labelled, of_firer, of_target
from app.rules.systems.rogue_trader.tables import Tables


@dataclass(frozen=True)
class Deviation:
    need: int
    most: float

    def __call__(self, play: Play) -> Drift:
        if not play.test("Deviation", self.need, passed="it deviates", failed="on target", purpose="scatter"):
            return Drift()
        drift = clock_d6(play)
        if drift.distance > self.most:
            play.note(message("So short a shot deviates {} at most.", stated(round(self.most, 1))))
        return drift._replace(distance=min(drift.distance, self.most))


@dataclass(frozen=True)
class Arrow:
    inches: float

    def __call__(self, play: Play) -> Drift:
        return Drift(any_direction(play), self.inches)


class _Gun(Weapon[Tables]):
    strength: Score = Field(description="Strength")
    save_penalty: Score = Field(0, description="Taken from the saving throw")
    damage: Dice = Field(1, description="Wounds lost to each unsaved hit")
    damage_die: Annotated[int, Field(ge=0, le=20)] = Field(0, description="Or a die of so many sides; 0 for none")
    to_hit: Score = Field(0, description="The weapon's modifier to hit")

    def wound(self, play: Play[Tables], stand: Stand) -> None:
        tables = play.rules
        traits = tables.traits(stand)
        need = tables.wound.need(self.strength, traits.whole("toughness"))
        if need is None:
            play.note(f"Strength {self.strength} cannot wound {stand.name}.", stand)
            return
        armour = f"Save at {-self.save_penalty:+}" if self.save_penalty else "Save"
        saves = {
            "Invulnerable save": tables.saves.need(traits.whole("invulnerable")),
            armour: tables.saves.need(traits.whole("save"), self.save_penalty),
        }
        label = f"To wound, S{self.strength} against T{traits.whole('toughness')}"
        wounded = "wounded" if any(saves.values()) else "wounded, with no save"
        if not play.test(label, need, stand=stand, passed=wounded, failed="no wound"):
            return
        for label, save in saves.items():
            if save and play.test(label, save, stand=stand, passed="saved", purpose="save"):
                return
        lost = play.total("Damage", sides=self.damage_die, stand=stand) if self.damage_die > 1 else self.damage
        tables.give(play, stand, f"loses {lost} wound{'s' * (lost != 1)}", counters={"wounds": lost})


class Blast(_Gun):
    procedure: Literal["blast"] = "blast"
    shape: Shape = Field(description="Area marker")
    automatic: bool = Field(False, description="Hits every model under the marker without a roll")

    def fire(self, play: Play[Tables], shot: Shot[Tables]) -> None:
        tables = play.rules
        skill = tables.traits(shot.firer).whole("bs") if shot.firer else 0
        most = math.dist(shot.firer.point, shot.aim) * tables.revised.cap if shot.firer else math.inf
        match tables.chosen(play.table).text("procedure"):
            case "original":
                deviation = Deviation(tables.original.need(shape_reach(self.shape)), most)
                self._burst(play, shot, deviation, lambda _, basic: tables.hit.need(skill, self.to_hit + basic))
            case "scatter-die":
                if scatter := self._scatter_dice(play, shot, skill):
                    partly = tables.scatter_die.partial
                    self._burst(
                        play, shot, scatter, lambda hit, _: None if hit.under == ("whole",) else partly, modified=False
                    )
            case _:
                deviation = Deviation(min(max(skill + self.to_hit, 1), 6), most)
                best = min(tables.hit.best, tables.revised.hit)
                self._burst(play, shot, deviation, lambda _, basic: max(tables.revised.hit - basic, best))

    def controls(self, rules: Tables, table: Table, side: Side, firers: Sequence[Stand]) -> Sequence[Control]:
        rolls_to_hit = not self.automatic or rules.chosen(table).text("procedure") == "scatter-die"
        return (BY_HAND,) if rolls_to_hit else ()

    def _burst(
        self,
        play: Play[Tables],
        shot: Shot[Tables],
        scatter: Scatter,
        need: Callable[[Hit, int], int | None],
        modified: bool = True,
    ) -> None:
        """`need` gives the score that hits a model, from the sum of the basic modifiers."""
        tables = play.rules

        def effect(hit: Hit) -> None:
            basic = {f"{hit.cover} cover": tables.cover.of(hit.cover), **of_target(play, hit.stand)}
            basic = basic | of_firer(play, shot, shot.firer) if modified else {}
            score = None if self.automatic else need(hit, sum(basic.values()))
            if score is not None and score > 6:
                play.note(labelled(f"It would take more than a 6 to hit {hit.stand.name}", basic) + ".", hit.stand)
                return
            label = labelled("To hit", basic)
            if score is None or play.test(label, score, stand=hit.stand, passed="hit", failed="missed"):
                self.wound(play, hit.stand)

        attack = Strike(shot.side, shot.aim, self.footprints(play.table, shot), scatter, shot.line)
        strike(play, attack, effect, alike=lambda stand: sum(of_target(play, stand).values()))

    def _scatter_dice(self, play: Play[Tables], shot: Shot[Tables], skill: int) -> Scatter | None:
        """How the shot strays, or None if it never bursts."""
        tables = play.rules
        dice = tables.scatter_die
        basic = of_firer(play, shot, shot.firer)
        need = tables.hit.need(skill, self.to_hit + sum(basic.values()))
        if play.test(labelled("To hit", basic), need, passed="on target", failed="a miss"):
            return no_scatter
        held = play.test("Scatter die", dice.hit_faces, under=True, passed="HIT", failed="an arrow", purpose="scatter")
        inches = play.throw(
            Roll(
                "Artillery die",
                lambda faces: dice.distances[faces[0] - 1] if faces[0] <= len(dice.distances) else None,
                says=lambda inches: "misfire" if inches is None else stated(inches),
                purpose="scatter",
            )
        )
        if inches is not None:
            return no_scatter if held else Arrow(inches)
        if held:
            play.each(shot.firers, lambda firer: dice.misfire.attack(play, hit_on(play.table, firer), label="Misfire"))
        else:
            play.note("The round is a dud.", at=shot.aim)
        return None


class Shooting(_Gun):
    procedure: Literal["shooting"] = "shooting"
    firer: FirerKind = Field("unit", description="Who fires it")
    shots: Dice = Field(1, description="Shots for each model")
    short_range: Reach = Field(description="Short range, in inches")
    short_to_hit: Score = Field(0, description="The weapon's modifier to hit at short range")

    aim: ClassVar[AimKind] = "stand"

    def controls(self, rules: Tables, table: Table, side: Side, firers: Sequence[Stand]) -> Sequence[Control]:
        return BY_HAND, HIT_REROLL

    def fire(self, play: Play[Tables], shot: Shot[Tables]) -> None:
        assert shot.target
        tables, target = play.rules, shot.target
        against = {"cover": tables.cover.of(cover_at(play.table, target.point)), **of_target(play, target)}

        def pool(firer: Stand) -> tuple[int, str]:
            basic = against | of_firer(play, shot, firer)
            weapon = self.short_to_hit if within(distance(firer, target), self.short_range) else self.to_hit
            need = tables.hit.need(tables.traits(firer).whole("bs"), weapon + sum(basic.values()))
            return need, labelled("To hit", basic)

        firers = [pool(firer) for firer in self.able(play.table, shot)]
        pools = Counter(need for need, _ in firers)
        if hopeless := sum(count for need, count in pools.items() if need > 6):
            play.note(f"{hopeless} of the firers would need more than a 6 to hit.")

        def roll(need: int) -> int:
            """Firers who need the same score roll together, and the label gives only what they have in common."""
            label, *others = {label for each, label in firers if each == need}
            label = labelled("To hit", against) if others else label
            return hits_of(play, shot, pools[need] * self.shots, to_hit(label, need))

        hits = play.outcome(lambda: sum(roll(need) for need in pools if need <= 6))
        deal(play, self, target, hits, lambda hit: self.wound(play, hit.stand))
