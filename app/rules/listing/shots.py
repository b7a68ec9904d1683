"""The shots that a side can take: at the nearest enemy units, and for area fire at the ground that matters."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from app.battle.commands.fire import Fire
from app.battle.model.declaration import MAX_ACTING
from app.battle.model.pieces.stand import Stand
from app.battle.model.unit import centre, unit_label, unit_name
from app.core.messages import codes_of
from app.core.time_checks import in_time
from app.geometry.shapes import Point
from app.rules.artillery.called_fire import CalledFire
from app.rules.core.weapon import Weapon
from app.rules.listing.action import ListedAction
from app.rules.listing.checking import Checker
from app.rules.listing.options import Options, completions, labelled, variations
from app.rules.listing.surroundings import Surroundings, towards

# Enemy units tried for each weapon of each unit, and stands tried in each: on an ordinary table, and a crowded one.
_UNITS_TRIED = (8, 2)
_STANDS_TRIED = (3, 1)
# Units listed as calling each battery, likewise.
_OBSERVERS = (4, 1)
# How far ahead of an enemy unit delayed fire and barrages are laid, in inches.
_LEAD = 5.0
# Objections that no other aim would mend.
_WHATEVER_THE_AIM = frozenset({"status", "already_done", "not_carried", "battery", "activation"})

# The words for where a shot is aimed, and the stand or the point.
Aim = tuple[str, Stand | Point | None]


def shots(checker: Checker, around: Surroundings) -> Iterator[ListedAction]:
    """On a crowded table each unit has only its first shot listed."""
    ready = ready_weapons(checker)
    for key, weapon in ready:
        spent = weapon.had_its_call(checker.rules, checker.table, checker.side, key)
        if weapon.firer in ("none", "optional") and not spent:
            yield from _shots_of(checker, around, key, [])
        if isinstance(weapon, CalledFire) and weapon.firer != "none":
            # The guns fire the same whoever calls them, so a few observers are enough.
            calls = (list(_unit_shots(checker, around, key, unit)) for unit in around.units)
            yield from chain.from_iterable(islice(filter(None, calls), _OBSERVERS[around.crowded]))
    carried = [key for key, weapon in ready if weapon.firer != "none" and not isinstance(weapon, CalledFire)]
    for unit in in_time(around.units):
        found = (action for key in carried for action in _unit_shots(checker, around, key, unit))
        yield from islice(found, 1 if around.crowded else None)


def _unit_shots(checker: Checker, around: Surroundings, key: str, unit: Sequence[Stand]) -> Iterator[ListedAction]:
    """Where stands fire one at a time, the next one's shots are listed once the first has fired."""
    for firers in firing_groups(checker, key, unit):
        found = _shots_of(checker, around, key, firers)
        if first := next(found, None):
            yield first
            yield from found
            return


def ready_weapons(checker: Checker) -> list[tuple[str, Weapon[Any]]]:
    rules, table, side = checker.rules, checker.table, checker.side
    return [
        (key, weapon)
        for key, weapon in rules.weapons.items()
        if rules.weapon_is_timely(table, side, key) and rules.offers_weapon(table, side, key)
    ]


def firing_groups(checker: Checker, key: str, stands: Sequence[Stand]) -> list[list[Stand]]:
    """Those of the stands that have the weapon and may still fire it: all together, or each by itself."""
    rules, weapon = checker.rules, checker.rules.weapons[key]
    able = [
        it
        for it in stands
        if weapon.carried_by(it, key) and not weapon.has_fired(checker.table, it) and not rules.silenced_by(it)
        if weapon.is_armed(rules, checker.table, it)
    ]
    return [able[:MAX_ACTING]] if able and weapon.firer == "unit" else [[it] for it in able]


