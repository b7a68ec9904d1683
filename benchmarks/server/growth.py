"""CPU time of each operation, at usual size and at ten times that: python -m benchmarks.server.growth"""

import gc
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from app.live.battle_cache import BattleCache
from app.settings import sqlite_url
from app.store.db.database import Database
from benchmarks.long_game import OPERATIONS, LongGame, Operation
from benchmarks.server.harness import cpu_seconds, options, serving

SCALE = 10
# An operation is tried so many times, or fewer once it has taken so many milliseconds.
SAMPLES, ENOUGH = 9, 1000


def served_ms(operation: Operation, game: LongGame) -> float:
    last = game.move()[-1]
    before = cpu_seconds(game.server.process.pid)
    operation.run(game, last)
    return 1000 * (cpu_seconds(game.server.process.pid) - before)


def cold_load_ms(url: str, game: LongGame) -> float:
    """In this process, since the server has the battle in memory."""
    for _ in range(5):
        game.move()
    with closing(Database(url)) as database, closing(BattleCache(database)) as cache:
        gc.freeze()
        began = time.thread_time()
        cache.live_battle(game.id)
        return 1000 * (time.thread_time() - began)


def row(name: str, job: str, sample: Callable[[LongGame], float], pairs: list[list[LongGame]]) -> None:
    cells = []
    for games in pairs:
        times: list[list[float]] = [[], []]
        # The sizes take turns, so that a change in the machine's load falls on both alike.
        while len(times[1]) < 3 or (len(times[1]) < SAMPLES and sum(times[1]) < ENOUGH):
            for each, game in zip(times, games, strict=True):
                each.append(sample(game))
        usual, large = map(median, times)
        cells.append(f"{usual:.1f} | {large:.1f} | {large / usual:.1f}")
    print(f"| {name} | {job} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--only", default="", help="the operations whose names hold this word")
    parser.add_argument("--actions", type=int, default=300, help="in the log of the usual battle")
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(url := given.database or sqlite_url(Path(folder, "growth.db"))) as server,
    ):
        game = partial(LongGame, server, actions=given.actions)
        pairs = [[game(size, double_blind=blind) for size in (1, SCALE)] for blind in (False, True)]
        print("| CPU, ms | Its job grows with | Usual | Large | Ratio | Double-blind: usual | Large | Ratio |")
        print("|---|---|--:|--:|--:|--:|--:|--:|")
        rows = {name: (it.job, partial(served_ms, it)) for name, it in OPERATIONS.items()}
        for name, (job, sample) in (rows | {"Load from disk": ("table", partial(cold_load_ms, url))}).items():
            if given.only.lower() in name.lower():
                row(name, job, sample, pairs)


if __name__ == "__main__":
    main()
