"""Victory conditions: what scores, what ends a battle, and what each seat is told."""

import pytest

from app.battle.victory.conditions import as_held, mistakes, objectives
from app.rules.catalogue import rulebook, systems
from app.rules.listing.legal_actions import legal_actions
from app.rules.scenarios.scenario import scenarios
from app.rules.standing import standing
from tests.rules.game import Game, box, of_type, slide

ZONE = {"name": "the yard", "outline": box(0, 0, 10, 10)}


def game(*conditions, **options):
    g = Game(**options)
    g.referee.do("place_marker", kind="objective", label="Mill", x=30, y=30)
    if conditions:
        g.referee.do("set_victory", conditions=conditions)
    return g


def seen(g, seat="spectator"):
    return standing(g.battle.tables[seat])


def score(g, seat="spectator"):
    return seen(g, seat).red, seen(g, seat).blue


def mill(g, seat="spectator"):
    table = g.battle.tables[seat]
    return as_held(table, objectives(table)[0]).side


def end_turn(g, **fields):
    return g.step_to(g.states[1].truth.clock.phase, **fields)


def kill(g, *stands):
    g.referee.do("edit_stands", stands=stands, removed=True)


def finish(g):
    g.referee.do("finish")
    return g.table.ending.winner


@pytest.mark.parametrize(("x", "side"), [(33.5, "red"), (33.51, None)])
def test_an_objective_is_taken_from_three_inches_to_the_base(x, side):
    g = game()
    g.red.add(x, 30)
    g.red.do("next_phase")
    assert (mill(g), finish(g)) == (side, side)


@pytest.mark.parametrize(("kept", "side"), [(True, "red"), (False, None)])
def test_an_objective_is_kept_after_leaving_or_not_and_a_tie_is_nobodys(kept, side):
    g = game({"kind": "objectives", "kept": kept})
    stand = g.red.add(30, 30)
    g.red.do("next_phase")
    g.red.do("move", stands=[stand], legs=[slide(9, 0)])
    g.red.do("next_phase")
    assert mill(g) == side
    g.red.add(29, 30), g.blue.add(31, 30)
    g.red.do("next_phase")
    assert mill(g) is None


def test_a_turn_scores_once_and_undo_and_rewind_take_it_back():
    g = game({"kind": "objectives", "scored": "turn", "points": 2})
    g.red.add(30, 30)
    start = g.battle.heard["referee"].action
    end_turn(g), end_turn(g)
    g.referee.do("previous_phase"), g.referee.do("next_phase")
    assert score(g) == (4, 0)
    end_turn(g)
    g.referee.do("undo")
    assert score(g) == (4, 0)
    g.referee.do("rewind", action=start)
    assert (score(g), mill(g)) == ((0, 0), None)


def test_a_hidden_stand_holds_for_its_own_side_and_counts_at_the_finish():
    twins = game(), game()
    twins[0].blue.add(30, 30, hidden=True)
    assert twins[0].red.do("next_phase") == twins[1].red.do("next_phase")
    g = twins[0]
    assert g.battle.tables["red"].tallies == {}
    assert [(mill(g, seat), score(g, seat)) for seat in ("red", "blue")] == [(None, (0, 0)), ("blue", (0, 1))]
    assert (finish(g), score(g, "red")) == ("blue", (0, 1))


def test_the_referee_sees_through_both_sides_secrets():
    g = game()
    g.red.add(29, 30, hidden=True), g.blue.add(31, 30, hidden=True)
    g.red.do("next_phase")
    assert [mill(g, seat) for seat in ("red", "blue", "referee")] == ["red", "blue", None]


def test_a_secret_condition_is_shown_with_its_points_when_the_battle_is_decided():
    g = game({"kind": "hold", "side": "blue", "secret": True, "scored": "turn", **ZONE}, turns=2)
    g.blue.add(5, 5)
    end_turn(g)
    assert (score(g, "red"), score(g, "blue")) == ((0, 0), (0, 1))
    assert "yard" not in g.battle.tables["red"].model_dump_json()
    end_turn(g)
    assert (score(g, "red"), seen(g, "red").decided, seen(g, "red").leader) == ((0, 2), True, "blue")


def test_the_defender_leads_until_a_zone_is_reached():
    g = game({"kind": "reach", "side": "red", "needs": 2, "defended": True, "wins": True, **ZONE})
    g.red.add(2, 2)
    g.red.do("next_phase")
    assert (score(g), seen(g).decided) == ((0, 1), False)
    g.red.add(5, 5)
    g.red.do("next_phase")
    assert (score(g), seen(g).decided) == ((1, 0), True)


def test_stands_leave_by_a_zone_and_score_once():
    g = game({"kind": "leave", "side": "red", "each": True, "points": 3, **ZONE})
    own, enemy = g.red.add(2, 2), g.blue.add(5, 5)
    g.red.do("next_phase"), g.red.do("next_phase")
    assert (score(g), g.stand(own).in_play, g.stand(enemy).in_play) == ((3, 0), False, True)


