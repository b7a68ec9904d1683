"""Coverage of one base by a template at each of many landing spots, for exact odds."""

import math

import numpy as np
from numpy.typing import NDArray

from app.geometry.bearings import spin
from app.geometry.outline import base_outline, base_reach, coverage, shape_outline, shape_reach
from app.geometry.parts import CONTACT, Floats, Outline
from app.geometry.shapes import MM_PER_INCH, Base, Circle, Pose, RoundBase, Shape

NONE, PARTIAL, WHOLE = 0, 1, 2
_GRADES = {None: NONE, "partial": PARTIAL, "whole": WHOLE}
_COMPASS = np.linspace(0, math.tau, 128, endpoint=False)

Grades = NDArray[np.int8]


def coverage_over(shape: Shape, facing: float, spots: Floats, base: Base, pose: Pose) -> Grades:
    """What `coverage` would say with the template at each spot (n by 2): 0 none, 1 partial, 2 whole."""
    grades = np.zeros(len(spots), dtype=np.int8)
    if not len(spots):
        return grades
    dx, dy = spots[:, 0] - pose.x, spots[:, 1] - pose.y
    reach = shape_reach(shape) + base_reach(base) + 2 * CONTACT
    (near,) = (dx * dx + dy * dy <= reach * reach).nonzero()
    if not len(near):
        return grades
    if isinstance(shape, Circle) and base.shape != "oval":
        grades[near] = _under_circle(shape.diameter / 2, dx[near], dy[near], base, pose.facing)
        return grades
    outline = base_outline(base, pose)
    grades[near], unsure = _by_extents(shape_outline(shape, Pose(0, 0, facing)), spots[near], outline)
    for index in near[unsure]:
        x, y = spots[index].tolist()
        grades[index] = _GRADES[coverage(shape_outline(shape, Pose(x, y, facing)), outline)]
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


def _by_extents(template: Outline, spots: Floats, base: Outline) -> tuple[Grades, NDArray[np.bool_]]:
    """Grades, and which are too close to call, from how far each convex outline extends in many directions.

    They are apart if in some direction the template begins beyond the base's end, and the base is wholly
    covered if in none it ends beyond the template's end.
    """
    angles = np.sort(np.concatenate([_COMPASS, _square_on(template), _square_on(base)]) % math.tau)
    ways = np.array([np.cos(angles), np.sin(angles)])
    base_ends, template_ends = _ends(base, ways), _ends(template, ways)
    contact_ends = base_ends - _ends(template, -ways)
    shift = spots @ ways
    apart = (shift - (contact_ends * ways).sum(axis=0)).max(axis=1)
    grades = (apart <= 2 * CONTACT).astype(np.int8)
    unsure = (grades > 0) & (apart > -_doubt(contact_ends, ways))
    (met,) = grades.nonzero()
    beyond = (((base_ends - template_ends) * ways).sum(axis=0) - shift[met]).max(axis=1)
    grades[met[beyond <= 2 * CONTACT]] = WHOLE
    unsure[met] |= (beyond <= 2 * CONTACT) & (beyond > -_doubt(template_ends, ways))
    return grades, unsure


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
    best = (ways.T @ corners.T + radii).argmax(axis=1)
    ends: Floats = corners[best].T + ways * radii[best]
    return ends


def _doubt(ends: Floats, ways: Floats) -> float:
    """The most by which the polygon of these extents can stand out from the convex outline inside it."""
    step = np.roll(ends, -1, axis=1) - ends
    return float(np.minimum((step * np.roll(ways, -1, axis=1)).sum(axis=0), -(step * ways).sum(axis=0)).max()) + CONTACT
