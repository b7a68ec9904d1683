"""A browser comes back to a database of each released revision, with its old cookie, and finds all that it stored."""

import gzip
import json

import pytest

from app.battle.engine.action import FORMAT
from app.store.schema import REVISION
from scripts.format_fixtures import gist
from tests.record.kept_database import DATABASES, Browser
from tests.support.client import accepted, of_type
from tests.support.in_process import InProcess

REVISIONS = sorted({REVISION, *(path.name.partition(".")[0] for path in DATABASES.iterdir())})


def fixture(revision, kind):
    return gzip.decompress((DATABASES / f"{revision}.{kind}.gz").read_bytes())


@pytest.fixture(params=REVISIONS)
def upgraded(request, tmp_path):
    kept = json.loads(fixture(request.param, "json"))
    (tmp_path / "battles.db").write_bytes(fixture(request.param, "sqlite"))
    with InProcess(tmp_path) as server:
        yield Browser(server.http, kept["battle"]), kept


def models_of(review):
    return [(unit["name"], it["count"], it["base"]) for unit in review["roster"]["units"] for it in unit["groups"]]


def check_unchanged(browser, kept):
    for seat, route, then in kept["answers"]:
        now = accepted(browser.get(seat, browser.api + route))
        part = {"": gist, "/export": dict}.get(route, models_of)
        assert part(now) == part(then), (seat, route)
    for address in kept["pictures"]:
        assert browser.get("blue", address).headers["content-type"].startswith("image/")
    for address, words in (kept["pages"] | {"/saved-scenarios": "The mill", "/": "Test battle"}).items():
        assert words in browser.get("red", address).text


def check_scenario_starts(browser, kept):
    table = browser.post("referee", f"/saved-scenarios/{kept['scenario']}", json={"seat": "referee"})["address"]
    api = f"/api/battles/{table.split('/')[2]}"
    view = accepted(browser.get("referee", api))
    assert [it["name"] for it in view["stands"] if it["hidden"]] == ["Nightjar"]
    assert browser.get("referee", f"{api}/pictures/{view['setup']['table']['picture']}").is_success


def check_play_goes_on(browser):
    (request,) = accepted(browser.get("referee", browser.api))["prompts"]
    browser.do("referee", "answer", prompt=request["id"], value=True)
    (call,) = accepted(browser.get("red", browser.api))["prompts"]
    browser.do("red", "answer", prompt=call["id"], value=[6], dice=[6])
    export = accepted(browser.get("red", f"{browser.api}/export"))
    assert (len(of_type(export["events"], "shot_landed")), export["version"]) == (2, FORMAT)


@pytest.mark.slow
def test_everything_is_there_and_play_goes_on(upgraded):
    browser, kept = upgraded
    check_unchanged(browser, kept)
    check_scenario_starts(browser, kept)
    check_play_goes_on(browser)


@pytest.mark.slow
@pytest.mark.parametrize("upgraded", ["0001"], indirect=True)
def test_the_format_of_an_export_does_not_tell_of_a_secret_since_the_upgrade(upgraded):
    browser, _ = upgraded
    before = browser.get("red", f"{browser.api}/export").content
    browser.do("referee", "roll", notation="d6", private=True, dice=[3])
    assert browser.get("red", f"{browser.api}/export").content == before
    assert accepted(browser.get("referee", f"{browser.api}/export"))["version"] == FORMAT
