"""Export and import, over HTTP and on the command line."""

import base64
import gzip
import io
import json
import sqlite3
from contextlib import closing

import pytest
from PIL import Image

from app.battle.engine.action import FORMAT
from app.core.refusal import Refusal
from app.live.files import records
from app.live.files.export_file import read_export
from app.record.checksum import checksum
from app.web.pages.home import import_battle
from scripts.format_fixtures import FIXTURES
from tests.support.client import accepted, of_type
from tests.support.server import dangerclose

EXPORT = gzip.decompress((FIXTURES / "v1" / "export.json.gz").read_bytes())


def edited(change, seal=True):
    document = json.loads(EXPORT)
    change(document)
    return json.dumps(document | {"checksum": checksum(document)} if seal else document).encode()


def first_stand(document):
    return of_type(document["events"], "stands_added")[0]["stands"][0]


def barrage(document):
    return document["events"][0]["rules"]["data"]["weapons"]["barrage"]


def drop_the_ending(document):
    document["actions"].pop()
    for name in ("events", "cut_events"):
        document[name] = [it for it in document[name] if it["action"] <= len(document["actions"])]


def battles_in(server):
    with closing(sqlite3.connect(server.database.removeprefix("sqlite:///"))) as connection:
        return connection.execute("SELECT count(*) FROM battles").fetchone()[0]


