"""A battle's state as JSON. A snapshot can always be thrown away and rebuilt from the log."""

from collections import ChainMap
from dataclasses import replace
from functools import lru_cache

from app.battle.engine.action import Paused
from app.battle.engine.history import History
from app.battle.engine.state import Battle, Heard
from app.battle.model.scenario.setup import Rules
from app.battle.model.seats import SEATS, Seat
from app.battle.model.table import COLLECTIONS, Table
from app.core.model import Model

# Raise this when the shape of the state changes; snapshots of other versions are then ignored.
SNAPSHOT_VERSION = 2


class _Snapshot(Model):
    position: int
    tables: list[Table]
    table_of: dict[Seat, int]
    heard: dict[Seat, Heard]
    history: History
    paused: dict[str, Paused]
    dice_used: dict[str, int]
    nonces: tuple[str, ...]
    last_moved: dict[str, dict[Seat, Heard]]


_PLAIN = ("position", "heard", "history", "paused", "dice_used", "nonces")
_SHARED = (*COLLECTIONS, "datasheets")


def to_snapshot(battle: Battle) -> str:
    tables = {id(battle.tables[seat]): battle.tables[seat] for seat in SEATS}
    table_of = {seat: list(tables).index(id(battle.tables[seat])) for seat in SEATS}
    plain = {name: getattr(battle, name) for name in _PLAIN}
    plain["last_moved"] = {key: heard for each in reversed(battle.last_moved.maps) for key, heard in each.items()}
    return _Snapshot.model_construct(tables=list(tables.values()), table_of=table_of, **plain).model_dump_json()


def from_snapshot(text: str | bytes) -> Battle:
    saved = _Snapshot.model_validate_json(text)
    tables = {seat: saved.tables[index] for seat, index in saved.table_of.items()}
    # Stands that moved together share one record again.
    moments = {tuple(it.values()): it for it in saved.last_moved.values()}
    last_moved = ChainMap({}, {key: moments[tuple(it.values())] for key, it in saved.last_moved.items()})
    return Battle(tables=tables, last_moved=last_moved, **{name: getattr(saved, name) for name in _PLAIN})


def compacted(battle: Battle) -> Battle:
    """An equal battle, for one that has just been read: its seats share what they know, and all battles their rules."""
    truth = battle.truth
    rules = _shared_rules(truth.rules.model_dump_json())
    tables: dict[int, Table] = {}
    for table in battle.tables.values():
        if id(table) not in tables:
            parts = {} if table is truth else {name: _sharing(table, truth, name) for name in _SHARED}
            same_rules = table.rules is truth.rules or table.rules == truth.rules
            tables[id(table)] = table.model_copy(update=parts | {"rules": rules if same_rules else table.rules})
    return replace(battle, tables={seat: tables[id(table)] for seat, table in battle.tables.items()})


def _sharing(table: Table, truth: Table, name: str) -> object:
    own, true = getattr(table, name), getattr(truth, name)
    if list(own.items()) == list(true.items()):
        return true
    return {key: true[key] if true.get(key) == thing else thing for key, thing in own.items()}


@lru_cache(maxsize=64)
def _shared_rules(text: str) -> Rules:
    return Rules.model_validate_json(text)
