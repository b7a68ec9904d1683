"""Who can see whom. A line runs from any part of one base, at eye height, to any part of the other, at its top."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from app.core.time_checks import in_time
from app.geometry.corridor import Corridor
from app.geometry.outline import contains, nearest_points, overlaps, touches
from app.geometry.parts import CONTACT, Outline, Part, bounds_apart
from app.geometry.shapes import Point
from app.geometry.sightlines import Spots, chords, lines_all_round, lines_over, resting_lines, rim_of
from app.geometry.spans import covered, spans


@dataclass(frozen=True)
class Obstacle:
    id: str
    outline: Outline
    height: float
    """Of its top, above the table."""
    opaque: bool = True
    """Otherwise it only obscures, as a wood does."""
    engulfs: bool = False
    """It blocks even for a figure inside it, as smoke does."""
    whole: Outline | None = None
    """The piece of which this is a stretch, such as a wood that runs up a hill."""
    depth: float | None = None
    """For a wood that limits sight: the inches that a line may run through it and all its like."""


@dataclass(frozen=True)
class Figure:
    outline: Outline
    """A base or a point."""
    z: float = 0.0
    height: float = 1.0


@dataclass(frozen=True)
class Sight:
    result: Literal["clear", "partial", "blocked"]
    by: tuple[str, ...]
    """The obstacles in the way, nearest to the looker first."""
    line: tuple[Point, Point]
    """From looker to target: a free line, or the shortest if none is free."""


class _Screen(NamedTuple):
    """An obstacle, and the stretch of any sight line (0 at the looker, 1 at the target) that is not above it."""

    obstacle: Obstacle
    begins: float
    ends: float

    @property
    def tall(self) -> bool:
        return self.begins == 0 and self.ends == 1

    @property
    def reversed(self) -> "_Screen":
        return _Screen(self.obstacle, 1 - self.ends, 1 - self.begins)


def can_see(looker: Figure, target: Figure, obstacles: Sequence[Obstacle]) -> bool:
    """Whether `sight` would find anything but blocked."""
    a, b = looker.outline, target.outline
    solid = [screen for screen in _screens(looker, target, obstacles) if screen.obstacle.opaque]
    if solid and _free_line(a, b, solid) is None:
        return False
    woods = _woods(looker, target, obstacles)
    return not woods or _line_through(a, b, woods, solid) is not None


def sight(looker: Figure, target: Figure, obstacles: Sequence[Obstacle]) -> Sight:
    """Blocked if no line is free; clear if the whole target shows from the looker's centre or either shoulder."""
    a, b = looker.outline, target.outline
    screens = sorted(_screens(looker, target, obstacles), key=lambda screen: -screen.obstacle.outline.depth(a.centre))
    solid = [screen for screen in screens if screen.obstacle.opaque]
    shortest = nearest_points(a, b)
    straight = (np.array([complex(*shortest[0])]), np.array([complex(*shortest[1])]))
    line = shortest if len(_free(*straight, solid)) else _free_line(a, b, solid)
    vantages = Corridor(a, b).vantages
    if line is None:
        cutting = [screen for screen in solid if not len(_free(*straight, [screen]))]
        hiding = [screen for screen in solid if screen in cutting or _hides(screen, vantages[0], b)]
        # One obstacle that is enough by itself is the whole answer.
        enough = next(([screen] for screen in cutting if _free_line(a, b, [screen]) is None), hiding)
        return Sight("blocked", _ids(enough), shortest)
    if woods := _woods(looker, target, obstacles):
        line = _line_through(a, b, woods, solid)
        if line is None:
            return Sight("blocked", _ids(it for it in woods if _hides(it, vantages[0], b)) or _ids(woods), shortest)
    views = [[screen for screen in screens if _hides(screen, vantage, b)] for vantage in vantages]
    return Sight("partial", _ids(views[0]), line) if all(views) else Sight("clear", (), line)


def _woods(looker: Figure, target: Figure, obstacles: Iterable[Obstacle]) -> list[_Screen]:
    """A wood's depth counts against a figure inside it too, so that sight is the same both ways."""
    return list(_screens(looker, target, (replace(it, engulfs=True) for it in obstacles if it.depth is not None)))


def _line_through(
    a: Outline, b: Outline, woods: Sequence[_Screen], solid: Sequence[_Screen]
) -> tuple[Point, Point] | None:
    """A free line that runs through no more wood than sight does.

    It tries the shortest line, one that passes the solid obstacles, one that misses the woods too, and those between
    the centres and shoulders of the bases. They are chosen from the same end whichever figure looks.
    """
    if b.bounds < a.bounds:
        line = _line_through(b, a, [it.reversed for it in woods], [it.reversed for it in solid])
        return line and (line[1], line[0])
    depth = min(it.obstacle.depth or 0.0 for it in woods)
    index = shapely.STRtree([it.obstacle.outline.area for it in woods])

    def first_of(pairs: Sequence[tuple[Point, Point] | None]) -> tuple[Point, Point] | None:
        given = [pair for pair in pairs if pair]
        lines = np.array(given, dtype=np.float64).reshape(-1, 2, 2)
        starts, ends = (lines[:, end, 0] + 1j * lines[:, end, 1] for end in (0, 1))
        below: list[list[tuple[float, float]]] = [[] for _ in given]
        for span in spans(lines, index):
            wood = woods[span.area]
            below[span.line].append((max(span.enters, wood.begins), min(span.leaves, wood.ends)))
        free = _free(starts, ends, solid).tolist()
        return next((given[at] for at in free if covered(below[at]) * math.dist(*given[at]) <= depth + CONTACT), None)

    corridor = Corridor(a, b)
    sampled = [((p.real, p.imag), (q.real, q.imag)) for p in corridor.vantages for q in corridor.marks]
    return (
        first_of([nearest_points(a, b), *sampled])
        or _free_line(a, b, [*solid, *woods])
        or (first_of([_free_line(a, b, solid)]) if solid else None)
    )


