"""Casualty allocation: hits and kills fall on the target, and then on its unit from the target outward."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate, cycle, islice
from typing import TypeVar

from app.battle.engine.play import Play
from app.battle.measure.sight import distance
from app.battle.model.pieces.stand import Stand
from app.battle.model.table import Table
from app.battle.model.unit import Unit
from app.core.english import counted

T = TypeVar("T")


def figures_left(play: Play, stand: Stand) -> int:
    """A stand is one figure unless its profile or datasheet gives it more wounds."""
    return max(play.rules.wounds_of(play.table, stand) - stand.counters.get("wounds", 0), 1)


def in_harms_way(table: Table, target: Stand, *, by_base: bool = False) -> list[Stand]:
    """The target and its unit, nearest to the target's centre first: by their centres, or else by their bases.

    Hidden stands are spared, or the log would give them away.
    """

    def away(stand: Stand) -> float:
        return distance(stand, target.point) if by_base else round(math.dist(stand.point, target.point), 7)

    unit = [stand for stand in Unit.of(table, target).stands if not stand.hidden or stand.id == target.id]
    return sorted(unit, key=lambda stand: (stand.id != target.id, away(stand)))


def share_hits(table: Table, target: Stand, hits: int) -> Iterator[Stand]:
    """The stand that takes each hit. None takes a second until all have taken one."""
    return islice(cycle(in_harms_way(table, target, by_base=True)), hits)


def allocate(
    damage: int, victims: Iterable[T], left: Callable[[T], int], absorbs: Callable[[T], bool] = lambda _: True
) -> Iterator[tuple[T, int]]:
    """Each victim in turn takes all that it has `left`, until the damage is spent. Any that remains is wasted."""
    for victim in victims:
        if damage <= 0:
            return
        taken = min(damage, left(victim))
        yield victim, taken
        if absorbs(victim):
            damage -= taken


def kill(play: Play, target: Stand, figures: int) -> None:
    left = partial(figures_left, play)
    for stand, lost in allocate(figures, in_harms_way(play.table, target) if figures else (), left):
        if lost < left(stand):
            play.apart(stand, partial(_lose, play, stand, f"loses {counted(lost, 'figure')}", lost))
        else:
            play.apart(stand, partial(slay, play, stand))


def kill_scored(play: Play, target: Stand, score: Callable[[], int]) -> None:
    """As `kill`, for an attack's only roll on that unit. The odds then give the spread of its losses."""
    stands = in_harms_way(play.table, target)
    sizes = [figures_left(play, it) for it in stands]

    def losses() -> tuple[int, ...]:
        figures = score()
        return tuple(
            min(max(figures - ahead, 0), size) for ahead, size in zip(accumulate([0, *sizes]), sizes, strict=False)
        )

    def becomes(stand: Stand, lost: int) -> Stand:
        counters = stand.counters | {"wounds": stand.counters.get("wounds", 0) + lost}
        return stand.model_copy(update={"removed": lost == figures_left(play, stand), "counters": counters})

    kill(play, target, sum(play.unit_results(stands, losses, becomes)))


def slay(play: Play, stand: Stand) -> None:
    play.affect(stand, "killed", remove=True)


def _lose(play: Play, stand: Stand, text: str, figures: int) -> None:
    play.affect(stand, text, counters={"wounds": figures})
