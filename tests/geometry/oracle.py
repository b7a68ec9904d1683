"""A slow, plain account of the same geometry, sharing no code with the product.

Every shape is convex, so it is known by how far it extends in each direction, which has an exact formula. The
distance between two shapes is the widest slab that fits between them, found here by trying directions.
"""

import math

import numpy as np


def extent(thing, pose, angles):
    """How far a base or template reaches in each direction (radians from the x axis)."""
    x, y, facing = pose
    local = angles - np.radians(facing)
    right, ahead = np.cos(local), -np.sin(local)
    spec = thing.model_dump()
    if "shape" in spec:
        kind, width, length = spec["shape"], spec["width"] / 25.4, spec.get("depth", spec["width"]) / 25.4
    else:
        kind, width, length = (
            spec["kind"],
            spec.get("width", spec.get("diameter")),
            spec.get("length", spec.get("diameter")),
        )
    if kind == "rect":
        own = abs(right) * width / 2 + abs(ahead) * length / 2
    elif kind == "triangle":
        own = np.maximum(0, abs(right) * width / 2 + ahead * length)
    elif kind == "teardrop":
        own = np.maximum(0, ahead * (length - width / 2) + width / 2)
    else:
        own = np.hypot(right * width / 2, ahead * length / 2)
    return own + x * np.cos(angles) + y * np.sin(angles)


def greatest(measure):
    """The largest value over all directions: a coarse look, then closer looks round each of the best peaks."""
    angles = np.linspace(0, math.tau, 720, endpoint=False)
    values = measure(angles)
    peaks = np.flatnonzero((values >= np.roll(values, 1)) & (values >= np.roll(values, -1)))
    best, step = angles[peaks[np.argsort(values[peaks])[-6:]]], math.tau / 720
    for _ in range(4):
        angles = best[:, None] + np.linspace(-step, step, 41)
        best, step = angles[np.arange(len(best)), measure(angles).argmax(axis=1)], step / 20
    return float(measure(best).max())


def separation(a, pose_a, b, pose_b):
    """The gap between two shapes; negative by as much as they overlap."""
    return greatest(lambda angles: -extent(a, pose_a, angles) - extent(b, pose_b, angles + math.pi))


def overhang(template, template_pose, base, base_pose):
    """How far the base sticks out of the template; negative if it is well inside."""
    return greatest(lambda angles: extent(base, base_pose, angles) - extent(template, template_pose, angles))


def pose_at(start, legs, t):
    x, y, facing = start
    for index, leg in enumerate(legs):
        share = min(max(t - index, 0), 1)
        if hasattr(leg, "dx"):
            x, y = x + leg.dx * share, y + leg.dy * share
        else:
            arm = math.hypot(x - leg.about[0], y - leg.about[1])
            angle = math.atan2(y - leg.about[1], x - leg.about[0]) + math.radians(leg.turn * share)
            x, y = leg.about[0] + arm * math.cos(angle), leg.about[1] + arm * math.sin(angle)
            facing += leg.turn * share
    return x, y, facing


def walk(base, start, legs, template, pose):
    """Moments along a move with the separation at each, in steps that shorten as contact is about to change."""
    size = math.hypot(base.width, getattr(base, "depth", base.width)) / 50.8
    for index, leg in enumerate(legs):
        x, y, _ = pose_at(start, legs, index)
        if hasattr(leg, "dx"):
            speed = math.hypot(leg.dx, leg.dy)
        else:
            speed = math.radians(abs(leg.turn)) * (math.dist((x, y), leg.about) + size)
        share = 0.0
        while share < 1:
            apart = separation(base, pose_at(start, legs, index + share), template, pose)
            yield index + share, apart
            share += max(abs(apart), 0.1) / max(speed, 1e-9)
    yield len(legs), separation(base, pose_at(start, legs, len(legs)), template, pose)


def points_on(base, pose, count):
    """Points round the edge of a base, and its centre."""
    x, y, facing = pose
    angles = np.linspace(0, math.tau, count, endpoint=False)
    across, along = np.cos(angles), np.sin(angles)
    if base.shape == "rect":
        across, along = np.array([across, along]) / np.maximum(abs(across), abs(along))
    across, along = across * base.width / 50.8, along * getattr(base, "depth", base.width) / 50.8
    cos, sin = math.cos(math.radians(facing)), math.sin(math.radians(facing))
    return np.array([(x, y), *zip(x + across * cos - along * sin, y + across * sin + along * cos, strict=True)])


def free_lines(starts, ends, eye, top, walls, margin=0.0):
    """For each line, whether it passes beside or over every wall (two ends and a height) by the margin."""
    free = np.ones(len(starts), dtype=bool)
    rx, ry = (ends - starts).T
    for (ax, ay), (bx, by), height in walls:
        sx, sy, qx, qy = bx - ax, by - ay, ax - starts[:, 0], ay - starts[:, 1]
        with np.errstate(all="ignore"):
            along_line, along_wall = (
                (qx * sy - qy * sx) / (rx * sy - ry * sx),
                (qx * ry - qy * rx) / (rx * sy - ry * sx),
            )
            crossed = (abs(along_line - 0.5) <= 0.5 + margin) & (abs(along_wall - 0.5) <= 0.5 + margin)
            free &= ~(crossed & (eye + (top - eye) * along_line <= height + margin))
    return free
