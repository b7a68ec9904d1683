"""How far stands get over the ground, and the way round what they cannot cross."""

from functools import lru_cache

import numpy as np
import shapely

from app.battle.measure.ground import areas
from app.battle.model.going import GroundRules, ground_rules, terrain_effects
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Footprint
from app.battle.model.pieces.terrain import Terrain
from app.battle.model.table import Table
from app.battle.movement.going import Ground, Patch, ground_for
from app.computer.judgement.grid import Floats, Grid, Spots, inside, shape_of
from app.computer.judgement.hazards import footprint_of
from app.core.identity_cache import Same, cached_by_identity

# Dangerous going draws a warning, so the computer keeps out of it too.
_BARRED = ("impassable", "dangerous")
# A way that crosses barred ground is still a way, at this cost for each inch, so that every goal has a direction.
_BARRED_RATE = 60.0
# What an inch of a known minefield adds to a way, so that it is gone round if it can be.
_MINED_RATE = 6.0
# Inches between the samples of a straight move.
_STEP = 0.25
_NEIGHBOURS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]

Mines = tuple[Footprint, ...]


class Routes:
    """For one kind of mover."""

    def __init__(self, fine: Grid, coarse: Grid, ground: Ground, rules: GroundRules, mines: Mines) -> None:
        self.is_open, self._fine, self._coarse = not (ground.patches or mines), fine, coarse
        self._rates = self._rate_map(fine, ground, rules, margin=0.3 * fine.cell)
        self._coarse_rates = self._rate_map(coarse, ground, rules, margin=0.45 * coarse.cell)
        for field in mines:
            self._coarse_rates += _MINED_RATE * inside(shape_of(field.outline, 1.0), coarse.centres)
        self._detours: dict[int, Floats] = {}

    def reach(self, starts: Spots, directions: Spots, inches: float) -> Floats:
        """How far each straight move gets on so many inches of movement. A stand may leave barred ground."""
        starts, directions = np.broadcast_arrays(starts, directions)
        if self.is_open:
            return np.full(starts.shape, inches)
        count = min(int(inches / min(self._rates.min(), 1) / _STEP) + 1, 100)
        step = inches / min(self._rates.min(), 1) / count
        rates = self._rates[self._fine.cells(starts[..., None] + directions[..., None] * step * np.arange(count + 1))]
        leaving = np.cumprod(rates == _BARRED_RATE, axis=-1).astype(bool)
        costs = np.where(leaving, 2.0, np.where(rates == _BARRED_RATE, np.inf, rates))
        affordable = np.cumsum(np.maximum(costs[..., 1:], costs[..., :-1]), axis=-1) * step <= inches + 1e-9
        return np.asarray(((affordable & ~leaving[..., 1:]) * np.arange(1, count + 1)).max(axis=-1) * step)

    def detour(self, spots: Spots, goal: complex) -> Floats:
        """The inches that the ground adds to the way from each spot to the goal."""
        if self.is_open:
            return np.zeros(spots.shape)
        key = int(self._coarse.cells(np.array([goal]))[0])
        if key not in self._detours:
            self._detours[key] = self._detour_map(key)
        return self._detours[key][self._coarse.cells(spots)]

    def _detour_map(self, goal: int) -> Floats:
        grid, rates = self._coarse, self._coarse_rates
        offsets = grid.centres - grid.centres[goal]
        across, down = abs(offsets.real), abs(offsets.imag)
        direct = np.maximum(across, down) + (2**0.5 - 1) * np.minimum(across, down)
        # A goal in barred ground is reached by getting as near to it as can be.
        free = rates < _BARRED_RATE
        nearest = direct[free].min() if free.any() else 0.0
        ends = np.where(direct <= nearest + grid.cell, direct, np.inf)
        return np.asarray(_spread(grid, rates, ends) - direct)

    @staticmethod
    def _rate_map(grid: Grid, ground: Ground, rules: GroundRules, margin: float) -> Floats:
        rates, centres = np.zeros(len(grid.centres)), grid.centres
        shape: shapely.Geometry
        for patch in ground.patches:
            if patch.going in _BARRED:
                rate, shape = _BARRED_RATE, shapely.buffer(patch.shape, margin, quad_segs=2)
            elif patch.going == "obstacle":
                shape = shapely.buffer(patch.shape, margin, quad_segs=2)
                rate = 1 + rules.obstacle / max(2 * shapely.area(shape) / shapely.length(shape), grid.cell)
            else:
                rate, shape = rules.rate(patch.going), patch.shape
            np.maximum(rates, inside(shape, centres) * rate, out=rates)
        return np.where(rates, rates, 1.0)


def _spread(grid: Grid, rates: Floats, ends: Floats) -> Floats:
    """The cost of the cheapest way from each cell to any that has a finite cost in `ends`."""
    shape = (grid.rows, grid.columns)
    padded, padded_rates = np.pad(ends.reshape(shape), 1, constant_values=np.inf), np.pad(rates.reshape(shape), 1)
    costs, steps = padded[1:-1, 1:-1], []
    for down, across in _NEIGHBOURS:
        beside = np.s_[1 + down : 1 + down + grid.rows, 1 + across : 1 + across + grid.columns]
        steps.append((padded[beside], padded_rates[beside] * grid.cell * np.hypot(down, across)))
    while True:
        before = costs.copy()
        for neighbour, step in steps:
            np.minimum(costs, neighbour + step, out=costs)
        if np.array_equal(before, costs):
            return costs.ravel()


def routes_for(table: Table, stand: Stand) -> Routes:
    grids = Grid.over(table, 0.5, 160), Grid.over(table, 1.0, 80)
    lasting = (it for it in table.templates.values() if it.weapon and it.trigger != "end" and it.until is None)
    mines = tuple(footprint_of(it) for it in lasting if it.trigger)
    rules = ground_rules(table.rules)
    drives = rules.moves_as.get(stand.kind) in ("wheels", "tracks")
    ground = _houses(table.terrain) if drives and not terrain_effects(table.rules) else ground_for(table, stand)
    return _routes(*grids, ground, Same(rules), mines)


@cached_by_identity
def _houses(terrain: dict[str, Terrain]) -> Ground:
    """Where the rules leave terrain to the players, no player would drive through these."""
    houses = [(piece, area.area) for piece, area in areas(terrain) if piece.kind in ("building", "bunker")]
    return Ground([Patch(piece, "impassable", shape) for piece, shape in houses])


@lru_cache(maxsize=32)
def _routes(fine: Grid, coarse: Grid, ground: Ground, rules: Same[GroundRules], mines: Mines) -> Routes:
    return Routes(fine, coarse, ground, rules.value, mines)
