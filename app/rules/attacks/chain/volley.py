"""Which weapons a shot uses, and their pools."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from app.battle.measure.nearby import nearest_first
from app.battle.measure.ranges import at_least, within
from app.battle.measure.sight import sees
from app.battle.model.pieces.stand import Stand
from app.battle.model.table import Table
from app.battle.model.typed_values import Values
from app.core.messages import codes_of, message, objection, stated
from app.rules.attacks.casualties import in_harms_way
from app.rules.attacks.chain.controls import SINGLE_OUT, WEAPONS, option_name, players_own
from app.rules.attacks.chain.model import Chain, ChainRules
from app.rules.attacks.chain.pool import AttackPool, Source, sources_of
from app.rules.attacks.chain.target import Target
from app.rules.conditions import attack_effects as effects
from app.rules.conditions.conditions import (
    Condition,
    Engaged,
    HasKeyword,
    HasRule,
    HasToken,
    Models,
    Moved,
    NearTerrain,
    ScoredCritical,
    StatIs,
    Within,
)
from app.rules.conditions.reader import StatReader
from app.rules.conditions.situation import Member, Party, Situation
from app.rules.conditions.special_rules import Clause
from app.rules.conditions.statblock import CarriedArm, HeldRule
from app.rules.core.distance_text import too_far, too_near
from app.rules.core.shot import Shot

# In a stand's memory: the items that it has fired at one of several targets, and in which turn; and those used up.
FIRED_WITH, FIRED_WITH_IN, USED_UP = "fired_with", "fired_with_in", "used_up"
# These cannot differ between like models of one unit.
_SAME_FOR_ALL = (Engaged, HasKeyword, HasRule, HasToken, Models, Moved, NearTerrain, ScoredCritical, StatIs)


class Use(NamedTuple):
    """One stand's weapons of one profile, and why it cannot use them, if it cannot."""

    stand: Stand
    carried: CarriedArm
    pool: AttackPool
    fault: str | None


@dataclass(frozen=True, slots=True)
class ArmedStand:
    stand: Stand
    arms: Sequence[CarriedArm]
    has_fired: bool


def core_sources(chain: Chain) -> list[Source]:
    return [Source(rule, HeldRule(key, rule.name)) for key, rule in chain.rules.items()]


