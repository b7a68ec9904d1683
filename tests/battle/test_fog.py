import json

import pytest

from app.core.refusal import Refusal
from tests.rules.game import Game, box, of_type, slide


@pytest.fixture
def g():
    """A wall from the top edge down to y = 20."""
    game = Game("standing-barrage", double_blind=True, referee=True)
    game.referee.do("add_terrain", kind="wall", outline=box(20, -5, 21, 20), height=6)
    return game


def test_enemies_are_known_only_while_in_sight_and_leave_a_marker(g):
    scout, sentry = g.red.add(10, 5), g.blue.add(30, 30)
    assert (list(g.blue.table.stands), g.spectator.table.stands) == ([sentry], {})
    g.red.move([scout], slide(0, 25))
    assert set(g.blue.table.stands) == set(g.spectator.table.stands) == {scout, sentry}
    g.red.move([scout], slide(0, -28.7654))
    (trace,) = g.blue.table.markers.values()
    assert (list(g.blue.table.stands), trace.kind, trace.x) == ([sentry], "last-seen", 10)
    assert 5 < trace.y < 15
    assert "1.234" not in json.dumps(g.blue.events())
    g.red.move([scout], slide(0, 25))
    assert g.blue.table.markers == {}


def test_a_stand_that_is_added_in_plain_view_is_seen(g):
    sentry, scout = g.blue.add(30, 30), g.red.add(10, 30)
    assert set(g.blue.table.stands) == set(g.red.table.stands) == {scout, sentry}


def test_undoing_a_step_into_view_does_not_show_where_it_came_from(g):
    scout, _ = g.red.add(10, 4.321), g.blue.add(30, 30)
    g.red.move([scout], slide(0, 25.679))
    g.red.do("undo")
    g.blue.answer(True)
    assert g.stand(scout).y == 4.321
    assert scout not in g.blue.table.stands and "4.321" not in json.dumps(g.blue.events())


def test_a_stand_that_lies_low_neither_spots_nor_is_spotted(g):
    sentry, ambush = g.blue.add(30, 30), g.red.add(10, 30, hidden=True)
    assert (list(g.red.table.stands), list(g.blue.table.stands)) == ([ambush], [sentry])
    g.red.do("edit_stands", stands=[ambush], hidden=False)
    assert len(g.red.table.stands) == len(g.blue.table.stands) == 2


def test_fire_on_an_unseen_enemy_takes_effect_without_telling_the_firer(g):
    victim = g.blue.add(30, 5)
    g.red.do("fire", weapon="barrage", at=[30, 5], dice=[4])
    g.blue.answer(dice=[6])
    assert g.stand(victim).removed and victim not in json.dumps(g.red.events())


def test_an_unseen_mortar_that_fires_leaves_only_a_marker(g):
    mortar, _ = g.red.add(10, 5), g.blue.add(30, 5)
    g.red.do("fire", weapon="mortar", firer=mortar, at=[25, 25], options={"ammunition": "smoke"})
    assert mortar not in g.blue.table.stands and len(g.blue.table.markers) == 1


def enemies(player):
    return [stand.id for stand in player.table.stands.values() if stand.side != player.seat]


def test_a_request_with_no_spotting_range_spots_from_the_start_at_any_distance_as_in_the_first_release():
    g = Game("standing-barrage", scenario="the-crossroads", double_blind=True)
    assert g.table.setup.spotting_range is None and enemies(g.red)


def test_a_double_blind_scenario_starts_in_fog_and_a_new_range_leaves_no_markers():
    g = Game("standing-barrage", scenario="the-crossroads", double_blind=True, spotting_range=12, referee=True)
    assert (g.table.setup.spotting_range, enemies(g.red)) == (12, [])
    for reach in (None, 10):
        g.referee.do("set_referee_controls", spotting_range=reach)
    g.red.do("next_phase")
    assert not any(stand.id in json.dumps(g.red.events()) for stand in g.table.in_play("blue"))


