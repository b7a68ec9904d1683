"""Seeking in a replay: the time to fetch a moment chosen at random, in a short battle and in a long one.

Run: python -m benchmarks.seek
"""

import gc
import random
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from app.battle.commands.union import AnyCommand
from app.battle.decide import decide
from app.battle.engine.state import Battle, apply
from app.battle.model.seats import SIDES, TRUTH
from app.battle.resolving.inputs import Inputs, Sender
from app.live.battle_cache import BattleCache
from app.live.replay import Replay
from app.record.writer import write
from app.rules.catalogue import NewBattle, found, rulebook
from app.rules.house.amending import changed_in_play
from app.settings import sqlite_url
from app.store.db.database import Database
from app.store.holders import Key, SeatHolder
from benchmarks.server.harness import Process, options, percentile, serving

LENGTHS = (2_000, 20_000)
UNIT = 10
_COMMAND: TypeAdapter[AnyCommand] = TypeAdapter(AnyCommand)


class Game:
    """Units that march to and fro under barrages. Casualties are put back each turn, so the table never empties."""

    def __init__(self, stands: int) -> None:
        self.chance = random.Random(1)
        self.log = [found(NewBattle(name="Long", rules="standing-barrage", referee=True), self._inputs("first"))]
        self.battle = apply(None, self.log[0])
        base = {"shape": "round", "width": 25}
        for side, top in zip(SIDES, (4, 28), strict=True):
            army = [
                {"name": f"Stand {i}", "base": base, "x": 6 + i % 40 * 1.5, "y": top + i // 40 * 1.5}
                for i in range(stands // 2)
            ]
            self.do(type="add_stands", side=side, stands=army)

    def do(self, **command: object) -> None:
        inputs = self._inputs(str(len(self.log)))
        self.log.append(decide(self.battle, Sender(TRUTH), _COMMAND.validate_python(command), inputs))
        self.battle = apply(self.battle, self.log[-1])

    def play_to(self, events: int) -> bytes:
        while self.battle.heard[TRUTH].seq < events:
            self.play_phase()
        return self.export()

    def export(self) -> bytes:
        return to_json(write(self.log, TRUTH, True, lambda key: None))

    def play_phase(self) -> None:
        table = self.battle.truth
        side, _, kind = table.clock.phase.partition("-")
        own = [it for it in table.stands.values() if it.side == side]
        if kind == "artillery":
            for target in self.chance.sample([it for it in table.stands.values() if it.side != side], 2):
                self.do(type="fire", weapon="barrage", side=side, at=target.point)
        elif kind == "movement":
            for first in range(0, len(own), UNIT):
                if unit := [it.id for it in own[first : first + UNIT] if it.in_play]:
                    self.do(type="move", stands=unit, legs=[{"dx": 0, "dy": 2 if table.clock.turn % 2 else -2}])
        elif fallen := [it.id for it in own if it.removed]:
            self.do(type="edit_stands", stands=fallen, removed=False)
        self.do(type="next_phase")

    def _inputs(self, key: str) -> Inputs:
        return Inputs("2030-01-01T00:00:00Z", key, "seed", self._past, rulebook, changed_in_play)

    def _past(self, position: int) -> Battle:
        raise LookupError("Nothing here is undone.")


class PlayedBattle:
    def __init__(self, server: Process, export: bytes) -> None:
        self.http, self.megabytes = server.http, len(export) / 2**20
        token = (
            self.http.post("/api/battles/import", content=export, timeout=600).raise_for_status().json()["seats"][TRUTH]
        )
        self.path = self.http.post(f"/join/{token}", json={}).raise_for_status().json()["address"] + "/replay"
        self.first_outline, outline = self.timed("outline")
        self.events: int = outline["seq"]
        self.seeks: list[float] = []
        self.work: list[float] = []

    def timed(self, route: str, **query: int) -> tuple[float, Any]:
        began = time.perf_counter()
        answer = self.http.get(f"{self.path}/{route}", params=query).raise_for_status().json()
        return 1000 * (time.perf_counter() - began), answer


def cpu_times(url: str, replay: PlayedBattle, moments: list[int]) -> list[float]:
    """The same work in this process, by a clock that other programs on the machine cannot slow."""
    battle_id, times = replay.path.split("/")[2], []
    with closing(Database(url)) as database, closing(BattleCache(database)) as cache:
        source = Replay(cache.live_battle(battle_id), Key(SeatHolder("", battle_id, TRUTH, None, True), "token", "", 1))
        # The long game is still in memory, and is none of the server's.
        gc.freeze()
        for at in moments:
            began = time.thread_time()
            to_json(source.moment(at))
            times.append(1000 * (time.thread_time() - began))
    return times


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--stands", type=int, default=200)
    parser.add_argument("--seeks", type=int, default=200)
    arguments = parser.parse_args()
    game, chance = Game(arguments.stands), random.Random(2)
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(url := arguments.database or sqlite_url(Path(folder, "seek.db"))) as server,
    ):
        replays = [PlayedBattle(server, game.play_to(length)) for length in LENGTHS]
        # They take turns, so that other work on the machine weighs on both alike.
        for _ in range(arguments.seeks):
            for replay in replays:
                replay.seeks.append(replay.timed("moment", at=chance.randint(1, replay.events))[0])
        for replay in replays:
            replay.work = cpu_times(url, replay, [chance.randint(1, replay.events) for _ in range(arguments.seeks)])
    for it in replays:
        print(f"{it.events:,} events, {arguments.stands} stands, export {it.megabytes:.1f} MB")
        for name, times in (("over HTTP", it.seeks), ("CPU time", it.work)):
            median, slow, worst = (percentile(times, share) for share in (0.5, 0.95, 1))
            print(f"  seek, {name}: median {median:.0f} ms, 95% {slow:.0f} ms, worst {worst:.0f} ms")
        print(f"  first outline: {it.first_outline:.0f} ms")
    short, long = (percentile(it.seeks, 0.5) for it in replays)
    print(f"Long to short, by median: {long / short:.2f}")


if __name__ == "__main__":
    main()
