"""What the server's benchmarks share: a server of their own on loopback, and battles on it."""

import argparse
import json
import os
import platform
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

import httpx

from app.settings import sqlite_url

ROOT = Path(__file__).parents[2]
SERVE = (sys.executable, "-c", "import sys; from app.cli.main import main; sys.exit(main())", "serve")
QUIET = {"DANGERCLOSE_RATE_LIMIT": "0", "DANGERCLOSE_LOG_LEVEL": "warning"}


class Process:
    """A program that takes --port and answers /healthz."""

    def __init__(self, command: Sequence[str], **env: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{self.port}", trust_env=False, timeout=60)
        self._command = [*command, f"--port={self.port}"]
        self._env = {name: value for name, value in os.environ.items() if not name.startswith("DANGERCLOSE_")} | env
        self.start()

    def start(self) -> None:
        began = time.perf_counter()
        self.process = subprocess.Popen(self._command, cwd=ROOT, env=self._env, stdout=subprocess.DEVNULL)
        while self.process.poll() is None and time.perf_counter() < began + 60:
            with suppress(httpx.TransportError):
                if self.http.get("/healthz").is_success:
                    self.start_seconds = time.perf_counter() - began
                    return
            time.sleep(0.02)
        self.process.kill()
        raise SystemExit("The server did not start.")

    def close(self) -> None:
        self.http.close()
        self.process.terminate()
        self.process.wait()


def family(pid: int) -> list[int]:
    """A process and its descendants. This and the next two read Linux's /proc."""
    children = [int(it) for file in Path(f"/proc/{pid}/task").glob("*/children") for it in file.read_text().split()]
    return [pid, *(it for child in children for it in family(child))]


def cpu_seconds(pid: int) -> float:
    """Of the living threads of its family. Unlike the time on the wall, it leaves out waits for a busy machine."""
    files = (file for each in family(pid) for file in Path(f"/proc/{each}/task").glob("*/schedstat"))
    return sum(int(file.read_text().split()[0]) for file in files) / 1e9


def megabytes(pid: int, kind: Literal["VmRSS", "VmHWM"] = "VmRSS") -> float:
    """Its family's resident memory: now, or at each one's peak."""
    reports = "".join(Path(f"/proc/{each}/status").read_text() for each in family(pid))
    return sum(map(int, re.findall(rf"{kind}:\s+(\d+)", reports))) / 1024


class Battle:
    """Red's stands in ranks, and 20 live templates beyond them."""

    def __init__(self, server: Process, stands: int, rules: str = "free", *, moved: bool = False) -> None:
        """Once every stand has `moved`, the battle takes as much memory as it will late in a game."""
        self.server = server
        new = {"name": "Benchmark", "rules": rules, "table": {"width": 120, "depth": 72}}
        made = server.http.post("/api/battles", json=new).raise_for_status().json()
        self.path, self.tokens = f"/api/battles/{made['id']}", made["seats"]
        self.url = f"ws://127.0.0.1:{server.port}{self.path}/live"
        base = {"shape": "round", "width": 25.4}
        army = [
            {"name": f"Stand {i}", "base": base, "x": 2 + i % 70 * 1.6, "y": 2 + i // 70 * 1.6} for i in range(stands)
        ]
        self.stands: list[str] = []
        for first in range(0, stands, 500):
            events = self.do(type="add_stands", side="red", stands=army[first : first + 500])
            self.stands += [stand["id"] for stand in events[0]["stands"]]
        if moved:
            self.do(type="move", stands=self.stands, legs=[{"dx": 0, "dy": 0.5}])
        for i in range(20):
            shape = {"kind": "circle", "diameter": 4}
            events = self.do(type="place_template", shape=shape, x=5 + 5 * i, y=60, trigger="touch")
        self.seq: int = events[-1]["seq"]

    def headers(self, seat: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.tokens[seat]}", "Accept-Encoding": "identity"}

    def do(self, route: str = "/commands", **command: object) -> Any:
        answer = self.server.http.post(self.path + route, json=command, headers=self.headers("red"))
        return answer.raise_for_status().json().get("events")

    def get(self, seat: str, route: str = "") -> Any:
        return self.server.http.get(self.path + route, headers=self.headers(seat)).raise_for_status().json()

    def hello(self, seat: str) -> str:
        return json.dumps({"token": self.tokens[seat], "after": self.seq})


def move(stands: Sequence[str], dx: float) -> str:
    command = {"id": os.urandom(8).hex(), "type": "move", "stands": stands, "legs": [{"dx": dx, "dy": 0}]}
    return json.dumps({"command": command})


def options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--database", metavar="URL", help="a database to fill; by default a throw-away SQLite file")
    return parser


@contextmanager
def serving(database: str | None, command: Sequence[str] = SERVE, /, **env: str) -> Iterator[Process]:
    load = f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    kind = (database or "sqlite").partition(":")[0]
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {kind}{load}")
    with tempfile.TemporaryDirectory() as folder:
        address = database or sqlite_url(Path(folder, "battles.db"))
        with closing(Process(command, DANGERCLOSE_DATABASE=address, **QUIET, **env)) as server:
            yield server


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
