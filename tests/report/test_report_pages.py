"""The report and My battles, as a browser's requests meet them."""

import io
import re

import httpx
import pytest
from PIL import Image

from app.battle.model.scenario.setup import Surface
from app.present.maps.drawing import pictures_of, sketch
from app.store import uploads
from app.store.db.database import Database
from tests.rules.game import Game, box


@pytest.fixture
def sit(in_process):
    """Gives a browser in that seat, and the address of its table."""

    def seated(seat):
        client = in_process.client()
        return client, client.post(seat.invitation, json={}).json()["address"]

    return seated


def test_a_running_battles_report_and_thumbnail_hold_only_what_the_seat_knows(in_process, sit):
    battle = in_process.create_battle()
    blue, table = sit(battle.blue)
    pages = ("report", "report/file", "thumbnail")
    battle.red.do("next_phase")
    before = [blue.get(f"{table}/{page}").raise_for_status().text for page in pages]
    battle.red.add_stand("red", 5, 5, name="Nightjar", hidden=True)
    battle.red.do("write_note", turn=1, text="Ambush")
    assert [blue.get(f"{table}/{page}").text for page in pages] == before
    assert [blue.get(f"{table}/report?as={seat}").status_code for seat in ("red", "referee")] == [403, 403]
    assert blue.get(table.replace("blue", "red") + "/report").status_code == 401
    battle.red.do("finish", concede=True)
    assert all(secret in blue.get(f"{table}/report").text for secret in ("Nightjar", "Ambush"))
    assert "Nightjar" not in blue.get(f"{table}/report?as=blue").text


def test_a_map_draws_the_victory_zones_that_its_reader_knows(in_process, sit):
    battle = in_process.create_battle()
    zone = {"kind": "reach", "side": "red", "outline": box(0, 0, 10, 10)}
    battle.red.do("set_victory", conditions=[zone | {"name": "the <yard>"}, zone | {"name": "a nest", "secret": True}])
    blue, table = sit(battle.blue)
    report = blue.get(f"{table}/report").text
    assert ">Red to reach the &lt;yard&gt;</text>" in report
    assert "a nest" not in report


def test_a_battle_that_the_dice_ended_names_no_turn_that_was_not_played(in_process, sit):
    battle = in_process.create_battle(dice="entered", turns=6)
    battle.red.do("set_victory", conditions=[{"kind": "diced_end", "from_turn": 1}])
    battle.red.do("next_phase"), battle.red.do("next_phase", dice=[6])
    battle.red.do("finish"), battle.blue.do("finish")
    red, table = sit(battle.red)
    assert re.search(r'id="turn">1</b> <span class="turn-limit">of 1<', red.get(table).text)
    assert "after turn 1" in red.get(f"{table}/report").text
    assert "· turn 1<" in red.get("/").text


def test_a_long_battle_is_read_in_parts_and_downloaded_whole(in_process, sit):
    battle = in_process.create_battle()
    while battle.red.view()["turn"] < 22:
        battle.red.do("next_phase")
    red, table = sit(battle.red)

    def turns(page):
        text = red.get(f"{table}/{page}").raise_for_status().text
        return [int(turn) for turn in re.findall(r'id="turn-(\d+)"', text)], set(re.findall(r"part=(\d+)", text))

    assert turns("report") == (list(range(21)), {"2"})
    assert turns("report?part=2") == turns("report?part=9") == ([21, 22], {"1"})
    assert turns("report/file") == (list(range(23)), set())


def test_a_battle_goes_only_with_the_last_to_leave(in_process, sit):
    battle = in_process.create_battle()
    (red, reds), (blue, blues) = sit(battle.red), sit(battle.blue)
    assert red.delete(blues).status_code == 401
    assert red.delete(reds).status_code == 204
    assert (battle.id in red.get("/").text, battle.id in blue.get("/").text) == (False, True)
    assert battle.spectator.events()[-1]["change"] == "left"
    assert blue.delete(blues).status_code == 204
    assert battle.spectator.get().status_code == 401


def test_a_program_that_plays_by_its_token_keeps_its_battle(in_process, sit):
    battle = in_process.create_battle()
    red, table = sit(battle.red)
    battle.blue.add_stand("blue", 5, 5)
    assert red.delete(table).status_code == 204
    assert len(battle.blue.view()["stands"]) == 1


def test_an_uploaded_map_is_drawn_from_a_small_copy_inside_the_picture(in_process):
    battle, database, picture = in_process.create_battle(), Database(in_process.database), io.BytesIO()
    Image.new("RGB", (900, 600), "olive").save(picture, "PNG")
    with database.writing() as connection:
        uploads.save(connection, battle.id, uploads.Upload("map", "image/png", picture.getvalue()))
    table = Game().table
    table = table.model_copy(update={"setup": table.setup.replace(table=Surface(picture="map"))})
    assert '<image href="data:image/webp;base64,' in sketch(table, pictures_of(database, battle.id, 300))
    assert "<image" not in sketch(table, pictures_of(database, in_process.create_battle().id, 300))
    database.engine.dispose()


def test_a_shared_replay_leads_to_a_report_that_cannot_be_written_on(in_process, sit):
    battle = in_process.create_battle()
    red, table = sit(battle.red)
    battle.blue.do("finish", concede=True)
    assert all(f'href="{table}/report"' in red.get(table + page).text for page in ("", "/replay"))
    assert f'href="{table}/report"' in red.post(f"{table}/orders").text
    link = (
        in_process.http.put(f"{battle.blue.path}/share", headers=battle.blue.headers).raise_for_status().json()["link"]
    )
    path = httpx.URL(link).path
    assert f'href="{path}/report"' in in_process.http.get(path).text
    report = in_process.http.get(f"{path}/report").raise_for_status().text
    assert (f'href="{path}?at=1&amp;as=referee"' in report, "<form" in report) == (True, False)
    assert "attachment" in in_process.http.get(f"{path}/report/file").headers["Content-Disposition"]


def test_a_long_report_shows_its_progress_once_and_then_the_same_report(in_process, sit, monkeypatch):
    monkeypatch.setattr("app.present.report.report._LONG", 3)
    monkeypatch.setattr("app.present.report.report._ACTIONS_A_STEP", 2)
    battle = in_process.create_battle()
    red, table = sit(battle.red)
    for _ in range(4):
        battle.blue.do("roll", notation="d6")
    first, second = (red.get(f"{table}/report").raise_for_status().text for _ in range(2))
    shares = [float(it) for it in re.findall(r'<progress value="([\d.]+)"', first)]
    assert len(shares) > 2 and shares == sorted({0, *shares, 1})
    assert re.sub(r'<div class="report-progress">.*?</div>', "", first, flags=re.DOTALL) == second
