"""A stand: one base with its figures."""

from functools import lru_cache
from operator import not_
from typing import Annotated, Literal, Self

from pydantic import Field

from app.battle.model.pieces.datasheet import Carried, Label
from app.battle.model.pieces.look import Look
from app.battle.model.pieces.thing import Thing
from app.battle.model.seats import Side
from app.core.values import Counters, Id, Memory, Name, Profile, Statuses
from app.geometry.outline import Outline, base_outline
from app.geometry.shapes import Base, Degrees, Inches, Pose

StandKind = Literal[
    "infantry",
    "machine-gun",
    "mortar",
    "gun",
    "command",
    "observer",
    "cavalry",
    "vehicle",
    "tank",
    "walker",
    "hero",
    "wizard",
    "monster",
    "engine",
    "blind",
]
Distance = Annotated[float, Field(ge=0, le=1e12)]


class Stand(Thing):
    side: Side
    name: Name
    unit: Name | None = Field(None, description="Stands of one side with the same unit name are a unit.")
    kind: StandKind = "infantry"
    look: Look | None = Field(None, exclude_if=not_, description="Its figure, if not the usual one for its kind.")
    base: Base
    x: Inches
    y: Inches
    z: Inches = 0.0
    facing: Degrees = 0.0
    profile: Profile = Field(default_factory=dict)
    picture: Id | None = None
    removed: bool = False
    status: Statuses = ()
    counters: Counters = Field(default_factory=dict, description="`wounds` counts the wounds taken.")
    memory: Memory = Field(default_factory=dict)
    unseen: bool = Field(False, description="Hidden only because no enemy can see it, in double-blind play.")
    reserve: bool = False
    aboard: Id | None = Field(None, description="The stand that carries it.")
    moved: Distance = Field(0.0, description="Inches moved this turn.")
    tidy: Distance = Field(0.0, description="Inches of tidying up left from its last move.")
    met: tuple[Id, ...] = Field((), description="The templates that its last move set off.")
    datasheet: Id | None = Field(None, exclude_if=not_, description="Its unit's, as a key of the table's `datasheets`.")
    statline: Label | None = Field(None, exclude_if=not_, description="Its line of the datasheet, if not the first.")
    wargear: Carried = Field(default_factory=dict, exclude_if=not_)

    def model_post_init(self, context: object, /) -> None:
        """Stands are most of a server's memory, so they share what they can."""
        object.__setattr__(self, "__pydantic_fields_set__", _FIELDS)
        fields = self.__dict__
        fields["base"] = _shared_base(type(self.base), *self.base.__dict__.items())
        for name in ("profile", "counters", "memory", "wargear"):
            fields[name] = fields[name] or _EMPTY

    def revealed(self) -> Self:
        return self.replace(hidden=False, unseen=False)

    @property
    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.facing)

    @property
    def point(self) -> tuple[float, float]:
        return self.x, self.y

    @property
    def outline(self) -> Outline:
        return base_outline(self.base, self.pose)

    @property
    def in_play(self) -> bool:
        """Whether it stands on the table, where it can see, be seen and be hit."""
        return not (self.removed or self.reserve or self.aboard)


_FIELDS = set(Stand.model_fields)
_EMPTY: dict[str, object] = {}


@lru_cache(maxsize=1024)
def _shared_base(kind: type[Base], *fields: tuple[str, object]) -> Base:
    return kind.model_validate(dict(fields))
