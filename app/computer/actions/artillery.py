"""Off-table guns, delayed fire, barrages and smoke."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from app.battle.commands.fire import Fire, Order
from app.battle.model.clock import Moment
from app.battle.model.mission import Mission
from app.battle.model.phase_order import ordinal
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import enemy_of
from app.computer.actions.shots import WHATEVER_THE_AIM, expecting, is_artillery, value_of
from app.computer.choice import Choice
from app.computer.judgement.grid import Floats, Spots, heading, point_of
from app.computer.judgement.harm import shot_odds
from app.computer.judgement.positions import Judge
from app.computer.judgement.situation import USUAL_BLAST, Situation
from app.computer.rehearsal import rehearse
from app.core.refusal import Refusal
from app.geometry.outline import shape_reach
from app.rules.artillery.area import AMMUNITION, AreaWeapon
from app.rules.artillery.called_fire import CalledFire
from app.rules.artillery.mission_orders import Lift, Shift
from app.rules.artillery.missions import missions_of
from app.rules.artillery.smoke import RangedSmoke
from app.rules.artillery.target_list import Register, reference_near, target_list
from app.rules.core.weapon import Weapon, is_time_for
from app.rules.listing.checking import Checker
from app.rules.listing.options import Options
from app.rules.listing.shots import firing_groups, ready_weapons, shot_at

_BLOCKED = WHATEVER_THE_AIM | {"unable", "limit", "order_points", "order_failed", "too_few"}
_AIMS_CHECKED, _OBSERVERS_TRIED, _SPOTS_A_UNIT = 12, 4, 4
# Fire that can be had in any phase is scarce, and is kept until it is worth so much.
_KEPT_FOR = 0.8
_LEAST_WORTH = 0.02
# The share of an enemy's fire that a smoke screen is taken to stop, and the least that is worth the shells.
_SCREENED, _LEAST_SCREENED = 0.5, 0.25
_RANGED_IN = 0.6


def best_fire_mission(judge: Judge) -> Choice | None:
    situation, checker = judge.situation, judge.situation.checker
    if choice := _register(situation) or _correct(situation):
        return choice
    best: tuple[float, Choice] | None = None
    for key, weapon in ready_weapons(checker):
        if not is_artillery(weapon):
            continue
        groups = [] if weapon.firer == "none" else firing_groups(checker, key, situation.around.own)
        groups.sort(key=lambda firers: firers[0].kind != "observer")
        for firers in [*([[]] if weapon.firer in ("none", "optional") else []), *groups[:_OBSERVERS_TRIED]]:
            if found := max(_missions(judge, key, firers), key=lambda it: it[0], default=None):
                best = found if best is None or found[0] > best[0] else best
                break
    return best[1] if best else None


def has_smoke(weapon: Weapon[Any]) -> bool:
    return isinstance(weapon, RangedSmoke) or (isinstance(weapon, AreaWeapon | CalledFire) and weapon.smoke > 0)


def smoke_screen(judge: Judge, key: str, firers: Sequence[Stand], options: Options) -> tuple[float, Choice] | None:
    """Smoke on the enemy unit that does most harm for what it takes in return, while there is ground to cross."""
    situation, weapon = judge.situation, judge.situation.rules.weapons[key]
    if not (has_smoke(weapon) and judge.enemies and situation.skill.foresees):
        return None
    if any(it.memory.get("smoke") for it in missions_of(situation.table, situation.side)):
        return None
    threats, best = judge.enemies.present_threats, None
    # Smoke that must range in often misses. Any other is one of its weapon's kinds of ammunition.
    share = _SCREENED * (_RANGED_IN if isinstance(weapon, RangedSmoke) else 1)
    options = options if isinstance(weapon, RangedSmoke) else options | {AMMUNITION.id: "smoke"}
    advancing = [it for it in situation.own if situation.task(it).site.distance(it.spots).min() > 0]
    for index, foe in enumerate(situation.enemies):
        exposed = max(advancing, key=lambda it: threats[it][index], default=None)
        if exposed is None or abs(exposed.centre - foe.centre) < 1.5 * exposed.move:
            continue
        at = int(abs(exposed.centre - foe.centre) * 2)
        reply = sum(situation.firepower.effect(it, foe.usual).fire[1, 1, : at + 1][-1] for it in exposed.types)
        value = share * (threats[exposed][index] - reply * foe.worth / len(foe))
        aim = point_of(foe.centre + heading(exposed.centre - foe.centre))
        if value > (best[0] if best else _LEAST_SCREENED):
            command = shot_at(situation.checker, key, firers, ("", aim), options).command
            if isinstance(command, Fire) and situation.checker.accepts(command):
                reason = f"{weapon.name}: smoke to blind {foe.name}, and cover the advance of {exposed.name}."
                best = value, Choice(command, reason, secret=True)
    return best


def caught(situation: Situation, aims: Spots, radius: float, moves: float) -> Floats:
    """Roughly what fire on each aim would be worth after so many moves: the enemies near it, less the friends."""
    total = np.zeros(len(aims))
    for troops in (*situation.own, *situation.enemies):
        apart = abs(aims[:, None] - situation.expected_spots(troops, moves))
        if troops.side == situation.side:
            total -= 1.5 * np.clip(1.5 - apart / (radius + 2), 0, 1) @ troops.worths
        else:
            total += np.clip(1.5 - apart / (radius + 0.5), 0, 1) @ np.sqrt(troops.worths)
    for marker in situation.contacts:
        total += 0.4 * (abs(aims - complex(marker.x, marker.y)) < radius)
    for mission in missions_of(situation.table, situation.side):
        total *= 1 - 0.3 * (abs(aims - complex(*mission.point)) < radius)
    return total


def _missions(judge: Judge, key: str, firers: Sequence[Stand]) -> Iterator[tuple[float, Choice]]:
    situation, checker = judge.situation, judge.situation.checker
    weapon = situation.rules.weapons[key]
    if not firers and weapon.had_its_call(situation.rules, situation.table, situation.side, key):
        return
    if weapon.aim not in ("point", "either"):
        yield from _at_stands(situation, key, firers)
        return
    if (options := _options(situation, key, firers)) is None:
        return
    lasts = isinstance(weapon, AreaWeapon) and bool(weapon.duration and weapon.trigger)
    least = _KEPT_FOR if not weapon.phases and situation.stakes.turns_left else _LEAST_WORTH
    aims = sorted(_aims(situation, key, firers, options, lasts), key=lambda it: -it[0])
    commands = ((_fire(checker, key, firers, aim, options), rough, moves) for rough, aim, moves in aims[:_AIMS_CHECKED])
    allowed = (it for it in commands if checker.accepts(it[0]))
    for command, rough, moves in islice(allowed, 1 if situation.is_late else situation.skill.previews):
        later = Checker(situation.expected_table(moves), situation.side)
        shown = shot_odds(later, command)
        value = value_of(situation, shown) if situation.enemies and shown.expected else 0.1 * rough
        if lasts and situation.skill.foresees:
            crossing = shot_odds(Checker(situation.expected_table(moves + 0.7), situation.side), command)
            value += 0.6 * value_of(situation, crossing)
        if value > least:
            yield value, Choice(command, _reason(situation, weapon, command, moves, lasts), weapon.secret)
    if screen := smoke_screen(judge, key, firers, options):
        yield screen


def _at_stands(situation: Situation, key: str, firers: Sequence[Stand]) -> Iterator[tuple[float, Choice]]:
    checker, weapon = situation.checker, situation.rules.weapons[key]
    controls = weapon.controls(situation.rules, situation.table, situation.side, firers)
    if weapon.aim == "none" and all(it.kind != "allocation" for it in controls):
        command = shot_at(checker, key, firers, ("", None), {}).command
        if isinstance(command, Fire) and checker.accepts(command):
            yield _LEAST_WORTH, Choice(command, f"{weapon.name}: there is nothing to lose by it.")
        return
    for foe in situation.enemies:
        command = shot_at(checker, key, firers, ("", foe.stands[int(abs(foe.spots - foe.centre).argmin())]), {}).command
        if isinstance(command, Fire) and checker.accepts(command):
            shown = shot_odds(checker, command)
            if (value := value_of(situation, shown)) > _LEAST_WORTH:
                yield value, Choice(command, f"{weapon.name}: aimed at {foe.name}{expecting(situation, shown)}.")


def _fire(checker: Checker, key: str, firers: Sequence[Stand], aim: complex, options: Options) -> Fire:
    command = shot_at(checker, key, firers, ("", point_of(aim)), options).command
    assert isinstance(command, Fire)
    return command


def _options(situation: Situation, key: str, firers: Sequence[Stand]) -> Options | None:
    """Those with which it can be fired, if any. While its batteries are busy, each number is raised in turn."""
    checker, weapon = situation.checker, situation.rules.weapons[key]
    numbers = [
        it for it in weapon.controls(situation.rules, situation.table, situation.side, firers) if it.kind == "number"
    ]
    raised: list[Options] = [
        {control.id: value}
        for control in numbers
        if isinstance(control.default, int)
        for value in range(control.default + 1, int(control.most or 0) + 1)[: situation.stakes.turns_left]
    ]
    for options in [{}, *raised]:
        try:
            codes = set(
                checker.objection_codes(_fire(checker, key, firers, complex(*situation.around.middle), options))
            )
        except Refusal:
            return None
        if codes & _BLOCKED:
            return None
        if "battery" not in codes:
            return options
    return None


def _aims(
    situation: Situation, key: str, firers: Sequence[Stand], options: Options, lasts: bool
) -> Iterator[tuple[float, complex, float]]:
    """Each with its rough worth, and the moves that are allowed for before it lands."""
    weapon, table = situation.rules.weapons[key], situation.table
    radius = shape_reach(weapon.shape) if weapon.shape else USUAL_BLAST
    references = [complex(it.x, it.y) for it in target_list(table, situation.side)]
    corner = 0.1 + 0.1j
    # Fire on a reference point may come sooner.
    for sample, registered in [(corner, False), *((it, True) for it in references[:1])]:
        moves = _moves_before_landing(situation, _fire(situation.checker, key, firers, sample, options))
        if moves is None:
            continue
        moves *= situation.skill.foresees
        ahead = [moves, *([moves + 0.4, moves + 0.8] if lasts and situation.skill.foresees else [])]
        spots = references if registered else list(_likely_spots(situation, ahead))
        if aims := [it for it in spots if situation.around.on_table(point_of(it))]:
            rough = np.mean([caught(situation, np.array(aims), radius, it) for it in ahead], axis=0)
            rough *= situation.variety(key, len(aims))
            yield from ((worth, aim, moves) for worth, aim in zip(rough.tolist(), aims, strict=True) if worth > 0)


def _likely_spots(situation: Situation, ahead: Sequence[float]) -> Iterator[complex]:
    for moves in ahead:
        for foe in situation.enemies:
            spots = situation.expected_spots(foe, moves)
            yield complex(spots.mean())
            if situation.skill.thorough:
                yield from spots[:: math.ceil(len(foe) / _SPOTS_A_UNIT)].tolist()
    yield from (complex(it.x, it.y) for it in situation.contacts)


def _moves_before_landing(situation: Situation, command: Fire) -> float | None:
    """The enemy's moves before the fire falls. None if the battle will be over by then."""
    weapon, table = situation.rules.weapons[command.weapon], situation.table
    if not (isinstance(weapon, CalledFire) or (isinstance(weapon, AreaWeapon) and weapon.delay)):
        return 0.0
    # A call can fail, so it is tried with different dice until it is answered.
    for after in (rehearse(table, situation.side, command, dice) for dice in range(8)):
        for mission in after.missions.values() if after else ():
            if mission.id not in table.missions and mission.footprints:
                late = mission.due.turn > table.clock.turn + situation.stakes.turns_left
                return None if late else _moves_until(situation, mission.due)
    return None


