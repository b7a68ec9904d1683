"""Laying a round template over as many of a unit's models as it can touch."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from app.battle.measure.ranges import TOLERANCE
from app.battle.model.pieces.stand import Stand
from app.battle.model.unit import unit_key
from app.geometry.outline import base_reach
from app.rules.conditions.situation import Party

# Spots are tried among so many models, from the one aimed at outward.
_MOST_MODELS = 40


class TemplateSpot(NamedTuple):
    # Of the unit's own models. At least 1.
    touched: int
    # The stands of its side's other units that are touched too.
    neighbours: tuple[Stand, ...] = ()


@lru_cache(maxsize=32)
def best_spot(party: Party, diameter: float) -> TemplateSpot:
    """It may touch none of the attacker's stands. Each base counts as the circle round it.

    Of spots that are as good, it takes the one with most neighbours.
    """
    models = party.stands[:_MOST_MODELS]
    side, unit = models[0].side, unit_key(models[0])
    others = [it for it in party.table.in_play() if not it.hidden and (it.side, unit_key(it)) != (side, unit)]
    stands, count = [*models, *others], len(models)
    is_friend = np.array([it.side != side for it in stands])
    centres = np.array([complex(*it.point) for it in stands])
    # Friends are to be missed, so their circles are a little wider.
    radii = np.array([base_reach(it.base) + diameter / 2 for it in stands]) + 4 * TOLERANCE * is_friend
    is_near = (np.abs(centres[:, None] - centres[:count]) <= radii[:, None] + radii[:count]).any(axis=1)
    near = np.flatnonzero(is_near)[: 2 * _MOST_MODELS]
    centres, radii, is_friend = centres[near], radii[near], is_friend[near]
    # The best spot is a centre, or a point where two of the circles cross.
    between = centres - centres[:, None]
    apart = np.maximum(np.abs(between), TOLERANCE)
    along = (radii[:, None] ** 2 - radii**2 + apart**2) / (2 * apart)
    across = np.sqrt(np.maximum(radii[:, None] ** 2 - along**2, 0))
    spots = np.append(centres, centres[:, None] + (along + 1j * across) * between / apart)
    gaps = np.abs(spots[:, None] - centres) - radii
    under = gaps[(gaps[:, is_friend] >= -TOLERANCE).all(axis=1)] <= TOLERANCE
    under[:, is_friend] = False
    own = under[:, :count].sum(axis=1)
    if not own.any():
        return TemplateSpot(1)
    best = (own * len(near) + under.sum(axis=1)).argmax()
    return TemplateSpot(int(own[best]), tuple(stands[it] for it in near[under[best]][own[best] :]))
