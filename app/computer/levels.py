"""The levels of play. They differ in how far they look, how much they search and how hard they press.

They never differ in dice or knowledge.
"""

from dataclasses import dataclass
from typing import Literal, get_args

from app.battle.model.seats import Level as Level

# `random` picks evenly among the listed actions. It is a yardstick for simulations.
AnyLevel = Level | Literal["random"]

LEVELS: tuple[Level, ...] = get_args(Level)
ALL_LEVELS: tuple[AnyLevel, ...] = (*LEVELS, "random")


@dataclass(frozen=True, slots=True)
class Weights:
    """What a position is judged by."""

    # Beside 1 for a shot this turn: the enemy's reply, a shot next turn, and close combat.
    caution: float
    next_turn: float
    blows: float
    # Of a task's pull: for each turn nearer to its ground.
    progress: float
    # Of a unit's worth: the pull of the enemy when it has no ground to take, and what a gun must gain to be moved.
    hunt: float
    gun_move: float


_WARY = Weights(caution=0.8, next_turn=0.5, blows=1.0, progress=0.15, hunt=1.2, gun_move=0.15)
_BOLD = Weights(caution=0.4, next_turn=0.7, blows=1.7, progress=0.22, hunt=2.4, gun_move=1.0)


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
    # Whether it looks at single stands: where a template catches most, which enemies threaten most, which have hits
    # yet to be checked, and where each of its own has cover and room. It also tries a weapon's options, keeps fire for
    # the enemy's move, shifts missions, plans on running and counts the ground that a last charge gives up.
    thorough: bool
    weights: Weights


SKILLS: dict[Level, Skill] = {
    "recruit": Skill(4, targets=1, previews=1, foresees=False, thorough=False, weights=_WARY),
    "regular": Skill(8, targets=2, previews=1, foresees=True, thorough=False, weights=_WARY),
    "veteran": Skill(8, targets=None, previews=4, foresees=True, thorough=True, weights=_BOLD),
}
