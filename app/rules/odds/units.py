"""What an attack may do to a unit as a whole."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from app.battle.model.pieces.stand import Stand
from app.battle.model.preview import UnitOdds
from app.battle.model.unit import unit_label
from app.core.time_checks import in_time
from app.rules.odds.tree import Fate, Fates

# Given a unit's stands before and after an attack, the chance that it breaks, or None if it need not test.
BreakChance = Callable[[Sequence[Stand], Sequence[Stand]], float | None]

# Outcomes that are less likely than this cannot show in a chance to break.
_NEGLIGIBLE = 1e-13


class UnitOutcomes(NamedTuple):
    stands: Sequence[Stand]
    # The chance of each way that it can end, as a result for each stand.
    chances: Mapping[Sequence[Any], float]
    becomes: Callable[[Stand, Any], Stand]


class SeparateFates(NamedTuple):
    """One branch of an attack, in which each stand fares apart from the others."""

    stands: Sequence[Stand]
    chance: float
    fates: Sequence[Fates]


def unit_odds(
    outcomes: Iterable[UnitOutcomes | SeparateFates], break_chance: BreakChance, wounds_of: Callable[[Stand], int]
) -> Iterator[UnitOdds]:
    """A unit has several `outcomes` when the attack reaches it by several branches."""
    units: dict[tuple[str, ...], list[UnitOutcomes | SeparateFates]] = defaultdict(list)
    for each in outcomes:
        units[tuple(it.id for it in each.stands)].append(each)
    for found in units.values():
        stands = found[0].stands
        ways = [it for it in found if isinstance(it, UnitOutcomes)]
        # Separate fates are merged without regard to how many wounds they cost.
        wounds = _mean_wounds(ways, [*map(wounds_of, stands)]) if len(ways) == len(found) else None
        ways.append(_together(stands, [it for it in found if isinstance(it, SeparateFates)]))
        losses, breaks = [0.0] * (len(stands) + 1), []
        for after, chance in (end for way in ways for end in _ends(way)):
            lost = sum(it.removed for it in after)
            losses[lost] += chance
            if lost < len(stands) and chance > _NEGLIGIBLE and (share := break_chance(stands, after)) is not None:
                breaks.append(chance * share)
        losses[0] = max(1 - sum(losses[1:]), 0.0)
        yield UnitOdds(
            name=unit_label(stands[0]),
            side=stands[0].side,
            losses=tuple(losses),
            wiped_out=losses[-1],
            breaks=sum(breaks) if breaks else None,
            wounds=wounds,
        )


def _mean_wounds(ways: Sequence[UnitOutcomes], full: Sequence[int]) -> float | None:
    def taken(stands: Sequence[Stand]) -> int:
        return sum(most if it.removed else it.counters.get("wounds", 0) for it, most in zip(stands, full, strict=True))

    before = taken(ways[0].stands)
    return sum(chance * (taken(it) - before) for way in ways for it, chance in _ends(way)) if max(full) > 1 else None


def _together(stands: Sequence[Stand], branches: Sequence[SeparateFates]) -> UnitOutcomes:
    """Ends in which as many like stands meet like fates count as one, since there are too many to tell apart."""
    # An end is a number, with one digit for each kind of fate that counts the stands which meet it.
    digits: dict[Hashable, int] = {}
    chances: dict[int, float] = defaultdict(float)
    examples: dict[int, tuple[Fate, ...]] = {}
    for branch in branches:
        ends, ways = {0: branch.chance}, {0: tuple[Fate, ...]()}
        for stand, fates in zip(stands, branch.fates, strict=True):
            before, so_far, ends, ways = ends, ways, defaultdict(float), {}
            for fate, share in in_time(fates.items()):
                kind = fate if len(stands) == 1 else _kind_of_fate(stand, fate)
                digit = digits.setdefault(kind, (len(stands) + 1) ** len(digits))
                for end, chance in before.items():
                    if chance * share > _NEGLIGIBLE:
                        ends[end + digit] += chance * share
                        if end + digit not in ways:
                            ways[end + digit] = (*so_far[end], fate)
        for end, chance in ends.items():
            chances[end] += chance
        examples = ways | examples
    return UnitOutcomes(stands, {examples[end]: chance for end, chance in chances.items()}, _fated)


def _kind_of_fate(stand: Stand, fate: Fate) -> Hashable:
    if fate.removed:
        return stand.kind, stand.datasheet, stand.statline
    return fate.status, fate.counters != Fate.of(stand).counters


def _fated(stand: Stand, fate: Fate) -> Stand:
    return stand.model_copy(update={"removed": fate.removed, "status": fate.status, "counters": dict(fate.counters)})


def _ends(way: UnitOutcomes) -> Iterator[tuple[list[Stand], float]]:
    becomes = cache(lambda place, result: way.becomes(way.stands[place], result))
    for results, chance in in_time(way.chances.items()):
        yield [becomes(*it) for it in enumerate(results)], chance
