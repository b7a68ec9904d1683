"""Obstacles as arrays, so that sight can be judged for many pairs at once. Points are complex numbers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import numpy as np
import shapely

from app.geometry.bulk.figures import MARGIN, Figures, Flags, Indexes
from app.geometry.parts import Bounds, Floats
from app.geometry.sight import Obstacle
from app.geometry.sightlines import Spots, spots_of

# Corners, and for each edge between them the index of what it belongs to.
Chain = tuple[list[complex], list[int]]

# How many edges of a chain share one entry of the index.
_BUNDLE = 4
# A circle is taken as a polygon inside it, with about so many corners.
_CIRCLE_CORNERS = 32
# The inches by which smoke is drawn in, so that its curves can have fewer corners.
_SMOKE_INSET = 0.02
# Inches, and many times the clearance that `can_see` needs.
_WELL_CLEAR = 0.01


class Edges:
    """The edges of chains, in order. The index is a circle round each bundle of a few."""

    def __init__(self, chains: Iterable[Chain], heights: Floats) -> None:
        starts: list[complex] = []
        ends: list[complex] = []
        owners: list[int] = []
        firsts: list[int] = []
        for corners, owned in chains:
            firsts += range(len(owners), len(owners) + len(owned), _BUNDLE)
            starts += corners[:-1]
            ends += corners[1:]
            owners += owned
        self.starts, self.ends = np.array(starts, dtype=np.complex128), np.array(ends, dtype=np.complex128)
        self.owners = np.array(owners, dtype=np.intp)
        self.heights = heights[self.owners]
        self.carries_on: Flags = self.starts == np.roll(self.ends, 1)
        self._firsts = np.array(firsts, dtype=np.intp)
        self._counts = np.diff(self._firsts, append=len(owners))
        self.centres: Spots = np.add.reduceat(self.starts + self.ends, self._firsts) / (2 * self._counts)
        middles = np.repeat(self.centres, self._counts)
        furthest = np.maximum(np.abs(self.starts - middles), np.abs(self.ends - middles))
        self.radii: Floats = np.maximum.reduceat(furthest, self._firsts)

    def __len__(self) -> int:
        return len(self.owners)

    def unbundled(self, lines: Indexes, bundles: Indexes) -> tuple[Indexes, Indexes]:
        """From lines paired with bundles, the same lines paired with each of their edges."""
        counts = self._counts[bundles]
        skipped = np.repeat(self._firsts[bundles] - (np.cumsum(counts) - counts), counts)
        return np.repeat(lines, counts), skipped + np.arange(len(skipped))


class Occluders:
    """A table's obstacles, indexed."""

    def __init__(self, obstacles: Sequence[Obstacle]) -> None:
        self.obstacles = obstacles
        self._heights = np.array([it.height for it in obstacles], dtype=np.float64)
        self._engulfs = np.array([it.engulfs for it in obstacles], dtype=np.bool_)
        self._boxes = shapely.STRtree(shapely.box(*np.array([it.outline.bounds for it in obstacles]).reshape(-1, 4).T))
        self._wholes = shapely.STRtree([(it.whole or it.outline).area for it in obstacles])
        self.walls = Edges(_chains(obstacles), self._heights)
        woods = [it for it in obstacles if it.depth is not None]
        clouds = (it for it in obstacles if it.engulfs and it.opaque)
        inset = ((it.height, shapely.buffer(it.outline.area, -_SMOKE_INSET)) for it in clouds)
        # The rims of areas that stop a line once it has run so many inches in them.
        self.thickets = [
            (_rims((it.height, it.outline.area) for it in woods), max((it.depth or 0 for it in woods), default=0)),
            (_rims((height, shapely.simplify(area, _SMOKE_INSET / 2)) for height, area in inset), 0.0),
        ]

    def within(self, a: Bounds, b: Bounds) -> list[Obstacle]:
        """Those that reach into the box round two others, in their own order."""
        left, top, right, bottom = min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
        found = self._boxes.query(shapely.box(left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN))
        return [self.obstacles[at] for at in sorted(found.tolist())]

    def clear_of(self, line: Spots) -> bool:
        """Whether a line passes so far from every obstacle that `can_see` is sure to find one like it."""
        return not len(self._wholes.query(shapely.linestrings(line.real, line.imag), "dwithin", _WELL_CLEAR))

    def sparing(self, figures: Figures) -> Flags:
        """For each figure and obstacle, whether the figure may stand on it or in it, and so see past it."""
        spared = np.zeros((len(figures.centre), len(self.obstacles)), dtype=np.bool_)
        points = np.asarray(shapely.points(figures.centre.real, figures.centre.imag))
        figure, obstacle = self._wholes.query(points, "dwithin", figures.reach + MARGIN)
        inside = shapely.dwithin(points[figure], self._wholes.geometries[obstacle], MARGIN)
        on_top = figures.z[figure] >= self._heights[obstacle] - MARGIN
        spared[figure, obstacle] = (inside | on_top) & ~self._engulfs[obstacle]
        return spared


