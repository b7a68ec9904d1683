"""Recovery links."""

import re

import pytest

from app.core.refusal import Refusal
from app.live.seats.recovery import secret_in
from app.store.clock_and_ids import new_secret
from tests.server.helpers import refusal
from tests.server.test_uploads import ROSTER
from tests.support.client import accepted, of_type

SECRET = "0123456789abcdef0123456789abcdef01234567"


class Browser:
    def __init__(self, api):
        self._http, self._cookie = api.http, {"Cookie": f"dangerclose_device={new_secret()}"}

    def ask(self, method, path, **request):
        response = self._http.request(method, path, headers=self._cookie, **request)
        self._http.cookies.clear()
        return response

    def sit(self, seat):
        return accepted(self.ask("POST", seat.invitation, json={}))["address"]

    def save(self, battle, name):
        accepted(self.ask("POST", f"{battle.red.path}/saved-armies?seat=red", json=ROSTER | {"name": name}), 201)
        accepted(self.ask("POST", f"/battles/{battle.id}/red/saved-scenarios", json={"name": name}), 201)
        accepted(self.ask("POST", "/games", json={"name": name}), 201)

    def saved(self, battle):
        armies = {it["name"] for it in accepted(self.ask("GET", f"{battle.red.path}/saved-armies?seat=red"))}
        assert set(re.findall(r"Kept \w+", self.ask("GET", "/saved-scenarios").text)) == armies
        assert set(re.findall(r"Kept \w+", self.ask("GET", "/").text)) == armies
        return armies

    def make_link(self):
        return re.search(r'value="([^"]+)"', self.ask("POST", "/recover/link").text)[1]

    def recover(self, link, **more):
        return self.ask("POST", "/recover", data={"link": link} | more).status_code

    def opens(self, *addresses):
        return [self.ask("GET", address).status_code == 200 for address in addresses]


def test_a_link_brings_back_all_that_any_of_its_browsers_holds_until_it_is_revoked(api):
    old, new, third, late = (Browser(api) for _ in range(4))
    first, second, other = api.create_battle(), api.create_battle(referee=True), api.create_battle()
    as_red = old.sit(first.red)
    old.save(first, "Kept before")
    link = old.make_link()
    assert refusal(old.ask("POST", "/recover/link")) == (409, "not_possible")

    assert [new.recover(link) for _ in range(2)] == [303, 303]
    arrivals = [it["change"] for it in of_type(first.blue.events(), "seat_changed")]
    assert arrivals == ["taken", "device_added"]
    as_referee = new.sit(second.referee)
    new.save(first, "Kept after")
    assert old.saved(first) == new.saved(first) == {"Kept before", "Kept after"}

    its_own = third.sit(other.red)
    third.save(other, "Kept apart")
    assert third.recover(link) == 409 and third.opens(as_red) == [False]
    assert third.recover(link, merge="on") == 303
    assert third.opens(as_red, as_referee, its_own, f"/battles/{first.id}/blue") == [True, True, True, False]

    new.ask("DELETE", "/recover/link")
    assert late.recover(link) == 404 and late.opens(as_red) == [False]
    assert (new.saved(first), third.saved(first)) == ({"Kept before", "Kept after", "Kept apart"}, set())
    assert late.recover(new.make_link()) == 303
    assert late.opens(as_red, as_referee, its_own) == [True, True, False]


def test_a_link_does_not_bring_back_a_seat_that_its_player_was_shut_out_of(api):
    old, new, battle = Browser(api), Browser(api), api.create_battle(referee=True)
    address, link = old.sit(battle.red), old.make_link()
    (player,) = accepted(battle.referee.get("/players"))["players"]
    accepted(battle.referee.post(f"/players/{player['id']}/link"), 201)
    assert new.recover(link) == 303 and new.opens(address) == [False]


@pytest.mark.parametrize(
    "pasted",
    [SECRET, f" <https://old.invalid/recover#{SECRET}>.\n", f"x/recover%23{SECRET[:9]}\r\n {SECRET[9:].upper()}"],
)
def test_a_link_is_read_however_it_was_pasted(pasted):
    assert secret_in(pasted) == SECRET


@pytest.mark.parametrize(("pasted", "why"), [(f"x/recover#{SECRET[:-1]}", "whole"), (f"x/join/{SECRET}", "invitation")])
def test_anything_else_is_told_what_it_is(pasted, why):
    with pytest.raises(Refusal, match=why):
        secret_in(pasted)
