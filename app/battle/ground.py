"""What the terrain means at a point: height and cover."""

from functools import lru_cache

from app.battle.identity import Same, cached_by_identity
from app.battle.stand import Stand
from app.battle.table import Table
from app.battle.terrain import Cover, Terrain
from app.geometry.outline import Outline, area_outline, contains
from app.geometry.shapes import Point

Areas = list[tuple[Terrain, Outline]]


@cached_by_identity
def areas(terrain: dict[str, Terrain]) -> Areas:
    return [(piece, area_outline(piece.outline)) for piece in terrain.values()]


@cached_by_identity
def _hills(terrain: dict[str, Terrain]) -> Areas:
    return [(piece, area) for piece, area in areas(terrain) if piece.kind == "hill"]


def terrain_at(table: Table, point: Point) -> list[Terrain]:
    return list(_terrain_at(Same(table.terrain), point))


@lru_cache(maxsize=20_000)
def _terrain_at(terrain: Same[dict[str, Terrain]], point: Point) -> tuple[Terrain, ...]:
    return tuple(piece for piece, area in areas(terrain.value) if contains(area, point))


def cover_at(table: Table, point: Point) -> Cover:
    """A stand is in cover when its centre is."""
    covers = {piece.cover for piece in terrain_at(table, point)}
    return "hard" if "hard" in covers else "soft" if "soft" in covers else "none"


def ground_at(table: Table, point: Point) -> float:
    """The height of the ground. Only hills raise it: anything else has to be climbed."""
    return max((hill.height for hill, area in _hills(table.terrain) if contains(area, point)), default=0.0)


def height_after(table: Table, start: Point, z: float, end: Point) -> float:
    """A stand on the ground follows it over hills; one that has climbed or flies keeps its height."""
    return ground_at(table, end) if z == ground_at(table, start) else z


def settled(before: Table, after: Table) -> list[Stand]:
    """The stands that stood on ground which has since risen or sunk, at its new height."""
    grounded = (it for it in after.stands.values() if it.z == ground_at(before, it.point))
    return [stand.but(z=z) for stand in grounded if (z := ground_at(after, stand.point)) != stand.z]
