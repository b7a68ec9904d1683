"""Reads a stand's statblock from its datasheet and profile, as a game's `stats` and `special_rules` say."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from app.battle.model.pieces.datasheet import Ability, Datasheet, WeaponProfile, item_key
from app.battle.model.pieces.stand import Stand
from app.battle.model.table import Table
from app.battle.model.unit import unit_key
from app.core.identity_cache import Same, cached_briefly
from app.core.model import Model
from app.core.values import Name, Word
from app.rules.conditions.amounts import Amount, read_amount
from app.rules.conditions.attack_effects import Effect
from app.rules.conditions.situation import Member, Party, Situation
from app.rules.conditions.special_rules import SpecialRule, plain_name
from app.rules.conditions.statblock import Arm, CarriedArm, HeldRule, Statblock
from app.rules.core.numbers.armoury import ARMAMENT, StandardWeapon
from app.rules.core.written_stats import written, written_range

E = TypeVar("E", bound=Effect)
Words = Annotated[tuple[Word, ...], Field(max_length=12)]

_NOTHING = ("", "-", "\N{EN DASH}", "\N{EM DASH}", "n/a", "none")
_NO_RANGE = (*_NOTHING, "melee", "0", '0"')
_SCORE = re.compile(r"\b(\d)\+")
_NO_SHEET = Datasheet()
_RECENT_STANDS = 2048


class Stat(Model):
    """The first of these that there is: the stand's profile, a heading, a rule's X, prose, a keyword's, the default."""

    name: Name = Field(description="Name")
    of: Literal["model", "weapon"] = Field("model", description="What has it")
    headings: Words = Field((), description="Its headings in a list, besides its name")
    rule: Word | None = Field(None, description="Or the X of this special rule")
    ability: Word | None = Field(None, description="Or the score, such as 4+, in the ability of this name")
    unless_it_says: Words = Field((), description="Words that leave such an ability to the players")
    by_keyword: dict[Word, Annotated[float, Field(ge=-1000, le=1000)]] = Field(
        default_factory=dict, max_length=20, description="Or by keyword or kind of stand; the first that it has counts"
    )
    default: float | None = Field(None, ge=-1000, le=1000, description="If it is not given")

    def usual(self, keywords: Collection[str]) -> Amount | None:
        number = next((it for word, it in self.by_keyword.items() if plain_name(word) in keywords), self.default)
        return None if number is None else Amount(number)

    def in_prose(self, ability: Ability) -> Amount | None:
        if not (self.ability and plain_name(ability.name).startswith(plain_name(self.ability))):
            return None
        text = f"{ability.name} {ability.text}".casefold()
        scores = set(_SCORE.findall(text))
        is_plain = len(scores) == 1 and not any(word.casefold() in text for word in self.unless_it_says)
        return Amount(int(scores.pop())) if is_plain else None


def _no_parties(table: Table) -> dict[tuple[str, bool], Party]:
    """Filled as they are asked for, by unit and whether its hidden stands count."""
    return {}


