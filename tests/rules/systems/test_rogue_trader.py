import pytest

from app.rules.registry import rulebook
from tests.rules.exact_odds import assert_odds_hold
from tests.rules.game import Game, box, of_type, slide


def field(procedure="revised", dice="entered", bs=3, at=10, **target):
    g = Game("rogue-trader", dice, settings={"procedure": procedure, "size_and_speed": True})
    g.step_to("red-fire")
    g.firer, g.target = g.red.add(at, 20, profile={"bs": bs}), g.blue.add(30, 20, profile=target)
    return g


def fire(g, *dice, weapon="frag-missile"):
    return g.red.do("fire", weapon=weapon, firer=g.firer, at=[30, 20], dice=dice)


def spot(events):
    (landed,) = of_type(events, "shot_landed")
    return pytest.approx((landed["x"], landed["y"]))


@pytest.mark.parametrize(("bs", "times"), [(0, 0), (1, 0), (2, 1), (3, 2), (4, 3), (5, 4), (6, 5), (9, 5)])
def test_a_shot_stays_on_target_one_time_in_six_for_each_point_of_skill_over_one(bs, times):
    g = field(bs=bs)
    spread = g.red.preview("fire", weapon="frag-missile", firer=g.firer, at=[30, 20]).spread
    assert sum(it.chance for it in spread if (it.x, it.y) == (30, 20)) == pytest.approx(times / 6)


def test_the_weapons_modifier_counts_towards_deviation_and_twelve_oclock_is_the_line_of_fire():
    assert spot(fire(field(bs=4), 3, 12, 5, weapon="plasma-missile")) == (35, 20)
    assert spot(fire(field(bs=4), 3, 1)) == (30, 20)


def test_deviation_is_at_most_half_the_range():
    assert spot(fire(field(at=22), 6, 3, 6)) == (30, 24)


@pytest.mark.parametrize(("terrain", "need"), [("road", 3), ("wood", 4), ("ruin", 5)])
def test_each_model_is_hit_on_three_with_cover(terrain, need):
    g = field()
    g.red.do("add_terrain", kind=terrain, outline=box(29, 19, 31, 21))
    assert of_type(fire(g, 1, need - 1), "dice_rolled")[-1]["need"] == f"{need}+"


@pytest.mark.parametrize(
    ("profile", "dice", "removed"),
    [
        ({}, [2], False),
        ({}, [3], True),
        ({"toughness": 7}, [6], True),
        ({"toughness": 8}, [], False),
        ({"save": 4}, [3, 5], False),
        ({"save": 4}, [3, 4], True),
        ({"save": 6}, [3], True),
        ({"save": 4, "invulnerable": 6}, [3, 6], False),
        ({"wounds": 2}, [3], False),
    ],
)
def test_a_hit_wounds_and_is_saved(profile, dice, removed):
    g = field(**profile)
    fire(g, 1, 3, *dice)
    assert g.stand(g.target).removed is removed


def test_an_automatic_weapon_rolls_no_hit_and_rolls_its_damage():
    g = field(wounds=3)
    fire(g, 1, 2, 2, weapon="plasma-missile")
    assert g.stand(g.target).counters == {"wounds": 2}


@pytest.mark.parametrize(("weapon", "need"), [("frag-missile", 3), ("frag-grenade", 4), ("plasma-missile", 5)])
def test_the_original_procedure_deviates_by_radius(weapon, need):
    g = field("original", at=23)
    assert of_type(fire(g, need, 3, 6, weapon=weapon), "dice_rolled")[0]["need"] == f"{need}+"


def test_the_original_procedure_hits_on_the_firers_skill():
    assert of_type(fire(field("original", bs=2), 2, 4), "dice_rolled")[-1]["need"] == "5+"


@pytest.mark.parametrize(("dice", "lands"), [([4, 1], (30, 20)), ([3, 2, 5, 1], (30, 20)), ([3, 3, 4, 90], (30, 28))])
def test_the_scatter_die_holds_a_miss_or_points_it(dice, lands):
    assert spot(fire(field("scatter-die"), *dice)) == lands


def test_under_the_scatter_die_a_model_partly_covered_is_hit_on_four():
    g = field("scatter-die")
    edge = g.blue.add(32, 20)
    fire(g, 4, 1, 4, 3)
    assert g.stand(edge).removed


@pytest.mark.parametrize(
    ("dice", "fate"), [([3, 6], ()), ([1, 6, 4], ("jammed",)), ([1, 6, 2], ("weapon wrecked",)), ([1, 6, 1], "removed")]
)
def test_a_misfire_is_a_dud_with_an_arrow_and_a_danger_with_a_hit(dice, fate):
    g = field("scatter-die")
    assert not of_type(fire(g, 3, *dice), "shot_landed")
    firer = g.stand(g.firer)
    assert ("removed" if firer.removed else firer.status) == fate


def test_a_squad_shoots_with_a_bonus_at_short_range():
    g = field(at=20)
    far = g.red.add(10, 20)
    events = g.red.do("fire", weapon="bolter", firers=[g.firer, far], target=g.target, dice=[3, 3, 3])
    assert [roll["need"] for roll in of_type(events, "dice_rolled")] == ["3+", "4+", "3+"]
    assert g.stand(g.target).removed


