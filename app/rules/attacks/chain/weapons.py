"""Shooting and close combat that follow a chain, with the weapons on the attackers' own datasheets."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, ClassVar, Literal

from pydantic import Field, JsonValue

from app.battle.engine.play import Play
from app.battle.model.pieces.datasheet import MAX_LABEL, WeaponProfile
from app.battle.model.pieces.stand import Stand
from app.battle.model.preview import AttackNotes
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.model.typed_values import Values
from app.core.identity_cache import Same
from app.core.messages import objection
from app.core.model import Model
from app.core.values import Name, Word
from app.geometry.shapes import Size
from app.rules.attacks.chain.controls import WEAPONS, controls
from app.rules.attacks.chain.harm import inflict
from app.rules.attacks.chain.model import ChainRules
from app.rules.attacks.chain.neighbours import hit_neighbours
from app.rules.attacks.chain.pool import AttackPool, Source
from app.rules.attacks.chain.rolling import AttackHandful, Backfiring
from app.rules.attacks.chain.target import Target
from app.rules.attacks.chain.volley import FIRED_WITH, FIRED_WITH_IN, USED_UP, ArmedStand, Volley, fired_with
from app.rules.conditions.attack_effects import Backfire, Limited
from app.rules.conditions.reader import StatReader
from app.rules.conditions.situation import Party, Situation
from app.rules.conditions.statblock import Arm, CarriedArm
from app.rules.core.numbers.armoury import ARMAMENT
from app.rules.core.sheet import Control
from app.rules.core.shot import Shot
from app.rules.core.weapon import AimKind, FirerKind, Weapon, carries


class OnChain(Model):
    """A weapon that follows one of the game's `attacks`."""

    name: Name
    chain: Word = Field(description="The attack that it follows")
    stats: dict[Word, Word] = Field(default_factory=dict, max_length=20, description="Its stats, as a list writes them")
    rules: Annotated[tuple[Word, ...], Field(max_length=20)] = Field((), description="Its special rules")


@lru_cache(maxsize=256)
def own_arm(weapon: Same[OnChain], reader: StatReader) -> Arm:
    it = weapon.value
    return reader.arm(WeaponProfile(name=it.name[:MAX_LABEL], values=it.stats, rules=it.rules))


