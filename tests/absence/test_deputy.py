"""The server acting by itself: for standing orders, and when time runs out."""

from contextlib import ExitStack, closing

import pytest
from sqlalchemy import select

from app.live import listener
from app.live.absence.choices import ways_to_end_go
from app.live.absence.outages import allow_for_outages
from app.live.battle_cache import BattleCache
from app.rules.catalogue import NewBattle
from app.store import deadlines, holders, schema
from app.store.db.migrate import open_database
from tests.absence.test_clocks import Timed
from tests.store.playing import COMMAND
from tests.support.client import of_type
from tests.support.waiting import wait_until

CROSSROADS = {"rules": "standing-barrage", "scenario": "the-crossroads"}


def limit(result, seconds=1, per="go"):
    return {"per": per, "seconds": seconds, "result": result}


def ambushed(server, **orders):
    """Blue moves past Red's held fire."""
    battle = server.create_battle("spotted-mortar", settings={"opportunity_fire": True})
    watcher = battle.red.add_stand("red", 20, 20, profile={"weapons": ["rifles"]})
    battle.mover = battle.blue.add_stand("blue", 14, 14)
    battle.red.do("give_standing_orders", orders={"opportunity_fire": "no", **orders})
    battle.red.do("order", order="hold-fire", stands=[watcher])
    battle.red.do("end_go", rest_of_turn=True)
    return battle


def move(battle):
    assert of_type(battle.blue.do("move", stands=[battle.mover], legs=[{"dx": 8, "dy": 0}]), "prompt_opened")


def test_an_overdue_side_refuses_an_undo_and_withdraws_its_request_before_its_go_ends():
    game = Timed("standing-barrage", limit("end_go"), dice="server", referee=True)
    game.blue.do("roll", notation="d6")
    game.red.do("end_go")
    game.blue.do("undo")
    game.now += 1
    game.red.do("call_time")
    (refusal,) = ways_to_end_go(game.battle, "red", computer_plays=True)
    game.red.do("answer", prompt=refusal.prompt, value=refusal.value)
    assert (refusal.value, ways_to_end_go(game.battle, "red", computer_plays=True)) == (False, [])
    game.referee.do("set_referee_controls", approves_fire=True)
    game.red.do("fire", weapon="barrage", at=[30, 20], override=True)
    assert [it.type for it in ways_to_end_go(game.battle, "red", computer_plays=False)] == ["cancel_prompt"]


@pytest.mark.slow
def test_the_computer_takes_one_go_with_the_servers_dice_and_hands_the_side_back(in_process):
    battle = in_process.create_battle(**CROSSROADS, dice="entered", time_limit=limit("computer"), referee=True)
    battle.red.do("end_go")
    wait_until(lambda: battle.blue.view()["to_act"] == ["blue"])
    battle.referee.do("set_time_limit", limit=None)
    played = [it for it in battle.referee.events() if it["by"] == "red" and it["player"] == "Computer"]
    assert of_type(played, "reason_given")
    assert not any(it["failed"] for it in of_type(played, "reason_given"))
    assert all(it["for_computer"] for it in of_type(played, "dice_rolled"))
    assert "computer" not in battle.red.view()["setup"]


def test_time_is_called_after_a_restart_with_nobody_there(start_server, database_url):
    first = start_server(database_url)
    battle = first.create_battle(**CROSSROADS, time_limit=limit("end_go", 2, "game"))
    battle.red.do("end_go")
    first.kill()
    second = start_server(database_url)
    with closing(open_database(database_url)) as database:

        def finished_with_it():
            with database.reading() as connection:
                return not connection.execute(select(schema.deadlines)).all()

        wait_until(finished_with_it, "both clocks to run out")
    events = battle.via(second).blue.events()
    assert [it["sides"] for it in of_type(events, "time_called")] == [["red"], ["blue"]]
    assert battle.via(second).blue.view()["to_act"] == ["blue"]


def test_the_time_that_every_server_was_off_is_given_back_once(database_url):
    with ExitStack() as stack:
        database = stack.enter_context(closing(open_database(database_url)))
        here, there = (stack.enter_context(closing(BattleCache(database))) for _ in range(2))
        made = here.create(NewBattle(name="Adjourned", **CROSSROADS, time_limit=limit("lose", 5400, "game")))
        with database.reading() as connection:
            red = holders.by_secret(connection, made.seats["red"])
        live_battle = here.live_battle(made.id)
        live_battle.carry_out(red, COMMAND.validate_python({"type": "end_go"}))
        began = live_battle.battle.truth.timers.red.since
        for seconds, cache in ((30, here), (60, there), (7 * 86400, here), (7 * 86400 + 1, there)):
            allow_for_outages(cache, began + seconds)
        live_battle.catch_up()
        for table in live_battle.battle.tables.values():
            assert (table.timers.red.left, table.timers.red.since) == (5340, began + 7 * 86400)
        with database.reading() as connection:
            assert not deadlines.pending(connection, began + 7 * 86400 + 5000)


def test_two_processes_act_once_and_orders_wait_while_the_side_is_connected_to_either(start_server):
    here, there = start_server(), start_server()
    timed = here.create_battle(**CROSSROADS, time_limit=limit("end_go", 1, "game"))
    timed.red.do("end_go")
    battle, always = ambushed(here), ambushed(here, always=True)
    with battle.via(there).red.socket() as one, always.via(there).red.socket() as other:
        one.receive(), other.receive()
        move(battle)
        move(always)
        wait_until(lambda: not always.blue.view()["prompts"])
        assert battle.blue.view()["prompts"]
    wait_until(lambda: not battle.blue.view()["prompts"], timeout=20)
    (answered,) = of_type(battle.blue.events(), "prompt_answered")
    assert (answered["by"], answered["by_standing_order"], battle.blue.stand(battle.mover)["x"]) == ("red", True, 22)
    events = timed.blue.events()
    assert [it["sides"] for it in of_type(events, "time_called")] == [["red"], ["blue"]]
    assert [it["side"] for it in of_type(events, "phase_began")] == ["red", "red", "blue"]


def test_orders_answer_for_a_player_whose_tab_is_in_the_background(in_process, monkeypatch):
    monkeypatch.setattr(listener, "GLANCE", 0)
    battle = ambushed(in_process)
    with in_process.http.websocket_connect(f"{battle.red.path}/live") as tab:
        tab.send_json({"token": battle.red.token})
        tab.send_json({"ping": 1, "hidden": True})
        while "pong" not in tab.receive_json():
            pass
        move(battle)
        wait_until(lambda: not battle.blue.view()["prompts"])
