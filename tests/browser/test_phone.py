"""Playing by touch on a phone, upright and on its side."""

import pytest
from playwright.sync_api import expect

from tests.browser import orders, table
from tests.browser.armies import add_line, heard, pose
from tests.support import PATIENCE
from tests.support.browser import PHONE, accessibility_faults
from tests.support.waiting import wait_until

_UNCOVERED = "([x, y]) => document.elementFromPoint(x, y)?.id === 'stage'"
_MAGNIFIED = """(lens) => [...lens.getContext("2d").getImageData(lens.width / 2, lens.height / 2, 1, 1).data]"""


def in_sight(page, point):
    return page.evaluate(_UNCOVERED, table.on_screen(page, point))


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_faces(page, *rolls):
    for entered, faces in enumerate(rolls):
        for face in faces:
            page.tap(f"#real-dice[data-entered='{entered}'][open] [data-face='{face}']")


def end_go(page, next_phase):
    # The page drops the second tap of a double tap, so this one must not follow another at once.
    page.wait_for_timeout(700)
    page.tap("#end-go")
    expect(page.locator("#phase b")).to_have_text(next_phase)
    orders.settled(page)


@pytest.mark.parametrize("screen", [PHONE, PHONE[::-1]], ids=["upright", "on its side"])
def test_a_whole_go_by_touch(server, open_page, screen):
    battle = server.create_battle("40k-advanced", dice="entered")
    guards = add_line(battle.red, "red", 30, 36, count=3)
    raiders = add_line(battle.blue, "blue", 41, 25, count=5, unit="Raiders")
    page = orders.sit(open_page(screen, touch=True, is_mobile=True), battle.red)
    fingers, instruction = table.Fingers(page), page.locator("#instruction")

    # The table fills the screen, and opens on the player's troops at a size for fingers.
    stage = page.locator("#stage").bounding_box()
    assert page.evaluate("[innerWidth, innerHeight]") == list(screen)
    assert stage["width"] == screen[0] and stage["height"] > 0.75 * screen[1]
    x, y = table.on_screen(page, (31, 36))
    assert in_sight(page, (31, 36)) and table.on_screen(page, (32, 36))[0] - x >= 29
    expect(page.locator("#tools")).to_be_hidden()
    expect(instruction).to_contain_text("Your move")
    assert accessibility_faults(page) == []

    # A tap that misses picks the nearest stand, and the magnifier shows what is under a dragging finger.
    page.touchscreen.tap(x, y + 40)
    assert table.selection(page) == set(guards)
    fingers.down((x - 10, y + 10))
    fingers.move((x + 20, y - 20))
    fingers.move((x + 80, y - 80))
    lens = page.locator("#magnifier")
    wait_until(lambda: (colour := lens.evaluate(_MAGNIFIED))[0] > colour[1] + 30, "a red stand in the magnifier")
    assert abs(complex(*middle(lens)) - complex(x + 80, y - 80)) > lens.bounding_box()["width"] / 2 + 30
    fingers.up()
    wait_until(lambda: heard(battle.red, "stands_moved"), "the move")
    assert pose(battle.red, guards[1]) == pytest.approx((34, 33, 0), abs=0.2)
    table.caught_up(page, battle.red)
    end_go(page, "Red shooting")
    assert not in_sight(page, (41, 25))

    # The sheet pulls up, and goes down for aiming, which brings the enemy into view.
    x, y = middle(instruction)
    fingers.down((x, y))
    fingers.move((x, y - 150))
    fingers.up()
    page.tap("[data-weapon=volley] > summary")
    for always in (instruction, page.locator("#end-go"), page.locator(".order[open] [data-aim]")):
        expect(always).to_be_in_viewport(ratio=1)
    page.tap(".order[open] [data-aim]")
    wait_until(lambda: in_sight(page, (41, 25)), "the enemy to be shown")
    table.tap_at(page, (41, 25))
    page.locator("#table-bar").get_by_role("button", name="Fire").tap()
    tap_faces(page, [6, 1, 1, 1, 1, 1], [6])
    (question,) = wait_until(lambda: battle.blue.view()["prompts"], "Blue's choice of casualty")
    battle.blue.do("answer", prompt=question["id"], value=raiders[:1])
    table.caught_up(page, battle.red)
    end_go(page, "Red assault")
    end_go(page, "Blue movement")

    # Blue's fire asks a question, which is answered on the table.
    battle.blue.do("end_go")
    battle.blue.do("fire", weapon="volley", firer=raiders[1], target=guards[0], dice=[6, 1, 6])
    expect(orders.prompt(page).locator("[data-default]")).to_be_in_viewport(ratio=1)
    page.wait_for_selector("#stage[data-tool=pick]")
    last = pose(battle.red, guards[1])[:2]
    wait_until(lambda: in_sight(page, last), "the stands in question to be shown")
    table.tap_at(page, last)
    page.locator("#table-bar").get_by_role("button", name="Done").tap()
    wait_until(lambda: battle.red.stand(guards[1])["removed"], "the casualty")

    # The result pulls the sheet up, and leads to the replay.
    for seat in (battle.blue, battle.red):
        seat.do("finish")
    page.locator(".outcome a[href*=replay]").first.tap()
    expect(page.locator("#log [aria-current]")).to_contain_text("Test battle begins")
    # An entry is current only for a moment, but once reached it stays so.
    reached = page.locator("#log .entry:not(.to-come)", has_text="moves")
    expect(reached).to_have_count(0)
    page.tap("#play")
    expect(reached).to_have_count(1, timeout=PATIENCE * 1000)
    assert page.evaluate("[innerWidth, innerHeight]") == list(screen)


def test_the_next_unit_is_shown_whole_and_stays_in_view_when_the_phone_is_turned(server, open_page):
    battle = server.create_battle("40k-advanced")
    add_line(battle.red, "red", 26, 3, count=5, unit="Guards")
    add_line(battle.red, "red", 6, 3, count=5, unit="Scouts")
    page = orders.sit(open_page(PHONE, touch=True, is_mobile=True), battle.red)
    page.tap("#sheet-next")
    chosen = [pose(battle.red, it)[:2] for it in wait_until(lambda: table.selection(page), "a unit")]
    for width, height in (PHONE, PHONE[::-1]):
        page.set_viewport_size({"width": width, "height": height})
        wait_until(lambda: all(in_sight(page, it) for it in chosen), "the whole unit to be shown")


def test_a_widened_window_gets_its_rail_and_top_bar_back(server, open_page):
    page = orders.sit(open_page(PHONE, touch=True), server.create_battle("free").red)
    page.tap("#tools-toggle")
    page.get_by_role("button", name="Ruler").tap()
    expect(page.locator("#stage")).to_have_attribute("data-tool", "ruler")
    expect(page.locator("#tools")).to_be_hidden()

    for shown in (True, False):
        page.tap("#instruction")
        expect(page.locator("#panel-orders")).to_be_visible(visible=shown)

    address = page.locator("link[rel=manifest]").evaluate("(link) => link.href")
    icons = server.http.get(address).json()["icons"]
    served = {server.http.get(f"{address.rpartition('/')[0]}/{icon['src']}").headers["content-type"] for icon in icons}
    assert served == {"image/png"}

    page.set_viewport_size({"width": 1366, "height": 768})
    for control in (".bar #end-go", ".bar #next-phase", ".bar #redo", "#tools", "#orders"):
        expect(page.locator(control)).to_be_visible()
    expect(page.locator("#sheet-toggle")).to_be_hidden()
    page.reload()
    expect(orders.arrive(page).locator("link[rel=manifest]")).to_have_count(0)
