"""Who may begin a fight. Attacking with the fight's weapon sets off the whole sequence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.battle.engine.play import Play
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import SIDES, Side, enemy_of
from app.battle.model.table import Table
from app.battle.model.unit import by_unit, unit_key, unit_label
from app.core.messages import objection
from app.rules.core.mechanic import Mechanic
from app.rules.core.shot import Shot
from app.rules.mechanics.furniture.rounds import round_of
from app.rules.mechanics.unit_state import remember_all
from app.rules.mechanics.units.close_combat.fight import FOUGHT, Combat, goes_first, strikers
from app.rules.mechanics.units.unit_facts import Stands, engaged_with, living, orders_held
from app.rules.ruleset import Ruleset

# In the memory of the side that fought last: the round, and whether it was a unit that goes first.
_LAST = "fought_last"


class Fights(Mechanic[Ruleset]):
    def objections(self, table: Table, shot: Shot[Ruleset]) -> Iterator[str]:
        if not (self._begins_fight(shot) and shot.target):
            return
        rules, first, name = self.rules, shot.firers[0], unit_label(shot.firers[0])
        near = engaged_with(rules, table, living(table, first))
        if rules.engagement.range and unit_key(shot.target) not in map(unit_key, near):
            yield objection("range", f"{name} is not in contact with {unit_label(shot.target)}.")
        if _has_fought(table, first):
            yield objection("already_done", f"{name} has already fought.")
        elif rules.fight.alternates:
            yield from self._out_of_turn(table, first)
        elif any(it.charge for it in rules.unit_orders.values()) and not self._has_charged(first):
            yield objection("status", f"{name} must charge before it can fight.")

    def prepared(self, play: Play[Ruleset], shot: Shot[Ruleset]) -> Shot[Ruleset] | None:
        if not (self._begins_fight(shot) and shot.target):
            return shot
        unit, foes = living(play.table, shot.firers[0]), living(play.table, shot.target)
        if not play.plays_out(weighable=False, assumes="Only the attacker's blows are weighed."):
            closing = self.rules.fight.pile_in + self.rules.fight.close_up
            able = play.once(lambda: strikers(self.rules, unit, foes, closing))
            return replace(shot, firers=tuple(able or shot.firers), reaction=True)
        if self._by_turns(play.table):
            play.remember(shot.side, **{_LAST: self._step(play.table, unit)})
            play.remember(enemy_of(shot.side), **{_LAST: None})
        self.rules.acts(play, unit)
        Combat(play, shot.firers[0], shot.target, shot.options).fight()
        return None

    def to_act(self, table: Table) -> Sequence[Side] | None:
        due = self._due(table)
        return (due[0][0].side,) if due else None

    def end_activation(self, play: Play[Ruleset], side: Side) -> bool:
        """The side's engaged units pass up their fights. The phase goes on while the enemy has any."""
        if not (waiting := self._waiting(play.table)):
            return False
        own = [it for unit in waiting for it in unit if it.side == side]
        remember_all(play, own, lambda _: {FOUGHT: round_of(play.table)})
        return bool(self._waiting(play.table)) or play.phase.side != side

    def end_go_label(self, table: Table, side: Side) -> str | None:
        return "Fight no more" if self.to_act(table) == (side,) else None

    def weapon_is_timely(self, table: Table, side: Side, weapon: str) -> bool:
        """Both sides fight in one side's phase, which the weapon's own `phases` cannot say."""
        return not (weapon == self.rules.fight.weapon and self.rules.fight.alternates) or self._by_turns(table)

    def hint(self, table: Table, side: Side) -> str | None:
        if (due := self._due(table)) and due[0][0].side == side:
            names = " or ".join(unit_label(it[0]) for it in due[:3])
            return f"Your turn to fight: select {names}, and attack a unit that it is engaged with."
        return None

    def _begins_fight(self, shot: Shot[Ruleset]) -> bool:
        return shot.weapon == self.rules.fight.weapon and bool(shot.firers) and not shot.reaction

    def _has_charged(self, stand: Stand) -> bool:
        return any(self.rules.unit_orders[it].charge for it in orders_held(self.rules, stand))

    def _by_turns(self, table: Table) -> bool:
        return self.rules.fight.alternates is not None and self.phase(table).kind == self.rules.fight.alternates

    def _step(self, table: Table, unit: Stands) -> str:
        return f"{round_of(table)} {goes_first(self.rules, table, unit)}"

    def _waiting(self, table: Table) -> list[list[Stand]]:
        units = by_unit(it for it in table.in_play() if not it.hidden) if self._by_turns(table) else []
        return [it for it in units if not _has_fought(table, it[0]) and engaged_with(self.rules, table, it)]

    def _due(self, table: Table) -> list[list[Stand]]:
        """The units from which the next to fight is picked. In each step the side whose turn it is not begins."""
        waiting = self._waiting(table)
        step = [it for it in waiting if goes_first(self.rules, table, it)] or waiting
        if not step:
            return []
        last = next((it for it in SIDES if table.force(it).memory.get(_LAST) == self._step(table, step[0])), None)
        side = enemy_of(last or self.phase(table).side or "blue")
        return [it for it in step if it[0].side == side] or step

    def _out_of_turn(self, table: Table, stand: Stand) -> Iterator[str]:
        due = self._due(table)
        if not self._by_turns(table):
            yield objection("phase", f"Units fight in the {self.rules.fight.alternates} phase.")
        elif due and due[0][0].side != stand.side:
            yield objection("not_your_go", f"It is {table.called(due[0][0].side).possessive} turn to fight.")
        elif due and unit_key(stand) not in (unit_key(it[0]) for it in due):
            yield objection("activation", f"{unit_label(due[0][0])} fights first.")


def _has_fought(table: Table, stand: Stand) -> bool:
    return stand.memory.get(FOUGHT) == round_of(table)
