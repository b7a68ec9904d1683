"""What is worked out from a whole log reads each action once."""

from contextlib import closing
from unittest.mock import patch

import pytest

from app.live.battle_cache import BattleCache
from app.live.replay import Replay
from app.live.seat_view import SeatView
from app.record.luck import luck
from app.rules.system import System
from app.store import holders, log, schema, snapshots
from app.store.db.migrate import open_database
from tests.store.playing import COMMAND, playing


@pytest.fixture
def battle(tmp_path):
    with closing(open_database(f"sqlite:///{tmp_path}/battles.db")) as database, playing(database) as battle:
        yield battle


def key_of(battle):
    with battle.database.reading() as connection:
        return holders.by_secret(connection, battle.made.seats["red"])


def actions_read(work):
    with patch.object(log, "_action", side_effect=log._action) as read:
        work()
    return read.call_count


def test_luck_craters_and_the_outline_read_only_what_is_new(battle):
    def look():
        replay = Replay(battle.live_battle, key_of(battle))
        return replay.own.luck(), replay.own.craters(), replay.outline()

    for _ in range(4):
        battle.do("roll", notation="3d6")
        battle.do("next_phase")
    look()
    assert actions_read(look) == 0
    battle.do("roll", notation="2d6")
    assert actions_read(look) == 2
    seat = SeatView(battle.live_battle, key_of(battle))
    assert seat.luck() == luck(seat.events_after(0))
    assert seat.luck()[0].pips[6].trials == 14


def test_the_dice_are_checked_once(battle):
    battle.do("roll", notation="3d6")
    battle.do("finish", concede=True)
    assert SeatView(battle.live_battle, key_of(battle)).dice_check().verdict.holds
    battle.do("say", text="Well played.")
    assert actions_read(SeatView(battle.live_battle, key_of(battle)).dice_check) == 0


def test_a_log_whose_snapshots_are_of_an_earlier_release_is_given_new_ones(battle, monkeypatch):
    monkeypatch.setattr(snapshots, "INTERVAL", 3)
    stand = battle.add()
    for _ in range(20):
        battle.move(stand)
    battle.close()
    with battle.database.writing() as connection:
        connection.execute(schema.snapshots.update().values(version=1))
    with closing(BattleCache(battle.database)) as cache:
        reopened = cache.live_battle(battle.id)
    assert reopened.battle == battle.live_battle.battle
    assert actions_read(lambda: reopened.past(15)) < 3


def test_a_shot_that_a_seat_has_previewed_is_not_weighed_again(battle):
    with playing(battle.database, rules="standing-barrage") as other:
        shot = {"weapon": "barrage", "at": [1, 2], "override": True}
        other.add()
        SeatView(other.live_battle, key_of(other)).preview(COMMAND.validate_python({"type": "fire", **shot}))
        with patch.object(System, "shot_odds") as weigh:
            events = other.do("fire", **shot).heard_by("red")
    assert "odds_weighed" in [it.type for it in events] and not weigh.called
