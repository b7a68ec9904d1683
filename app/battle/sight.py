"""Range and sight. Only terrain and smoke block sight; stands do not."""

from functools import lru_cache
from typing import Literal

from pydantic import Field

from app.battle.ground import areas, ground_at
from app.battle.identity import Same, cached_by_identity
from app.battle.stand import Stand
from app.battle.table import Table
from app.battle.template import Template
from app.battle.terrain import NATURES, Terrain
from app.geometry.outline import gap, point_outline
from app.geometry.shapes import Model, Point
from app.geometry.sight import Figure, Obstacle, can_see, sight

# How tall a stand is unless its profile gives a `height`, in inches.
FIGURE_HEIGHT = 1.0

Place = Stand | Point


class SightLine(Model):
    distance: float = Field(description="Base edge to base edge, on the flat.")
    visible: bool
    result: Literal["clear", "partial", "blocked"]
    by: tuple[str, ...] = Field(description="The terrain and smoke templates in the way.")
    line: tuple[Point, Point]


def distance(a: Place, b: Place) -> float:
    """From base edge, or point, to base edge or point, on the flat."""
    first, second = (place.outline if isinstance(place, Stand) else point_outline(place) for place in (a, b))
    return gap(first, second)


def sees(table: Table, looker: Place, target: Place) -> bool:
    return in_sight(table, figure(table, looker), figure(table, target))


def in_sight(table: Table, looker: Figure, target: Figure) -> bool:
    return _in_sight(Same(table.terrain), _smoke(table.templates), looker, target)


@lru_cache(maxsize=50_000)
def _in_sight(terrain: Same[dict[str, Terrain]], smoke: tuple[Obstacle, ...], looker: Figure, target: Figure) -> bool:
    """The odds ask the same of each branch, and double-blind play of every pair after every move."""
    return can_see(looker, target, [*_fixed(terrain.value), *smoke])


def sight_between(table: Table, looker: Place, target: Place) -> SightLine:
    seen = sight(figure(table, looker), figure(table, target), obstacles(table))
    return SightLine(
        distance=distance(looker, target),
        visible=seen.result != "blocked",
        result=seen.result,
        by=seen.by,
        line=seen.line,
    )


def obstacles(table: Table) -> list[Obstacle]:
    return [*_fixed(table.terrain), *_smoke(table.templates)]


@cached_by_identity
def _smoke(templates: dict[str, Template]) -> tuple[Obstacle, ...]:
    return tuple(
        Obstacle(id=cloud.id, outline=cloud.outline, height=NATURES["smoke"].height, opaque=True, engulfs=True)
        for cloud in templates.values()
        if cloud.smoke
    )


@cached_by_identity
def _fixed(terrain: dict[str, Terrain]) -> list[Obstacle]:
    return [
        Obstacle(
            id=piece.id, outline=area, height=piece.height, opaque=piece.blocks_sight, engulfs=piece.kind == "smoke"
        )
        for piece, area in areas(terrain)
        if piece.height > 0 and (piece.blocks_sight or piece.cover != "none")
    ]


def figure(table: Table, place: Place) -> Figure:
    """A spot on the table is seen if a figure standing there would be."""
    if not isinstance(place, Stand):
        return Figure(outline=point_outline(place), z=ground_at(table, place), height=FIGURE_HEIGHT)
    height = place.profile.get("height")
    tall = float(height) if isinstance(height, int | float) and height > 0 else FIGURE_HEIGHT
    return Figure(outline=place.outline, z=place.z, height=tall)
