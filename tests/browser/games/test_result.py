"""The live score, the result and the rematch."""

import re

from playwright.sync_api import expect

from tests.browser import orders
from tests.rules.game import box, of_type


def test_the_holder_of_the_objective_wins_and_swaps_sides_for_a_rematch(server, open_page):
    battle = server.create_battle(turns=1)
    battle.red.do("place_marker", kind="objective", label="Mill", x=30, y=30)
    stand = {"name": "Guard", "x": 31, "y": 30, "base": {"shape": "round", "width": 25}}
    battle.red.do("add_stands", side="red", stands=[stand])
    page = orders.sit(open_page(), battle.red)
    battle.red.do("next_phase")
    expect(page.locator("#score-red")).to_have_text("1")
    page.locator("#score").click()
    expect(page.locator("#score-lines")).to_contain_text("Red holds Mill")
    page.keyboard.press("Escape")

    battle.blue.do("next_phase")
    expect(page.locator("#time-up")).to_contain_text("Red wins, 1–0")
    battle.blue.do("undo")
    expect(page.locator("#time-up")).to_be_hidden()
    battle.blue.do("next_phase")
    expect(page.locator("#next-thing")).to_contain_text("The battle is decided")
    page.get_by_role("button", name="Play on").click()
    expect(page.locator("#next-thing")).to_contain_text("Your move")
    page.reload()
    orders.arrive(page)
    expect(page.locator("#time-up")).to_be_hidden()
    battle.blue.do("finish")
    page.get_by_role("button", name="Agree and finish").click()
    expect(page.locator("#orders")).to_contain_text("Red wins")

    opponent = orders.sit(open_page(), battle.blue)
    expect(opponent.get_by_role("button", name="Rematch, sides swapped")).to_be_visible()
    address = page.url.split("#")[0]
    page.get_by_role("button", name="Rematch, sides swapped").click()
    page.get_by_role("button", name="Start the rematch").click()
    page.wait_for_url("**/blue*")
    expect(page.locator("#score-red")).to_have_text("0")
    opponent.get_by_role("button", name="Join the rematch as Red").click()
    opponent.wait_for_url(page.url.split("#")[0].replace("/blue", "/red"))

    page.goto(f"{address}/report")
    expect(page.locator(".score-chart")).to_contain_text("Red 1")
    page.goto(f"{address}/replay")
    expect(page.locator("#score-chart [data-side=red]")).to_have_attribute("d", re.compile("V0H100$"))


def test_playing_on_from_a_win_by_hidden_stands_tells_the_enemy_nothing(server, open_page):
    battle = server.create_battle()
    zone = {"kind": "reach", "name": "the mill", "side": "red", "outline": box(20, 20, 40, 40), "wins": True}
    battle.red.do("set_victory", conditions=[zone])
    stand = {"name": "Spy", "x": 30, "y": 30, "base": {"shape": "round", "width": 25}}
    battle.red.do("add_stands", side="red", stands=[stand], hidden=True)
    battle.red.do("next_phase")
    battle.blue.do("next_phase")
    page = orders.sit(open_page(), battle.red)
    expect(page.locator("#time-up")).to_contain_text("Red has won outright")
    page.get_by_role("button", name="Play on").click()
    expect(page.locator("#time-up")).to_be_hidden()
    expect(page.locator("#end-go")).to_have_text("End my go")
    assert not of_type(battle.blue.events(), "finish_offered")
