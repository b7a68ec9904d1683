import pytest

from app.battle.model.pieces.stand import Stand
from app.importers import read
from app.importers.army_setup.review import review
from app.importers.army_setup.stands import recruits
from app.present.datasheet_card import card_of
from app.rules.catalogue import rulebook
from app.rules.listing.furniture import Furniture
from tests.rules.bolt_action.platoons import field, men, next_turn, pins
from tests.rules.game import Game, box, of_type, slide
from tests.rules.unit_turn.squads import codes, left, rolls, tokens, warnings


def scores(game, firers, target):
    return game.red.preview("fire", weapon="volley", firers=firers, target=target[0]).notes.pools


@pytest.mark.parametrize(
    ("kind", "terrain", "advance", "run"),
    [
        ("infantry", None, 6, 12),
        ("infantry", "road", 6, 12),
        ("infantry", "wood", 6, 6),
        ("infantry", "hedge", 6, 6),
        ("tank", None, 9, 18),
        ("tank", "road", 18, 36),
        ("tank", "wood", 9, 9),
        ("tank", "hedge", 9, 18),
        ("vehicle", None, 12, 24),
        ("vehicle", "road", 24, 48),
    ],
)
def test_how_far_each_type_goes(kind, terrain, advance, run):
    game = field()
    unit, walker = (
        men(game.red, "Runner", 2, 20, kind=kind, facing=90),
        men(game.red, "Walker", 2, 24, kind=kind, facing=90),
    )
    if terrain:
        game.red.do(
            "add_terrain", kind=terrain, outline=box(4, 18, 4.4, 26) if terrain == "hedge" else box(0, 18, 70, 26)
        )
    game.red.do("order", order="advance", stands=walker)
    for stands, inches in ((walker, advance), (unit, run)):
        assert (bool(warnings(game.red, stands, inches, 0)), bool(warnings(game.red, stands, inches + 0.3, 0))) == (
            False,
            True,
        )


@pytest.mark.parametrize(
    ("kind", "terrain"),
    [("vehicle", "wood"), ("vehicle", "hedge"), ("vehicle", "building"), ("tank", "building"), ("gun", "road")],
)
def test_where_a_type_cannot_go(kind, terrain):
    game = field()
    game.red.do("add_terrain", kind=terrain, outline=box(0, 17, 20, 18))
    assert warnings(game.red, men(game.red, "Unit", 10, 20, kind=kind), 0, -4)


def test_infantry_enter_a_building_only_by_a_run():
    game = field()
    game.red.do("add_terrain", kind="building", outline=box(5, 14, 25, 18))
    runners, walkers = men(game.red, "Runners", 10, 20), men(game.red, "Walkers", 20, 20)
    game.red.do("order", order="advance", stands=walkers)
    assert warnings(game.red, walkers, 0, -4) == ("Advance cannot take it through the building.",)
    game.red.move(runners, slide(0, -4))
    assert tokens(game, runners) == {"run"}


def test_the_preview_warns_of_a_wood_when_another_man_makes_the_whole_unit_run():
    game = field()
    game.red.do("add_terrain", kind="wood", outline=box(5, 17, 11, 19))
    walker, runner = men(game.red, "Section", 10, 20, 2)
    places = [{"stand": walker, "x": 10, "y": 16}, {"stand": runner, "x": 11.5, "y": 13.5}]
    assert "Run cannot take it through the wood." in game.red.preview("arrange", stands=places).warnings


@pytest.mark.parametrize(
    ("kind", "traits", "order", "pivots"),
    [
        ("tank", [], "advance", 1),
        ("tank", [], "run", 0),
        ("vehicle", [], "advance", 2),
        ("vehicle", [], "run", 1),
        ("tank", ["half track"], "advance", 2),
        ("tank", ["half track"], "run", 1),
    ],
)
def test_pivots(kind, traits, order, pivots):
    game = field()
    unit = men(game.red, "Unit", 30, 30, kind=kind, traits=traits)
    game.red.do("order", order=order, stands=unit)
    turns = [[{"turn": 90 * pivots + more, "about": [30, 30]}, slide(0, 0)] for more in (0, 10)]
    assert [bool(game.red.preview("move", stands=unit, legs=it).warnings) for it in turns] == [False, True]


