"""A battle played straight on a database, with no server."""

from contextlib import closing

from pydantic import TypeAdapter
from sqlalchemy import select

from app.battle.commands.union import AnyCommand
from app.live.battle_cache import BattleCache
from app.rules.catalogue import NewBattle
from app.store import holders
from app.store.schema import metadata

COMMAND = TypeAdapter(AnyCommand)


class Stored:
    def __init__(self, database, rules="free"):
        self.database, self.cache = database, BattleCache(database)
        self.made = self.cache.create(NewBattle(name="Stored", rules=rules))
        self.id, self.live_battle = self.made.id, self.cache.live_battle(self.made.id)

    def do(self, type, /, seat="red", **fields):
        with self.database.reading() as connection:
            key = holders.by_secret(connection, self.made.seats[seat])
        return self.live_battle.carry_out(key, COMMAND.validate_python({"type": type} | fields)).action

    def add(self, **fields):
        stand = {"name": "Stand", "base": {"shape": "round", "width": 25}, "x": 1, "y": 2}
        self.do("add_stands", side="red", stands=[stand], **fields)
        return list(self.live_battle.battle.truth.stands)[-1]

    def move(self, stand):
        self.do("move", stands=[stand], legs=[{"dx": 0.1, "dy": 0}])

    def rows(self):
        """Any action may be followed by a snapshot, which is saved in the background."""
        self.cache._chores.submit(lambda: None).result()
        return everything(self.database)

    def close(self):
        self.cache.close()


def playing(database, rules="free"):
    return closing(Stored(database, rules))


def everything(database):
    with database.reading() as connection:
        return {name: set(map(tuple, connection.execute(select(table)))) for name, table in metadata.tables.items()}
