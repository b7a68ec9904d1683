"""Scripts, style sheets and icons. A page asks for many small ones, so each is compressed once and kept."""

import gzip
import hashlib
import mimetypes
from pathlib import Path
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope


class _Packed(NamedTuple):
    file: Path
    modified: int
    etag: str
    body: bytes


class PackedFiles(StaticFiles):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory=directory, follow_symlink=True)
        self._packed: dict[str, _Packed] = {}

    async def get_response(self, path: str, scope: Scope) -> Response:
        request = Headers(scope=scope)
        if scope["method"] != "GET" or "gzip" not in request.get("accept-encoding", ""):
            return await super().get_response(path, scope)
        packed = self._packed.get(path)
        if packed is None or not _is_current(packed):
            found = await super().get_response(path, scope)
            if not isinstance(found, FileResponse):
                return found
            packed = self._packed[path] = _pack(Path(found.path))
        headers = {"ETag": packed.etag, "Vary": "Accept-Encoding"}
        if packed.etag in request.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return Response(packed.body, 200, headers | {"Content-Encoding": "gzip"}, mimetypes.guess_type(path)[0])


def _pack(file: Path) -> _Packed:
    modified, data = file.stat().st_mtime_ns, file.read_bytes()
    return _Packed(
        file, modified, f'"{hashlib.blake2b(data, digest_size=8).hexdigest()}"', gzip.compress(data, mtime=0)
    )


def _is_current(packed: _Packed) -> bool:
    try:
        return packed.file.stat().st_mtime_ns == packed.modified
    except OSError:
        return False
