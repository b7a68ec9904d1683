"""Playing alone: against the computer, or both sides."""

import re

from playwright.sync_api import expect

from tests.browser import orders, table
from tests.support.browser import PHONE, REFUSAL
from tests.support.waiting import wait_until


def start_custom(page, server, opponent, turns=""):
    page.goto(server.url)
    page.get_by_label("Play The crossroads with other options").click()
    page.get_by_label("Opponent").select_option(label=opponent)
    page.get_by_label("Turns").fill(turns)
    page.get_by_role("button", name="Start the battle").click()
    return orders.arrive(page)


def end_reds_turn(page):
    page.locator("#end-turn").click()
    page.get_by_role("dialog").get_by_role("button", name="End my turn").click()


def test_the_first_button_starts_a_game_against_the_computer(server, open_page):
    page = open_page()
    page.goto(server.url)
    page.locator("#against-computer").get_by_label("Blue").check()
    page.get_by_label("The computer’s level").select_option("recruit")
    page.locator("main button").first.click()
    expect(orders.arrive(page).locator("#presence [data-side=red]")).to_contain_text("Computer")
    assert table.ask_battle(page, "[battle.seat, battle.setup.computer]") == ["blue", {"red": "recruit"}]
    expect(page.locator("#invitation")).to_have_count(0)


def test_a_game_against_the_computer_from_the_home_page_to_a_result(server, open_page):
    page = start_custom(open_page(motion=True), server, "Regular", turns="1")
    end_reds_turn(page)
    expect(page.locator("#computer-reason")).not_to_be_empty()
    assert "Waiting for Blue" in page.locator("#next-thing").inner_text()
    page.locator("#computer-skip").click()
    expect(page.locator("#computer-go")).to_be_hidden()
    expect(page.locator("#time-up")).to_be_visible()
    page.get_by_role("tab", name="Log").click()
    expect(page.locator("#log .reason").last).to_be_visible()
    page.get_by_role("tab", name="Orders").click()
    page.locator("#time-up").get_by_role("button", name="Finish").click()
    page.locator("#finish-dialog .primary").click()
    table.wait_for_battle(page, "battle.ending.finished")
    expect(page.locator("#panel-orders")).to_contain_text(re.compile("wins|draw", re.IGNORECASE))

    page.get_by_role("button", name="Rematch, sides swapped").click()
    page.get_by_role("button", name="Start the rematch").click()
    expect(page.locator("#presence [data-side=red]")).to_contain_text("Computer")


def test_the_table_follows_the_go_when_one_browser_plays_both_sides(server, open_page):
    page = start_custom(open_page(), server, "I play both sides")
    end_reds_turn(page)
    expect(page).to_have_url(re.compile("/blue$"))
    expect(orders.arrive(page).locator("#phase")).to_contain_text("Blue artillery")


def test_the_computer_takes_an_empty_seat_and_hands_it_back(server, open_page):
    page = open_page()
    orders.start_scenario(page, server, "standing-barrage")
    page.get_by_role("button", name="Or let the computer play Blue").click()
    expect(page.locator("#presence [data-side=blue]")).to_contain_text("Computer")
    page.locator("#presence").click()
    page.get_by_role("button", name="Take Blue back").click()
    expect(page.locator("#seat-blue")).to_contain_text("Nobody has taken this seat.")


def test_playing_both_sides_lasts_through_an_undo_and_a_rematch_until_a_seat_is_left(server, open_page):
    open_page.allow(REFUSAL)
    page = start_custom(open_page(), server, "I play both sides")
    end_reds_turn(page)
    expect(page).to_have_url(re.compile("/blue$"))
    orders.arrive(page).keyboard.press("Control+z")
    expect(page).to_have_url(re.compile("/red$"))
    expect(orders.arrive(page).locator("#phase")).to_contain_text("Red artillery")

    table.ask_battle(page, "battle.send({type: 'finish', concede: true})")
    page.get_by_role("button", name="Rematch, sides swapped").click()
    page.get_by_role("button", name="Start the rematch").click()
    expect(page).to_have_title(re.compile("Rematch.* · Red"))
    red = orders.arrive(page).url
    end_reds_turn(page)
    expect(page).to_have_url(re.compile("/blue$"))

    orders.arrive(page).locator("#presence").click()
    page.get_by_role("button", name="Leave the seat").click()
    with page.expect_response(lambda it: it.request.method == "DELETE"):
        page.locator("dialog[open] button[value=yes]").click()
    page.goto(red)
    expect(orders.arrive(page).locator("#invitation")).to_contain_text("Invite Blue")


