"""Shows that an export is as it was written. Anyone can compute it, so it catches accidents and is no signature."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache

from pydantic_core import to_json


def checksum(document: Mapping[str, object]) -> str:
    """It is the same after any program has read the JSON and written it again, whatever its spacing or key order."""
    content = to_json({name: value for name, value in document.items() if name != "checksum"})
    values = json.loads(content, parse_float=cache(_number))
    plain = json.dumps(values, sort_keys=True, separators=(",", ":"), check_circular=False)
    return hashlib.sha256(plain.encode()).hexdigest()


def _number(text: str) -> float:
    """JavaScript writes 1.0 as 1."""
    number = float(text)
    return int(number) if number.is_integer() else number
