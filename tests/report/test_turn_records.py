"""What a report says, from battles played in memory."""

import re
from itertools import count
from random import Random
from xml.etree import ElementTree

import pytest

from app.battle.engine.action import Action
from app.battle.model.scenario.setup import Surface
from app.battle.model.seats import SEATS, SIDES
from app.geometry.shapes import Pose, Turn
from app.present.maps.projection import Projection, route
from app.present.report.report import compiled
from app.present.report.turn_records import TurnRecords
from app.rules.catalogue import systems
from tests.play import random_player
from tests.play.random_player import scenario, settle
from tests.rules.game import Game, circle, slide


def report_of(game, seat="referee"):
    records = TurnRecords(seat, "in")
    for action, state in zip(game.log, game.states[1:], strict=True):
        if action.heard_by(seat):
            records.add(action, state.heard[seat])
    return compiled(records, lambda picture: None)


def words(chapter):
    return [" ".join(it.text for it in (item.title, *item.details)) for _, items in chapter.account for item in items]


def results(report):
    return [result for chapter in report.chapters for result in chapter.results]


def trails(chapter):
    """In inches, on a table of the usual size."""
    paths = re.findall(r'<path d="M([^"]+)" fill="none" stroke="#\w+" stroke-opacity=".45"', chapter.map)
    paths = [path for joined in paths for path in joined.split("M")]
    scale = Projection(Surface(), 0).scale
    return [[tuple(round(float(it) / scale, 1) for it in at.split()) for at in path.split("L")] for path in paths]


def next_turn(game):
    turn = game.table.clock.turn
    while game.table.clock.turn == turn:
        game.referee.do("next_phase")


def with_the_barrage(dice="server", **options):
    game = Game("standing-barrage", dice, **options)
    game.keeps_odds = True
    return game


def test_a_trail_follows_the_path_and_goes_when_the_move_is_taken_back():
    game = Game()
    stand = game.red.add(10, 10, name="Scouts")
    game.red.move([stand], slide(6, 0), slide(0, 3))
    assert trails(report_of(game).chapters[1]) == [[(10, 10), (16, 10), (16, 13)]]
    assert words(report_of(game).chapters[0])[0].startswith("Test begins.")
    game.red.do("undo")
    turn = report_of(game).chapters[1]
    assert (trails(turn), words(turn)) == ([], [])
    game.red.do("redo")
    turn = report_of(game).chapters[1]
    assert (len(trails(turn)), words(turn)) == (1, ["Scouts moves 9″."])


def test_a_wheel_is_drawn_as_an_arc():
    points = route(Pose(5, 0), [Turn(turn=90, about=(0, 0))])
    assert len(points) == 10
    assert points[-1] == pytest.approx((0, 5))
    assert [x * x + y * y for x, y in points] == pytest.approx([25] * 10)


def test_losses_are_charted_in_the_turn_that_they_fell():
    game = Game()
    first, second = game.blue.add(5, 5, name="First"), game.blue.add(9, 5, name="Second")
    for stand in (first, second):
        next_turn(game)
        game.blue.do("edit_stands", stands=[stand], removed=True)
    report = report_of(game)
    assert [chapter.losses for chapter in report.chapters] == [{}, {}, {"blue": "First"}, {"blue": "Second"}]
    assert [(int(time), lost) for time, lost in report.chart.lines["blue"]] == [(0, 0), (1, 1), (2, 2)]
    assert report.chart.lines["red"] == [(0, 0)]


def test_what_was_expected_of_a_shot_is_its_preview_whatever_the_rules_become():
    game = with_the_barrage()
    game.blue.add_many([{"x": 30 + step, "y": 20} for step in range(3)])
    shot = {"weapon": "barrage", "at": [31, 20], "override": True}
    foreseen = game.red.preview("fire", **shot).expected["blue"]
    game.red.do("fire", **shot)
    game.referee.do("change_rules", house_rules={"weapons": {"barrage": {"shape": circle(1)}}})
    (result,) = results(report_of(game, "blue"))
    assert result.expected.removed == pytest.approx(foreseen, abs=1e-4)
    assert foreseen > 0.1
    assert result.actual.removed == sum(stand.removed for stand in game.table.stands.values())


def test_a_delayed_mission_is_one_result_from_its_order_to_its_fall():
    game = with_the_barrage()
    game.referee.do("change_rules", house_rules={"weapons": {"barrage": {"delay": 1, "call": 1}}})
    game.blue.add_many([{"x": 25 + x, "y": 15 + y} for x in range(0, 12, 2) for y in range(0, 12, 2)])
    game.red.do("fire", weapon="barrage", at=[30, 20], override=True)
    report = report_of(game)
    assert [result.pending for result in results(report)] == [True]
    assert report.luck == []
    next_turn(game)
    report = report_of(game)
    (result,) = report.chapters[1].results
    harmed = [stand for stand in game.table.stands.values() if stand.removed or stand.status]
    assert (result.fell, report.chapters[2].results) == ((2,), [])
    assert result.actual.removed + result.actual.hurt == len(harmed) > 0
    assert report.luck[0].expected == result.expected


