"""The computer in a live battle."""

from contextlib import closing
from datetime import datetime

from app.battle.commands.dice_and_chat import Say
from app.battle.engine.state import apply
from app.computer.player import choose
from app.live.battle_cache import BattleCache
from app.live.computer.opponent import AFTER_GOING_BACK
from app.live.computer.sending import send
from app.record.format import Record
from app.record.reader import actions_of
from app.record.verify import verify
from app.rules.catalogue import NewBattle
from app.settings import sqlite_url
from app.store.clock_and_ids import hashed
from app.store.db.migrate import open_database
from tests.support.client import accepted, of_type
from tests.support.waiting import wait_until

CROSSROADS = {"rules": "standing-barrage", "scenario": "the-crossroads"}
BLUE = {"computer": {"blue": "recruit"}}


def await_go(red):
    return wait_until(lambda: "red" in (view := red.view())["to_act"] and view, "Red's go")


def play_a_turn(red):
    red.do("end_go", rest_of_turn=True)
    while (view := await_go(red))["prompts"]:
        red.do("answer", prompt=view["prompts"][0]["id"], value=view["prompts"][0]["default"])
    return view


def seat_computer(seat, side, level="recruit"):
    return seat.server.http.put(f"{seat.path}/computer/{side}", json={"level": level}, headers=seat.headers)


def reasons(events):
    return of_type(events, "reason_given")


def test_it_rolls_its_own_real_dice_and_gives_a_reason_for_each_action(in_process):
    battle = in_process.create_battle(**CROSSROADS, **BLUE, dice="entered", referee=True)
    assert battle.blue is None
    battle.red.do("end_go", rest_of_turn=True)
    await_go(battle.red)
    events = [it for it in battle.referee.events() if it["by"] == "blue"]
    assert of_type(events, "dice_rolled")
    assert {it["action"] for it in reasons(events)} == {it["action"] for it in events}
    assert not any(it["failed"] for it in reasons(events))


def test_its_rolls_among_real_dice_can_be_verified(in_process):
    red = in_process.create_battle(**CROSSROADS, **BLUE, dice="entered").red
    red.do("roll", notation="2d6", dice=[3, 4])
    red.do("end_go", rest_of_turn=True)
    await_go(red)
    red.do("finish", concede=True)
    events = [it for action in actions_of(Record.model_validate(red.export())) for it in action.heard_by("referee")]
    own, first, *_ = rolls = [it for it in events if it.type == "dice_rolled"]
    assert [it.for_computer for it in rolls] == [it is not own for it in rolls]
    assert verify(events).holds
    altered = first.model_copy(update={"faces": tuple(face % first.sides[0] + 1 for face in first.faces)})
    assert not verify(altered if it is first else it for it in events).holds


def test_a_player_who_answers_a_question_in_its_action_rolls_the_rest_of_it(in_process):
    battle = in_process.create_battle(**CROSSROADS, dice="entered", settings={"opportunity_fire": True})
    red = battle.red
    red.do("order", order="hold-fire", stands=[red.add_stand("red", 24, 18, profile={"weapons": ["small-arms"]})])
    red.do("end_go", rest_of_turn=True)
    battle.blue.do("end_go")
    seat_computer(battle.blue, "blue")
    (prompt,) = await_go(red)["prompts"]
    events = red.do("answer", prompt=prompt["id"], value=prompt["default"], dice=[6, 6])
    assert [(it["faces"], it.get("for_computer")) for it in of_type(events, "dice_rolled")] == [([6], None)] * 2


def test_it_takes_over_a_side_that_owes_a_roll(in_process):
    battle = in_process.create_battle("standing-barrage", dice="entered", referee=True)
    battle.referee.do("set_referee_controls", approves_fire=True)
    battle.blue.add_stand("blue", 36, 24)
    battle.red.do("fire", weapon="barrage", at=[36, 24])
    battle.referee.do("answer", prompt=battle.referee.view()["prompts"][0]["id"], value=True)
    assert [(it["kind"], it["seat"]) for it in battle.red.view()["prompts"]] == [("dice", "red")]
    seat_computer(battle.referee, "red")
    assert wait_until(lambda: of_type(battle.referee.events(), "dice_rolled"))[0]["for_computer"]


