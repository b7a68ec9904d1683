from contextlib import closing

import pytest

from app.cli.main import main
from app.store import snapshots, uploads
from app.store.db import backup
from app.store.db.migrate import open_database
from tests.store.playing import everything, playing


@pytest.fixture(params=["to sqlite", pytest.param("to postgres", marks=pytest.mark.slow)])
def empty_url(request, tmp_path):
    if request.param == "to postgres":
        return request.getfixturevalue("postgres").new_database()
    return f"sqlite:///{tmp_path}/restored.db"


def test_a_backup_made_during_play_restores_one_instant_to_either_kind(
    database, database_url, empty_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(backup, "_BATCH", 2)
    monkeypatch.setattr(snapshots, "due", lambda *_: False)
    copy_rows, file = backup._copy_rows, str(tmp_path / "backup.db")
    with playing(database) as battle:
        stand = battle.add(hidden=True)
        battle.do("roll", notation="3d6", id="roll")
        with database.writing() as connection:
            uploads.save(connection, battle.id, uploads.Upload("map", "image/png", bytes(range(256))))
            snapshots.save(connection, battle.id, 3, snapshots.packed(battle.live_battle.battle))
        before = battle.rows()
        with monkeypatch.context() as during:
            during.setattr(backup, "_copy_rows", lambda *args: (battle.move(stand), copy_rows(*args)))
            assert main(["backup", file, "--database", database_url]) == 0
    assert main(["restore", file, "--database", empty_url]) == 0
    with closing(open_database(empty_url)) as restored:
        assert everything(restored) == before != everything(database)


def test_nothing_is_overwritten_and_a_damaged_backup_is_refused(tmp_path, capsys):
    url, file, empty = f"sqlite:///{tmp_path}/battles.db", tmp_path / "backup.db", f"sqlite:///{tmp_path}/empty.db"

    def complaint(*words):
        assert main([*map(str, words)]) == 1
        (line,) = capsys.readouterr().err.splitlines()
        return line

    assert "no database" in complaint("backup", file, "--database", url)
    with closing(open_database(url)) as database, playing(database):
        assert main(["backup", str(file), "--database", url]) == 0
    assert "exists already" in complaint("backup", file, "--database", url)
    assert "Cannot write" in complaint("backup", tmp_path / "nowhere" / "backup.db", "--database", url)
    assert "in use already" in complaint("restore", file, "--database", url)
    assert "Cannot read" in complaint("restore", tmp_path / "absent", "--database", empty)
    whole = file.read_bytes()
    for spoilt in (b"", b"not a database", whole[: len(whole) // 2]):
        file.write_bytes(spoilt)
        assert "damaged" in complaint("restore", file, "--database", empty)
