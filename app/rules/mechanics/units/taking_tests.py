"""A unit takes one of the rules' `tests`."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from app.battle.engine.play import Play
from app.battle.measure.ranges import within
from app.battle.model.roll import Faces, Roll
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.model.unit import unit_label
from app.core.identity_cache import cached_by_identity
from app.dice.need import or_less, or_more
from app.rules.attacks.firepower import modified
from app.rules.conditions.statblock import Statblock
from app.rules.conditions.unit_effects import SecondChance
from app.rules.mechanics.furniture.tokens import token_count
from app.rules.mechanics.units.closing import apart
from app.rules.mechanics.units.outcomes import befall
from app.rules.mechanics.units.unit_facts import Stands, effects_of, examples, living, number
from app.rules.odds.summary import chance_that
from app.rules.ruleset import Ruleset
from app.rules.unit_turn.tests import Outcome, UnitTest


class TakenTest(NamedTuple):
    passed: bool
    # The place in the test's `naturals` of the one that was thrown.
    natural: int | None = None


def is_needed(rules: Ruleset, table: Table, unit: Stands, key: str) -> bool:
    return rules.tests[key].applies(rules.reader.situation(table, unit[0]))


def take_test(play: Play[Ruleset], unit: Stands, key: str) -> bool:
    """With all that follows from it. True if it passed, or needed no test."""
    unit, test = living(play.table, unit[0]), play.rules.tests[key]
    if not unit or not is_needed(play.rules, play.table, unit, key):
        return True
    passed, natural = _verdict(play, unit, key)
    if natural is None or not _from_table(play, unit, test.naturals[natural].table):
        follow(play, unit, test.passed if passed else test.failed)
    return passed


def follow(play: Play[Ruleset], unit: Stands, outcomes: Sequence[Outcome]) -> None:
    at = play.rules.reader.situation(play.table, unit[0])
    if outcome := next((it for it in outcomes if it.applies(at)), None):
        befall(play, unit, outcome)


def chance_to_pass(rules: Ruleset, table: Table, unit: Stands, key: str) -> float:
    if not is_needed(rules, table, unit, key):
        return 1.0
    test, at = rules.tests[key], rules.reader.situation(table, unit[0])
    roll, second = _roll(rules, table, unit, test, test.name), _second_chance(rules, table, unit, key)
    if any(it.holds(at, None) for it in test.fails_if):
        return chance_that(rules, table, unit[0].side, lambda it: _saved(it, second, "", unit[0].side))
    known = _chances(test)
    if (roll.need, second) not in known:
        known[roll.need, second] = chance_that(rules, table, unit[0].side, lambda it: _thrown(it, roll, second).passed)
    return known[roll.need, second]


@cached_by_identity
def _chances(test: UnitTest) -> dict[Hashable, float]:
    """Filled as they are asked for, by the score needed and any second chance."""
    return {}


def _verdict(play: Play[Ruleset], unit: Stands, key: str) -> TakenTest:
    rules, table, test = play.rules, play.table, play.rules.tests[key]
    name, at = f"{test.name} of {unit_label(unit[0])}", rules.reader.situation(table, unit[0])
    if reason := next((it for it in test.fails_if if it.holds(at, None)), None):
        play.note(f"{name}: fails without a roll, as {reason.words}.", unit[0])
        return TakenTest(_saved(play, _second_chance(rules, table, unit, key), name, unit[0].side))
    return _thrown(play, _roll(rules, table, unit, test, name), _second_chance(rules, table, unit, key), name)


def _second_chance(rules: Ruleset, table: Table, unit: Stands, key: str) -> SecondChance | None:
    return next((it for it in effects_of(rules, table, unit, SecondChance) if key in it.tests), None)


def _thrown(play: Play, roll: Roll[TakenTest], second: SecondChance | None, name: str = "") -> TakenTest:
    verdict, side = play.throw(roll), roll.owner
    if verdict.passed or second is None:
        return verdict
    if second.need is None:
        return play.throw(roll)
    return TakenTest(True) if _saved(play, second, name, side) else verdict


def _saved(play: Play, second: SecondChance | None, name: str, side: Side | None) -> bool:
    """Whether a further die turns a failure into a pass, even one that needed no roll."""
    need = second.need if second else None
    return need is not None and play.test(f"{name}, second chance", need, purpose="check", owner=side)


def _roll(rules: Ruleset, table: Table, unit: Stands, test: UnitTest, name: str) -> Roll[TakenTest]:
    first, under = rules.reader.situation(table, unit[0]), test.passes == "at most"
    scores = [int(it.mean) for at in examples(rules, table, unit) if (it := at.amount(test.need))]
    modifiers = {
        it.name: first.number(it.by) * (token_count(unit, it.for_each) if it.for_each else 1)
        for it in test.modifiers
        if it.applies(first)
    }
    label, bonus = modified(name, modifiers | {"leader": _leadership(rules, table, unit, test)})
    # A unit without the stat has about an even chance.
    even = test.dice * (test.sides + 1) // 2
    need = max(scores, default=even) + bonus if under else min(scores, default=even) - bonus

    def read(faces: Faces) -> TakenTest:
        for place, natural in enumerate(test.naturals):
            if natural.total == sum(faces):
                return TakenTest(natural.passes, place)
        return TakenTest(sum(faces) <= need if under else sum(faces) >= need)

    return Roll(
        label,
        read,
        test.dice,
        test.sides,
        need=or_less(need) if under else or_more(need),
        says=lambda verdict: "passed" if verdict.passed else "failed",
        purpose="check",
        owner=unit[0].side,
    )


def _leadership(rules: Ruleset, table: Table, unit: Stands, test: UnitTest) -> int:
    """A hidden leader steadies only hidden stands, or the roll would give it away."""
    if not (leader := test.leader):
        return 0
    best, bonuses = 0, dict[Statblock, int]()
    for stand in table.in_play(unit[0].side):
        if (block := rules.reader.statblock(table, stand)) not in bonuses:
            bonuses[block] = rules.reader.situation(table, stand).number(leader.by)
        if bonuses[block] > best and (unit[0].hidden or not stand.hidden):
            at = rules.reader.situation(table, stand)
            if leader.applies(at) and within(apart([stand], unit), number(at, leader.within)):
                best = bonuses[block]
    return best


def _from_table(play: Play[Ruleset], unit: Stands, table: Sequence[Outcome]) -> bool:
    """False if nothing came of it."""
    at = play.rules.reader.situation(play.table, unit[0])
    rows = sorted((it for it in table if it.applies(at)), key=lambda it: it.least)
    if len(rows) > 1:
        score = play.total(f"What {unit_label(unit[0])} does", purpose="check", owner=unit[0].side)
        rows = [it for it in rows if it.least <= score]
    return bool(rows) and befall(play, unit, rows[-1])
