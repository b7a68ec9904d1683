"""The computer plays like a wargamer, by the rules, from its own table alone."""

import pickle

import pytest

from app.battle.measure.ground import cover_at
from app.computer.levels import LEVELS
from app.computer.player import choose
from app.core.refusal import Refusal
from tests.computer.battles import act, field, near, objective, platoon, play_turns, shots
from tests.importers.builders import roster_json
from tests.importers.rosters import herons
from tests.importers.test_datasheets import bring
from tests.rules.bolt_action.platoons import men
from tests.rules.game import Game, box, circle, slide
from tests.rules.unit_turn.squads import FREE_ORDER, battle


@pytest.mark.parametrize("level", LEVELS)
def test_it_takes_an_objective(level):
    g = field()
    ids = platoon(g.red, 10, 40)
    objective(g, 24, 26)
    play_turns(g, 6, level)
    assert len(near(g, ids, (24, 26))) >= 2


def test_it_crosses_a_river_by_the_bridge_and_keeps_together():
    g = field(turns=8, settings={"terrain_effects": True, "coherency": True})
    g.referee.do("add_terrain", kind="water", outline=box(0, 22, 72, 25))
    g.referee.do("add_terrain", kind="bridge", outline=box(29, 21, 32, 26))
    ids = platoon(g.red, 18, 30, count=4)
    objective(g, 20, 16)
    play_turns(g, 8)
    assert len(near(g, ids, (20, 16))) == 4


def test_it_goes_round_a_known_minefield():
    g = field()
    ids = platoon(g.red, 22.5, 36)
    g.blue.place(circle(6), 24, 29, trigger="touch", weapon="mines")
    objective(g, 24, 20)
    play_turns(g, 6)
    assert not [it for it in g.red.events() if it["type"] == "template_triggered"]
    assert near(g, ids, (24, 20))


def test_a_tank_drives_round_a_house_even_where_the_rules_would_let_it_through():
    g = field()
    g.referee.do("add_terrain", kind="building", outline=box(18, 24, 30, 32))
    (tank,) = platoon(g.red, 24, 36, unit="Tank", count=1, kind="tank")
    objective(g, 24, 21)
    for _ in range(6):
        play_turns(g, 1)
        assert cover_at(g.table, g.stand(tank).point) == "none"
    assert near(g, [tank], (24, 21))


def test_it_holds_an_objective_from_cover():
    g = field()
    g.referee.do("add_terrain", kind="ruin", outline=box(20, 24.5, 28, 27))
    (key,) = platoon(g.red, 24, 29, count=1)
    platoon(g.blue, 22, 15)
    objective(g, 24, 27)
    g.step_to("red-movement")
    act(g, "red")
    assert cover_at(g.table, g.stand(key).point) == "hard"


@pytest.mark.parametrize("level", LEVELS)
def test_it_stays_put_when_it_has_nothing_to_gain(level):
    g = field()
    platoon(g.red, 22.5, 26)
    objective(g, 24, 26)
    assert {it.command.type for it in play_turns(g, 3, level)} == {"end_go"}


def test_it_presses_an_attack_although_only_its_own_losses_score():
    g = Game("shell-gun", "server", scenario="shells-over-the-redoubt")
    before = [it for it in g.table.in_play("red") if it.kind == "infantry"]
    play_turns(g, 1)
    assert all(g.stand(it.id).y < it.y for it in before if g.stand(it.id).in_play)


def test_an_observer_keeps_his_post_while_the_rifles_advance():
    g = field()
    platoon(g.red, 22, 40)
    (observer,) = platoon(g.red, 30, 40, "Observer", count=1, kind="observer")
    platoon(g.blue, 22, 4)
    objective(g, 24, 24)
    play_turns(g, 2)
    assert g.stand(observer).y > 34


def test_it_fires_at_the_better_target():
    g = field()
    platoon(g.red, 22, 30)
    platoon(g.blue, 22, 24, "Tanks", kind="tank", profile={"armoured": True, "weapons": ["small-arms"]})
    soft = platoon(g.blue, 28, 23, "Rifles")
    g.step_to("red-fire")
    assert act(g, "red", "veteran").command.target in soft


