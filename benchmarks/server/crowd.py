"""Many battles of 200 stands, two sockets each, a move every 2 s in each: python -m benchmarks.server.crowd"""

import asyncio
import gc
import json
import random
import resource
import time
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, closing

import uvloop
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.server.harness import Battle, cpu_seconds, megabytes, move, options, percentile, serving
from tests.support.postgres import Postgres

# Seconds between one battle's moves, and for which the server is watched with nobody moving.
PACE, IDLE = 2.0, 5.0


@asynccontextmanager
async def seat_view(battle: Battle, seat: str) -> AsyncIterator[ClientConnection]:
    async with connect(battle.url, proxy=None, open_timeout=60) as line:
        await line.send(battle.hello(seat))
        await line.recv()
        yield line


async def play(battle: Battle, moves: int, steps: asyncio.Barrier, delay: float) -> list[float]:
    """Each move is timed from when it was due, so a server that falls behind cannot hide it."""
    times = []
    async with seat_view(battle, "red") as red, seat_view(battle, "blue") as blue:
        await steps.wait()
        await steps.wait()
        first = time.perf_counter() + delay
        for step in range(moves):
            due = first + step * PACE
            await asyncio.sleep(due - time.perf_counter())
            await red.send(move([battle.stands[step % len(battle.stands)]], 0.5))
            async with asyncio.timeout(60):
                while not json.loads(await blue.recv()).get("events"):
                    pass
                times.append(1000 * (time.perf_counter() - due))
                while "done" not in json.loads(await red.recv()):
                    pass
        await steps.wait()
        await steps.wait()
    return times


async def measure(battles: list[Battle], moves: int, pids: dict[str, int]) -> None:
    def cpu() -> Counter[str]:
        return Counter({name: int(1e6 * cpu_seconds(pid)) for name, pid in pids.items()})

    server = pids["server"]
    steps, chance = asyncio.Barrier(len(battles) + 1), random.Random(1)
    async with asyncio.TaskGroup() as group:
        games = [group.create_task(play(it, moves, steps, 1 + chance.uniform(0, PACE))) for it in battles]
        await steps.wait()
        await asyncio.sleep(1)
        before = cpu()
        await asyncio.sleep(IDLE)
        idle, before = cpu() - before, cpu()
        print(f"With their sockets open: {megabytes(server):.0f} MB")
        await steps.wait()
        await steps.wait()
        playing = cpu() - before
        print(f"At the peak: {megabytes(server, 'VmHWM'):.0f} MB")
        await steps.wait()
    times = [ms for game in games for ms in game.result()]
    for name in pids:
        each, share = playing[name] / len(times) / 1000, idle[name] / IDLE / 1e6
        print(f"CPU of the {name}: {each:.2f} ms a move, and {share:.1%} of a core while nobody moves")
    shares = ", ".join(f"p{share} {percentile(times, share / 100):.1f}" for share in (50, 95, 99))
    print(f"{len(battles)} battles, {len(times)} moves: {shares}, worst {max(times):.0f} ms")


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--battles", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=90)
    parser.add_argument("--workers", type=int, help="run on Postgres: a throw-away cluster, unless --database is given")
    given = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    with ExitStack() as stack:
        database, pids = given.database, {}
        if given.workers and not database:
            cluster = stack.enter_context(closing(Postgres(fsync=True))).start()  # type: ignore[no-untyped-call]
            database, pids["database"] = cluster.new_database(), cluster.process.pid
        server = stack.enter_context(serving(database, DANGERCLOSE_WORKERS=str(given.workers or 1)))
        pids["server"] = server.process.pid
        print(f"Empty: {megabytes(server.process.pid):.0f} MB")
        with ThreadPoolExecutor(4) as threads:
            battles = list(threads.map(lambda _: Battle(server, 200, moved=True), range(given.battles)))
        # This program's own pauses would count against the server.
        gc.disable()
        uvloop.run(measure(battles, int(given.seconds / PACE), pids))


if __name__ == "__main__":
    main()
