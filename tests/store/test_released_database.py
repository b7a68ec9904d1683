"""The released database, on both kinds: upgraded, given rows in the later tables, backed up and restored."""

import gzip
from contextlib import closing

from sqlalchemy import MetaData, select

from app.store import holders, recoveries
from app.store.db import backup
from app.store.db.database import Database
from app.store.db.migrate import migrate, open_database
from app.store.notices import outbox, subscriptions
from app.store.saved import armies
from app.store.schema import keys
from scripts.format_fixtures import FIXTURES
from tests.store.playing import everything


def rows_of(connection, tables):
    return {table.name: set(map(tuple, connection.execute(select(table)))) for table in tables.sorted_tables}


def test_the_released_database_is_upgraded_whole_and_its_new_tables_are_backed_up(database_url, tmp_path):
    file, tables = tmp_path / "released.db", MetaData()
    file.write_bytes(gzip.decompress((FIXTURES / "v1" / "database.sqlite.gz").read_bytes()))
    with closing(Database(file)) as released, closing(Database(database_url)) as old, released.reading() as source:
        migrate(old, goal="0001")
        with old.writing() as target:
            backup._copy(source, target)
            tables.reflect(source, only=lambda name, _: name != "alembic_version")
        before = rows_of(source, tables)
    assert before["actions"] and before["keys"]

    with closing(open_database(database_url)) as database:
        with database.writing() as connection:
            assert rows_of(connection, tables) == before
            holder = connection.scalar(select(keys.c.holder_id))
            key = holders.by_secret(connection, holders.give_key(connection, holder, "token"))
            subscriptions.put(connection, key, "json://club.invalid/", "JSON", "http://club.invalid")
            outbox.add(connection, holder, "result", "It is over.", 1.5)
            recoveries.create(connection, "a browser")
            armies.save(connection, "a browser", "Army", 1, "{}")
        backup.back_up(database, tmp_path / "backup.db")
        with closing(open_database(f"sqlite:///{tmp_path}/restored.db")) as restored:
            backup.restore(tmp_path / "backup.db", restored)
            rows = everything(restored)
        assert rows == everything(database) and rows["subscriptions"] and rows["outbox"] and rows["recoveries"]
