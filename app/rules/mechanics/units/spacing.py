"""Keeping clear of other units, the risks of a move, and stragglers."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from app.battle.engine.play import Play
from app.battle.measure.ranges import within
from app.battle.measure.sight import distance
from app.battle.model.clock import Phase
from app.battle.model.going import ground_rules
from app.battle.model.pieces.stand import Stand
from app.battle.model.table import Table
from app.battle.model.unit import by_unit, unit_key, unit_label
from app.battle.movement.coherency import stragglers
from app.battle.movement.going import passage
from app.battle.movement.movement import Legs
from app.core.messages import message, stated
from app.geometry.outline import base_reach, contains, overlaps
from app.geometry.path import pose_at, travelled
from app.geometry.sweep import swept_bounds
from app.rules.attacks.chain.harm import inflict
from app.rules.attacks.chain.model import Chain
from app.rules.attacks.chain.pool import AttackPool
from app.rules.attacks.chain.rolling import AttackHandful
from app.rules.attacks.chain.target import Target
from app.rules.attacks.chain.volley import core_sources
from app.rules.conditions.situation import Party, Situation
from app.rules.core.mechanic import Mechanic, StandMove
from app.rules.core.memory import TurnFlag
from app.rules.mechanics.unit_state import part_key, remember_all
from app.rules.mechanics.units.order_moves import arrived, order_for
from app.rules.mechanics.units.outcomes import destroy
from app.rules.mechanics.units.unit_facts import living
from app.rules.ruleset import Ruleset
from app.rules.unit_turn.orders import MoveRisk

# A stand crosses another when its centre comes over that base. Its path is tried at steps of this many inches.
_STEP = 0.4
_MOST_STEPS = 100


def ends_a_turn(rules: Ruleset, phase: Phase) -> bool:
    """Whether it is the last of one side's phases, or of the whole turn."""
    following = rules.phases[rules.phases.index(phase) + 1 :]
    return not following or (phase.side is not None and all(it.side != phase.side for it in following))


class Spacing(Mechanic[Ruleset]):
    def route_warnings(self, table: Table, stand: Stand, legs: Legs) -> Iterator[str]:
        rule = self.rules.engagement
        if not rule.range:
            return
        order = self.rules.unit_orders.get(order_for(self.rules, table, stand, legs) or "")
        end, others = arrived(stand, legs), _near_path(table, stand, legs, rule.range, friends=rule.friends)
        near = (it for it in others if abs(it.z - end.z) <= rule.height and distance(end, it) < rule.range - 0.001)
        if not (order and order.charge) and (other := next(near, None)):
            yield message("It ends within {} of {}.", stated(rule.range), unit_label(other))
        elif not (order and order.crosses) and (other := _crossed(stand, legs, others)):
            yield f"It passes through {unit_label(other)}."

    def after_move(self, play: Play[Ruleset], moved: Sequence[StandMove]) -> None:
        for place, risk in enumerate(self.rules.move_risks):
            taken = TurnFlag(f"risk_{place}")
            fresh = (it for it in moved if play.table.now(it.stand).in_play and not taken.get(play.table, it.stand))
            for unit in by_unit((it.stand for it in fresh if self._runs(play.table, risk, it)), part_key):
                play.aftermath(f"Leaves out {risk.name}.", partial(self._roll, play, risk, unit, taken))

    def phase_ends(self, play: Play[Ruleset], phase: Phase) -> None:
        if not (self.rules.engagement.stragglers and ends_a_turn(self.rules, phase)):
            return
        # Hidden stands must not decide anything in the open. In double-blind play a unit is often partly hidden.
        seen = [] if play.table.setup.double_blind else [it for it in play.table.in_play() if not it.hidden]
        for unit in by_unit(seen):
            if gone := stragglers(ground_rules(play.table.rules), unit):
                play.note(f"{unit_label(unit[0])} is out of coherency, and loses its stragglers.", unit[0])
                destroy(play, gone)

    def _runs(self, table: Table, risk: MoveRisk, moved: StandMove) -> bool:
        stand, legs = moved
        if not risk.applies(self.rules.reader.situation(table, table.now(stand))):
            return False
        if risk.on == "dangerous":
            return any(it.going == "dangerous" for it in passage(table, stand, legs).stretches)
        return risk.on == "moving" or bool(_crossed(stand, legs, _near_path(table, stand, legs, 0, friends=False)))

    def _roll(self, play: Play[Ruleset], risk: MoveRisk, unit: Sequence[Stand], taken: TurnFlag) -> None:
        remember_all(play, unit, lambda _: {taken.key: play.table.clock.turn})
        dice = sum(self.rules.reader.situation(play.table, it).number(risk.dice) for it in unit)
        label = f"{risk.name}: {unit_label(unit[0])}"
        with play.concerning(play.table.now(unit[0])):
            passed = play.successes(label, dice, risk.fails_on + 1, purpose="check", owner=unit[0].side)
        if (chain := self.rules.attacks.get(risk.attack or "")) and dice > passed:
            self._suffer(play, chain, risk.name, living(play.table, unit[0]), dice - passed)
            return
        for _ in range(dice - passed):
            left = [now for now in map(play.table.now, unit) if now.in_play]
            if stand := max(reversed(left), key=lambda it: it.counters.get("wounds", 0), default=None):
                dead = risk.destroys or stand.counters.get("wounds", 0) + 1 >= self.rules.wounds_of(play.table, stand)
                text = "removed" if dead else "wounded"
                play.affect(stand, text, remove=dead, counters={"wounds": 1}, cause="failed_check")

    def _suffer(self, play: Play[Ruleset], chain: Chain, name: str, unit: Sequence[Stand], dice: int) -> None:
        table, reader = play.table, self.rules.reader
        target = Target(chain, reader, Party(table, unit, reader.statblock), None)
        pool = AttackPool(chain, reader, target, Situation(table, None), name, core_sources(chain), list(unit), dice)
        with play.concerning(unit[0]), play.acting(unit[0].side, "failed_check"):
            inflict(play, [AttackHandful(play, pool)], whole_unit=False)


def _near_path(table: Table, stand: Stand, legs: Legs, inches: float, *, friends: bool) -> list[Stand]:
    """Stands of other units that both sides can see. It may give some that are a little further off."""
    left, top, right, bottom = swept_bounds(stand.base, stand.pose, legs)
    own = unit_key(stand)
    return [
        it
        for it in table.in_play()
        if not it.hidden and (it.side != stand.side or (friends and unit_key(it) != own))
        if within(max(left - it.x, it.x - right, top - it.y, it.y - bottom), inches + base_reach(it.base))
    ]


def _crossed(stand: Stand, legs: Legs, others: Sequence[Stand]) -> Stand | None:
    others = [it for it in others if it.z == stand.z and not overlaps(it.outline, stand.outline)]
    steps = min(math.ceil(travelled(stand.base, stand.pose, legs) / _STEP), _MOST_STEPS) if others else 0
    for step in range(1, steps):
        point = pose_at(stand.pose, legs, len(legs) * step / steps)[:2]
        for other in others:
            if math.dist(point, other.point) < base_reach(other.base) and contains(other.outline, point):
                return other
    return None
