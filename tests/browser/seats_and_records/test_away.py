"""Coming back to a battle, standing orders and clocks."""

from playwright.sync_api import expect

from tests.absence.test_deputy import ambushed, move
from tests.browser import orders, table
from tests.support.browser import accessibility_faults
from tests.support.waiting import wait_until


def from_menu(page, name):
    page.locator("#battle-menu-button").click()
    page.locator("#battle-menu").get_by_role("button", name=name).click()
    return page.get_by_role("dialog")


def test_one_click_plays_what_was_missed_on_another_device_and_hands_the_table_back(server, open_page):
    battle = server.create_battle("standing-barrage", scenario="the-crossroads")
    scout = battle.blue.add_stand("blue", 5, 5, "Scout", hidden=True)
    desk = orders.sit(open_page(), battle.red)
    expect(desk.locator("#missed")).to_be_hidden()
    battle.red.do("end_go", rest_of_turn=True)
    table.caught_up(desk, battle.red)
    address = desk.url
    desk.goto("about:blank")
    wait_until(lambda: 'data-last-seen="0"' not in desk.request.get(address).text(), "the server to be told")

    movers = [it for it in battle.blue.view()["stands"] if it["side"] == "blue" and not it["hidden"]]
    unit = [it["id"] for it in movers if it["unit"] == movers[0]["unit"]]
    battle.blue.do("move", stands=unit, legs=[{"dx": 0, "dy": 4}, {"dx": 4, "dy": 2}], override=True)
    battle.blue.do("move", stands=[scout], legs=[{"dx": 3, "dy": 0}], override=True)
    battle.blue.do("say", text="Your go <b>now</b>")
    battle.blue.do("end_go", rest_of_turn=True)

    page = orders.sit(open_page(motion=True), battle.red)
    card = page.get_by_label("While you were away")
    expect(card).to_contain_text("1 unit moved")
    expect(card.get_by_role("listitem")).to_have_text("Blue Your go <b>now</b>")
    assert accessibility_faults(page) == []
    card.get_by_role("button", name="Watch").dblclick()
    expect(page.locator("#catching-up")).to_be_visible()
    expect(page.locator("#catching-up")).to_be_hidden(timeout=30_000)
    card.get_by_role("button", name="Watch").click()
    page.locator("#catching-up-skip").click()
    expect(page.locator("#catching-up")).to_be_hidden()

    own = next(it for it in battle.red.view()["stands"] if it["side"] == "red" and not it["reserve"])
    table.click_at(page, (own["x"], own["y"]))
    assert own["id"] in table.selection(page)
    page.reload()
    expect(card).to_contain_text("Your go")
    card.get_by_label("Dismiss").click()
    page.reload()
    orders.arrive(page)
    expect(card).to_be_hidden()


def test_a_card_left_open_for_its_chat_does_not_bring_the_players_own_go_back(server, open_page):
    battle = server.create_battle("standing-barrage")
    red, blue = battle.red.add_stand("red", 20, 30), battle.blue.add_stand("blue", 20, 10)
    page = orders.sit(open_page(), battle.blue)
    expect(page.locator("#while-waiting")).to_contain_text("Tell me when it is my go")
    address = page.url
    page.goto("about:blank")
    battle.red.do("move", stands=[red], legs=[{"dx": 3, "dy": 0}], override=True)
    battle.red.do("say", text="Over to you")
    battle.red.do("end_go", rest_of_turn=True)
    page.goto(address)
    card = orders.arrive(page).locator("#missed")
    expect(card).to_contain_text("1 unit moved")
    battle.blue.do("move", stands=[blue], legs=[{"dx": 3, "dy": 0}], override=True)
    table.caught_up(page, battle.blue)
    expect(card.get_by_role("listitem")).to_contain_text("Over to you")
    page.goto("about:blank")
    battle.red.do("say", text="Well?")
    page.goto(address)
    expect(card.get_by_role("listitem")).to_have_text(["Red Well?"])
    expect(card).not_to_contain_text("moved")


def test_standing_orders_from_the_form_answer_while_the_player_is_away(server, open_page):
    battle = ambushed(server, opportunity_fire="ask")
    page = orders.sit(open_page(viewport=(390, 844), touch=True), battle.red)
    dialog = from_menu(page, "Standing orders")
    dialog.get_by_role("button", name="Fill them in").tap()
    dialog.get_by_label("Overwatch and ambush").select_option(label="Hold fire")
    dialog.get_by_role("button", name="Give the orders").tap()
    expect(dialog).to_be_hidden()
    table.caught_up(page, battle.red)
    address = page.url
    page.goto("about:blank")
    move(battle)
    wait_until(lambda: not battle.blue.view()["prompts"])
    battle.blue.do("say", text="Thanks for letting me by. Your go tomorrow?")
    battle.blue.do("set_time_limit", limit={"per": "go", "seconds": 86400})
    battle.red.do("set_time_limit", limit={"per": "go", "seconds": 86400})
    page.goto(address)
    expect(page.locator("#missed")).to_contain_text("1 answer by standing order")
    expect(page.locator("#log")).to_contain_text("Red answers by standing order: let it pass")
    expect(from_menu(page, "Standing orders").get_by_label("Casualties")).to_have_value("suggested")


def test_clocks_are_chosen_with_the_battle_changed_by_agreement_and_run_out(server, open_page):
    red, blue = open_page(), open_page()
    red.goto(server.url)
    red.get_by_label("Play The crossroads with other options").click()
    red.get_by_label("Clocks").select_option(label="For the whole game")
    red.get_by_role("button", name="Start the battle").click()
    # A device whose clock is wrong still shows the right time left.
    blue.clock.set_system_time("2020-01-01")
    blue.goto(orders.arrive(red).get_by_label("Link for blue").input_value())
    expect(orders.arrive(blue).get_by_role("timer")).to_have_text(["1h 30m", "1h 30m"])
    orders.next_phase(red)
    expect(blue.get_by_role("timer")).to_have_text(["1h 29m", "1h 30m"])

    red.locator("#timers").click()
    red.get_by_label("Each side has").fill("0.05")
    red.get_by_label("When time runs out").select_option(label="The battle is lost")
    red.get_by_role("button", name="Offer to my opponent").click()
    expect(blue.locator("#limit-offer")).to_contain_text("3 seconds a side for the whole game")
    blue.locator("#limit-agree").click()
    expect(blue.locator("#panel-orders")).to_contain_text("Red ran out of time", timeout=15_000)
    expect(red.locator("#log")).to_contain_text("Red is out of time")
