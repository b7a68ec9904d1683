from playwright.sync_api import expect

from tests.browser.table import ask_battle, click_at, sit, wait_for_battle
from tests.importers.rosters import herons, wardens
from tests.support.browser import accessibility_faults

WATCH_RINGS = """async () => {
    const { stage } = await pageModule("table/stage.js");
    const show = stage.show.bind(stage);
    stage.show = (name, items) => {
        if (name === "weapon-range") window.ringsShown = items.map((it) => it.radius);
        show(name, items);
    };
}"""


def review(page, listed):
    page.get_by_role("tab", name="Forces").click()
    page.locator("#forces").get_by_role("button", name="Bring an army").click()
    page.get_by_label("Or type or paste a list").fill(listed.decode())
    page.get_by_role("button", name="Read the list").click()


def deploy_and_select(page):
    page.get_by_role("button", name="Deploy", exact=True).click()
    wait_for_battle(page, "battle.stands.size > 0")
    click_at(page, ask_battle(page, "[...battle.stands.values()].map((it) => [it.x, it.y])[0]"))
    return page.locator("#datasheet")


def test_a_card_shows_a_weapons_range_rolls_its_dice_and_can_be_edited(server, open_page):
    page = sit(open_page(viewport=(1366, 768)), server.create_battle("free").red)
    review(page, herons())
    card = deploy_and_select(page)
    expect(card).to_contain_text("11/11 wounds")
    expect(card).to_contain_text("It ignores <b>water</b>.")
    page.evaluate(WATCH_RINGS)
    card.get_by_role("button", name="Quill caster").click()
    assert page.evaluate("window.ringsShown") == [18] * 4
    assert accessibility_faults(page) == []
    card.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator("#tray-dice button")).to_have_count(8)
    card.get_by_role("button", name="Edit datasheet").click()
    page.get_by_label("W", exact=True).first.fill("4")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(card).to_contain_text("19/19 wounds")


def test_pasted_text_borrows_its_guns_and_a_click_on_one_takes_aim(server, open_page):
    red = server.create_battle("40k-advanced").red
    red.do("next_phase")
    page = sit(open_page(viewport=(1366, 768)), red)
    review(page, wardens())
    page.get_by_role("button", name="Save for later").click()
    expect(page.get_by_text("Saved “Marsh patrol”")).to_be_visible()
    page.keyboard.press("Escape")
    review(page, b"Wardens x5 [100 pts]\n  4x Reed rifle\n  1x Bog lance\n")
    page.get_by_label("Count of Wardens").fill("10")
    page.get_by_label("Borrow stats from a saved army").select_option(label="Marsh patrol")
    expect(page.get_by_label("Fire with the list’s own stats")).to_be_checked()
    card = deploy_and_select(page)
    card.get_by_role("button", name="9× Reed rifle").click()
    expect(page.locator("[data-weapon=reed-rifle]")).to_have_attribute("open", "")


def test_a_list_of_names_alone_is_offered_the_games_headings_and_then_fires(server, open_page):
    page = sit(open_page(), server.create_battle("40k-10th").red)
    review(page, b"Wardens x5 [100 pts]\n  4x Reed rifle\n  1x Banner\n")
    card = deploy_and_select(page)
    page.get_by_role("tab", name="Orders").click()
    expect(page.locator("#without-stats")).to_contain_text("no stats for Reed rifle")
    expect(card).to_be_visible()
    page.get_by_role("button", name="Type its stats").click()
    expect(page.get_by_label("Weapon name").first).to_have_value("Reed rifle")
    expect(page.get_by_label("M", exact=True)).to_be_focused()
    for heading, value in {"OC": "2", "Range": "24", "A": "2", "BS": "3+", "S": "4"}.items():
        page.get_by_label(heading, exact=True).first.fill(value)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#without-stats")).to_have_count(0)
    expect(card.locator(".datasheet-weapon")).to_have_attribute("data-fires", "volley")
    expect(card).to_contain_text("4× Reed rifle")
    expect(card).to_contain_text("Wargear Banner")


def test_the_review_says_who_will_be_unarmed(server, open_page):
    page = sit(open_page(viewport=(1366, 768)), server.create_battle("40k-advanced").red)
    review(page, b"Seer [50 pts]\n  1x Bog lamp\nWardens x5 [100 pts]\n")
    expect(page.locator(".import-profile summary")).to_contain_text(["unarmed in these rules", "any weapon"])


def test_a_gun_with_a_like_name_is_given_only_when_the_player_asks(server, open_page):
    page = sit(open_page(viewport=(1366, 768)), server.create_battle("40k-advanced").red)
    review(page, b"Seer [50 pts]\n  1x Heavy flamer\n")
    expect(page.locator(".import-profile summary")).to_contain_text("unarmed in these rules")
    page.get_by_role("button", name="Use the nearest guns").click()
    page.get_by_role("button", name="Deploy", exact=True).click()
    wait_for_battle(page, "[...battle.stands.values()][0]?.profile.weapons.includes('flamer')")