def test_it_does_not_ask_again_for_a_shot_that_the_referee_denied(in_process):
    battle = in_process.create_battle(**CROSSROADS, referee=True)
    referee, asked = battle.referee, []
    referee.do("set_referee_controls", approves_fire=True)
    seat_computer(referee, "red")
    while (view := wait_until(lambda: (it := referee.view())["to_act"] != ["red"] and it))["prompts"]:
        (prompt,) = view["prompts"]
        request = (view["phase"], *(prompt["shot"][name] for name in ("weapon", "firer", "target")))
        assert request not in asked
        asked.append(request)
        referee.do("answer", prompt=prompt["id"], value=False)
    assert asked
    assert not any(it["failed"] for it in reasons(referee.events()))


def test_secret_reasons_are_held_back_until_the_end(in_process):
    red = in_process.create_battle(**CROSSROADS, **BLUE, double_blind=True).red
    play_a_turn(red)
    assert reasons(red.events()) == reasons(red.export()["events"]) == []
    red.do("finish")
    wait_until(lambda: red.view()["ending"]["finished"], "the computer to agree")
    assert reasons(red.export()["events"])


def test_it_agrees_to_an_undo(in_process):
    red = in_process.create_battle(**BLUE).red
    red.do("roll", notation="d6")
    assert of_type(red.do("undo"), "prompt_opened")
    wait_until(lambda: of_type(red.events(), "action_undone"), "the computer to agree")


def test_undoing_the_end_of_a_turn_takes_back_its_reply_and_shows_no_secret(in_process):
    red = in_process.create_battle(**CROSSROADS, **BLUE, double_blind=True).red
    before, after = red.view(), play_a_turn(red)
    for agreed, expected in ((False, after), (True, before)):
        red.do("undo")
        red.do("answer", prompt=red.view()["prompts"][0]["id"], value=agreed)
        assert [red.view()[it] for it in ("turn", "phase", "stands")] == [
            expected[it] for it in ("turn", "phase", "stands")
        ]
    assert play_a_turn(red)["turn"] == 2


def test_an_undo_does_not_offer_to_take_back_what_a_player_did_before_the_computer_had_the_seat(in_process):
    battle = in_process.create_battle()
    battle.red.do("end_go")
    battle.blue.add_stand("blue", 30, 10, "Rifles")
    battle.blue.do("end_go")
    assert seat_computer(battle.blue, "blue").status_code == 204
    refused = in_process.http.post(f"{battle.red.path}/commands", json={"type": "undo"}, headers=battle.red.headers)
    assert refused.status_code == 409
    assert not battle.red.view()["prompts"]


def test_it_waits_after_a_rewind_in_case_there_is_more_to_take_back(in_process):
    battle = in_process.create_battle(**BLUE, referee=True)
    point = battle.red.do("end_go")[-1]["action"]
    await_go(battle.red)
    (rewound,) = battle.referee.do("rewind", action=point)
    await_go(battle.red)
    again = battle.referee.events(after=rewound["seq"])[0]
    waited = datetime.fromisoformat(again["time"]) - datetime.fromisoformat(rewound["time"])
    assert waited.total_seconds() > AFTER_GOING_BACK - 1


def test_it_stops_at_the_end_until_asked_to_play_on(in_process):
    blue = in_process.create_battle(computer={"red": "recruit"}, turns=1).blue
    wait_until(lambda: blue.view()["to_act"] == ["blue"])
    blue.do("end_go")
    wait_until(lambda: blue.view()["ending"]["offered_by"] == ["red"])
    assert blue.view()["phase"] == "red-turn"
    blue.do("finish", play_on=True)
    wait_until(lambda: blue.view()["to_act"] == ["blue"])
    assert blue.view()["ending"]["offered_by"] == []


