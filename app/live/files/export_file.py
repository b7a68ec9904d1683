"""An export's bytes into a battle that is ready to store. The server does this in a child process."""

import math
import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

from app.core.refusal import Refusal, malformed, too_large
from app.core.strict_json import parse_json
from app.importers import ImportProblem
from app.importers.child_process import Answer, OverLimit, confine, run_child
from app.importers.files.text import decode
from app.importers.limits import MAX_MEMORY
from app.live.files.records import ANY_SIZE, read_copy
from app.record.format import MAX_EVENTS
from app.store.battles import Prepared

# An export takes about a third of a second for each megabyte.
MAX_SECONDS = 120
# The largest object of a real export lists every stand of a battle by its id.
MAX_KEYS = 50_000

_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b")


def read_export(data: bytes, *, any_size: bool = False) -> Any:
    """The JSON, with the usual mishaps named as a player would know them."""
    if not data.strip():
        raise malformed("The file is empty.")
    if data.startswith(_ARCHIVES):
        raise malformed("That is a compressed archive. Unpack it, and choose the .json file inside.")
    try:
        return parse_json(decode(data)[0], *((math.inf, math.inf) if any_size else (MAX_EVENTS, MAX_KEYS)))
    except ImportProblem as problem:
        raise malformed(problem.message) from None
    except Refusal as refusal:
        if "EOF while parsing" in refusal.message:
            raise malformed(f"The file is cut off after {len(data):,} bytes. Export or download it again.") from None
        raise


def prepare_in_sandbox(
    data: bytes, memory: int = MAX_MEMORY, seconds: int = MAX_SECONDS, progress: Path = Path(os.devnull)
) -> Prepared:
    """Blocks until the child has ended. Meanwhile it adds to the file `progress` a line with each share done."""
    try:
        return run_child(__name__, Answer[Prepared], data, memory, seconds, [str(progress)])
    except OverLimit as most:
        raise too_large(f"Reading this battle takes more than {most}. {ANY_SIZE}") from None


def _prepare(data: bytes) -> Prepared:
    with Path(sys.argv[-1]).open("a", buffering=1, encoding="ascii") as progress:
        return read_copy(read_export(data), progress=partial(print, file=progress)).prepared


if __name__ == "__main__":
    confine(Answer[Prepared], _prepare)