@pytest.mark.parametrize(
    ("procedure", "weapon"),
    [
        *((procedure, "frag-missile") for procedure in ("revised", "original", "scatter-die")),
        *(("revised", it) for it in ("frag-grenade", "plasma-missile", "bolter", "lasgun", "close-combat")),
    ],
)
def test_the_odds_match_real_shots(procedure, weapon):
    g = field(procedure, at=24, save=5)
    g.blue.add(31.5, 21, profile={"wounds": 2})
    assert_odds_hold(g.red, weapon=weapon, firer=g.firer, target=g.target)


@pytest.mark.parametrize("status", ["jammed", "weapon wrecked"])
def test_a_broken_weapon_stops_shooting_but_not_close_combat(status):
    g = Game("rogue-trader")
    model, enemy = g.red.add(10, 20), g.blue.add(11.5, 20)
    g.red.do("edit_stands", stands=[model], status=[status])
    g.step_to("red-fire")
    assert "weapon is" in g.red.refused("fire", weapon="bolter", firer=model, target=enemy).message
    g.step_to("red-combat")
    events = g.red.do("fire", weapon="close-combat", firer=model, target=enemy, dice=[6, 1])
    assert g.stand(enemy).removed
    assert events[0]["text"] == "red 1 attacks blue 1: close combat"


def hit_roll(g, weapon, modifier=0):
    """The label and the score of the roll to hit the target."""
    aim = {"target": g.target, "dice": [1]} if weapon == "bolter" else {"at": g.stand(g.target).point, "dice": [1, 1]}
    events = g.red.do("fire", weapon=weapon, firer=g.firer, options={"modifier": modifier}, **aim)
    roll = of_type(events, "dice_rolled")[-1]
    return roll["label"], roll["need"]


@pytest.mark.parametrize(
    ("procedure", "weapon", "plain"),
    [("revised", "frag-missile", 3), ("original", "frag-missile", 4), ("revised", "bolter", 4)],
)
def test_size_speed_a_moving_vehicle_and_a_modifier_by_hand_change_the_roll_to_hit(procedure, weapon, plain):
    assert hit_roll(field(procedure, size="small"), weapon) == ("To hit (small target -1)", f"{plain + 1}+")
    assert hit_roll(field(procedure), weapon, -2) == ("To hit (by hand -2)", f"{plain + 2}+")
    g = field(procedure)
    g.blue.do("edit_stands", stands=[g.target], kind="tank")
    assert hit_roll(g, weapon) == ("To hit (large target +1)", f"{plain - 1}+")
    g = field(procedure)
    g.red.do("edit_stands", stands=[g.firer], kind="vehicle")
    g.red.move([g.firer], slide(1, 0))
    assert hit_roll(g, weapon) == ("To hit (moving vehicle -1)", f"{plain + 1}+")


@pytest.mark.parametrize(("inches", "label"), [(4, "To hit"), (5, "To hit (fast target -1)")])
def test_speed_is_the_distance_covered_and_not_what_the_ground_cost(inches, label):
    g = Game("rogue-trader", settings={"terrain_effects": True, "size_and_speed": True})
    g.firer, g.target = g.red.add(10, 20, profile={"bs": 3}), g.blue.add(30, 20)
    g.red.do("add_terrain", kind="marsh", outline=box(28, 20.5, 32, 30))
    g.step_to("blue-movement")
    g.blue.move([g.target], slide(0, inches))
    g.blue.move([g.target], slide(0, -inches))
    assert g.stand(g.target).moved > 10
    g.step_to("red-fire")
    assert hit_roll(g, "bolter")[0] == label


def test_size_and_speed_count_for_the_home_pages_battles_and_otherwise_only_when_asked_for():
    g = Game("rogue-trader")
    g.step_to("red-fire")
    g.firer, g.target = g.red.add(10, 20, profile={"bs": 3}), g.blue.add(30, 20, kind="tank")
    assert hit_roll(g, "bolter") == ("To hit", "4+")
    assert rulebook(g.table.rules).home_settings["size_and_speed"]


def test_a_target_is_fast_until_its_next_movement_phase():
    g = field()
    g.step_to("blue-movement")
    g.blue.move([g.target], slide(0, 10), slide(0, -10))
    g.step_to("red-fire")
    assert hit_roll(g, "bolter") == ("To hit (fast target -2)", "6+")
    g.step_to("blue-movement")
    g.step_to("red-fire")
    assert hit_roll(g, "bolter") == ("To hit", "4+")


def test_the_odds_tell_a_fast_model_from_a_still_one():
    g = field(bs=6)
    runner = g.blue.add(30, 10)
    g.blue.move([runner], slide(0, 10))
    odds = g.red.preview("fire", weapon="frag-missile", firer=g.firer, at=[30, 20]).odds
    assert odds[runner]["removed"] == pytest.approx(odds[g.target]["removed"] * 3 / 4)


def test_a_modifier_by_hand_counts_towards_placing_a_scatter_die_marker():
    g = field("scatter-die")
    events = g.red.do("fire", weapon="frag-missile", firer=g.firer, at=[30, 5], options={"modifier": 1}, dice=[3])
    assert spot(events) == (30, 5)
