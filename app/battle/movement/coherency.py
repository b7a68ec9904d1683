"""Whether a unit's stands are close enough together."""

from collections.abc import Sequence
from itertools import combinations

from app.battle.measure.ranges import within
from app.battle.model.going import GroundRules
from app.battle.model.pieces.stand import Stand
from app.core.messages import message, stated
from app.core.time_checks import check_time
from app.geometry.outline import gap
from app.geometry.parts import bounds_apart


def coherency_fault(rules: GroundRules, stands: Sequence[Stand]) -> str | None:
    """What is wrong with the unit's spacing, if anything."""
    if len(stands) < 2:
        return None
    near, reach = _neighbours(rules, stands), stated(rules.coherency)
    if not all(near) or (rules.one_chain and len(_chain(near, 0)) < len(stands)):
        return message("it has a gap of more than {}", reach)
    if len(stands) >= (rules.two_neighbours_from or len(stands) + 1) and min(map(len, near)) < 2:
        return message("each stand needs two others within {}", reach)
    span = rules.coherency_span
    if span is not None and not all(
        within(gap(*pair), span) for pair in combinations((it.outline for it in stands), 2)
    ):
        return message("it is more than {} across", stated(span))
    return None


def stragglers(rules: GroundRules, stands: Sequence[Stand]) -> list[Stand]:
    """Those to take away, the least connected first, so that the rest are in coherency."""
    left, gone = list(stands), []
    while coherency_fault(rules, left):
        check_time()
        near = _neighbours(rules, left)
        ranks = [(len(_chain(near, at)), len(near[at]), -at) for at in range(len(left))]
        gone.append(left.pop(ranks.index(min(ranks))))
    return gone


def casualty_order(rules: GroundRules, stands: Sequence[Stand], ranks: Sequence[object]) -> list[int]:
    """Their places, with each run of equal `ranks` so ordered that those left stay together if they can."""
    near, left, order = _neighbours(rules, stands), list(range(len(stands))), []

    def strays(gone: int) -> int:
        check_time()
        rest = {*left} - {gone}
        links = [it & rest for it in near]
        needed = 2 if len(rest) >= (rules.two_neighbours_from or len(stands)) else 1
        apart = len(rest) - len(_chain(links, min(rest)))
        return apart + len(stands) * sum(len(links[it]) < needed for it in rest)

    while len(left) > 2:
        equal = [it for it in left if ranks[it] == ranks[left[0]]]
        harmless = next((it for it in equal if not strays(it)), None)
        order.append(min(equal, key=strays) if harmless is None else harmless)
        left.remove(order[-1])
    return order + left


def _neighbours(rules: GroundRules, stands: Sequence[Stand]) -> list[set[int]]:
    outlines, reach, height = [it.outline for it in stands], rules.coherency, rules.coherency_height
    bounds = [it.bounds for it in outlines]
    near: list[set[int]] = [set() for _ in stands]
    by_left = sorted(range(len(stands)), key=lambda at: bounds[at][0])
    for place, one in enumerate(by_left, 1):
        check_time()
        for other in by_left[place:]:
            if bounds[other][0] > bounds[one][2] + reach + 0.01:
                break
            if (
                not bounds_apart(bounds[one], bounds[other], reach + 0.01)
                and (height is None or within(abs(stands[one].z - stands[other].z), height))
                and within(gap(outlines[one], outlines[other]), reach)
            ):
                near[one].add(other)
                near[other].add(one)
    return near


def _chain(near: Sequence[set[int]], first: int) -> set[int]:
    joined, edge = {first}, {first}
    while edge:
        edge = set().union(*(near[at] for at in edge)) - joined
        joined |= edge
    return joined
