"""A database and an export of every format version still open, and replay as they were played."""

import gzip
import json
import tomllib
from contextlib import closing
from random import Random

import pytest
from jsonschema_rs import validator_for

from app.battle.engine.action import FORMAT
from app.battle.model.seats import SEATS
from app.live.battle_cache import BattleCache
from app.live.files.records import read_copy, take_in
from app.live.seat_view import SeatView
from app.present.log_text.log import entries
from app.record import reader
from app.record.verify import verify
from app.rules import registry
from app.rules.catalogue import systems
from app.rules.house import file as house_file
from app.store import battles, uploads
from app.store.db.database import Database
from app.store.db.migrate import migrate
from app.store.holders import Key, SeatHolder
from scripts import export_schema
from scripts.breaking_changes import breaking_changes
from scripts.format_fixtures import FIXTURES, gist
from tests.record.adjourned import kept, play_on
from tests.rules.game import Game, of_type

VERSIONS = range(1, FORMAT + 1)


def fixture(version, name):
    return gzip.decompress((FIXTURES / f"v{version}" / f"{name}.gz").read_bytes())


@pytest.fixture(params=[(version, kind) for version in VERSIONS for kind in ("database", "export")], ids=str)
def open_save(request, tmp_path):
    """Gives a function that opens the save, and gives its room and what was seen when it was played."""
    (version, kind), file = request.param, tmp_path / "old.db"
    if kind == "database":
        file.write_bytes(fixture(version, "database.sqlite"))
    with closing(Database(f"sqlite:///{file}")) as database, closing(BattleCache(database)) as cache:

        def opened():
            migrate(database)
            if kind == "export":
                take_in(database, json.loads(fixture(version, "export.json")))
            with database.reading() as connection:
                (battle,) = battles.every(connection)
            return cache.live_battle(battle.id), json.loads(fixture(version, "seen.json"))

        yield opened


def seat_view(live_battle, seat):
    return SeatView(live_battle, Key(SeatHolder("", live_battle.id, seat, None, True), "token", "", 1))


def assert_replays_as_played(live_battle, seen):
    for seat in SEATS:
        assert len(seen[seat]) > 20
        for seq, then in seen[seat].items():
            assert gist(seat_view(live_battle, seat).view(int(seq)).model_dump(mode="json")) == then, (seat, seq)


def test_an_old_save_replays_as_it_was_played(open_save):
    live_battle, seen = open_save()
    assert_replays_as_played(live_battle, seen)
    told = [words for entry in entries(None, seat_view(live_battle, "red").events_after(0)) for words in entry.words]
    assert "The mill at Étang begins." in told
    with live_battle.database.reading() as connection:
        assert uploads.find(connection, live_battle.id, live_battle.battle.truth.setup.table.picture)


@pytest.mark.parametrize("system", systems())
@pytest.mark.slow
def test_an_adjourned_battle_goes_on_and_its_house_rules_still_read(system):
    saves = [saved[system] for saved in map(kept, VERSIONS) if system in saved]
    assert saves, "Run `python -m tests.record.adjourned`."
    for save in saves:
        g = Game()
        g.log, g.states = [], [None]
        for action in read_copy(save["export"]).actions:
            g.commit(action)
        length = len(g.log)
        play_on(g, Random(0), 8)
        assert len(g.log) > length
        own = tomllib.loads(save["house_rules"])["changes"].get("weapons", {})
        assert set(own) <= set(registry.rulebook(house_file.read(save["house_rules"])).weapons)


@pytest.mark.parametrize("version", VERSIONS)
def test_the_dice_of_an_old_export_still_verify(version):
    record = reader.parse(json.loads(fixture(version, "export.json")))
    assert verify(map(reader.event_of, record.events)).holds


@pytest.mark.slow
def test_changing_a_rules_numbers_leaves_an_old_battle_as_it_was(open_save, monkeypatch):
    def barrage(g):
        fired = g.red.do("fire", weapon="barrage", at=[9, 9], dice=[6])
        return of_type(fired, "shot_landed")[0]["footprints"][0]["shape"]

    running, standard = Game("standing-barrage"), registry._standard
    shape = barrage(running)

    def revised(package):
        numbers = json.loads(json.dumps(standard(package)))
        numbers["weapons"]["barrage"] |= {"shape": {"kind": "circle", "diameter": 30}, "call": 6}
        return numbers

    monkeypatch.setattr(registry, "_standard", revised)
    assert barrage(Game("standing-barrage"))["diameter"] == 30
    assert barrage(running) == shape
    assert_replays_as_played(*open_save())


def test_the_published_schema_is_current():
    assert export_schema.FILE.read_text("utf-8") == export_schema.schema_text(), "run: python -m scripts.export_schema"


def as_route(schema):
    """A route that gives files of this schema, so that two can be compared as APIs are."""
    file = {"content": {"application/json": {"schema": schema}}}
    return {
        "paths": {"/file": {"post": {"operationId": "file", "responses": {"200": file}}}},
        "x-socket": {"path": "", "sent": {}, "received": {}},
        "components": {"schemas": schema["$defs"]},
    }


@pytest.mark.slow
def test_the_format_only_adds_to_the_first():
    first = json.loads(gzip.decompress((FIXTURES / "export-1.schema.json.gz").read_bytes()))
    assert breaking_changes(as_route(first), as_route(json.loads(export_schema.FILE.read_bytes()))) == []


def test_an_export_fits_the_published_schema():
    validator = validator_for(json.loads(export_schema.schema_text()))
    for version in VERSIONS:
        validator.validate(export := json.loads(fixture(version, "export.json")))
    export["events"][-1]["type"] = "tea_taken"
    assert not validator.is_valid(export)
