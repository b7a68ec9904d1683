import pytest

from app.geometry.outline import overlaps
from tests.rules.advanced_40k.field import MARINE, fallen, fire, game, needs, one, rolls, squad, why_not
from tests.rules.game import box, of_type, slide


def order(player, name, stands, dice=None):
    return player.do("order", order=name, stands=stands, dice=dice)


def refusal(player, name, stands):
    return player.refused("order", order=name, stands=stands).message


def warnings(player, stands, inches):
    return " ".join(player.preview("move", stands=stands, legs=[slide(inches, 0)]).warnings)


@pytest.mark.parametrize(("dice", "status"), [([4, 5], "gone to ground"), ([5, 5], "halted")])
def test_going_to_ground_takes_a_test_on_the_best_leadership(dice, status):
    g = game("red-movement")
    unit = [*squad(g.red, 10, 20, 2), *squad(g.red, 10, 23, 1, leadership=9)]
    order(g.red, "go-to-ground", unit[:1], dice)
    assert {g.stand(it).status for it in unit} == {(status,)}


def test_there_is_no_going_to_ground_for_the_bulky_the_moved_or_those_near_the_enemy():
    g = game("red-movement")
    moved = one(g.red, 10, 30)
    g.red.move([moved], slide(1, 0))
    one(g.blue, 43, 20)
    assert "bulky" in refusal(g.red, "go-to-ground", [one(g.red, 10, 20, universal_rules=["bulky"])])
    assert "not infantry" in refusal(g.red, "go-to-ground", [one(g.red, 10, 10, troop_type="bike")])
    assert "has moved" in refusal(g.red, "go-to-ground", [moved])
    assert 'within 12"' in refusal(g.red, "go-to-ground", [one(g.red, 30, 20)])


@pytest.mark.parametrize(
    ("wood", "stealth", "grounded", "saves"),
    [
        (0, 0, 1, ["6+"]),
        (1, 0, 1, ["4+"]),
        (1, 1, 0, ["4+"]),
        (1, 1, 1, ["4+"] * 2),
        (0, 1, 1, ["6+"] * 2),
        (0, 1, 0, []),
    ],
)
def test_going_to_ground_gives_stealth_or_a_second_roll(wood, stealth, grounded, saves):
    g = game("red-movement")
    target = one(g.red, 10, 20, universal_rules=["stealth"] * stealth)
    if wood:
        g.red.do("add_terrain", kind="wood", outline=box(8, 18, 12, 22))
    if grounded:
        order(g.red, "go-to-ground", [target], [1, 1])
    g.step_to("blue-shooting")
    assert needs(fire(g.blue, "bolter", one(g.blue, 30, 20), target, [4, 4] + [1] * len(saves)))[2:] == saves


def test_moving_ends_going_to_ground():
    g = game("red-movement")
    unit = squad(g.red, 10, 20, 2)
    order(g.red, "go-to-ground", unit, [1, 1])
    g.red.move(unit[:1], slide(1, 0))
    assert [g.stand(it).status for it in unit] == [(), ()]


@pytest.mark.parametrize(
    ("profile", "die", "inches"),
    [({}, 3, 3), ({"save": 3}, 1, 0), ({"save": 3}, 3, 2), ({"universal_rules": ["fleet"]}, 6, 6)],
)
def test_a_run_is_a_d3_less_1_in_a_3_up_save_and_replaces_shooting(profile, die, inches):
    g = game()
    runner = one(g.red, 10, 20, **profile)
    order(g.red, "run", [runner], [die])
    assert warnings(g.red, [runner], inches) == ""
    assert f'of {inches}"' in warnings(g.red, [runner], inches + 0.5)
    assert "ran" in why_not(g.red, "bolter", runner, one(g.blue, 20, 20))
    assert "already" in refusal(g.red, "run", [runner])


@pytest.mark.parametrize("rule", ["armour", "bulky", "slow-and-purposeful", "blood-rage"])
def test_some_cannot_run(rule):
    g = game()
    profile = {"save": 2} if rule == "armour" else {"universal_rules": [rule]}
    assert "run" in refusal(g.red, "run", [one(g.red, 10, 20, **profile)])


@pytest.mark.parametrize(("troop_type", "inches"), [("infantry", 6), ("cavalry", 12)])
def test_a_charge_has_its_own_allowance(troop_type, inches):
    g = game("red-movement")
    stand = one(g.red, 10, 20, troop_type=troop_type)
    g.red.move([stand], slide(5, 0))
    g.step_to("red-assault")
    g.red.move([stand], slide(2, 0))
    assert (warnings(g.red, [stand], inches - 2), bool(warnings(g.red, [stand], inches - 1))) == ("", True)