@pytest.mark.slow
def test_a_battle_comes_back_whole_with_its_rules_and_picture(server):
    original = json.loads(EXPORT)
    response = server.import_battle(original).red.get("/export")
    again = accepted(response)
    assert "The%20mill%20at%20%C3%89tang.dangerclose.json" in response.headers["content-disposition"]
    assert [(it["type"], it["time"]) for it in again["events"]] == [
        (it["type"], it["time"]) for it in original["events"]
    ]
    assert again["events"][0]["rules"] == original["events"][0]["rules"]
    (picture,) = again["pictures"]
    assert (picture["id"], Image.open(io.BytesIO(base64.b64decode(picture["data"]))).size) == ("map", (36, 24))


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True).replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.decode().encode("utf-16"),
        lambda text: text.replace(b".0,", b","),
    ],
)
def test_a_file_that_was_only_saved_again_is_not_taken_for_edited(resave):
    assert records.read_copy(read_export(resave(EXPORT))).table.stands


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (b"", "empty"),
        (EXPORT[:-1], "cut off"),
        (EXPORT[: EXPORT.index("É".encode()) + 1], "cut off"),
        (gzip.compress(EXPORT), "Unpack it"),
        (b'{"roster": []}', "not a battle"),
        (edited(lambda it: first_stand(it).update(x=14), seal=False), "checksum"),
        (edited(lambda it: it["events"][0].update(time="noon")), "time: Text is in the wrong form"),
        (edited(lambda it: first_stand(it).update(name="a\nb")), "name: Text holds a line break"),
        (b'{"pictures": [' + b"0," * 500_000 + b"0]}", "at most 500,000 items"),
        (edited(drop_the_ending, seal=False), "checksum"),
        (edited(lambda it: it.update(version=FORMAT + 1, novelty=True)), "newer release"),
        (edited(lambda it: first_stand(it).update(profile={"quality": "high"})), "uality"),
        (edited(lambda it: of_type(it["events"], "dice_rolled")[0].update(faces=[7])), "faces that its dice"),
        (edited(lambda it: of_type(it["events"], "dice_rolled")[0].update(kept=[4])), "did not throw"),
        (edited(lambda it: it["pictures"][0].update(data=base64.b64encode(b"<svg/>").decode())), "Picture map"),
        (edited(lambda it: barrage(it).update(shape={"kind": "circle", "diameter": 5000})), "from 0 to 100"),
        (edited(lambda it: it["pictures"][0].update(data="!")), "Picture map"),
        (edited(lambda it: it["pictures"][0].update(id="stowaway")), "nothing in the battle"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_reason(file, reason):
    with pytest.raises(Refusal, match=reason) as refused:
        records.read_copy(read_export(file))
    assert refused.value.code == "malformed"


@pytest.mark.slow
@pytest.mark.parametrize("address", ["/api/battles/import", "/battles/import?seat=red"])
def test_a_refused_file_writes_nothing(server, address):
    before, file = battles_in(server), edited(lambda it: it["pictures"][0].update(data="!"))
    assert "Picture map" in accepted(server.http.post(address, content=file), 422)["message"]
    assert battles_in(server) == before


def test_an_action_larger_than_a_command_may_make_needs_any_size(monkeypatch):
    monkeypatch.setattr(records, "MAX_ACTION_BYTES", 1000)
    with pytest.raises(Refusal, match=r"Action 1 .* --any-size"):
        records.read_copy(json.loads(EXPORT))
    assert records.read_copy(json.loads(EXPORT), any_size=True).actions


def test_pictures_have_one_allowance_between_them(monkeypatch):
    monkeypatch.setattr(records, "MAX_MEGAPIXELS", 0.0005)
    with pytest.raises(Refusal, match="million pixels"):
        records.read_copy(json.loads(EXPORT))
    assert records.read_copy(json.loads(EXPORT), any_size=True).prepared.files


def test_a_picture_larger_than_any_that_was_ever_kept_is_refused_undecoded():
    file = io.BytesIO()
    Image.new("1", (5000, 5000)).save(file, "PNG")
    swollen = edited(lambda it: it["pictures"][0].update(data=base64.b64encode(file.getvalue()).decode()))
    with pytest.raises(Refusal, match="17 megapixels"):
        records.read_copy(json.loads(swollen))


@pytest.mark.slow
def test_the_host_can_import_a_battle_of_any_size(tmp_path):
    file = tmp_path / "campaign.json"
    file.write_bytes(EXPORT.ljust(65 * 2**20))
    imported = dangerclose("import", file, "--any-size", "--database", f"sqlite:///{tmp_path}/cli.db")
    assert imported.stdout.count("/join/") == 4, imported.stderr


@pytest.mark.slow
def test_the_command_line_imports_exports_and_verifies(tmp_path):
    first, second, database = tmp_path / "first.json", tmp_path / "second.json", f"sqlite:///{tmp_path}/cli.db"
    first.write_bytes(EXPORT)
    imported = dangerclose("import", first, "--database", database)
    assert imported.stdout.count("http://127.0.0.1:8000/join/") == 4, imported.stderr
    assert "another address" in imported.stderr
    assert dangerclose("export", imported.stdout.split()[1], second, "--database", database).returncode == 0
    assert second.stat().st_mode & 0o077 == 0
    verified = dangerclose("verify", second)
    assert (verified.returncode, "rolls match" in verified.stdout) == (0, True)


@pytest.mark.slow
def test_the_command_line_refuses_an_oversized_or_edited_file_and_makes_no_database(tmp_path):
    file, database = tmp_path / "battle.json", tmp_path / "cli.db"
    with file.open("wb") as sparse:
        sparse.truncate(65 * 2**20)
    assert "at most 64 MB" in dangerclose("import", file, "--database", f"sqlite:///{database}").stderr
    file.write_bytes(edited(lambda it: first_stand(it).update(x=14), seal=False))
    for command in (["import", file, "--database", f"sqlite:///{database}"], ["verify", file]):
        refused = dangerclose(*command)
        assert (refused.returncode, "checksum" in refused.stderr, "Traceback" in refused.stderr) == (1, True, False)
    assert not database.exists()


def test_an_import_tells_how_far_it_has_got(in_process, monkeypatch):
    shares = []

    def prepare(data, progress):
        def note(share):
            with progress.open("a") as file:
                print(share, file=file)
            shares.append(import_battle.import_progress("mine"))

        assert import_battle.import_progress("mine") is None
        return records.read_copy(read_export(data), progress=note).prepared

    monkeypatch.setattr(records, "_ACTIONS_A_STEP", 2)
    monkeypatch.setattr(import_battle, "prepare_in_sandbox", prepare)
    accepted(in_process.http.post("/battles/import?seat=red&ticket=mine", content=EXPORT), 201)
    assert len(shares) > 2 and shares == sorted(set(shares)) and shares[0] == 0 and shares[-1] <= 1
    assert in_process.http.get("/import-progress/mine").json() is None
