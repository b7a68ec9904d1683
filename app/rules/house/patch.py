"""House rules are a patch: only what differs, in the shape of the rules themselves."""

from collections.abc import Iterator

from pydantic import JsonValue

from app.battle.model.amendment import Amendment
from app.rules.house.errors import mistake
from app.rules.house.parts import Path, RulesPart, entries
from app.rules.house.words import is_shape, name_of, setting_words, words

Numbers = dict[str, JsonValue]


def patched(part: RulesPart, value: JsonValue, patch: JsonValue, path: Path = ()) -> JsonValue:
    if not isinstance(patch, dict) or not isinstance(value, dict | list) or _other_variant(part, value, patch):
        return patch
    part, inner = part.settled(value), dict(entries(value))
    for key, change in patch.items():
        if key not in inner and (isinstance(value, list) or (part.kind == "map" and change is None)):
            raise mistake((*path, key), f"There is no such entry. There is: {', '.join(inner) or 'nothing'}.")
        if change is None and part.kind != "record":
            inner.pop(key, None)
        else:
            inner[key] = patched(part.child(key), inner.get(key), change, (*path, key))
    return list(inner.values()) if isinstance(value, list) else inner


def difference(part: RulesPart, old: JsonValue, new: JsonValue) -> Numbers:
    """The patch that makes one table or record into another."""
    part, before, after = part.settled(new), entries(old), entries(new)
    patch: Numbers = {key: None for key in before if key not in after}
    for key, value in after.items():
        if key not in before or before[key] != value:
            child, was = part.child(key), before.get(key)
            patch[key] = difference(child, was, value) if _alike(child, was, value) else trimmed(child, value)
    return patch


def amendments(
    part: RulesPart, old: JsonValue, new: JsonValue, path: Path = (), names: Path = ()
) -> Iterator[Amendment]:
    """Each thing that differs, in the players' words."""
    part, before, after = part.settled(new), entries(old), entries(new)
    for key in {**before, **after}:
        child, was, now = part.child(key), before.get(key), after.get(key)
        if was == now and (key in before) == (key in after):
            continue
        place, name = (*path, key), name_of(part, key, was if key in before else now)
        # A weapon's or a setting's own name says enough, without the chapter that it is in.
        label = (name,) if path in (("weapons",), ("settings",)) and key in before and key in after else (*names, name)
        if key in before and key in after and _alike(child, was, now) and not _is_one_value(child):
            yield from amendments(child, was, now, place, label)
            continue
        told = [_told(child, side[key]) if key in side else None for side in (before, after)]
        yield Amendment(path=".".join(place), label=" › ".join(label), was=told[0], now=told[1])
        if isinstance(was, list) and "id" in child.child("").fields:
            # That gave only the rows' names and order.
            yield from (it for it in amendments(child, was, now, place, label) if None not in (it.was, it.now))


def _told(part: RulesPart, value: JsonValue) -> str:
    return setting_words(value) if part.model == "Control" else words(part, value) or "nothing special"


def _is_one_value(part: RulesPart) -> bool:
    return is_shape(part) or part.model == "Control"


def _other_variant(part: RulesPart, value: JsonValue, patch: Numbers) -> bool:
    return part.tag in patch and part.kind == "union" and patch[part.tag] != entries(value).get(part.tag)


def _alike(part: RulesPart, old: JsonValue, new: JsonValue) -> bool:
    """Whether they can be compared piece by piece. Rows can be if they have the same ids in the same order."""
    if isinstance(old, dict) and isinstance(new, dict):
        return not _other_variant(part, old, new)
    rows = isinstance(old, list) and isinstance(new, list)
    return rows and "id" in part.child("").fields and list(entries(old)) == list(entries(new))


def trimmed(part: RulesPart, value: JsonValue) -> JsonValue:
    """Without the fields that are at their defaults."""
    if isinstance(value, list):
        return [trimmed(part.child(""), row) for row in value]
    if not isinstance(value, dict):
        return value
    tag, part = part.tag, part.settled(value)
    fields = part.fields
    return {
        key: trimmed(part.child(key), inner)
        for key, inner in value.items()
        if key == tag or key not in fields or fields[key].required or inner != fields[key].default
    }
