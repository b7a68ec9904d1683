"""JSON in a file that has been through an editor or another system."""

from typing import Any

from app.battle.refusal import malformed
from app.importers import ImportProblem
from app.importers.files.text import decode
from app.web.strict import read_json


def read_json_file(data: bytes) -> Any:
    try:
        return read_json(decode(data)[0])
    except ImportProblem as problem:
        raise malformed(problem.message) from None
