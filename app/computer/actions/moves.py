"""Where a unit should move."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from app.battle.commands.pieces.moves import Arrange, Move
from app.battle.commands.pieces.stands import Placing
from app.computer.actions.formations import Formations
from app.computer.choice import Choice
from app.computer.judgement.grid import Floats, Spots, point_of
from app.computer.judgement.hazards import any_hidden, hazard
from app.computer.judgement.positions import IN_CONTACT, Judge, Prospects
from app.computer.judgement.situation import Situation
from app.computer.judgement.troops import Troops
from app.geometry.bearings import bearing
from app.geometry.shapes import Pose, RoundBase, Slide
from app.rules.listing.moves import inches_left

# Of a unit's worth: what a move must gain, and what a second move must.
_FIRST_MOVE, _SECOND_MOVE = 0.01, 0.08
# Likewise, what breaking formation costs in open order, and in close order.
_LOOSE = (0.015, 0.06)
# No move is made on fewer inches than this, so a go always comes to an end.
_LEAST = 0.5
_POSITIONS_CHECKED = 6
# A unit turns to face the enemy when it is further off than so many degrees.
_OFF_FRONT = 35


class Destination(NamedTuple):
    places: Spots
    charges: Troops | None = None


def best_move(judge: Judge, unit: Troops) -> Choice | None:
    """None if it is best left where it is."""
    situation = judge.situation
    freest = min(unit.stands, key=lambda it: (len(it.status), it.moved, it.kind in ("observer", "command")))
    if situation.rules.move_warnings(situation.table, freest, _LEAST):
        return None
    inches = np.array([inches_left(situation.checker, [it]) for it in unit.stands])
    inches = np.where(inches >= _LEAST, inches - 0.005, 0)
    has_moved = any(it.moved for it in unit.stands)
    if not inches.any() or (has_moved and inches.mean() < min(0.4 * unit.move, 2)):
        return None
    if has_moved and _would_leave_untaken(situation, unit):
        return None
    options = [Destination(unit.spots), *_options(judge, unit, inches)]
    places = np.array([it.places for it in options])
    prospects = judge.prospects(unit, places)
    steps = places - unit.spots
    loose = abs(steps - steps[:, :1]).max(axis=1) > 0.01
    site, pull = situation.task(unit)
    marching = site.distance(places).min(axis=1) > 0
    charges = np.array([it.charges is not None for it in options])
    loose &= ~charges
    totals = prospects.total - (_LOOSE[unit.in_close_order] * unit.worth + 2 * _LOOSE[0] * pull * marching) * loose
    gun_move = situation.skill.weights.gun_move * unit.is_artillery
    totals[0] += unit.worth * (gun_move + (_SECOND_MOVE if has_moved else _FIRST_MOVE))
    totals[1:] = totals[0] + (totals[1:] - totals[0]) * situation.variety(unit.name, len(options) - 1)
    totals[1:][abs(steps[1:]).max(axis=1) < _LEAST] = -np.inf
    totals[charges & (prospects.blows <= 0)] = -np.inf
    for index in np.argsort(-totals, kind="stable")[:_POSITIONS_CHECKED].tolist():
        if index == 0:
            break
        if command := _allowed(situation, unit, options[index]):
            reason = _reason(situation, unit, options[index], prospects, index)
            # To say that it gets clear would tell where its own secret fire is to fall.
            dodges = prospects.hazard[index] < prospects.hazard[0] and any_hidden(situation.table)
            return Choice(command, f"{unit.name}: {reason}.", site.secret or bool(dodges))
    return None


def _would_leave_untaken(situation: Situation, unit: Troops) -> bool:
    """An objective changes hands as the phase ends, so going on from it would waste the move that reached it."""
    others = (it for it in situation.sites if it is not situation.task(unit).site)
    return any(it.kept and it.holder != unit.side and it.distance(unit.spots).min() == 0 for it in others)


def _options(judge: Judge, unit: Troops, inches: Floats) -> Iterator[Destination]:
    situation, formations = judge.situation, Formations(judge.situation, unit, inches)
    site = situation.task(unit).site
    goal = site.nearest(unit.centre)
    yield from map(Destination, formations.in_formation(goal))

    def value(spots: Spots, cover: float) -> Floats:
        danger = hazard(situation.table, unit.spots[:, None], spots, float(unit.radii.max()))
        shelter = cover * situation.field.cover(spots)
        return judge.ground(unit, spots) + unit.worth * (shelter - danger) - 0.001 * abs(spots - unit.spots[:, None])

    # What each stand gives for cover, and for room from its neighbours.
    ways = [(0.02, 0.0)]
    if situation.skill.thorough and not situation.is_late:
        ways.append((0.3, 0.0))
        if situation.blast and len(unit) > 1 and not unit.in_close_order:
            ways.append((0.1, 0.08))
    for cover, spacing in ways:
        yield Destination(formations.each_its_own_way(goal, partial(value, cover=cover), spacing * unit.worth))
    for foe in situation.nearest_enemies(unit):
        effect = situation.firepower.effect(unit.usual, foe.usual)
        gap = abs(unit.spots[:, None] - foe.spots).min() - unit.radii.max() - foe.radii.max()
        pays = effect.melee * foe.worth / len(foe) > effect.melee_loss * unit.worth / len(unit)
        if pays and gap < inches.max() + IN_CONTACT and (places := formations.charging(foe)) is not None:
            yield Destination(places, foe)


def _allowed(situation: Situation, unit: Troops, option: Destination) -> Move | Arrange | None:
    """The ground was judged roughly, so a move that proves too long is tried a little shorter."""
    facing = _new_facing(situation, unit, option.places)
    tries = [(1.0, None)] if option.charges else [(1.0, facing), (1.0, None), (0.92, None), (0.75, None)]
    for share, front in dict.fromkeys(tries):
        steps = (option.places - unit.spots) * share
        ends = [
            (stand, Pose(*point_of(spot), stand.facing if front is None else front))
            for stand, spot, step in zip(unit.stands, (unit.spots + steps).tolist(), steps.tolist(), strict=True)
            if abs(step) > 0.01
        ]
        taken = steps[abs(steps) > 0.01]
        command: Move | Arrange
        if front is None and abs(taken - taken[0]).max() < 0.001:
            dx, dy = point_of(taken[0])
            command = Move(type="move", stands=tuple(it.id for it, _ in ends), legs=(Slide(dx=dx, dy=dy),))
        else:
            placings = (Placing(stand=it.id, x=at.x, y=at.y, facing=front) for it, at in ends)
            command = Arrange(type="arrange", stands=tuple(placings))
        if situation.around.has_room(ends) and situation.checker.accepts(command):
            return command
    return None


def _new_facing(situation: Situation, unit: Troops, places: Spots) -> float | None:
    centre = complex(places.mean())
    foe = min(situation.enemies, key=lambda it: abs(it.centre - centre), default=None)
    # A rank of oblong bases has no room for each to turn on the spot.
    if foe is None or (len(unit) > 1 and not all(isinstance(it.base, RoundBase) for it in unit.stands)):
        return None
    facing = round(bearing(point_of(centre), point_of(foe.centre)))
    return facing % 360 if abs((facing - unit.stands[0].facing + 180) % 360 - 180) > _OFF_FRONT else None


def _reason(situation: Situation, unit: Troops, option: Destination, prospects: Prospects, index: int) -> str:
    if option.charges:
        return f"closes with {option.charges.name}, as the odds favour an assault"
    site = situation.task(unit).site
    before, after = (site.distance(it).mean() for it in (unit.spots, option.places))
    if not situation.takes_ground(unit):
        onward = f"advances towards {site.name}" if after < before else "finds a better position"
    elif after < before or after > 1:
        onward = f"moves onto {site.name}" if after < 0.5 else f"heads for {site.name}"
    else:
        onward = f"takes up a better position at {site.name}"
    attack = prospects.shot + prospects.blows + prospects.next_turn
    sheltered = situation.field.cover(option.places).mean() > situation.field.cover(unit.spots).mean()
    gains = {
        onward: prospects.ground[index] - prospects.ground[0],
        "moves for a better shot": attack[index] - attack[0],
        "takes cover" if sheltered else "moves out of the enemy's fire": prospects.risk[0] - prospects.risk[index],
        "gets clear of the shellfire": prospects.hazard[0] - prospects.hazard[index],
    }
    return max(gains, key=gains.__getitem__)
