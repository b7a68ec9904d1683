"""What a long log costs: its import, and each request that could grow with it, at first and after one more action.

Run: python -m benchmarks.long_log. Times are by the clock, over HTTP.
"""

import time
from collections.abc import Callable
from pathlib import Path

import httpx

from app.battle.model.seats import TRUTH
from benchmarks.seek import Game
from benchmarks.server.harness import Process, options, serving

ROUTES = ("", "/log", "/rewind", "/luck", "/replay/craters", "/replay/outline", "/report", "/dice-check")


def export_of(actions: int) -> bytes:
    game = Game(200)
    while len(game.log) < actions:
        game.play_phase()
    game.do(type="finish")
    return game.export()


def timed(ask: Callable[[], httpx.Response]) -> tuple[float, httpx.Response]:
    began = time.perf_counter()
    answer = ask().raise_for_status()
    return 1000 * (time.perf_counter() - began), answer


def measure(server: Process, export: bytes) -> None:
    ms, answer = timed(lambda: server.http.post("/api/battles/import", content=export, timeout=600))
    print(f"{f'import of {len(export) / 2**20:.1f} MB':20} {ms:7.0f} ms")
    made = answer.json()
    page = server.http.post(f"/join/{made['seats'][TRUTH]}", json={}).raise_for_status().json()["address"]
    commands, headers = f"/api/battles/{made['id']}/commands", {"X-Seat": TRUTH}
    for route in ROUTES:

        def ask(route: str = route) -> httpx.Response:
            return server.http.get(page + route)

        first = timed(ask)[0]
        server.http.post(commands, json={"type": "say", "text": "Well played."}, headers=headers).raise_for_status()
        print(f"{route or 'the table':20} {first:7.0f} ms, then {timed(ask)[0]:5.0f} ms")


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--actions", type=int, nargs="+", default=[1_000, 10_000])
    parser.add_argument("--export", type=Path, help="a finished, refereed battle to measure instead")
    arguments = parser.parse_args()
    with serving(arguments.database) as server:
        if arguments.export:
            measure(server, arguments.export.read_bytes())
        for actions in () if arguments.export else arguments.actions:
            print(f"{actions:,} actions, 200 stands")
            measure(server, export_of(actions))


if __name__ == "__main__":
    main()
