"""An export's bytes into JSON, with the usual mishaps named as a player would know them."""

from typing import Any

from app.battle.refusal import Refusal, malformed
from app.web.files import read_json_file

_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b")


def read_export(data: bytes) -> Any:
    if not data.strip():
        raise malformed("The file is empty.")
    if data.startswith(_ARCHIVES):
        raise malformed("That is a compressed archive. Unpack it, and choose the .json file inside.")
    try:
        return read_json_file(data)
    except Refusal as refusal:
        if "EOF while parsing" in refusal.message:
            raise malformed(f"The file is cut off after {len(data):,} bytes. Export or download it again.") from None
        raise
