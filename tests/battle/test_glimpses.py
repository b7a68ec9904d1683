"""A dash across a gap, in double-blind play."""

import json

import pytest

from tests.rules.game import Game, circle, of_type, slide


def gateway(**options):
    """A wall along y = 20 with a gap from x = 19 to 21. Blue's sentry looks through it from the south."""
    g = Game("standing-barrage", double_blind=True, referee=True, **options)
    for outline in ([[-5, 20], [19, 20]], [[21, 20], [80, 20]]):
        g.referee.do("add_terrain", kind="wall", outline=outline)
    g.blue.add(20, 30, name="Sentry")
    return g


def markers(player):
    return [(it.kind, it.label, it.x, it.y) for it in player.table.markers.values()]


def test_each_side_gets_a_marker_where_it_last_saw_the_other_and_nothing_more():
    g = gateway()
    scout = g.red.add(12.345, 18, name="Scout")
    g.red.move([scout], slide(15.432, 0))
    assert markers(g.blue) == [("last-seen", "Scout", 21.5, 18)]
    assert markers(g.red) == [("last-seen", "Sentry", 20, 30)]
    assert (len(g.red.table.stands), len(g.blue.table.stands), markers(g.spectator)) == (1, 1, [])
    assert not any(figure in json.dumps(g.blue.events()) for figure in ("12.345", "15.432", "27.777"))


def test_a_stand_that_is_seen_at_the_end_or_never_leaves_no_marker():
    g = gateway()
    scout = g.red.add(12, 18)
    heard = g.blue.events()
    g.red.move([scout], slide(5, 0), slide(-5, -1))
    assert g.blue.events() == heard
    assert not of_type(g.red.move([scout], slide(8, 0)), "stands_glimpsed")
    assert g.table.markers == {}


def test_a_stand_that_lies_low_neither_glimpses_nor_is_glimpsed():
    g = gateway()
    g.red.move([g.red.add(12, 18, hidden=True)], slide(16, 0))
    assert g.table.markers == {}


def test_a_wheel_that_swings_through_spotting_range_is_glimpsed():
    g = Game(double_blind=True, spotting_range=6)
    scout, _ = g.red.add(10, 10), g.blue.add(20, 26)
    g.red.move([scout], {"turn": -180, "about": [20, 10]})
    ((_, _, x, y),) = markers(g.blue)
    assert 22 < x < 23 and 19.5 < y < 20


def test_a_stand_in_plain_view_glimpses_those_that_it_passes():
    g = gateway()
    scout, _ = g.red.add(12, 18), g.blue.add(20, 5)
    g.red.move([scout], slide(16, 0))
    assert (markers(g.red), markers(g.blue)) == ([("last-seen", "Sentry", 20, 30)], [])


@pytest.mark.parametrize(("mine", "seen_at"), [(16, []), (26, [21.5])])
def test_a_stand_that_falls_to_a_mine_is_seen_only_as_far_as_it_got(mine, seen_at):
    g = gateway()
    scout = g.red.add(12, 18)
    g.red.place(circle(1), mine, 18, trigger="touch", weapon="barrage")
    g.red.move([scout], slide(16, 0), dice=[6])
    assert g.stand(scout).removed
    assert [x for _, _, x, _ in markers(g.blue)] == seen_at


@pytest.mark.parametrize("way", ["undo", "rewind"])
def test_going_back_takes_consent_or_the_referee_and_makes_nobody_forget(way):
    g = gateway()
    scout = g.red.add(12.345, 18)
    point = g.battle.heard["referee"].action
    g.red.move([scout], slide(16, 0))
    before = g.table.markers
    if way == "undo":
        g.red.do("undo")
        g.blue.answer(True)
    else:
        g.referee.do("rewind", action=point)
    assert (g.stand(scout).x, g.table.markers) == (12.345, before)
    assert "12.345" not in json.dumps(g.blue.events())
    g.red.move([scout], slide(7.655, 0))
    assert g.table.markers == {}
    g.red.do("undo")
    assert g.blue.prompt.kind == "undo"
