"""Writes in plain SQL, and committing them straight through each database's driver."""

import re
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine, PoolProxiedConnection, exc, text

# Seconds for which the event loop waits for a thread of this process to commit.
_BRIEFLY = 0.02
# 48 MB holds the pages that 1,000 battles keep writing to. A checkpoint holds up every commit, so each is kept short.
_FOR_MANY_BATTLES = "PRAGMA cache_size=-48000; PRAGMA wal_autocheckpoint=400"


class Write(NamedTuple):
    """A statement with :named parameters, to be run once for each row."""

    sql: str
    rows: list[dict[str, Any]]


def run(connection: Connection, writes: Sequence[Write]) -> None:
    """For writes that are part of a larger transaction."""
    for sql, rows in writes:
        connection.execute(text(sql), rows)


class SqliteWriter:
    """Commits keep a connection of their own, whose cached pages no other writer then makes stale."""

    def __init__(self, engine: Engine, patience: int) -> None:
        """`patience` is the seconds to wait for another process's lock, which the engine's connections start with."""
        # SQLite has one writer, and those who wait for it inside SQLite sleep for whole milliseconds.
        self.turn = threading.Lock()
        self._engine = engine
        self._patience = self._busy_timeout = patience
        # The commits that are waiting for their turn.
        self._waiting: dict[object, Sequence[Write]] = {}
        self._pooled: PoolProxiedConnection | None = None

    def commit(self, writes: Sequence[Write]) -> None:
        """Whoever has the turn commits for all who are waiting, so that many battles share one wait for the disk."""
        ticket = object()
        self._waiting[ticket] = writes
        with self.turn:
            if ticket not in self._waiting:
                return
            group = self._waiting.copy()
            try:
                self._commit([write for each in group.values() for write in each], self._patience)
            except sqlite3.OperationalError:
                raise
            except Exception:
                # It may be another's fault. The others are still waiting, and will find out in their turn.
                self._commit(writes, self._patience)
            else:
                for other in group:
                    del self._waiting[other]
            finally:
                self._waiting.pop(ticket, None)

    def try_commit(self, writes: Sequence[Write]) -> bool:
        if not self.turn.acquire(timeout=_BRIEFLY):
            return False
        try:
            self._commit(writes, 0)
        except Exception:
            # `commit` will meet the same fault, and raise it.
            return False
        finally:
            self.turn.release()
        return True

    def outside_version(self) -> int | None:
        with self.turn, suppress(sqlite3.Error, exc.SQLAlchemyError):
            return int(self._connection().execute("PRAGMA data_version").fetchone()[0])
        return None

    def close(self) -> None:
        with self.turn:
            if self._pooled:
                self._pooled.close()
                self._pooled, self._busy_timeout = None, self._patience

    def _commit(self, writes: Sequence[Write], busy_timeout: int) -> None:
        connection = self._connection()
        if busy_timeout != self._busy_timeout:
            connection.execute(f"PRAGMA busy_timeout={1000 * busy_timeout}")
            self._busy_timeout = busy_timeout
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for sql, rows in writes:
                connection.executemany(sql, rows)

    def _connection(self) -> Any:
        if self._pooled is None:
            self._pooled = self._engine.raw_connection()
            self._pooled.cursor().executescript(_FOR_MANY_BATTLES)
        return self._pooled.driver_connection


def commit_postgres(engine: Engine, writes: Sequence[Write]) -> None:
    """A pipeline makes it one round trip."""
    with closing(engine.raw_connection()) as pooled:
        connection: Any = pooled.driver_connection
        try:
            with connection.pipeline():
                connection.execute("BEGIN")
                for sql, rows in writes:
                    for row in rows:
                        connection.execute(_for_psycopg(sql), row)
                connection.execute("COMMIT")
        finally:
            if connection.closed:
                pooled.invalidate()


@cache
def _for_psycopg(sql: str) -> str:
    return re.sub(r":(\w+)", r"%(\1)s", sql)
