"""Choosing a scenario on the home page, and naming its sides."""

import json

from playwright.sync_api import expect

from tests.browser import orders
from tests.support.browser import accessibility_faults

BLUE, PURPLE = "rgb(43, 98, 173)", "rgb(138, 42, 124)"


def test_a_filtered_scenario_has_its_own_sides_and_a_player_renames_them(server, open_page):
    french = open_page()
    french.goto(server.url)
    french.get_by_label("Period").first.select_option("Horse and musket")
    french.get_by_label("Subject").select_option("Attack and defence")
    expect(french.locator("#scenarios h3:visible")).to_have_text(["The guns open", "Shells over the redoubt"])
    french.get_by_label("Playing time").select_option("An hour or less")
    expect(french.locator("#scenario-count")).to_have_text("No scenario is all of those.")

    link = orders.start_scenario(french, server, "gunner-dice")
    british = open_page()
    british.goto(link)
    orders.arrive(british)
    expect(british.locator("#phase b")).to_have_text("French artillery")
    expect(british.locator("#score-red")).to_have_css("background-color", BLUE)
    expect(british.locator("#next-thing")).to_contain_text("Waiting for the French.")

    french.locator("#battle-menu-button").click()
    french.get_by_role("button", name="names and colours").click()
    french.get_by_label("First side (yours)").fill("<b>Guards")
    french.get_by_role("group", name="First side’s colour").get_by_label("Purple").check()
    assert accessibility_faults(french) == []
    french.get_by_role("button", name="Name the sides").click()
    expect(british.locator("#phase b")).to_have_text("<b>Guards’ artillery")
    expect(british.locator("#score-red")).to_have_css("background-color", PURPLE)
    expect(british.locator("#next-thing")).to_contain_text("Waiting for the <b>Guards.")
    british.get_by_role("tab", name="Log").click()
    expect(british.locator("#panel-log")).to_contain_text(
        "The French name the sides: the <b>Guards, in purple, and the British, in blue"
    )
    expect(british.locator("#panel-log .byline [data-side=red]").last).to_have_text("<b>Guards")

    expect(french.locator("#tools")).to_contain_class("captioned")
    french.get_by_role("button", name="hide these captions").click()
    french.reload()
    orders.arrive(french)
    expect(french.locator("#tools")).not_to_contain_class("captioned")


def test_a_scenarios_card_and_the_import_offer_the_sides_by_name(server, open_page, tmp_path):
    file = tmp_path / "battle.json"
    file.write_text(json.dumps(server.create_battle("gunner-dice", scenario="the-guns-open").red.export()))
    page = open_page()
    page.goto(server.url)
    page.get_by_role("button", name="Import a battle").click()
    page.locator("#import-battle-dialog [name=file]").set_input_files(file)
    expect(page.locator("#import-battle-dialog .seat")).to_have_text(["French", "British", "Referee"])
    page.keyboard.press("Escape")
    page.get_by_role("group", name="My side in Guns on the heath").get_by_label("Yorkists").check()
    page.get_by_role("button", name="Play Guns on the heath", exact=True).click()
    page.wait_for_url("**/blue*")