class StatReader:
    """One serves every battle with the same rules."""

    def __init__(
        self,
        stats: Mapping[str, Stat],
        special_rules: Mapping[str, SpecialRule],
        armoury: Mapping[str, StandardWeapon] = {},
    ) -> None:
        self.stats, self.special_rules = stats, special_rules
        self._armoury = [
            ({item_key(key), item_key(it.name)}, it.name, [self.arm(each) for each in it.profiles])
            for key, it in armoury.items()
        ]
        self._block = lru_cache(maxsize=2048)(self._read_block)
        # By the stand's identity. It is held too, so that its id cannot be reused.
        self._recent: dict[int, tuple[Stand, Statblock]] = {}
        self._parties = cached_briefly(_no_parties)
        self._arms = lru_cache(maxsize=512)(self._read_arms)

    def statblock(self, table: Table, stand: Stand) -> Statblock:
        """Stands that are alike share one."""
        if (known := self._recent.get(id(stand))) is None:
            own = tuple((key, tuple(it) if isinstance(it, list) else it) for key, it in stand.profile.items())
            sheet = Same(table.datasheet_of(stand) or _NO_SHEET)
            known = stand, self._block(sheet, stand.statline, tuple(stand.wargear.items()), stand.kind, own)
            if len(self._recent) >= _RECENT_STANDS:
                self._recent.clear()
            self._recent[id(stand)] = known
        return known[1]

    def listed(self, sheet: Datasheet, statline: str | None, kind: str) -> Statblock:
        """What a datasheet gives a stand that has no profile or wargear."""
        return self._block(Same(sheet), statline, (), kind, ())

    def member(self, table: Table, stand: Stand) -> Member:
        parties, key = self._parties(table), (unit_key(stand), stand.hidden)
        if key not in parties:
            parties[key] = Party.of(table, stand, self.statblock)
        return Member(stand, self.statblock(table, stand), parties[key])

    def situation(self, table: Table, stand: Stand, target: Stand | None = None, *, melee: bool = False) -> Situation:
        """For conditions outside an attack, as on a move or a test."""
        return Situation(table, self.member(table, stand), self.member(table, target) if target else None, melee=melee)

    def rules_of(self, member: Member) -> Iterator[HeldRule]:
        """The model's special rules, without those that the rest of its unit would need too."""
        for held in member.block.rules:
            if not self.special_rules[held.id].whole_unit or all(it.has_rule(held.id) for it in member.party.blocks):
                yield held

    def effects(self, at: Situation, kind: type[E]) -> Iterator[tuple[E, HeldRule]]:
        """The effects of that kind which the actor's own special rules now have. See `Situation.number` for their X."""
        for held in self.rules_of(at.actor) if at.actor else ():
            for clause in self.special_rules[held.id].clauses:
                found = [it for it in clause.effects if isinstance(it, kind)]
                if found and clause.role == "acting" and clause.applies(at, held):
                    yield from ((it, held) for it in found)

    def arm(self, profile: WeaponProfile) -> Arm:
        held, unknown = self._rules(profile.rules, "weapon")
        stats, unreadable = self._stats("weapon", profile.values, held)
        reach, said = written_range(profile.values), written(profile.values, "range", "rng", "r")
        if reach is None and said.casefold() not in _NO_RANGE:
            unreadable.append(f"Range {said}")
            reach = (0, math.inf)
        return Arm(profile.name, stats, held, reach, (*unknown, *self._left(held)), tuple(unreadable))

    def _read_arms(self, sheet: Same[Datasheet]) -> list[Arm]:
        return [self.arm(it) for it in sheet.value.weapons]

    def _read_block(
        self,
        same: Same[Datasheet],
        statline: str | None,
        wargear: tuple[tuple[str, int], ...],
        kind: str,
        profile: tuple[tuple[str, object], ...],
    ) -> Statblock:
        sheet, gear = same.value, dict(wargear)
        words = {key: it if isinstance(it, tuple) else [it] for key, it in profile if isinstance(it, str | tuple)}
        chosen = (word for key, each in words.items() if key not in (ARMAMENT, "weapons") for word in each)
        keywords = frozenset([kind, *map(plain_name, (*sheet.keywords, *chosen))])
        line = sheet.statline(statline)
        prose = {
            (key, it.name): score
            for key, stat in self.stats.items()
            for it in sheet.abilities
            if (score := stat.in_prose(it))
        }
        read = {name for _, name in prose}
        held, unknown = self._rules([it.name for it in sheet.abilities if it.name not in read], "model")
        # Of several scores in prose, the best stands.
        told = {key: score for (key, _), score in sorted(prose.items(), key=lambda it: it[1], reverse=True)}
        stats, unreadable = self._stats("model", line.values if line else {}, held, told, keywords)
        arms = []
        for arm in self._arms(same):
            if items := sheet.items_with(arm.name, gear):
                arms.append(CarriedArm(arm, sum(gear[it] for it in items), items[0]))
        arms += self._standard_arms(dict.fromkeys(words.get(ARMAMENT, ()), 1) | gear, arms)
        return Statblock(
            stats=stats | {key: Amount(it) for key, it in profile if key in self.stats and isinstance(it, int | float)},
            keywords=keywords,
            rules=held,
            arms=tuple(arms),
            by_hand=(*self._not_glossary(unknown, held, sheet), *self._left(held), *unreadable),
        )

    def _standard_arms(self, gear: Mapping[str, int], own: Iterable[CarriedArm]) -> list[CarriedArm]:
        """For the items that have no profile on the datasheet."""
        counts, listed = {item_key(item): it for item, it in gear.items()}, {item_key(it.item) for it in own}
        return [
            CarriedArm(arm, max(counts.get(it, 0) for it in names), item)
            for names, item, arms in self._armoury
            if not names.isdisjoint(counts) and names.isdisjoint(listed)
            for arm in arms
        ]

    def _rules(self, names: Iterable[str], holder: str) -> tuple[tuple[HeldRule, ...], list[str]]:
        known = [(key, it) for key, it in self.special_rules.items() if it.on in (holder, "either")]
        found = {name: next(filter(None, (it.held_as(key, name) for key, it in known)), None) for name in names}
        return tuple(filter(None, found.values())), [name for name, held in found.items() if held is None]

    def _left(self, held: Iterable[HeldRule]) -> list[str]:
        return [f"{it.written} ({left})" for it in held if (left := self.special_rules[it.id].by_hand)]

    def _not_glossary(self, names: list[str], held: Iterable[HeldRule], sheet: Datasheet) -> list[str]:
        """A roster lists among a unit's abilities the bare name of each rule that it or its weapons have."""
        full = [*(it.written for it in held), *(rule for it in sheet.weapons for rule in it.rules)]
        starts = [f"{plain_name(it)} " for it in full]
        return [name for name in names if not any(it.startswith(f"{plain_name(name)} ") for it in starts)]

    def _stats(
        self,
        holder: str,
        values: Mapping[str, str],
        held: Iterable[HeldRule],
        told: Mapping[str, Amount] = {},
        keywords: Collection[str] = (),
    ) -> tuple[dict[str, Amount], list[str]]:
        stats, unreadable, xs = {}, [], {it.id: it.x for it in held}
        for key, stat in ((key, it) for key, it in self.stats.items() if it.of == holder):
            text = written(values, *(it.casefold() for it in (*stat.headings, stat.name, key)))
            amount = read_amount(text)
            if amount is None and text.casefold() not in _NOTHING:
                unreadable.append(f"{stat.name} {text}")
            if found := amount or xs.get(stat.rule or "") or told.get(key) or stat.usual(keywords):
                stats[key] = found
        return stats, unreadable
