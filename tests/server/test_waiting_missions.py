"""Missions, and the decisions that they wait on, outlive the server."""

from tests.support.client import of_type


def test_the_choice_to_fire_for_effect_outlives_a_crash(own_server):
    battle = own_server.create_battle("hail-of-fire", dice="entered")
    observer, team = battle.red.add_stand("red", 30, 40), battle.blue.add_stand("blue", 36, 20)
    battle.red.do("fire", weapon="field-guns", firer=observer, at=[30, 20])
    for _ in range(4):
        battle.blue.do("next_phase")
    (placing,) = battle.red.view()["prompts"]
    battle.red.do("answer", prompt=placing["id"], value=[30, 20], dice=[90, 6])
    waiting = battle.red.view()

    own_server.restart()

    assert battle.red.view() == waiting
    assert battle.blue.attempt("next_phase").json()["code"] == "prompt_open"
    events = battle.red.do("answer", prompt=waiting["prompts"][0]["id"], value="fire")
    assert [(it["x"], it["y"]) for it in of_type(events, "shot_landed")] == [(36, 20)]
    assert battle.blue.stand(team)["counters"] == {"fire points": 2}
