import asyncio
import os

import httpx
from starlette.applications import Starlette
from starlette.routing import Mount

from app.web.static import PackedFiles


def test_a_script_is_sent_compressed_and_again_only_once_it_changes(tmp_path):
    transport = httpx.ASGITransport(Starlette(routes=[Mount("/", PackedFiles(tmp_path))]))

    def fetch(headers=None):
        return asyncio.run(httpx.AsyncClient(transport=transport).get("http://localhost/a.js", headers=headers))

    script = tmp_path / "a.js"
    script.write_text("one")
    first = fetch()
    assert (first.text, first.headers["content-encoding"]) == ("one", "gzip")
    known = {"If-None-Match": first.headers["etag"]}
    assert fetch(known).status_code == 304
    script.write_text("two")
    os.utime(script, (1, 1))
    assert fetch(known).text == "two"
    assert "content-encoding" not in fetch({"Accept-Encoding": "identity"}).headers
    script.unlink()
    assert fetch().status_code == 404
