"""The levels of play. They differ in how far they look and how much they search, never in dice or knowledge."""

from dataclasses import dataclass
from typing import Literal, get_args

from app.battle.model.seats import Level as Level

# `random` picks evenly among the listed actions. It is a yardstick for simulations.
AnyLevel = Level | Literal["random"]

LEVELS: tuple[Level, ...] = get_args(Level)
ALL_LEVELS: tuple[AnyLevel, ...] = (*LEVELS, "random")


@dataclass(frozen=True, slots=True)
class Skill:
    # The directions tried for each move. More than 8 made it play worse.
    directions: int
    # A unit picks what to shoot at or charge among so many of the nearest enemy units. With None, among all.
    targets: int | None
    # The targets of each unit whose exact odds are compared.
    previews: int
    # Whether it looks beyond what is nearest, and thinks of the enemy's next turn: their fire, where they will move,
    # and which ground they can reach.
    foresees: bool
    # Whether it looks at single stands: where a template catches most, which enemies threaten most, and where each of
    # its own has cover and room. It also tries a weapon's options, keeps fire for the enemy's move and shifts missions.
    thorough: bool


SKILLS: dict[Level, Skill] = {
    "recruit": Skill(4, targets=1, previews=1, foresees=False, thorough=False),
    "regular": Skill(8, targets=2, previews=1, foresees=True, thorough=False),
    "veteran": Skill(8, targets=None, previews=4, foresees=True, thorough=True),
}
