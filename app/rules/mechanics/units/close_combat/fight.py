"""One close combat between two units, from piling in to the survivors' moves."""

import math
from collections.abc import Mapping

from pydantic import JsonValue

from app.battle.engine.play import Play
from app.battle.model.pieces.stand import Stand
from app.battle.model.prompt import Option, Question
from app.battle.model.table import Table
from app.battle.model.typed_values import Values
from app.battle.model.unit import by_unit, centre, unit_label
from app.battle.movement.movement import Movement
from app.core.messages import lengths_in, message, stated
from app.geometry.bearings import bearing, offset
from app.rules.conditions.unit_effects import FightScore, StrikesFirst
from app.rules.core.controls import read_options
from app.rules.core.shot import Shot
from app.rules.mechanics.furniture.rounds import round_of
from app.rules.mechanics.furniture.tokens import set_token, token_count
from app.rules.mechanics.moves.falling_back import fall_back
from app.rules.mechanics.unit_state import remember_all
from app.rules.mechanics.units.closing import TOUCHING, Closing, apart, routes_of
from app.rules.mechanics.units.outcomes import destroy
from app.rules.mechanics.units.taking_tests import take_test
from app.rules.mechanics.units.triggers import note_harm
from app.rules.mechanics.units.unit_facts import (
    Stands,
    effects_of,
    enemy_units,
    engaged_with,
    harm,
    living,
    rolled,
    situations,
)
from app.rules.ruleset import Ruleset

# In a stand's memory: the round in which its unit last began a fight, or passed up the chance.
FOUGHT = "fought_in"

# A unit that backs off tries so many steps of a quarter inch to get clear.
_BACK_STEPS = 12
_STRIKE_BACK = (Option(value=True, label="Strike back"), Option(value=False, label="Hold back"))


def goes_first(rules: Ruleset, table: Table, unit: Stands) -> bool:
    at = rules.reader.situation(table, unit[0], melee=True)
    return any(it.holds(at, None) for it in rules.fight.first) or any(effects_of(rules, table, unit, StrikesFirst))


def strikers(rules: Ruleset, unit: Stands, foes: Stands, closing: float = 0) -> list[Stand]:
    """Those in reach of the enemy, once they have come so many inches nearer."""
    rule = rules.fight
    if rule.reach is None:
        return list(unit)
    gaps = {it.id: apart([it], [foe for foe in foes if abs(foe.z - it.z) <= rule.height]) - closing for it in unit}
    front = [it for it in unit if gaps[it.id] <= TOUCHING] if rule.second_rank else []
    return [it for it in unit if gaps[it.id] <= rule.reach + 1e-6 or apart([it], front) <= TOUCHING]


def blows(rules: Ruleset, table: Table, stands: Stands, foes: Stands, options: Values | None = None) -> Shot[Ruleset]:
    key, side = rules.fight.weapon or "", stands[0].side
    options = options or read_options(rules.weapons[key].controls(rules, table, side, stands), {}, table, side)
    target = min(foes, key=lambda it: apart([it], stands))
    return Shot(rules, key, side, tuple(stands), target.point, target, None, options, reaction=True)


