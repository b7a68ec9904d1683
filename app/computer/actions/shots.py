"""What a unit should fire at or fight, here and now."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from app.battle.commands.fire import Fire
from app.battle.model.pieces.stand import Stand
from app.battle.model.preview import FirePreview
from app.computer.choice import Choice
from app.computer.judgement.firepower import PER_INCH, RANGES
from app.computer.judgement.harm import harm, losses, shot_odds
from app.computer.judgement.situation import Situation
from app.computer.judgement.troops import Troops
from app.core.messages import codes_of
from app.core.refusal import Refusal
from app.geometry.outline import shape_reach
from app.rules.artillery.area import AreaWeapon
from app.rules.artillery.called_fire import CalledFire
from app.rules.core.weapon import Weapon
from app.rules.listing.checking import Checker
from app.rules.listing.options import variations
from app.rules.listing.shots import firing_groups, ready_weapons, shot_at

# Objections that no other target would mend.
WHATEVER_THE_AIM = frozenset({"status", "already_done", "not_carried", "activation", "phase", "too_late", "reloading"})
# Those that no other stand of the same unit would.
_WHATEVER_THE_STAND = frozenset({"engaged", "split_fire", "too_few"})
# A friend that is lost to the side's own fire counts for this many times its worth.
_FRIENDLY_FIRE = 1.5
# The least share of its worth that a shot keeps when its target already has the statuses that it would give.
_AGAIN = 0.2
_STANDS_TRIED = 3
# A shot that promises no more than this is tried last.
_HARMLESS = 0.02
# One that is worth no more than this is not taken.
_FUTILE = 0.002


class Weighed(NamedTuple):
    value: float
    command: Fire
    target: Troops
    shown: FirePreview


def is_artillery(weapon: Weapon[Any]) -> bool:
    """Whether it is aimed with an eye to later turns, or from off the table."""
    lasting = isinstance(weapon, AreaWeapon) and bool(weapon.delay or weapon.duration)
    return lasting or isinstance(weapon, CalledFire) or weapon.firer == "none"


def best_shot(situation: Situation, unit: Troops) -> tuple[float, Choice] | None:
    """With what it is worth."""
    weapons = [(key, it) for key, it in ready_weapons(situation.checker) if not is_artillery(it)]
    for groups in _in_turn(situation.checker, unit.stands, weapons):
        weighed = list(_weighed(situation, groups))
        best = max(weighed, key=lambda it: it.value * _scale(situation, it.command.weapon, groups), default=None)
        if best and best.value > _FUTILE:
            weapon = situation.rules.weapons[best.command.weapon]
            deed = "assaults" if weapon.melee else f"{weapon.name} at"
            reason = f"{unit.name}: {deed} {best.target.name}{expecting(situation, best.shown)}."
            return best.value, Choice(best.command, reason)
    return None


def value_of(situation: Situation, shown: FirePreview, *, melee: bool = False, firers: Sequence[str] = ()) -> float:
    total = 0.0
    for key, risk in shown.odds.items():
        stand = situation.table.stands[key]
        if stand.side != situation.side:
            worth = situation.stakes.worths[key] * situation.priorities.get(key, 1.0)
            dealt = harm(situation.checker, stand, risk)
            if situation.skill.thorough and stand.status:
                fresh = {it: chance for it, chance in risk.items() if it not in stand.status}
                dealt = max(harm(situation.checker, stand, fresh), _AGAIN * dealt)
            total += dealt * worth
        elif melee or key in firers:
            total -= losses(situation.checker, stand, risk) * situation.stakes.worths[key]
        else:
            total -= harm(situation.checker, stand, risk) * situation.stakes.worths[key] * _FRIENDLY_FIRE
    return total


def expecting(situation: Situation, shown: FirePreview) -> str:
    removed = sum(count for side, count in shown.expected.items() if side != situation.side)
    if removed >= 0.05:
        return f", expecting to destroy {removed:.1f} stands"
    enemies = [risk for key, risk in shown.odds.items() if situation.table.stands[key].side != situation.side]
    if (affected := max((1 - it.get("unhurt", 1) for it in enemies), default=0)) >= 0.01:
        return f", with {affected:.0%} odds of some effect"
    return ""


def _in_turn(
    checker: Checker, stands: Sequence[Stand], weapons: Sequence[tuple[str, Weapon[Any]]]
) -> Iterator[list[tuple[str, list[Stand]]]]:
    """The weapons with their firers, in sets of which the first stand can use only one. Close combat comes last."""
    sets: dict[tuple[bool, str], list[tuple[str, list[Stand]]]] = {}
    for key, weapon in weapons:
        for firers in firing_groups(checker, key, stands):
            sets.setdefault((weapon.melee, firers[0].id), []).append((key, firers))
    for key_of_set in sorted(sets, key=lambda it: it[0]):
        yield sets[key_of_set]


def _scale(situation: Situation, key: str, groups: Sequence[tuple[str, list[Stand]]]) -> int:
    """One stand's own weapon leaves the rest free to fire, so it is set against their average and not their sum."""
    return max(len(firers) for _, firers in groups) if situation.rules.weapons[key].firer == "stand" else 1


