"""Mistakes in house rules, each with its place."""

from collections.abc import Sequence

from pydantic import JsonValue, ValidationError
from pydantic_core import ErrorDetails

from app.core.refusal import Refusal
from app.rules.core.unknown_name import UnknownName
from app.rules.house.parts import Path, RulesPart, entries

_MOST = 5
_PLAINER = {
    "missing": "This is needed",
    "extra_forbidden": "The rules have no such value",
    "int_type": "This must be a whole number",
    "float_type": "This must be a number",
    "bool_type": "This must be true or false",
    "string_type": "This must be text",
    "string_too_short": "This cannot be empty",
    "string_pattern_mismatch": "This must be one line of plain text",
    "tuple_type": "This must be a list",
    "model_type": "This must be a table of values",
    "dict_type": "This must be a table of values",
    "greater_than_equal": "This must be at least {ge:g}",
    "less_than_equal": "This must be at most {le:g}",
    "too_short": "This needs {min_length} or more entries",
    "too_long": "This can have at most {max_length} entries",
    "literal_error": "This must be {expected}",
    "union_tag_not_found": "This needs its {discriminator}",
    "union_tag_invalid": "Its {discriminator} must be one of {expected_tags}",
}


def mistake(path: Path, message: str) -> Refusal:
    return _refusal([(path, message)])


def mistakes(error: ValidationError, part: RulesPart, data: JsonValue) -> Refusal:
    found = error.errors(include_input=False, include_url=False)
    # A list with a bad row is also reported as too short, for want of that row.
    causes = [it for it in found if it["type"] != "too_short"] or found
    return _refusal([(_place(part, data, _steps(fault)), fault_message(fault)) for fault in causes[:_MOST]])


def faults_of(refusal: Refusal) -> JsonValue:
    """Each with its `path` and `message`, for an editor."""
    faults: JsonValue = refusal.details.get("faults", [{"path": "", "message": refusal.message}])
    return faults


def _steps(fault: ErrorDetails) -> tuple[str | int, ...]:
    cause = fault.get("ctx", {}).get("error")
    inner = cause.place.split(".") if isinstance(cause, UnknownName) else []
    return (*fault["loc"], *(int(step) if step.isascii() and step.isdecimal() else step for step in inner))


def _refusal(faults: Sequence[tuple[Path, str]]) -> Refusal:
    placed = [(".".join(key[:60] for key in path), message[:500]) for path, message in faults]
    text = " ".join(f"{path}: {message}" if path else message for path, message in placed)
    return Refusal("malformed", text, faults=[{"path": path, "message": message} for path, message in placed])


def fault_message(fault: ErrorDetails) -> str:
    plainer = _PLAINER.get(fault["type"])
    text = plainer.format(**fault.get("ctx", {})) if plainer else fault["msg"].removeprefix("Value error, ")
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def _place(part: RulesPart, value: JsonValue, steps: tuple[str | int, ...]) -> Path:
    """Pydantic's place for a fault, without the names of union variants and with rows named by their ids."""
    path: list[str] = []
    for step in steps:
        if part.kind == "union" and step in part.variants:
            part = part.variants[str(step)]
        elif step != "[key]":
            inner = entries(value)
            is_row = isinstance(value, list) and isinstance(step, int) and step < len(inner)
            key = list(inner)[int(step)] if is_row else str(step)
            part, value = part.child(key), inner.get(key)
            path.append(key)
    return tuple(path)
