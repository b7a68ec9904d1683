from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from app.core.refusal import Refusal
from app.live.process import time_budget
from app.live.seat_view import SeatView
from app.store import holders
from app.store.db.migrate import open_database
from tests.store.playing import COMMAND, playing


def test_a_command_or_preview_that_outruns_its_time_is_refused_and_changes_nothing(tmp_path, monkeypatch):
    with closing(open_database(f"sqlite:///{tmp_path}/battles.db")) as database, playing(database) as battle:
        move = {"stands": [battle.add()], "legs": [{"dx": 9, "dy": 0}]}
        battle.do("place_template", shape={"kind": "circle", "diameter": 2}, x=5, y=2, trigger="touch")
        with database.reading() as connection:
            seat = SeatView(battle.live_battle, holders.by_secret(connection, battle.made.seats["red"]))
        monkeypatch.setattr(time_budget, "MAX_SECONDS", -1)
        for attempt in (
            lambda: battle.do("roll", notation="d6"),
            lambda: battle.do("move", **move),
            lambda: seat.preview(COMMAND.validate_python({"type": "move"} | move)),
        ):
            with pytest.raises(Refusal, match="too much"):
                attempt()
        assert battle.live_battle.length == 3


def test_a_preview_waits_while_a_command_runs(monkeypatch):
    monkeypatch.setattr(time_budget, "_WAIT_SECONDS", 60)
    with ThreadPoolExecutor(1) as threads:
        with time_budget.ahead_of_previews():
            checked = threads.submit(time_budget.preview_budget())
            assert not wait([checked], timeout=0.05).done
        checked.result(timeout=30)