@pytest.mark.parametrize(("points", "units"), [(500, 1), (1499, 1), (1500, 2), (2000, 3)])
def test_each_full_500_points_over_1000_allows_another_unit_on_overwatch(points, units):
    g = game("red-movement", points=points)
    for i in range(units):
        order(g.red, "overwatch", [one(g.red, 10, 10 + 2 * i)], [1, 1])
    assert "at once" in refusal(g.red, "overwatch", [one(g.red, 10, 30)])


def test_a_failed_overwatch_counts_as_moving_and_no_other_unit_may_try():
    g = game("red-movement")
    gunner = one(g.red, 10, 20)
    order(g.red, "overwatch", [gunner], [6, 6])
    assert "cannot move this turn" in warnings(g.red, [gunner], 1)
    assert "no other" in refusal(g.red, "overwatch", [one(g.red, 10, 30)])
    g.step_to("red-shooting")
    assert "has moved" in why_not(g.red, "lascannon", gunner, one(g.blue, 30, 20))


def watch(phase="blue-movement", count=2, **profile):
    g = game("red-movement")
    watchers = squad(g.red, 10, 20, count, **profile)
    order(g.red, "overwatch", watchers, [1, 1])
    g.step_to(phase)
    return g, watchers


@pytest.mark.parametrize("phase", ["blue-movement", "blue-assault"])
def test_overwatch_interrupts_a_move_which_then_goes_on(phase):
    g, watchers = watch(phase)
    movers = squad(g.blue, 30, 20, 5)
    g.blue.move(movers, slide(-6, 0))
    prompt = g.red.prompt
    assert (prompt.seat, prompt.kind, prompt.least, prompt.most, g.stand(movers[0]).x) == ("red", "path", 1, 6, 30)
    g.red.answer(2, dice=[4, 1, 3])
    assert g.stand(movers[0]).x == pytest.approx(28)
    g.blue.answer(movers[:1])
    assert [g.stand(it).x for it in movers] == pytest.approx([28, 24, 24, 24, 24])
    assert (fallen(g, movers), g.stand(watchers[0]).status, g.stand(movers[1]).moved) == (movers[:1], (), 6)


def test_a_watcher_may_hold_its_fire():
    g, watchers = watch()
    mover = one(g.blue, 30, 20)
    g.blue.move([mover], slide(-6, 0))
    g.red.answer(None)
    assert (g.stand(mover).x, g.stand(watchers[0]).status) == (24, ("overwatch",))


def test_overwatch_needs_an_inch_of_movement_range_and_sight():
    g, _ = watch(count=1)
    g.blue.move([one(g.blue, 30, 30)], slide(-0.9, 0))
    g.blue.move([one(g.blue, 50, 20)], slide(-6, 0))
    g.blue.move([g.blue.add(30, 10, hidden=True)], slide(-6, 0))
    assert not g.table.prompts
    g.blue.move([one(g.blue, 38, 20)], slide(-6, 0))
    assert g.red.prompt.least == 3
    g.red.answer(None)
    g.red.do("add_terrain", kind="wall", outline=box(28, 18, 29, 22), height=6)
    g.blue.move([one(g.blue, 30, 15)], slide(0, 10))
    assert "no range and sight" in g.red.refused("answer", prompt=g.red.prompt.id, value=5).message


def test_a_unit_broken_by_overwatch_goes_no_further():
    g, _ = watch()
    movers = squad(g.blue, 30, 20, 3)
    g.blue.move(movers, slide(-6, 0))
    g.red.answer(2, dice=[4, 1, 3])
    g.blue.answer(movers[2:], dice=[6, 6, 2, 3])
    assert (g.stand(movers[0]).x, g.stand(movers[0]).status) == (pytest.approx(33), ("falling back",))


def test_a_watcher_acts_normally_in_its_next_turn_but_firing_in_its_own_ends_overwatch():
    g = game("blue-movement")
    watcher = one(g.blue, 10, 20)
    order(g.blue, "overwatch", [watcher], [1, 1])
    g.step_to("red-movement")
    mover = one(g.red, 30, 20)
    g.red.move([mover], slide(-3, 0))
    g.blue.answer(3, dice=[1])
    g.step_to("blue-movement")
    order(g.blue, "overwatch", [watcher], [1, 1])
    g.step_to("blue-shooting")
    fire(g.blue, "bolter", watcher, mover, [1])
    assert g.stand(watcher).status == ()


