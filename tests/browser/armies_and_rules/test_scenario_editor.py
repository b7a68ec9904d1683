"""A referee writes a scenario through the forms, and a side's players share out its commands."""

import re

from playwright.sync_api import expect

from tests.browser import orders
from tests.browser.table import ask_battle, click_at, drag, wait_for_battle, wait_for_table
from tests.support.browser import REFUSAL, accessibility_faults
from tests.support.client import accepted


def part(page, title):
    page.locator("#writing-nav").get_by_role("button", name=title).click()
    expect(page.locator("#writing-page h3")).to_have_text(title)


def add(page, label):
    page.locator(".writing-additions").get_by_role("button", name=label).click()
    return page.locator(".writing-card").last


def recruit(page, side, name, at):
    page.locator("#add-stands").click()
    form = page.locator("#recruit-form")
    form.get_by_label("Name", exact=True).fill(name)
    form.get_by_label("How many stands").fill("2")
    form.get_by_label(side, exact=True).check()
    form.get_by_role("button", name="Place on the table").click()
    click_at(page, at)
    wait_for_battle(page, f"[...battle.stands.values()].some((it) => it.name.startsWith('{name}'))")


def save(page):
    page.get_by_role("button", name="Save to My scenarios").click()
    expect(page.locator("#writing-status")).to_have_text("Saved.")


def end_go(page, unused=None):
    page.locator("#end-go").click()
    if unused:
        expect(page.locator("dialog[open]")).to_contain_text(f"Not yet used: {unused}.")
        page.locator("dialog[open] .primary").click()


def open_editor(page):
    page.locator("#battle-menu-button").click()
    page.get_by_role("button", name="Scenario editor…").click()


def test_a_scenario_written_in_the_browser_is_played_to_its_result(server, open_page):
    referee = open_page()
    referee.goto(server.url)
    referee.get_by_role("button", name="Write a scenario").click()
    referee.get_by_label("Name of the scenario").fill("The ford")
    referee.get_by_role("button", name="Lay the table").click()
    wait_for_table(referee).locator("#tab-forces").click()
    for side, name, at in ("Red", "Scouts", (30, 30)), ("Blue", "Pickets", (50, 10)), ("Blue", "Relief", (15, 10)):
        recruit(referee, side, name, at)
    referee.locator("#tab-orders").click()
    referee.get_by_role("button", name="Open the scenario editor").click()
    referee.get_by_label("Length in turns").fill("1")
    referee.get_by_label("The situation").fill("Dawn at the ford.")
    part(referee, "Briefings")
    referee.get_by_label("Red’s briefing").fill("Take the <ford>.")
    part(referee, "Victory")
    card = add(referee, "Hold a zone")
    card.get_by_label("Name of the zone").fill("the ford")
    card.get_by_role("button", name="Mark on the table").click()
    drag(referee, (24, 20), (36, 26))
    card.get_by_label("Points", exact=True).fill("3")
    part(referee, "Reinforcements")
    card = add(referee, "Add reinforcements")
    card.get_by_label("Side").select_option("Blue")
    card.get_by_role("checkbox", name="Relief").check()
    part(referee, "Messages and events")
    card = add(referee, "Add a message")
    card.get_by_label("At the start of").select_option(index=2)
    card.get_by_role("textbox", name="Message").fill("The mist lifts.")
    save(referee)

    referee.get_by_role("link", name="Go to My scenarios").click()
    expect(referee.get_by_role("button", name="Play The ford")).to_be_in_viewport()
    referee.get_by_label("My seat in The ford").select_option("red")
    referee.get_by_role("button", name="Play The ford").click()
    red, blue = wait_for_table(referee), open_page()
    blue.goto(red.get_by_label("Link for blue").input_value())
    wait_for_table(blue)
    expect(red.locator("body")).to_contain_text("Take the <ford>.")
    expect(blue.locator("body")).to_contain_text("Dawn at the ford.")
    expect(blue.locator("body")).not_to_contain_text("Take the <ford>.")
    assert [ask_battle(page, "battle.stands.size") for page in (red, blue)] == [4, 6]

    drag(red, (24, 33), (36, 27))
    drag(red, (29.5, 30), (29.5, 23))
    wait_for_battle(blue, "[...battle.stands.values()].some((it) => it.side === 'red' && it.y < 26)")
    end_go(red)
    expect(blue.locator("#script")).to_contain_text("The mist lifts.")
    expect(blue.locator("#script")).to_contain_text("Relief may come on")
    blue.get_by_role("button", name="Bring them on").click()
    click_at(blue, (60, 3))
    wait_for_battle(red, "battle.stands.size === 6")
    end_go(blue, unused="Pickets, Relief")
    for page in red, blue:
        expect(page.locator("#time-up h2")).to_contain_text("Red wins")
        expect(page.locator("#time-up")).to_contain_text("the ford")
        expect(page.locator("#score-red")).to_have_text("3")


