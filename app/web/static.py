"""Scripts, style sheets and icons. A page asks for many small ones, so a browser is let keep them for good.

Their addresses start with the edition, a digest of them all. An upgrade changes it, so old and new are never mixed.
"""

import gzip
import hashlib
import re
from functools import cache, cached_property
from pathlib import Path

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from app.settings import bundled

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_ADDRESS = re.compile(r".*?/static/(?:(?P<edition>[0-9a-f]{12})/)?(?P<name>.*)", re.DOTALL)
_COMMENT_STARTING_A_LINE = re.compile(rb"^[ \t]*(?:/\*.*?\*/|//[^\n]*)", re.MULTILINE | re.DOTALL)


class _File:
    def __init__(self, path: Path) -> None:
        self.media_type = _TYPES[path.suffix]
        self.body = path.read_bytes()
        if path.suffix == ".js" and not path.name.endswith(".min.js"):
            # Types and reasons are a quarter of the scripts' weight. The lines stay, so errors name the right one.
            self.body = _COMMENT_STARTING_A_LINE.sub(lambda comment: b"\n" * comment[0].count(b"\n"), self.body)

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


class StaticFiles:
    """Reads its folder once, so that an edition's address gives the same bytes for as long as the server runs."""

    def __init__(self, folder: Path) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES and not path.name.startswith("."))
        self._files = {path.relative_to(folder).as_posix(): _File(path) for path in paths}
        everything = b"\0".join(name.encode() + b"\0" + file.body for name, file in self._files.items())
        self._edition = hashlib.blake2b(everything, digest_size=6).hexdigest()
        self.address = f"/static/{self._edition}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        asked = _ADDRESS.fullmatch(scope["path"])
        if not asked or not (file := self._files.get(asked["name"])):
            raise HTTPException(404)
        if scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(405, headers={"Allow": "GET, HEAD"})
        # A page left open through an upgrade still asks for its own edition. It gets this one, but not to keep.
        caching = "max-age=31536000, immutable" if asked["edition"] == self._edition else "no-cache"
        headers, body = {"Cache-Control": caching, "Vary": "Accept-Encoding"}, file.body
        if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            headers["Content-Encoding"], body = "gzip", file.compressed
        return await Response(body, 200, headers, file.media_type)(scope, receive, send)


@cache
def static_files() -> StaticFiles:
    return StaticFiles(bundled("static"))
