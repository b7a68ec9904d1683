"""A battle well under way on a server, and the ordinary things that its players then do."""

import itertools
import json
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from websockets.sync.client import ClientConnection, connect

from benchmarks.server.harness import Process

Command = dict[str, Any]

_BASE = {"shape": "round", "width": 25}
_TERRAIN = ("building", "wood", "wall", "hill", "ruin")


class LongGame:
    """Made of tables of 72 by 48 inches, side by side. Each adds 50 stands a side, 20 pieces of terrain and actions."""

    def __init__(self, server: Process, tables: int, *, double_blind: bool, actions: int = 300) -> None:
        self.server, self.chance = server, random.Random(1)
        corners = [(72 * (i % 5), 48 * (i // 5)) for i in range(tables)]
        size = {"width": 72 * min(tables, 5), "depth": corners[-1][1] + 48}
        new = {"name": "Long", "rules": "standing-barrage", "table": size, "referee": True}
        made = server.http.post("/api/battles", json=new | {"double_blind": double_blind}).raise_for_status().json()
        self.id, self.tokens = made["id"], made["seats"]
        for (left, top), i in itertools.product(corners, range(20)):
            x, y = left + 4 + i % 10 * 6.8, top + 14 + i // 10 * 14 + self.chance.uniform(0, 3)
            outline = [[x, y], [x + 4, y], [x + 4, y + 3], [x, y + 3]]
            self.do("referee", type="add_terrain", kind=_TERRAIN[i % 5], outline=outline)
        for side, rank in (("blue", 42), ("red", 4)):
            army = [
                {"name": f"Stand {i}", "unit": f"Unit {n}.{i // 10}", "base": _BASE}
                | {"x": left + 4 + i // 10 * 14 + i % 5 * 1.5, "y": top + rank + i % 10 // 5 * 1.5}
                for n, (left, top) in enumerate(corners)
                for i in range(50)
            ]
            self.do(side, type="add_stands", side=side, stands=army)
        view = self.get("")
        self.red = [it["id"] for it in view["stands"] if it["side"] == "red"]
        self.phases = len(self.get("/rules")["phases"])
        self._forward = dict.fromkeys(self.red, True)
        with self.socket(self.get("", "referee")["seq"], "referee") as line:
            for _ in range(tables * actions // 10):
                _send_all(line, self._ten_actions())
        # The replay is only for a browser, so blue takes its seat as one.
        self.moments: int = self.get("", "blue")["seq"]
        server.http.post(f"/join/{self.tokens['blue']}", json={}).raise_for_status()

    def do(self, seat: str = "red", route: str = "/commands", /, **command: object) -> Any:
        return self._request("POST", f"/api/battles/{self.id}{route}", seat, json=command).json().get("events")

    def get(self, route: str, seat: str = "red") -> Any:
        return self._request("GET", f"/api/battles/{self.id}{route}", seat).json()

    def page(self, route: str, **form: str) -> None:
        self._request("POST" if form else "GET", f"/battles/{self.id}/red{route}", "red", data=form)

    def replay(self, route: str) -> None:
        self.server.http.get(f"/battles/{self.id}/blue/replay{route}").raise_for_status()

    def move(self, count: int = 10) -> Any:
        return self.do(**self._move(count))

    def edit(self) -> Command:
        stands, counters = [self.chance.choice(self.red)], {"ammo": self.chance.randint(1, 99)}
        return {"type": "edit_stands", "stands": stands, "counters": counters}

    def shot(self, y: float = 43) -> Command:
        at = [self.chance.uniform(5, 9), y]
        return {"type": "fire", "weapon": "barrage", "side": "red", "at": at, "override": True}

    @contextmanager
    def socket(self, seq: int = 0, seat: str = "red") -> Iterator[ClientConnection]:
        url = f"ws://127.0.0.1:{self.server.port}/api/battles/{self.id}/live"
        with connect(url, proxy=None, max_size=None, max_queue=None) as line:
            line.send(json.dumps({"token": self.tokens[seat], "after": seq}))
            line.recv(60)
            yield line

    def _move(self, count: int = 10) -> Command:
        """A unit goes forward a little or back again, never to quite the same place."""
        unit = self.red[(first := self.chance.randrange(0, len(self.red), 10)) : first + count]
        forward = self._forward[unit[0]] = not self._forward[unit[0]]
        return {"type": "move", "stands": unit, "legs": [{"dx": self.chance.uniform(-0.1, 0.1), "dy": 1 - 2 * forward}]}

    def _ten_actions(self) -> list[Command]:
        roll, say = {"type": "roll", "notation": "4d6"}, {"type": "say", "text": "Your go."}
        moves = [self._move() for _ in range(3)]
        return [*moves, roll, roll, roll, self.shot(y=24), say, self.edit(), {"type": "next_phase"}]

    def _request(self, method: str, path: str, seat: str, **options: Any) -> Any:
        headers = {"Authorization": f"Bearer {self.tokens[seat]}", "Accept-Encoding": "identity"}
        answer = self.server.http.request(method, path, headers=headers, **options)
        if answer.is_error:
            raise SystemExit(f"{method} {path}: {answer.text}")
        return answer


def _send_all(line: ClientConnection, commands: list[Command]) -> None:
    for command in commands:
        line.send(json.dumps({"command": command}))
    for _ in commands:
        while "done" not in (frame := json.loads(line.recv(120))):
            if "refused" in frame:
                raise SystemExit(f"Refused: {frame}")


class Operation(NamedTuple):
    # What its job grows with: nothing, the "table" or the "log".
    job: str
    # It is given the last event of a move that has just been made, so that nothing is answered from a stale cache.
    run: Callable[[LongGame, Any], object]


def _replace(game: LongGame, _: object) -> None:
    """A large double-blind side has no room for one more."""
    game.do(type="delete_stands", stands=[game.red.pop()])
    stand = {"name": "New", "base": _BASE, "x": 1, "y": 1}
    game.red.append(game.do(type="add_stands", side="red", stands=[stand])[0]["stands"][0]["id"])


def _join(game: LongGame, last: Any) -> None:
    with game.socket(last["seq"] - 1):
        pass


def _rewind(game: LongGame, _: object) -> None:
    (said,) = game.do("referee", type="roll", notation="d6")
    game.do("referee", type="rewind", action=said["action"] - 2)


def _turn(game: LongGame, _: object) -> None:
    for _ in range(game.phases):
        game.do("referee", type="next_phase")


OPERATIONS = {
    "Move a stand": Operation("", lambda game, _: game.move(1)),
    "Move ten": Operation("", lambda game, _: game.move()),
    "Delete a stand, and add one": Operation("", _replace),
    "Edit a stand": Operation("", lambda game, _: game.do(**game.edit())),
    "Preview a move": Operation(
        "", lambda game, _: game.do("red", "/preview", type="move", stands=game.red[:10], legs=[{"dx": 1, "dy": 3}])
    ),
    "Preview a shot": Operation("", lambda game, _: game.do("red", "/preview", **game.shot())),
    "Fire": Operation("", lambda game, _: game.do(**game.shot())),
    "Undo": Operation("", lambda game, _: game.do(type="undo")),
    "Join by socket": Operation("", _join),
    "Page of events": Operation("", lambda game, last: game.get(f"/events?after={last['seq'] // 2}")),
    "Orders panel": Operation("", lambda game, _: game.page("/orders", stands="\n".join(game.red[:10]))),
    "Luck panel": Operation("", lambda game, _: game.page("/luck")),
    "Log's newest entry": Operation("", lambda game, last: game.page(f"/log?after={last['seq'] - 1}")),
    "Page of the log": Operation("table", lambda game, _: game.page("/log")),
    "Forces panel": Operation("table", lambda game, _: game.page("/forces")),
    "A turn's phase steps": Operation("table", _turn),
    "Roll, and rewind": Operation("table", _rewind),
    "List actions": Operation("table", lambda game, _: game.get("/actions")),
    "View": Operation("table", lambda game, _: game.get("")),
    "Seek": Operation("table", lambda game, _: game.replay(f"/moment?at={game.chance.randint(1, game.moments)}")),
    "Craters": Operation("log", lambda game, _: game.replay("/craters")),
    "Export": Operation("log", lambda game, _: game.get("/export")),
}
