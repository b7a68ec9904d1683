"""Opportunity fire for any system: a unit gives up its shot, to take it as an enemy moves.

A mover that the enemy cannot see is never offered to it. Nor can a move wait for a hidden watcher, since the wait
would give the watcher away: that unit is asked in secret once the move is over, and fires at where it ended.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from app.battle.engine.play import Play
from app.battle.model.clock import Moment, Phase
from app.battle.model.phase_order import has_come
from app.battle.model.pieces.stand import Stand
from app.battle.model.prompt import Option, Question
from app.battle.model.seats import SIDES, Side
from app.battle.model.table import Table
from app.battle.model.unit import Unit, by_unit, centre, unit_key, unit_label, unit_name
from app.battle.movement.movement import Movement
from app.core.messages import objection
from app.geometry.path import legs_until
from app.rules.core.mechanic import Mechanic, StandMove
from app.rules.core.memory import TurnFlag
from app.rules.core.shot import Shot
from app.rules.mechanics.moves.move_path import MovePath
from app.rules.mechanics.opportunity_shots import chosen, direct_weapons, shots, take
from app.rules.mechanics.switched_order import SwitchedOrder
from app.rules.mechanics.unit_state import part_key, remember_all, set_status
from app.rules.ruleset import Ruleset

SETTING = "opportunity_fire"
HOLDING = "holding fire"

# The places offered are rounded down to hundredths of an inch, so a mover this near the end has arrived.
_ARRIVED = 0.02

_HELD = TurnFlag("held_fire")
_ANSWERS = (Option(value=True, label="Open fire"), Option(value=False, label="Let it pass"))


class HoldFire(SwitchedOrder):
    id = "hold-fire"
    use = "watch"
    name = "Hold fire"
    help = "The unit gives up this turn's shot, to fire at an enemy as it moves. House rule."
    setting = SETTING

    def suits(self, rules: Ruleset, stand: Stand) -> bool:
        return {HOLDING, *rules.in_flight}.isdisjoint(stand.status) and bool(direct_weapons(rules, stand))

    def reasons(self, rules: Ruleset, table: Table, unit: Unit) -> Iterator[str]:
        armed = [it for it in unit.stands if direct_weapons(rules, it)]
        if not armed:
            yield objection("not_carried", f"{unit.name} has no weapon for opportunity fire.")
        elif all(rules.silenced_by(it) for it in armed):
            yield objection("status", f"{unit.name} is {rules.silenced_by(armed[0])[0]}.")
        if unit.had_order(_HELD.key, table.clock.turn):
            yield objection("already_done", f"{unit.name} has already held its fire this turn.")
        elif any(weapon.has_fired(table, it) for it in armed for weapon in direct_weapons(rules, it).values()):
            yield objection("already_done", f"{unit.name} has already fired this turn.")
        if not rules.opportunity_fire.after_moving and any(it.moved for it in unit.stands):
            yield objection("moved", f"{unit.name} has moved this turn.")
        for stand in armed:
            yield from rules.objections_to_acting(table, stand)

    def obey(self, play: Play[Ruleset], unit: Unit) -> None:
        armed = [it for it in unit.stands if direct_weapons(play.rules, it)]
        play.rules.acts(play, armed)
        watch(play, armed, f"{unit.name} holds its fire, and watches for the enemy to move")


def watch(play: Play[Ruleset], stands: Sequence[Stand], text: str = "") -> None:
    remember_all(play, stands, lambda _: {_HELD.key: play.table.clock.turn})
    set_status(play, stands, text, [HOLDING])


class OpportunityFire(Mechanic[Ruleset]):
    """It must be the last mechanic, so that nothing of a move is left to wait for a hidden watcher's answer."""

    orders = (HoldFire(),)

    def phase_begins(self, play: Play[Ruleset], phase: Phase) -> None:
        if not self._on(play.table):
            return
        for side in SIDES:
            if phase.id == self._first_phase(side):
                _expire(play, side, play.table.in_play(side))

    def objections(self, table: Table, shot: Shot[Ruleset]) -> Iterator[str]:
        for firer in () if shot.reaction or self.rules.weapons[shot.weapon].melee else shot.firers:
            if _HELD.get(table, firer) and self._on(table):
                yield objection("already_done", f"{unit_label(firer)} gave up this turn's shot to hold its fire.")

    def before_attack(self, play: Play[Ruleset], shot: Shot[Ruleset]) -> None:
        if not (shot.reaction or self.rules.weapons[shot.weapon].secret) and self._on(play.table):
            play.for_the_record(lambda: _stand_down(play, shot.firers))

    def move_warnings(self, table: Table, stand: Stand, distance: float) -> Iterator[str]:
        if HOLDING in stand.status and self._on(table):
            yield "It is holding its fire, and loses that shot if it moves."

    def status_meanings(self, table: Table) -> Mapping[str, str]:
        meaning = "It may fire at an enemy that moves. This ends when it fires or moves, or its next turn begins."
        return {HOLDING: meaning} if self._on(table) else {}

    def during_move(self, play: Play[Ruleset], movement: Movement) -> None:
        movers = [it for it in movement.stands if not it.hidden]
        if movement.kind != "move" or not self._draws_fire(play, movers):
            return
        watchers = [unit for unit in _watchers(play.table, movers[0].side) if not unit[0].hidden]
        if not watchers:
            return
        path, reached = MovePath(play.table, movement, movers), None
        moments = [(moment, unit) for unit in watchers if (moment := self._offer(play, path, unit)) is not None]
        for moment, unit in sorted(moments, key=lambda it: it[0]):
            if moment != reached:
                movement.advance(reached := moment)
            before = [it for it in movement.stands if not it.hidden]
            self._open_fire(play, unit, lambda: movement.stands)
            if self.rules.opportunity_fire.halts and moment < path.moment(path.length - _ARRIVED):
                self._halt(play, movement, before)

    def after_move(self, play: Play[Ruleset], moved: Sequence[StandMove]) -> None:
        if not self._on(play.table):
            return
        started = [it.stand for it in moved]
        _stand_down(play, started)
        if not self._draws_fire(play, started):
            return
        side, grace = started[0].side, self.rules.opportunity_fire.grace
        offered = {it.id for unit in _watchers(play.table, side) for it in unit if not it.hidden}
        play.update_sight()
        gone = [it for it in started if (now := play.table.now(it)).moved > it.moved and now.moved >= grace]
        for unit in sorted(_watchers(play.table, side), key=lambda it: it[0].hidden):
            # Those who saw a mover set out have had their chance at it.
            targets = [it for it in gone if it.hidden or not any(watcher.id in offered for watcher in unit)]
            if any(shots(self.rules, play.table, unit, _in_the_open(play.table, targets))):
                play.apart(unit[0], partial(self._offer_at_the_end, play, unit, targets))

    def _on(self, table: Table) -> bool:
        return any(it.watches for it in self.rules.unit_orders.values()) or self.rules.chosen(table).flag(SETTING)

    def _first_phase(self, side: Side) -> str:
        return next((it for it in self.rules.phases if it.side == side), self.rules.phases[0]).id

    def _draws_fire(self, play: Play[Ruleset], movers: Sequence[Stand]) -> bool:
        """A move out of turn is a correction."""
        return bool(movers) and play.phase.side in (None, movers[0].side) and self._on(play.table)

    def _offer(self, play: Play[Ruleset], path: MovePath, unit: Sequence[Stand]) -> float | None:
        def can_fire(table: Table, movers: Sequence[Stand]) -> bool:
            return any(shots(self.rules, table, unit, movers))

        name, marks, here = unit_name(unit), path.marks(self.rules.opportunity_fire.grace), centre(unit)
        text = f"{name} is holding its fire, and {unit_name(path.movers)} is on the move. Where does it fire?"
        question = path.question(text, marks, can_fire)
        if question is None:
            return None
        by_range = sorted(marks, key=lambda inches: round(math.dist(centre(path.movers_at(inches)), here), 6))
        question = question.replace(default=next(it for it in by_range if path.exposed(it, can_fire)))
        if play.table.setup.double_blind:
            # The rest of the path may be out of sight.
            question = question.replace(legs=legs_until(question.legs, path.moment(question.most or 0)))
        return path.ask(play, unit[0].side, name, question, can_fire)

    def _offer_at_the_end(self, play: Play[Ruleset], unit: Sequence[Stand], targets: Sequence[Stand]) -> None:
        seen = _in_the_open(play.table, targets)
        warning = " Firing gives it away." if unit[0].hidden else ""
        text = f"{unit_name(unit)} is holding its fire, and {unit_name(seen)} has moved into its sights.{warning}"
        question = Question(
            kind="confirm", routine="opportunity_fire", text=text, options=_ANSWERS, default=True, at=centre(seen)
        )
        side = unit[0].side
        if play.ask(side, question):
            self._open_fire(play, unit, lambda: targets)
        if has_come(self.rules.phases, play.table, Moment(turn=play.table.clock.turn, phase=self._first_phase(side))):
            _expire(play, side, [it for it in play.table.in_play(side) if it.hidden])

    def _open_fire(self, play: Play[Ruleset], unit: Sequence[Stand], movers: Callable[[], Sequence[Stand]]) -> None:
        """Each stand fires one weapon. The table is read afresh for each shot, as play may go on during a prompt."""

        def possible() -> list[Shot[Ruleset]]:
            ready = [now for now in map(play.table.now, unit) if now.in_play and HOLDING in now.status]
            return list(shots(self.rules, play.table, ready, _in_the_open(play.table, movers())))

        if not (options := possible()):
            play.note(f"{unit_name(unit)} no longer has a shot.", unit[0])
            return
        play.reveal(*unit)
        with play.openly(), play.acting(unit[0].side, "attack"):
            play.note(f"{unit_name(unit)} takes opportunity fire.", unit[0])
            while options:
                shot = chosen(play, options)
                set_status(play, shot.firers, clear=[HOLDING])
                take(play, shot)
                options = possible()
            set_status(play, unit, clear=[HOLDING])

    def _halt(self, play: Play[Ruleset], movement: Movement, before: Sequence[Stand]) -> None:
        """Hidden stands stop with the rest of their unit."""
        statuses = self.rules.statuses
        stopping = {*self.rules.unit_morale.pins, *(word for word, it in statuses.items() if it.stops_movement)}
        for unit in by_unit(before):
            after = [*map(play.table.now, unit)]
            gained = {
                word for was, now in zip(unit, after, strict=True) for word in now.status if word not in was.status
            }
            if gained & stopping or any(it.removed for it in after):
                movement.halt(it for it in movement.stands if unit_key(it) == unit_key(unit[0]))
                if left := [it for it in after if it.in_play]:
                    play.note(f"{unit_label(left[0])} is stopped by the fire.", left[0])


def _watchers(table: Table, movers: Side) -> list[list[Stand]]:
    return by_unit((it for it in table.in_play() if it.side != movers and HOLDING in it.status), part_key)


def _in_the_open(table: Table, stands: Sequence[Stand]) -> list[Stand]:
    return [now for now in map(table.now, stands) if now.in_play and not now.hidden and table.holds(now)]


def _expire(play: Play[Ruleset], side: Side, stands: Iterable[Stand]) -> None:
    """Hidden units keep their shots until their side has answered, however fast the enemy ends its turn."""
    asked = any(it.seat == side for it in play.table.prompts.values())
    _stand_down(play, [it for it in stands if not (_HELD.get(play.table, it) or (asked and it.hidden))])


def _stand_down(play: Play[Ruleset], stands: Sequence[Stand]) -> None:
    for unit in by_unit((now for now in map(play.table.now, stands) if HOLDING in now.status), part_key):
        with play.concerning(unit[0]):
            set_status(play, unit, f"{unit_name(unit)} is no longer holding its fire", clear=[HOLDING])
