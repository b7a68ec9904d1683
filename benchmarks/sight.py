"""What double-blind play costs, on generated maps: `python -m benchmarks.sight [STANDS A SIDE…]`.

Times are CPU times of one command in memory, without the database or sockets.
"""

import math
import random
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import replace

from app.battle.decide import advance
from app.battle.engine.state import Battle, apply
from app.battle.measure.spotting import NO_SIGHTINGS
from app.battle.resolving.inputs import Sender
from app.geometry.shapes import Point
from app.rules.catalogue import NewBattle, found
from benchmarks.previews import COMMANDS, inputs

RUNS = 3
WIDTH, DEPTH, ROOM = 60, 42, 6
BASES = ({"shape": "round", "width": 25}, {"shape": "round", "width": 32}, {"shape": "rect", "width": 40, "depth": 20})

Command = dict[str, object]


def send(battle: Battle, command: Command) -> Battle:
    return advance(battle, Sender("referee"), COMMANDS.validate_python(command), inputs())[1]


def dungeon(battle: Battle, rng: random.Random) -> Battle:
    """Seventy rooms. Each wall between two has a door, and one door in three is open."""
    walls: list[tuple[Point, Point]] = []
    doors = []
    for x in range(0, WIDTH, ROOM):
        for y in range(0, DEPTH, ROOM):
            for dx, dy in [(1, 0)] * (y > 0) + [(0, 1)] * (x > 0):
                a, b, c, d = ((x + dx * inches, y + dy * inches) for inches in (0, 2, 4, ROOM))
                walls += [(a, b), (c, d)]
                doors.append({"ends": (b, c), "closed": rng.random() > 1 / 3})
    return send(battle, {"type": "lay_map", "width": WIDTH, "depth": DEPTH, "walls": walls, "doors": doors})


def country(battle: Battle, rng: random.Random) -> Battle:
    """Woods that limit sight, hills and buildings, and one gate."""
    for kind, size, corners in [("wood", 4, 12)] * 16 + [("hill", 5, 12)] * 6 + [("building", 2, 4)] * 8:
        x, y = rng.uniform(0, WIDTH), rng.uniform(4, DEPTH - 4)
        rays = [(size * rng.uniform(0.8, 1.2), math.tau * it / corners) for it in range(corners)]
        outline = [(x + inches * math.cos(way), y + inches * math.sin(way)) for inches, way in rays]
        battle = send(battle, {"type": "add_terrain", "kind": kind, "outline": outline})
    return plain(battle, rng)


def plain(battle: Battle, _: random.Random) -> Battle:
    """Only a gate, so that every stand is in sight."""
    return send(battle, {"type": "add_terrain", "kind": "door", "outline": [(28, DEPTH / 2), (32, DEPTH / 2)]})


def deployed(ground: Callable[[Battle, random.Random], Battle], a_side: int) -> Battle:
    rng = random.Random(1)
    new = NewBattle(name="Sight", rules="free", referee=True, double_blind=True, settings={"terrain_effects": True})
    battle = ground(apply(None, found(new, inputs())), rng)
    for side, top in (("blue", 1), ("red", DEPTH / 2 + 2)):
        places = [{"x": rng.uniform(1, WIDTH - 1), "y": top + rng.uniform(0, 18)} for _ in range(a_side)]
        stands = [{"name": "Stand", "base": rng.choice(BASES), **it} for it in places]
        battle = send(battle, {"type": "add_stands", "side": side, "stands": stands})
    return battle


def cases(battle: Battle) -> dict[str, tuple[Battle, Command]]:
    blues = [it.id for it in battle.truth.in_play("blue")]
    doors = [it for it in battle.truth.terrain.values() if it.kind == "door" and it.blocks_sight]
    door = min(doors, key=lambda it: math.dist(it.outline[0], (WIDTH / 2, DEPTH / 2)))
    opening: Command = {"type": "edit_terrain", "terrain": door.id, "blocks_sight": False}
    smoke = {"shape": {"kind": "rect", "length": 3, "width": 30}, "x": WIDTH / 2, "y": DEPTH / 2, "smoke": True}
    dash: Command = {"type": "move", "stands": blues[:10], "legs": [{"dx": 6, "dy": 0}]}
    return {
        "Open a door": (battle, opening),
        "Close it": (send(battle, opening), opening | {"blocks_sight": True}),
        'Lay 30" of smoke': (battle, {"type": "place_template", **smoke}),
        'Move ten 6"': (battle, dash),
        'Move a side 6"': (battle, dash | {"stands": blues}),
        "Door after restart": (replace(battle, sightings=NO_SIGHTINGS), opening),
    }


def milliseconds(battle: Battle, command: Command) -> float:
    times = []
    for _ in range(RUNS):
        began = time.process_time()
        send(battle, command)
        times.append(1000 * (time.process_time() - began))
    return statistics.median(times)


if __name__ == "__main__":
    for ground in (dungeon, country, plain):
        for a_side in map(int, sys.argv[1:] or (50, 200, 500)):
            battle = deployed(ground, a_side)
            figures = ", ".join(f"{name} {milliseconds(*case):.0f} ms" for name, case in cases(battle).items())
            print(f"{ground.__name__}, {a_side} a side, {len(battle.sightings.spotters)} seen: {figures}", flush=True)
