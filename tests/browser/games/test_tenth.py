"""Warhammer 40,000, 10th edition, from deployment to the result, across two browsers and with real dice."""

from playwright.sync_api import expect

from tests.browser import orders, table
from tests.rules.unit_turn.squads import squad
from tests.support.browser import REFUSAL
from tests.support.waiting import wait_until


def bring_on(page, unit, at):
    expect(page.locator("#next-thing")).to_contain_text("Deploy one unit")
    expect(page.locator("#end-turn")).to_have_count(0)
    page.locator("#to-place").get_by_role("button", name=unit).click()
    table.hover_at(page, at)
    table.click_at(page, at)


def place_of(page, seat, stand):
    table.caught_up(page, seat)
    return seat.stand(stand)["x"], seat.stand(stand)["y"]


def shows(page, stand, fact):
    table.wait_for_battle(page, f"battle.stands.get('{stand}').{fact}")


def attack(page, weapon, at, *dice):
    orders.choose_weapon(page, weapon)
    table.hover_at(page, at)
    expect(orders.odds(page)).to_contain_text("to wound 4+")
    table.click_at(page, at)
    orders.enter_dice(page, *dice)


def test_a_whole_turn(server, open_page):
    open_page.allow(REFUSAL)
    battle = server.create_battle("40k-10th", dice="entered", turns=1, table={"width": 44, "depth": 34})
    battle.red.do("place_marker", kind="objective", label="Mast", x=22, y=13)
    guard = squad(battle.red, "Guard", 0, 0, side="red", reserve=True, stats={"M": '5"'})
    raiders = squad(battle.blue, "Raiders", 0, 0, side="blue", reserve=True)
    red, blue = orders.sit(open_page(), battle.red), orders.sit(open_page(), battle.blue)

    orders.give_order(red, "roll-off")
    orders.enter_dice(red, 6, 1)
    orders.take_default(red)
    red.get_by_role("button", name="Finish deploying").click()
    expect(red.get_by_role("dialog")).to_contain_text("Left in reserve: Guard.")
    red.get_by_role("button", name="Keep playing").click()
    bring_on(red, "Guard", (22, 24))
    bring_on(blue, "Raiders", (22, 10))
    shows(red, raiders[0], "reserve === false")
    blue.get_by_role("button", name="Roll off", exact=True).click()
    orders.enter_dice(blue, 5, 2)
    expect(red.locator("#next-thing")).to_contain_text("Your move")

    orders.next_phase(red)
    x, y = place_of(red, battle.red, guard[0])
    table.drag(red, (x, y), (x, y - 4.8), drop=False)
    wait_until(lambda: any(it["label"].endswith("of 5″") for it in table.drawn(red, "path")), "the allowance")
    red.mouse.up()
    shows(red, guard[0], "status.includes('moved')")

    orders.next_phase(red)
    attack(red, "volley", place_of(red, battle.red, raiders[0]), [4, 4, 1], [4, 1])
    shows(blue, raiders[0], "removed")

    orders.next_phase(red)
    card = orders.choose_order(red, "charge")
    expect(orders.odds(red)).to_contain_text("reaches")
    expect(card.locator("button.primary")).to_be_in_viewport()
    orders.send(card)
    orders.enter_dice(red, [6, 5])
    shows(red, guard[0], "status.includes('charged')")

    orders.next_phase(red)
    attack(red, "melee", place_of(red, battle.red, raiders[1]), [4, 1, 1], [4])
    expect(blue.locator("#next-thing")).to_contain_text("Your turn to fight")
    blue.get_by_role("button", name="Fight no more").click()
    expect(red.locator("#score-red")).to_have_text("1")

    orders.next_phase(red, dice=[[1, 2]])
    shows(blue, raiders[2], "status.includes('battle-shocked')")
    for _ in range(5):
        battle.blue.do("next_phase")
    expect(blue.locator("#time-up")).to_contain_text("Red wins, 1\N{EN DASH}0")
