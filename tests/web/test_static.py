import asyncio

import httpx
from starlette.applications import Starlette
from starlette.routing import Mount

from app.web.static import StaticFiles


def edition(folder, script):
    (folder / "a.js").write_text(script)
    return StaticFiles(folder)


def fetch(files, path, method="GET", **options):
    client = httpx.AsyncClient(transport=httpx.ASGITransport(Starlette(routes=[Mount("/static", files)])))
    return asyncio.run(client.request(method, f"http://localhost{path}", **options))


def test_a_script_is_sent_compressed_and_is_kept_until_an_upgrade_changes_its_address(tmp_path):
    old, same, new = edition(tmp_path, "one"), edition(tmp_path, "one"), edition(tmp_path, "two")
    assert old.address == same.address != new.address
    first = fetch(old, f"{old.address}/a.js")
    assert (first.text, first.headers["content-encoding"]) == ("one", "gzip")
    assert "immutable" in first.headers["cache-control"]
    plain = fetch(new, f"{new.address}/a.js", headers={"Accept-Encoding": "identity"})
    assert (plain.text, plain.headers.get("content-encoding")) == ("two", None)


def test_a_page_from_before_an_upgrade_is_answered_but_keeps_nothing(tmp_path):
    old, new = edition(tmp_path, "one"), edition(tmp_path, "two")
    for address in (old.address, "/static"):
        answer = fetch(new, f"{address}/a.js")
        assert (answer.text, answer.headers["cache-control"]) == ("two", "no-cache")


def test_only_the_folders_own_files_can_be_read(tmp_path):
    (tmp_path / "outside.js").write_text("secret")
    (folder := tmp_path / "static").mkdir()
    files = edition(folder, "one")
    for name in ("b.js", "%2e%2e/outside.js", "", "a.js%0a"):
        assert fetch(files, f"{files.address}/{name}").status_code == 404
    assert fetch(files, f"{files.address}/a.js", "POST").status_code == 405


def test_comments_are_left_out_and_the_code_stays_on_its_lines(tmp_path):
    files = edition(tmp_path, '/**\n * A.\n */\nconst a = "//x/*";\n  // B.\n  /** @type {C} */ (c).d = "*/";\n')
    assert fetch(files, "/static/a.js").text == '\n\n\nconst a = "//x/*";\n\n (c).d = "*/";\n'
