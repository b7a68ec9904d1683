"""Keeps a weapon's standard note true when house rules change the numbers that it quotes."""

import re
from collections.abc import Callable

from pydantic import JsonValue

from app.rules.house.parts import entries
from app.rules.house.patch import Numbers

_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBER = re.compile(rf"\d+(?:\.\d+)?|\b(?:{'|'.join(_WORDS[1:])}|an?(?= (?:die|inch)\b))\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]+")


def with_true_notes(standard: Numbers, before: Numbers, after: Numbers) -> Numbers:
    """A note that a player has written is theirs, and is left alone."""
    return _renoted(standard, before, after, lambda now, old, true: true if now == old else now)


def with_old_notes(standard: Numbers, before: Numbers, after: Numbers) -> Numbers:
    """The reverse, for a list of changes: a note that only followed its numbers is no change of its own."""
    return _renoted(standard, before, after, lambda now, old, true: old if now == true else now)


def _renoted(standard: Numbers, before: Numbers, after: Numbers, choose: Callable[[str, str, str], str]) -> Numbers:
    """For each weapon whose note was the standard one, `choose` is given its present, its old and its true note."""
    usual, old, weapons = (dict(entries(numbers["weapons"])) for numbers in (standard, before, after))
    for key in usual.keys() & old.keys() & weapons.keys():
        model, was, now = entries(usual[key]), entries(old[key]), entries(weapons[key])
        if was["help"] == _note(model, was):
            weapons[key] = now | {"help": choose(str(now["help"]), str(was["help"]), _note(model, now))}
    return after | {"weapons": weapons}


def _note(standard: Numbers, weapon: Numbers) -> str:
    old, new = _figures(standard), _figures(weapon)
    sentences = re.split(r"(?<=\.) ", str(standard["help"]))
    return " ".join(filter(None, (_sentence(it, old, new) for it in sentences)))


def _sentence(text: str, old: dict[str, float], new: dict[str, float]) -> str:
    """A number beside its field's name is replaced. A sentence with any other that may be out of date is dropped."""
    for found in reversed(list(_NUMBER.finditer(text))):
        start, end = found.span()
        beside = {word.lower() for word in (*_WORD.findall(text[:start])[-1:], *_WORD.findall(text[end:])[:2])}
        alike = [name for name, figure in old.items() if figure == _value(found[0])]
        named = [name for name in alike if beside & {*name.split("_")}]
        if all(new.get(name) == old[name] for name in named or alike):
            continue
        # To or from one, the noun would have to change too.
        if len(named) != 1 or new.get(named[0], 0) < 2 or (old[named[0]] == 1 and not found[0].isdigit()):
            return ""
        text = text[:start] + _written_like(found[0], new[named[0]]) + text[end:]
    return text


def _figures(weapon: Numbers) -> dict[str, float]:
    """A note gives a circle's size by its radius as often as by its diameter."""
    fields: dict[str, JsonValue] = entries(weapon.get("shape")) | weapon
    figures = {name: abs(it) for name, it in fields.items() if isinstance(it, int | float) and not isinstance(it, bool)}
    return figures | ({"radius": figures["diameter"] / 2} if "diameter" in figures else {})


def _value(number: str) -> float:
    word = number.lower()
    return float(word) if word[0].isdigit() else _WORDS.index(word) if word in _WORDS else 1


def _written_like(model: str, number: float) -> str:
    if model[0].isdigit() or number not in range(len(_WORDS)):
        return f"{number:g}"
    return _WORDS[int(number)].capitalize() if model[0].isupper() else _WORDS[int(number)]