class Combat:
    """`options` are those that the attacker chose for its own blows."""

    def __init__(self, play: Play[Ruleset], attacker: Stand, defender: Stand, options: Values | None = None) -> None:
        self.play, self.rule, self._options = play, play.rules.fight, options
        self.attacker, self.defender = attacker, defender
        self._enemy: Mapping[str, Stand] = {attacker.id: defender, defender.id: attacker}

    def fight(self) -> None:
        play, rule, both = self.play, self.rule, (self.attacker, self.defender)
        play.reveal(*self._unit(self.attacker))
        remember_all(play, self._unit(self.attacker), lambda _: {FOUGHT: round_of(play.table)})
        with play.openly():
            self._close(self.attacker, self._unit(self.defender), rule.pile_in)
            self._close(self.defender, self._unit(self.attacker), rule.close_up)
            loser = self._round(first=True)
            for _ in range(rule.repeats):
                if loser is None and self._both_remain():
                    loser = self._round(first=False)
            for stand in both:
                note_harm(play, stand)
                for token in rule.clears:
                    set_token(play, self._unit(stand), token, 0)
            if loser and rule.loser_destroyed:
                destroy(play, self._unit(loser))
            elif loser and rule.loser_tests:
                take_test(play, self._unit(loser), rule.loser_tests)
            self._part()

    def _unit(self, stand: Stand) -> list[Stand]:
        return living(self.play.table, stand)

    def _both_remain(self) -> bool:
        return bool(self._unit(self.attacker) and self._unit(self.defender))

    def _close(self, stand: Stand, foes: Stands, inches: float) -> None:
        table, unit = self.play.table, self._unit(stand)
        if inches and unit and foes:
            steps = Closing(table, unit, [foes], inches).kept_together(inches)
            Movement(self.play, routes_of(steps), "forced").advance()

    def _round(self, *, first: bool) -> Stand | None:
        """Gives a stand of the losing unit, if both remain and one has lost."""
        if not self._both_remain():
            return None
        rules, table, defenders = self.play.rules, self.play.table, self._unit(self.defender)
        at = rules.reader.situation(table, defenders[0], self._unit(self.attacker)[0], melee=True)
        at_once = not first or any(it.holds(at, None) for it in self.rule.simultaneous)
        order = [self.attacker] if self.rule.strikes_back == "never" else [self.attacker, self.defender]
        for stand in reversed(order) if goes_first(rules, table, defenders) else order:
            self._strike(stand, table if at_once else self.play.table)
        if self.rule.scored_by == "nothing" or not self._both_remain():
            return None
        ours, theirs = (self._score(it, table) for it in (self.attacker, self.defender))
        loser = None if ours == theirs else self.attacker if ours < theirs else self.defender
        verdict = f"{unit_label(loser)} loses the fight" if loser else "The fight is drawn"
        self.play.note(f"{verdict}, {min(ours, theirs)} to {max(ours, theirs)}.", loser)
        return loser

    def _strike(self, stand: Stand, table: Table) -> None:
        """With those of its unit that are in play on that table."""
        play, enemy = self.play, self._enemy[stand.id]
        able, foes = strikers(play.rules, living(table, stand), living(table, enemy)), self._unit(enemy)
        if not (able and foes) or (stand is self.defender and not self._strikes_back(able)):
            return
        with play.acting(stand.side, "attack"):
            options = self._options if stand is self.attacker else None
            play.rules.attack(play, blows(play.rules, play.table, able, foes, options))
            if self.rule.alternates:
                self._strike_others(stand, able)
        for token in self.rule.gives:
            set_token(play, self._unit(stand), token)

    def _strike_others(self, stand: Stand, struck: Stands) -> None:
        """A unit fights only once, so those that could not reach its target strike the other enemies that they can."""
        play, done = self.play, {it.id for it in struck}
        for foes in by_unit(engaged_with(play.rules, play.table, self._unit(stand))):
            if able := [it for it in strikers(play.rules, self._unit(stand), foes) if it.id not in done]:
                play.rules.attack(play, blows(play.rules, play.table, able, foes))
                done |= {it.id for it in able}

    def _strikes_back(self, unit: Stands) -> bool:
        """It is asked only if it can strike, and that would cost it something."""
        rules, table = self.play.rules, self.play.table
        if not any(rules.weapons[self.rule.weapon or ""].is_armed(rules, table, it) for it in unit):
            self.play.note(f"{unit_label(unit[0])} has no weapon to strike back with.")
            return False
        costs = [it for it in self.rule.gives if not token_count(unit, it)]
        if self.rule.strikes_back != "may" or not costs:
            return True
        text = f"Does {unit_label(unit[0])} strike back? It is then {' and '.join(costs)}."
        question = Question(
            kind="confirm", routine="strike_back", text=text, options=_STRIKE_BACK, default=True, at=centre(unit)
        )
        return bool(self.play.ask(unit[0].side, question))

    def _score(self, stand: Stand, before: Table) -> int:
        rules, table, foes = self.play.rules, self.play.table, living(before, self._enemy[stand.id])
        wounds = harm(rules, table, foes) - harm(rules, before, foes)
        caused = wounds if self.rule.scored_by == "wounds" else sum(table.now(it).removed for it in foes)
        each = situations(rules, table, self._unit(stand))
        return caused + sum(at.number(it.by, held) for at in each for it, held in rules.reader.effects(at, FightScore))

    def _part(self) -> None:
        play, rule = self.play, self.rule
        attackers, defenders = self._unit(self.attacker), self._unit(self.defender)
        enemies = enemy_units(play.table, self.attacker.side) if attackers and rule.follow_up else []
        nearest = min(enemies, key=lambda them: apart(attackers, them), default=[])
        if nearest and apart(attackers, nearest) <= rule.follow_up + play.rules.engagement.range:
            self._close(self.attacker, nearest, rule.follow_up)
        elif attackers and defenders and rule.back_off:
            self._back_off(attackers, defenders)
        elif bool(attackers) != bool(defenders):
            self._regroup(attackers or defenders)

    def _back_off(self, unit: Stands, foes: Stands) -> None:
        """Stands that have wrapped round the enemy take the unit back until they too are clear."""
        way = bearing(centre(foes), centre(unit))
        gaps = (
            (inches, apart([_shifted(it, way, inches) for it in unit], foes)) for inches in _steps(self.rule.back_off)
        )
        inches = next((inches for inches, gap in gaps if gap >= self.rule.back_off), self.rule.back_off)
        fall_back(self.play, unit, way, inches, may_leave=False)

    def _regroup(self, unit: Stands) -> None:
        play, first, (x, y) = self.play, unit[0], centre(unit)
        amount = play.rules.reader.situation(play.table, first).amount(self.rule.regroup)
        if not (inches := rolled(play, f"{unit_label(first)} regroups", amount, first.side, "move")):
            return
        text = message("{} may move {}. Pick where its centre goes.", unit_label(first), stated(inches))
        stay: JsonValue = [x, y]
        question = Question(kind="point", text=text, default=stay, at=(x, y), radius=inches, lengths=lengths_in(text))
        to = Values({"to": play.ask(first.side, question)}).point("to")
        if to and to != (x, y) and (unit := self._unit(first)):
            fall_back(play, unit, bearing((x, y), to), math.dist((x, y), to), may_leave=False)


def _steps(least: float) -> list[float]:
    return [least + step / 4 for step in range(_BACK_STEPS)]


def _shifted(stand: Stand, way: float, inches: float) -> Stand:
    x, y = offset(stand.point, way, inches)
    return stand.model_copy(update={"x": x, "y": y})
