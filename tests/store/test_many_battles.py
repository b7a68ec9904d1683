"""What battles share when there are many: commits and memory."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from app.live.battle_cache import BattleCache
from app.store import snapshots
from app.store.db.database import Taken
from app.store.db.migrate import open_database
from app.store.db.writes import Write
from tests.store.playing import playing
from tests.support.waiting import wait_until


@pytest.fixture
def sqlite(tmp_path):
    with closing(open_database(f"sqlite:///{tmp_path}/battles.db")) as database:
        yield database


@pytest.mark.parametrize(
    ("groups", "failures", "kept"),
    [
        ([[1], [2, 3], [4]], [None, None, None], [0, 1, 2, 3, 4]),
        ([[1], [2, 0], [4]], [None, Taken, None], [0, 1, 4]),
        ([[1], [2, 2**70], [4]], [None, OverflowError, None], [0, 1, 4]),
    ],
)
def test_commits_that_wait_together_each_succeed_or_fail_whole_and_alone(sqlite, groups, failures, kept):
    with ThreadPoolExecutor(len(groups)) as threads, sqlite.writing() as connection:
        connection.exec_driver_sql("CREATE TABLE numbers (n INTEGER PRIMARY KEY)")
        connection.exec_driver_sql("INSERT INTO numbers VALUES (0)")
        writes = [[Write("INSERT INTO numbers VALUES (:n)", [{"n": n}]) for n in group] for group in groups]
        commits = [threads.submit(sqlite.commit, each) for each in writes]
        wait_until(lambda: len(sqlite._sqlite._waiting) == len(groups), "the commits to wait")
    assert [it.exception() and type(it.exception()) for it in commits] == failures
    with sqlite.reading() as connection:
        assert sorted(connection.exec_driver_sql("SELECT n FROM numbers").scalars()) == kept


def test_a_loaded_battle_is_equal_and_shares_its_rules_and_what_its_seats_all_know(sqlite, monkeypatch):
    monkeypatch.setattr(snapshots, "INTERVAL", 1)
    with playing(sqlite) as battle, playing(sqlite) as other:
        seen, hidden = battle.add(), battle.add(hidden=True)
    with closing(BattleCache(sqlite)) as cache:
        loaded = cache.live_battle(battle.id).battle
    assert loaded == battle.live_battle.battle
    assert hidden not in loaded.tables["blue"].stands
    assert loaded.tables["blue"].stands[seen] is loaded.truth.stands[seen]
    assert loaded.tables["blue"].rules is other.live_battle.battle.truth.rules


def test_a_battle_that_leaves_memory_needs_no_garbage_collection(sqlite):
    gc.disable()
    try:
        with playing(sqlite) as battle:
            battle.move(battle.add())
            battle.do("undo")
        gone = weakref.ref(battle.live_battle)
        del battle.live_battle
        battle.cache.evict_idle(0)
        assert gone() is None
    finally:
        gc.enable()
