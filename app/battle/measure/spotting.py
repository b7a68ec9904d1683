"""Which stands are in the enemy's sight, worked out from what was found for an earlier table."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from app.battle.measure.bulk_sight import BulkSight
from app.battle.measure.sight import figure_height, obstacles
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import SIDES, Side
from app.battle.model.table import Table
from app.geometry.bulk.occluders import Occluders
from app.geometry.sight import Obstacle


@dataclass(frozen=True, slots=True)
class Sightings:
    """A cache that a battle carries from state to state.

    It holds all that it rests on, so it can be brought up to date with any table: a later one, an earlier one or one
    seat's. Each stand in sight has a spotter, one enemy that sees it. Any other is hidden from every enemy.
    """

    stands: Mapping[str, Stand] = field(default_factory=dict)
    occluders: Occluders = field(default_factory=lambda: Occluders([]))
    spotting_range: float | None = None
    spotters: Mapping[str, str] = field(default_factory=dict)

    def of(self, table: Table) -> "Sightings":
        """Tests only the pairs in which a stand has moved or lost its spotter, or between which something changed."""
        occluders, changed = self._obstacles_on(table)
        reach = table.setup.spotting_range
        if table.stands is self.stands and not changed and reach == self.spotting_range:
            return self
        reds, blues = (watchers(table, side) for side in SIDES)
        stands, before = [*reds, *blues], self.stands if reach == self.spotting_range else {}
        sight = BulkSight(table, occluders, stands)
        index = {it.id: at for at, it in enumerate(stands)}
        still = np.array([_stands_as(it, before.get(it.id)) for it in stands], dtype=np.bool_)
        hidden = np.array([it.id not in self.spotters for it in stands], dtype=np.bool_)
        spotter = np.array([index.get(self.spotters.get(it.id, ""), -1) for it in stands], dtype=np.intp)

        had = np.flatnonzero(spotter >= 0)
        seen = np.zeros(len(stands), dtype=np.bool_)
        seen[had] = still[had] & still[spotter[had]] & ~sight.passing(had, spotter[had], changed)

        red, blue = np.s_[: len(reds), None], np.s_[None, len(reds) :]
        were_blocked = still[red] & still[blue] & (hidden[red] | hidden[blue])
        first, second = np.nonzero(~(seen[red] & seen[blue]) & (~were_blocked | bool(changed)))
        if len(first):
            doubted, second = ~were_blocked[first, second], second + len(reds)
            doubted[~doubted] = sight.passing(first[~doubted], second[~doubted], changed)
            doubted &= sight.in_range(first, second)
            first, second = first[doubted], second[doubted]
            nearest = np.argsort(sight.apart(first, second))
            for one, other in sight.sighted(first[nearest], second[nearest], seen):
                spotter[one], spotter[other] = other, one
        spotters = {stands[at].id: stands[spotter[at]].id for at in np.flatnonzero(seen).tolist()}
        return Sightings(table.stands, occluders, reach, self.spotters if spotters == self.spotters else spotters)

    def _obstacles_on(self, table: Table) -> tuple[Occluders, list[Obstacle]]:
        """The table's obstacles, and those that have come or gone."""
        old, new = self.occluders.obstacles, obstacles(table)
        if old == new:
            return self.occluders, []
        return Occluders(new), list(set(old) ^ set(new))


NO_SIGHTINGS = Sightings()


def watches(stand: Stand) -> bool:
    """A stand that is hidden on purpose neither spots nor is spotted."""
    return stand.in_play and (stand.unseen or not stand.hidden)


def watchers(table: Table, side: Side) -> list[Stand]:
    return [stand for stand in table.stands.values() if stand.side == side and watches(stand)]


def _stands_as(stand: Stand, was: Stand | None) -> bool:
    return stand is was or (was is not None and watches(was) and _stance(stand) == _stance(was))


def _stance(stand: Stand) -> tuple[object, ...]:
    return stand.x, stand.y, stand.z, stand.facing, stand.side, stand.base, figure_height(stand)
