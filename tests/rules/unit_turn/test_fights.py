from itertools import combinations

import pytest

from app.geometry.outline import overlaps
from app.rules.mechanics.units.closing import apart
from tests.rules.game import block, slide
from tests.rules.unit_turn.squads import battle, codes, left, rolls, squad, to_act, tokens


def gap(game, ours, theirs):
    return apart(*([game.stand(it) for it in unit if not game.stand(it).removed] for unit in (ours, theirs)))


def test_a_charge_needing_seven_is_made_seven_times_in_twelve():
    game = battle("40k-10th")
    unit, enemy = squad(game.red, "Guard", 10, 29), squad(game.blue, "Raiders", 10, 20)
    game.step_to("red-charge")
    (roll,) = game.red.preview("order", order="charge", stands=unit).rolls
    assert roll.results["reaches"] == pytest.approx(7 / 12)
    game.red.do("order", order="charge", stands=unit, dice=[3, 3])
    assert (gap(game, unit, enemy), tokens(game, unit)) == (pytest.approx(8), set())
    assert codes(game.red, "order", order="charge", stands=unit) == ["already_done"]


def test_chargers_are_put_in_contact_without_overlapping():
    game = battle("40k-10th")
    unit, tank = squad(game.red, "Guard", 7, 27, 6), squad(game.blue, "Tank", 11, 20, 1, base=block(3, 4))
    game.step_to("red-charge")
    events = game.red.do("order", order="charge", stands=unit, dice=[4, 4])
    assert max(gap(game, [it], tank) for it in unit) < 1.1
    assert not any(overlaps(a.outline, b.outline) for a, b in combinations(game.table.in_play(), 2))
    assert not any(it["warnings"] for event in events if event["type"] == "stands_moved" for it in event["stands"])


def test_chargers_fight_first_and_then_the_sides_alternate_from_the_defender():
    game = battle("40k-10th")
    chargers, charged = squad(game.red, "Guard", 10, 24, 1), squad(game.blue, "Raiders", 10, 20, 1)
    locked, foe = squad(game.red, "Scouts", 30, 21, 1), squad(game.blue, "Brutes", 30, 20, 1)
    game.step_to("red-charge")
    game.red.do("order", order="charge", stands=chargers, dice=[4, 4])
    game.step_to("red-fight")
    assert codes(game.red, "fire", weapon="melee", firers=locked, target=foe[0]) == ["activation"]
    for player, unit, target in [(game.red, chargers, charged), (game.blue, foe, locked), (game.red, locked, foe)]:
        assert to_act(game) == (player.seat,)
        player.do("fire", weapon="melee", firers=unit, target=target[0], dice=[1])
    game.blue.do("end_go")
    game.red.do("end_go")
    assert (game.table.clock.phase, tokens(game, chargers)) == ("blue-command", set())


def test_a_unit_with_no_melee_weapon_is_neither_asked_to_strike_back_nor_tired():
    game = battle("grimdark-future")
    unit, enemy = squad(game.red, "Guard", 10, 30), squad(game.blue, "Raiders", 10, 20, wargear={"Rifle": 1})
    events = game.red.do("order", order="charge", stands=unit, dice=[1, 1, 1])
    assert "Raiders has no weapon to strike back with." in [it.get("text") for it in events]
    assert (game.table.prompts, tokens(game, enemy)) == ({}, set())


def test_the_loser_of_a_melee_tests_and_the_charger_backs_off():
    game = battle("grimdark-future")
    unit, enemy = squad(game.red, "Guard", 10, 30), squad(game.blue, "Raiders", 10, 20)
    assert game.red.preview("order", order="charge", stands=unit).expected["blue"] == pytest.approx(0.75)
    game.red.do("order", order="charge", stands=unit, dice=[4, 1, 1, 1])
    game.blue.answer(True, dice=[1, 1, 3])
    assert (tokens(game, unit), tokens(game, enemy)) == ({"charged", "fatigued"}, {"fatigued", "shaken"})
    assert gap(game, unit, enemy) >= 1
    assert codes(game.red, "fire", weapon="melee", firers=unit, target=enemy[1])


def test_a_loser_at_half_strength_routs_and_the_winner_may_move():
    game = battle("grimdark-future")
    unit, enemy = squad(game.red, "Guard", 10, 30), squad(game.blue, "Raiders", 10, 20, 2)
    game.red.do("order", order="charge", stands=unit, dice=[4, 1, 1, 1])
    game.blue.answer(False, dice=[3])
    assert (left(game, enemy), game.red.prompt.radius) == (0, 3)
    (x, y), before = game.red.prompt.at, game.stand(unit[0]).y
    game.red.answer([x, y - 3])
    assert game.stand(unit[0]).y == pytest.approx(before - 3)


def test_counter_strikes_first_and_fear_counts_for_the_score():
    game = battle("grimdark-future")
    unit = squad(game.red, "Horror", 10, 25, 1, ["Fear(2)", "Tough(3)"])
    enemy = squad(game.blue, "Pikes", 10, 20, 1, ["Counter"])
    game.red.move(unit, slide(0, -4))
    assert tokens(game, unit) == {"charged"}
    game.red.do("fire", weapon="melee", firers=unit, target=enemy[0])
    assert rolls(game.blue.answer(True, dice=[6, 1, 1, 6]))[-1] == ("Melee morale of Pikes", "4+", "passed")


def test_close_quarters_repeat_a_draw_and_destroy_the_loser():
    game = battle("bolt-action")
    unit, enemy = squad(game.red, "Section", 10, 25), squad(game.blue, "Squad", 10, 20)
    # One kill each; then both strike at once, so that the two dead still take one with them.
    game.red.do("order", order="assault", stands=unit, dice=[4, 1, 1, 4, 1, 4, 4, 4, 1, 2])
    assert (left(game, unit), left(game, enemy), game.red.prompt.radius) == (1, 0, 2)


def test_a_unit_with_no_order_may_shoot_at_a_distant_assault():
    game = battle("bolt-action")
    unit, enemy = squad(game.red, "Section", 10, 30, 1), squad(game.blue, "Squad", 10, 20)
    game.red.do("order", order="assault", stands=unit)
    game.blue.answer(True, dice=[6, 1, 1, 5])
    assert (left(game, unit), tokens(game, enemy)) == (0, {"fire"})