@pytest.mark.parametrize(("own", "enemy", "assaults"), [(3, 0, True), (0, 3, False)])
def test_it_assaults_only_when_that_pays(own, enemy, assaults):
    g = field()
    platoon(g.red, 24, 30, count=1, profile={"weapons": ["assault"], "melee": own, "points": 1})
    platoon(g.blue, 24, 28.6, count=1, profile={"weapons": ["assault"], "melee": enemy, "points": 1})
    g.step_to("red-fire")
    assert act(g, "red").command.type == ("fire" if assaults else "end_go")


def test_it_calls_an_unlimited_barrage_once_a_turn_and_not_on_its_own_troops():
    g = field()
    platoon(g.red, 10, 30)
    platoon(g.blue, 10, 28, "Near", count=1)
    platoon(g.blue, 50, 10, "Far", count=2)
    (call,) = shots(play_turns(g, 1), "barrage")
    assert call.at[0] > 35


def test_a_reason_does_not_tell_where_its_own_secret_fire_is_to_fall():
    g = field(house_rules={"weapons": {"barrage": {"delay": 1, "duration": 0, "secret": True}}})
    platoon(g.red, 22.5, 36, "Shelled")
    platoon(g.red, 50, 40, "Safe")
    platoon(g.blue, 60, 4)
    g.red.do("fire", weapon="barrage", at=[24, 36])
    g.red.do("end_go")
    moves = [act(g, "red"), act(g, "red")]
    assert {it.reason.split(":")[0]: it.secret for it in moves} == {"Shelled": True, "Safe": False}


@pytest.mark.parametrize("secret", [False, True])
def test_the_reason_for_a_fire_mission_is_held_back_only_if_the_plot_is_secret(secret):
    g = field(house_rules={"weapons": {"barrage": {"delay": 1, "secret": secret}}})
    platoon(g.red, 60, 46)
    platoon(g.blue, 22.5, 4)
    choice = act(g, "red")
    assert (choice.command.weapon, choice.secret) == ("barrage", secret)


def test_it_plots_delayed_fire_where_the_enemy_will_be():
    g = field(house_rules={"weapons": {"barrage": {"delay": 2, "duration": 0}}})
    platoon(g.red, 60, 46)
    platoon(g.blue, 22.5, 4)
    objective(g, 24, 26)
    assert act(g, "red").command.at[1] > 10


def test_it_lays_smoke_on_guns_that_it_cannot_answer():
    g = field()
    platoon(g.red, 22, 38)
    platoon(g.red, 40, 38, "Mortar", count=1, kind="mortar", profile={"weapons": ["mortar"]})
    platoon(g.blue, 22, 17, "Tanks", count=5, kind="tank", profile={"armoured": True, "weapons": ["tank-gun"]})
    objective(g, 24, 24)
    assert any(it.command.options.get("ammunition") == "smoke" for it in play_turns(g, 1) if it.command.type == "fire")


def test_it_brings_on_its_reserves():
    g = field()
    ids = platoon(g.red, 22, 46)
    platoon(g.blue, 22, 4)
    g.red.do("edit_stands", stands=ids, reserve=True)
    play_turns(g, 1)
    assert all(g.stand(key).in_play for key in ids)


def test_it_leaves_by_the_exit_and_stays_off():
    g = field()
    ids = platoon(g.red, 22, 16)
    way_out = {"kind": "leave", "side": "red", "name": "the road north", "outline": box(0, 0, 72, 4), "needs": 3}
    g.referee.do("set_victory", conditions=[way_out])
    choices = play_turns(g, 6)
    assert all(g.stand(key).reserve for key in ids)
    assert "deploy" not in {it.command.type for it in choices}


def test_it_does_not_hold_its_fire_before_it_has_had_its_move():
    g = field(settings={"opportunity_fire": True})
    ids = platoon(g.red, 22, 40)
    platoon(g.blue, 22, 24)
    objective(g, 24, 30)
    play_turns(g, 1)
    assert all(g.stand(key).y < 40 for key in ids)


def test_it_rallies_a_broken_unit():
    g = field(settings={"unit_morale": True})
    g.red.do("edit_stands", stands=platoon(g.red, 22, 30), status=["broken"])
    assert "rally" in {it.command.order for it in play_turns(g, 1) if it.command.type == "order"}


