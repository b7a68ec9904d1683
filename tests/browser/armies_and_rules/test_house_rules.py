"""The rules reference and the house-rule editor."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from app.rules.catalogue import systems
from tests.browser import orders
from tests.support.browser import PHONE, REFUSAL, accessibility_faults


def chance(page, case, result="Destroyed"):
    return page.locator(f"[data-case='{case}'] li", has_text=result).locator("b")


def topic(page, name):
    page.locator("#topics").get_by_role("button", name=name).click()


def upload(page, text):
    page.locator("#file").set_input_files({"name": "club.toml", "mimeType": "text/plain", "buffer": text.encode()})


def test_a_weapon_is_built_from_parts_with_its_odds_saved_loaded_and_played(server, open_page):
    open_page.allow(REFUSAL)
    page = open_page()
    page.goto(server.url)
    page.get_by_role("link", name="The rules of Standing barrage").first.click()
    expect(page.get_by_text("The guns answer on 4 or more")).to_be_visible()
    assert accessibility_faults(page) == []
    page.get_by_role("link", name="Make house rules").click()
    expect(chance(page, "In the open")).to_have_text("16.7%")

    topic(page, "New weapon")
    page.get_by_label("Name of the weapon").fill("<b>Rockets</b>")
    page.keyboard.press("Enter")
    expect(chance(page, "In the open")).to_have_text("33.3%")
    page.get_by_label("Shape", exact=True).select_option(label="Rectangle")
    page.get_by_label("Length, in inches").fill("30")
    page.get_by_label("Width, in inches").fill("30")
    page.get_by_label("Scatter", exact=True).select_option(label="Clock face, d6 inches")
    page.get_by_label("Score on a d6 to call it").fill("4")
    page.get_by_label("Turns before it lands").fill("1")
    page.get_by_label("Turns that the template stays").fill("2")
    page.get_by_label("What sets off the template").select_option(label="Moving into it")
    page.get_by_role("button", name="Add a row").click()
    page.get_by_label("On this score or more, row 2").fill("2")
    page.get_by_label("Destroyed, row 2").uncheck()
    page.get_by_label("Gains these statuses, row 2").fill("suppressed")
    page.get_by_role("checkbox", name="Armoured, where").check()
    expect(chance(page, "Armoured")).to_have_text("0%")
    expect(chance(page, "In cover", "Suppressed")).to_have_text("25%")
    expect(chance(page, "In cover")).to_have_text("16.7%")
    assert accessibility_faults(page) == []

    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a file").click()
    saved = download.value.path().read_text("utf-8")
    assert tomllib.loads(saved)["changes"]["weapons"]["b-rockets-b"]["trigger"] == "enter"
    page.get_by_role("button", name="Reset all").click()
    expect(page.locator("#amendments")).to_have_text("None yet.")
    upload(page, saved.replace("delay = 1", "delay = -1"))
    expect(page.locator("#trouble")).to_have_text("weapons.b-rockets-b.delay: This must be at least 0.")
    upload(page, saved)
    expect(page.locator("#amendments")).to_contain_text("<b>Rockets</b>: added")

    page.get_by_role("button", name="Play with these rules").click()
    page.get_by_role("button", name="Start the battle").click()
    expect(page.locator("#panel-orders")).to_contain_text("<b>Rockets</b>")
    expect(page.locator("#panel-log")).to_contain_text("Played with house rules")


@pytest.mark.journey
def test_a_change_in_mid_game_reaches_the_table_the_log_and_the_battles_reference(server, open_page):
    table = orders.sit(open_page(), server.create_battle("standing-barrage").red)
    table.get_by_role("button", name=re.compile("menu", re.IGNORECASE)).click()
    with table.context.expect_page() as opened:
        table.get_by_role("link", name="House rules").click()
    page = opened.value
    page.get_by_label("Score on a d6 to call it").fill("200")
    expect(page.locator("#faults")).to_contain_text("Barrage › Score on a d6 to call it")
    page.get_by_label("Score on a d6 to call it").fill("3")
    page.get_by_label("Diameter").fill("9")
    page.get_by_role("button", name="Back to 4").last.click()
    topic(page, "Mortar")
    page.get_by_role("button", name="Remove this weapon").click()
    topic(page, "Tank gun")
    page.get_by_role("button", name="Remove this weapon").click()
    topic(page, "Restore Tank gun")
    topic(page, "Settings")
    page.get_by_label("Barrages scatter").select_option(label="Any direction, d10 inches")
    page.get_by_role("button", name="Apply to the battle").click()
    expect(page.locator(".toast")).to_contain_text("now plays by these rules")

    log = table.locator("#panel-log")
    expect(log).to_contain_text("Barrage › Score on a d6 to call it: 4 → 3")
    expect(log).to_contain_text("Barrages scatter: Not at all → Any direction, d10 inches")
    expect(log).not_to_contain_text("Template")
    expect(table.locator("#panel-orders")).not_to_contain_text("Mortar")
    page.get_by_role("link", name="Rules reference").click()
    expect(page.locator(".passage mark")).to_have_text("3")
    expect(page.get_by_text("Taken out of the standard rules: Mortar.")).to_be_visible()
    page.set_viewport_size(dict(zip(("width", "height"), PHONE, strict=True)))
    assert accessibility_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]


# Opens each topic, and lists the standard values that it gives the player no input for.
_WITHOUT_AN_INPUT = """async () => {
  const { root } = await pageModule("features/house-rules/draft.js");
  const { show, placeOf } = await pageModule("features/house-rules/topics.js");
  const leaves = (slot) => slot.value && typeof slot.value === "object" ? slot.inside().flatMap(leaves) : [slot];
  const fixed = /(^|[.])(id|procedure)$|^(settings|profile)[.][^.]+[.](?!default)/;
  // Laying out every form would take most of the time.
  document.body.hidden = true;
  const missing = ({ path, value }) => {
    const place = placeOf(path) ?? (show(path), placeOf(path));
    return !place?.matches(value === null ? "*" : "input, select, .chips");
  };
  return leaves(root).filter((slot) => !fixed.test(slot.path)).filter(missing).map((slot) => slot.path);
}"""


def test_every_number_of_every_system_has_an_input(server, open_page):
    page = open_page(viewport=PHONE)
    for system in systems():
        page.goto(f"{server.url}/rules/{system}/edit")
        assert page.evaluate(_WITHOUT_AN_INPUT) == [], system
