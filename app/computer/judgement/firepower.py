"""What each type of stand does to each other type, found by asking for the exact odds on a bare table.

Nothing here depends on where anything stands in the battle, so each answer is worked out once and then cached.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from app.battle.commands.fire import Fire
from app.battle.model.clock import Clock, Moment, Phase
from app.battle.model.pieces.datasheet import Datasheet
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.terrain import terrain_of
from app.battle.model.scenario.setup import Rules, Setup, Surface
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.computer.judgement.grid import Floats
from app.computer.judgement.harm import harm, losses, shot_odds
from app.core.identity_cache import Same, cached_by_identity
from app.core.refusal import Refusal
from app.geometry.outline import base_reach
from app.geometry.shapes import MM_PER_INCH, RoundBase
from app.rules.artillery.barrage import ObservedBarrage
from app.rules.artillery.called_fire import CalledFire
from app.rules.artillery.smoke import RangedSmoke
from app.rules.catalogue import rulebook
from app.rules.core.weapon import Weapon, is_time_for
from app.rules.listing.checking import Checker
from app.rules.listing.moves import USUAL_MOVE
from app.rules.listing.shots import shot_at

# A curve has a value for each half inch of range. The last stands for all longer ranges.
PER_INCH = 2
RANGES = np.arange(64 * PER_INCH + 1) / PER_INCH
# These take time to move and set up again, which no single preview shows.
GUN_KINDS = ("gun", "mortar", "engine")

_SIZES = (1, 3, 6)
_MOST_TARGETS = 3
# Where a weapon with no stated range is tried, to find how far it reaches.
_LADDER = (60.0, 48.0, 36.0, 30.0, 24.0, 18.0, 12.0, 8.0, 6.0, 3.0)
_CONTACT = 0.05
# Called fire and indirect fire come late, or need an observer.
_CALLED, _UNSIGHTED = 0.3, 0.8
_SIZE, _LINE = 200.0, 100.0
_SETUP = Setup(name="Trial", table=Surface(width=_SIZE, depth=_SIZE), seed_hash="trial")
_REAR, _FRONT = _LINE - 9, _LINE + 0.1
_RUIN = terrain_of("cover", "ruin", outline=((0, _REAR), (_SIZE, _REAR), (_SIZE, _FRONT), (0, _FRONT)))
_COVER = {_RUIN.id: _RUIN}
_PLAIN = Stand(id="plain", side="blue", name="Plain", base=RoundBase(width=25), x=0, y=0)
_OF_THE_TYPE = ("side", "kind", "base", "profile", "datasheet", "statline", "wargear")
_ON_THE_MOVE = ("moved", "status", "reloading")


@dataclass(frozen=True, slots=True)
class StandType:
    """Stands that fight alike, with how many of them a unit has."""

    key: str
    side: Side
    count: int
    example: Stand = field(compare=False)
    datasheet: Datasheet | None = field(default=None, compare=False)
    # For a leader or a specialist, the commonest type in its unit.
    among: "StandType | None" = None

    @classmethod
    def of(cls, stand: Stand, count: int, datasheet: Datasheet | None = None) -> "StandType":
        """Units of much the same size share a type."""
        return cls(type_key(stand), stand.side, max(it for it in _SIZES if it <= count), stand, datasheet)

    def on(self, side: Side) -> "StandType":
        if side == self.side:
            return self
        return replace(self, side=side, example=self.example.model_copy(update={"side": side}))


@cached_by_identity
def type_key(stand: Stand) -> str:
    arms = f"{stand.profile} {stand.datasheet} {stand.statline} {stand.wargear}"
    return f"{stand.kind} {stand.base.shape} {stand.base.width} {_half_depth(stand)} {arms}"


class Handling(NamedTuple):
    """How a weapon's effect varies, each as a share of its effect on a target in the open at short range."""

    by_range: Floats
    moved: float
    in_cover: float
    short: float
    # That effect itself, in stands.
    usual: float


class Effect(NamedTuple):
    """The stands of one type that one stand of another is expected to put out of action in a turn."""

    # Rows: standing or moved, each with the target out of sight and in sight. Columns: `RANGES`.
    fire: Floats
    in_cover: float
    melee: float
    melee_loss: float
    melee_in_cover: float
    by_weapon: dict[str, float]


class Pace(NamedTuple):
    move: float
    # Inches beyond its move from which it can come to blows in the same turn.
    charge: float