def test_it_fights_with_an_imported_army():
    g = Game("40k-advanced", "server", turns=6)
    for side in ("red", "blue"):
        bring(g, side, herons(roster_json))
    assert [it for it in play_turns(g, 5) if it.command.type == "fire"]


def test_it_searches_for_an_enemy_that_it_cannot_see():
    g = field(double_blind=True, spotting_range=12)
    platoon(g.red, 34, 46)
    platoon(g.blue, 34, 14)
    choices = play_turns(g, 5)
    assert any(it.side == "blue" for it in g.red.table.stands.values())
    assert all(it.secret for it in choices)


def test_it_agrees_to_undo():
    g = field()
    g.blue.do("roll", notation="1d6")
    g.blue.move(platoon(g.blue, 20, 20), slide(1, 0))
    g.red.do("roll", notation="1d6")
    g.blue.do("undo")
    assert act(g, "red").command.value is True


def test_it_refuses_to_choose_out_of_turn():
    with pytest.raises(Refusal, match="not Blue's go"):
        choose(field().blue.table, "blue", "regular", seed=1)


@pytest.mark.parametrize("level", LEVELS)
def test_twin_battles_that_differ_only_in_secrets_get_the_same_orders(level):
    def orders(x):
        g = field()
        platoon(g.red, 22, 40)
        platoon(g.blue, 22, 22, "Seen")
        objective(g, 24, 26)
        platoon(g.blue, x, 3, "Ambush", count=x // 10, hidden=True)
        g.blue.place(circle(4), x, 8, trigger="touch", weapon="mines", hidden=True)
        return play_turns(g, 2, level)

    assert orders(50) == orders(65)


def test_a_table_sent_to_another_process_gets_the_same_choice():
    g = field()
    platoon(g.red, 22, 40)
    platoon(g.blue, 22, 22)
    g.step_to("red-movement")
    choice = choose(g.red.table, "red", "regular", seed=7)
    assert choice.command.type != "end_go"
    assert (
        pickle.loads(pickle.dumps(choose(pickle.loads(pickle.dumps(g.red.table)), "red", "regular", seed=7))) == choice
    )


@pytest.mark.parametrize(("status", "chosen"), [([], (31, 26)), (["broken"], (17, 26))])
def test_it_knows_that_stands_in_flight_hold_no_ground(status, chosen):
    g = field(turns=1, settings={"unit_morale": True})
    ids = platoon(g.blue, 23.25, 29, count=2, profile={"move": 12})
    g.red.do("edit_stands", stands=platoon(g.red, 15, 24.5, "Many", 4, profile={"move": 6}), status=status)
    platoon(g.red, 31, 24.5, "Few", 1, profile={"move": 6})
    objective(g, 17, 26)
    objective(g, 31, 26)
    g.step_to("blue-movement")
    act(g, "blue")
    assert near(g, ids, chosen) == ids


@pytest.mark.parametrize(("firers", "weapon", "goes_down"), [(8, "pistol", True), (1, "rifle", False)])
def test_it_goes_down_when_it_has_more_to_lose_than_to_gain(firers, weapon, goes_down):
    g = battle("bolt-action", house_rules=FREE_ORDER, dice="server")
    unit, enemy = men(g.red, "Section", 10, 30, 5, weapon), men(g.blue, "Squad", 10, 18, firers, "rifle")
    g.referee.do("place_marker", kind="objective", label="Farm", x=13, y=30)
    g.blue.do("fire", weapon="volley", firers=enemy, target=unit[0])
    assert act(g, "red").command.value is goes_down


def test_a_mortar_that_must_range_in_lays_smoke_on_armour():
    g = battle("bolt-action", house_rules=FREE_ORDER, dice="server")
    men(g.red, "Mortar", 30, 44, 1, "medium-mortar", kind="mortar")
    men(g.red, "Section", 10, 40, 8, "rifle")
    men(g.blue, "Tanks", 14, 14, 3, "medium-machine-gun", kind="tank", armour="heavy tank")
    objective(g, 14, 20)
    assert shots(play_turns(g, 1), "smoke")


def test_a_draw_from_the_bag_is_not_put_down_to_having_nothing_to_do():
    g = Game("bolt-action", "server")
    men(g.red, "Section", 10, 40, 3, "rifle")
    men(g.blue, "Squad", 10, 10, 3, "rifle")
    assert act(g, "red").reason == "Finds out whose go is next."
