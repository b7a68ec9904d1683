"""Formatting of names, lists and lengths for the log."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal

from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Covered
from app.battle.model.table import Table
from app.core.english import counted, listed
from app.core.messages import Parts
from app.geometry.shapes import MM_PER_INCH, Base, Circle, RoundBase, Shape

Units = Literal["in", "cm"]
MOST_UNITS = 3

_PER_INCH = {"in": 1.0, "cm": MM_PER_INCH / 10}
_SIGNS = {"in": "″", "cm": "\N{NO-BREAK SPACE}cm"}


def figure(value: float, places: int = 1) -> str:
    return f"{round(value, places) + 0.0:,.{places}f}".rstrip("0").rstrip(".")


def length(inches: float, units: Units) -> str:
    """Rounded up, as on the ruler, so that 6.01″ never reads as within 6″."""
    return _tenths(math.ceil(inches * _PER_INCH[units] * 10 - 1e-6)) + _SIGNS[units]


@lru_cache(maxsize=1024)
def _tenths(count: int) -> str:
    return figure(count / 10)


def stated_length(inches: float, units: Units) -> str:
    """A figure of the rules or of a profile. It may be a range, which must not be rounded up as a distance is."""
    return figure(inches * _PER_INCH[units], places=2) + _SIGNS[units]


def in_units(parts: Parts, units: Units) -> str:
    return "".join(
        part if isinstance(part, str) else f"{part.inches if units == 'in' else part.cm:g}{_SIGNS[units]}"
        for part in parts
    )


def names_on(table: Table) -> Iterator[str]:
    """Of its stands, units and weapons."""
    for stand in table.stands.values():
        yield from (stand.name, stand.unit or "")
    weapons = table.rules.data.get("weapons")
    for weapon in weapons.values() if isinstance(weapons, dict) else ():
        if isinstance(weapon, dict):
            yield str(weapon.get("name", ""))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def spaced(word: str) -> str:
    return word.replace("_", " ").replace("-", " ")


def named(stands: Iterable[Stand], most: int = 2) -> str:
    """Up to `most` stands by name; more by unit; many by number."""
    stands = list(stands)
    if len(stands) == 1 and most:
        return stands[0].name
    groups = Counter(stand.unit or stand.name for stand in stands)
    if len(stands) <= most and len({stand.name for stand in stands}) == len(stands):
        return listed([stand.name for stand in stands])
    if len(groups) > MOST_UNITS:
        return counted(len(stands), "stand")
    last = {stand.unit or stand.name: stand.name for stand in stands}
    return listed([f"{name} ({size} stands)" if size > 1 else last[name] for name, size in groups.items()])


def base_words(base: Base) -> str:
    if isinstance(base, RoundBase):
        return f"{figure(base.width)} mm round"
    return f"{figure(base.width)} × {figure(base.depth)} mm" + (" oval" if base.shape == "oval" else "")


def shape_words(shape: Shape, units: Units) -> str:
    if isinstance(shape, Circle):
        return f"{length(shape.diameter, units)} circle"
    noun = "rectangle" if shape.kind == "rect" else shape.kind
    return f"{length(shape.length, units)} × {length(shape.width, units)} {noun}"


def value_words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return figure(value, 3)
        case list() | tuple():
            return ", ".join(map(value_words, value)) or "none"
        case None | "":
            return "none"
    return str(value)


def coverage(covered: Sequence[Covered]) -> str:
    counts = Counter(hit.coverage for hit in covered)
    whole, partial = counts["whole"], counts["partial"]
    if whole and partial:
        return f"over {counted(whole, 'stand')} wholly and {partial} partly"
    return f"{'wholly' if whole else 'partly'} over {counted(len(covered), 'stand')}" if covered else "over no stand"


def result_words(result: str) -> str:
    """The API's word for a lost stand is `removed`."""
    return "destroyed" if result == "removed" else result
