"""The pages as plain HTTP: what they show, and what fetching them must not change."""

import re
from xml.etree import ElementTree

import pytest

from app.web.pages.table.seats import is_local
from tests.support.waiting import wait_until

MARKUP = '<img src=x onerror="alert(1)">'


@pytest.fixture
def browser(in_process):
    return in_process.client({"Accept": "text/html"})


def seated(browser, seat):
    return browser.post(seat.link, json={}).json()["address"]


def test_a_preview_of_a_link_changes_nothing(in_process, browser):
    battle = in_process.create_battle(name="Hill 61")
    before = battle.red.view()
    assert browser.head(battle.blue.invitation).status_code == 200
    assert 'property="og:title" content="Hill 61"' in browser.get(battle.blue.invitation).text
    assert battle.red.view() == before
    assert browser.get(f"/battles/{battle.id}/blue").status_code == 401
    assert browser.post(battle.blue.invitation, json={}).json() == {"address": f"/battles/{battle.id}/blue"}


def test_my_battles_says_whose_go_it_is_within_a_shared_phase(in_process, browser):
    battle = in_process.create_battle("free", house_rules={"phases": [{"id": "both", "name": "Both sides"}]})
    paths = [seated(browser, seat) for seat in (battle.red, battle.blue)]

    def badges():
        return [re.search(r'"badge[^>]*>(.*?)<', browser.get(f"{path}/standing").text)[1] for path in paths]

    assert badges() == ["Your turn", "Your turn"]
    battle.red.do("end_go")
    assert badges() == ["Blue’s turn", "Your turn"]
    battle.blue.do("finish")
    assert badges() == ["An offer to finish", "Your turn"]


def test_one_seat_does_not_open_another_seats_pages(in_process, browser):
    battle = in_process.create_battle()
    assert browser.get(seated(browser, battle.red)).status_code == 200
    for page in (browser.get(f"/battles/{battle.id}/blue"), browser.post(f"/battles/{battle.id}/blue/orders")):
        assert page.status_code == 401
        assert "Not your seat" in page.text


def test_markup_in_names_stays_text(in_process, browser):
    battle = in_process.create_battle(name=MARKUP)
    stand = battle.red.add_stand("red", 5, 5, name=MARKUP)
    table = seated(browser, battle.red)
    assert browser.post(f"{table}/seats/name", data={"player": MARKUP}).status_code == 204
    pages = [browser.get(path) for path in ("/", table, f"{table}/seats", battle.blue.invitation)]
    for page in [*pages, browser.post(f"{table}/orders", data={"stands": stand})]:
        assert "&lt;img src=x" in page.text
        assert "<img src=x" not in page.text


def test_a_player_gets_only_their_own_sides_orders(in_process, browser):
    battle = in_process.create_battle("standing-barrage")
    sniper = battle.blue.add_stand("blue", 5, 5, name="Sniper", hidden=True)
    orders = f"{seated(browser, battle.red)}/orders"
    assert browser.post(orders, data={"side": "blue", "stands": sniper}).text == browser.post(orders).text


@pytest.mark.parametrize(("hidden", "words"), [(False, "Play goes on when"), (True, "the other side may play on")])
def test_orders_says_whether_play_waits_for_a_question(in_process, browser, hidden, words):
    battle = in_process.create_battle("spotted-mortar", settings={"opportunity_fire": True})
    watcher = battle.red.add_stand("red", 20, 20, hidden=hidden, profile={"weapons": ["rifles"]})
    mover = battle.blue.add_stand("blue", 14, 14)
    battle.red.do("order", order="hold-fire", stands=[watcher])
    battle.red.do("end_go", rest_of_turn=True)
    battle.blue.do("move", stands=[mover], legs=[{"dx": 8, "dy": 0}])
    assert words in browser.post(f"{seated(browser, battle.red)}/orders").text


def test_a_first_visit_has_missed_what_the_computer_did_while_the_page_loaded(in_process, browser):
    blue = in_process.create_battle("standing-barrage", scenario="the-crossroads", computer={"red": "recruit"}).blue
    wait_until(lambda: blue.view()["to_act"] == ["blue"], "the computer's turn")
    first = next(it["seq"] for it in blue.events() if it["by"] == "red")
    assert f'data-last-seen="{first - 1}"' in browser.get(seated(browser, blue)).text


def test_every_system_has_a_card_with_a_map(in_process, browser):
    home = browser.get("/").text
    assert home.index('data-rules="standing-barrage"') == home.index("data-rules=")
    paths = re.findall(r'src="(/scenarios/([^/]+)/[^/]+/map)"', home)
    assert {rules for _, rules in paths} == {system["id"] for system in in_process.http.get("/api/rules").json()}
    maps = [(rules, ElementTree.fromstring(browser.get(path).text)) for path, rules in paths]
    assert {rules for rules, drawn in maps if drawn.findall("{*}g[@transform]")} == {rules for _, rules in paths}


@pytest.mark.parametrize("path", ["/nowhere", "/scenarios/free/none/map", "/join/never-given"])
def test_a_wrong_address_gets_a_page_with_a_way_home(browser, path):
    page = browser.get(path)
    assert page.status_code == 404
    assert "Home and my battles" in page.text


def test_nobody_sits_as_the_referee_of_a_battle_without_one(browser):
    refused = browser.post("/battles", json={"battle": {"name": "Odd", "rules": "free"}, "seat": "referee"})
    assert refused.status_code == 422
    assert "My battles" not in browser.get("/").text


@pytest.mark.parametrize(
    ("host", "local"),
    [
        ("localhost:8000", True),
        ("127.0.0.1", True),
        ("[::1]:80", True),
        ("0.0.0.0", True),
        ("192.168.1.9", False),
        ("localhost.example", False),
    ],
)
def test_a_link_to_this_computer_is_known_as_such(host, local):
    assert is_local(f"http://{host}/join/token") is local
