"""The computer's next command. It keeps nothing between one and the next but caches, which change no choice."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from app.battle.commands.fire import Fire
from app.battle.commands.turns import EndGo
from app.battle.model.clock import Moment
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.terrain import Terrain
from app.battle.model.scenario.setup import Rules
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.resolving.go import to_act
from app.computer.actions import orders
from app.computer.actions.answers import best_answer
from app.computer.actions.artillery import best_fire_mission, has_smoke, smoke_screen
from app.computer.actions.assaults import best_assault
from app.computer.actions.moves import best_move
from app.computer.actions.reserves import best_deployment
from app.computer.actions.shots import best_shot, is_artillery
from app.computer.choice import Choice
from app.computer.judgement.positions import Judge
from app.computer.judgement.situation import Situation
from app.computer.judgement.troops import Troops
from app.computer.levels import SKILLS, AnyLevel
from app.core.refusal import not_now
from app.rules.catalogue import rulebook
from app.rules.core.weapon import Weapon
from app.rules.listing.legal_actions import legal_actions
from app.rules.listing.shots import firing_groups, ready_weapons
from app.rules.mechanics.furniture.activation_orders import by_order
from app.rules.mechanics.furniture.sequence import any_activations_left, in_round, present_go

__all__ = ["Choice", "choose"]

T = TypeVar("T")

_RECENT_RULES: deque[Rules] = deque(maxlen=16)
_RECENT_TERRAIN: deque[dict[str, Terrain]] = deque(maxlen=16)


def choose(
    table: Table,
    side: Side,
    level: AnyLevel,
    *,
    seed: int | str,
    deadline: float | None = None,
    denied: Sequence[Fire] = (),
) -> Choice:
    """`table` is that side's own, and the side must be to act. The same table and seed give the same choice.

    `deadline` is a time on `time.monotonic`'s clock. Once it has passed, fewer options are searched.
    `denied` holds the shots that the referee has refused, which it does not ask for again.
    """
    table = _with_familiar_parts(table)
    if side not in to_act(rulebook(table.rules), table):
        raise not_now(f"It is not {table.called(side).possessive} go.", "not_your_go")
    if level == "random":
        action = Random(seed).choice(legal_actions(table, side))
        return Choice(action.command, action.label, secret=True)
    judge = Judge(Situation(table, side, SKILLS[level], str(seed), deadline, denied))
    if prompt := next((it for it in table.prompts.values() if it.seat == side), None):
        choice = best_answer(judge, prompt)
    else:
        end = EndGo(type="end_go", ending=Moment(turn=table.clock.turn, phase=table.clock.phase))
        choice = next(filter(None, _wanted(judge)), Choice(end, _why_it_ends(judge.situation)))
    return replace(choice, secret=True) if _has_secrets(table, side) else choice


def _wanted(judge: Judge) -> Iterator[Choice | None]:
    """In order of precedence. Each is worked out only if nothing before it is wanted."""
    situation = judge.situation
    yield orders.side_order(situation)
    yield best_deployment(judge)
    yield best_fire_mission(judge)
    units = _in_turn(situation)
    if in_round(situation.rules, situation.table):
        units = [it for it in units if not situation.rules.objections_to_acting(situation.table, it.stands[0])]
        if not by_order(situation.rules):
            # Otherwise the first unit with anything to do would take the go, by doing it.
            yield orders.activation(judge)
    for unit in units:
        yield best_assault(judge, unit)
        yield orders.before_moving(situation, unit)
        yield orders.rolling_for_speed(judge, unit)
        yield orders.instead_of_firing(situation, unit)
        # Guns fire before they are pushed, and a unit that has moved fires before it moves on.
        fires_first = unit.is_artillery or any(it.moved for it in unit.stands)
        yield _fire(judge, unit) if fires_first else best_move(judge, unit)
        yield best_move(judge, unit) if fires_first else _fire(judge, unit)
        yield orders.afterwards(judge, unit)
    yield orders.activation(judge)


def _why_it_ends(situation: Situation) -> str:
    rules, table = situation.rules, situation.table
    if in_round(rules, table) and present_go(rules, table).side is None and any_activations_left(rules, table):
        return "Finds out whose go is next."
    return "Has nothing more worth doing."


def _fire(judge: Judge, unit: Troops) -> Choice | None:
    """Its best shot, or smoke if that does more good."""
    checker = judge.situation.checker
    options = [best_shot(judge.situation, unit)]
    for key, weapon in ready_weapons(checker):
        if not is_artillery(weapon) and has_smoke(weapon):
            options += [smoke_screen(judge, key, it, {}) for it in firing_groups(checker, key, unit.stands)[:1]]
    return max(filter(None, options), key=lambda it: it[0], default=(0, None))[1]


def _in_turn(situation: Situation) -> list[Troops]:
    """A unit that is in the middle of an activation comes first. Otherwise it goes on from the last to act."""
    units, table, turn = situation.own, situation.table, situation.table.clock.turn

    def has_acted(stand: Stand) -> bool:
        return stand.moved > 0 if situation.phase.kind == "movement" else stand.memory.get(Weapon.used) == turn

    last = max((index for index, it in enumerate(units) if any(map(has_acted, it.stands))), default=0)
    in_order = [*units[last:], *units[:last]]
    return sorted(in_order, key=lambda it: not situation.rules.is_activated(table, it.stands[0]))


def _has_secrets(table: Table, side: Side) -> bool:
    """Any reason may rest on a hidden stand: as a spotter, say, or as the support that makes a move safe."""
    return table.setup.double_blind or any(it.hidden and it.side == side for it in table.stands.values())


def _with_familiar_parts(table: Table) -> Table:
    """Caches go by identity, which a table loses on its way to a worker process."""
    rules, terrain = _familiar(_RECENT_RULES, table.rules), _familiar(_RECENT_TERRAIN, table.terrain)
    return table.model_copy(update={"rules": rules, "terrain": terrain})


def _familiar(recent: deque[T], value: T) -> T:
    for known in tuple(recent):
        if known is value or known == value:
            return known
    recent.appendleft(value)
    return value
