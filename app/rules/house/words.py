"""A value of the rules, in a few words."""

from pydantic import JsonValue

from app.rules.attacks.effects import counter_name
from app.rules.house.labels import key_label
from app.rules.house.parts import ANY, RulesPart, entries

_LONGEST_ID = 60
_RESULT = {"removed", "status", "counters", "check"}


def figure(number: float) -> str:
    return f"{round(number, 4):.10g}".replace("-", "−")


def is_result(part: RulesPart) -> bool:
    """Whether it is what can befall a stand, with or without the score for it."""
    return _RESULT <= part.fields.keys() <= {*_RESULT, "least"}


def is_shape(part: RulesPart) -> bool:
    return part.model in ("Circle", "LongShape") or "circle" in part.variants


def words(part: RulesPart, value: JsonValue) -> str:
    part, inner = part.settled(value), entries(value)
    if value is None or value in ([], {}, ""):
        return "None"
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, int | float):
        return figure(value)
    if isinstance(value, str):
        return dict(part.choices).get(value) or (key_label(value) if _names_something(part, value) else value)
    if is_shape(part):
        sizes = " × ".join(f'{words(ANY, inner[name])}"' for name in ("diameter", "length", "width") if name in inner)
        return f"{words(part.child('kind'), inner['kind'])}, {sizes}"
    if is_result(part):
        return (f"{words(ANY, inner['least'])}+ " if "least" in inner else "") + result_words(value)
    if part.model == "Phase":
        return str(inner["name"])
    if isinstance(value, list):
        return ("; " if isinstance(value[0], dict | list) else ", ").join(words(part.child(""), it) for it in value)
    told = {key: it for key, it in inner.items() if part.kind != "record" or _is_notable(part, key, it)}
    return ", ".join(f"{name_of(part, key, it)}: {words(part.child(key), it)}" for key, it in told.items())


def _names_something(part: RulesPart, text: str) -> bool:
    """Whether it is the id of a weapon, a kind of phase or the like."""
    return part.most == _LONGEST_ID and text.islower() and " " not in text


def _is_notable(record: RulesPart, key: str, value: JsonValue) -> bool:
    return key not in ("id", "name", "help") and (record.child(key).required or value != record.child(key).default)


def result_words(result: JsonValue) -> str:
    row = entries(result)
    if row["removed"]:
        return "Destroyed"
    gains = [str(word) for word in entries(row["status"]).values()]
    for name, count in entries(row["counters"]).items():
        gains.append(f"{words(ANY, count)} {counter_name(name, 1) if count == 1 else name}")
    text = ", then ".join(filter(None, [" and ".join(gains), row["check"] and f"{row['check']} check"]))  # type: ignore[list-item]
    return text[:1].upper() + text[1:] or "No effect"


def setting_words(control: JsonValue) -> str:
    """The value of a setting or of a profile's field, as its form shows it."""
    spec = entries(control)
    options = [entries(option) for option in entries(spec["options"]).values()]
    return next((str(it["label"]) for it in options if it["value"] == spec["default"]), words(ANY, spec["default"]))


def is_quiet(part: RulesPart, value: JsonValue) -> bool:
    """An empty default, which is not worth a line."""
    return not value and not part.required and not part.default


def name_of(parent: RulesPart, key: str, value: JsonValue) -> str:
    """What to call a field, or an entry of a table."""
    if parent.kind == "record":
        return parent.child(key).label or key_label(key)
    inner = entries(value)
    if name := inner.get("name") or inner.get("label"):
        return str(name)
    return f"Row {int(key) + 1}" if parent.kind == "list" and key.isdecimal() else key_label(key)