def test_a_stand_that_dies_crossing_a_barrage_is_counted_apart_and_its_trail_ends_there():
    game = with_the_barrage("entered")
    fire = {"type": "fire", "weapon": "barrage", "at": [30, 20], "override": True}
    rng = Random(1)
    while not game.table.templates:
        random_player.attempt(game.red, fire, rng, None)
    (barrage,) = game.table.templates.values()
    stand = game.blue.add(10, barrage.y, name="Runner")
    game.blue.move([stand], slide(50, 0), dice=[6])
    report = report_of(game)
    assert (results(report)[-1].actual.removed, results(report)[-1].walked_in) == (0, 1)
    assert trails(report.chapters[1])[0][-1][0] == pytest.approx(game.stand(stand).x, abs=0.1)
    assert "Runner crosses Red's Barrage" in words(report.chapters[1])[-1]


def test_fire_points_count_for_what_their_check_comes_to_and_a_loss_goes_to_the_shot_that_gave_most():
    game = Game("hail-of-fire", "entered")
    target = game.blue.add(30, 20)
    for weapon, effect in (("tank-gun", 6), ("small-arms", 2)):
        game.red.do("fire", weapon=weapon, firer=game.red.add(30, 30), target=target, override=True, dice=[6, effect])

    def tolls():
        return [result.actual[:2] for result in results(report_of(game))]

    assert tolls() == [(0, 1), (0, 1)]
    for face, outcome in ((1, [(0, 0), (0, 0)]), (3, [(0, 1), (0, 1)]), (6, [(1, 0), (0, 1)])):
        game.blue.do("order", order="activate", stands=[target], override=True, dice=[face, 1, 1])
        assert tolls() == outcome
        game.blue.do("undo")
        game.red.answer(True)

    game.blue.do("order", order="activate", stands=[target], override=True, dice=[6, 1, 1])
    game.referee.do("edit_stands", stands=[target], removed=False)
    assert tolls() == [(0, 0), (0, 1)]


def test_an_objective_is_named_on_the_map():
    game = Game()
    game.red.do("place_marker", kind="objective", label="Mill", x=20, y=20)
    assert ">Mill</text>" in report_of(game).chapters[0].map


def test_stands_that_rally_together_are_told_of_once():
    game = with_the_barrage()
    for name in ("Able", "Baker"):
        game.red.do("edit_stands", stands=[game.red.add(10, 10, name=name)], status=["suppressed"])
    next_turn(game)
    next_turn(game)
    told = [text for chapter in report_of(game).chapters for text in words(chapter) if "longer" in text]
    assert told == ["No longer suppressed: Able and Baker."]


def test_a_rewind_takes_later_turns_out_of_the_report():
    game = Game(referee=True)
    stand = game.red.add(10, 10)
    point = game.battle.heard["referee"].action
    next_turn(game)
    game.red.move([stand], slide(6, 0))
    game.referee.do("rewind", action=point)
    assert len(report_of(game).chapters) == 2
    next_turn(game)
    assert trails(report_of(game).chapters[2]) == []


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("recorded", [True, False])
def test_a_rewind_across_a_reveal_takes_out_the_moves_after_its_point(seat, recorded):
    game = Game(referee=True)
    scouts, ambush = game.red.add(10, 10), game.blue.add(30, 20, hidden=True)
    game.red.move([scouts], slide(2, 0))
    point = game.battle.heard["referee"].action
    game.blue.move([ambush], slide(3, 0))
    game.blue.do("edit_stands", stands=[ambush], hidden=False)
    game.red.move([scouts], slide(0, 4))
    game.referee.do("rewind", action=point)
    if not recorded:
        game.log[-1] = Action.model_validate_json(re.sub(r',"to_action":\d+', "", game.log[-1].model_dump_json()))
    assert len(trails(report_of(game, seat).chapters[1])) == 1


@pytest.mark.parametrize("seat", SEATS)
def test_a_rewind_takes_out_a_roll_that_left_the_table_as_it_was(seat):
    game = Game(dice="server", referee=True)
    game.red.move([game.red.add(10, 10)], slide(2, 0))
    point, before = game.battle.heard["referee"].action, words(report_of(game, seat).chapters[1])
    game.red.do("roll", notation="d6")
    assert words(report_of(game, seat).chapters[1]) != before
    game.referee.do("rewind", action=point)
    assert words(report_of(game, seat).chapters[1]) == before


@pytest.mark.parametrize("seat", SEATS)
def test_a_rewind_within_a_phase_takes_out_only_what_followed_its_point(seat):
    game = with_the_barrage(referee=True)
    scouts = game.red.add(10, 10, name="Scouts")
    game.blue.add_many([{"x": 30 + step, "y": 20} for step in range(3)])
    game.red.move([scouts], slide(6, 0))
    point = game.battle.heard["referee"].action
    game.referee.do("change_rules", house_rules={"weapons": {"barrage": {"call": 1}}})
    game.referee.do("set_referee_controls", approves_fire=True)
    game.red.do("fire", weapon="barrage", at=[31, 20], override=True)
    game.referee.do("answer", prompt=next(iter(game.table.prompts)), value=True)
    fired = game.battle.heard["referee"].action
    assert len(results(report_of(game, seat))) == 1

    game.referee.do("rewind", action=point)
    report = report_of(game, seat)
    told = " ".join(words(report.chapters[1]))
    assert (results(report), len(trails(report.chapters[1]))) == ([], 1)
    assert "changes the rules" in told and "fires" not in told

    game.referee.do("rewind", action=fired)
    assert len(results(report_of(game, seat))) == 1


