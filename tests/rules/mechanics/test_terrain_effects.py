import math

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from app.battle.measure.sight import sees, sight_between
from app.battle.movement.going import impassable, passage
from app.geometry.shapes import Slide
from app.present.reference.book import book
from app.rules.catalogue import systems
from tests.rules.game import Game, block, box, of_type, slide

ON = {"terrain_effects": True}
BAND = box(12, 0, 16, 40)
SCENARIOS = [(system, scenario) for system, sheet in systems().items() for scenario in sheet.scenarios]


def game(*pieces, ground=None, **options):
    g = Game("free", **{"settings": ON, "house_rules": {"ground": ground} if ground else {}, **options})
    for kind, outline, *more in pieces:
        g.red.do("add_terrain", kind=kind, outline=outline, **dict(*more))
    return g


def crossing(g, kind="infantry", **fields):
    """The preview of 10" from left to right."""
    return g.red.preview("move", stands=[g.red.add(10, 20, kind=kind, **fields)], legs=[slide(10, 0)])


@pytest.mark.parametrize(
    ("terrain", "kind", "cost"),
    [
        ("wood", "infantry", 12),
        ("wood", "cavalry", 14),
        ("marsh", "infantry", 14),
        ("hill", "infantry", 10),
        ("hill", "gun", 12),
        ("road", "infantry", 10),
        ("road", "vehicle", 9),
        ("hedge", "infantry", 11),
        ("wire", "tank", 10),
    ],
)
def test_cost_depends_on_the_terrain_and_the_kind_of_stand(terrain, kind, cost):
    seen = crossing(game((terrain, BAND)), kind)
    assert (seen.distance, seen.cost, seen.warnings) == (10, pytest.approx(cost), ())


def test_ground_does_nothing_unless_the_setting_is_on():
    g = game(("water", BAND), ("wood", box(16, 0, 30, 40)), settings={})
    seen = crossing(g, "tank")
    assert (seen.cost, seen.warnings, seen.going) == (10, (), {})
    assert sees(g.table, (10, 20), (35, 20))


def test_movement_used_counts_the_cost_and_undo_gives_it_back():
    g = game(("wood", BAND))
    stand = g.red.add(10, 20, profile={"move": 8})
    (moved,) = of_type(g.red.move([stand], slide(7, 0)), "stands_moved")
    assert moved["stands"][0]["warnings"] == ['It has moved 9" (22.9 cm) this turn, of 8".']
    assert (g.stand(stand).x, g.stand(stand).moved) == (17, pytest.approx(9))
    g.red.do("undo")
    assert g.stand(stand).moved == 0


def test_impassable_ground_warns_and_the_move_goes_ahead():
    g = game(("building", BAND, {"name": "Farm"}))
    tank = g.red.add(10, 20, kind="tank")
    (moved,) = of_type(g.red.move([tank], slide(4, 0)), "stands_moved")
    assert (g.stand(tank).x, moved["stands"][0]["warnings"]) == (14, ["Farm (building) is impassable to it."])
    assert not g.red.preview("move", stands=[tank], legs=[slide(4, 0)]).warnings, "it may always leave"


@pytest.mark.parametrize(("carrier", "cost"), [("bridge", 10), ("ford", 16), ("road", 10)])
def test_a_crossing_carries_a_stand_over_water(carrier, cost):
    g = game((carrier, [[11, 20], [17, 20]]), ("water", BAND))
    seen = crossing(g)
    assert (seen.cost, seen.warnings) == (pytest.approx(cost), ())
    beside = g.red.add(10, 22)
    assert g.red.preview("move", stands=[beside], legs=[slide(10, 0)]).warnings == ("The water is impassable to it.",)
    barred = impassable(g.table, g.stand(beside))
    assert (barred.intersects(shapely.Point(14, 22)), barred.intersects(shapely.Point(14, 20))) == (True, False)


