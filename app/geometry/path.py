"""Where a move has got to. A moment is a leg's index plus the fraction of that leg done."""

import math
from collections.abc import Sequence

from app.geometry.bearings import normalised, turned
from app.geometry.outline import base_outline, farthest
from app.geometry.parts import CONTACT
from app.geometry.shapes import Base, Leg, Point, Pose, RoundBase, Slide, Turn


def after_leg(pose: Pose, leg: Leg, fraction: float = 1.0) -> Pose:
    if isinstance(leg, Slide):
        return Pose(pose.x + leg.dx * fraction, pose.y + leg.dy * fraction, pose.facing)
    degrees = leg.turn * fraction
    x, y = turned((pose.x, pose.y), degrees, leg.about)
    return Pose(x, y, normalised(pose.facing + degrees))


def pose_at(start: Pose, legs: Sequence[Leg], t: float | None = None) -> Pose:
    """The pose at a moment, or at the end, with its facing in [0, 360)."""
    pose = start
    for leg in legs if t is None else legs_until(legs, t):
        pose = after_leg(pose, leg)
    return Pose(pose.x, pose.y, normalised(pose.facing))


def travelled(base: Base, start: Pose, legs: Sequence[Leg], t: float | None = None) -> float:
    """Inches moved. A turn costs the arc of the outermost corner, or of the centre of a round base."""
    pose, lengths = start, []
    for leg in legs if t is None else legs_until(legs, t):
        lengths.append(_length(base, pose, leg))
        pose = after_leg(pose, leg)
    return math.fsum(lengths)


def moment_after(base: Base, start: Pose, legs: Sequence[Leg], inches: float) -> float | None:
    """The first moment at which the base has travelled so far, or None if the move is shorter."""
    if inches <= 0:
        return 0.0
    pose, left = start, inches
    for index, leg in enumerate(legs):
        length = _length(base, pose, leg)
        if length and left <= length + CONTACT:
            return index + min(left / length, 1.0)
        pose, left = after_leg(pose, leg), left - length
    return None


def legs_until(legs: Sequence[Leg], t: float) -> tuple[Leg, ...]:
    """The part of a move that is done at a moment."""
    index, fraction = _split(legs, t)
    return (*legs[:index], _scaled(legs[index], fraction)) if fraction else tuple(legs[:index])


def legs_from(legs: Sequence[Leg], t: float) -> tuple[Leg, ...]:
    """The part of a move that is still to do at a moment."""
    index, fraction = _split(legs, t)
    return (_scaled(legs[index], 1 - fraction), *legs[index + 1 :]) if fraction else tuple(legs[index:])


def _split(legs: Sequence[Leg], t: float) -> tuple[int, float]:
    index, fraction = divmod(min(max(t, 0), len(legs)), 1)
    return int(index), fraction


def _scaled(leg: Leg, fraction: float) -> Leg:
    if isinstance(leg, Slide):
        return Slide(dx=leg.dx * fraction, dy=leg.dy * fraction)
    return Turn(turn=leg.turn * fraction, about=leg.about)


def _length(base: Base, pose: Pose, leg: Leg) -> float:
    if isinstance(leg, Slide):
        return math.hypot(leg.dx, leg.dy)
    return math.radians(abs(leg.turn)) * _arm(base, pose, leg.about)


def _arm(base: Base, pose: Pose, pivot: Point) -> float:
    if isinstance(base, RoundBase):
        return math.dist((pose.x, pose.y), pivot)
    return farthest(base_outline(base, pose), pivot)
