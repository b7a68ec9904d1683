"""The scenario file: what it holds, what is refused, and that every saved scenario becomes one."""

import json
import lzma
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from app.battle.engine.state import apply
from app.core.refusal import Refusal
from app.live.branches import scenario_table, start_scenario
from app.live.files import scenario_files
from app.record.format import Record
from app.rules.catalogue import rulebook, systems
from app.rules.scenarios.from_table import scenario_of
from app.rules.scenarios.scenario import read_scenario, scenarios, write_scenario
from app.rules.scenarios.start import first_action, first_action_of_file
from app.store import log
from app.store.db.migrate import open_database
from app.store.saved.scenarios import Saved
from tests.rules.game import Game, disc
from tests.support.client import accepted

FIXTURES = Path(__file__).parent / "fixtures" / "scenarios"
V1 = (FIXTURES / "v1.toml").read_bytes()
# One for each system, as the first release stored them.
OLD = json.loads(lzma.decompress((FIXTURES / "saved-as-exports.json.xz").read_bytes()))
START = {"key": "key", "seed": "seed", "time": "2030-01-01T00:00:00Z"}


def tables(data):
    return apply(None, first_action_of_file(data, **START)).tables


def gist(table):
    """All of a table, but for the ids that a file does not keep and the battle's own copy of the standard rules."""
    whole = table.model_dump(mode="json", exclude={"rules": True, "setup": {"seed_hash", "referee"}})
    for name in ("script", "victory"):
        whole[name] = sorted(json.dumps(it | {"id": ""}, sort_keys=True) for it in whole[name].values())
    return whole


def through_a_file(table):
    return tables(write_scenario(scenario_of(table, "", {})))["referee"]


def test_version_1_is_read_whole():
    seen = tables(V1)
    truth = seen["referee"]
    assert (truth.setup.name, truth.setup.turns, truth.setup.table.scale.per_inch) == ("The mill at Sèvres", 4, 25)
    assert (truth.rules.settings["batteries"], rulebook(truth.rules).mines.open[0].least) == (1, 3)
    assert [it.name for it in seen["blue"].stands.values()] == ["Rifles 1", "Rifles 2", "Rifles 3", "Sentry"]
    assert {seat: [it.kind for it in table.script.values()] for seat, table in seen.items()} == {
        "red": ["briefing", "reinforcement", "fire"],
        "blue": ["briefing"],
        "spectator": [],
        "referee": ["briefing", "briefing", "reinforcement", "event", "fire"],
    }
    assert [it.condition.points for it in truth.victory.values()] == [2]


def test_the_same_file_and_randomness_give_the_same_first_action():
    assert first_action_of_file(V1, **START) == first_action_of_file(V1, **START)


def test_a_file_saved_on_windows_is_the_same_scenario():
    assert read_scenario(b"\xef\xbb\xbf" + V1.replace(b"\n", b"\r\n")) == read_scenario(V1)


@pytest.mark.parametrize("system", systems())
def test_every_ready_scenario_comes_through_a_file_unchanged(system):
    for scenario in scenarios(system).values():
        assert scenario.system == system
        table = apply(None, first_action(scenario, **START)).truth
        again = through_a_file(table)
        assert (gist(again), again.rules) == (gist(table), table.rules)


@pytest.mark.parametrize("double_blind", [False, True])
def test_a_battle_under_way_comes_through_a_file_unchanged(double_blind):
    g = Game("standing-barrage", "server", scenario="the-crossroads", referee=True, double_blind=double_blind)
    g.referee.do("set_reinforcement", side="red", name="Late", stands=["A Platoon"], turn=1, roll=6, edge="west")
    g.referee.do("set_event", turn=1, to="blue", text='Say "no"\n\\ twice')
    g.referee.do("set_planned_fire", side="blue", turn=5, x=3, y=4, weapon="barrage")
    elite = {"name": "Elite", "base": disc(), "x": 2, "y": 2, "datasheet": "sheet"}
    g.red.do("add_stands", side="red", stands=[elite], datasheets={"sheet": {"keywords": ["Veteran"]}})
    g.red.place({"kind": "circle", "diameter": 3}, 9, 9, hidden=True)
    g.red.add(1, 1, profile={"note": None})
    while g.table.clock.turn < 2:
        g.referee.do("next_phase")
    g.red.do("set_score", side="red", score=2)
    assert gist(through_a_file(g.table)) == gist(g.table)


