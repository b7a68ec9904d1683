"""Engines and small arms, whose hits add up on the target until it rolls on the results table."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.measure.ranges import at_least, within
from app.battle.measure.sight import Place, distance
from app.battle.model.pieces.stand import Stand
from app.battle.model.preview import Overlay
from app.battle.model.roll import Roll
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.core.english import counted
from app.core.messages import message, objection, stated
from app.core.model import Model
from app.dice.need import or_more
from app.geometry.bearings import bearing, spin
from app.geometry.outline import area_outline, base_reach, touches
from app.rules.attacks.effects import Rows
from app.rules.attacks.firepower import FirepowerWeapon, modified
from app.rules.attacks.plain_fire import HIT_CONTROLS, cover_bonus
from app.rules.core.sheet import Control
from app.rules.core.shot import Shot
from app.rules.core.weapon import AimKind, FirerKind, Reach, Score, Sides, Weapon
from app.rules.system import System

HITS = "hits"
# So many engines' dice are added by recursion, well within the interpreter's limit.
_TOGETHER = 30

_RESOLVE = Control(
    id="resolve",
    label="Roll the result now",
    kind="flag",
    default=False,
    help="Tick it for your last shot at this target. Otherwise the hits wait for the end of the phase.",
)


class Shooting(System):
    """The numbers that all shooting shares."""

    results: Rows = Field(description="Results table: a d6 plus the hits")
    cover: Score = Field(description="Added on the results table for a stand in cover")
    next_to: Reach = Field(description="A friend within this many inches stands next to an engine")
    overhead: Annotated[float, Field(ge=1, le=100)] = Field(
        description="From high ground, the target must be this many times as far off as the friends"
    )

    def resolve(self, play: Play, stand: Stand) -> None:
        """Spends all the hits on a stand in one roll."""
        stand = play.table.now(stand)
        hits = stand.counters.get(HITS, 0)
        if hits <= 0:
            return
        armour = -self.traits(stand).whole("armour")
        label, bonus = modified(
            "Result", {"hits": hits, "armour": armour, "cover": cover_bonus(play.table, stand, self.cover)}
        )
        rows = sorted(self.results, key=lambda row: -row.least)
        index = play.throw(
            Roll(
                label,
                lambda faces: next((at for at, row in enumerate(rows) if faces[0] + bonus >= row.least), None),
                stand=stand.id,
                need=or_more(max(rows[-1].least - bonus, 1)) if rows else "",
                says=lambda at: "stands firm" if at is None else rows[at].words,
            )
        )
        play.change([stand.replace(counters={name: count for name, count in stand.counters.items() if name != HITS})])
        if index is not None:
            rows[index].befall(play, stand)


class Missile(Weapon[Shooting]):
    firer: FirerKind = Field("unit", description="Who shoots it")
    over_neighbours: bool = Field(False, description="It shoots over friends that stand next to it")
    stands_still: bool = Field(False, description="Moving forfeits the shot")

    aim: ClassVar[AimKind] = "stand"

    def score(self, play: Play[Shooting], shot: Shot[Shooting], target: Stand) -> int:
        raise NotImplementedError

    def controls(self, rules: Shooting, table: Table, side: Side, firers: Sequence[Stand]) -> Sequence[Control]:
        return (_RESOLVE,)

    def cannot_reach(self, rules: Shooting, table: Table, firer: Stand, place: Place) -> str | None:
        if self.stands_still and firer.moved:
            return objection("moved", f"{firer.name} has moved this turn, which forfeits its shot.")
        if reason := super().cannot_reach(rules, table, firer, place):
            return reason
        friend = self._in_the_way(rules, table, firer, place)
        return objection("sight", f"{friend.name} is in the way of {firer.name}.") if friend else None

    def fire(self, play: Play[Shooting], shot: Shot[Shooting]) -> None:
        target = shot.target
        assert target
        if hits := self.score(play, shot, target):
            total = play.table.now(target).counters.get(HITS, 0) + hits
            text = f"takes {counted(hits, 'hit')}" + (f", making {total}" if total > hits else "")
            play.affect(target, text, counters={HITS: hits})
        play.assume("No more hits are added before the result is rolled.")

        def resolve() -> None:
            play.each([target], lambda stand: play.rules.resolve(play, stand))

        def announce() -> None:
            if hits and not target.counters.get(HITS):
                play.note(f"{target.name} will roll for these hits, and any more, as the phase ends.", target)

        if shot.options.flag("resolve"):
            resolve()
        else:
            play.defer(resolve, book=announce)

    def _in_the_way(self, rules: Shooting, table: Table, firer: Stand, place: Place) -> Stand | None:
        """A friend of another unit across the line from centre to centre, whom it cannot shoot over."""
        target = place if isinstance(place, Stand) else None
        aim = place if isinstance(place, tuple) else place.point
        if aim == firer.point:
            return None
        line = area_outline((firer.point, aim))
        way = spin(bearing(firer.point, aim))
        for friend in table.in_play(firer.side):
            aside = (friend.x - firer.x) * way.real + (friend.y - firer.y) * way.imag
            if not within(abs(aside), base_reach(friend.base)):
                continue
            comrade = friend.id == firer.id or (friend.unit is not None and friend.unit == firer.unit)
            if comrade or friend.hidden or (target and friend.id == target.id):
                continue
            if not touches(line, friend.outline):
                continue
            gap = distance(firer, friend)
            beside = self.over_neighbours and within(gap, rules.next_to)
            above = firer.z > friend.z and at_least(distance(firer, place), rules.overhead * gap)
            if not (beside or above):
                return friend
        return None


class Band(Model):
    up_to: Reach = Field(description="Up to this many inches")
    hits: Annotated[tuple[Score, ...], Field(min_length=1, max_length=3)] = Field(
        description="The scores for one hit, two and three"
    )


class Engine(Missile):
    procedure: Literal["engine"] = "engine"
    sides: Annotated[Sides, Field(le=20)] = Field(12, description="Sides of each model's die")
    bands: Annotated[tuple[Band, ...], Field(min_length=1, max_length=6)] = Field(description="Range bands")

    solid: ClassVar[bool] = True

    def overlays(self, table: Table, shot: Shot) -> Sequence[Overlay]:
        return [
            Overlay(kind="ring", points=(it.point,), radius=band.up_to + base_reach(it.base), text=f'{band.up_to:g}"')
            for it in shot.firers[:1]
            for band in self.bands
            if band.up_to != self.range
        ]

    def score(self, play: Play[Shooting], shot: Shot[Shooting], target: Stand) -> int:
        def hits() -> int:
            dice = play.outcome(lambda: tuple((it.id, self._band(it, target)) for it in self.able(play.table, shot)))
            return sum(self._hits(play, dice[at : at + _TOGETHER]) for at in range(0, len(dice), _TOGETHER))

        return play.outcome(hits)

    def _band(self, engine: Stand, target: Stand) -> Band:
        away, bands = distance(engine, target), sorted(self.bands, key=lambda band: band.up_to)
        return next((band for band in bands if within(away, band.up_to)), bands[-1])

    def _hits(self, play: Play, dice: Sequence[tuple[str, Band]]) -> int:
        """Adds one die at a time, so that the odds merge like totals as they go."""
        return play.outcome(lambda: self._hits(play, dice[:-1]) + self._die(play, *dice[-1])) if dice else 0

    def _die(self, play: Play, engine: str, band: Band) -> int:
        return play.throw(
            Roll(
                message("To hit within {}", stated(band.up_to)),
                lambda faces: sum(faces[0] >= need for need in band.hits),
                sides=self.sides,
                stand=engine,
                need=or_more(band.hits[0]) if len(band.hits) == 1 else " / ".join(map(or_more, band.hits)),
                says=lambda hits: counted(hits, "hit"),
            )
        )


class SmallArms(Missile, FirepowerWeapon[Shooting]):
    procedure: Literal["small-arms"] = "small-arms"

    roll_name: ClassVar[str] = "To hit"
    success: ClassVar[str] = "hit"

    def controls(self, rules: Shooting, table: Table, side: Side, firers: Sequence[Stand]) -> Sequence[Control]:
        return (_RESOLVE, *HIT_CONTROLS)

    def score(self, play: Play[Shooting], shot: Shot[Shooting], target: Stand) -> int:
        return FirepowerWeapon.score(self, play, shot, target)
