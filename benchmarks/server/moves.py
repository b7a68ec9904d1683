"""A move from sender to opponent, and loading a view, beside the floor: python -m benchmarks.server.moves"""

import json
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack, closing
from statistics import median

from websockets.sync.client import ClientConnection, connect

from benchmarks.server.harness import Battle, Process, move, options, percentile, serving

ROUNDS, MOVES = 7, 100
FLOOR = (sys.executable, "-m", "uvicorn", "benchmarks.server.floor:app", "--log-level=error")

Pair = Sequence[ClientConnection]


def moves_ms(pair: Pair, stands: Sequence[str]) -> list[float]:
    mover, opponent = pair
    times = []
    for step in range(MOVES):
        frame = move(stands, 0.5 if step % 2 else -0.5)
        began = time.perf_counter()
        mover.send(frame)
        while not json.loads(opponent.recv(30)).get("events"):
            pass
        times.append(1000 * (time.perf_counter() - began))
        while "done" not in json.loads(mover.recv(30)):
            pass
    return times


def view_ms(battle: Battle) -> float:
    began = time.perf_counter()
    battle.get("blue")
    return 1000 * (time.perf_counter() - began)


def beside_a_hog(hog: Battle, pair: Pair, stand: str) -> list[float]:
    """Moves in one battle while another previews and makes the largest move allowed, over and over."""
    legs = [{"turn": 1 if i % 2 else -1, "about": [50, 20]} for i in range(50)]
    halt = threading.Event()

    def grind() -> None:
        while not halt.is_set():
            for route in ("/preview", "/commands"):
                hog.do(route, type="move", stands=hog.stands, legs=legs)

    grinder = threading.Thread(target=grind)
    grinder.start()
    try:
        return [ms for _ in range(5) for ms in moves_ms(pair, [stand])]
    finally:
        halt.set()
        grinder.join()


def main() -> None:
    database = options(__doc__).parse_args().database
    with ExitStack() as stack:
        server = stack.enter_context(serving(database))
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        floor = stack.enter_context(closing(Process(FLOOR, FLOOR_FILE=f"{folder}/floor.db")))

        def pair_at(url: str) -> Pair:
            return [stack.enter_context(connect(url, proxy=None, max_size=None)) for _ in range(2)]

        bare = pair_at(f"ws://127.0.0.1:{floor.port}/")
        battles = {size: Battle(server, size) for size in (200, 2000)}
        pairs = {size: pair_at(battle.url) for size, battle in battles.items()}
        for size, battle in battles.items():
            for line, seat in zip(pairs[size], ("red", "blue"), strict=True):
                line.send(battle.hello(seat))
                line.recv(30)
        # The cases take turns, so that a change in the machine's load falls on all of them alike.
        times = defaultdict[str, list[float]](list)
        for _ in range(ROUNDS):
            times["The floor"] += moves_ms(bare, ["stand"])
            for size, battle in battles.items():
                times[f"One stand of {size}"] += moves_ms(pairs[size], battle.stands[:1])
                times[f"Ten stands of {size}"] += moves_ms(pairs[size], battle.stands[:10])
                times[f"A view of {size}"].append(view_ms(battle))
        times["One stand, beside a hog"] = beside_a_hog(Battle(server, 2000), pairs[200], battles[200].stands[0])
        print(f"Ready {server.start_seconds:.1f} s after starting on an empty database")
        for name, ms in times.items():
            ratio = median(ms) / median(times["The floor"])
            print(
                f"{name:26} median {median(ms):6.2f} ms, {ratio:5.1f} x the floor; p99 {percentile(ms, 0.99):6.1f} ms"
            )


if __name__ == "__main__":
    main()
