"""When a moving base sets off a template. The whole base is swept along every slide and turn."""

import math
from collections.abc import Sequence
from itertools import pairwise

import shapely

from app.geometry.bearings import turned
from app.geometry.crossings import GRAZE, crossings
from app.geometry.outline import base_outline, base_reach, gap, touches
from app.geometry.parts import CONTACT, Bounds, Outline, bounds_apart
from app.geometry.path import after_leg, pose_at
from app.geometry.shapes import Base, Leg, Pose, Slide, Trigger


def swept_bounds(base: Base, start: Pose, legs: Sequence[Leg]) -> Bounds:
    """A box that holds the base, and all that touches it, throughout the move. Quick, and often too large."""
    x, y = start.x, start.y
    xs, ys = [x], [y]
    for leg in legs:
        if isinstance(leg, Slide):
            x, y = x + leg.dx, y + leg.dy
            xs.append(x)
            ys.append(y)
            continue
        before, arm = (x, y), math.dist((x, y), leg.about)
        x, y = turned(before, leg.turn, leg.about)
        # Up to half a circle, an arc stays within its bulge of its chord.
        anchors, pad = (
            ((before, (x, y)), arm * (1 - math.cos(math.radians(leg.turn) / 2)))
            if abs(leg.turn) < 180
            else ((leg.about,), arm)
        )
        for anchor_x, anchor_y in anchors:
            xs += (anchor_x - pad, anchor_x + pad)
            ys += (anchor_y - pad, anchor_y + pad)
    reach = base_reach(base) + CONTACT
    return (min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach)


def first_contact(base: Base, start: Pose, legs: Sequence[Leg], target: Outline, rule: Trigger) -> float | None:
    """The moment at which the rule fires, if it does. The base touches the target at that moment."""
    if bounds_apart(swept_bounds(base, start, legs), target.bounds):
        return None
    if rule == "end":
        return float(len(legs)) if touches(base_outline(base, pose_at(start, legs)), target) else None
    if not touches(base_outline(base, start), target):
        return _meeting(base, start, legs, target, 0)
    return 0.0 if rule == "touch" else _return(base, start, legs, target)


def _meeting(base: Base, pose: Pose, legs: Sequence[Leg], target: Outline, first: int) -> float | None:
    """The first contact of a base that is clear at `pose`, where leg `first` begins."""
    reach, room = base_reach(base), 0.0
    for index in range(first, len(legs)):
        leg = legs[index]
        stride = _stride(reach, pose, leg)
        if stride and stride >= room:
            outline = base_outline(base, pose)
            room = gap(outline, target) - CONTACT
            if stride >= room and (found := crossings(outline, leg, target, swept_bounds(base, pose, (leg,)))):
                return index + found[0]
        pose, room = after_leg(pose, leg), room - stride
    return None


def _return(base: Base, pose: Pose, legs: Sequence[Leg], target: Outline) -> float | None:
    """The first contact after coming clear, for a base that starts in contact."""
    reach, hold = base_reach(base), 0.0
    for index, leg in enumerate(legs):
        stride = _stride(reach, pose, leg)
        if stride and stride >= hold:
            outline = base_outline(base, pose)
            hold = _hold(outline, target)
            if stride >= hold:
                found = crossings(outline, leg, target, swept_bounds(base, pose, (leg,)))
                clear = _first_clear(base, pose, leg, target, found)
                if clear is not None:
                    again = next((index + fraction for fraction in found if fraction > clear), None)
                    return again or _meeting(base, after_leg(pose, leg), legs, target, index + 1)
        pose, hold = after_leg(pose, leg), hold - stride
    return None


def _first_clear(base: Base, pose: Pose, leg: Leg, target: Outline, found: list[float]) -> float | None:
    """Contact cannot change between two crossings, so one look settles each stretch."""
    stride, held_until = _stride(base_reach(base), pose, leg), -1.0
    for begins, ends in pairwise((0.0, *found, 1.0)):
        middle = (begins + ends) / 2
        if middle > held_until:
            outline = base_outline(base, after_leg(pose, leg, middle))
            if not touches(outline, target):
                return middle
            held_until = middle + _hold(outline, target) / stride
    return None


def _stride(reach: float, pose: Pose, leg: Leg) -> float:
    """No point of the base travels further than this in the leg. Too little to matter is none."""
    if isinstance(leg, Slide):
        stride = math.hypot(leg.dx, leg.dy)
    else:
        stride = math.radians(abs(leg.turn)) * (math.dist((pose.x, pose.y), leg.about) + reach)
    return stride if stride > GRAZE * GRAZE else 0.0


def _hold(base: Outline, target: Outline) -> float:
    """The base stays in contact until it has moved at least this far: its depth plus the target's at one point."""
    spots = [part.points[0] for part in (*base.parts, *target.parts) if part.radius]
    if not spots:
        shared = shapely.intersection(base.parts[0].core, target.parts[0].core)
        spots = [(x, y) for x, y in shapely.get_coordinates(shapely.centroid(shared))]
    return max([0.0, *(base.depth(spot) + target.depth(spot) for spot in spots)])
