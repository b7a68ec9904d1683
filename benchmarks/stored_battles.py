"""What stored battles cost in disk, and in a server's polling: python -m benchmarks.stored_battles"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from sqlalchemy import Connection, insert, select

from app.settings import sqlite_url
from app.store import deadlines, log, schema
from app.store.db.database import Database
from app.store.notices import subscriptions
from benchmarks.server.harness import Battle, cpu_seconds, serving
from tests.support.postgres import Postgres

BATTLES, MOVES, ROUNDS = 20, 500, 5


def disk(url: str, database: Database) -> None:
    def size() -> int:
        pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        with database.reading() as connection:
            query = pages if database.file else "SELECT pg_database_size(current_database())"
            return int(connection.exec_driver_sql(query).scalar_one())

    with serving(url) as server:
        before = size()
        battles = [Battle(server, 200) for _ in range(BATTLES)]
        print(f"A battle of 200 stands, set up: {(size() - before) / BATTLES / 1000:.0f} kB")
        for count in (1, 10):
            before = size()
            for step in range(MOVES):
                battles[0].do(type="move", stands=battles[0].stands[:count], legs=[{"dx": step % 2 - 0.5, "dy": 0}])
            print(f"A move of {count}, with its share of snapshots: {(size() - before) / MOVES / 1000:.1f} kB")


def fill(connection: Connection, ids: list[str]) -> None:
    """Unfinished battles of one action, each with a running clock and a player who wants notices."""
    battle, action = (
        dict(connection.execute(select(it)).mappings().all()[0]) for it in (schema.battles, schema.actions)
    )
    texts = dict.fromkeys(("url", "service", "server_url", "created"), "")
    later = time.time() + 3600
    for table, keys, row in (
        (schema.battles, ["id"], battle),
        (schema.actions, ["battle_id"], action | {"body": "", "position": 1}),
        (schema.holders, ["id", "battle_id"], {"seat": "red", "taken": True, "archived": False, "created": ""}),
        (schema.keys, ["hash", "holder_id"], {"kind": "token"}),
        (
            schema.subscriptions,
            ["holder_id", "key_hash"],
            texts | {"reviewed": 1, "finished": False, "present_until": 0},
        ),
        (schema.deadlines, ["battle_id"], {"kind": "timers", "due": later, "watched": later}),
    ):
        connection.execute(insert(table), [row | dict.fromkeys(keys, it) for it in ids])
    connection.exec_driver_sql("ANALYZE")


def polling(database: Database, count: int) -> None:
    ids = [os.urandom(8).hex() for _ in range(count)]
    with database.writing() as connection:
        fill(connection, ids)
    later = iter(range(2**32, 2**33))
    polls: dict[str, Callable[[Connection], object]] = {
        "the logs of 1,000 open battles": lambda it: log.lengths(it, ids[:1000]),
        f"{count:,} subscriptions": subscriptions.unfinished,
        f"{count:,} clocks": lambda it: (deadlines.pending(it, time.time()), deadlines.unwatched_since(it, 0)),
        f"{count:,} clocks, to mark them as watched": lambda it: deadlines.mark_watched(it, next(later)),
    }
    for name, poll in polls.items():
        with database.reading() as connection:
            before = cpu_seconds(os.getpid())
            for _ in range(ROUNDS):
                poll(connection)
            print(f"A look at {name}: {1000 * (cpu_seconds(os.getpid()) - before) / ROUNDS:.0f} ms of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="on a throw-away cluster, whose CPU time is counted")
    parser.add_argument("--battles", type=int, default=100_000)
    given = parser.parse_args()
    with ExitStack() as stack:
        if given.postgres:
            url = stack.enter_context(closing(Postgres())).start().new_database()  # type: ignore[no-untyped-call]
        else:
            url = sqlite_url(Path(stack.enter_context(tempfile.TemporaryDirectory()), "stored.db"))
        database = stack.enter_context(closing(Database(url)))
        disk(url, database)
        polling(database, given.battles)


if __name__ == "__main__":
    main()
