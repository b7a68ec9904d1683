"""Moving a unit into contact for its player, as in a charge or a pile-in."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

from app.battle.measure.nearby import enemies_near
from app.battle.measure.ranges import within
from app.battle.measure.sight import distance
from app.battle.model.going import ground_rules
from app.battle.model.pieces.stand import Stand
from app.battle.model.table import Table
from app.battle.movement.coherency import stragglers
from app.battle.movement.going import passage
from app.battle.movement.movement import Legs
from app.core.time_checks import check_time
from app.geometry.outline import base_reach, overlaps
from app.geometry.shapes import Slide
from app.rules.mechanics.units.ways_round import WaysRound, cut_short, length_of

# Bases within so many inches of each other count as touching.
TOUCHING = 0.1
# A stand is put this far from the one that it touches, so that rounding never makes them overlap.
_CLEAR = 0.01
# The stands that it tries to get beside, the nearest first, and the places round each.
_TRIED, _PLACES = 4, 12
# With no such place in reach it goes towards the enemy, by one of these shares of the way.
_SHARES = (1.0, 0.8, 0.6, 0.4, 0.2)


def apart(ours: Sequence[Stand], theirs: Sequence[Stand]) -> float:
    """Between the nearest bases."""
    pairs = sorted(((_least_gap(a, b), at, a, b) for at, (a, b) in enumerate((a, b) for a in ours for b in theirs)))
    nearest = math.inf
    for least, _, one, other in pairs:
        if least >= nearest:
            break
        nearest = min(nearest, distance(one, other))
    return nearest


class ClosingMove(NamedTuple):
    """A stand where it ends, and how it gets there."""

    end: Stand
    legs: Legs = ()


class Closing:
    """One unit's move towards the target units, of up to `most` inches.

    `allowed` is asked of a stand in each place that it might take, and `passable` of its way there. With `friends` it
    goes round friendly units too.
    """

    def __init__(
        self,
        table: Table,
        movers: Sequence[Stand],
        targets: Sequence[Sequence[Stand]],
        most: float,
        allowed: Callable[[Stand], bool] = lambda _: True,
        *,
        passable: Callable[[Stand, Legs], bool] = lambda *_: True,
        friends: bool = False,
    ) -> None:
        self._table, self._movers, self._targets, self._allowed = table, movers, targets, allowed
        self._passable = passable
        self._foes = [it for unit in targets for it in unit]
        self._ways = cache(lambda key: WaysRound(table, table.stands[key], most, friends=friends))
        self._spacing = ground_rules(table.rules) if table.rules.settings.get("coherency") else None

    def steps(self, inches: float) -> list[ClosingMove]:
        """Against the targets for those that can reach, and behind their friends for the rest, in the order moved.

        Each target is first given the mover nearest to it. A stand that already touches an enemy stays.
        """
        placed = {it.id: it for it in self._table.in_play() if not it.hidden} | {it.id: it for it in self._movers}
        waiting, steps = sorted(self._movers, key=lambda it: apart([it], self._foes)), list[ClosingMove]()
        firsts = list(self._targets)
        while waiting:
            check_time()
            leads, done = firsts.pop(0) if firsts else None, [it.end for it in steps]
            stand = min(waiting, key=lambda it: apart([it], leads)) if leads else waiting[0]
            waiting.remove(stand)
            del placed[stand.id]
            held = any(not it.hidden and it.z == stand.z for it in enemies_near(self._table, stand, TOUCHING))
            step = None if held else self._best(stand, leads or self._foes, [] if leads else done, placed, inches)
            steps.append(step or ClosingMove(stand))
            placed[stand.id] = steps[-1].end
        return steps

    def kept_together(self, inches: float) -> list[ClosingMove]:
        """As many of the steps as leave the unit no more stragglers than it has."""
        steps = self.steps(inches)
        had = self.stragglers([])
        return next(steps[:at] for at in range(len(steps), -1, -1) if self.stragglers(steps[:at]) <= had)

    def stragglers(self, steps: Sequence[ClosingMove]) -> int:
        ends = {it.id: it for it in (*self._movers, *(it.end for it in steps))}
        return len(stragglers(self._spacing, list(ends.values()))) if self._spacing else 0

    def _best(
        self, stand: Stand, foes: Sequence[Stand], friends: Sequence[Stand], placed: dict[str, Stand], inches: float
    ) -> ClosingMove | None:
        """A place beside enough of the friends comes before any other."""
        ends = list(self._ends(stand, foes, friends, inches))
        for end in chain((it for it in ends if self._joins(it, friends)), ends):
            check_time()
            if _has_room(self._table, end, placed) and self._allowed(end) and (legs := self._legs(stand, end, inches)):
                return ClosingMove(end, legs)
        return None

    def _joins(self, stand: Stand, friends: Sequence[Stand]) -> bool:
        if not (rules := self._spacing):
            return True
        needed = 2 if len(self._movers) >= (rules.two_neighbours_from or math.inf) else 1
        near = (it for it in friends if _least_gap(stand, it) <= rules.coherency)
        return sum(distance(stand, it) <= rules.coherency for it in near) >= min(needed, len(friends))

    def _ends(self, stand: Stand, foes: Sequence[Stand], friends: Sequence[Stand], inches: float) -> Iterator[Stand]:
        """The best first."""
        nearest = sorted(foes, key=lambda it: _least_gap(stand, it))[:_TRIED]
        yield from sorted(_beside(stand, nearest, inches), key=lambda it: math.dist(it.point, stand.point))
        contact = next(_beside(stand, nearest[:1], math.inf))
        way = self._ways(stand.id).to(contact.point) or [stand.point, contact.point]
        parts = (cut_short(way, min(inches, length_of(way)) * share)[-1] for share in _SHARES)
        behind = _beside(stand, sorted(friends, key=lambda it: _least_gap(stand, it))[:_TRIED], inches)
        others = [*behind, *(_at(stand, complex(*it)) for it in parts)]
        gaps = [(min(_least_gap(it, foe) for foe in nearest), it) for it in others]
        now = min(_least_gap(stand, foe) for foe in nearest)
        yield from (it for after, it in sorted(gaps, key=lambda pair: pair[0]) if after < now)

    def _legs(self, start: Stand, end: Stand, inches: float) -> Legs:
        """Empty if it cannot get there."""
        way = self._ways(start.id).to(end.point) if within(math.dist(start.point, end.point), inches) else None
        legs = tuple(Slide(dx=to[0] - x, dy=to[1] - y) for (x, y), to in pairwise(way or ()))
        path = passage(self._table, start, legs)
        is_open = within(path.cost, inches) and not path.first("impassable")
        return legs if is_open and self._passable(start, legs) else ()


def routes_of(steps: Sequence[ClosingMove]) -> dict[str, Legs]:
    """For those that have anywhere to go. A `Movement` needs them all to have as many legs."""
    most = max((len(it.legs) for it in steps), default=0)
    return {it.end.id: it.legs + (Slide(dx=0, dy=0),) * (most - len(it.legs)) for it in steps if it.legs}


def _beside(stand: Stand, others: Sequence[Stand], inches: float) -> Iterator[Stand]:
    for other in others:
        if _least_gap(stand, other) > inches:
            continue
        facing_us, radius = cmath.phase(_spot(stand) - _spot(other)), base_reach(stand.base) + base_reach(other.base)
        for step in range(_PLACES):
            outwards = cmath.rect(1, facing_us + math.tau * step / _PLACES)
            end = _at(stand, _spot(other) + outwards * (radius + _CLEAR))
            # A step of the whole gap can never overshoot, whatever the bases' shapes.
            while (gap := distance(end, other)) > 2 * _CLEAR:
                end = _at(stand, _spot(end) - outwards * (gap - _CLEAR))
            yield end


def _has_room(table: Table, stand: Stand, placed: dict[str, Stand]) -> bool:
    size = table.setup.table
    return (0 <= stand.x <= size.width and 0 <= stand.y <= size.depth) and not any(
        _least_gap(stand, it) < 0 and overlaps(stand.outline, it.outline) for it in placed.values()
    )


def _least_gap(one: Stand, other: Stand) -> float:
    """Exact for round bases, and never too much for others."""
    return math.dist(one.point, other.point) - base_reach(one.base) - base_reach(other.base)


def _spot(stand: Stand) -> complex:
    return complex(stand.x, stand.y)


def _at(stand: Stand, spot: complex) -> Stand:
    return stand.model_copy(update={"x": spot.real, "y": spot.imag})
