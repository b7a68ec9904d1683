"""How high terrain stands above the table. A piece's `height` counts from the ground beneath it.

Hills and structures have level tops, measured from the ground under their middles. Of two hills the smaller is
the upper, or the later if they are of a size. Everything else, such as a wall or a wood, follows the ground.
static/js/table/geometry/heights.js has the same rules for the ruler.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import shapely

from app.battle.model.pieces.terrain import Terrain
from app.geometry.outline import Outline, contains, coverage, shared_ground
from app.geometry.parts import bounds_apart
from app.geometry.shapes import Point

# The kinds that have floors to climb to.
STRUCTURES = ("building", "ruin", "bunker")
# A piece that follows the ground is raised by only so many of the hills under it, the highest, to bound sight's work.
_MOST_STEPS = 16
# So few are quicker to go through than to look up in the index.
_FEW_HILLS = 16
# Sums of heights and areas are rounded, so that equal ones compare as equal.
_PLACES = 6


class TerrainBlock(NamedTuple):
    """A piece, or a stretch of one, with a level top."""

    piece: Terrain
    area: Outline
    foot: float

    @property
    def top(self) -> float:
        return round(self.foot + self.piece.height, _PLACES) if self.foot else self.piece.height


class Relief:
    def __init__(self, areas: Iterable[tuple[Terrain, Outline]]) -> None:
        pieces = list(areas)
        hills = [it for it in pieces if it[0].kind == "hill"]
        hills.sort(key=lambda it: -round(float(shapely.area(it[1].area)), _PLACES))
        self._index = shapely.STRtree([area.area for _, area in hills])
        self._hills: list[TerrainBlock] = []
        for piece, area in hills:
            self._hills.append(TerrainBlock(piece, area, self.ground(area.centre)))
        self.structures = [
            TerrainBlock(it, area, self.ground(area.centre)) for it, area in pieces if it.kind in STRUCTURES
        ]
        self._level = {block.piece.id: block for block in (*self._hills, *self.structures)}

    def ground(self, point: Point) -> float:
        if not self._hills:
            return 0.0
        return next((hill.top for hill in self._near((*point, *point)) if contains(hill.area, point)), 0.0)

    def blocks(self, piece: Terrain, area: Outline) -> Iterator[TerrainBlock]:
        """The whole piece at its lowest, and each stretch of it that a hill raises further."""
        if piece.id in self._level:
            yield self._level[piece.id]
            return
        steps = 0
        for hill in self._near(area.bounds):
            lies = coverage(hill.area, area)
            if lies == "whole":
                yield TerrainBlock(piece, area, hill.top)
                return
            if lies:
                yield from (TerrainBlock(piece, stretch, hill.top) for stretch in shared_ground(area, hill.area))
                steps += 1
            if steps == _MOST_STEPS:
                break
        yield TerrainBlock(piece, area, 0.0)

    def _near(self, bounds: tuple[float, float, float, float]) -> list[TerrainBlock]:
        """The hills laid so far that may reach into a box, highest first."""
        if not self._hills:
            return []
        left, top, right, bottom = bounds
        box = left - 0.01, top - 0.01, right + 0.01, bottom + 0.01
        if len(self._hills) <= _FEW_HILLS:
            near = [hill for hill in self._hills if not bounds_apart(hill.area.bounds, box)]
        else:
            found = self._index.query(shapely.box(*box))
            near = [self._hills[at] for at in found[found < len(self._hills)].tolist()]
        return sorted(near, key=lambda it: -it.top)
