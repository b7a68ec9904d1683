"""The log, the forces list, the editors, the dice tray and chat, by pointer and keys."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import table
from tests.support.browser import SERVER_AWAY, accessibility_faults
from tests.support.waiting import wait_until

ROUND = {"shape": "round", "width": 25}
MARKUP = '<img src=x onerror="alert(1)">"\'&amp;'


def add_unit(seat, side, unit, count=3, **fields):
    stands = [
        {"name": f"{unit} {n}", "unit": unit, "base": ROUND, "x": 20 + 2 * n, "y": 20, **fields}
        for n in range(1, count + 1)
    ]
    return [stand["id"] for stand in seat.do("add_stands", side=side, stands=stands)[0]["stands"]]


@pytest.fixture
def sit(open_page):
    def take(seat, **options):
        page = table.sit(open_page(**options), seat)
        expect(page.locator("#feed .gist").first).to_be_attached()
        return page

    return take


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def test_the_log_grows_once_for_each_action_through_a_restart(own_server, open_page, sit):
    open_page.allow(SERVER_AWAY)
    battle = own_server.create_battle("free")
    page = sit(battle.red)
    battle.blue.do("say", text="one")
    expect(page.locator("#feed")).to_contain_text("one")
    expect(page.locator("#log-unread")).to_be_visible()
    tab(page, "Log")
    expect(page.locator("#log-unread")).to_be_hidden()
    first = page.locator("#log .talk").element_handle()
    own_server.kill()
    own_server.restart()
    for text in ("two", "three"):
        battle.blue.do("say", text=text)
    expect(page.locator("#log .talk .title")).to_have_text(["one", "two", "three"])
    assert first.evaluate("(entry) => entry.isConnected")


def test_the_log_keeps_the_readers_place_and_marks_what_was_missed(server, sit):
    battle = server.create_battle("free")
    page = sit(battle.red)
    expect(page.locator("#feed")).to_contain_text("Red's seat")
    address = page.url
    page.goto("about:blank")
    for number in range(110):
        battle.blue.do("say", text=f"line {number}.")
    page.goto(address)
    expect(page.locator("#log-unread")).to_contain_text("+")
    tab(page, "Log")
    expect(page.locator("#log .since")).to_be_in_viewport()
    page.get_by_role("button", name="Earlier entries").click()
    expect(page.locator("#log .talk")).to_have_count(110)
    expect(page.locator("#log .since + .entry")).to_contain_text("line 0.")
    battle.blue.do("say", text="while reading")
    expect(page.locator("#log").get_by_text("while reading")).not_to_be_in_viewport()
    page.get_by_role("button", name="Latest").click()
    battle.blue.do("say", text="at the end")
    expect(page.locator("#log").get_by_text("at the end")).to_be_in_viewport()


def test_a_line_of_the_log_leads_to_its_place_and_reads_in_the_chosen_units(server, sit):
    battle = server.create_battle("free")
    battle.blue.add_stand("blue", 70, 2, "Scout")
    page = sit(battle.red)
    stage = page.locator("#stage").bounding_box()

    def in_view():
        x, y = table.on_screen(page, (70, 2))
        return 0 < x - stage["x"] < stage["width"] and 0 < y - stage["y"] < stage["height"]

    table.hover_at(page, (5, 45))
    page.mouse.wheel(0, -800)
    wait_until(lambda: not in_view())
    tab(page, "Log")
    page.locator("#log").get_by_text("Blue adds Scout").click()
    wait_until(in_view)
    page.get_by_role("button", name="Show the whole table").click()
    table.hover_at(page, (5, 45))
    page.mouse.wheel(0, -800)
    wait_until(lambda: not in_view())
    page.locator("#panel-log").press("ArrowUp")
    for _ in range(page.locator("#log .entry:has-text('Blue adds Scout') ~ .entry").count()):
        page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    wait_until(in_view)
    expect(page.locator("#log")).to_contain_text("72″ × 48″")
    page.keyboard.press("i")
    expect(page.locator("#log")).to_contain_text("182.9 cm × 122 cm")
    expect(page.locator("#log").get_by_text("Blue adds Scout")).to_have_count(1)


def test_the_forces_list_selects_and_moves_a_unit_without_a_pointer(server, sit):
    battle = server.create_battle("free")
    ids = add_unit(battle.red, "red", "Rifles", facing=90)
    page = sit(battle.red)
    page.get_by_role("tab", name="Orders").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    unit = page.locator("#forces .unit .force-pick")
    unit.press("Enter")
    expect(unit).to_have_attribute("aria-pressed", "true")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.get_by_label("How far").press_sequentially("4\n")
    expect(page.locator("#feed")).to_contain_text("Rifles (3 stands) moves 4″")
    assert [battle.blue.stand(key)["x"] for key in ids] == pytest.approx([26, 28, 30])
    assert not [url for url in asked if "/forces" in url]
    page.get_by_label("Stands of Rifles").press("Enter")
    page.locator(f"#stand-{ids[1]} .force-pick").press("Enter")
    expect(unit).to_have_attribute("aria-pressed", "mixed")
    table.click_at(page, (50, 40))
    expect(page.locator("#forces [aria-pressed=false]")).to_have_count(4)
    table.click_at(page, (26, 20))
    expect(page.locator("#forces [aria-pressed=true]")).to_have_count(4)


def test_editing_a_unit_changes_what_was_touched_and_leaves_its_differences(server, sit):
    battle = server.create_battle("free")
    ids = add_unit(battle.red, "red", "Rifles", profile={"points": 10, "motto": "Steady", "move": 6})
    battle.red.do("edit_stands", stands=ids[:1], kind="command", add_status=["brave"], profile={"points": 25})
    page = sit(battle.red)
    tab(page, "Forces")
    page.keyboard.press("i")
    page.get_by_label("Edit Rifles").click()
    form = page.locator("#editor")
    expect(form.get_by_label("Move (cm)")).to_have_value("15.24")
    form.get_by_label("Move (cm)").fill("25.4")
    form.get_by_label("Wounds taken").fill("2")
    form.get_by_label("Another status").fill("Dug in")
    form.get_by_label("motto").fill("")
    form.get_by_role("button", name="Add a counter").click()
    page.keyboard.type("ammo")
    page.keyboard.press("Tab")
    page.keyboard.type("6\n")
    expect(form).to_be_hidden()
    leader, second, _ = map(battle.blue.stand, ids)
    assert leader["profile"].pop("move") == second["profile"].pop("move") == 10
    expect(page.locator("#log")).to_contain_text("move 15.24 cm → 25.4 cm")
    assert (leader["kind"], leader["status"], leader["profile"]) == ("command", ["brave", "dug in"], {"points": 25})
    assert (second["name"], second["status"], second["profile"]) == ("Rifles 2", ["dug in"], {"points": 10})
    assert second["counters"] == {"wounds": 2, "ammo": 6}
    battle.red.do("edit_stands", stands=ids[:1], removed=True)
    expect(page.locator("#force-red header")).to_contain_text("1 lost · 25 of 45 points lost")


def test_a_stand_that_has_left_the_battle_is_not_offered_for_bringing_on(server, sit):
    battle = server.create_battle("standing-barrage", referee=True)
    gone, waiting = battle.red.add_stand("red", 5, 5, "Runner"), battle.red.add_stand("red", 9, 5, "Lorry")
    battle.red.do("edit_stands", stands=[waiting], reserve=True)
    battle.referee.do("set_event", turn=2, text="Recalled", effects=[{"do": "withdraw", "stands": [gone]}])
    for seat in (battle.red, battle.blue):
        seat.do("end_go", rest_of_turn=True)
    page = sit(battle.red)
    tab(page, "Forces")
    for stand, name in ((waiting, "Lorry"), (gone, "Runner")):
        page.locator(f"#stand-{stand} .force-pick").click()
        expect(page.locator("#chosen-name")).to_contain_text(name)
        expect(page.locator("#chosen").get_by_role("button", name="Bring on")).to_be_visible(visible=stand == waiting)


def test_stands_are_added_to_the_reserve_deployed_embarked_and_deleted(server, sit):
    battle = server.create_battle("free")
    lorry = battle.red.add_stand("red", 5, 5, "Lorry", kind="vehicle")
    page = sit(battle.red, viewport=(1024, 768))
    tab(page, "Forces")
    page.get_by_role("button", name="Add stands", exact=True).click()
    expect(page.locator("#recruit [name=name]")).to_be_focused()
    page.keyboard.type("Guards\t")
    page.get_by_label("How many").fill("2")
    page.locator("#recruit [name=preset]").select_option(label="40 × 20 mm")
    page.get_by_label("In reserve").check()
    page.get_by_role("button", name="Add to the reserve").click()
    expect(page.locator("#force-red header")).to_contain_text("2 in reserve")

    def guards():
        return [stand for stand in battle.red.view()["stands"] if stand["unit"] == "Guards"]

    assert [(stand["name"], stand["base"]["width"]) for stand in guards()] == [("Guards 1", 40), ("Guards 2", 40)]
    page.locator("#forces .unit .force-pick").click()
    page.locator("#chosen").get_by_role("button", name="Bring on").click()
    table.click_at(page, (30, 30))
    wait_until(lambda: not any(stand["reserve"] for stand in guards()))
    page.get_by_label("Edit Guards").click()
    page.get_by_label("Embark on").select_option(label="Lorry")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(f"#stand-{lorry}")).to_contain_text("carries Guards 1 and Guards 2")
    page.get_by_label("Edit Guards").click()
    page.locator("#editor").get_by_role("button", name="Delete").click()
    expect(page.locator("#forces .unit")).to_have_count(0)
    assert guards() == []
    page.get_by_role("button", name="Add stands", exact=True).click()
    page.get_by_label("In reserve").uncheck()
    page.get_by_role("button", name="Place on the table").click()
    table.click_at(page, (40, 20))
    assert sorted(round(stand["y"]) for stand in wait_until(guards)) == [20, 20]


def test_several_units_are_added_at_once_and_go_down_with_a_click_each(server, sit):
    battle = server.create_battle("free")
    add_unit(battle.red, "red", "Rifles")
    page = sit(battle.red)
    page.keyboard.press("n")
    page.get_by_label("How many").fill("2")
    page.get_by_label("Units like this").fill("2")
    page.keyboard.press("Enter")
    table.click_at(page, (20, 40))
    table.click_at(page, (40, 40))
    table.wait_for_battle(page, "battle.stands.size === 7")
    assert [(it["unit"], it["name"]) for it in battle.red.view()["stands"][3:]] == [
        (f"Rifles {letter}", f"Rifles {letter} {n}") for letter in "BC" for n in (1, 2)
    ]


def test_the_feed_keeps_a_result_back_until_the_table_has_shown_it(server, sit):
    battle = server.create_battle("free")
    (scout,) = add_unit(battle.blue, "blue", "Scout", 1)
    page = sit(battle.red)
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate('async () => { (await pageModule("table/stage.js")).stage.renderer.speed = 0; }')
    battle.blue.do("move", stands=[scout], legs=[{"dx": 5, "dy": 0}])
    expect(page.locator("#log")).to_contain_text("moves")
    expect(page.locator("#feed")).not_to_contain_text("moves")
    page.keyboard.press("Escape")
    expect(page.locator("#feed")).to_contain_text("moves")


def test_the_tray_counts_successes_and_rolls_the_picked_dice_again(server, sit):
    battle = server.create_battle("free")
    page = sit(battle.red)

    def rolls():
        return [event["faces"] for event in battle.blue.events() if event["type"] == "dice_rolled"]

    page.locator("#tray-toggle").click()
    page.get_by_label("4+").check()
    page.get_by_label("Roll 10").click()
    dice = page.locator("#tray-dice button")
    expect(dice).to_have_count(10)
    first = sorted(rolls()[0], reverse=True)
    expect(page.locator("#tray-result")).to_have_text(re.compile(rf"^{sum(face >= 4 for face in first)} success"))
    dice.nth(8).click()
    dice.nth(9).click()
    page.get_by_role("button", name="Roll 2 again").click()
    again = page.locator("#log .title").last
    expect(again).to_contain_text(f"Red rolls the {first[8]} and {first[9]} again")
    faces = sorted(first[:8] + rolls()[1], reverse=True)
    expect(dice).to_have_text([str(face) for face in faces])
    expect(page.locator("#tray-result")).to_have_text(re.compile(rf"^{sum(face >= 4 for face in faces)} success"))
    expect(again.locator("b")).to_have_text(page.locator("#tray-result").text_content())
    page.get_by_label("Dice notation").fill("3d6>4")
    expect(page.locator("#tray-reading")).to_contain_text("Type >=4 or >=5")
    page.get_by_label("Dice notation").fill("3d6kh2")
    expect(page.locator("#tray-reading")).to_contain_text("keeping the highest 2")
    page.keyboard.press("Enter")
    expect(dice).to_have_count(3)


def test_the_referee_whispers_and_rolls_in_secret(server, sit):
    battle = server.create_battle("free", referee=True)
    page = sit(battle.referee)
    page.get_by_label("Who hears it").select_option("blue")
    page.get_by_label("Chat").press_sequentially("Psst\n")
    page.locator("#tray-toggle").click()
    page.get_by_label("Secret").check()
    page.get_by_role("button", name="Artillery", exact=True).click()
    expect(page.locator("#log .tag")).to_have_text(["Whisper", "Secret"])
    heard = {name: {event["type"] for event in battle.seats[name].events()} for name in ("red", "blue")}
    assert heard["blue"] - heard["red"] == {"message_sent"}
    assert "dice_rolled" not in heard["blue"]


def test_markup_in_names_stays_text_and_every_panel_passes_axe(server, sit):
    battle = server.create_battle("standing-barrage")
    ids = add_unit(battle.red, "red", MARKUP, 4, profile={MARKUP: MARKUP})
    battle.red.do("edit_stands", stands=ids[:2], add_status=[MARKUP], counters={MARKUP: 1})
    battle.blue.do("fire", weapon="barrage", at=[24, 20], override=True)
    page = sit(battle.red, viewport=(1024, 768))
    page.get_by_label("Chat").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator("#feed")).to_contain_text(MARKUP)
    page.locator("#tray-toggle").click()
    page.get_by_label("Roll 5").click()
    tab(page, "Log")
    expect(page.locator("#log .talk .title")).to_have_text(MARKUP)
    assert accessibility_faults(page) == []
    tab(page, "Forces")
    page.locator("#forces [data-folds]").click()
    expect(page.locator("#forces .members .force-name").first).to_have_text(f"{MARKUP} 1")
    page.locator("#forces .unit .force-pick").click()
    assert accessibility_faults(page) == []
    page.locator("#forces .unit [data-edits]").click()
    expect(page.locator("#editor [name=unit]")).to_have_value(MARKUP)
    assert accessibility_faults(page) == []
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Add stands", exact=True).click()
    expect(page.locator("#recruit [name=name]")).to_be_focused()
    assert accessibility_faults(page) == []
    expect(page.locator("img[src=x]")).to_have_count(0)
