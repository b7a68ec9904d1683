"""A new process's first turn, in which it also works out the armies' firepower."""

import gc
import multiprocessing
import time
from collections import Counter

from app.battle.model.seats import SIDES, Level, Side
from app.battle.model.table import Table
from app.computer.choice import Choice
from app.computer.player import choose
from app.computer.simulation import Game
from app.rules.catalogue import systems
from benchmarks.computer.__main__ import opening


def first_turn(system: str, scenario: str, level: Level) -> float:
    """Seconds of CPU time, for the side that takes longer."""
    took: Counter[Side] = Counter()

    def timed(table: Table, side: Side, seed: str) -> Choice:
        start = time.process_time_ns()
        choice = choose(table, side, level, seed=seed)
        took[side] += time.process_time_ns() - start
        return choice

    game = Game(opening(system, scenario), "first turn")
    while game.turn == 1 and not game.is_over:
        game.step(dict.fromkeys(SIDES, timed))
    return max(took.values()) / 1e9


def main() -> None:
    # As the `dangerclose` command sets it.
    gc.set_threshold(50_000)
    ready = [(system, scenario) for system, it in systems().items() for scenario in it.scenarios]
    print("| Scenario | `regular` | `veteran` |\n|---|--:|--:|")
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        for system, scenario in ready:
            regular, veteran = (pool.apply(first_turn, (system, scenario, it)) for it in ("regular", "veteran"))
            print(f"| `{scenario}` | {regular:.2f} s | {veteran:.2f} s |", flush=True)


if __name__ == "__main__":
    main()
