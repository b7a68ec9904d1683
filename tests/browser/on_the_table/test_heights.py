"""Heights on the ruler, and aiming at them."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser import orders, table
from tests.browser.seats_and_records.test_connection import WATCH_GESTURES
from tests.rules.game import box
from tests.support.browser import REFUSAL
from tests.support.waiting import wait_until


def test_the_page_and_the_server_agree_on_the_height_of_the_ground(server, open_page):
    battle, dice = server.create_battle("free"), random.Random(1)
    for _ in range(12):
        x, y, size = dice.uniform(0, 20), dice.uniform(0, 20), dice.uniform(4, 20)
        outline = [[x, y], [x + size, y + 1], [x + size / 2, y + size]]
        battle.red.do("add_terrain", kind="hill", outline=outline, height=dice.choice([0.7, 2]))
    for _ in range(25):
        battle.red.add_stand("red", dice.uniform(8, 25), dice.uniform(8, 25))
    stands, page = battle.red.view()["stands"], open_page()
    table.sit(page, battle.red)
    found = page.evaluate(
        "async (stands) => stands.map((await pageModule('table/geometry/heights.js')).groundAt)", stands
    )
    assert found == pytest.approx([it["z"] for it in stands]) and max(found) > 2


def test_both_players_read_a_difference_in_height_on_the_ruler(server, open_page):
    battle = server.create_battle("free")
    battle.red.do("add_terrain", kind="hill", outline=box(20, 10, 40, 30))
    battle.red.do("add_terrain", kind="building", outline=box(26, 15, 34, 25))
    red, blue = open_page(), open_page()
    table.sit(red, battle.red)
    table.sit(blue, battle.blue)
    blue.evaluate(WATCH_GESTURES)
    red.keyboard.press("r")
    table.drag(red, (10, 20), (30, 20))
    expect(red.locator("#table-bar")).to_contain_text("6″ up · 20.9″ direct")
    wait_until(lambda: any("6″ up" in it.get("label", "") for it in blue.evaluate("gestures")), "Blue to see the rise")


def test_a_rogue_trader_shot_takes_a_modifier_by_hand(server, open_page):
    battle = server.create_battle("rogue-trader", settings={"size_and_speed": True})
    battle.red.add_stand("red", 10, 20)
    battle.blue.add_stand("blue", 30, 20, kind="tank")
    battle.red.do("next_phase")
    page = orders.sit(open_page(), battle.red)
    table.click_at(page, (10, 20))
    orders.choose_weapon(page, "bolter", modifier=-2)
    table.hover_at(page, (30, 20))
    table.click_at(page, (30, 20))
    (roll, *_) = wait_until(lambda: [it for it in battle.red.events() if it["type"] == "dice_rolled"], "the roll")
    assert (roll["label"], roll["need"]) == ("To hit (large target +1, by hand -2)", "5+")


@pytest.mark.parametrize(("how", "hit"), [("default", "Below"), ("button", "Above"), ("typed", "Above")])
def test_a_blast_is_aimed_at_a_roof(server, open_page, how, hit):
    battle = server.create_battle("trench-crusade", dice="entered")
    battle.red.do("add_terrain", kind="hill", outline=box(20, 10, 40, 30))
    battle.red.do("add_terrain", kind="building", outline=box(26, 15, 34, 25))
    battle.red.add_stand("red", 16, 20)
    battle.blue.add_stand("blue", 30, 18, name="Above", z=6)
    battle.blue.add_stand("blue", 30, 22, name="Below")
    open_page.allow(REFUSAL)
    page = orders.sit(open_page(viewport=(1366, 768)), battle.red)
    table.click_at(page, (16, 20))
    orders.choose_weapon(page, "grenade-launcher")
    if how == "button":
        page.get_by_role("button", name="Roof").click()
    elif how == "typed":
        page.get_by_label("Above ground").fill("4")
    table.hover_at(page, (30, 20.5))
    expect(orders.odds(page)).to_contain_text(hit)
    assert ("4″ above ground" in [it["text"] for it in table.drawn(page, "label")]) == (hit == "Above")
    table.click_at(page, (30, 20.5))
    orders.enter_dice(page, (4, 4), (6, 6))
    wait_until(lambda: [it["name"] for it in battle.blue.view()["stands"] if it["removed"]] == [hit], "the casualty")


def test_the_odds_follow_a_change_of_unit_while_the_pointer_rests(server, open_page):
    battle = server.create_battle("trench-crusade")
    battle.red.add_stand("red", 2, 20)
    page = orders.sit(open_page(), battle.red)
    table.click_at(page, (2, 20))
    orders.choose_weapon(page, "grenade-launcher")
    table.hover_at(page, (45, 20))
    expect(orders.odds(page).locator(".objection")).not_to_contain_text("cm")
    page.get_by_role("button", name=re.compile("centimetres", re.IGNORECASE)).click()
    expect(orders.odds(page).locator(".objection")).to_contain_text("cm")
