"""The referee's desk and hidden play, with a browser for each seat."""

from playwright.sync_api import expect

from tests.browser import orders, table
from tests.support.browser import accessibility_faults
from tests.support.client import of_type
from tests.support.waiting import wait_until

TABLET = (1024, 768)


def sit(open_page, seat, *viewport):
    page = orders.sit(open_page(*viewport), seat)
    return table.wait_for_table(page)


def shows(page, *names):
    table.wait_for_battle(
        page, f"[...battle.stands.values()].map((it) => it.name).sort().join() === '{','.join(names)}'"
    )


def tab(page, name):
    page.locator(f"#tab-{name}").click()
    return page.locator(f"#panel-{name}")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def hidden_play(page, action):
    page.locator("[data-action=hidden-play]").click()
    press(page.locator("#hidden-dialog"), action)


def call_barrage(page, at):
    orders.choose_weapon(page, "barrage")
    table.click_at(page, at)


def test_a_refereed_double_blind_turn(server, open_page):
    battle = server.create_battle("standing-barrage", referee=True, double_blind=True)
    battle.referee.do("add_terrain", kind="wall", outline=[[36, 24], [72, 24]], height=5)
    battle.red.add_stand("red", 50, 36, "Rifles")
    scout = battle.blue.add_stand("blue", 12, 16, "Scout")
    battle.blue.add_stand("blue", 60, 12, "Nightjar")
    heard, red = [], open_page(TABLET)
    red.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(str(frame))))
    table.wait_for_table(orders.sit(red, battle.red))
    blue, referee = sit(open_page, battle.blue), sit(open_page, battle.referee, TABLET)
    shows(red, "Rifles", "Scout")
    shows(referee, "Nightjar", "Rifles", "Scout")
    expect(red.locator("#terms")).to_contain_text("A referee sees everything")

    # The referee watches through Red's eyes as the scout slips behind the wall.
    desk = tab(referee, "desk")
    desk.locator("[name=eyes][value=red]").check()
    expect(referee.locator("#looking")).to_contain_text("You see only what Red sees")
    shows(referee, "Rifles", "Scout")
    table.drag(blue, (12, 16), (30, 16), (44, 16))
    shows(red, "Rifles")
    shows(referee, "Rifles")
    (trace,) = table.ask_battle(red, "[...battle.markers.values()]")
    assert (trace["kind"], trace["label"]) == ("last-seen", "Scout")
    assert trace["x"] < 30
    expect(tab(referee, "forces")).to_contain_text("Rifles")
    expect(referee.locator("#forces")).not_to_contain_text("Nightjar")
    expect(tab(referee, "log")).to_contain_text("Scout")
    expect(referee.locator("#log")).not_to_contain_text("Nightjar")
    press(referee, "See everything")
    expect(referee.locator("#log")).to_contain_text("Nightjar")

    # Red's first call is denied and the second granted, and Blue hears of neither request.
    tab(referee, "desk").get_by_label("Ask me before each shot").check()
    expect(red.locator("#approves-fire")).to_be_visible()
    blue_heard = battle.blue.view()["seq"]
    call_barrage(red, (60, 12))
    expect(orders.prompt(red)).to_contain_text("Waiting for Referee")
    expect(orders.prompt(referee).locator(".odds")).to_contain_text("Nightjar")
    orders.answer(referee, False)
    expect(red.locator("#feed")).to_contain_text("denies")
    assert battle.blue.view()["seq"] == blue_heard
    call_barrage(red, (60, 12))
    orders.answer(referee, True)
    wait_until(lambda: of_type(battle.red.events(), "dice_rolled"), "the call to be rolled")

    press(desk, "Pause")
    expect(red.locator("#paused")).to_contain_text("The referee has paused the battle")
    desk.locator("[name=desk-side][value=blue]").check()
    desk.get_by_label("Whisper").fill("Engines to the south")
    press(desk, "Whisper")
    expect(blue.locator("#feed")).to_contain_text("Engines to the south")
    press(desk, "Roll")
    expect(desk.locator("output")).not_to_be_empty()
    assert accessibility_faults(referee) == []
    press(desk, "Resume")
    expect(red.locator("#paused")).to_be_hidden()

    # A rewind from the log brings the scout back into view.
    entry = tab(referee, "log").locator(".entry", has_text="Nightjar").first
    entry.hover()
    press(entry, "Rewind to here")
    press(referee.locator("dialog[open]"), "Rewind")
    shows(red, "Rifles", "Scout")
    assert battle.red.stand(scout)["x"] == 12
    assert any("contact_lost" in frame for frame in heard)
    assert not [frame for frame in heard if "Nightjar" in frame or "Engines" in frame or '"drag"' in frame]

    press(tab(referee, "desk"), "Finish…")
    referee.locator("[name=winner][value=blue]").check()
    press(referee, "Finish")
    expect(red.locator("#next-thing")).to_contain_text("Blue wins")
    expect(red.locator("#dice-check [data-verdict=holds]")).to_have_text("Dice verified")
    red.get_by_text("See the proof").click()
    expect(red.get_by_text("match the commitment")).to_be_visible()
    press(red.locator("#next-thing"), "Dice and luck")
    expect(red.locator("[data-luck=red]")).to_contain_text("Mean of 1 d6")
    assert accessibility_faults(red) == []
    red.keyboard.press("Escape")
    press(red, "Show every secret")
    shows(red, "Nightjar", "Rifles", "Scout")