def test_a_stand_that_has_left_is_not_offered_again_and_if_brought_back_scores_no_more():
    g = game({"kind": "leave", "side": "red", "each": True, **ZONE})
    lorry, rider = g.red.add(2, 2), g.red.add(20, 20)
    g.red.do("edit_stands", stands=[rider], aboard=lorry)
    end_turn(g)
    assert score(g) == (2, 0)
    assert [it.command.type for it in legal_actions(g.red.table, "red")] == ["end_go"]
    back = [{"stand": lorry, "x": 2, "y": 2}]
    assert g.red.refused("deploy", stands=back).details["objection_codes"] == ["has_left"]
    assert g.red.refused("edit_stands", stands=[lorry], reserve=False).details["objection_codes"] == ["has_left"]
    g.red.do("deploy", stands=back, override=True)
    end_turn(g)
    assert score(g) == (2, 0)


@pytest.mark.parametrize(
    ("rules", "status"), [("free", "broken"), ("40k-advanced", "falling back"), ("siege-engines", "fleeing")]
)
def test_a_stand_in_flight_takes_no_ground(rules, status):
    g = game({"kind": "objectives"}, {"kind": "reach", **ZONE}, rules=rules)
    stands = [g.blue.add(30, 30), g.blue.add(2, 2)]
    g.blue.do("edit_stands", stands=stands, status=[status])
    g.red.do("next_phase")
    assert score(g) == (0, 0)
    g.blue.do("edit_stands", stands=stands, status=[])
    g.red.do("next_phase")
    assert score(g) == (0, 2)


def test_losses_count_by_stands_or_points_and_a_named_target_adds_its_own():
    target = {"kind": "target", "side": "red", "name": "General", "points": 100}
    g = game()
    general = g.blue.add(5, 5, name="General", profile={"points": 30})
    g.referee.do("set_victory", conditions=[{"kind": "losses"}, {"kind": "losses", "by": "points"}, target])
    kill(g, general)
    assert [it.red for it in seen(g).lines] == [1, 30, 100]


def test_a_broken_army_loses_whatever_the_points():
    g = game({"kind": "objectives"}, {"kind": "break", "lost": 1})
    g.red.add(30, 30)
    kill(g, g.red.add(5, 5))
    g.red.do("next_phase")
    assert " ".join(seen(g).reasons).count("Red's army has broken.") == 1
    assert (score(g), seen(g).ended_by, finish(g)) == ((1, 0), "Red's army has broken.", "blue")


def test_the_dice_may_end_the_battle_from_a_given_turn():
    g = game({"kind": "diced_end", "from_turn": 2})
    assert not of_type(end_turn(g), "dice_rolled")
    end_turn(g, dice=[3])
    assert not seen(g).decided
    end_turn(g, dice=[4])
    assert seen(g).ended_by == "The dice ended the battle after turn 3."


def test_a_score_set_by_hand_decides_even_at_nil_until_it_is_cleared():
    g = game()
    g.red.add(30, 30)
    g.red.do("next_phase")
    g.blue.do("set_score", side="red", score=0)
    assert seen(g).leader is None
    g.blue.do("clear_score")
    assert seen(g).leader == "red"


def test_a_condition_that_names_nothing_is_refused():
    wrong = [{"kind": "losses"}, {"kind": "objectives", "objectives": ["Mil"]}]
    assert "Condition 2: No objective is labelled “Mil”." in str(game().red.refused("set_victory", conditions=wrong))


@pytest.mark.parametrize(("system", "key"), [(system, key) for system in systems() for key in scenarios(system)])
def test_every_scenario_has_a_last_turn_and_sound_conditions(system, key):
    table = Game(system, scenario=key).table
    assert table.setup.turns and table.victory and not standing(table).decided
    assert [it for goal in table.victory.values() for it in mistakes(table, goal.condition)] == []


def test_losses_by_points_include_what_the_rules_add_to_a_stands_cost():
    g = Game("40k-advanced")
    captain = g.blue.add(5, 5, profile={"points": 30, "invulnerable": 4})
    cost = rulebook(g.table.rules).points(g.stand(captain))
    conditions = [{"kind": "losses", "by": "points"}, {"kind": "break", "by": "points", "lost": 31}]
    g.referee.do("set_victory", conditions=conditions)
    kill(g, captain)
    g.referee.do("next_phase")
    assert cost > 30
    assert (score(g), seen(g).ended_by, finish(g)) == ((cost, 0), "Blue's army has broken.", "red")
    assert g.table.ending.result.red == cost


@pytest.mark.parametrize(("hidden", "ended_by"), [(False, "Blue's army has broken."), (True, "")])
def test_a_cannonade_army_with_no_morale_left_is_beaten_but_hidden_losses_tell_nothing(hidden, ended_by):
    g = game({"kind": "break"}, rules="cannonade", settings={"morale": 1})
    kill(g, g.blue.add(30, 10, kind="gun", hidden=hidden))
    g.red.do("next_phase")
    assert (seen(g, "red").ended_by, seen(g, "red").leader) == (ended_by, "red" if ended_by else None)
    g.red.do("undo")
    assert not seen(g).decided


@pytest.mark.parametrize(("dice", "winner"), [([3, 3], "red"), ([3, 4], None)])
def test_a_trench_crusade_warband_that_fails_its_morale_is_beaten(dice, winner):
    g = game({"kind": "break"}, rules="trench-crusade")
    g.red.add(5, 5), g.blue.add(40, 20)
    kill(g, g.blue.add(42, 20))
    g.referee.do("next_phase", dice=dice)
    g.referee.do("next_phase")
    assert (seen(g).decided, finish(g)) == (bool(winner), winner)