@pytest.mark.parametrize("begin", ["move", "next_phase", "fire"])
def test_nothing_is_spotted_before_play_begins_nor_after_a_rewind_to_then(begin):
    g = Game("standing-barrage", double_blind=True, spotting_range=12, referee=True)
    scout, sentry, _ = g.red.add(10, 10), g.blue.add(15, 10), g.blue.add(40, 10)
    g.blue.do("place_blind", x=10, y=15)
    point = g.battle.heard["referee"].action
    assert enemies(g.red) == enemies(g.blue) == []
    fields = {
        "move": {"stands": [scout], "legs": [slide(1, 0)]},
        "fire": {"weapon": "barrage", "at": [60, 40], "dice": [1]},
    }
    g.red.do(begin, override=True, **fields.get(begin, {}))
    assert (enemies(g.red)[0], len(enemies(g.red)), enemies(g.blue)) == (sentry, 2, [scout])
    g.referee.do("rewind", action=point)
    assert enemies(g.red) == enemies(g.blue) == []


def test_an_unseen_first_move_does_not_tell_that_play_has_begun():
    g = Game(double_blind=True, spotting_range=12)
    scout, _ = g.red.add(10, 10), g.blue.add(40, 10)
    before = g.blue.events()
    g.red.move([scout], slide(1, 0))
    assert g.blue.events() == before


@pytest.mark.parametrize("way", ["undo", "rewind"])
def test_going_back_to_before_spotting_started_shows_no_earlier_deployment(way):
    g = Game(double_blind=True, spotting_range=12, referee=True)
    _, sentry = g.red.add(10, 10), g.blue.add(15, 10)
    point = g.battle.heard["referee"].action
    g.blue.do("edit_stands", stands=[sentry], name="Sentry")
    g.red.do("start_spotting")
    assert sentry in g.red.table.stands and g.blue.refused("start_spotting").code == "not_possible"
    if way == "undo":
        g.red.do("undo")
        g.blue.answer(True)
        g.blue.do("undo")
    else:
        g.referee.do("rewind", action=point)
    assert enemies(g.red) == [] and "blue 1" not in json.dumps(g.red.events())
    g.red.do("start_spotting")
    assert sentry in g.red.table.stands


def test_a_spotting_range_needs_double_blind_play():
    with pytest.raises(Refusal, match="double_blind"):
        Game(spotting_range=12)


def test_a_blind_that_fire_would_remove_is_turned_over_and_a_new_one_takes_a_free_number():
    g = Game("standing-barrage")
    rifles = g.blue.add(60, 20, hidden=True)
    g.blue.do("place_blind", x=30, y=20, stands=[rifles])
    g.blue.do("place_blind", x=50, y=20)
    g.red.do("fire", weapon="barrage", at=[30, 20], dice=[5, 6])
    assert g.red.table.stands[rifles].in_play and g.stand(rifles).point == (30, 20)
    assert g.stand(rifles).facing == 180
    g.blue.do("place_blind", x=10, y=20)
    assert sorted(it.name for it in g.red.table.stands.values() if it.kind == "blind") == ["Blind 1", "Blind 2"]


def test_the_referees_spotting_range_hides_distant_stands_until_it_is_lifted(g):
    scout, sentry = g.red.add(10, 30), g.blue.add(30, 30)
    g.referee.do("set_referee_controls", spotting_range=12)
    assert (list(g.red.table.stands), list(g.blue.table.stands)) == ([scout], [sentry])
    assert '12"' in of_type(g.red.events(), "rule_noted")[-1]["text"]
    g.red.move([scout], slide(6.99, 0))
    assert sentry not in g.red.table.stands
    g.red.move([scout], slide(0.01, 0))
    assert sentry in g.red.table.stands
    g.red.move([scout], slide(-7, 0))
    g.referee.do("set_referee_controls", paused=False)
    assert sentry not in g.red.table.stands
    g.referee.do("set_referee_controls", spotting_range=None)
    assert sentry in g.red.table.stands
