"""What scoring adds to a phase step, in the server's CPU time, from a player's socket to both players' frames.

Two like battles take turns, and only one is scored. Ten stands move before each step. It needs Linux's /proc.

Run: python -m benchmarks.scoring
"""

import json
import statistics
from contextlib import ExitStack
from pathlib import Path

from websockets.sync.client import connect

from benchmarks.server.harness import Battle, Process, move, options, serving

CONDITIONS = [{"kind": "objectives"}, {"kind": "losses"}, {"kind": "break", "lost": 50}]
STEP = json.dumps({"command": {"type": "next_phase"}})


class Game:
    def __init__(self, server: Process, stands: int, scored: bool, stack: ExitStack) -> None:
        self._battle = battle = Battle(server, stands, "standing-barrage")
        if scored:
            for x in (10, 40, 70):
                battle.do(type="place_marker", kind="objective", label=f"Hill {x}", x=x, y=6)
            battle.seq = battle.do(type="set_victory", conditions=CONDITIONS)[-1]["seq"]
        self._red, self._blue = (stack.enter_context(connect(battle.url, proxy=None, max_queue=None)) for _ in range(2))
        self._red.send(battle.hello("red"))
        self._blue.send(battle.hello("blue"))

    def step(self, number: int) -> float:
        self._send(move(self._battle.stands[:10], 0.5 if number % 2 else -0.5))
        before = _cpu_ms(self._battle.server)
        self._send(STEP)
        return _cpu_ms(self._battle.server) - before

    def _send(self, message: str) -> None:
        self._red.send(message)
        while not {"done", "refused"} & (answer := json.loads(self._red.recv(30))).keys():
            pass
        if "refused" in answer:
            raise SystemExit(f"The server refused: {answer}")


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--stands", type=int, default=200)
    parser.add_argument("--steps", type=int, default=200)
    arguments = parser.parse_args()
    with serving(arguments.database) as server, ExitStack() as stack:
        plain, scored = (Game(server, arguments.stands, it, stack) for it in (False, True))
        times: dict[Game, list[float]] = {plain: [], scored: []}
        for number in range(arguments.steps):
            for game in (plain, scored) if number // 2 % 2 else (scored, plain):
                times[game].append(game.step(number))
    without, with_scoring = map(statistics.median, times.values())
    print(f"{arguments.stands} stands, the median of {arguments.steps} steps")
    print(f"  unscored {without:.2f} ms, scored {with_scoring:.2f} ms: {with_scoring / without - 1:+.1%}")


def _cpu_ms(server: Process) -> float:
    """`schedstat` counts nanoseconds, where `stat` counts only hundredths of a second."""
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(it.read_text().split()[0]) for it in threads) / 1e6


if __name__ == "__main__":
    main()