def test_a_sides_commands_come_through_a_file():
    command = b'[[commands]]\nside = "red"\nname = "Left"\nstands = ["A Platoon"]\n'
    table = through_a_file(tables(V1 + command)["referee"])
    assert [(it.name, len(it.stands)) for it in table.script.values() if it.kind == "detachment"] == [("Left", 3)]
    with pytest.raises(Refusal, match="already part of “Left”"):
        tables(V1 + command + command.replace(b"Left", b"Right"))


def test_a_script_that_names_deleted_things_still_makes_a_sound_file():
    g = Game(referee=True)
    gone, kept = g.red.add(1, 1), g.red.add(3, 3)
    g.referee.do("set_reinforcement", side="red", name="Both", stands=[gone, kept], turn=2, edge="west")
    g.referee.do("set_event", turn=2, effects=[{"do": "reveal", "stands": [gone]}])
    g.referee.do("delete_stands", stands=[gone])
    assert [it.stands for it in through_a_file(g.table).script.values()] == [(kept,)]


@pytest.mark.parametrize("system", OLD)
def test_a_scenario_saved_by_the_first_release_downloads_and_imports(system):
    export = json.dumps(OLD[system]).encode()
    old = scenario_table(Record.model_validate_json(export), "referee")
    imported = scenario_files.read_file(scenario_files.as_file(Saved("id", "Old", system, "Go.", "then"), export))
    record = Record.model_validate_json(imported.export)
    new = scenario_table(record, "referee")
    assert gist(new) == gist(old) and old.stands
    assert rulebook(new.rules).mines.open[0].least == 3
    assert new.rules.settings.items() >= old.rules.settings.items()
    assert [it.id for it in record.pictures] == [it["id"] for it in OLD[system]["pictures"]]


MISTAKES = [
    (b"version = 1", b"version = 2", "version 2, from a newer release"),
    (b"version = 1", b'version = "1"', "version: This must be a whole number"),
    (b"dangerclose-scenario", b"dangerclose-house-rules", "not a Danger Close scenario"),
    (b'system = "standing-barrage"', b'system = "chess"', "system: There is no rule system “chess”"),
    (b"turns = 4", b"turns = four", "line 7"),
    (b"turns = 4", b"turns = 2030-01-01", "turns: This must be a plain number"),
    (b"turns = 4", b"truns = 4", "truns: A scenario has no such part."),
    (b"count = 3", b"count = 0", "units 1 (“A Platoon”) › stands 1 (“Rifles”) › count: This must be at least 1."),
    (b"count = 3", b"count = 4999", "at most 5,000 stands"),
    (b"at = [18, 21]", b"at = [18, nan]", "units 1 (“A Platoon”) › at 2: This must be a plain number"),
    (b"at = [18, 21]", b"at = [18, 21]\nfacing = true", "units 1 (“A Platoon”) › facing: This must be a number."),
    (b"width = 25, depth = 40", b"width = 25", "units 2 (“Tank troop”) › base › depth: This is needed."),
    (b"at = [24, 6], ", b"", "terrain 2 (“Mill”): Give one of"),
    (b"path = [[18, 9], [18, 15]]", b"path = [[18, 9], [18, 9]]", "terrain 1 (“Bridge”): "),
    (b"path = [[18, 9], [18, 15]]", b"outline = [[0, 0], [4, 4], [4, 0], [0, 4]]", "terrain 1 (“Bridge”)"),
    (b"batteries = 1", b"battery = 1", "settings: There is no setting “battery”"),
    (b"least = 3", b'least = "3"', "house_rules: mines.open.0.least: This must be a whole number."),
    (b'["Tank troop"]', b'["Tanks"]', "reinforcements 1 (“Tank troop”) › stands: Red has no unit or stand called"),
    (b'terrain = ["Bridge"]', b'terrain = ["Ford"]', "events 1 › effects 1 › terrain: There is no terrain called"),
    (b"smoke = 1", b'phase = "tea"', "planned_fire 1 (“Smoke screen”) › phase: These rules have no phase"),
    (b'objectives = ["Mill"]', b'objectives = ["Barn"]', "victory 1: "),
    (b"facing = 180", b'aboard = "nobody"', "stands 1 (“Sentry”): It is aboard “nobody”"),
    (b"facing = 180", b'profile = { move = "far" }', "stands 1 (“Sentry”): "),
    (b'picture = "sentry"', b'picture = "guard"', "stands 1 (“Sentry”) › picture: There is no picture “guard”"),
    (b'picture = "sentry"', b"", "pictures: Nothing shows the picture “sentry”"),
    (b"sentry = 'iVBOR", b"sentry = 'AAAAA", "Picture sentry in the file is unsound"),
    ("è".encode(), b"\xe8", "Line 4 is not UTF-8"),
    (V1, b" \n", "The file is empty."),
    (V1, b'{"format": "dangerclose-battle"}', "use “Import a battle”"),
    (b"turns = 4", b"turns = " + b"[" * 5000 + b"]" * 5000, "nested too deeply"),
]


