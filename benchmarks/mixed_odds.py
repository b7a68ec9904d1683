"""40k Advanced's odds between mixed units, the shot that follows, and a move while such odds are being worked out.

Run: python -m benchmarks.mixed_odds. Times are by the clock, over HTTP, each the median of five new battles.
"""

import statistics
import threading
import time
from collections.abc import Callable
from typing import Any

import httpx

from benchmarks.server.harness import Battle, Process, options, serving

RUNS = 5
GUNS = ("shoota", "heavy-bolter", "plasma-gun", "flamer")
Profile = Callable[[int], dict[str, object]]


def armour(i: int) -> dict[str, object]:
    return {"save": 3 + i % 3, "wounds": 1 + i % 2, "ws": 4}


CASES: dict[str, tuple[str, Profile]] = {
    "four guns at six kinds of armour": ("volley", lambda i: {"weapons": [GUNS[i % 4]]}),
    "close combat, one initiative": ("close-combat", lambda i: armour(i) | {"strength": 3 + i % 2}),
    "close combat, three initiatives": ("close-combat", lambda i: armour(i) | {"initiative": 2 + i % 3}),
}


class Fight:
    def __init__(self, server: Process, models: int, weapon: str, profile: Profile) -> None:
        self.battle = Battle(server, 1, "40k-advanced")
        ours, theirs = self._unit("red", models, 20, 1, profile), self._unit("blue", models, 19, -1, armour)
        self.shot = {"type": "fire", "weapon": weapon, "firers": ours, "target": theirs[0], "override": True}

    def _unit(self, side: str, models: int, y: float, way: int, profile: Profile) -> list[str]:
        model = {"name": "Model", "unit": "Mob", "base": {"shape": "round", "width": 25}}
        stands = [
            model | {"x": 10 + i % 10 * 1.05, "y": y + way * (i // 10) * 1.05, "profile": profile(i)}
            for i in range(models)
        ]
        added = self.post("/commands", {"type": "add_stands", "side": side, "stands": stands}, side)[1]
        return [it["id"] for it in added["events"][0]["stands"]]

    def post(
        self, route: str, command: object, seat: str = "red", http: httpx.Client | None = None
    ) -> tuple[float, Any]:
        battle, began = self.battle, time.perf_counter()
        answer = (http or battle.server.http).post(battle.path + route, json=command, headers=battle.headers(seat))
        return 1000 * (time.perf_counter() - began), answer.raise_for_status().json()

    def move_ms(self) -> float:
        times = []
        for i in range(100):
            time.sleep(0.02)
            move = {"type": "move", "stands": self.battle.stands, "legs": [{"dx": (-1) ** i * 0.5, "dy": 0}]}
            times.append(self.post("/commands", move)[0])
        return statistics.median(times)

    def preview_until(self, stop: threading.Event) -> None:
        with httpx.Client(base_url=self.battle.server.http.base_url, trust_env=False, timeout=60) as http:
            while not stop.is_set():
                self.post("/preview", self.shot, http=http)


def main() -> None:
    with serving(options(__doc__).parse_args().database) as server:
        for name, case in CASES.items():
            for models in (20, 60):
                fights = [Fight(server, models, *case) for _ in range(RUNS)]
                previews = [it.post("/preview", it.shot) for it in fights]
                fired = statistics.median(it.post("/commands", it.shot)[0] for it in fights)
                shown = statistics.median(ms for ms, _ in previews)
                exact = "" if all(it["has_odds"] for _, it in previews) else ", no exact odds"
                print(f"{name:33} {models} a side: preview {shown:4.0f} ms, fire {fired:4.0f} ms{exact}")
        fight, stop = Fight(server, 60, *case), threading.Event()
        alone, previewing = fight.move_ms(), threading.Thread(target=fight.preview_until, args=(stop,))
        previewing.start()
        try:
            print(f"A move: {alone:.1f} ms alone, {fight.move_ms():.1f} ms while the last is previewed without a pause")
        finally:
            stop.set()
            previewing.join()


if __name__ == "__main__":
    main()