def _moves_until(situation: Situation, due: Moment) -> float:
    phases, clock, enemy = situation.rules.phases, situation.table.clock, enemy_of(situation.side)
    between = range(ordinal(phases, clock.turn, clock.phase), ordinal(phases, due.turn, due.phase))
    return sum(is_time_for(situation.moving_phases, phases[it % len(phases)], enemy) for it in between)


def _reason(situation: Situation, weapon: Weapon[Any], command: Fire, moves: float, lasts: bool) -> str:
    assert command.at
    aim = complex(*command.at)
    foe = min(situation.enemies, key=lambda it: abs(situation.expected_spots(it, moves) - aim).min(), default=None)
    if foe is None:
        return f"{weapon.name}: aimed where the enemy was last seen."
    if moves:
        return f"{weapon.name}: plotted where {foe.name} should be when it lands."
    in_the_way = lasts and abs(foe.spots - aim).min() > 2
    return (
        f"{weapon.name}: aimed across the path of {foe.name}." if in_the_way else f"{weapon.name}: aimed at {foe.name}."
    )


def _register(situation: Situation) -> Choice | None:
    """Reference points go on the ground that will be fought over, and on the enemy's way to it."""
    rules, table, side = situation.rules, situation.table, situation.side
    order = rules.orders.get(Register.id)
    if not (order and order.offered(rules, table, side, ())):
        return None
    spots = [complex(situation.expected_spots(it, moves).mean()) for moves in (2, 3) for it in situation.enemies]
    for spot in (*spots, *(it.centre for it in situation.sites)):
        command = Order(type="order", order=order.id, options={"at": list(point_of(spot))})
        if not reference_near(table, side, point_of(spot), 5) and situation.checker.accepts(command):
            return Choice(command, "Registers the guns on ground that the enemy should cross.", secret=True)
    return None


