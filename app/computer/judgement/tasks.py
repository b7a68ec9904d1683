"""Which unit goes for which ground."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.computer.judgement.grid import Floats, Spots
from app.computer.judgement.stakes import Site
from app.computer.judgement.troops import Troops

# How much more surely the larger force holds a site: its chance goes as this power of its numbers.
# It is by the moves that the enemy has left, since numbers are all that count at the end.
_MASS = (3.0, 2.0, 1.5)
# The enemy stands that any site is taken to face, however far away they seem, by the moves that they have left.
_UNFORESEEN = (0.3, 0.6, 0.9)
# A unit is not sent for less than this share of its own worth.
_LEAST_GAIN = 0.05
# Once sent, it goes as if the site were worth so many times itself. Hanging back only puts off the enemy's fire.
_LEAST_PULL = 1.3


class Task(NamedTuple):
    site: Site
    # What it is worth for the unit to be there.
    pull: float


def inches_to(site: Site, troops: Troops, spots: Spots) -> Floats:
    """Of movement, going round what the unit cannot cross."""
    direct = site.distance(spots)
    detour = troops.routes.detour(spots, site.nearest(troops.centre))
    # The detour is to the site's centre, and counts for less and less near its edge.
    return np.asarray(np.maximum(direct + detour * np.minimum(direct / 2, 1), 0.5 * direct))


def chance_of_arriving(turns: Floats, moves: int) -> Floats:
    """The chance of being at a site at the end, from so many turns away and with so many moves left."""
    spare = moves - turns
    chance = np.where(spare >= 0, np.minimum(0.55 + 0.2 * spare, 0.95), np.maximum(0.25 + 0.25 * spare, 0))
    return np.where(turns > 0, chance, 1.0)


def nearest_sites(own: Sequence[Troops], sites: Sequence[Site]) -> dict[Troops, Task]:
    """With no thought for what the enemy or its friends will do."""
    marching = [it for it in own if sites and not (it.is_artillery or it.only_observes)]
    return {
        it: Task(min(sites, key=lambda site: site.distance(it.spots).mean()), _LEAST_PULL * it.worth) for it in marching
    }


def assign(
    own: Sequence[Troops], enemies: Sequence[Troops], sites: Sequence[Site], moves: int, enemy_moves: int
) -> dict[Troops, Task]:
    """One at a time, the unit and the site with most to gain. The moves are those that each side has left."""
    if not (own and sites):
        return {}
    each_stand = [np.array([inches_to(site, it, it.spots) for site in sites]) / it.run for it in own]
    turns = np.array([it.mean(axis=1) for it in each_stand])
    in_turn = [(it <= 0.95 if moves == 1 else chance_of_arriving(it, moves)).mean(axis=1) for it in each_stand]
    arriving = _numbers(own, moves)[:, None] * np.array(in_turn)
    power, unforeseen = (it[min(enemy_moves, len(it) - 1)] for it in (_MASS, _UNFORESEEN))
    keenness = 1 / (1 + 0.5 * turns) / np.sqrt([[len(it)] for it in own])
    stakes, quotas = np.array([it.stake for it in sites]), np.array([it.quota for it in sites])
    side = own[0].side
    held = np.array([float(it.kept and it.holder == side) for it in sites])
    opposed = np.maximum(_expected(enemies, sites, enemy_moves), unforeseen) ** power

    def value(numbers: Floats) -> Floats:
        mass = np.maximum(numbers, 0) ** power
        return np.asarray(stakes * np.where(quotas, np.tanh(numbers / (1.5 * quotas + 1)), mass / (mass + opposed)))

    sent: dict[int, int] = {}
    free = np.ones((len(own), 1))
    least = _LEAST_GAIN * np.array([[it.worth] for it in own])
    for _ in own:
        gains = value(held + arriving) - value(held)
        ranking = gains * keenness * free * (gains > least)
        unit, site = divmod(int(ranking.argmax()), len(sites))
        if ranking[unit, site] <= 0:
            break
        sent[unit], free[unit] = site, 0
        held[site] += arriving[unit, site]
    # Those sent to one site share what they gain there, so that they go together.
    total = value(held)
    shares = {unit: float(total[site] * arriving[unit, site] / held[site]) for unit, site in sent.items()}
    return {own[it]: Task(sites[site], max(shares[it], _LEAST_PULL * own[it].worth)) for it, site in sent.items()}


def _numbers(units: Sequence[Troops], moves: int) -> Floats:
    """Until the end is near, good troops count for more than their numbers, and guns and observers stay at work.

    Stands that hold no ground as they are, such as those in flight, may have recovered by a later turn.
    """
    holding = np.array([float(it.holding.sum()) for it in units])
    if moves <= 1:
        return holding
    quality = [0.0 if it.is_artillery or it.only_observes else (it.worth / len(it)) ** 0.4 for it in units]
    return np.asarray((holding + np.array([len(it) for it in units])) / 2 * quality)


def _expected(enemies: Sequence[Troops], sites: Sequence[Site], moves: int) -> Floats:
    """The enemy stands that each site is likely to have. Each unit is taken to favour the nearest."""
    if not enemies:
        return np.zeros(len(sites))
    if not moves:
        spots = np.concatenate([it.spots[it.holding] for it in enemies])
        return np.array([0.9 * (site.distance(spots) < 0.4).sum() for site in sites])
    centres, paces = np.array([it.centre for it in enemies]), np.array([[it.run] for it in enemies])
    turns = np.column_stack([site.distance(centres) for site in sites]) / paces
    liking = np.exp(-1.5 * (turns - turns.min(axis=1, keepdims=True)))
    shares = liking / liking.sum(axis=1, keepdims=True) * chance_of_arriving(turns, moves)
    return np.asarray(0.8 * _numbers(enemies, moves) @ shares)