def test_a_phone_lowers_its_sheet_to_show_the_computers_go(server, open_page):
    red = server.create_battle(rules="standing-barrage", scenario="the-crossroads", computer={"blue": "recruit"}).red
    page = table.sit(open_page(PHONE, touch=True), red)
    page.locator("#sheet-toggle").tap()
    end_reds_turn(page)
    expect(page.locator("#sheet-toggle")).to_have_attribute("aria-expanded", "false")
    expect(page.locator("#instruction")).to_contain_text(re.compile(r"Blue to play\s*[\w ]+: "))


def test_a_player_brings_both_armies_to_a_bare_table_and_hands_one_to_the_computer(server, open_page):
    page = open_page()
    page.goto(server.url)
    page.get_by_role("button", name="Custom battle").first.click()
    page.get_by_label("Opponent").select_option(label="Veteran")
    page.get_by_role("button", name="Start the battle").click()
    for side, y, then in (("red", 40, "Bring the computer’s army"), ("blue", 8, "Hand Blue to the computer")):
        expect(page).to_have_url(re.compile(f"/{side}$"))
        expect(orders.arrive(page).get_by_role("button", name=then)).to_be_disabled()
        page.locator("#next-thing").get_by_role("button", name="Make stands").click()
        page.get_by_role("button", name="Place on the table").click()
        table.click_at(page, (30, y))
        page.get_by_role("button", name=then).dblclick()
    expect(page).to_have_url(re.compile("/red$"))
    table.wait_for_battle(orders.arrive(page), "battle.setup.computer?.blue === 'veteran'")
    expect(page.locator("#computer-army")).to_be_hidden()
    wait_until(lambda: page.request.get(page.url.removesuffix("red") + "blue").status == 401, "Blue's seat to be left")
    page.locator("#presence").click()
    expect(page.get_by_role("button", name="Take Blue back")).to_be_visible()


def test_one_of_both_sides_is_handed_to_the_computer_and_a_rematch_is_against_it(server, open_page):
    page = start_custom(open_page(), server, "I play both sides")
    end_reds_turn(page)
    expect(page).to_have_url(re.compile("/blue$"))
    orders.arrive(page).locator("#presence").click()
    page.get_by_role("button", name="Let the computer play Blue").click()
    page.locator("#seats-dialog").get_by_role("button", name="Close").click()
    expect(page.locator("#next-thing")).to_contain_text("see all that it knows")
    expect(page.locator("#end-go")).to_have_text("Computer’s go")
    expect(page.locator("#end-go")).to_be_disabled()
    page.locator("#computer-fast").click()
    expect(page.locator("#computer-fast")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile("/red$"))
    table.ask_battle(orders.arrive(page), "battle.send({type: 'finish', concede: true})")
    page.get_by_role("button", name="Rematch, sides swapped").click()
    expect(page.get_by_text("the computer takes your old side")).to_be_visible()
    page.get_by_role("button", name="Start the rematch").click()
    expect(page.locator("#presence [data-side=red]")).to_contain_text("Computer")
    expect(page.locator("#computer-fast")).to_have_attribute("aria-pressed", "true")


def test_a_referees_rewind_names_the_phase_it_goes_to_and_cuts_the_playback_short(server, open_page):
    battle = server.create_battle("standing-barrage", scenario="the-crossroads", referee=True)
    point = battle.red.do("end_go", rest_of_turn=True)[-1]["action"]
    points = server.http.get(f"/battles/{battle.id}/referee/rewind", headers=battle.referee.headers).text
    assert "Blue artillery" in points
    assert "Red movement" not in points

    page = orders.sit(open_page(), battle.red)
    # With the page's clock stopped, the playback never gets past its first action by itself.
    page.evaluate("performance.now = () => 0")
    server.http.put(f"{battle.referee.path}/computer/blue", json={"level": "recruit"}, headers=battle.referee.headers)
    wait_until(lambda: battle.red.view()["phase"] != "blue-artillery", "the computer to play")
    battle.referee.do("set_referee_controls", paused=True)
    battle.referee.do("rewind", action=point)
    table.wait_for_battle(page, f"battle.seq === {battle.red.view()['seq']}")


