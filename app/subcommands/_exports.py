"""What the commands that read an export share."""

from pathlib import Path
from typing import Any

from app.subcommands import Failure


def read_export(file: Path) -> Any:
    from app.battle.refusal import Refusal
    from app.web import exports
    from app.web.security import MAX_FILE, MEGABYTE

    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_FILE + 1)
        if len(data) > MAX_FILE:
            raise Failure(f"An export may be at most {MAX_FILE // MEGABYTE} MB.")
        return exports.read_export(data)
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.") from None
    except Refusal as refusal:
        raise Failure(refusal.message) from None