def test_men_keep_within_an_inch():
    game = field()
    unit = men(game.red, "Section", 10, 30, 2)
    assert [bool(warnings(game.red, unit[1:], it, 0)) for it in (0.5, 0.6)] == [False, True]


@pytest.mark.parametrize(
    ("rank", "inches", "need"),
    [
        ("second lieutenant", 6, 9),
        ("first lieutenant", 6, 10),
        ("first lieutenant", 7, 8),
        ("captain", 12, 11),
        ("major", 13, 8),
    ],
)
def test_an_officers_bonus_and_reach(rank, inches, need):
    game = field()
    unit = men(game.red, "Section", 10, 20, quality="veteran", state={"counters": {"pins": 2}})
    men(game.red, "Officer", 10, 21 + inches, rank=rank)
    assert rolls(game.red.do("order", order="fire", stands=unit, dice=[2, 2]))[0][1] == f"{need} or less"


def test_an_officer_may_move_on_after_calling_units_to_act():
    game = Game("bolt-action")
    officer, unit = men(game.red, "Officer", 10, 30, rank="second lieutenant"), men(game.red, "Section", 10, 35)
    men(game.blue, "Squad", 10, 5)
    game.red.do("end_go", dice=[1])
    game.red.do("order", order="run", stands=officer)
    game.red.do("order", order="lead", stands=officer)
    game.red.move(officer, slide(12, 0))
    game.red.do("end_go")
    game.red.do("order", order="ambush", stands=unit)
    assert Furniture.of(game.table).round.left == {"red": 0, "blue": 1}


def test_a_run_does_not_shoot_and_down_needs_no_test():
    game = field()
    unit, squad = (
        men(game.red, "Section", 10, 40, 1, "rifle"),
        men(game.blue, "Squad", 10, 10, state={"counters": {"pins": 5}}),
    )
    game.red.move(unit, slide(0, -10))
    assert codes(game.red, "fire", weapon="volley", firers=unit, target=squad[0]) == ["status"]
    assert not rolls(game.blue.do("order", order="down", stands=squad))


def test_keeping_down_sheds_d3_pins_and_keeps_the_die_out():
    game = Game("bolt-action")
    unit, _ = men(game.red, "Section", 10, 40, state={"counters": {"pins": 4}}), men(game.blue, "Squad", 10, 10)
    game.red.do("end_go", dice=[1])
    game.red.do("order", order="down", stands=unit)
    next_turn(game)
    game.red.answer(True, dice=[3])
    assert (pins(game, unit), Furniture.of(game.table).round.left) == (1, {"red": 0, "blue": 1})


@pytest.mark.parametrize(
    ("weapon", "firers", "moves", "firer", "target", "scored"),
    [
        ("rifle", 2, True, {}, {}, "2 dice, to hit 4+, to damage 4+"),
        ("assault-rifle", 2, True, {}, {"quality": "veteran"}, "4 dice, to hit 3+, to damage 5+"),
        (
            "rifle",
            2,
            False,
            {"quality": "inexperienced"},
            {"quality": "inexperienced"},
            "2 dice, to hit 4+, to damage 3+",
        ),
        ("heavy-machine-gun", 1, False, {}, {}, "3 dice, to hit 4+, to damage 3+"),
        ("medium-machine-gun", 1, False, {"kind": "tank"}, {"kind": "vehicle"}, "5 dice, to hit 3+, to damage 6+"),
    ],
)
def test_quality_moving_and_a_lone_crewman(weapon, firers, moves, firer, target, scored):
    game = field()
    unit, squad = (
        men(game.red, "Section", 10, 19, firers, weapon, **firer),
        men(game.blue, "Squad", 10, 10, 3, **target),
    )
    if moves:
        game.red.move(unit, slide(0, -1))
    assert scores(game, unit, squad)[0].endswith(scored)