def test_only_fire_control_splits_fire_on_overwatch():
    g, _ = watch(universal_rules=["fire-control"])
    mover, other = one(g.blue, 30, 20), one(g.blue, 30, 26)
    g.blue.move([mover], slide(-3, 0))
    g.red.answer(1)
    g.red.answer([other], dice=[1, 1, 4, 3, 4, 3])
    assert fallen(g, [mover, other]) == [mover, other]


@pytest.mark.parametrize(("size", "lost", "need"), [(5, 1, None), (4, 1, 8), (4, 2, 8), (5, 3, 7)])
def test_morale_is_tested_at_a_quarter_lost_and_at_minus_1_under_half(size, lost, need):
    g = game()
    unit = squad(g.blue, 30, 20, size, leadership=8)
    fire(g.red, "bolter", squad(g.red, 10, 20, lost), unit[0], [4] * 2 * lost)
    g.blue.answer(g.blue.prompt.default)
    assert needs(g.red.do("next_phase", dice=[1, 1] if need else None)) == ([f"{need} or less"] if need else [])


def test_a_broken_unit_falls_back_until_it_regroups():
    g = game()
    unit = squad(g.blue, 30, 20, 2)
    fire(g.red, "bolter", one(g.red, 10, 20), unit[0], [4, 4])
    g.blue.answer(unit[1:])
    g.red.do("next_phase", dice=[6, 6, 3, 4])
    g.step_to("blue-movement", dice=[6, 6, 1, 1])
    assert (g.stand(unit[0]).x, g.stand(unit[0]).status) == (pytest.approx(39), ("falling back",))
    g.step_to("blue-movement", dice=[1, 1])
    assert g.stand(unit[0]).status == ()


def test_a_barrage_pins_until_the_end_of_the_units_next_turn():
    g = game()
    unit = [*squad(g.blue, 30, 20, 1, **MARINE), *squad(g.blue, 40, 20, 4, **MARINE)]
    fire(g.red, "mortar", one(g.red, 10, 20), unit[0], [4, 4, 1])
    events = g.blue.answer(unit[:1], dice=[6, 6])
    assert (rolls(events)[0][0], len(of_type(events, "dice_rolled"))) == ("Pinning test of Squad", 1)
    g.step_to("blue-assault")
    assert g.stand(unit[1]).status == ("pinned",)
    g.step_to("red-movement")
    assert g.stand(unit[1]).status == ()


def test_a_unit_that_gets_up_has_no_cover_against_overwatch():
    g, _ = watch(count=1)
    mover = one(g.blue, 30, 20)
    order(g.blue, "go-to-ground", [mover], [1, 1])
    g.step_to("blue-movement")
    g.blue.move([mover], slide(-3, 0))
    g.red.answer(1, dice=[4, 3])
    assert fallen(g, [mover])


def test_two_watchers_fire_in_the_order_of_their_points_on_the_path():
    g = game("red-movement", points=1500)
    order(g.red, "overwatch", [one(g.red, 10, 20), one(g.red, 10, 22)], [1, 1, 1, 1])
    g.step_to("blue-movement")
    mover = one(g.blue, 30, 20)
    g.blue.move([mover], slide(-2, 0), slide(-4, 0))
    g.red.answer(5)
    g.red.answer(3, dice=[1, 4, 3])
    assert (g.stand(mover).removed, g.stand(mover).x) == (True, pytest.approx(25))


def test_short_steps_do_not_slip_past_overwatch():
    g, _ = watch(count=1)
    mover = one(g.blue, 30, 20)
    g.blue.move([mover], slide(-0.9, 0))
    g.blue.move([mover], slide(-0.9, 0))
    assert g.red.prompt.least == g.red.prompt.most == pytest.approx(0.9, abs=0.011)


def test_a_unit_that_falls_back_goes_on_through_a_model_that_it_would_end_on():
    g, _ = watch()
    movers, bystander = squad(g.blue, 30, 20, 3), one(g.blue, 33, 20)
    g.blue.move(movers, slide(-6, 0))
    g.red.answer(2, dice=[4, 1, 3])
    g.blue.answer(movers[2:], dice=[6, 6, 2, 3])
    assert g.stand(movers[0]).x > 33
    assert not any(overlaps(g.stand(it).outline, g.stand(bystander).outline) for it in movers[:2])