def _weighed(situation: Situation, groups: Sequence[tuple[str, list[Stand]]]) -> Iterator[Weighed]:
    """The exact odds of the shots that promise most."""
    checker, count, thorough = situation.checker, situation.skill.previews, situation.skill.thorough
    guesses = [(guess, key, firers, foe) for key, firers in groups for guess, foe in _guesses(situation, key, firers)]
    here = complex(*groups[0][1][0].point)
    nearest = sorted({it[3]: None for it in guesses if it[0] > _HARMLESS}, key=lambda it: abs(it.spots - here).min())
    # The targets beyond those that the level compares are tried in turn, in case none of those can be hit.
    turns = {foe: index // (situation.skill.targets or len(nearest)) for index, foe in enumerate(nearest)}
    ranked = sorted(guesses, key=lambda it: (turns.get(it[3], len(nearest)), -it[0] * _scale(situation, it[1], groups)))
    if not situation.skill.foresees:
        ranked = [it for it in ranked if not turns.get(it[3])]
    barred: set[str] = set()
    found = ((it, _aims(checker, it[1], it[2], it[3], barred, thorough)) for it in ranked)
    allowed = ((it, command, aims) for it, aims in found if (command := next(aims, None)))
    for index, ((guess, key, firers, foe), command, aims) in enumerate(islice(allowed, count + 2)):
        weapon, best = checker.rules.weapons[key], -np.inf
        commands = [command]
        if thorough and not index:
            varied = variations(checker.controls(key, firers))
            others = (command.model_copy(update={"options": command.options | it}) for _, it in varied)
            commands += filter(checker.accepts, others)
        if thorough and index < 2 and (weapon.shape or len(set(foe.types)) > 1):
            commands += islice(aims, 2)
        for each in commands:
            try:
                shown = shot_odds(checker, each)
            except Refusal:
                continue
            # An attack that can go too many ways has no odds.
            value = value_of(situation, shown, melee=weapon.melee, firers=each.firers) if shown.expected else guess
            best = max(best, value)
            yield Weighed(value, each, foe, shown)
        if best > _FUTILE and (index + 1 >= count or situation.is_late):
            return


def _guesses(situation: Situation, key: str, firers: Sequence[Stand]) -> Iterator[tuple[float, Troops]]:
    """For each enemy unit that may be in range."""
    weapon, firepower = situation.rules.weapons[key], situation.firepower
    spots, types = np.array([[complex(*it.point)] for it in firers]), [situation.types[it.id] for it in firers]
    slack = situation.around.widest
    longest = np.inf if weapon.range is None else weapon.range + slack
    for foe in situation.enemies:
        if weapon.melee and not _may_pay(situation, firers, foe):
            continue
        if (apart := float(abs(spots - foe.spots).min())) <= longest:
            at = min(int(max(apart - slack, weapon.min_range + 0.5) * PER_INCH), len(RANGES) - 1)
            dealt = sum(
                firepower.effect(it, foe.usual).by_weapon.get(key, 0.0)
                * (1 if weapon.melee else firepower.handling(it, key).by_range[at])
                for it in types
            )
            cover = float(situation.field.cover(foe.spots).mean()) * (firepower.handling(types[0], key).in_cover - 1)
            worth = float(foe.worths @ [situation.priorities[it] for it in foe.ids]) / len(foe)
            yield (min(dealt, len(foe)) + 0.001) * (1 + cover) * worth, foe


def _may_pay(situation: Situation, fighters: Sequence[Stand], foe: Troops) -> bool:
    """Whether close combat is near enough to even for its exact odds to be worth asking."""
    effect = situation.firepower.effect(situation.types[fighters[0].id], foe.usual)
    return effect.melee * float(foe.worths.max()) >= 0.5 * effect.melee_loss * situation.stakes.worths[fighters[0].id]


def _aims(
    checker: Checker, key: str, firers: Sequence[Stand], foe: Troops, barred: set[str], thorough: bool
) -> Iterator[Fire]:
    """The shots at a unit that the rules allow: at the nearest, or with `thorough` a template in the thick of it.

    A weapon that cannot be fired at all is added to `barred`, and not tried again.
    """
    if key in barred:
        return
    weapon = checker.rules.weapons[key]
    apart = abs(np.array([[complex(*it.point)] for it in firers]) - foe.spots).min(axis=0)
    order = np.argsort(apart, kind="stable").tolist()[:_STANDS_TRIED]
    if weapon.shape and thorough:
        caught = (abs(foe.spots[:, None] - foe.spots) <= shape_reach(weapon.shape) + 0.5) @ foe.worths
        order[:0] = np.argsort(0.01 * apart - caught, kind="stable").tolist()[:2]
    else:
        order.insert(1, int((foe.worths - 0.001 * apart).argmax()))
    for index in dict.fromkeys(order):
        command = shot_at(checker, key, firers, ("", foe.stands[index]), {}).command
        assert isinstance(command, Fire)
        if (fault := checker.fault(command)) is None:
            yield command
        elif WHATEVER_THE_AIM.intersection(codes := codes_of([fault])):
            barred.add(key)
            return
        elif _WHATEVER_THE_STAND.intersection(codes):
            return