def test_the_referee_acts_for_a_side_overrules_a_result_and_rewinds_from_the_list(server, open_page):
    battle = server.create_battle("standing-barrage", referee=True)
    rifles = battle.red.add_stand("red", 30, 30, "Rifles")
    referee = sit(open_page, battle.referee)
    desk = tab(referee, "desk")
    table.click_at(referee, (30, 30))
    press(desk, "Remove")
    wait_until(lambda: battle.red.stand(rifles)["removed"], "the casualty")
    desk.locator("[name=desk-side][value=blue]").check()
    press(desk, "Lay a minefield")
    table.click_at(referee, (50, 20))
    wait_until(lambda: battle.blue.view()["templates"], "the minefield")
    press(desk, "Report a contact")
    table.click_at(referee, (40, 10))
    wait_until(lambda: battle.blue.view()["markers"], "the contact")
    assert (battle.red.view()["templates"], battle.red.view()["markers"]) == ([], [])
    press(desk, "Add stands…")
    expect(referee.locator("#recruit [name=side][value=blue]")).to_be_checked()
    referee.keyboard.press("Escape")

    press(desk, "Rewind…")
    referee.locator("#rewind-points button", has_text="Rifles").last.click()
    press(referee.get_by_role("dialog", name="Rewind the battle?"), "Rewind")
    expect(referee.locator("#rewind-dialog")).to_be_hidden()
    assert not battle.red.stand(rifles)["removed"]
    assert battle.blue.view()["templates"] == []


def test_players_use_blinds_dummies_and_minefields_with_no_referee(server, open_page):
    battle = server.create_battle("standing-barrage")
    battle.red.add_stand("red", 20, 40, "Rifles")
    tank = battle.blue.add_stand("blue", 50, 10, "Tank")
    red = sit(open_page, battle.red, TABLET)

    def blue_sees():
        return [stand["name"] for stand in battle.blue.view()["stands"] if stand["side"] == "red"]

    table.click_at(red, (20, 40))
    hidden_play(red, "Deploy in secret")
    expect(red.locator("#stage")).not_to_have_attribute("data-tool", "select")
    table.click_at(red, (30, 30))
    table.wait_for_battle(red, "[...battle.stands.values()].every((it) => !it.reserve && !it.moved)")
    assert blue_sees() == []
    hidden_play(red, "Put under a blind")
    shows(red, "Blind 1", "Rifles", "Tank")
    hidden_play(red, "Add a dummy")
    table.click_at(red, (40, 30))
    wait_until(lambda: blue_sees() == ["Blind 1", "Blind 2"], "two blinds")
    table.click_at(red, (30, 30), button="right")
    red.get_by_role("menuitem", name="Turn the blind over").click()
    wait_until(lambda: blue_sees() == ["Blind 2", "Rifles"], "the rifles to appear")

    hidden_play(red, "Lay a minefield")
    table.click_at(red, (50, 20))
    wait_until(lambda: battle.red.view()["templates"], "the minefield")
    assert battle.blue.view()["templates"] == []
    moved = battle.blue.do("move", stands=[tank], legs=[{"dx": 0, "dy": 10}])
    assert of_type(moved, "template_triggered")
    assert of_type(moved, "dice_rolled")[0]["stand"] == tank

    hidden_play(red, "Add hidden stands…")
    expect(red.locator("#recruit [name=hidden]")).to_be_checked()


def test_the_referee_overrules_a_casualty_from_its_entry_in_the_log(server, open_page):
    battle = server.create_battle("standing-barrage", referee=True, dice="entered")
    rifles = battle.blue.add_stand("blue", 30, 20, "Rifles")
    battle.red.do("fire", weapon="barrage", at=[30, 20], dice=[4, 6])
    referee = sit(open_page, battle.referee, TABLET)
    entry = tab(referee, "log").locator(".entry", has_text="Destroyed")
    entry.hover()
    press(entry, "Overrule")
    form = referee.locator("#overrule")
    expect(form.get_by_label("Destroyed")).to_be_checked()
    form.get_by_label("Suppressed").check()
    assert accessibility_faults(referee) == []
    press(form, "Overrule")
    expect(form).to_be_hidden()
    assert (battle.red.stand(rifles)["removed"], battle.red.stand(rifles)["status"]) == (False, ["suppressed"])


def test_a_dash_past_an_open_door_is_glimpsed(server, open_page):
    battle = server.create_battle(double_blind=True)
    walls, door = [[[0, 24], [34, 24]], [[38, 24], [72, 24]]], {"ends": [[34, 24], [38, 24]]}
    battle.red.do("lay_map", width=72, depth=48, walls=walls, doors=[door])
    battle.red.add_stand("red", 36, 36, "Sentry")
    battle.blue.add_stand("blue", 36, 20, "Scout")
    red, blue = sit(open_page, battle.red), sit(open_page, battle.blue)
    shows(red, "Sentry")
    table.click_at(red, (36, 24), button="right")
    red.get_by_role("menuitem", name="Open the door").click()
    shows(red, "Scout", "Sentry")
    table.drag(blue, (36, 20), (30, 20), (24, 20))
    shows(red, "Sentry")

    table.drag(blue, (24, 20), (36, 20), (50, 20))
    expect(tab(red, "log")).to_contain_text("Red glimpses Scout")
    expect(tab(blue, "log")).to_contain_text("Blue glimpses Sentry")
    (trace,) = table.ask_battle(red, "[...battle.markers.values()]")
    assert (trace["label"], 38 < trace["x"] < 41) == ("Scout", True)
    shows(red, "Sentry")