def test_two_computers_finish_by_themselves(in_process):
    watcher = in_process.create_battle(computer={"red": "recruit", "blue": "recruit"}, turns=2).spectator
    assert wait_until(lambda: (view := watcher.view())["ending"]["finished"] and view)["turn"] == 3


def test_it_takes_an_empty_seat_and_hands_it_back(in_process):
    battle = in_process.create_battle()
    red = battle.red
    assert seat_computer(battle.spectator, "blue").status_code == 403
    assert seat_computer(red, "blue").status_code == 204
    assert battle.blue.get().status_code == 401
    assert red.post("/invitations", json={"seat": "blue"}).status_code == 403
    assert play_a_turn(red)["turn"] == 2
    assert in_process.http.delete(f"{red.path}/computer/blue", headers=red.headers).status_code == 204
    assert "blue" in accepted(red.get("/players"))["open"]


def test_only_the_referee_can_give_it_another_players_side(in_process):
    battle = in_process.create_battle(referee=True)
    assert battle.blue.link
    assert seat_computer(battle.red, "blue").status_code == 403
    assert seat_computer(battle.referee, "blue").status_code == 204


def test_it_plays_on_in_an_imported_copy(in_process):
    copy = in_process.import_battle(in_process.create_battle(**BLUE, referee=True).referee.export())
    assert copy.blue is None
    assert play_a_turn(copy.red)["turn"] == 2


def test_a_worker_that_runs_out_of_time_ends_the_go_and_says_so(start_server):
    server = start_server(env={"DANGERCLOSE_COMPUTER_SECONDS": "0.00001"})
    red = server.create_battle(**BLUE).red
    assert play_a_turn(red)["turn"] == 2
    (reason,) = reasons(red.events())
    assert reason["failed"]
    assert "(turn 1, " in reason["text"]


def test_the_host_can_turn_it_off(start_server):
    server = start_server(env={"DANGERCLOSE_COMPUTER_WORKERS": "0"})
    refused = server.http.post("/api/battles", json={"name": "Alone", "rules": "free"} | BLUE)
    assert accepted(refused, 409)["code"] == "computer_off"
    assert "Play the computer" not in server.http.get("/").text


def test_two_servers_act_once_and_one_carries_on_when_the_other_is_killed(start_server, postgres_url):
    first, second = (start_server(postgres_url, env={"DANGERCLOSE_COMPUTER_SECONDS": "60"}) for _ in range(2))
    battle = first.create_battle(**CROSSROADS, computer={"red": "recruit", "blue": "recruit"}, turns=1)
    watcher = battle.via(second).spectator
    # The second server sees the log stand still while the first starts its worker, so both think about one moment.
    wait_until(lambda: watcher.view()["seq"] > 10)
    first.kill()
    seed = wait_until(lambda: watcher.view()["ending"]["seed"], "the end")
    state, *actions = actions_of(Record.model_validate(watcher.export()))
    state = apply(None, state)
    for action in actions[:-2]:
        own_seed = hashed(f"{seed} {action.by} {state.heard[action.by].seq}")
        due = choose(state.tables[action.by], action.by, "recruit", seed=own_seed)
        assert (action.mark.command, action.entries[-1].event.text) == (due.command.type, due.reason)
        state = apply(state, action)
    assert state.truth.clock.turn == 2


def test_a_choice_is_sent_once_however_many_processes_make_it(tmp_path):
    with closing(open_database(sqlite_url(tmp_path / "battles.db"))) as database:
        first, second = BattleCache(database), BattleCache(database)
        battle_id = first.create(NewBattle(name="Race", rules="free", **BLUE)).id
        copies = [cache.live_battle(battle_id) for cache in (first, second)]
        assert [send(it, it.battle, "blue", Say(text="Once"), None) for it in copies] == [True, False]
        assert [it.length for it in copies] == [2, 2]
