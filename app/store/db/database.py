"""Connections and transactions."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from app.store.db.writes import SqliteWriter, Write, commit_postgres

# Seconds to wait for a connection, or for another process's lock.
PATIENCE = 5
# On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore `fullfsync`.
DURABLE = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
# Unless the URL says otherwise, a database that has silently gone is given up on within half a minute.
_POSTGRES = {
    "connect_timeout": PATIENCE,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
    "client_encoding": "utf8",
}


class DatabaseProblem(Exception):
    """The database cannot be used as things are. The message is one line, for the host."""


class Taken(Exception):
    """A write broke a key: somebody else got there first."""


class Database:
    def __init__(self, address: str | Path) -> None:
        """`address` is a URL, or the path of a SQLite file."""
        self.url = _url(address)
        self.file = Path(self.url.database or "") if self.url.drivername == "sqlite" else None
        self._options: dict[str, Any] = {name: it for name, it in _POSTGRES.items() if name not in self.url.query}
        self.engine = _sqlite(self.url) if self.file else _postgres(self.url, self._options)
        self._sqlite = SqliteWriter(self.engine, PATIENCE) if self.file else None
        self._turn: AbstractContextManager[Any] = self._sqlite.turn if self._sqlite else nullcontext()

    def __str__(self) -> str:
        """Where it is, with no password."""
        return str(self.file or self.url.set(drivername="postgresql", query={}))

    @property
    def parameters(self) -> dict[str, Any]:
        """What psycopg needs for a connection to Postgres outside the pool."""
        _, from_url = self.engine.dialect.create_connect_args(self.url)
        return {**from_url, **self._options}

    def shares_sessions(self) -> bool:
        """Whether it is reached through a pooler in transaction mode, where LISTEN cannot work."""
        if self.file:
            return False
        from app.store.db import pooler

        try:
            return pooler.shares_sessions(self.parameters)
        except self.engine.dialect.loaded_dbapi.Error as error:
            raise self._problem(error) from error

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Each statement stands alone, and sees all that was committed before it."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except exc.IntegrityError as error:
            raise Taken from error
        except (exc.DBAPIError, exc.TimeoutError) as error:
            raise self._problem(getattr(error, "orig", error)) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends. The pool rolls back one that does not get there."""
        with self._turn, self.reading() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.file else "BEGIN")
            yield connection
            connection.exec_driver_sql("COMMIT")

    def commit(self, writes: Sequence[Write]) -> None:
        """As `writing`, for a move. It goes straight to the driver, as SQLAlchemy would take longer than the disk."""
        driver = self.engine.dialect.loaded_dbapi
        try:
            if self._sqlite:
                self._sqlite.commit(writes)
            else:
                commit_postgres(self.engine, writes)
        except driver.IntegrityError as error:
            raise Taken from error
        except (driver.Error, exc.DBAPIError, exc.TimeoutError) as error:
            raise self._problem(getattr(error, "orig", error)) from error

    def try_commit(self, writes: Sequence[Write]) -> bool:
        """As `commit`, for the event loop on SQLite. It waits only for the disk, and says whether it succeeded."""
        return self._sqlite is not None and self._sqlite.try_commit(writes)

    def outside_version(self) -> int | None:
        """On SQLite, a number that changes when anything writes other than this object's commits. None if unknown."""
        return self._sqlite.outside_version() if self._sqlite else None

    def close(self) -> None:
        if self._sqlite:
            self._sqlite.close()
        self.engine.dispose()

    def _problem(self, error: BaseException) -> DatabaseProblem:
        reason = str(error).strip().partition("\n")[0]
        return DatabaseProblem(f"Cannot use the database {self}: {reason}")


def _url(address: str | Path) -> URL:
    if isinstance(address, Path):
        return URL.create("sqlite", database=str(address.absolute()))
    try:
        url = make_url(address)
    except (exc.ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        if "@" in (url.host or ""):
            raise DatabaseProblem("In the database's URL, write an @ in the password as %40.")
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database and url.database != ":memory:":
        file = Path(url.database).expanduser().absolute()
        # The path ends at a question mark, and what follows it is dropped unless it reads as options.
        if address.partition("?")[2] and not url.query and not file.is_file():
            raise DatabaseProblem("In the database's URL, write a ? in the path as %3F.")
        return url.set(database=str(file))
    raise DatabaseProblem("The database must be given as sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME.")


def _engine(url: URL, **options: Any) -> Engine:
    return create_engine(url, isolation_level="AUTOCOMMIT", hide_parameters=True, pool_use_lifo=True, **options)


def _postgres(url: URL, options: dict[str, Any]) -> Engine:
    # A server on SQLite need not load psycopg.
    from app.store.db import pooler

    engine = _engine(url, pool_size=10, max_overflow=5, pool_timeout=PATIENCE, pool_pre_ping=True, connect_args=options)

    @event.listens_for(engine, "connect")
    def _prepare(connection: pooler.Connection, _: object) -> None:
        # A prepared statement belongs to one session, and a pooler may give the next transaction another.
        if pooler.is_pooled(connection):
            connection.prepare_threshold = None

    return engine


def _sqlite(url: URL) -> Engine:
    engine = _engine(url, pool_size=10, max_overflow=-1, connect_args={"timeout": PATIENCE})

    @event.listens_for(engine, "connect")
    def _prepare(connection: sqlite3.Connection, _: object) -> None:
        connection.executescript(f"{DURABLE}; PRAGMA foreign_keys=ON")

    return engine
