"""One side's view of the battle, for one decision."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random

import numpy as np

from app.battle.commands.fire import Fire
from app.battle.model.phase_order import current_phase
from app.battle.model.pieces.marker import Marker
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import Side, enemy_of
from app.battle.model.table import Table
from app.battle.model.unit import by_unit, unit_key
from app.computer.judgement.field_of_fire import FieldOfFire, field_of_fire
from app.computer.judgement.firepower import PER_INCH, RANGES, firepower_under
from app.computer.judgement.grid import Floats, Spots, heading, point_of
from app.computer.judgement.harm import lost_on_activation
from app.computer.judgement.stakes import Site, Stakes
from app.computer.judgement.tasks import Task, assign, nearest_sites
from app.computer.judgement.troops import Troops, stand_types
from app.computer.levels import Skill
from app.geometry.outline import shape_reach
from app.rules.artillery.called_fire import CalledFire
from app.rules.core.weapon import Weapon, is_time_for
from app.rules.listing.checking import Checker
from app.rules.listing.surroundings import Surroundings

# Added to an enemy's worth, as shares of it: for a unit that has lost all but the last of its stands, and for a
# stand on ground that decides the battle.
_FINISHING, _ON_A_SITE = 0.4, 0.5
# What an enemy could destroy counts for so many times its worth, over so many turns at most, up to a limit.
_MENACE, _MENACE_TURNS, _MOST_MENACE = 2.0, 3, 8.0
# The share of the first two additions that is kept where that threat is counted too.
_BESIDE_MENACE = 0.35
# The most by which the gain of a move or an aim is varied, as a share of it.
_VARIETY = 0.08
# The radius taken for fire whose size depends on its options.
USUAL_BLAST = 4.0
# Where a side that can find no enemy looks in turn, as shares of the table's width and depth.
_SEARCH = ((0.5, 0.5), (0.25, 0.25), (0.75, 0.25), (0.75, 0.75), (0.25, 0.75))


class Situation:
    def __init__(
        self,
        table: Table,
        side: Side,
        skill: Skill,
        seed: str,
        deadline: float | None = None,
        denied: Sequence[Fire] = (),
    ) -> None:
        self.table, self.side, self.skill, self._seed, self._deadline = table, side, skill, seed, deadline
        self.checker, self.firepower = Checker(table, side, denied), firepower_under(table.rules)
        self.rules = self.checker.rules
        self.phase = current_phase(self.rules.phases, table)
        self.types = stand_types(table)
        self.stakes = Stakes(table, self.types, self.firepower)
        self.own = [self.troops(it) for it in by_unit(table.in_play(side))]
        self.enemies = [self.troops(it) for it in by_unit(table.in_play(enemy_of(side)))]

    def troops(self, stands: Sequence[Stand]) -> Troops:
        worths = np.array([self.stakes.worths[it.id] for it in stands])
        types = [self.types[it.id] for it in stands]
        return Troops(self.table, stands, types, worths, self.firepower, runs=self.skill.thorough)

    @property
    def is_late(self) -> bool:
        return self._deadline is not None and time.monotonic() > self._deadline

    def variety(self, about: str, count: int) -> Floats:
        """Factors near 1 for the gains of some options, so that close choices differ from one battle to the next."""
        chance = Random(f"{self._seed} {about}")
        return np.array([1 + chance.uniform(-_VARIETY, _VARIETY) for _ in range(count)])

    @cached_property
    def priorities(self) -> dict[str, float]:
        """By enemy stand, how many times its worth a hit on it counts for."""
        if not self.skill.foresees:
            return {it.id: 1.0 for foe in self.enemies for it in foe.stands}
        sizes = Counter(map(unit_key, self.table.stands.values()))
        losses = Counter(unit_key(it) for it in self.table.stands.values() if it.removed)
        found: dict[str, float] = {}
        for foe in self.enemies:
            key = unit_key(foe.stands[0])
            there = np.any([abs(foe.spots - it.centre) < it.radius + 2 for it in self.sites], axis=0) * foe.holding
            more = _FINISHING * losses[key] / max(sizes[key] - 1, 1)
            more += _ON_A_SITE * there * (1 + 2 / (1 + self.stakes.turns_left))
            times = 1 + more
            if self.skill.thorough:
                # Squared, because a shot's odds also take the credit for the hits that a stand has already.
                discount = (1 - lost_on_activation(self.table, foe.stands)) ** 2
                times = (1 + _BESIDE_MENACE * more + self._menace(foe)) * discount
            found |= zip(foe.ids, times.tolist(), strict=True)
        return found

    def _menace(self, foe: Troops) -> Floats:
        """What each of its stands could destroy in the next few turns, as a share of its own worth."""
        most = np.zeros(len(foe))
        for troops in self.own:
            gap = max(float(abs(troops.spots[:, None] - foe.spots).min()) - 1, 0)
            here, nearer = (min(int(PER_INCH * it), len(RANGES) - 1) for it in (gap, max(gap - foe.move, min(gap, 2))))
            effects = [self.firepower.effect(it, troops.usual) for it in foe.types]
            reaches = gap <= foe.move + foe.charge
            dealt = [max(it.fire[0, 1, here], it.fire[1, 1, nearer]) + 0.6 * reaches * it.melee for it in effects]
            most = np.maximum(most, np.array(dealt) * troops.worth / len(troops))
        turn = self.table.clock.turn
        yet_to_fire = np.array([it.memory.get(Weapon.used) != turn for it in foe.stands]) * self.enemy_acts_this_turn
        turns = np.minimum(self.stakes.turns_left + yet_to_fire, _MENACE_TURNS)
        # One that is silenced loses only the first of them.
        destroyed = most * np.maximum(turns - 1 + foe.readiness, 0)
        return np.asarray(np.minimum(_MENACE * destroyed / foe.worths, _MOST_MENACE))

    @cached_property
    def enemy_acts_this_turn(self) -> bool:
        return self.comes_later([it.kind for it in self.rules.phases], enemy_of(self.side))

    def nearest_enemies(self, troops: Troops) -> list[Troops]:
        """As many as the level thinks of charging."""
        return sorted(self.enemies, key=lambda it: abs(it.spots - troops.centre).min())[: self.skill.targets]

    @cached_property
    def around(self) -> Surroundings:
        return Surroundings(self.table, self.side)

    @cached_property
    def field(self) -> FieldOfFire:
        return field_of_fire(self.table)

    @cached_property
    def sites(self) -> list[Site]:
        return self.stakes.sites(self.side)

    @cached_property
    def contacts(self) -> list[Marker]:
        """Where enemies that are out of sight were last known to be."""
        return [it for it in self.table.markers.values() if it.kind in ("last-seen", "contact")]

    @cached_property
    def blast(self) -> float:
        """The radius of the largest template that the enemy can bring down. 0 if they have none."""
        enemy, examples = enemy_of(self.side), [it.example for foe in self.enemies for it in set(foe.types)]
        radii = (
            shape_reach(weapon.shape) if weapon.shape else USUAL_BLAST
            for key, weapon in self.rules.weapons.items()
            if (weapon.shape or isinstance(weapon, CalledFire))
            and self.rules.offers_weapon(self.table, enemy, key)
            and (weapon.firer == "none" or any(weapon.carried_by(it, key) for it in examples))
        )
        return min(max(radii, default=0.0), USUAL_BLAST)

    def comes_later(self, kinds: Sequence[str], side: Side) -> bool:
        """Whether the side has a phase of those kinds in what is left of this turn, counting the present one."""
        phases = self.rules.phases
        return any(is_time_for(kinds, it, side) for it in phases[phases.index(self.phase) :])

    @cached_property
    def moving_phases(self) -> list[str]:
        """The kinds of phase in which stands move. With none, they move in any."""
        return [it.kind for it in self.rules.phases if it.kind in ("movement", "activation")]

    def moves_left(self, side: Side) -> int:
        return self.stakes.turns_left + self.comes_later(self.moving_phases, side)

    def task(self, troops: Troops) -> Task:
        pull = self.skill.weights.hunt * troops.worth
        return self._tasks.get(troops) or Task(self._quarry(troops, self.enemies), pull)

    def takes_ground(self, troops: Troops) -> bool:
        return troops in self._tasks

    @cached_property
    def _tasks(self) -> dict[Troops, Task]:
        if not self.skill.foresees:
            return nearest_sites(self.own, self.sites)
        enemy_moves = self.moves_left(enemy_of(self.side))
        return assign(self.own, self.enemies, self.sites, self.stakes.turns_left + 1, enemy_moves)

    @cached_property
    def _enemy_tasks(self) -> dict[Troops, Task]:
        """A guess, from what this side knows."""
        sites = [it for it in self.stakes.sites(enemy_of(self.side)) if not it.secret]
        return assign(self.enemies, self.own, sites, self.stakes.turns_left + 1, self.moves_left(self.side))

    def expected_spots(self, troops: Troops, moves: float) -> Spots:
        """Where a unit of either side is likely to be after so many moves."""
        if troops.is_artillery or not moves:
            return troops.spots
        if troops.side == self.side:
            site = self.task(troops).site
        else:
            site = task.site if (task := self._enemy_tasks.get(troops)) else self._quarry(troops, self.own)
        away = float(site.distance(np.array([troops.centre]))[0])
        inches = min(0.8 * troops.move * moves, away + 1 if away else 0)
        return troops.spots + heading(site.nearest(troops.centre) - troops.centre) * inches

    def expected_table(self, moves: float) -> Table:
        if not moves:
            return self.table
        stands = dict(self.table.stands)
        for troops in (*self.own, *self.enemies):
            stands |= placed(troops.stands, self.expected_spots(troops, moves))
        return self.table.model_copy(update={"stands": stands})

    def _quarry(self, troops: Troops, foes: Sequence[Troops]) -> Site:
        """The ground from which the unit can best hurt an enemy, or else somewhere to look for one."""
        if troops.only_observes and foes:
            return Site("its post", troops.centre, 8.0)
        best = max(self._attacks(troops, foes), key=lambda it: it[0], default=None)
        if best and best[0] > 0:
            return best[1]
        if foes:
            # It can hurt none of them, so it keeps with the others.
            friends = self.own if troops.side == self.side else self.enemies
            return Site("the main body", complex(np.mean([it.centre for it in friends])), 8.0)
        nothing_to_find = self.sites and not (self.table.setup.double_blind or self.contacts)
        if nothing_to_find or (troops.is_artillery and not all(it.is_artillery for it in self.own)):
            return Site("its position", troops.centre, 8.0)
        unchecked = [it for it in self.contacts if abs(complex(it.x, it.y) - troops.centre) > 4]
        if seen := min(unchecked, key=lambda it: abs(complex(it.x, it.y) - troops.centre), default=None):
            return Site(f"where {seen.label or 'the enemy'} was last seen", complex(seen.x, seen.y), 2.0, secret=True)
        size, (across, down) = self.table.setup.table, _SEARCH[(self.table.clock.turn - 1) // 3 % len(_SEARCH)]
        return Site("unsearched ground", complex(across * size.width, down * size.depth), 4.0, secret=True)

    def _attacks(self, troops: Troops, foes: Sequence[Troops]) -> Iterator[tuple[float, Site]]:
        for foe in foes:
            effects = [self.firepower.effect(it, foe.usual) for it in troops.types]
            fire = np.sum([it.fire[0, 1] for it in effects], axis=0) * foe.worth / len(foe)
            blows = sum(it.melee * foe.worth / len(foe) - it.melee_loss * troops.worth / len(troops) for it in effects)
            best = max(float(fire.max()), 0.5 * blows)
            if best > 0:
                good = RANGES[fire >= 0.6 * best]
                radius = 0.9 * float(good.max()) if len(good) else 1.5
                turns = max(abs(foe.centre - troops.centre) - radius, 0) / troops.move
                # Rounded, so that the ways to it are worked out again only when it has moved some way.
                centre = complex(round(foe.centre.real / 2), round(foe.centre.imag / 2)) * 2
                yield best / (1 + turns), Site(foe.name, centre, radius)


def placed(stands: Sequence[Stand], spots: Spots) -> dict[str, Stand]:
    """Copies of the stands, at those spots."""
    points = map(point_of, spots.tolist())
    return {it.id: it.model_copy(update={"x": x, "y": y}) for it, (x, y) in zip(stands, points, strict=True)}
