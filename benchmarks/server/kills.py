"""Kills the server in mid-write again and again, and checks the log: python -m benchmarks.server.kills"""

import json
import random
import threading
from contextlib import suppress
from typing import Any

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.server.harness import Battle, move, options, serving

STEP = 1 / 128


class Marcher:
    """Moves ten stands without a pause. A move that got no answer is the first to be sent again."""

    def __init__(self, battle: Battle) -> None:
        self.battle, self.stands = battle, battle.stands[:10]
        self.heard: list[Any] = []
        self.answered = self.stored_unanswered = 0
        self._waiting = move(self.stands, STEP)

    def movement(self, *, once: bool = False) -> None:
        battle = self.battle
        self.stored_unanswered += battle.get("red")["seq"] - battle.seq - self.answered
        with suppress(ConnectionClosed, OSError), connect(battle.url, proxy=None) as line:
            line.send(json.dumps({"token": battle.tokens["red"], "after": battle.seq + len(self.heard)}))
            line.send(self._waiting)
            if not once:
                threading.Timer(random.uniform(0.05, 0.4), battle.server.process.kill).start()
            for frame in map(json.loads, line):
                self.heard += frame.get("events", [])
                if "refused" in frame:
                    raise SystemExit(f"A move was refused: {frame}")
                if "done" in frame:
                    self.answered += 1
                    self._waiting = move(self.stands, STEP)
                    if once:
                        return
                    line.send(self._waiting)


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--kills", type=int, default=100)
    given = parser.parse_args()
    with serving(given.database) as server:
        battle = Battle(server, 200)
        marcher, start = Marcher(battle), battle.get("red")["stands"][0]["x"]
        for _ in range(given.kills):
            marcher.movement()
            server.process.wait()
            server.start()
        marcher.movement(once=True)
        logged: list[Any] = []
        while page := battle.get("red", f"/events?after={battle.seq + len(logged)}")["events"]:
            logged += page
        gone = battle.get("red")["stands"][0]["x"] - start
    print(f"{given.kills} kills, {marcher.stored_unanswered} of them between a commit and its answer")
    print(f"{marcher.answered} moves answered, {len(logged)} in the log, {round(gone / STEP)} on the table")
    if not (marcher.answered == len(logged) == round(gone / STEP) and marcher.heard == logged):
        raise SystemExit("A move was lost or doubled, or the socket told of something that is not in the log.")


if __name__ == "__main__":
    main()