def test_foot_can_wade_a_stream_and_wheels_cannot():
    g = game(("water", box(12, 0, 13, 40)))
    assert (crossing(g).cost, crossing(g).warnings) == (pytest.approx(11), ())
    assert crossing(g, "vehicle").warnings


def test_a_high_wall_is_impassable_but_for_its_door():
    wall = ("wall", [[14, 0], [14, 40]], {"height": 4})
    assert crossing(game(wall)).warnings
    assert not crossing(game(wall, ("door", [[14, 19], [14, 21]]))).warnings


def test_overlapping_ground_costs_as_the_dearest():
    assert crossing(game(("wood", BAND), ("marsh", box(14, 0, 18, 40)))).cost == pytest.approx(15)


def test_a_wheel_pays_for_the_ground_that_it_is_in():
    g = game(("marsh", box(0, 0, 40, 40)))
    stand = g.red.add(20, 20, base=block(3, 4))
    g.red.move([stand], {"turn": 90, "about": [20, 20]})
    assert g.stand(stand).moved == pytest.approx(2 * 2.5 * math.pi / 2)


def test_a_stand_in_the_air_ignores_the_ground():
    g = game(("water", BAND), ground={"moves_as": {"monster": "air"}})
    assert not crossing(g, z=3).warnings
    assert not crossing(g, "monster").warnings


MIXED = game(
    ("wood", BAND), ("hedge", [[0, 12], [40, 25]]), ("road", [[0, 30], [30, 10]]), ("marsh", box(14, 5, 25, 18))
)
RIDER = MIXED.stand(MIXED.red.add(9.1, 20.3, kind="cavalry"))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.integers(1, 25), st.integers(-15, 15), st.floats(0.01, 0.99))
def test_a_move_costs_the_same_whole_as_in_two_parts(dx, dy, share):
    whole, first, rest = (Slide(dx=dx * part, dy=dy * part) for part in (1, share, 1 - share))
    halfway = RIDER.replace(x=RIDER.x + first.dx, y=RIDER.y + first.dy)
    parts = passage(MIXED.table, RIDER, [first]).cost + passage(MIXED.table, halfway, [rest]).cost
    assert passage(MIXED.table, RIDER, [whole]).cost == pytest.approx(parts, abs=1e-4)
    assert passage(MIXED.table, RIDER, [first, rest]).cost == pytest.approx(parts, abs=1e-4)


def test_a_stand_that_fails_in_dangerous_going_bogs_down_until_the_end_of_the_next_turn():
    g = game(("marsh", BAND))
    stuck, lucky = (g.red.add(10, y, kind="tank") for y in (20, 24))
    ahead = {"stands": [stuck, lucky], "legs": [slide(5, 0), slide(5, 0)]}
    assert g.red.preview("move", **ahead).warnings == ("The marsh is dangerous: it needs 2+ not to bog down.",)
    g.red.do("move", **ahead, dice=[1, 2])
    assert [(g.stand(it).x, g.stand(it).status) for it in (stuck, lucky)] == [(12.5, ("bogged down",)), (20, ())]
    g.step_to("red-turn")
    assert g.red.preview("move", stands=[stuck], legs=[slide(-2, 0)]).warnings == ("It is bogged down.",)
    g.step_to("red-turn")
    assert (g.stand(stuck).status, g.stand(stuck).memory) == ((), {})


def test_a_hidden_stand_bogs_down_unheard():
    g = game(("marsh", BAND))
    tank, heard = g.red.add(10, 20, hidden=True, kind="tank"), len(g.blue.events())
    g.red.move([tank], slide(10, 0), dice=[1])
    assert (g.stand(tank).status, len(g.blue.events())) == (("bogged down",), heard)


def test_house_rules_change_the_chart_and_the_reference_shows_it():
    g = game(("water", BAND), ground={"chart": {"water": {"foot": "dangerous"}}, "difficult": 3, "bogged_wounds": 1})
    assert crossing(g).cost == pytest.approx(18)
    stand = g.red.add(10, 30)
    g.red.move([stand], slide(10, 0), dice=[1])
    assert g.stand(stand).removed
    (ground,) = (it for it in book(g.table.rules).tables.sections if it.title == "Terrain effects and coherency")
    water = next(row for row in ground.sections[0].rows if row[0].text == "Water")
    assert (water[1].text, water[1].was) == ("Dangerous", "Impassable")