def circles_near(starts: Spots, ends: Spots, widths: Floats, centres: Spots, radii: Floats) -> tuple[Indexes, Indexes]:
    """Each line, in order, with each circle that reaches the rectangle which runs that far beside and beyond it."""
    lengths = np.abs(ends - starts)
    backs = np.where(lengths > 0, (ends - starts).conj(), 1) / np.where(lengths > 0, lengths, 1)
    aside = np.multiply.outer(backs.imag, centres.real)
    aside += np.multiply.outer(backs.real, centres.imag)
    aside -= (starts * backs).imag[:, None]
    np.abs(aside, out=aside)
    aside -= radii
    line, circle = np.divmod(np.flatnonzero(aside <= widths[:, None] + MARGIN), max(len(radii), 1))
    half = lengths[line] / 2
    along = ((centres[circle] - starts[line]) * backs[line]).real - half
    beside = np.abs(along) <= half + radii[circle] + widths[line] + MARGIN
    return line[beside], circle[beside]


def _chains(obstacles: Sequence[Obstacle]) -> Iterator[Chain]:
    """The rims of opaque areas, and walls joined end to end. A ring goes one edge past its start, to close it."""
    walls: list[tuple[complex, complex, int]] = []
    for owner, obstacle in enumerate(obstacles):
        for part in obstacle.outline.parts if obstacle.opaque else ():
            if len(part.points) == 2:
                walls.append((complex(*part.points[0]), complex(*part.points[1]), owner))
            else:
                step = max(len(part.rim) // _CIRCLE_CORNERS, 1) if part.radius else 1
                ring = spots_of(part.rim[::step]).tolist()
                yield [*ring, *ring[:2]], [owner] * (len(ring) + min(len(ring), 2) - 1)
    yield from _joined(walls)


def _joined(walls: Sequence[tuple[complex, complex, int]]) -> Iterator[Chain]:
    """A chain takes the straightest way on. It ends with the first wall that is in a chain already, to overlap that."""
    ways: defaultdict[complex, dict[int, complex]] = defaultdict(dict)
    for start, end, owner in walls:
        ways[start][owner], ways[end][owner] = end, start
    taken: set[int] = set()
    for start, end, owner in walls:
        if owner in taken:
            continue
        taken.add(owner)
        corners, owners = [start, end], [owner]
        for _ in range(2):
            while len(onward := ways[here := corners[-1]]) > 1:
                back = (here - corners[-2]).conjugate()
                _, best = max((((to - here) * back).real / abs(to - here), key) for key, to in onward.items())
                corners.append(onward[best])
                owners.append(best)
                if best in taken:
                    break
                taken.add(best)
            corners.reverse()
            owners.reverse()
        yield corners, owners


def _rims(areas: Iterable[tuple[float, shapely.Geometry]]) -> Edges:
    """Ground in two areas goes to the taller. Every ring runs with the inside to its left."""
    heights: list[float] = []
    chains: list[Chain] = []
    taken: shapely.Geometry = shapely.Polygon()
    tallest_first = sorted((it for it in areas if shapely.area(it[1])), key=lambda it: -it[0])
    for height, alike in groupby(tallest_first, key=lambda it: it[0]):
        whole = shapely.union_all([area for _, area in alike])
        for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shapely.difference(whole, taken)))):
            corners = spots_of(shapely.get_coordinates(ring)).tolist()
            chains.append((corners, [len(heights)] * (len(corners) - 1)))
        heights.append(height)
        taken = shapely.union(taken, whole)
    return Edges(chains, np.array(heights, dtype=np.float64))