@pytest.mark.parametrize(
    ("terrain", "outline", "scored"),
    [
        ("building", box(8, 8, 16, 10.6), "to hit 5+, to damage 5+"),
        ("wall", box(0, 10.6, 30, 11), "to hit 5+, to damage 4+"),
    ],
)
def test_buildings_and_walls_are_hard_cover(terrain, outline, scored):
    game = field()
    unit, squad = men(game.red, "Section", 10, 20, 1, "rifle"), men(game.blue, "Squad", 10, 10, 3)
    game.red.do("add_terrain", kind=terrain, outline=outline, height=1 if terrain == "wall" else 4)
    assert scores(game, unit, squad)[0].endswith(scored)


@pytest.mark.parametrize(
    ("weapon", "y", "facing", "damage"),
    [
        ("medium-anti-tank-gun", 30, 180, " 4+"),
        ("medium-anti-tank-gun", 30, 0, " 2+"),
        ("medium-anti-tank-gun", 45, 180, " 5+"),
        ("bazooka", 30, 180, " 4+"),
        ("medium-howitzer", 45, 90, " 5+"),
    ],
)
def test_arcs_and_long_range_against_a_medium_tank(weapon, y, facing, damage):
    game = field()
    gun, tank = men(game.red, "Gun", 10, y, 1, weapon), men(game.blue, "Tank", 10, 10, kind="tank", facing=facing)
    assert scores(game, gun, tank)[0].endswith(f"to damage{damage}")


def test_small_arms_cannot_harm_armour_even_from_behind():
    game = field()
    unit, car = men(game.red, "Section", 10, 20, 1, "rifle"), men(game.blue, "Car", 10, 10, armour="armoured car")
    assert scores(game, unit, car)[0].endswith("cannot succeed")


def test_a_stunned_tank_loses_its_die_and_a_jammed_turret_fires_only_forward():
    game = Game("bolt-action")
    gun = men(game.red, "Gun", 10, 30, 1, "medium-anti-tank-gun")
    tank = men(game.blue, "Tank", 10, 10, 1, "light-anti-tank-gun", kind="tank", facing=90)
    game.red.do("end_go", dice=[1])
    game.red.do("fire", weapon="volley", firers=gun, target=tank[0], dice=[6, 4, 1, 4])
    assert (tokens(game, tank), Furniture.of(game.table).round.left["blue"]) == ({"down", "jammed"}, 0)
    next_turn(game)
    game.blue.answer(False)
    game.blue.do("end_go", dice=[2])
    assert "jammed" in game.blue.refused("fire", weapon="volley", firers=tank, target=gun[0]).message
    assert not game.blue.preview(
        "fire", weapon="volley", firers=tank, target=men(game.red, "Ahead", 30, 10)[0]
    ).objections


def test_he_hits_a_neighbouring_unit_and_keeps_clear_of_friends():
    game = field()
    gun, squad = men(game.red, "Gun", 10, 30, 1, "light-howitzer"), men(game.blue, "Squad", 10, 10, 2)
    beside = men(game.blue, "Beside", 13, 10, 3)
    game.red.do("fire", weapon="volley", firers=gun, target=squad[0], dice=[6, 1, 1, 1, 5, 2])
    assert (left(game, squad), pins(game, squad), left(game, beside), pins(game, beside)) == (2, 1, 2, 2)


def test_he_in_a_building_rolls_for_its_hits_and_ignores_the_walls():
    game = field()
    gun, squad = men(game.red, "Gun", 10, 20, 1, "light-howitzer"), men(game.blue, "Squad", 10, 10, 8)
    game.red.do("add_terrain", kind="building", outline=box(8, 8, 24, 10.6))
    game.red.do("fire", weapon="volley", firers=gun, target=squad[0], dice=[6, 4, 2, 2, 2, 1, 1])
    assert left(game, squad) == 5


