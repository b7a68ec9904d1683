"""What a higher level does that a lower one does not."""

import math
from itertools import combinations

import pytest

from app.computer.levels import LEVELS
from tests.computer.battles import RIFLES, act, field, near, objective, platoon, play_turns, shots
from tests.rules.bolt_action.platoons import men
from tests.rules.game import Game
from tests.rules.unit_turn.squads import FREE_ORDER, battle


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
