"""What the terrain means at a point: height and cover."""

from functools import lru_cache

from app.battle.measure.heights import Relief, TerrainBlock
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.terrain import Cover, Terrain
from app.battle.model.table import Table
from app.core.identity_cache import Same, cached_by_identity
from app.geometry.outline import Outline, area_outline, contains
from app.geometry.shapes import Point

Areas = list[tuple[Terrain, Outline]]


@cached_by_identity
def areas(terrain: dict[str, Terrain]) -> Areas:
    return [(piece, _area(piece.outline)) for piece in terrain.values()]


# When one piece changes, as a door does, the others keep their outlines and all that was worked out for them.
_area = lru_cache(maxsize=4096)(area_outline)


@cached_by_identity
def relief(terrain: dict[str, Terrain]) -> Relief:
    return Relief(areas(terrain))


@cached_by_identity
def blocks(terrain: dict[str, Terrain]) -> list[TerrainBlock]:
    """All the terrain that stands above the ground."""
    return [block for piece, area in areas(terrain) if piece.height for block in relief(terrain).blocks(piece, area)]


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
    return relief(table.terrain).ground(point)


def structures_at(table: Table, point: Point) -> list[TerrainBlock]:
    return [block for block in relief(table.terrain).structures if contains(block.area, point)]


def landing_height(table: Table, start: Point, z: float, end: Point) -> float:
    """Where something that is flung from a height comes to rest: on a floor or roof no higher, or on the ground."""
    floors = [min(z, block.top) for block in structures_at(table, end)] if z > ground_at(table, start) else []
    return max([ground_at(table, end), *floors])


def height_after(table: Table, start: Point, z: float, end: Point) -> float:
    """A stand on the ground follows it over hills; one that has climbed or flies keeps its height."""
    return _following(z, ground_at(table, start), ground_at(table, end))


def settled(before: Table, after: Table) -> list[Stand]:
    """The stands whose ground, or whose building, has since risen or sunk, at their new heights."""
    return [it.replace(z=z) for it in after.stands.values() if (z := _settled(before, after, it)) != it.z]


def _settled(before: Table, after: Table, stand: Stand) -> float:
    was, now = ground_at(before, stand.point), ground_at(after, stand.point)
    if stand.z > was:
        rebuilt = {block.piece.id: block for block in structures_at(after, stand.point)}
        for old in structures_at(before, stand.point):
            if stand.z <= old.top and (new := rebuilt.get(old.piece.id)):
                return max(new.top if stand.z == old.top else min(stand.z + (new.foot - old.foot), new.top), now)
    return stand.z if was == now else _following(stand.z, was, now)


def _following(z: float, was: float, now: float) -> float:
    """No stand is left inside a hill. One that was put below the table, as in a tunnel, stays there."""
    return z if z < 0 else now if z <= was else max(z, now)