@pytest.mark.parametrize(("right", "wrong", "words"), MISTAKES, ids=[words for *_, words in MISTAKES])
def test_a_mistake_is_reported_with_its_place(right, wrong, words):
    with pytest.raises(Refusal) as caught:
        scenario_files.read_file(V1.replace(right, wrong))
    assert words in caught.value.message


def test_a_download_that_is_cut_off_between_two_lines_is_refused():
    whole = write_scenario(read_scenario(V1))
    with pytest.raises(Refusal, match="cut off"):
        read_scenario(whole[: whole.index(b"[pictures]")])


@pytest.mark.slow
def test_a_file_goes_from_one_browser_to_another_and_a_bad_one_saves_nothing(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        assert client.post("/saved-scenarios/import", content=V1[:-20] + b"'").status_code == 422
        assert not client.get("/saved-scenarios").text.strip()
        first = accepted(client.post("/saved-scenarios/import", content=V1), 201)["id"]
        download = client.get(f"/saved-scenarios/{first}/file").content
        client.cookies.clear()
        assert client.get(f"/saved-scenarios/{first}/file").status_code == 404
        second = accepted(client.post("/saved-scenarios/import", content=download), 201)["id"]
        battle = accepted(client.post(f"/saved-scenarios/{second}", json={"seat": "blue"}), 201)["address"].split("/")[
            2
        ]
        view = accepted(client.get(f"/api/battles/{battle}?seat=blue"))
        assert [it["text"] for it in view["script"]] == ["Hold until dusk."]
        assert client.get(f"/api/battles/{battle}/pictures/sentry?seat=blue").status_code == 200


def test_a_scenario_starts_with_the_home_pages_settings_unless_it_gives_its_own(tmp_path):
    imported = scenario_files.read_file(V1.replace(b"batteries = 1", b"batteries = 1, unit_morale = false"))
    chosen = []
    with closing(open_database(f"sqlite:///{tmp_path / 'battles.db'}")) as database:
        for export in (imported.export, json.dumps(OLD["standing-barrage"]).encode()):
            created = start_scenario(database, imported.saved, export, referee=False)
            with database.reading() as connection:
                settings = apply(None, next(log.read(connection, created.id))).truth.rules.settings
            chosen.append([settings[it] for it in ("terrain_effects", "unit_morale", "opportunity_fire")])
    assert chosen == [[True, False, True], [True, True, True]]
