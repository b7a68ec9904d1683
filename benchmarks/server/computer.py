"""A player's move while four games between computers run: python -m benchmarks.server.computer"""

from contextlib import ExitStack
from statistics import median
from typing import Any

from websockets.sync.client import connect

from benchmarks.server.harness import Battle, Process, options, percentile, serving
from benchmarks.server.moves import moves_ms

GAMES, ROUNDS, TARGET_MS = 4, 20, 50


class ComputerGame:
    def __init__(self, server: Process) -> None:
        computer = {"red": "veteran", "blue": "veteran"}
        new = {"name": "Benchmark", "rules": "standing-barrage", "scenario": "the-crossroads", "computer": computer}
        made = server.http.post("/api/battles", json=new).raise_for_status().json()
        self._server, self._path = server, f"/api/battles/{made['id']}"
        self._headers = {"Authorization": f"Bearer {made['seats']['spectator']}"}

    def view(self) -> Any:
        return self._server.http.get(self._path, headers=self._headers).raise_for_status().json()


def main() -> None:
    arguments = options(__doc__)
    arguments.add_argument("--computer-workers", default="1", metavar="N")
    chosen = arguments.parse_args()
    with ExitStack() as stack:
        server = stack.enter_context(serving(chosen.database, DANGERCLOSE_COMPUTER_WORKERS=chosen.computer_workers))
        battle = Battle(server, 200)
        pair = [stack.enter_context(connect(battle.url, proxy=None, max_size=None)) for _ in range(2)]
        for line, seat in zip(pair, ("red", "blue"), strict=True):
            line.send(battle.hello(seat))
            line.recv(30)
        alone = [ms for _ in range(ROUNDS) for ms in moves_ms(pair, battle.stands[:1])]

        games = [ComputerGame(server) for _ in range(GAMES)]
        beside: list[float] = []
        events = 0
        for _ in range(10 * ROUNDS):
            before = sum(game.view()["seq"] for game in games)
            times = moves_ms(pair, battle.stands[:1])
            views = [game.view() for game in games]
            # A round counts only if the computer played during it, which it does not while its worker starts.
            if played := sum(view["seq"] for view in views) - before:
                beside += times
                events += played
            if len(beside) >= len(alone):
                break
            games = [
                ComputerGame(server) if view["ending"]["finished"] else game
                for game, view in zip(games, views, strict=True)
            ]
        else:
            raise SystemExit("The computer played in too few rounds to measure.")

    for name, ms in (("Alone", alone), (f"Beside {GAMES} computer games", beside)):
        print(f"{name:26} median {median(ms):6.2f} ms, p99 {percentile(ms, 0.99):6.1f} ms, over {len(ms)} moves")
    print(f"The computer's games had {events} events meanwhile. The target is a p99 under {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
