"""A browser's own games, and the battles and scenarios that are made with them."""

import re
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from app.live.files import scenario_files
from app.rules.games import file
from app.store.clock_and_ids import new_secret
from app.store.db import backup
from app.store.db.migrate import open_database
from app.store.saved import games
from tests.support.client import Battle, accepted

V1 = (Path(__file__).parents[1] / "record/fixtures/games/v1.toml").read_text("utf-8")


@pytest.fixture
def browser(in_process):
    def browser():
        cookie = {"Cookie": f"dangerclose_device={new_secret()}"}

        def ask(method, path, **request):
            response = in_process.http.request(method, path, headers=cookie, **request)
            in_process.http.cookies.clear()
            return response

        return ask

    return browser


def imported(ask, text=V1):
    return accepted(ask("POST", "/games/import", content=text), 201)["id"]


def edits(**changes):
    opened = {key: it for key, it in file.read(V1).data.items() if key not in ("id", "family", "house")}
    return {"opened": opened, "draft": opened | changes}


def test_a_game_is_its_browsers_alone_and_a_mistake_saves_nothing(browser):
    ask, stranger = browser(), browser()
    game = f"/games/{imported(ask)}"
    saved = ask("GET", f"{game}/file").text
    assert [stranger("GET", game + it).status_code for it in ("", "/edit", "/file")] == [404] * 3
    assert stranger("POST", f"{game}/save", json=edits(name="Taken")).status_code == 404
    stranger("DELETE", game)

    broken = edits(name="Changed", stats={})
    assert accepted(ask("POST", f"{game}/review", json=broken))["faults"][0]["path"] == "attacks.attack.attacks"
    assert ask("POST", f"{game}/save", json=broken).status_code == 422
    assert ask("POST", "/games/import", content=V1.replace("lost = 25", "lost = 250")).status_code == 422
    assert ask("GET", f"{game}/file").text == saved
    assert ask("GET", "/").text.count("data-own-game=") == 1

    accepted(ask("POST", f"{game}/save", json=edits(name="<b>Changed</b>")))
    assert accepted(ask("POST", f"{game}/review", json=edits()))["outdated"]
    assert all("<b>Changed" not in ask("GET", it).text for it in ("/", game, f"{game}/edit"))


def test_a_battle_and_its_scenario_keep_their_own_copy(browser):
    ask = browser()
    game = imported(ask)
    start = {"battle": {"name": "Dawn", "rules": "free", "scenario": "open-ground"}, "saved_game": game}
    table = accepted(ask("POST", "/battles", json=start), 201)["address"]
    accepted(ask("POST", f"/games/{game}/save", json=edits(name="Second edition", tests={})))
    assert ask("DELETE", f"/games/{game}").status_code == 204

    reference = ask("GET", f"{table}/rules").text
    assert "<h1>Marsh Raiders</h1>" in reference
    assert "Nerve" in reference
    assert re.findall("<mark.*", reference.partition('class="book"')[2]) == []
    assert "· Marsh Raiders ·" in ask("GET", "/").text

    scenario = accepted(ask("POST", f"{table}/saved-scenarios", json={"name": "Dawn"}), 201)["id"]
    assert "Marsh Raiders" in ask("GET", "/saved-scenarios").text
    written = ask("GET", f"/saved-scenarios/{scenario}/file")
    assert "house_rules" not in tomllib.loads(written.text)
    again = scenario_files.read_file(written.content)
    assert again.saved.rules == "Marsh Raiders"
    assert tomllib.loads(scenario_files.as_file(again.saved, again.export).decode())["game"] == file.read(V1).game


def test_stands_fire_by_the_games_stats_and_house_rules_go_back_to_the_game(in_process):
    new = {"name": "Dawn", "rules": "free", "game": file.read(V1).game, "dice": "entered"}
    battle = Battle(in_process, accepted(in_process.http.post("/api/battles", json=new), 201))
    firer = battle.red.add_stand("red", 10, 30, profile={"skill": 2})
    target = battle.blue.add_stand("blue", 10, 10, profile={"toughness": 6})

    def chance():
        return battle.red.preview("fire", weapon="shoot", firer=firer, target=target)["odds"][target]["removed"]

    assert chance() == pytest.approx(5 / 6 * 1 / 6 * 2 / 3)
    battle.red.do("change_rules", house_rules={"stats": {"save": {"default": 2}}})
    assert chance() == pytest.approx(5 / 6 * 1 / 6 * 1 / 6)
    battle.red.do("change_rules", reset=True)
    battle.red.do("fire", weapon="shoot", firer=firer, target=target, dice=[2, 6, 4])
    assert battle.blue.stand(target)["removed"]


def test_a_backup_holds_the_games(tmp_path):
    game = file.read(V1).game
    with closing(open_database(tmp_path / "old.db")) as old, closing(open_database(tmp_path / "new.db")) as new:
        with old.writing() as connection:
            game_id = games.add(connection, "a browser", game)
        backup.back_up(old, tmp_path / "backup.db")
        backup.restore(tmp_path / "backup.db", new)
        with new.reading() as connection:
            assert games.load(connection, "a browser", game_id) == game


def test_an_imported_list_gives_the_games_stats(in_process):
    new = {"name": "Dawn", "rules": "free", "game": file.read(V1).game}
    battle = Battle(in_process, accepted(in_process.http.post("/api/battles", json=new), 201))
    read = accepted(battle.red.post("/uploads", content="Unit,Models,Skill,Toughness\nReed cutters,1,2,3\n"))
    accepted(battle.red.post("/armies", json={"side": "red", "roster": read["roster"]}))
    (firer,) = battle.red.view()["stands"]
    target = battle.blue.add_stand("blue", firer["x"], firer["y"] - 20)
    odds = battle.red.preview("fire", weapon="shoot", firer=firer["id"], target=target)["odds"]
    assert odds[target]["removed"] == pytest.approx(5 / 6 * 1 / 2 * 2 / 3)