@pytest.mark.parametrize(("wall", "blows"), [(False, [4, 4, 1, 1]), (True, [4, 4, 1, 1, 1, 1])])
def test_the_dead_strike_back_only_from_behind_an_obstacle_and_the_winner_loses_its_pins(wall, blows):
    game = field()
    unit, squad = (
        men(game.red, "Section", 10, 15, 3, state={"counters": {"pins": 2}}),
        men(game.blue, "Squad", 10, 10, 3),
    )
    if wall:
        game.red.do("add_terrain", kind="wall", outline=box(0, 10.6, 30, 11), height=1)
    events = game.red.do("order", order="assault", stands=unit, dice=[2, 2, *blows, 3])
    assert (left(game, squad), pins(game, unit), rolls(events)[-1][0]) == (0, 0, "Section regroups")


def test_a_unit_shoots_once_and_does_not_assault_armour():
    game = field()
    unit, tank = men(game.red, "Section", 10, 40, 1, "rifle"), men(game.blue, "Tank", 10, 35, kind="tank")
    gunner, far = men(game.red, "Section", 11.5, 40, 1, "light-machine-gun"), men(game.blue, "Far", 10, 10)
    assert codes(game.red, "order", order="assault", stands=unit) == ["status"]
    game.red.do("fire", weapon="volley", firers=unit + gunner, target=far[0], dice=[1] * 4)
    assert codes(game.red, "fire", weapon="volley", firers=unit, target=tank[0]) == ["already_done"]


def test_a_clubs_list_needs_only_the_names_of_its_weapons():
    listed = (
        b"Unit,Model in unit,Count,Quality,Rank,Armour,Weapons\n"
        b"HQ,,1,Veteran,Captain,,Submachine gun\n"
        b"Section,,3,Inexperienced,,,\n,Gunner,1,Inexperienced,,,LMG\n,Rifleman,2,Inexperienced,,,Rifles\n"
        b"Tank,,1,,,Heavy tank,Heavy anti-tank gun; 2x MMG\n"
    )
    table = field().table
    rules = rulebook(table.rules)
    army = review(read(listed), rules)
    stands = [
        Stand(**dict(it) | {"id": "it", "side": "red", "z": 0.0})
        for unit in recruits(army, table, "red")
        for it in unit
    ]
    blocks = [rules.reader.statblock(table, it) for it in stands]
    assert [
        (it.number("morale"), it.number("damage_value"), [(arm.item, arm.number) for arm in it.arms]) for it in blocks
    ] == [
        (10, 5, [("SMG", 1)]),
        (8, 3, [("LMG", 1)]),
        *[(8, 3, [("Rifle", 1)])] * 2,
        (9, 10, [("MMG", 2), ("Heavy AT gun", 1)]),
    ]
    assert (blocks[0].number("leadership"), army.unknown_weapons) == (3, ())


def test_the_card_of_a_unit_with_no_datasheet_shows_its_stats_and_standard_weapons():
    game = field()
    crew = men(game.red, "Gun", 10, 40, 2, "light-howitzer", quality="veteran")
    card = card_of(game.table, game.stand(crew[0]), rulebook(game.table.rules))
    assert [(it.name, it.count, it.range, it.weapon) for rows in card.weapons for it in rows] == [
        ("Light howitzer", 2, 48, "volley"),
        ("Light howitzer - indirect", 2, 60, "indirect"),
    ]
    assert "Morale 10" in card.stats[0][0].remarks[0]


def test_an_assault_need_not_end_in_coherency():
    game = field()
    unit = men(game.red, "Section", 10, 40, 1, "rifle") + men(game.red, "Section", 30, 40, 1, "rifle")
    men(game.blue, "Enemy", 10, 35)
    events = game.red.do("order", order="assault", stands=unit, override=True, dice=[6, 6, 1])
    moved = of_type(events, "stands_moved")[0]
    assert game.table.rules.settings["coherency"]
    assert not any(it.get("warnings") for it in moved["stands"])
