"""The computer plays like a wargamer, by the rules, from its own table alone."""

import math
import pickle
from itertools import combinations

import pytest

from app.battle.decide import advance
from app.battle.events.fire import RulesOverridden
from app.battle.events.moves import StandsMoved
from app.battle.measure.ground import cover_at
from app.battle.resolving.go import to_act
from app.battle.resolving.inputs import Sender
from app.computer.levels import LEVELS
from app.computer.player import choose
from app.core.refusal import Refusal
from app.rules.catalogue import rulebook
from tests.importers.builders import roster_json
from tests.importers.rosters import herons
from tests.importers.test_datasheets import bring
from tests.rules.bolt_action.platoons import men
from tests.rules.game import Game, box, circle, slide
from tests.rules.unit_turn.squads import FREE_ORDER, battle

RIFLES = {"weapons": ["small-arms", "assault"], "move": 6}


def act(g, side, level="regular"):
    """The computer's next command, which must draw no objection or warning."""
    choice = choose(g.battle.tables[side], side, level, seed=g.battle.heard[side].seq)
    action, _ = advance(g.battle, Sender(side), choice.command, g.inputs(f"{side} {g.battle.heard[side].seq}"))
    g.commit(action)
    for event in action.heard_by(side):
        assert not isinstance(event, RulesOverridden), choice
        assert not (isinstance(event, StandsMoved) and any(it.warnings for it in event.stands)), choice
    return choice


def play_turns(g, turns, level="regular"):
    """Red is the computer, and Blue does nothing."""
    choices, last = [], g.table.clock.turn + turns
    while g.table.clock.turn < last:
        if "red" in to_act(rulebook(g.table.rules), g.red.table):
            choices.append(act(g, "red", level))
        elif g.blue.table.prompts:
            g.blue.answer(g.blue.prompt.default)
        else:
            g.blue.do("end_go")
    return choices


def platoon(player, x, y, unit="Platoon", count=3, hidden=False, **fields):
    stands = [{"x": x + 1.5 * at, "y": y, "unit": unit, "profile": RIFLES, **fields} for at in range(count)]
    return player.add_many(stands, hidden)


def field(turns=6, **options):
    return Game("standing-barrage", "server", turns=turns, **options)


def objective(g, x, y):
    g.referee.do("place_marker", kind="objective", label="Farm", x=x, y=y)


def near(g, ids, point, inches=3.5):
    return [key for key in ids if math.dist(g.stand(key).point, point) <= inches]


def shots(choices, weapon):
    return [it.command for it in choices if it.command.type == "fire" and it.command.weapon == weapon]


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


def test_a_veteran_spreads_out_under_the_enemys_guns():
    def closest(level):
        g = field()
        ids = platoon(g.red, 22, 26, count=4)
        platoon(g.blue, 60, 4)
        objective(g, 24, 26)
        g.step_to("red-movement")
        act(g, "red", level)
        return min(math.dist(g.stand(one).point, g.stand(other).point) for one, other in combinations(ids, 2))

    assert closest("veteran") > closest("regular") + 0.3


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


def test_each_level_looks_further_for_a_target():
    def target(level):
        g = field()
        platoon(g.red, 22, 30)
        for name, y, points in (("Nearest", 27, 1), ("Second", 25, 3), ("Furthest", 23, 9)):
            platoon(g.blue, 23.5 + (y - 25), y, name, count=1, profile={"points": points})
        g.red.do("edit_stands", stands=[it.id for it in g.table.in_play("red")], profile=RIFLES | {"points": 3})
        g.step_to("red-fire")
        return g.stand(act(g, "red", level).command.target).unit

    assert [target(it) for it in LEVELS] == ["Nearest", "Second", "Furthest"]


def test_a_veteran_leaves_a_suppressed_enemy_for_one_that_can_still_fire():
    g = field()
    platoon(g.red, 22, 30)
    for name, y, status in (("Suppressed", 26, ["suppressed"]), ("Firing", 25, [])):
        ids = platoon(g.blue, 23.5 + 2 * (y - 25.5), y, name, count=1)
        g.blue.do("edit_stands", stands=ids, status=status)
    g.step_to("red-fire")
    assert g.stand(act(g, "red", "veteran").command.target).unit == "Firing"


@pytest.mark.parametrize(("level", "target"), [("regular", "Doomed"), ("veteran", "Fresh")])
def test_a_veteran_leaves_an_enemy_that_has_taken_enough_fire_points(level, target):
    g = Game("hail-of-fire", "server", turns=6)
    platoon(g.red, 22, 30, count=1)
    platoon(g.blue, 26, 24, "Fresh", count=1)
    g.blue.do("edit_stands", stands=platoon(g.blue, 22, 24, "Doomed", count=1), counters={"fire points": 8})
    g.step_to("red-activations")
    assert [g.stand(it.target).unit for it in shots(play_turns(g, 1, level), "small-arms")] == [target]


@pytest.mark.parametrize(("points", "activated"), [(0, True), (8, False)])
def test_a_veteran_lies_low_on_an_objective_rather_than_check_its_fire_points(points, activated):
    g = Game("hail-of-fire", "server", turns=1)
    g.red.do("edit_stands", stands=platoon(g.red, 24, 26, count=1), counters={"fire points": points})
    platoon(g.blue, 24, 12, count=1)
    objective(g, 24, 26)
    g.step_to("red-activations")
    assert (act(g, "red", "veteran").command.type == "order") == activated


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


@pytest.mark.parametrize(("level", "arrives"), [("regular", False), ("veteran", True)])
def test_a_veteran_runs_for_an_objective_in_the_last_turn_and_gives_up_its_shot(level, arrives):
    g = battle("bolt-action", house_rules=FREE_ORDER, dice="server", turns=1)
    unit = men(g.red, "Section", 10, 34, 3, "rifle")
    men(g.blue, "Squad", 26, 26, 3, "rifle")
    objective(g, 11, 21)
    play_turns(g, 1, level)
    assert bool(near(g, unit, (11, 21))) == arrives


@pytest.mark.parametrize(("farm", "charges"), [((11, 22), True), ((11, 38), False)])
def test_a_veteran_does_not_charge_away_from_its_objective_in_the_last_turn(farm, charges):
    g = battle("bolt-action", house_rules=FREE_ORDER, dice="server", turns=1)
    men(g.red, "Section", 10, 30, 5, "pistol")
    men(g.blue, "Squad", 11, 22, 2, "rifle")
    objective(g, *farm)
    assert (act(g, "red", "veteran").command.type == "order") == charges


def test_a_draw_from_the_bag_is_not_put_down_to_having_nothing_to_do():
    g = Game("bolt-action", "server")
    men(g.red, "Section", 10, 40, 3, "rifle")
    men(g.blue, "Squad", 10, 10, 3, "rifle")
    assert act(g, "red").reason == "Finds out whose go is next."
