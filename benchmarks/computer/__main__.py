"""How well the computer plays, and how long it thinks: `python -m benchmarks.computer [MATCH...] [--games N]`.

Each game is added to a record as it ends, and none that is there is played again, so a run can be stopped, resumed or
lengthened. `--games 0` only prints the tables. Delete the record after changing the computer, or a scenario's lines
after changing that.

A match plays each scenario from both sides, with the home page's settings. A draw counts as half a win. Thinking is
the CPU time of one side's choices in one turn. The first turn that a run plays of a scenario also fills its caches.
"""

import argparse
import gc
import hashlib
import resource
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

from app.battle.engine.action import Action
from app.battle.engine.state import apply
from app.battle.events.fire import RulesOverridden
from app.battle.events.moves import StandsMoved
from app.battle.model.seats import SIDES, Side, enemy_of
from app.battle.model.table import Table
from app.computer.choice import Choice
from app.computer.levels import ALL_LEVELS, LEVELS
from app.computer.player import choose
from app.computer.results import Result
from app.computer.simulation import inputs_for, play_game
from app.core.values import MAX_ID_LENGTH
from app.rules.catalogue import NewBattle, found, rulebook, systems
from app.rules.registry import standard_rules
from benchmarks.computer.record import MATCHES, Game, add, read, tables
from benchmarks.computer.script import script


@cache
def opening(system: str, scenario: str) -> Action:
    settings = rulebook(standard_rules(system)).home_settings
    return found(
        NewBattle(name="Benchmark", rules=system, scenario=scenario, settings=settings), inputs_for("benchmark")
    )


def play(system: str, scenario: str, match: str, number: int, side: Side) -> Game:
    """Both games of a pair have the same dice, unless a level is playing itself.

    The dice depend on the victory conditions too, so conditions that were adjusted after a run meet fresh dice.
    """
    names = dict(zip((side, enemy_of(side)), MATCHES[match], strict=True))
    turns: Counter[tuple[str, Side, int]] = Counter()

    def timed(table: Table, to_act: Side, seed: str) -> Choice:
        start, level = time.process_time_ns(), next((it for it in ALL_LEVELS if it == names[to_act]), None)
        choice = choose(table, to_act, level, seed=seed) if level else script(table, to_act, seed)
        turns[names[to_act], to_act, table.clock.turn] += time.process_time_ns() - start
        return choice

    first = opening(system, scenario)
    terms = [it.condition.model_dump_json(exclude_defaults=True) for it in apply(None, first).truth.victory.values()]
    seed = f"{scenario} {terms} {match} {number} {side if match == 'balance' else ''}"
    seed = seed if len(seed) <= MAX_ID_LENGTH else hashlib.sha256(seed.encode()).hexdigest()
    start = time.process_time()
    result = play_game(first, dict.fromkeys(SIDES, timed), seed)
    levels = [it for it in LEVELS if it in names.values()]
    return Game(
        system=system,
        scenario=scenario,
        match=match,
        number=number,
        side=side,
        winner=result.winner,
        losses=result.losses,
        took=round(1000 * (time.process_time() - start)),
        thinking={it: [round(took / 1e6) for (name, _, _), took in turns.items() if name == it] for it in levels},
        faults=list(faults(result)),
    )


def faults(result: Result) -> Iterator[str]:
    """There should be none."""
    for action in result.log:
        for event in action.heard_by("referee"):
            if isinstance(event, RulesOverridden):
                yield f"an override: {result.reasons[action.position]}"
            elif isinstance(event, StandsMoved) and event.kind != "forced":
                yield from (f"{it.warnings}: {result.reasons[action.position]}" for it in event.stands if it.warnings)


def main() -> None:
    # As the `dangerclose` command sets it.
    gc.set_threshold(50_000)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=f"any of {', '.join(MATCHES)}; by default all")
    parser.add_argument("--games", type=int, default=10, help="from each side of each scenario, with those recorded")
    parser.add_argument("--systems", nargs="+", choices=systems(), default=list(systems()), metavar="SYSTEM")
    parser.add_argument("--record", type=Path, default=Path(__file__).with_name("games.jsonl"))
    arguments = parser.parse_args()
    if unknown := set(arguments.matches) - set(MATCHES):
        parser.error(f"There is no match {unknown.pop()}.")
    done = {(it.system, it.scenario, it.match, it.number, it.side) for it in read(arguments.record)}
    for system in arguments.systems:
        ready, matches = systems()[system].scenarios, arguments.matches or MATCHES
        for scenario, match, number, side in product(ready, matches, range(arguments.games), SIDES):
            if (system, scenario, match, number, side) not in done:
                add(arguments.record, game := play(system, scenario, match, number, side))
                print(f"{scenario}, {match} {number} as {side}: {game.winner or 'nobody'} won", flush=True)
    print("", *tables(read(arguments.record)), sep="\n")
    print(f"This run's peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
