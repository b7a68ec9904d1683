import os

from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient

from app.web.static import PackedFiles


def test_a_script_is_sent_compressed_and_again_only_once_it_changes(tmp_path):
    script = tmp_path / "a.js"
    script.write_text("one")
    client = TestClient(Starlette(routes=[Mount("/", PackedFiles(tmp_path))]))
    first = client.get("/a.js")
    assert (first.text, first.headers["content-encoding"]) == ("one", "gzip")
    known = {"If-None-Match": first.headers["etag"]}
    assert client.get("/a.js", headers=known).status_code == 304
    script.write_text("two")
    os.utime(script, (1, 1))
    assert client.get("/a.js", headers=known).text == "two"
    assert "content-encoding" not in client.get("/a.js", headers={"Accept-Encoding": "identity"}).headers
    script.unlink()
    assert client.get("/a.js").status_code == 404