def _ids(screens: Iterable[_Screen]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(screen.obstacle.id for screen in screens))


def _screens(looker: Figure, target: Figure, obstacles: Iterable[Obstacle]) -> Iterator[_Screen]:
    a, b = looker.outline.bounds, target.outline.bounds
    box = (min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3]))
    eye, top = looker.z + looker.height, target.z + target.height
    corridor = None
    for obstacle in obstacles:
        height = obstacle.height
        if (
            bounds_apart(box, obstacle.outline.bounds)
            or height <= 0
            or (height <= min(eye, top) and height < max(eye, top))
        ):
            continue
        corridor = corridor or Corridor(looker.outline, target.outline)
        if corridor.passes(obstacle.outline.bounds) or _spares(obstacle, looker, target):
            continue
        if height >= max(eye, top):
            yield _Screen(obstacle, 0, 1)
        else:
            level = (height - eye) / (top - eye)
            yield _Screen(obstacle, 0, level) if eye < top else _Screen(obstacle, level, 1)


def _spares(obstacle: Obstacle, looker: Figure, target: Figure) -> bool:
    """A figure sees, and is seen, past what it stands on or in. A wood still obscures a target inside it."""
    if obstacle.engulfs:
        return False
    outline = obstacle.outline
    if any(figure.z >= obstacle.height - CONTACT and touches(outline, figure.outline) for figure in (looker, target)):
        return True
    whole = obstacle.whole or outline
    if contains(whole, target.outline.centre):
        return obstacle.opaque
    return contains(whole, looker.outline.centre)


def _free_line(a: Outline, b: Outline, screens: Sequence[_Screen]) -> tuple[Point, Point] | None:
    corridor = Corridor(a, b)
    if corridor.is_shut_by(part for screen in screens if screen.tall for part in screen.obstacle.outline.parts):
        return None
    for starts, ends in in_time(_lines_to_try(a, b, corridor, screens)):
        for index in _free(starts, ends, screens):
            start, end = complex(starts[index]), complex(ends[index])
            return (start.real, start.imag), (end.real, end.imag)
    return None


def _lines_to_try(
    a: Outline, b: Outline, corridor: Corridor, screens: Sequence[_Screen]
) -> Iterator[tuple[Spots, Spots]]:
    yield np.array(corridor.vantages), np.array(corridor.marks)
    low = [screen for screen in screens if not screen.tall]
    if low:
        yield lines_over(a, b, [screen.obstacle.outline for screen in low])
    for starts, ends in resting_lines(a, b, [screen.obstacle.outline for screen in screens]):
        back_a, front_a, front_b, back_b = chords(starts, ends, a, b)
        yield front_a, front_b
        if low:
            # A line is higher in the middle if its lower end is drawn back.
            yield (back_a, front_b) if low[0].begins == 0 else (front_a, back_b)
    if low:
        yield lines_all_round(a, b)


def _free(starts: Spots, ends: Spots, screens: Sequence[_Screen]) -> NDArray[np.intp]:
    """The indexes of the lines that nothing cuts."""
    left = np.arange(len(starts))
    stretches: dict[tuple[float, float], NDArray[np.object_]] = {}
    for screen in screens:
        if not len(left):
            break
        key = (screen.begins, screen.ends)
        if key not in stretches:
            points = starts[:, None] + (ends - starts)[:, None] * np.array(key)
            stretches[key] = np.asarray(shapely.linestrings(points.real, points.imag))
        for part in screen.obstacle.outline.parts:
            left = left[shapely.distance(stretches[key][left], part.core) > part.radius + CONTACT]
    return left


def _hides(screen: _Screen, vantage: complex, target: Outline) -> bool:
    """Whether the obstacle cuts any line from one point to the target. Merely touching the target hides none of it."""
    rays = rim_of(target) - vantage
    points = np.concatenate([vantage + rays * screen.begins, vantage + rays * screen.ends])
    hull = shapely.convex_hull(shapely.linestrings(points.real, points.imag))
    corners = [(x, y) for x, y in shapely.get_coordinates(hull).tolist()]
    fan = Outline((Part(tuple(corners[:-1] if len(corners) > 2 else corners)),))
    return overlaps(fan, screen.obstacle.outline)
