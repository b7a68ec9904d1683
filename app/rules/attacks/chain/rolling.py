"""A pool's dice, from the first roll to the blows that they strike."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from itertools import islice
from typing import NamedTuple, TypeVar

from app.battle.engine.handfuls import DiceStep
from app.battle.engine.play import Play
from app.battle.model.roll import Faces, Roll
from app.rules.attacks.chain.model import Step
from app.rules.attacks.chain.pool import AttackPool, Blocked, Criticals, DamageDealt
from app.rules.attacks.chain.rolls import Scored, Test, amounts, total
from app.rules.attacks.chain.target import Suffered
from app.rules.attacks.chain.templates import best_spot
from app.rules.conditions import attack_effects as effects
from app.rules.conditions.amounts import Amount

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

# The most that one success can become.
MOST_HITS = 40


class Die(NamedTuple):
    criticals: Criticals = ()
    margin: int = 0
    # Above 0, it is so many mortal wounds, which meet only the rolls for each wound.
    mortal: int = 0
    # In place of an attack: a counter that the unit gains.
    token: tuple[tuple[str, Amount], ...] = ()

    @property
    def is_rolled(self) -> bool:
        return not (self.mortal or self.token)


class Hurdle(NamedTuple):
    """A step as one die meets it."""

    test: Test | Blocked | None
    # Whether a success stops the die.
    saves: bool


class Victim(NamedTuple):
    """All that a die meets once it is known who takes it."""

    hurdles: tuple[Hurdle, ...]
    damage: DamageDealt
    for_each_wound: tuple[Hurdle, ...]
    spills: bool
    picked: bool
    # On a result table: the rolls, their modifier, and their label.
    table: tuple[int, int, str] | None


class Blow(NamedTuple):
    damage: int = 0
    spills: bool = False
    picked: bool = False
    # The places of its rows in the result table.
    rows: tuple[int, ...] = ()


class AttackHandful:
    """A `Handful`."""

    fresh = Die()

    def __init__(self, play: Play, pool: AttackPool) -> None:
        self.play, self.pool = play, pool
        self.steps: Sequence[DiceStep] = [partial(self._step, it) for it in pool.chain.steps if it.each == "attack"]
        self._hurdle, self._victim = cache(self._find_hurdle), cache(self._find_victim)
        # By step, once it has been thrown. Only what the odds skip may read this.
        self.successes = Counter[str]()

    def count(self) -> int:
        pool = self.pool
        if pool.dice is not None:
            return pool.dice
        rolls = [partial(total, self.play, f"{pool.name}: attacks", it, len(pool.bearers)) for it in pool.attacks]
        return max(self.play.combined(rolls, int.__add__, 0), 0)

    def is_late(self, die: Die) -> bool:
        """A pool that is all resolved last simply comes last."""
        late = [self.pool.effects(effects.Resolved, None, it) for it in (die.criticals, ())]
        return [any(it.order == "last" for it, _ in found) for found in late] == [True, False]

    def victim(self, state: Suffered, die: Die) -> Victim | None:
        target = self.pool.target
        return None if die.token else self._victim(die, target.kinds[target.next_victim(state.left, self.pool.first)])

    def worst(self, die: Die, victim: Victim | None) -> Blow:
        if victim is None:
            return Blow()
        most = victim.damage.total(victim.damage.amount.most, sum(it.most for it in victim.damage.more))
        return Blow(max(self.pool.target.unhurt.left) if victim.table else most, victim.spills and not victim.table)

    def after(self, state: Suffered, die: Die, blow: Blow) -> Suffered:
        pool = self.pool
        if die.token:
            largest = dict(sorted([*state.tokens, *die.token], key=lambda it: (it[1].mean, it[1])))
            return state._replace(tokens=tuple(sorted(largest.items())))
        if blow.rows and pool.chain.table:
            return pool.target.marked(state, pool.first, [pool.chain.table.rows[it] for it in blow.rows])
        after = pool.target.wounded(state, pool.first, blow.damage, spills=blow.spills)
        if blow.picked and after.left.count(0) > state.left.count(0):
            # Who is picked changes nobody's odds, as the default is the usual order.
            return after._replace(picks=self.play.simplified(state.picks + 1, lambda _: 0))
        return after

    def blows(self, dice: Sequence[tuple[Die, Victim | None]]) -> list[Blow]:
        live = {place: victim for place, (_, victim) in enumerate(dice) if victim}
        for stage in range(max((len(it.hurdles) for it in live.values()), default=0)):
            scores = _by_key({place: it.hurdles[stage] for place, it in live.items()}, self._clear)
            live = {place: it for place, it in live.items() if scores[place]}
        rows = _by_key({place: it.table for place, it in live.items() if it.table}, self._on_table)
        damage = _by_key({place: it.damage for place, it in live.items() if not it.table}, self._damage)
        for stage in range(max((len(it.for_each_wound) for it in live.values()), default=0)):
            for hurdle in dict.fromkeys(live[place].for_each_wound[stage] for place in damage):
                places = [place for place in damage if live[place].for_each_wound[stage] == hurdle]
                damage |= zip(places, self._wounds_past(hurdle, [damage[it] for it in places]), strict=True)
        blows = {place: Blow(it, live[place].spills, live[place].picked) for place, it in damage.items() if it}
        return [blows.get(place) or Blow(rows=rows.get(place, ())) for place in range(len(dice))]

    def _step(self, step: Step, dice: Sequence[Die]) -> list[list[Die]]:
        results = self._roll(step, dice)
        earned = [
            place
            for place, die in enumerate(dice)
            if die.is_rolled and results[place] and self.pool.effects(effects.BonusDie, step.id, die.criticals)
        ]
        for place, more in zip(earned, self._roll(step, [dice[it] for it in earned]), strict=True):
            results[place] += more
        misses = self._tokens(step, "failure")
        return [it or [*misses] for it in results]

    def _roll(self, step: Step, dice: Sequence[Die]) -> list[list[Die]]:
        hurdles = {place: self._hurdle(step, die.criticals, 0) for place, die in enumerate(dice) if die.is_rolled}
        scores = _by_key(hurdles, self._clear)
        passed = {place: _scored(dice[place], step, it) for place, it in scores.items() if it}
        results = _by_key(passed, partial(self._successes, step))
        return [results.get(place, []) if die.is_rolled else [die] for place, die in enumerate(dice)]

    def _clear(self, hurdle: Hurdle, count: int) -> list[Scored | None]:
        """The score of each die that goes on."""
        if not isinstance(hurdle.test, Test):
            return [None if hurdle.test else Scored(True)] * count
        scores = hurdle.test.throw(self.play, count)
        return [None if it.passed == hurdle.saves else it for it in scores]

    def _successes(self, step: Step, die: Die, count: int) -> list[list[Die]]:
        """What each of so many like successes becomes."""
        pool, play = self.pool, self.play
        self.successes[step.id] += count
        ordinary = die._replace(criticals=tuple(it for it in die.criticals if it != step.id))
        results = [[die] for _ in range(count)]
        for extra, rule in pool.effects(effects.Extra, step.id, die.criticals):
            rolled = amounts(play, f"{pool.name}: {rule.written}", pool.amount(extra.amount, rule) or Amount(), count)
            for result, more in zip(results, rolled, strict=True):
                result.extend([Die(mortal=1) if extra.mortal else ordinary] * min(more, MOST_HITS))
        times = [1] * count
        for burst, rule in pool.effects(effects.Burst, step.id, die.criticals):
            diameter = (pool.amount(burst.diameter, rule) or Amount()).mean
            touched = pool.touched or best_spot(pool.target.party, diameter).touched
            times = [it * touched for it in times]
        for multiply, rule in pool.effects(effects.Multiply, step.id, die.criticals):
            rolled = amounts(play, f"{pool.name}: {rule.written}", pool.amount(multiply.by, rule) or Amount(1), count)
            most = len(pool.target.members) if multiply.up_to_models else MOST_HITS
            if multiply.ordinary:
                results = [
                    it + [ordinary] * len(it) * (min(more, most) - 1) for it, more in zip(results, rolled, strict=True)
                ]
            else:
                times = [it * min(more, most) for it, more in zip(times, rolled, strict=True)]
        if pool.effects(effects.Halve, step.id, die.criticals):
            times = [-(-it // 2) for it in times]
        tokens = self._tokens(step, "success")
        return [[*tokens, *(it * min(more, MOST_HITS))[:MOST_HITS]] for it, more in zip(results, times, strict=True)]

    def _tokens(self, step: Step, on: str) -> list[Die]:
        given = [(it, self.pool.amount(it.amount, rule)) for it, rule in self.pool.effects(effects.GiveToken, step.id)]
        return [Die(token=((it.token, amount),)) for it, amount in given if amount and it.on == on]

    def _damage(self, damage: DamageDealt, count: int) -> list[int]:
        first, *more = (amounts(self.play, f"{self.pool.name}: damage", it, count) for it in damage[:1] + damage.more)
        return [damage.total(rolled, sum(added)) for rolled, *added in zip(first, *more, strict=True)]

    def _wounds_past(self, hurdle: Hurdle, wounds: Sequence[int]) -> list[int]:
        if isinstance(hurdle.test, Test) and len(wounds) == 1:
            passed = hurdle.test.count(self.play, wounds[0])
            return [wounds[0] - passed if hurdle.saves else passed]
        scores = iter(self._clear(hurdle, sum(wounds)))
        return [sum(map(bool, islice(scores, count))) for count in wounds]

    def _on_table(self, numbers: tuple[int, int, str], count: int) -> list[tuple[int, ...]]:
        table, (rolls, modifier, label) = self.pool.chain.table, numbers
        assert table
        ranked = sorted(range(len(table.rows)), key=lambda place: -table.rows[place].least)

        def read(faces: Faces) -> tuple[int, ...]:
            return tuple(islice((it for it in ranked if faces[0] + modifier >= table.rows[it].least), 1))

        def says(rows: tuple[int, ...]) -> str:
            return table.rows[rows[0]].name if rows else "no effect"

        roll = Roll(label, read, says=says)
        return [tuple(row for _ in range(rolls) for row in self.play.throw(roll)) for _ in range(count)]

    def _find_hurdle(self, step: Step, criticals: Criticals, kind: int) -> Hurdle:
        return Hurdle(self.pool.test(step, criticals, kind), step.by == "defender")

    def _find_victim(self, die: Die, kind: int) -> Victim:
        pool, table, rolls = self.pool, self.pool.table(kind), None
        if table and not die.mortal:
            reached = [it for it in table.margins if it.least <= die.margin]
            margin = max(reached, key=lambda it: it.least, default=table.margins[0])
            modifier = margin.modifier + pool.modifier(None, die.criticals, kind)[0]
            rolls = margin.rolls, modifier, f"{pool.name}: {table.name}" + f" ({modifier:+})" * bool(modifier)

        def hurdles(each: str) -> tuple[Hurdle, ...]:
            found = (self._hurdle(it, die.criticals, kind) for it in pool.chain.steps if it.each == each)
            return tuple(Hurdle(None, False) if die.mortal and each == "model" else it for it in found)

        return Victim(
            hurdles("model"),
            DamageDealt(Amount(die.mortal)) if die.mortal else pool.damage(die.criticals, kind),
            hurdles("wound"),
            bool(pool.effects(effects.Spill, None, die.criticals, kind)) and not die.mortal,
            any(it.by == "attacker" for it, _ in pool.effects(effects.Pick, None, die.criticals, kind)),
            rolls,
        )


class Backfiring(AttackHandful):
    """The pool's target is its weapons' own bearers."""

    def __init__(self, play: Play, pool: AttackPool, backfire: effects.Backfire) -> None:
        super().__init__(play, pool)
        side = pool.bearers[0].side
        test = Test(pool.name, backfire.most + 1, 6, "safe", "safe", purpose="check", owner=side)
        self.steps = [
            lambda dice: [[Die(mortal=backfire.wounds)] * (not it.passed) for it in test.throw(play, len(dice))]
        ]


def _scored(die: Die, step: Step, score: Scored) -> Die:
    criticals = (*die.criticals, step.id) if score.critical else die.criticals
    return die._replace(criticals=criticals, margin=score.margin or die.margin)


def _by_key(keys: dict[int, K], roll: Callable[[K, int], Sequence[T]]) -> dict[int, T]:
    """One handful for each key, with its results handed back to the dice in their order."""
    places: dict[K, list[int]] = {}
    for place, key in keys.items():
        places.setdefault(key, []).append(place)
    results = {place: it for key, own in places.items() for place, it in zip(own, roll(key, len(own)), strict=True)}
    return dict(sorted(results.items()))