def _correct(situation: Situation) -> Choice | None:
    """Shifts a mission that is about to land onto a better target, and lifts one that would fall on friends."""
    table = situation.table
    for mission in missions_of(table, situation.side) if situation.skill.foresees else ():
        weapon = situation.rules.weapons.get(mission.weapon)
        if not (isinstance(weapon, CalledFire) and mission.footprints) or mission.memory.get("smoke"):
            continue
        if _moves_until(situation, mission.due) == 0 and (choice := _corrected(situation, weapon, mission)):
            return choice
    return None


def _corrected(situation: Situation, weapon: CalledFire[Any], mission: Mission) -> Choice | None:
    here, checker = complex(*mission.point), situation.checker
    steps = [it - here for it in _likely_spots(situation, [0])] if weapon.shift and situation.skill.thorough else []
    aims = np.array([here, *(here + heading(it) * min(abs(it), weapon.shift - 0.01) for it in steps)])
    worths = caught(situation, aims, shape_reach(mission.footprints[0].shape), 0)
    for index in np.argsort(-worths, kind="stable")[:4].tolist():
        shift = Order(type="order", order=Shift.id, options={"mission": mission.id, "to": list(point_of(aims[index]))})
        if worths[index] > max(worths[0], 0) + 0.3 and checker.accepts(shift):
            return Choice(shift, f"{mission.name}: shifted onto a better target.", secret=True)
    lift = Order(type="order", order=Lift.id, options={"mission": mission.id})
    if worths[0] < -0.5 and checker.accepts(lift):
        return Choice(lift, f"{mission.name}: lifted, as it would fall on friends.", secret=True)
    return None
