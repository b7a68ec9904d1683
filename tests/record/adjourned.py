"""Keeps a half-played battle and a house-rules file of every system: python -m tests.record.adjourned

No file is written twice. A system that is newer than its format gets a file of its own, outside that format's folder.
"""

import gzip
import json
from itertools import count
from random import Random

from pydantic_core import to_jsonable_python

from app.battle.engine.action import FORMAT
from app.battle.model.seats import SIDES
from app.record import writer
from app.rules.catalogue import systems
from app.rules.house import file
from app.rules.house.amending import amended, numbers
from app.rules.registry import standard_rules
from scripts.format_fixtures import FIXTURES
from tests.play import random_player


def kept(version):
    paths = [
        *FIXTURES.glob(f"v{version}/adjourned.json.gz"),
        *sorted(FIXTURES.glob(f"adjourned/v{version}-*.json.gz")),
    ]
    return {system: save for path in paths for system, save in json.loads(gzip.decompress(path.read_bytes())).items()}


def play_on(g, rng, steps):
    """Leaves the last command's question open, if it asks one."""
    keys = (f"{len(g.log)}-{number}" for number in count())
    for _ in range(steps):
        random_player.settle(g, rng, keys)
        player = getattr(g, rng.choice(SIDES))
        whim = random_player.secret if rng.random() < 0.15 else random_player.anything
        random_player.attempt(player, whim(player.table, player.seat, rng), rng, next(keys))


def adjourn(system):
    g, rng = random_player.scenario(system, "server", referee=True), Random(system)
    play_on(g, rng, 30)
    for _ in range(30):
        if not g.table.prompts:
            play_on(g, rng, 1)
    standard = standard_rules(system)
    weapons = numbers(standard)["weapons"]
    house = amended(standard, {"weapons": {f"own-{key}": it | {"name": f"Own {key}"} for key, it in weapons.items()}})
    export = writer.write(g.log, "referee", True, lambda picture: None)
    return {"export": to_jsonable_python(export), "house_rules": file.write(house)}


def write(path, names):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.compress(json.dumps({system: adjourn(system) for system in names}).encode(), mtime=0))


if __name__ == "__main__":
    if not (whole := FIXTURES / f"v{FORMAT}" / "adjourned.json.gz").exists():
        write(whole, systems())
    for system in systems().keys() - kept(FORMAT).keys():
        write(FIXTURES / "adjourned" / f"v{FORMAT}-{system}.json.gz", [system])
