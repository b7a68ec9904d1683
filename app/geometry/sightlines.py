"""The few lines between two bases that are worth trying when the obvious ones are blocked.

If any line is free, it can be slid and turned until it rests on two things, each a corner of an obstacle or the
edge of a base. Trying every such line therefore finds every gap. Points here are complex numbers.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from app.geometry.outline import touches
from app.geometry.parts import Floats, Outline

Spots = NDArray[np.complex128]

CLEARANCE = 5e-4
"""Inches. Lines pass this far from corners: touching blocks, so that walls which meet leave no chink."""

_ON_LINE = 1e-9
_BATCH = 256
_SAMPLES = 24


def spots_of(coordinates: Floats) -> Spots:
    return np.asarray(coordinates[:, 0] + 1j * coordinates[:, 1], dtype=np.complex128)


def rim_of(outline: Outline) -> Spots:
    """The edge of a base, in order."""
    return spots_of(outline.parts[0].rim)


def resting_lines(a: Outline, b: Outline, obstacles: Sequence[Outline]) -> Iterator[tuple[Spots, Spots]]:
    """Batches of lines, each line given by two of its points."""
    rim_a, rim_b = rim_of(a), rim_of(b)
    yield _common_tangents(rim_a, rim_b)
    corners, before, after = _corners(a, b, obstacles)

    def rests(index: NDArray[np.intp], towards: Spots) -> NDArray[np.bool_]:
        """A line rests on a corner only if both neighbouring corners lie to one side of it."""
        way = (towards - corners[index]).conj()
        sides = (before[index] * way).imag * (after[index] * way).imag
        return np.asarray((way != 0) & (sides >= 0), dtype=np.bool_)

    everything = np.arange(len(corners))
    for first in range(0, len(corners), _BATCH):
        some = everything[first : first + _BATCH]
        index = np.tile(some, 4)
        ends = np.concatenate([*_tangents(corners[some], rim_a), *_tangents(corners[some], rim_b)])
        useful = rests(index, ends)
        rows, columns = some[:, None], everything[None, :]
        one, other = ((rows < columns) & rests(rows, corners[columns]) & rests(columns, corners[rows])).nonzero()
        starts = np.concatenate([corners[index[useful]], corners[some[one]]])
        ends = np.concatenate([ends[useful], corners[other]])
        for at in range(0, len(starts), _BATCH):
            yield starts[at : at + _BATCH], ends[at : at + _BATCH]


def chords(starts: Spots, ends: Spots, a: Outline, b: Outline) -> tuple[Spots, Spots, Spots, Spots]:
    """Where each line that meets both bases does so: the back and front of a, then the front and back of b."""
    real = starts != ends
    starts, ways = starts[real], (ends - starts)[real]
    ways = ways / np.abs(ways)
    (a0, a1), (b0, b1) = _span(starts, ways, rim_of(a)), _span(starts, ways, rim_of(b))
    met = (a0 <= a1) & (b0 <= b1)
    along = np.array([a0, a1, b0, b1])[:, met]
    along = np.where(along[0] + along[1] <= along[2] + along[3], along, along[[1, 0, 3, 2]])
    back_a, front_a, front_b, back_b = starts[met] + along * ways[met]
    return back_a, front_a, front_b, back_b


def lines_over(a: Outline, b: Outline, obstacles: Sequence[Outline]) -> tuple[Spots, Spots]:
    """The lines that pass highest over each straight edge: both ends as far to one side of it as they can be."""
    edges = np.concatenate([_ring(outline)[2] for outline in obstacles])
    edges = np.concatenate([edges, -edges]).conj()[:, None]
    rim_a, rim_b = rim_of(a), rim_of(b)
    return rim_a[(rim_a * edges).imag.argmax(axis=1)], rim_b[(rim_b * edges).imag.argmax(axis=1)]


def lines_all_round(a: Outline, b: Outline) -> tuple[Spots, Spots]:
    """From points all round one base to points all round the other.

    A line that only just clears the top of one obstacle, beside another, need not rest on any two corners. These
    samples look for it, and may miss a sliver of the target.
    """
    starts, ends = (
        np.interp(np.arange(_SAMPLES) * len(rim) / _SAMPLES, np.arange(len(rim) + 1), np.append(rim, rim[0]))
        for rim in (rim_of(a), rim_of(b))
    )
    return np.repeat(starts, _SAMPLES), np.tile(ends, _SAMPLES)


@lru_cache(maxsize=4096)
def _margin(outline: Outline) -> shapely.Geometry:
    grown = shapely.buffer(outline.area, CLEARANCE, cap_style="square", join_style="mitre", mitre_limit=1.5)
    return shapely.get_exterior_ring(grown) or grown


@lru_cache(maxsize=4096)
def _ring(outline: Outline) -> Spots:
    """Three rows: the corners just clear of an obstacle, and the steps from each to the one before and after."""
    corners = spots_of(shapely.get_coordinates(_margin(outline))[:-1])
    return np.array([corners, np.roll(corners, 1) - corners, np.roll(corners, -1) - corners])


def _corners(a: Outline, b: Outline, obstacles: Sequence[Outline]) -> Spots:
    rings = [_ring(outline) for outline in obstacles]
    for base in (a, b):
        # Where an obstacle lies over a base, a line can also rest on the point where their edges cross.
        for outline in (outline for outline in obstacles if touches(outline, base)):
            crossed = spots_of(shapely.get_coordinates(shapely.intersection(_margin(outline), base.area)))
            rings.append(np.array([crossed, 0 * crossed, 0 * crossed]))
    every = np.concatenate(rings, axis=1)
    start, end = complex(*a.centre), complex(*b.centre)
    reach = max(np.abs(rim_of(a) - start).max(), np.abs(rim_of(b) - end).max()) + 4 * CLEARANCE
    share = np.clip(((every[0] - start) / (end - start)).real, 0, 1) if start != end else 0.0
    between: Spots = every[:, np.abs(every[0] - start - share * (end - start)) <= reach]
    return between


def _tangents(points: Spots, rim: Spots) -> tuple[Spots, Spots]:
    """The left and right ends of a convex rim as seen from each point."""
    angles = np.angle((rim - points[:, None]) * (rim.mean() - points[:, None]).conj())
    return rim[angles.argmin(axis=1)], rim[angles.argmax(axis=1)]


def _common_tangents(rim_a: Spots, rim_b: Spots) -> tuple[Spots, Spots]:
    """The two outer and two crossing lines that touch both rims, found by looking back and forth."""
    ends = np.full(4, rim_b.mean())
    for _ in range(12):
        starts = np.where([True, True, False, False], *_tangents(ends, rim_a))
        ends, last = np.where([True, False, True, False], *_tangents(starts, rim_b)), ends
        if (ends == last).all():
            break
    return starts, ends


def _span(starts: Spots, ways: Spots, rim: Spots) -> tuple[Floats, Floats]:
    """How far along each line it enters and leaves a convex rim; it enters at infinity if it misses."""
    local = (np.append(rim, rim[0]) - starts[:, None]) * ways.conj()[:, None]
    aside = np.where(np.abs(local.imag) < _ON_LINE, 0, local.imag)
    line, edge = (aside[:, :-1] * aside[:, 1:] <= 0).nonzero()
    here, there = aside[line, edge], aside[line, edge + 1]
    share = here / np.where(here == there, 1, here - there)
    along = local.real[line, edge] * (1 - share) + local.real[line, edge + 1] * share
    enters, leaves = np.full(len(starts), np.inf), np.full(len(starts), -np.inf)
    np.minimum.at(enters, line, along)
    np.maximum.at(leaves, line, along)
    return enters, leaves
