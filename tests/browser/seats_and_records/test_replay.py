"""The replay player, what-ifs, saved scenarios, and moving a battle by file."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.browser import REFUSAL, accessibility_faults

PLAYER = 'await pageModule("features/replay/player.js")'


@pytest.fixture
def game(server):
    """Blue marches, loses a stand to a barrage, and turn 2 begins. `after` holds Red's seq after each action."""
    battle = server.create_battle("standing-barrage", dice="entered", name="The ford")
    battle.blue.add_stand("blue", 60, 8, name="Lurker", hidden=True)
    scout, after = battle.blue.add_stand("blue", 10, 10, name="Scout"), {}

    def do(name, seat, type, **fields):
        seat.do(type, **fields)
        after[name] = battle.red.view()["seq"]

    do("march", battle.blue, "move", stands=[scout], legs=[{"dx": 20, "dy": 0}, {"dx": 0, "dy": 20}])
    do("shot", battle.red, "fire", weapon="barrage", at=[30, 30], dice=[6, 6])
    for step in range(6):
        do(f"phase {step + 2}", battle.red, "next_phase")
    return SimpleNamespace(battle=battle, scout=scout, after=after)


def sit(page, seat):
    page.goto(seat.link)
    page.wait_for_url("**/battles/**")
    return page


def from_menu(page, item):
    page.locator("#battle-menu-button").click()
    page.locator("#battle-menu").get_by_text(item).click()


def shown(page):
    """Once the player has come to rest: the moment, and each stand's place and whether it has fallen."""
    expect(page.locator("#stage")).to_have_attribute("aria-busy", "false")
    return page.evaluate(f"""async () => {{
      const {{ scene }} = {PLAYER};
      const places = [...scene.stands.values()].map((it) => [it.name, [it.x, it.y, it.removed]]);
      return [scene.seq, Object.fromEntries(places)];
    }}""")


@pytest.mark.journey
def test_the_player_steps_plays_and_seeks(game, open_page):
    page, after = sit(open_page(viewport=(1024, 768), motion=True), game.battle.red), game.after
    from_menu(page, "Replay")
    assert shown(page) == [1, {}]
    expect(page.locator("#views")).to_have_count(0)
    expect(page.locator(".lanes .mark, .turn-mark")).to_have_count(4)
    page.get_by_role("button", name="Next action").click()
    assert shown(page)[1] == {"Scout": [10, 10, False]}

    page.evaluate(f"""async () => {{
      const {{ renderer }} = {PLAYER};
      const tell = renderer.tell.bind(renderer);
      renderer.tell = (events, before) => {{
        window.told = [events[0].legs, [...before.stands.values()][0].x];
        return tell(events, before);
      }};
    }}""")
    page.keyboard.press("ArrowRight")
    assert shown(page) == [after["march"], {"Scout": [30, 30, False]}]
    assert page.evaluate("window.told") == [[{"dx": 20, "dy": 0}, {"dx": 0, "dy": 20}], 10]
    expect(page.locator(".entry[aria-current]")).to_contain_text("Scout moves")

    for key, moment in (("PageDown", "phase 7"), ("Shift+ArrowLeft", "phase 6"), ("Shift+C", "shot")):
        page.keyboard.press(key)
        assert shown(page)[0] == after[moment]
    page.keyboard.press("ArrowLeft")
    assert shown(page)[1] == {"Scout": [30, 30, False]}
    page.locator(".entry", has_text="Red fires").click()
    assert shown(page) == [after["shot"], {"Scout": [30, 30, True]}]
    page.wait_for_url(re.compile(rf"\?at={after['shot']}&as=red"))
    page.reload()
    assert shown(page)[0] == after["shot"]

    box = page.locator("#scrubber").bounding_box()
    page.mouse.click(box["x"] + 2, box["y"] + box["height"] / 2)
    assert shown(page) == [1, {}]
    game.battle.red.do("next_phase")
    page.locator("#speed").select_option("8")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".clock")).to_contain_text(re.compile(r"Turn 2\s*Red movement"))
    assert shown(page)[0] == game.battle.red.view()["seq"]
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert accessibility_faults(page) == []


def test_a_stranger_with_the_share_link_switches_views_and_plays_a_what_if(game, open_page):
    game.battle.blue.do("finish", concede=True)
    page = sit(open_page(), game.battle.red)
    page.get_by_role("link", name="Watch the replay").click()
    page.locator(".entry", has_text="Scout moves").click()
    shown(page)
    page.get_by_role("button", name="Share").click()
    expect(page.locator("#replay-link")).to_have_value(re.compile("/replays/"))

    guest = open_page()
    guest.goto(page.locator("#replay-link").input_value())
    assert shown(guest)[1] == {"Lurker": [60, 8, False], "Scout": [30, 30, False]}
    guest.get_by_role("radio", name="Red’s").click()
    assert shown(guest) == [game.after["march"], {"Scout": [30, 30, False]}]
    expect(guest.locator(".entry:not(.to-come)", has_text="Lurker")).to_have_count(0)
    guest.get_by_role("button", name="What if").click()
    guest.get_by_role("button", name="Play on from here").click()
    expect(guest.locator("#battle-name")).to_have_text("What if: The ford")
    assert guest.url.endswith("/referee")


def test_a_set_up_is_saved_played_again_and_moved_by_file(game, open_page, tmp_path):
    open_page.allow(REFUSAL)
    page = sit(open_page(), game.battle.red)
    with page.expect_download() as download:
        from_menu(page, "Export the battle")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    from_menu(page, "Save as a scenario")
    page.get_by_label("Name of the scenario").fill("Back to the ford")
    page.get_by_role("button", name="Save the scenario").click()
    page.locator(".toast").get_by_role("button", name="Home").click()
    page.get_by_role("button", name="Play Back to the ford").click()
    expect(page.locator("#battle-name")).to_have_text("Back to the ford")

    page.goto(game.battle.server.url)
    page.get_by_role("button", name="Delete Back to the ford").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#saved-scenarios")).to_be_hidden()
    page.get_by_role("button", name="Import a battle").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("The file", exact=True).set_input_files(
        {"name": "half.json", "mimeType": "application/json", "buffer": file.read_bytes()[:900]}
    )
    dialog.get_by_role("button", name="Import").click()
    expect(dialog.get_by_role("alert")).to_contain_text("cut off")
    dialog.get_by_label("The file", exact=True).set_input_files(file)
    dialog.get_by_role("button", name="Import").click()
    page.wait_for_url("**/red/replay*")
    shown(page)
    page.keyboard.press("End")
    assert shown(page)[1] == {"Scout": [30, 30, True]}