def test_a_call_for_real_dice_does_not_wait_behind_the_playback(server, open_page):
    battle = server.create_battle(
        "standing-barrage", scenario="the-crossroads", dice="entered", computer={"blue": "recruit"}
    )
    page = orders.sit(open_page(), battle.red)
    page.evaluate("performance.now = () => 0")
    battle.red.do("end_go", rest_of_turn=True)
    wait_until(lambda: battle.red.view()["turn"] == 2, "the computer to play")
    table.wait_for_battle(page, "battle.behind")
    table.ask_battle(page, "void battle.send({type: 'fire', weapon: 'barrage', at: [24, 10], override: true})")
    expect(page.locator("#real-dice")).to_be_visible()


def test_the_go_comes_back_to_a_page_that_hears_of_the_computers_actions_twice(server, open_page):
    """A page that has just opened gets them from a poll, and from its socket."""
    red = server.create_battle("standing-barrage", scenario="the-crossroads", computer={"blue": "recruit"}).red
    page = open_page()

    def double(socket):
        socket.connect_to_server().on_message(lambda frame: (socket.send(frame), socket.send(frame)))

    page.route_web_socket(re.compile("/live$"), double)
    orders.sit(page, red).evaluate("performance.now = () => 0")
    red.do("end_go", rest_of_turn=True)
    table.wait_for_battle(page, "battle.behind")
    wait_until(lambda: red.view()["turn"] == 2, "the computer to play")
    page.locator("#computer-skip").click()
    expect(page.locator("#computer-go")).to_be_hidden()
    expect(page.locator("#end-turn")).to_be_visible()


def test_no_unit_is_marked_as_moved_before_the_playback_shows_its_move(server, open_page):
    blue = server.create_battle("standing-barrage", scenario="the-crossroads").blue
    page = orders.sit(open_page(), blue)
    page.evaluate("""async () => {
      const { renderer } = (await pageModule("table/stage.js")).stage;
      renderer.showUnitNotes = (notes) => window.notes.push(...notes.values());
      [window.notes, performance.now] = [[], () => 0];
    }""")
    # The list of what units have done is held up until the computer has played.
    page.route(re.compile("/actions"), lambda _: None)
    server.http.put(f"{blue.path}/computer/red", json={"level": "recruit"}, headers=blue.headers)
    wait_until(lambda: blue.view()["to_act"] == ["blue"], "the computer to play")
    table.wait_for_battle(page, "battle.behind")
    table.ask_battle(page, "battle.select([...battle.stands.keys()].slice(0, 1))")
    orders.settled(page).unroute_all()
    page.evaluate("async () => void (await (await pageModule('features/go/listed.js')).listed())")
    assert not any("moved" in it for it in page.evaluate("notes"))
    page.locator("#computer-skip").click()
    page.wait_for_function("() => notes.some((it) => it.includes('moved'))")


def test_a_players_clock_is_seen_to_run_during_the_playback_which_gives_way_in_the_last_minute(server, open_page):
    red = server.create_battle("standing-barrage", scenario="the-crossroads", computer={"blue": "recruit"}).red
    red.do("set_time_limit", limit={"per": "go", "seconds": 600, "result": "lose"})
    page = orders.sit(open_page(), red)
    page.evaluate("performance.now = () => 0")
    red.do("end_go", rest_of_turn=True)
    wait_until(lambda: red.view()["turn"] == 2, "the computer to play")
    expect(page.locator("#next-thing")).to_contain_text("Your clock is running")
    expect(page.locator("#timers .running[data-side=red]")).to_be_visible()
    page.locator("#timers").click(trial=True, position={"x": 4, "y": 10})
    assert table.ask_battle(page, "battle.behind")
    page.evaluate("() => { const { now } = Date; Date.now = () => now() + 545_000; }")
    expect(page.locator("#end-turn")).to_be_visible()