def shot_at(checker: Checker, key: str, firers: Sequence[Stand], aim: Aim, options: Options) -> ListedAction:
    weapon, (name, place) = checker.rules.weapons[key], aim
    ids = tuple(it.id for it in firers)
    fields: dict[str, object] = {"firers": ids} if ids else {}
    if isinstance(place, Stand):
        if share := next((it for it in checker.controls(key, firers) if it.kind == "allocation"), None):
            options = {share.id: {place.id: int(share.most or 1)}, **options}
        elif weapon.aim == "stand" or weapon.snaps or weapon.shape is None:
            fields["target"] = place.id
        else:
            fields["at"] = place.point
    elif place:
        fields["at"] = place
    command = Fire.model_validate(
        {"type": "fire", "weapon": key, **fields, **({"options": options} if options else {})}
    )
    label = f"{unit_name(firers)}: {weapon.name}" if firers else weapon.name
    return ListedAction(label=f"{label} at {name}" if name else label, command=command, stands=ids)


def ground_to_shell(around: Surroundings, start: Point) -> list[tuple[str, Point]]:
    """Ahead of the nearest enemy units, where enemies were last seen, and the marked points."""
    most = _UNITS_TRIED[around.crowded] // 2
    points = []
    for unit in around.enemy_units(start)[:most]:
        here = centre(unit)
        goal = next(((it.x, it.y) for it in around.markers(here, "objective")), start)
        points.append((f"the ground ahead of {unit_label(unit[0])}", towards(here, goal, _LEAD)))
    for kinds in (("reference",), ("objective",), ("last-seen", "contact")):
        points += [(it.label or "a marker", (it.x, it.y)) for it in around.markers(start, *kinds)[: most + 2]]
    found = [(name, (round(x, 2), round(y, 2))) for name, (x, y) in points if around.on_table((x, y))]
    return found or [("the middle of the table", around.middle)]


def _shots_of(checker: Checker, around: Surroundings, key: str, firers: Sequence[Stand]) -> Iterator[ListedAction]:
    """Options other than the defaults are listed for the first aim alone."""
    controls = checker.controls(key, firers)
    _, needed = next(completions(controls, [("", around.middle)]), ("", {}))
    others = list(variations(controls))
    for aims in _aims(checker, around, key, firers):
        for aim in aims:
            action = shot_at(checker, key, firers, aim, needed)
            fault = _fault(checker, action)
            if fault and _WHATEVER_THE_AIM.intersection(codes_of([fault])):
                return
            if fault:
                continue
            yield action
            for words, options in others:
                varied = shot_at(checker, key, firers, aim, needed | options)
                if not _fault(checker, varied):
                    yield varied.model_copy(update={"label": labelled(varied.label, words)})
            others = []
            break


def _aims(checker: Checker, around: Surroundings, key: str, firers: Sequence[Stand]) -> Iterator[Sequence[Aim]]:
    """Each list holds aims that are much alike, of which the first that is allowed will do."""
    weapon = checker.rules.weapons[key]
    if weapon.aim == "none" and all(it.kind != "allocation" for it in checker.controls(key, firers)):
        yield [("", None)]
        return
    start = centre(firers or around.own) if firers or around.own else around.middle
    reach = math.inf
    if firers and weapon.range is not None:
        reach = weapon.range + around.widest + max(math.dist(start, it.point) for it in firers)
    near = (
        sorted(within, key=lambda it: math.dist(start, it.point))
        for unit in around.enemy_units(start, reach)
        if (within := [it for it in unit if math.dist(start, it.point) <= reach])
    )
    for unit in in_time(islice(near, _UNITS_TRIED[around.crowded and bool(firers)])):
        yield [(it.name, it) for it in unit[: _STANDS_TRIED[around.crowded]]]
    if weapon.aim in ("point", "either") and (not firers or weapon.lingers or weapon.range is None):
        yield from ([aim] for aim in ground_to_shell(around, start) if math.dist(start, aim[1]) <= reach)


def _fault(checker: Checker, action: ListedAction) -> str | None:
    assert isinstance(action.command, Fire)
    return checker.fault(action.command)
