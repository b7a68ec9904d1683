"""The bulk test may leave a blocked pair open, but must never shut one that has a line of sight."""

import random

import numpy as np
import pytest

from app.geometry.bearings import offset
from app.geometry.bulk.blocking import find_blocked
from app.geometry.bulk.figures import Figures
from app.geometry.bulk.occluders import Occluders
from app.geometry.outline import area_outline, base_outline, shape_outline
from app.geometry.shapes import Pose
from app.geometry.sight import Figure, Obstacle, can_see
from tests.geometry import oracle
from tests.geometry.things import block, circle, disc, oval

A_SIDE = 7


def scattered_walls(rng):
    """Some are joined end to end, or several at a point."""
    walls = []
    for _ in range(18):
        start = rng.choice(rng.choice(walls)[:2]) if walls and rng.random() < 0.6 else somewhere(rng)
        walls.append((start, offset(start, rng.uniform(0, 360), rng.uniform(0.3, 4)), rng.choice([0.5, 2, 2, 2, 4])))
    return walls


def scattered_areas(rng):
    for number in range(7):
        middle, size, height = somewhere(rng), rng.uniform(1, 3.5), rng.choice([1, 2, 3, 6])
        blob = area_outline([offset(middle, way, size * rng.uniform(0.4, 1)) for way in range(0, 360, 45)])
        yield rng.choice(
            [
                Obstacle(f"hill {number}", blob, height),
                Obstacle(f"wood {number}", blob, height, opaque=False, depth=1.5),
                Obstacle(f"copse {number}", blob, 3, opaque=False, depth=1.5),
                Obstacle(f"smoke {number}", shape_outline(circle(size), Pose(*middle)), height, engulfs=True),
            ]
        )


def somewhere(rng):
    return rng.uniform(0, 12), rng.uniform(0, 12)


def scattered_figures(rng):
    bases = [disc(), disc(2), block(1.6, 0.6), oval(0.8, 2)]
    return [
        (rng.choice(bases), Pose(*somewhere(rng), rng.uniform(0, 360)), rng.choice([0, 0, 0, 2]), rng.choice([1, 1, 3]))
        for _ in range(2 * A_SIDE)
    ]


def as_obstacles(walls):
    return [Obstacle("wall", area_outline(ends), height) for *ends, height in walls]


def verdicts(obstacles, rows):
    """Whether each pair is shut, and those that have a clear line."""
    first, second = np.divmod(np.arange(A_SIDE * A_SIDE), A_SIDE)
    occluders, figures = Occluders(obstacles), Figures.of(rows)
    shut, lines = find_blocked(occluders, figures, occluders.sparing(figures), first, second + A_SIDE)
    pairs = list(zip(first.tolist(), (second + A_SIDE).tolist(), strict=True))
    clear = {
        pair for pair, line in zip(pairs, lines, strict=True) if not np.isnan(line[0]) and occluders.clear_of(line)
    }
    return dict(zip(pairs, shut.tolist(), strict=True)), clear


def compare(seed):
    """How many pairs are blocked, and how many of those the bulk test found."""
    rng = random.Random(seed)
    obstacles = [*as_obstacles(scattered_walls(rng)[: rng.choice([0, 6, 18])]), *scattered_areas(rng)]
    rows = scattered_figures(rng)
    figures = [Figure(base_outline(base, pose), z, height) for base, pose, z, height in rows]
    shut, clear = verdicts(obstacles, rows)
    blocked = {(a, b) for a, b in shut if not can_see(figures[a], figures[b], obstacles)}
    found = {pair for pair, it in shut.items() if it}
    assert found <= blocked, seed
    assert not clear & blocked, seed
    return len(blocked), len(found)


@pytest.mark.slow
def test_it_shuts_nearly_every_blocked_pair_and_no_other(monkeypatch):
    monkeypatch.setattr("app.geometry.bulk.blocking._MANY", 1000)
    blocked, found = np.sum([compare(seed) for seed in range(25)], axis=0)
    assert found > 0.9 * blocked > 200


@pytest.mark.slow
def test_the_oracle_finds_no_line_between_a_shut_pair():
    tried = 0
    for rng in map(random.Random, range(8)):
        walls = scattered_walls(rng)
        rows = [(base, pose, 0, height) for base, pose, _, height in scattered_figures(rng)]
        for a, b in (pair for pair, shut in verdicts(as_obstacles(walls), rows)[0].items() if shut):
            starts, ends = (oracle.points_on(*rows[it][:2], 32) for it in (a, b))
            lines = np.repeat(starts, len(ends), axis=0), np.tile(ends, (len(starts), 1))
            assert not oracle.free_lines(*lines, rows[a][3], rows[b][3], walls).any()
            tried += 1
    assert tried > 20