@pytest.mark.parametrize(("x", "visible"), [(14.9, True), (15.1, False), (30, False)])
def test_sight_reaches_three_inches_into_a_wood_and_as_far_out(x, visible):
    g = game(("wood", box(12, 0, 20, 40)))
    assert sees(g.table, (5, 20), (x, 20)) == sees(g.table, (x, 20), (5, 20)) == visible
    line = sight_between(g.table, (5, 20), (x, 20))
    assert (line.visible, line.by) == (visible, tuple(g.table.terrain))


def test_thin_woods_add_up_and_a_high_hill_sees_over_them():
    thin = [("wood", box(x, 0, x + 2, 40)) for x in (12, 16)]
    assert sees(game(thin[0]).table, (5, 20), (40, 20))
    assert not sees(game(*thin).table, (5, 20), (40, 20))
    assert sees(game(*thin, ("hill", box(2, 15, 8, 25), {"height": 6})).table, (5, 20), (40, 20))


def test_a_base_that_juts_past_a_wood_is_seen():
    g = game(("wood", box(12, 0, 20, 20.3)))
    assert sees(g.table, g.stand(g.red.add(5, 20)), g.stand(g.blue.add(30, 20)))


def test_double_blind_play_does_not_spot_deep_in_a_wood():
    g = game(("wood", box(12, 0, 30, 40)), double_blind=True)
    g.red.add(5, 20)
    edge, _ = g.blue.add(13, 20), g.blue.add(25, 20)
    assert [it.id for it in g.red.table.in_play("blue")] == [edge]


def test_a_move_that_breaks_a_unit_up_warns_of_coherency():
    for chosen, warned in (({"coherency": True}, 1), ({}, 0)):
        g = game(settings=chosen)
        unit = g.red.add_many([{"x": x, "y": 20, "unit": "A Platoon"} for x in (10, 12, 14)])
        assert not g.red.preview("move", stands=unit, legs=[slide(9, 0)]).warnings
        assert not g.red.preview("move", stands=unit[2:], legs=[slide(1, 0)]).warnings
        (moved,) = of_type(g.red.move(unit[2:], slide(1.1, 0)), "stands_moved")
        assert (
            moved["stands"][0]["warnings"] == ['A Platoon is out of coherency: it has a gap of more than 2".'] * warned
        )


def test_the_log_says_nothing_of_coherency_with_a_hidden_stand():
    g = game(settings={"coherency": True})
    seen, _ = g.red.add(10, 20, unit="A"), g.red.add(12, 20, hidden=True, unit="A")
    assert g.red.preview("move", stands=[seen], legs=[slide(-5, 0)]).warnings
    g.red.move([seen], slide(-5, 0))
    assert of_type(g.blue.events(), "stands_moved")[0]["stands"][0]["warnings"] == []


@pytest.mark.parametrize(("system", "scenario"), SCENARIOS)
def test_every_stand_of_a_scenario_can_reach_its_objectives_and_the_enemy(system, scenario):
    table = Game(system, scenario=scenario, settings=ON).table
    whole = shapely.box(0, 0, table.setup.table.width, table.setup.table.depth)
    objectives = [shapely.Point(it.x, it.y) for it in table.markers.values() if it.kind == "objective"]
    for stand in table.in_play():
        # A gap counts only if it is half an inch wide.
        free = shapely.get_parts(whole.difference(shapely.buffer(impassable(table, stand), 0.25)))
        (reach,) = (it for it in free if it.intersects(shapely.Point(stand.point)))
        enemies = [shapely.Point(it.point) for it in table.in_play() if it.side != stand.side]
        assert all(reach.intersects(it) for it in objectives), stand.name
        assert all(reach.distance(it) <= 6 for it in enemies), stand.name