class Volley:
    """If no weapon can be used, they all are, since the rules were then overridden."""

    def __init__(
        self,
        table: Table,
        shot: Shot[ChainRules],
        chain: Chain,
        firers: Sequence[ArmedStand],
        *,
        melee: bool,
        sight: bool,
        more: Sequence[Source] = (),
    ) -> None:
        assert shot.target
        self.table, self.shot, self.chain, self.melee, self.sight = table, shot, chain, melee, sight
        self.reader: StatReader = shot.rules.reader
        stands = in_harms_way(table, shot.target) or [shot.target]
        self.target = Target(chain, self.reader, Party(table, stands, self.reader.statblock), shot.firer)
        self._common = [*core_sources(chain), *players_own(chain, shot.options), *more]
        self._sources: dict[Hashable, tuple[list[Source], list[Condition]]] = {}
        self._pools: dict[Hashable, AttackPool] = {}
        self._faults: dict[AttackPool, str | None] = {}
        self.options = [list(self._options(it)) for it in firers]
        usable = [[it for it in own if not it.fault] for own in self.options]
        self.is_allowed = any(usable)
        forced = [[it for it in own if codes_of([it.fault or ""]) != ("unable",)] for own in self.options]
        self.uses = [it for own in (usable if self.is_allowed else forced) for it in self._chosen(own)]
        for use in self.uses:
            use.pool.bearers += [use.stand] * use.carried.number

    @cached_property
    def pools(self) -> list[AttackPool]:
        """In the order in which they are resolved."""

        def place(pool: AttackPool) -> int:
            return sum(1 if it.order == "last" else -1 for it, _ in pool.effects(effects.Resolved))

        pools = sorted(dict.fromkeys(it.pool for it in self.uses), key=place)
        for pool in pools:
            if self.shot.options.flag(SINGLE_OUT) and pool.effects(effects.SingleOut):
                leaders = [(at, it) for at, it in enumerate(self.target.stands) if self.target.is_last[at]]
                pool.first = tuple(at for at, it in leaders if sees(self.table, pool.bearers[0], it))
        return [*self._added(), *pools]

    @property
    def faults(self) -> list[str]:
        """Why weapons cannot be used. Those that rule out only one kind of weapon come last."""
        found = dict.fromkeys(it.fault for own in self.options for it in own if it.fault)
        return sorted(found, key=lambda it: codes_of([it]) in (("range",), ("unable",)))

    @property
    def out_of_reach(self) -> Counter[str]:
        """How many of each weapon are left out for want of range or sight."""
        used, found = {(it.stand.id, it.carried.item) for it in self.uses}, Counter[str]()
        for use in (it for own in self.options for it in own if (it.stand.id, it.carried.item) not in used):
            if codes_of([use.fault or ""]) in (("range",), ("min_range",), ("sight",)):
                found[use.carried.item] += use.carried.number
                used.add((use.stand.id, use.carried.item))
        return found

    @property
    def by_hand(self) -> list[str]:
        """What the players must see to themselves."""
        arms = dict.fromkeys(it.carried.arm for it in self.uses)
        own = dict.fromkeys(rule for it in self.uses for rule in self.reader.statblock(self.table, it.stand).by_hand)
        theirs = dict.fromkeys(rule for it in self.target.party.blocks for rule in it.by_hand)
        lists = [*((it.name, it.by_hand) for it in arms), ("Attackers", tuple(own)), ("Target", tuple(theirs))]
        left_out = (self._cannot_roll(it.pool) for own in self.options for it in own)
        return [
            *dict.fromkeys(filter(None, left_out)),
            *(f"{who}: {', '.join(rules)}" for who, rules in lists if rules),
        ]

    def _options(self, firer: ArmedStand) -> Iterator[Use]:
        stand, wanted = firer.stand, self.shot.options.words(WEAPONS)
        arms = [it for it in firer.arms if not wanted or option_name(it.arm) in wanted]
        if not arms:
            return
        actor = self.reader.member(self.table, stand)
        longest = max(it.arm.reach[1] if it.arm.reach else 0 for it in arms)
        nearest = next(nearest_first(stand, self.target.party.stands))
        in_range = takewhile(lambda it: within(it[0], longest), nearest_first(stand, self.target.party.stands))
        seen = next((it for it in in_range if sees(self.table, stand, it[1])), None) if self.sight else nearest
        for carried in arms:
            reach = carried.arm.reach
            is_seen = seen is not None and (reach is None or within(seen[0], reach[1]))
            inches, model = seen if seen and is_seen else nearest
            in_reach = reach is None or within(inches, reach[1])
            at = Situation(self.table, actor, None, carried.arm, inches, model, is_seen or not in_reach, self.melee)
            pool = self._pool(at, actor)
            yield Use(stand, carried, pool, self._fault(firer, carried, pool, at))

    def _pool(self, at: Situation, actor: Member) -> AttackPool:
        """Weapons share a pool if no condition can tell their bearers apart."""
        assert at.arm
        kind = at.arm, actor.block.likeness, actor.party
        if kind not in self._sources:
            own = sources_of(self.reader, [*at.arm.rules, *self.reader.rules_of(actor)], "acting")
            theirs = sources_of(
                self.reader, [it for block in self.target.party.blocks for it in block.rules], "attacked"
            )
            clauses = [it.clause for it in (*self._common, *own, *theirs)]
            placed_once = {it: None for each in clauses for it in (*each.when, *each.unless) if _may_differ(it)}
            self._sources[kind] = [*self._common, *own], list(placed_once)
        sources, placed = self._sources[kind]
        facing = self.target.facing(at, 0)
        key = kind, *(it.holds(facing, None) for it in placed)
        if key not in self._pools:
            self._pools[key] = AttackPool(self.chain, self.reader, self.target, at, at.arm.name, sources)
        return self._pools[key]

    def _fault(self, firer: ArmedStand, carried: CarriedArm, pool: AttackPool, at: Situation) -> str | None:
        stand, arm, inches = firer.stand, carried.arm, at.distance or 0
        if arm.name in Values(stand.memory).words(USED_UP):
            return objection("unable", f"{stand.name} has used up {arm.name}.")
        if lack := self._cannot_roll(pool):
            return objection("unable", f"{lack}.")
        if firer.has_fired or carried.item in fired_with(self.table, stand):
            return objection("already_done", f"{stand.name} has already used {arm.name} this turn.")
        if arm.reach and not within(inches, arm.reach[1]):
            text = message(
                "{} is {} away, and {} reaches {}.", stand.name, too_far(inches), arm.name, stated(arm.reach[1])
            )
            return objection("range", text)
        if arm.reach and not at_least(inches, arm.reach[0]):
            text = message("{} is {} away, and the least is {}.", stand.name, too_near(inches), stated(arm.reach[0]))
            return objection("min_range", text)
        if not at.seen and not pool.effects(effects.NeedsNoSight):
            return objection("sight", f"{stand.name} cannot see the target.")
        if forbidden := pool.effects(effects.Forbid):
            return objection("status", f"{arm.name}: {forbidden[0][0].reason}.")
        return None

    def _cannot_roll(self, pool: AttackPool) -> str | None:
        if pool not in self._faults:
            arm = pool.at.arm
            assert arm
            unread = [f"“{it}” cannot be read" for it in arm.unreadable] or [f"it has no {it}" for it in pool.lacks()]
            self._faults[pool] = f"{arm.name} is left out, as {unread[0]}" if unread else None
        return self._faults[pool]

    def _chosen(self, uses: Sequence[Use]) -> list[Use]:
        """One mode of each item, and of those, what a model may use together."""

        def those(how: str) -> list[Use]:
            return [use for use in modes if any(it.how == how for it, _ in use.pool.effects(effects.Usage))]

        modes = list({it.carried.item: it for it in reversed(uses)}.values())[::-1]
        besides, instead = those("besides"), those("instead")
        main = [it for it in modes if it not in besides and it not in instead] or instead
        if main and those("alone"):
            best = max(main, key=lambda it: sum(each.mean for each in it.pool.attacks) * it.pool.damage().amount.mean)
            main = [best._replace(carried=best.carried._replace(number=1))]
        return [*main, *besides]

    def _added(self) -> Iterator[AttackPool]:
        """Attacks that the models' own rules add. The attackers' other rules do not apply to them."""
        groups: dict[tuple[effects.AddedAttack, HeldRule], list[Use]] = {}
        for use in {it.stand.id: it for it in self.uses}.values():
            for key in use.pool.effects(effects.AddedAttack):
                groups.setdefault(key, []).append(use)
        for (added, rule), uses in groups.items():
            first = uses[0].pool
            fewer = sum(it.block.mentions(added.fewer_for) for it in self.target.members) if added.fewer_for else 0
            dice = first.number(added.dice, rule) * len(uses) - fewer
            need = Source(Clause(effects=(effects.Need(step=added.step, need=added.need),)), rule)
            at, bearers = replace(first.at, arm=None), [it.stand for it in uses]
            if dice > 0:
                yield AttackPool(
                    self.chain, self.reader, self.target, at, rule.written, [*self._common, need], bearers, dice
                )


def _may_differ(condition: Condition) -> bool:
    return not (isinstance(condition, _SAME_FOR_ALL) or (isinstance(condition, Within) and condition.unit))


def fired_with(table: Table, stand: Stand) -> list[str]:
    memory = Values(stand.memory)
    return memory.words(FIRED_WITH) if memory.whole(FIRED_WITH_IN) == table.clock.turn else []