def test_a_mistake_is_shown_at_its_field_and_nothing_typed_is_lost(server, open_page):
    battle = server.create_battle(referee=True)
    battle.red.add_stand("red", 30, 30, name="Tank")
    page = orders.sit(open_page(), battle.referee)
    open_editor(page)
    part(page, "Reinforcements")
    card = add(page, "Add reinforcements")
    card.get_by_label("Name").fill("Armour")
    card.get_by_label("In turn").fill("soon")
    page.get_by_role("button", name="Save to My scenarios").click()
    expect(card.get_by_label("In turn")).to_have_accessible_description(re.compile("whole number"))
    expect(card.get_by_role("checkbox", name="Tank")).to_have_accessible_description("Choose at least one.")
    assert accessibility_faults(page) == []

    page.reload()
    open_editor(orders.arrive(page))
    part(page, "Reinforcements")
    expect(card.get_by_label("In turn")).to_have_value("soon")
    card.get_by_label("In turn").fill("3")
    card.get_by_role("checkbox", name="Tank").check()
    card.get_by_label("From (in)").fill("40")
    card.get_by_label("To (in)").fill("20")
    page.get_by_role("button", name="Save to My scenarios").click()
    expect(card.get_by_label("From (in)")).to_have_accessible_description(re.compile("^Give two distances"))
    card.get_by_label("To (in)").fill("60")
    part(page, "Overview")
    page.get_by_label("Double-blind").check()
    page.get_by_label("Spotting range").fill("9")
    save(page)

    page.goto(server.url)
    page.locator("[data-edits-saved]").click()
    expect(page.locator("#writing-page").get_by_label("Spotting range")).to_have_value("9")
    part(page, "Reinforcements")
    expect(card.get_by_label("To (in)")).to_have_value("60")
    card.get_by_label("Name").fill("Heavy armour")
    save(page)
    page.goto(server.url)
    expect(page.locator("[data-saved]")).to_have_count(1)


def test_every_kind_of_entry_can_be_written_and_reopens_as_it_was(server, open_page):
    battle = server.create_battle(referee=True)
    battle.red.add_stand("red", 30, 30, name="Tank")
    battle.blue.add_stand("blue", 30, 10, name="Gun")
    battle.referee.do("place_marker", kind="objective", label="Well", x=20, y=20)
    battle.referee.do("add_terrain", kind="building", name="Mill", outline=[[50, 20], [58, 20], [58, 26], [50, 26]])
    page = orders.sit(open_page(), battle.referee)
    open_editor(page)
    page.get_by_label("Ground scale").fill("50")
    part(page, "Victory")
    for kind in "Reach a zone", "Leave by a zone":
        add(page, kind).get_by_role("button", name="Mark on the table").click()
        click_at(page, (54, 23))
    add(page, "Destroy a target").get_by_role("button", name="Pick on the table").click()
    click_at(page, (30, 10))
    for kind in "Hold objectives", "Inflict losses", "Keep survivors", "Break point", "Diced last turn":
        add(page, kind)
    part(page, "Messages and events")
    card = add(page, "Add a message")
    card.get_by_label("And something happens").select_option("Demolish terrain")
    card.get_by_label("Mill").check()
    card.get_by_label("And something happens").select_option("Place a marker")
    card.get_by_role("button", name="Pick the point").click()
    click_at(page, (10, 20))
    part(page, "Pre-registered fire")
    card = add(page, "Add pre-registered fire")
    card.get_by_role("button", name="Pick the point").click()
    click_at(page, (40, 20))
    card.get_by_label("Shape").select_option("Rectangle")
    card.get_by_label("Effect").select_option("Smoke")
    save(page)

    view = battle.referee.view()
    event, fire = view["script"]
    assert [it["condition"].get("name") for it in view["victory"]] == ["Mill", "Mill", "Gun", *[None] * 5]
    assert [it["do"] for it in event["effects"]] == ["demolish", "marker"]
    assert (round(fire["x"]), fire["shape"]["kind"], fire["smoke"]) == (40, "rect", 1)
    assert view["setup"]["table"]["scale"] == {"per_inch": 50, "unit": "metres"}
    expect(card.get_by_label("Effect")).to_have_value("Smoke")


def test_a_sides_players_share_out_its_commands(server, open_page):
    open_page.allow(REFUSAL)
    battle = server.create_battle()
    left = battle.red.add_stand("red", 20, 30, name="Scout")
    right = battle.red.add_stand("red", 40, 30, name="Gunner")
    ann, bob = orders.sit(open_page(), battle.red), open_page()
    bob.goto(accepted(battle.red.post("/invitations", json={"seat": "red"}), 201)["link"])
    orders.arrive(bob)
    ann.locator("#battle-menu-button").click()
    ann.get_by_role("button", name="Commands…").click()
    for stand, holder in ("Scout", "(you)"), ("Gunner", None):
        card = add(ann, "Add a command")
        card.get_by_label(stand).check()
        options = card.get_by_role("option").all_text_contents()[1:]
        card.get_by_label("Held by").select_option(next(it for it in options if ("(you)" in it) == bool(holder)))
    ann.get_by_role("button", name="Done").click()
    expect(bob.locator("#commands .mine")).to_contain_text("Command 2")

    drag(bob, (20, 30), (20, 25))
    drag(bob, (40, 30), (40, 25))
    wait_for_battle(ann, f"battle.stands.get('{right}').y < 26")
    assert battle.red.stand(left)["y"] == 30
    bob.locator("#tab-forces").click()
    expect(bob.locator(f"#stand-{right}")).to_contain_text("Command 2 · yours")
    began = orders.phase_of(bob)
    end_go(ann, unused="Scout")
    expect(ann.locator("#commands .mine")).to_contain_text("Done")
    assert orders.phase_of(ann) == began
    end_go(bob)
    expect(ann.locator("#phase b")).not_to_have_text(began[1])
