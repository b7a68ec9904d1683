"""The computer as an adviser, and as a scenario's playtester."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import orders, table
from tests.support.browser import REFUSAL, accessibility_faults
from tests.support.waiting import wait_until

CROSSROADS = {"rules": "standing-barrage", "scenario": "the-crossroads"}


def suggest(page):
    orders.settled(page).get_by_role("button", name="Suggest a move").click()
    expect(page.locator("#advice-play")).to_be_visible()


def watch_overlays(page):
    """Gives a function that lists the items of one type that the suggestion has on the table."""
    page.evaluate("""async () => {
      const { stage } = await pageModule("table/stage.js");
      const { show } = stage;
      stage.show = (key, items) => show(key, key === "advice" ? (window.advised = items) : items);
    }""")
    return lambda kind: [it for it in page.evaluate("advised") if it["type"] == kind]


def test_a_suggestion_is_shown_on_the_table_and_played_at_a_click(server, open_page):
    red = server.create_battle(**CROSSROADS, computer={"blue": "recruit"}).red
    page = orders.sit(open_page(), red)
    shown = watch_overlays(page)
    suggest(page)
    expect(page.locator("#advice-reason")).not_to_be_empty()
    assert shown("footprints")[0]["footprints"]
    assert accessibility_faults(page) == []
    while "movement" not in red.view()["phase"]:
        red.do("end_go")
    table.caught_up(page, red)
    expect(page.locator("#advice")).to_be_hidden()
    suggest(page)
    ghost = shown("ghosts")[0]["stands"][0]
    page.get_by_role("button", name="Play it").dblclick()
    table.wait_for_battle(page, f"battle.stands.get('{ghost['id']}').moved")
    assert (red.stand(ghost["id"])["x"], red.stand(ghost["id"])["y"]) == pytest.approx((ghost["x"], ghost["y"]))
    assert shown("ghosts") == []


def test_a_suggested_answer_is_named_as_its_button_is(server, open_page):
    red = server.create_battle(**CROSSROADS, computer={"blue": "recruit"}).red
    red.do("end_go", rest_of_turn=True)
    wait_until(lambda: red.view()["turn"] == 2, "the computer's turn")
    red.do("undo")
    page = orders.sit(open_page(), red)
    page.get_by_role("button", name="Suggest an answer").click()
    expect(page.locator("#advice-action")).to_have_text("Suggested: Leave it")
    page.get_by_role("button", name="Play it").click()
    expect(page.locator("[data-prompt]")).to_have_count(0)


def test_two_players_agree_to_suggestions(server, open_page):
    open_page.allow(REFUSAL)
    battle = server.create_battle(**CROSSROADS)
    red, blue = orders.sit(open_page(), battle.red), orders.sit(open_page(), battle.blue)
    red.get_by_role("button", name="Suggest a move").click()
    red.get_by_role("button", name="Ask Blue").click()
    blue.locator("#advice-request").get_by_role("button", name="Agree").click()
    expect(red.locator("#toasts")).to_contain_text("Blue agrees")
    suggest(red)
    expect(blue.locator("#advice")).to_be_hidden()


def open_balance_test(page, referee):
    orders.sit(page, referee).locator("#battle-menu-button").click()
    page.get_by_role("button", name="Scenario editor…").click()
    page.get_by_role("button", name="Test the balance").click()
    return page.locator("#balance-dialog")


def test_a_balance_test_shows_its_findings_and_a_replay_and_can_be_cancelled(server, open_page):
    page = open_page()
    dialog = open_balance_test(page, server.create_battle(**CROSSROADS, referee=True, turns=1).referee)
    dialog.get_by_role("button", name="Start the test").click()
    expect(dialog.locator("#balance-rates")).to_contain_text(re.compile(r"\d+% to \d+%"))
    dialog.get_by_role("button", name="Cancel the test").click()
    expect(dialog.locator("#balance-status")).to_contain_text("Cancelled after")
    expect(dialog.locator("#balance-map")).to_be_visible()
    assert accessibility_faults(page) == []
    with page.expect_popup() as opened:
        dialog.get_by_role("button", name="Watch a sample game").click()
    expect(opened.value).to_have_url(re.compile("/replay"))
    expect(opened.value).to_have_title(re.compile("Sample game"))
    opened.value.locator("time").first.wait_for(state="attached")
    expect(opened.value.locator("time[datetime^='2000']")).to_have_count(0)
    # The server has given up the first test, or it would refuse this one.
    dialog.get_by_role("button", name="Start the test").click()
    expect(dialog.locator("#balance-rates")).to_be_visible()


def test_with_the_computer_off_the_pages_say_so(start_server, open_page):
    battle = start_server(env={"DANGERCLOSE_COMPUTER_WORKERS": "0"}).create_battle(**CROSSROADS, referee=True)
    page = open_page()
    expect(open_balance_test(page, battle.referee)).to_contain_text("has turned the computer off")
    expect(orders.sit(page, battle.red).locator("#end-turn")).to_be_visible()
    expect(page.locator("#suggest")).to_have_count(0)
