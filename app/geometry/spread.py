"""Coverage of one base by a template at each of many landing spots, for exact odds."""

import math

import numpy as np
from numpy.typing import NDArray

from app.geometry.bearings import spin
from app.geometry.outline import base_outline, base_reach, coverage, shape_outline
from app.geometry.parts import CONTACT, Floats, Outline
from app.geometry.shapes import MM_PER_INCH, Base, Circle, Pose, RoundBase, Shape

NONE, PARTIAL, WHOLE = 0, 1, 2
_GRADES = {None: NONE, "partial": PARTIAL, "whole": WHOLE}
_COMPASS = np.linspace(0, math.tau, 96, endpoint=False)

Grades = NDArray[np.int8]
Flags = NDArray[np.bool_]


def coverage_over(shape: Shape, facing: float, spots: Floats, base: Base, pose: Pose) -> Grades:
    """What `coverage` would say with the template at each spot (n by 2): 0 none, 1 partial, 2 whole."""
    grades = np.zeros(len(spots), dtype=np.int8)
    if not len(spots):
        return grades
    template = shape_outline(shape, Pose(0, 0, facing))
    (x0, y0, x1, y1), reach = template.bounds, base_reach(base) + 2 * CONTACT
    dx, dy = pose.x - spots[:, 0], pose.y - spots[:, 1]
    (near,) = ((dx >= x0 - reach) & (dx <= x1 + reach) & (dy >= y0 - reach) & (dy <= y1 + reach)).nonzero()
    if not len(near):
        return grades
    if isinstance(shape, Circle) and base.shape != "oval":
        grades[near] = _under_circle(shape.diameter / 2, dx[near], dy[near], base, pose.facing)
        return grades
    outline = base_outline(base, pose)
    grades[near], unsure = _by_extents(template, spots[near], outline)
    for index in near[unsure]:
        x, y = spots[index].tolist()
        # An ellipse is slow to draw afresh, so the base is moved instead.
        if shape.kind == "ellipse":
            found = coverage(template, base_outline(base, Pose(pose.x - x, pose.y - y, pose.facing)))
        else:
            found = coverage(shape_outline(shape, Pose(x, y, facing)), outline)
        grades[index] = _GRADES[found]
    return grades


def _under_circle(radius: float, dx: Floats, dy: Floats, base: Base, facing: float) -> Grades:
    half_width = base.width / MM_PER_INCH / 2
    if isinstance(base, RoundBase):
        between = np.hypot(dx, dy)
        nearest, furthest = between - half_width, between + half_width
    else:
        turn, half_depth = spin(facing), base.depth / MM_PER_INCH / 2
        across, along = np.abs(dx * turn.real + dy * turn.imag), np.abs(dy * turn.real - dx * turn.imag)
        nearest = np.hypot(np.maximum(across - half_width, 0), np.maximum(along - half_depth, 0))
        furthest = np.hypot(across + half_width, along + half_depth)
    grades: Grades = np.add(nearest <= radius + CONTACT, furthest <= radius + CONTACT, dtype=np.int8)
    return grades


def _by_extents(template: Outline, spots: Floats, base: Outline) -> tuple[Grades, Flags]:
    """Grades, and which are too close to call, from how far each convex outline extends in many directions.

    They are apart if in some direction the template begins beyond the base's end, and the base is wholly
    covered if in none it ends beyond the template's end.
    """
    angles = np.sort(np.concatenate([_COMPASS, _square_on(template), _square_on(base)]) % math.tau)
    ways = np.array([np.cos(angles), np.sin(angles)])
    base_ends, template_ends = _ends(base, ways), _ends(template, ways)
    contact_ends = base_ends - _ends(template, -ways)
    met, unsure = _within(spots, ways, contact_ends, _doubt(contact_ends, ways))
    whole, nearly = _within(-spots[met], ways, template_ends - base_ends, _doubt(template_ends, ways))
    grades = met.astype(np.int8)
    grades[met] += whole
    unsure[met] |= nearly
    return grades, unsure


def _within(spots: Floats, ways: Floats, ends: Floats, doubt: Floats) -> tuple[Flags, Flags]:
    """Which spots are short of the end in every direction, and which of those only just."""
    beyond = ways.T @ spots.T
    beyond -= (ends * ways).sum(axis=0)[:, None]
    inside = beyond.max(axis=0) <= 2 * CONTACT
    return inside, inside & (beyond > -doubt[:, None]).any(axis=0)


def _square_on(outline: Outline) -> list[float]:
    """The directions at right angles to long straight edges, which leave no doubt along them."""
    corners = outline.parts[0].points
    if not 2 <= len(corners) <= 4:
        return []
    edges = zip(corners, corners[1:] + corners[:1], strict=True)
    return [math.atan2(b[1] - a[1], b[0] - a[0]) + side for a, b in edges for side in (math.pi / 2, -math.pi / 2)]


def _ends(outline: Outline, ways: Floats) -> Floats:
    """The furthest point of the outline in each direction (2 by n)."""
    corners = np.concatenate([part.array for part in outline.parts])
    radii = np.concatenate([np.full(len(part.points), part.radius) for part in outline.parts])
    extents = ways.T @ corners.T
    extents += radii
    best = extents.argmax(axis=1)
    ends: Floats = corners[best].T + ways * radii[best]
    return ends


def _doubt(ends: Floats, ways: Floats) -> Floats:
    """Between each direction and the next, the most by which their corner can stand out from the outline."""
    following = np.arange(1, ways.shape[1] + 1) % ways.shape[1]
    step = ends[:, following] - ends
    heights: Floats = np.minimum((step * ways[:, following]).sum(axis=0), -(step * ways).sum(axis=0))
    return heights + 2 * CONTACT
