"""Craters follow the log, and can be turned off."""

from tests.browser.on_the_table.test_drawing import picture
from tests.browser.table import caught_up, sit
from tests.support.client import of_type
from tests.support.waiting import wait_until


def shell(seat, at, **fields):
    while not of_type(events := seat.do("fire", weapon="barrage", at=at, override=True, **fields), "shot_landed"):
        pass
    return events


def standing(page):
    return [it for it in page.request.get(page.url + "/replay/craters").json() if it["until"] is None]


def test_craters_outlast_the_barrage_and_a_reload_but_not_an_undo_or_a_rewind(server, open_page):
    battle = server.create_battle("standing-barrage", referee=True)
    referee = battle.referee
    page = sit(open_page(), referee)
    grass = picture(page)
    shot = shell(referee, [30, 20], side="red")
    assert standing(page)
    referee.do("undo")
    assert not standing(page)
    referee.do("redo")
    (placed,) = of_type(shot, "template_placed")
    lifted = referee.do("remove_template", template=placed["template"])
    caught_up(page, referee)
    wait_until(lambda: picture(page) != grass, "the craters")
    craters = [(it["x"], it["y"]) for it in standing(page)]
    assert all(abs(complex(x - 30, y - 20)) < 2 for x, y in craters)

    sit(page, referee)
    assert picture(page) != grass
    page.locator("#scars").dispatch_event("click")
    assert picture(page) == grass
    page.locator("#scars").dispatch_event("click")

    referee.do("rewind", action=shot[0]["action"] - 1)
    wait_until(lambda: picture(page) == grass, "the craters to go")
    referee.do("rewind", action=lifted[0]["action"])
    assert [(it["x"], it["y"]) for it in standing(page)] == craters


def test_a_mortar_that_lays_no_template_digs_near_its_target_and_rifles_do_not(server, open_page):
    red = server.create_battle("standing-barrage").red
    firer, target = red.add_stand("red", 20, 30, kind="mortar"), red.add_stand("red", 20, 20)
    page = sit(open_page(), red)
    red.do("fire", weapon="small-arms", firer=firer, target=red.add_stand("red", 22, 24), override=True)
    assert not standing(page)
    red.do("fire", weapon="mortar", firer=firer, target=target, override=True)
    (crater,) = standing(page)
    assert abs(complex(crater["x"] - 20, crater["y"] - 20)) < 2


def test_a_mortar_added_in_mid_battle_digs_at_once(server, open_page):
    red = server.create_battle("standing-barrage").red
    firer, target = red.add_stand("red", 20, 30), red.add_stand("red", 20, 20)
    page = sit(open_page(), red)
    smoke, effect = {"kind": "circle", "diameter": 3}, {"open": [{"least": 6, "removed": True}]}
    stokes = {"procedure": "mortar", "name": "Stokes", "firer": "stand", "shape": smoke, "effect": effect}
    red.do("change_rules", house_rules={"weapons": {"stokes": stokes}})
    caught_up(page, red)
    with page.expect_response(lambda it: "/replay/craters" in it.url) as fetched:
        red.do("fire", weapon="stokes", firer=firer, target=target, override=True)
    assert len(fetched.value.json()) == 1
