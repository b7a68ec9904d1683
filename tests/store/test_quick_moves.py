"""Small moves on the event loop: what they store, and when they leave the move to a thread."""

import asyncio
import math
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from app.live.battle_cache import BattleCache
from app.live.listener import Listener
from app.live.process import time_budget
from app.store import holders
from app.store.db.migrate import open_database
from tests.store.playing import COMMAND, playing


@pytest.fixture
def database(tmp_path):
    with closing(open_database(f"sqlite:///{tmp_path}/battles.db")) as opened:
        yield opened


@pytest.fixture
def battle(database, monkeypatch):
    monkeypatch.setattr(time_budget, "QUICK_SECONDS", 60)
    with playing(database) as stored:
        stored.stand = stored.add()
        yield stored


def key_of(battle, seat="red"):
    with battle.database.reading() as connection:
        return holders.by_secret(connection, battle.made.seats[seat])


def quick(battle, moves=None, /, **fields):
    move = {"type": "move", "id": "go", "stands": [battle.stand], "legs": [{"dx": 3, "dy": 0}]} | fields
    moves = moves or battle.cache.quick_moves
    return moves.carry_out(battle.live_battle, key_of(battle), COMMAND.validate_python(move))


def run(work):
    """In a thread, since Playwright may have a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def x_on_disk(battle):
    with closing(BattleCache(battle.database)) as cache:
        return cache.live_battle(battle.id).battle.truth.stands[battle.stand].x


def test_it_is_on_disk_when_it_is_answered_and_sending_it_again_does_nothing(battle):
    answer = run(quick(battle))
    assert (answer.action.position, x_on_disk(battle)) == (battle.live_battle.length, 4)
    assert run(quick(battle)) is None
    assert battle.do("move", id="go", stands=[battle.stand], legs=[{"dx": 3, "dy": 0}]) == answer.action
    assert x_on_disk(battle) == 4


@pytest.mark.parametrize("why", ["no id", "refused", "long path", "much terrain", "slow", "locked", "behind"])
def test_one_that_cannot_be_quick_changes_nothing_and_leaves_the_battle_unlocked(battle, monkeypatch, why):
    wheels = [{"turn": 360, "about": [9, 9]}] * 20
    fields = {"no id": {"id": None}, "refused": {"stands": ["nobody"]}, "long path": {"legs": wheels}}.get(why, {})
    for _ in range(2 * (why == "much terrain")):
        battle.do("add_terrain", kind="wood", outline=[[20 + math.cos(n / 100), math.sin(n / 100)] for n in range(600)])
    if why == "slow":
        monkeypatch.setattr(time_budget, "QUICK_SECONDS", -1)
    if why == "behind":
        with closing(BattleCache(battle.database)) as other:
            other.live_battle(battle.id).carry_out(key_of(battle), COMMAND.validate_python({"type": "next_phase"}))
    before, state = battle.rows(), battle.live_battle.battle
    with closing(sqlite3.connect(battle.database.file, isolation_level=None)) as another_process:
        if why == "locked":
            another_process.execute("BEGIN IMMEDIATE")
        assert run(quick(battle, **fields)) is None
    assert (battle.rows(), battle.live_battle.battle) == (before, state)
    battle.move(battle.stand)
    assert x_on_disk(battle) == 1.1


def test_moves_that_come_together_share_a_commit(battle, database, monkeypatch):
    commits, commit = [], database.try_commit
    monkeypatch.setattr(database, "try_commit", lambda writes: commits.append(writes) or commit(writes))

    async def both():
        return await asyncio.gather(quick(battle), quick(other, battle.cache.quick_moves))

    with playing(database) as other:
        other.stand = other.add()
        assert all(run(both()))
        assert (len(commits), x_on_disk(battle), x_on_disk(other)) == (1, 4, 4)


def test_a_sender_who_leaves_before_the_commit_still_leaves_memory_and_disk_alike(battle):
    async def leave():
        sending = asyncio.ensure_future(quick(battle))
        await asyncio.sleep(0)
        sending.cancel()
        await asyncio.wait([sending])

    run(leave())
    assert battle.live_battle.battle.truth.stands[battle.stand].x == x_on_disk(battle) == 4


def test_its_frame_does_not_overtake_one_from_a_thread(battle):
    async def listen():
        battle.live_battle.admit(listener := Listener(key_of(battle, "blue")))
        with ThreadPoolExecutor(1) as thread:
            thread.submit(battle.move, battle.stand).result()
        await quick(battle)
        return [await listener.next_frame() for _ in range(2)]

    first, second = run(listen())
    assert '"dx":0.1' in first
    assert '"dx":3.0' in second


def test_another_process_is_noticed_however_long_nothing_has_changed(battle):
    async def look():
        battle.live_battle.admit(Listener(key_of(battle, "blue")))
        assert [await battle.cache.behind() for _ in range(2)] == [[], []]
        with closing(open_database(battle.database.file)) as outside, closing(BattleCache(outside)) as other:
            other.live_battle(battle.id).carry_out(key_of(battle), COMMAND.validate_python({"type": "next_phase"}))
        return [await battle.cache.behind() for _ in range(2)]

    assert run(look()) == [[(battle.live_battle, battle.live_battle.length + 1)]] * 2