def test_a_report_that_was_added_to_is_the_same_as_one_made_afresh():
    game, records = Game(), TurnRecords("referee", "in")
    stand = game.red.add(10, 10)
    for act in (
        lambda: game.red.move([stand], slide(6, 0)),
        lambda: next_turn(game),
        lambda: game.red.do("undo"),
        lambda: game.blue.do("rename_battle", name="Second thoughts"),
        lambda: game.blue.do("previous_phase"),
        lambda: game.red.do("edit_stands", stands=[stand], removed=True),
        lambda: next_turn(game),
    ):
        act()
        for action in game.log[records.position :]:
            records.add(action, game.states[action.position].heard["referee"])
        assert compiled(records, lambda picture: None) == report_of(game)


def test_a_note_is_its_seats_own_until_the_end_and_can_be_replaced():
    game = Game()
    game.red.do("write_note", turn=1, text="Feint left")
    game.red.do("write_note", turn=1, text="Feint right")
    assert game.red.refused("write_note", turn=2, text="Too soon").message == "The battle has not reached turn 2."
    game.blue.do("finish", concede=True)
    game.blue.do("write_note", turn=1, text="Fooled")
    notes = {seat: [it.text for it in report_of(game, seat).chapters[1].notes.values()] for seat in ("blue", "referee")}
    assert notes == {"blue": ["Fooled"], "referee": ["Feint right", "Fooled"]}
    game.red.do("write_note", turn=1, text=" ")
    assert list(report_of(game).chapters[1].notes) == ["blue"]


@pytest.mark.parametrize("system", systems())
def test_any_battle_has_a_report_that_adds_up_and_keeps_secrets(system):
    game, rng, keys = scenario(system, "server"), Random(system), (f"key-{number}" for number in count())
    game.red.add(-50, -50, hidden=True, name="Nightjar")
    for side in SIDES * 8:
        player = getattr(game, side)
        random_player.attempt(player, random_player.anything(player.table, side, rng), rng, next(keys))
        settle(game, rng, keys)
    for seat in SEATS[:2]:
        report, table = report_of(game, seat), game.battle.tables[seat]
        assert ("Nightjar" in repr(report)) == any(it.name == "Nightjar" for it in table.stands.values())
        assert {army.side: army.lost for army in report.armies} == {
            side: line[-1][1] for side, line in report.chart.lines.items()
        }
        for chapter in report.chapters:
            assert ElementTree.fromstring(chapter.map).get("aria-label") == f"Map: {chapter.title}"
            assert not any("must decide" in text or "answers:" in text for text in words(chapter))


def test_a_battle_that_is_finished_just_past_its_last_turn_has_no_further_turn():
    game = Game(turns=1)
    next_turn(game)
    assert report_of(game).chapters[-1].title == "Turn 2"
    game.red.do("finish", concede=True)
    assert [chapter.title for chapter in report_of(game).chapters] == ["Deployment", "Turn 1", "The end"]


def test_the_score_chart_ends_with_the_last_turn_and_has_room_for_a_score_below_nil():
    game = Game(turns=1)
    game.red.do("next_phase"), game.blue.do("next_phase")
    game.red.do("set_score", side="red", score=-3)
    game.referee.do("finish")
    chart = report_of(game).score_chart
    assert (chart.turns, chart.bottom, chart.lines["red"]) == (1, -3, [(0, 0), (1, -3)])


def test_turns_that_are_worded_later_read_the_same(monkeypatch):
    game = with_the_barrage(referee=True)
    game.referee.do("set_referee_controls", approves_fire=True)
    stand = game.red.add(10, 10, name="Scouts")
    for _ in range(3):
        game.red.move([stand], slide(1, 0))
        game.red.do("fire", weapon="barrage", at=[40, 30], override=True)
        game.blue.do("say", text="Any news?")
        game.referee.answer(True)
        game.step_to(game.table.clock.phase)
    at_once = [words(it) for it in report_of(game).chapters]
    monkeypatch.setattr("app.present.report.turn_accounts.TURNS_A_PART", 0)
    assert [words(it) for it in report_of(game).chapters] == at_once
    assert all(at_once[:4])


def test_a_first_move_that_a_side_only_glimpses_is_not_part_of_deployment():
    game = Game(double_blind=True, spotting_range=6)
    scout, _ = game.red.add(10, 10, name="Scout"), game.blue.add(20, 14)
    game.red.move([scout], slide(20, 0))
    deployment, first = (str(words(it)) for it in report_of(game, "blue").chapters)
    assert "glimpses Scout" in first and "Scout" not in deployment