class ChainWeapon(OnChain, Weapon[ChainRules]):
    firer: FirerKind = Field("unit", description="Who attacks")
    datasheets: bool = Field(True, description="Stands use their datasheets' weapons, and its own stats only if none")
    with_rule: Word | None = Field(None, description="It uses only weapons that have this special rule")
    without_rule: Word | None = Field(None, description="It leaves out weapons that have this special rule")

    aim: ClassVar[AimKind] = "stand"

    def carried_by(self, stand: Stand, weapon_id: str) -> bool:
        return self.datasheets or carries(stand, weapon_id)

    def controls(self, rules: ChainRules, table: Table, side: Side, firers: Sequence[Stand]) -> Sequence[Control]:
        arms = dict.fromkeys(it.arm for stand in firers for it in self.arms(rules, table, stand))
        return list(controls(rules.attacks[self.chain], rules.reader, list(arms), splits=isinstance(self, ChainFire)))

    def arms(self, rules: ChainRules, table: Table, stand: Stand) -> Sequence[CarriedArm]:
        sheet = table.datasheet_of(stand)
        is_armed = (sheet and sheet.weapons) or stand.wargear or stand.profile.get(ARMAMENT)
        if self.datasheets and (is_armed or not self.stats):
            return [it for it in rules.reader.statblock(table, stand).arms if self.uses(it.arm)]
        return [CarriedArm(own_arm(Same(self), rules.reader), 1, self.name)]

    def is_armed(self, rules: ChainRules, table: Table, stand: Stand) -> bool:
        return bool(self.arms(rules, table, stand))

    def target_name(self, target: Stand) -> str:
        """The attack is on its whole unit."""
        return target.unit or target.name

    def uses(self, arm: Arm) -> bool:
        held = {it.id for it in arm.rules}
        return arm.is_ranged != self.melee and self.with_rule in (None, *held) and self.without_rule not in held

    def own_rules(self, table: Table, shot: Shot[ChainRules]) -> Sequence[Source]:
        """What its procedure adds to the chain's rules for this shot."""
        return ()

    def volley(self, table: Table, shot: Shot[ChainRules]) -> Volley:
        return _volley(Same(self), Same(table), Same(shot))

    def objections(self, table: Table, shot: Shot[ChainRules]) -> Iterator[str]:
        """A unit may attack if any of its weapons can."""
        if shot.target and shot.target.side == shot.side:
            yield objection("friend", f"{shot.target.name} is a friend.")
        for firer in shot.firers:
            if not self.carried_by(firer, shot.weapon):
                yield objection("not_carried", f"{firer.name} does not carry this weapon.")
        if not (volley := self.volley(table, shot)).is_allowed:
            yield from volley.faults[:1] or [objection("not_carried", "They have no weapon for this.")]

    def able(self, table: Table, shot: Shot[ChainRules]) -> Sequence[Stand]:
        """Those who are then done for the turn: not one who held back a weapon for another target."""
        volley = self.volley(table, shot)
        stands = {it.stand.id: it.stand for it in volley.uses}
        return [it for it in stands.values() if not self._held_back(table, shot, it)]

    def notes(self, table: Table, shot: Shot[ChainRules]) -> AttackNotes:
        volley = self.volley(table, shot)
        idle = (
            f"{count} \N{MULTIPLICATION SIGN} {name}: no range or sight" for name, count in volley.out_of_reach.items()
        )
        return AttackNotes(pools=(*(it.words for it in volley.pools), *idle), by_hand=tuple(volley.by_hand))

    def fire(self, play: Play[ChainRules], shot: Shot[ChainRules]) -> None:
        self.throw(play, shot)

    def throw(self, play: Play[ChainRules], shot: Shot[ChainRules]) -> list[AttackHandful]:
        volley = self.volley(play.table, shot)
        play.for_the_record(lambda: self._note_uses(play, shot, volley))
        if thrown := [AttackHandful(play, it) for it in volley.pools]:
            inflict(play, thrown)
            hit_neighbours(play, thrown)
        self._backfire(play, volley)
        return thrown

    def _held_back(self, table: Table, shot: Shot[ChainRules], stand: Stand) -> bool:
        if self.melee or not shot.options.words(WEAPONS):
            return False
        used = {it.carried.item for it in self.volley(table, shot).uses if it.stand.id == stand.id}
        return any(it.item not in {*used, *fired_with(table, stand)} for it in self.arms(shot.rules, table, stand))

    def _note_uses(self, play: Play[ChainRules], shot: Shot[ChainRules], volley: Volley) -> None:
        for stand in {it.stand.id: it.stand for it in volley.uses}.values():
            uses, facts = [it for it in volley.uses if it.stand is stand], dict[str, JsonValue]()
            if self.once_a_turn and self._held_back(volley.table, shot, stand):
                items: list[JsonValue] = [*fired_with(volley.table, stand), *(it.carried.item for it in uses)]
                facts |= {FIRED_WITH: items, FIRED_WITH_IN: play.table.clock.turn}
            if spent := [it.carried.arm.name for it in uses if it.pool.effects(Limited)]:
                facts[USED_UP] = [*dict.fromkeys([*Values(stand.memory).words(USED_UP), *spent])]
            if facts:
                play.remember(stand, **facts)

    def _backfire(self, play: Play[ChainRules], volley: Volley) -> None:
        risky = [(pool, effect, rule) for pool in volley.pools for effect, rule in pool.effects(Backfire)]
        bearers = {it.id: play.table.now(it) for pool, _, _ in risky for it in pool.bearers}
        if not (stands := [it for it in bearers.values() if it.in_play]):
            return
        chain, reader = volley.chain, volley.reader
        target, at = (
            Target(chain, reader, Party(play.table, stands, reader.statblock), None),
            Situation(play.table, None),
        )
        counts = Counter((effect, rule.written) for pool, effect, rule in risky for _ in pool.bearers)
        handfuls = [
            Backfiring(play, AttackPool(chain, reader, target, at, name, (), stands, count), effect)
            for (effect, name), count in counts.items()
        ]
        inflict(play, handfuls, whole_unit=False)


class ChainFire(ChainWeapon):
    procedure: Literal["chain-fire"] = "chain-fire"
    declared_first: bool = Field(False, description="A unit shoots once, naming any second target before it rolls")


class ChainMelee(ChainWeapon):
    """One side's blows. Striking back is another attack."""

    procedure: Literal["chain-melee"] = "chain-melee"
    range: Size | None = Field(1.0, description="Reach, in inches")
    needs_sight: bool = Field(False, description="The attacker must see the target")

    melee: ClassVar[bool] = True
    used: ClassVar[str] = "fought"


@lru_cache(maxsize=8)
def _volley(same: Same[ChainWeapon], table: Same[Table], fired: Same[Shot[ChainRules]]) -> Volley:
    """A preview asks for it for the objections, the odds and the notes."""
    weapon, shot = same.value, fired.value
    # A fight has already settled who strikes.
    free = weapon.melee and shot.reaction
    reach = (weapon.min_range, math.inf if free or weapon.range is None else weapon.range)
    firers = [
        ArmedStand(
            stand,
            [it._replace(arm=_reaching(it.arm, reach)) for it in weapon.arms(shot.rules, table.value, stand)],
            not free and weapon.has_fired(table.value, stand),
        )
        for stand in shot.firers
    ]
    chain = shot.rules.attacks[weapon.chain]
    more = weapon.own_rules(table.value, shot)
    return Volley(table.value, shot, chain, firers, melee=weapon.melee, sight=weapon.needs_sight, more=more)


@lru_cache(maxsize=1024)
def _reaching(arm: Arm, reach: tuple[float, float]) -> Arm:
    """A profile with no range of its own has the weapon's."""
    return arm if arm.reach else replace(arm, reach=reach)