class Firepower:
    """In every trial Red attacks Blue, so that the types which both armies have are tried once."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self.system = rules, rulebook(rules)
        self.effect = lru_cache(maxsize=5000)(self._effect)
        self.handling = lru_cache(maxsize=2000)(self._handling)
        self._trial = lru_cache(maxsize=5000)(self._run_trial)
        self.pace = lru_cache(maxsize=500)(self._pace)
        self._weapons = lru_cache(maxsize=500)(self._find_weapons)

    def _find_weapons(self, bearer: StandType) -> dict[str, str]:
        """Those that it can harm the enemy with, turn after turn, each with the weapon that is tried for it."""
        stand, table = bearer.example, self._table(self.system.phases[0], [bearer.example], [bearer])
        carried: dict[str, Weapon[Any]] = {}
        for key, weapon in self.system.weapons.items() if stand.kind != "blind" else ():
            lasts = weapon.firer != "none" and not isinstance(weapon, ObservedBarrage | RangedSmoke)
            if lasts and weapon.carried_by(stand, key) and weapon.is_armed(self.system, table, stand):
                carried[key] = weapon
        guns = [key for key, it in carried.items() if not (it.melee or it.combines)]
        return {key: guns[0] if it.combines and len(guns) == 1 else key for key, it in carried.items()}

    def _effect(self, attacker: StandType, target: StandType) -> Effect:
        if (attacker.side, target.side) != ("red", "blue"):
            return self.effect(attacker.on("red"), target.on("blue"))
        fire, by_weapon = np.zeros((2, 2, len(RANGES))), {}
        best, in_cover, melee, melee_loss, melee_in_cover = 0.0, 1.0, 0.0, 0.0, 1.0
        rank = replace(target, count=min(target.count, _MOST_TARGETS), among=None)
        for key, tried in self._weapons(attacker).items():
            weapon, handling = self.system.weapons[tried], self.handling(attacker, tried)
            dealt, lost = self._exchange(attacker, tried, rank)
            by_weapon[key] = dealt
            if weapon.melee:
                if dealt and (not melee or dealt - lost > melee - melee_loss):
                    melee, melee_loss, melee_in_cover = dealt, lost, handling.in_cover
                continue
            curve = handling.by_range * dealt * (_CALLED if isinstance(weapon, CalledFire) else 1)
            ways = np.outer((1, handling.moved), (0 if weapon.needs_sight else _UNSIGHTED, 1))
            np.maximum(fire, ways[..., None] * curve, out=fire)
            if curve.sum() > best:
                best, in_cover = curve.sum(), handling.in_cover
        return Effect(fire, in_cover, melee, melee_loss, melee_in_cover, by_weapon)

    def _exchange(self, attacker: StandType, key: str, target: StandType) -> tuple[float, float]:
        """What one firer deals and loses at short range. A specialist's blows are scaled from those of its unit."""
        handling, among = self.handling(attacker, key), attacker.among
        fights_along = among and self.system.weapons[key].melee and key in self._weapons(among)
        if among and fights_along and (usual := self.handling(among, key).usual):
            dealt, lost = self._exchange(among.on("red"), key, target)
            return dealt * handling.usual / usual, lost
        dealt = lost = 0.0
        # A few firers are quicker to weigh, but some weapons do nothing until there are many.
        for count in (min(attacker.count, 3), attacker.count) if handling.short else ():
            if not dealt:
                dealt, lost = self._trial(replace(attacker, count=count, among=None), key, target, handling.short)
        return dealt, lost

    def _handling(self, attacker: StandType, key: str) -> Handling:
        """Found against plain infantry, and taken to hold against any target."""
        alike = replace(attacker.on("red"), count=1, among=None), self._weapons(attacker).get(key, key)
        if alike != (attacker, key):
            return self.handling(*alike)
        weapon, stand = self.system.weapons[key], attacker.example
        target = StandType.of(_PLAIN, _MOST_TARGETS if weapon.shape else 1)
        longest = _CONTACT if weapon.melee else self._longest(attacker, key, target)
        if not longest:
            return Handling(np.zeros(len(RANGES)), 0.0, 1.0, 0.0, 0.0)
        span = longest - weapon.min_range
        short = _CONTACT if weapon.melee else weapon.min_range + 0.3 * span
        usual = self._trial(attacker, key, target, short)[0]

        def share(gap: float, *, moved: bool = False, cover: bool = False) -> float:
            return min(self._trial(attacker, key, target, gap, moved, cover)[0] / usual, 2.0) if usual else 1.0

        if weapon.melee:
            return Handling(np.zeros(len(RANGES)), 1.0, share(short, cover=True), short, usual)
        far = share(weapon.min_range + 0.9 * span)
        by_range = np.interp((RANGES - weapon.min_range) / max(span, 0.1), (0.4, 0.6), (1.0, far))
        # A nearer target is a little better even at the same odds, since it stays in range.
        by_range *= (weapon.min_range <= RANGES) & (longest >= RANGES)
        by_range *= 1 - 0.1 * np.minimum(RANGES / longest, 1)
        moved = share(short, moved=True) * (0.3 if stand.kind in GUN_KINDS else 1)
        return Handling(by_range, moved, share(short, cover=True), short, usual)

    def _longest(self, attacker: StandType, key: str, target: StandType) -> float:
        if (stated := self.system.weapons[key].range) is not None:
            return stated
        for inches in _LADDER:
            checker, command = self._lay_out(attacker, key, target, inches - 0.1)
            with suppress(Refusal):
                if not {"range", "unable", "not_carried"} & set(checker.objection_codes(command)):
                    return inches
        return 0.0

    def _run_trial(
        self, attacker: StandType, key: str, target: StandType, gap: float, moved: bool = False, cover: bool = False
    ) -> tuple[float, float]:
        """What one firer deals, and what it loses in doing so."""
        checker, command = self._lay_out(attacker, key, target, gap, moved, cover)
        try:
            if {"unable", "not_carried", *(_ON_THE_MOVE if moved else ())} & set(checker.objection_codes(command)):
                return 0.0, 0.0
            shown = shot_odds(checker, command)
        except Refusal:
            return 0.0, 0.0
        risks = [(checker.table.stands[key], risk) for key, risk in shown.odds.items()]
        dealt = sum(harm(checker, stand, risk) for stand, risk in risks if stand.side != checker.side)
        lost = sum(losses(checker, stand, risk) for stand, risk in risks if stand.side == checker.side)
        return dealt / len(command.firers), lost / len(command.firers)

    def _lay_out(
        self, attacker: StandType, key: str, target: StandType, gap: float, moved: bool = False, cover: bool = False
    ) -> tuple[Checker, Fire]:
        """Two ranks that face each other, `gap` apart."""
        weapon, side = self.system.weapons[key], attacker.example.side
        back = _LINE + gap + _half_depth(attacker.example) + _half_depth(target.example)
        inches = self.pace(attacker).move if moved else 0.0
        firers = _rank(attacker, attacker.count if weapon.firer == "unit" else 1, back, 0, inches)
        targets = _rank(target, target.count, _LINE, 180, 0)
        table = self._table(self._phase(weapon.phases, side), [*firers, *targets], [attacker, target], cover)
        checker = Checker(table, side)
        command = shot_at(checker, key, firers, ("", targets[0]), {}).command
        assert isinstance(command, Fire)
        return checker, command

    def _pace(self, mover: StandType) -> Pace:
        system, side = self.system, mover.example.side
        (stand,) = _rank(mover, 1, _LINE, 0, 0)
        allowed = system.allowance(self._table(self._phase(["movement"], side), [stand], [mover]), stand)
        move, charge = USUAL_MOVE if allowed is None else allowed, 0.0
        (spent,) = _rank(mover, 1, _LINE, 0, move)
        for weapon in map(system.weapons.__getitem__, self._weapons(mover)):
            if weapon.melee:
                further = system.allowance(self._table(self._phase(weapon.phases, side), [spent], [mover]), spent)
                charge = max(charge, (further or move) - move)
        return Pace(move, charge)

    def _phase(self, kinds: Sequence[str], side: Side) -> Phase:
        return next((it for it in self.system.phases if is_time_for(kinds, it, side)), self.system.phases[0])

    def _table(self, phase: Phase, stands: list[Stand], types: list[StandType], cover: bool = False) -> Table:
        clock = Clock(turn=2, phase=phase.id, reached=Moment(turn=2, phase=phase.id))
        table = Table(setup=_SETUP, rules=self._rules, clock=clock)
        datasheets = {it.example.datasheet: it.datasheet for it in types if it.datasheet}
        things = {"stands": {it.id: it for it in stands}, "terrain": _COVER if cover else {}, "datasheets": datasheets}
        return table.model_copy(update=things)


@lru_cache(maxsize=1000)
def _rank(of: StandType, count: int, y: float, facing: float, moved: float) -> list[Stand]:
    """Fresh stands of the type, with the first in the middle."""
    example = of.example
    pitch, side = 2 * base_reach(example.base) + 0.3, example.side
    alike: dict[str, Any] = {name: getattr(example, name) for name in _OF_THE_TYPE}
    places = (_SIZE / 2 + math.ceil(index / 2) * pitch * (-1) ** index for index in range(count))
    alike |= {"name": side, "unit": side, "y": y, "facing": facing, "moved": moved}
    return [_PLAIN.model_copy(update={**alike, "id": f"{side}{index}", "x": x}) for index, x in enumerate(places)]


def _half_depth(stand: Stand) -> float:
    return (stand.base.width if isinstance(stand.base, RoundBase) else stand.base.depth) / MM_PER_INCH / 2


def firepower_under(rules: Rules) -> Firepower:
    return _firepower(Same(rules))


@lru_cache(maxsize=16)
def _firepower(rules: Same[Rules]) -> Firepower:
    return Firepower(rules.value)
