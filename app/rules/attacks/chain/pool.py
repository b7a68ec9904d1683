"""A pool: like weapons in a like situation, and the numbers that the rules give their dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import enemy_of
from app.rules.attacks.chain.model import TABLE, Chain, ResultTable, Step
from app.rules.attacks.chain.rolls import Test, rerolled_faces
from app.rules.attacks.chain.target import Target
from app.rules.conditions import attack_effects as effects
from app.rules.conditions.amounts import Amount
from app.rules.conditions.attack_effects import Effect, StepEffect
from app.rules.conditions.conditions import ScoredCritical
from app.rules.conditions.reader import StatReader
from app.rules.conditions.situation import Situation
from app.rules.conditions.special_rules import Clause
from app.rules.conditions.statblock import HeldRule

E = TypeVar("E", bound=Effect)
Criticals = tuple[str, ...]

# In place of a test: no die can pass the step.
Blocked = Literal["blocked"]

MOST_DAMAGE = 100
# What a player's own modifiers and re-rolls come from.
BY_HAND = HeldRule("by hand", "by hand")


class Source(NamedTuple):
    """A clause, and the rule that it comes from."""

    clause: Clause
    rule: HeldRule


class DamageDealt(NamedTuple):
    amount: Amount
    times: int = 1
    more: tuple[Amount, ...] = ()
    least: int = 1

    def total(self, rolled: int, more: int) -> int:
        return min(max(rolled * self.times + more, self.least), MOST_DAMAGE)

    def __str__(self) -> str:
        if not any(it.dice for it in (self.amount, *self.more)):
            return str(self.total(self.amount.most, sum(it.most for it in self.more)))
        times = f"\N{MULTIPLICATION SIGN}{self.times}" * (self.times != 1)
        return "+".join([f"{self.amount}{times}", *map(str, self.more)]).replace("+-", "-")


def sources_of(reader: StatReader, held: Sequence[HeldRule], role: str) -> list[Source]:
    return [Source(it, rule) for rule in held for it in reader.special_rules[rule.id].clauses if it.role == role]


@dataclass(eq=False)
class AttackPool:
    chain: Chain
    reader: StatReader
    target: Target
    # As the first bearer has it.
    at: Situation
    name: str
    # The attack's own clauses. The victim's are added to them.
    sources: Sequence[Source]
    # One entry for each weapon.
    bearers: list[Stand] = field(default_factory=list)
    # For an attack that a special rule adds: its dice in all.
    dice: int | None = None
    # The models that it singles out.
    first: tuple[int, ...] = ()
    # For a template that was laid over another unit: the models of this one that it touches.
    touched: int | None = None
    _found: dict[tuple[int, Criticals], list[tuple[Effect, HeldRule]]] = field(default_factory=dict)

    def effects(
        self, kind: type[E], step: str | None = None, criticals: Criticals = (), victim: int = 0
    ) -> list[tuple[E, HeldRule]]:
        """Those of a kind that now apply. The unit as a whole is represented by its first victim."""
        return [
            (effect, rule)
            for effect, rule in self._all(victim, criticals)
            if isinstance(effect, kind) and not (step and isinstance(effect, StepEffect) and effect.step != step)
        ]

    def _all(self, victim: int, criticals: Criticals) -> list[tuple[Effect, HeldRule]]:
        if (victim, criticals) not in self._found:
            at = self.target.facing(self.at, victim, criticals)
            live = [it for it in self._with_defences(victim) if it.clause.applies(at, it.rule)]
            found: list[tuple[Effect, HeldRule]] = [(effect, it.rule) for it in live for effect in it.clause.effects]
            waived = {it.rule for it, _ in found if isinstance(it, effects.Waive)}
            self._found[victim, criticals] = [it for it in found if it[1].id not in waived]
        return self._found[victim, criticals]

    def _with_defences(self, victim: int) -> list[Source]:
        held = list(self.reader.rules_of(self.target.members[victim]))
        return [*self.sources, *sources_of(self.reader, held, "attacked")]

    @cached_property
    def _critical_steps(self) -> set[str]:
        """Those at which a critical makes a difference."""
        kinds = set(self.target.kinds)
        clauses = [it.clause for kind in kinds for it in self._with_defences(kind)]
        named = {it.step for each in clauses for it in (*each.when, *each.unless) if isinstance(it, ScoredCritical)}
        return {
            step
            for step in named
            for kind in kinds
            for others in ((), tuple(sorted(named - {step})))
            if self._all(kind, (*others, step)) != self._all(kind, others)
        }

    def amount(self, term: str, rule: HeldRule | None = None, victim: int = 0) -> Amount | None:
        return self.target.facing(self.at, victim).amount(term, rule)

    def number(self, term: str, rule: HeldRule | None = None, victim: int = 0) -> int:
        return int((self.amount(term, rule, victim) or Amount()).mean)

    @cached_property
    def attacks(self) -> list[Amount]:
        """For each weapon, to be added up."""
        found = [self.amount(self.chain.attacks)]
        for more, rule in self.effects(effects.MoreAttacks):
            times = len(self.target.members) // more.per_models if more.per_models else 1
            if amount := self.amount(more.add, rule):
                found.append(amount._replace(flat=amount.flat * times, dice=amount.dice * times))
        return list(filter(None, found))

    def lacks(self) -> Iterator[str]:
        """The names of the numbers that it has not got, without which it cannot be rolled."""
        if self.dice is None and self.amount(self.chain.attacks) is None:
            yield "attacks"
        for step in self.chain.steps:
            terms = [step.need] if step.need else [step.versus.first, step.versus.second] if step.versus else []
            needless = any(self.effects(it, step.id) for it in (effects.Skip, effects.Need))
            if step.by == "attacker" and not needless and any(self.amount(it) is None for it in terms):
                yield f"score for “{step.name}”"

    def test(self, step: Step, criticals: Criticals = (), victim: int = 0) -> Test | Blocked | None:
        """None if the die goes on without a roll."""

        def numbers(kind: type[E], term: str) -> list[int]:
            found = self.effects(kind, step.id, criticals, victim)
            return [self.number(getattr(it, term), rule, victim) for it, rule in found]

        if self.effects(effects.Skip, step.id, criticals, victim):
            return None
        modifier, reasons = self.modifier(step, criticals, victim)
        usual = min(numbers(effects.Need, "need"), default=self._need(step, victim))
        exact = None if usual is None else usual - modifier
        other = self.amount(step.unmodified, None, victim) if step.unmodified else None
        if other and (exact is None or other.mean < exact):
            exact, reasons = int(other.mean), "unmodified"
        critical = numbers(effects.CriticalOn, "least")
        sure = [*critical, *filter(None, [step.succeeds_on])]
        need = None if exact is None else min([exact, *sure])
        fails = max([step.fails_on, *numbers(effects.FailsOn, "most")])
        if need is None or fails >= step.sides or (need > step.sides and not step.long_shots):
            return "blocked" if step.by == "attacker" else None
        long_shot, need = need > step.sides, min(max(need, fails + 1), step.sides)
        rerolls = [it.dice for it, _ in self.effects(effects.Reroll, step.id, criticals, victim)]
        table = self.table()
        margins = table.margins if table and table.step == step.id and exact is not None else ()
        side = self.target.members[0].stand.side
        return Test(
            f"{self.name}: {step.name}" + (f" ({reasons})" if reasons else ""),
            need,
            step.sides,
            step.success,
            step.successes,
            critical=min([step.sides, *sure]) if step.id in self._critical_steps else None,
            confirm_criticals=step.confirm_criticals,
            long_shot=long_shot,
            again=rerolled_faces(rerolls, need, step.sides),
            margins=tuple((it.least, (exact or 0) + it.least) for it in margins),
            purpose="save" if step.by == "defender" else "attack",
            owner=side if step.by == "defender" else enemy_of(side),
        )

    def modifier(self, step: Step | None, criticals: Criticals = (), victim: int = 0) -> tuple[int, str]:
        """The total, and its reasons in words. With no step, for the result table."""
        tokens = self.at.actor.party.tokens if self.at.actor else {}
        ruled_out = bool(step and self.effects(effects.NoModifiers, step.id, criticals, victim))
        parts = [
            (rule.written, self.number(it.by, rule, victim) * (tokens.get(it.for_each, 0) if it.for_each else 1))
            for it, rule in self.effects(effects.Modify, step.id if step else TABLE, criticals, victim)
            if rule == BY_HAND or not ruled_out
        ]
        total = capped = sum(number for _, number in parts)
        if step and step.least is not None:
            capped = max(capped, step.least)
        if step and step.most is not None:
            capped = min(capped, step.most)
        words = [f"{name} {number:+}" for name, number in parts if number]
        return capped, ", ".join(words + [f"held to {capped:+}"] * (capped != total))

    def damage(self, criticals: Criticals = (), victim: int = 0) -> DamageDealt:
        times, more = 1, []
        for effect, rule in self.effects(effects.Damage, None, criticals, victim):
            times *= self.number(effect.times, rule, victim)
            more += [it for it in [self.amount(effect.add, rule, victim)] if it and it != Amount()]
        return DamageDealt(
            self.amount(self.chain.damage, None, victim) or Amount(1), times, tuple(more), self.chain.least_damage
        )

    def table(self, victim: int = 0) -> ResultTable | None:
        table = self.chain.table
        return table if table and table.applies(self.target.facing(self.at, victim)) else None

    def _need(self, step: Step, victim: int) -> int | None:
        if step.versus:
            first, second = (self.number(it, None, victim) for it in (step.versus.first, step.versus.second))
            return step.versus.need(first, second)
        amount = self.amount(step.need, None, victim) if step.need else None
        return int(amount.mean) if amount else None

    @property
    def words(self) -> str:
        """Such as "10 x Rifle: 20 dice, to hit 3+, to wound 4+, save 5+"."""
        count, fixed = len(self.bearers), not any(it.dice for it in self.attacks)
        dice = max(count * sum(it.most for it in self.attacks), 0) if self.dice is None else self.dice
        each = "+".join(str(it) for it in self.attacks if it != Amount())
        parts = [f"{dice} {'die' if dice == 1 else 'dice'}" if fixed or self.dice else f"{each} dice each"]
        for step in self.chain.steps:
            test = self.test(step)
            if isinstance(test, Test):
                parts.append(f"{step.name} {test.words}" + " with re-rolls" * bool(test.again))
            elif test:
                parts.append(f"{step.name}: cannot succeed")
        if (damage := str(self.damage())) != "1" and not self.table():
            parts.append(f"damage {damage}")
        return f"{count} \N{MULTIPLICATION SIGN} {self.name}: {', '.join(parts)}"
