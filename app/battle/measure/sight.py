"""Range and sight. Only terrain and smoke block sight; stands do not."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from pydantic import Field

from app.battle.measure.ground import areas, blocks, ground_at, relief
from app.battle.model.going import terrain_effects
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Template
from app.battle.model.pieces.terrain import TERRAIN_DEFAULTS, Terrain
from app.battle.model.table import Table
from app.core.identity_cache import Same
from app.core.model import Model
from app.geometry.outline import Outline, gap, point_outline
from app.geometry.shapes import Point
from app.geometry.sight import Figure, Obstacle, can_see, sight

# How tall a stand is unless its profile gives a `height`, in inches.
FIGURE_HEIGHT = 1.0


@dataclass(frozen=True, slots=True)
class RaisedPoint:
    """A spot above the ground, such as on a roof."""

    point: Point
    z: float

    @property
    def outline(self) -> Outline:
        return point_outline(self.point)


Place = Stand | RaisedPoint | Point
# The inches that sight runs through woods, or that it stops at their far edge. With None they only obscure.
Woods = float | Literal["opaque"] | None


class SightLine(Model):
    distance: float = Field(description="Base edge to base edge, on the flat.")
    visible: bool
    result: Literal["clear", "partial", "blocked"]
    by: tuple[str, ...] = Field(description="The terrain and smoke templates in the way.")
    line: tuple[Point, Point]


def distance(a: Place, b: Place) -> float:
    """From base edge, or point, to base edge or point, on the flat."""
    return gap(_outline(a), _outline(b))


def sees(table: Table, looker: Place, target: Place) -> bool:
    return in_sight(table, figure(table, looker), figure(table, target))


def in_sight(table: Table, looker: Figure, target: Figure) -> bool:
    return _in_sight(Same(table.terrain), _smoke(table), _woods(table), looker, target)


@lru_cache(maxsize=10_000)
def _in_sight(
    terrain: Same[dict[str, Terrain]], smoke: tuple[Obstacle, ...], woods: Woods, looker: Figure, target: Figure
) -> bool:
    """The odds ask the same of each branch."""
    return can_see(looker, target, [*_fixed(terrain, woods), *smoke])


def is_obscured(table: Table, looker: Stand, target: Stand) -> bool:
    """Whether terrain or smoke hides any of the target."""
    fixed = Same(_fixed(Same(table.terrain), _woods(table)))
    return bool(fixed.value or _smoke(table)) and _obscured(
        fixed, _smoke(table), figure(table, looker), figure(table, target)
    )


@lru_cache(maxsize=10_000)
def _obscured(fixed: Same[list[Obstacle]], smoke: tuple[Obstacle, ...], looker: Figure, target: Figure) -> bool:
    return sight(looker, target, [*fixed.value, *smoke]).result != "clear"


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
    return [*_fixed(Same(table.terrain), _woods(table)), *_smoke(table)]


def _woods(table: Table) -> Woods:
    ground = terrain_effects(table.rules)
    if ground is None:
        return None
    return ground.sight_in_woods if ground.through_woods else "opaque"


def _smoke(table: Table) -> tuple[Obstacle, ...]:
    return _clouds(Same(table.terrain), Same(table.templates))


@lru_cache(maxsize=1024)
def _clouds(terrain: Same[dict[str, Terrain]], templates: Same[dict[str, Template]]) -> tuple[Obstacle, ...]:
    ground, height = relief(terrain.value).ground, TERRAIN_DEFAULTS["smoke"].height
    return tuple(
        Obstacle(id=cloud.id, outline=cloud.outline, height=ground(cloud.outline.centre) + height, engulfs=True)
        for cloud in templates.value.values()
        if cloud.smoke
    )


@lru_cache(maxsize=1024)
def _fixed(terrain: Same[dict[str, Terrain]], woods: Woods) -> list[Obstacle]:
    whole = {piece.id: area for piece, area in areas(terrain.value)}
    return [
        Obstacle(
            id=piece.id,
            outline=block.area,
            height=block.top,
            opaque=piece.blocks_sight or (piece.kind == "wood" and woods == "opaque"),
            engulfs=piece.kind == "smoke",
            whole=whole[piece.id],
            depth=woods if piece.kind == "wood" and woods != "opaque" else None,
        )
        for block in blocks(terrain.value)
        if (piece := block.piece).blocks_sight or piece.cover != "none" or (piece.kind == "wood" and woods is not None)
    ]


def figure(table: Table, place: Place) -> Figure:
    """A spot on the table is seen if a figure standing there would be."""
    return Figure(outline=_outline(place), z=height_of(table, place), height=figure_height(place))


def figure_height(place: Place) -> float:
    height = place.profile.get("height") if isinstance(place, Stand) else None
    return float(height) if isinstance(height, int | float) and height > 0 else FIGURE_HEIGHT


def height_of(table: Table, place: Place) -> float:
    """Above the table. A bare point is on the ground."""
    return ground_at(table, place) if isinstance(place, tuple) else place.z


def _outline(place: Place) -> Outline:
    return point_outline(place) if isinstance(place, tuple) else place.outline
