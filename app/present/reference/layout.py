"""Sets any part of the rules out as lines and tables."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from pydantic import JsonValue

from app.present.reference.location import Cell, ReferenceLocation
from app.rules.house.parts import RulesPart, entries
from app.rules.house.words import figure, is_quiet, is_result, is_shape, result_words

_LOWEST, _HIGHEST = -1000, 1000


@dataclass(slots=True)
class Section:
    """Its `facts`, then its table, whose first column heads the rows, then its `sections`."""

    title: str
    house: bool = False
    added: bool = False
    note: str = ""
    facts: list[tuple[str, Cell]] = field(default_factory=list)
    headings: list[Cell] = field(default_factory=list)
    rows: list[list[Cell]] = field(default_factory=list)
    sections: list["Section"] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)


def section(spot: ReferenceLocation, besides: tuple[str, ...] = ()) -> Section:
    made, part = Section(spot.name, spot.house, spot.added), spot.part
    if part.model == "EffectTable":
        _effects(made, spot)
    elif part.item and part.kind == "list" and is_result(part.item) and "least" in part.item.fields:
        _scores(made, "Score", [spot], _LOWEST, _HIGHEST)
    elif part.kind == "record":
        _record(made, [it for it in spot.inside() if it.key not in besides and _is_shown(it)])
    elif part.item and _is_row(part.item):
        _grid(made, spot.inside(), _corner(spot))
        made.lost = spot.lost()
    else:
        _record(made, spot.inside())
        made.lost = spot.lost()
    return made


def _record(made: Section, spots: list[ReferenceLocation]) -> None:
    made.facts = [(it.name, it.cell()) for it in spots if _is_brief(it.part) or not it.value]
    large = [it for it in spots if not _is_brief(it.part) and it.value]
    alike = len({it.part.model for it in large}) == 1 and all(_is_row(it.part) for it in large)
    if len(large) > 1 and alike:
        _grid(made, large, "")
    else:
        made.sections = [section(it, () if it.name != entries(it.value).get("name") else ("name",)) for it in large]


def _grid(made: Section, rows: list[ReferenceLocation], corner: str | None) -> None:
    """A line for each row, headed by its name, or its number under a die. With no `corner`, by its first value."""
    cells = [it for row in rows for it in row.inside()]
    told = {it.key for it in cells if _is_shown(it)} - ({"name"} if corner == "" else set())
    shown = {it.key: _heading(row, it) for row in rows for it in row.inside() if it.key in told}
    made.headings = [Cell(text) for text in [*([] if corner is None else [corner]), *shown.values()]]
    for place, row in enumerate(rows, 1):
        line = [_entry(row, key) for key in shown]
        if corner is not None:
            line.insert(0, Cell(str(place) if corner else row.name))
        if line:
            line[0] = Cell(line[0].text, line[0].house or row.house, "None" if row.added else line[0].was)
            made.rows.append(line)


def _heading(row: ReferenceLocation, spot: ReferenceLocation) -> str:
    return str(int(spot.key) + 1) if row.part.kind == "list" else spot.name


def _entry(row: ReferenceLocation, key: str) -> Cell:
    return row[key].cell() if key in entries(row.value) and _is_shown(row[key]) else Cell("–")


def _corner(spot: ReferenceLocation) -> str | None:
    part = spot.part
    if part.kind == "map":
        return ""
    return f"d{part.most:g}" if part.most and part.least == part.most else None


def _effects(made: Section, table: ReferenceLocation) -> None:
    def dice(value: JsonValue) -> tuple[int, int]:
        return int(str(entries(value)["dice"])), int(str(entries(value)["sides"]))

    def named(count: int, sides: int) -> str:
        return f"{count if count > 1 else ''}d{sides}"

    count, sides = dice(table.value)
    columns = [it for it in table.inside() if it.part.kind == "list" and (it.value is not None or it.changed)]
    if table["armoured"].value is not None:
        # Armour then has its own column, and the others are for the rest.
        names = {"armoured": "Armoured", "protected": "In cover", "open": "In the open"}
        names["open"] = "Unarmoured" if table["protected"].value is None else names["open"]
        columns = [replace(it, name=names.get(it.key, it.name)) for it in columns]
    _scores(made, named(count, sides), columns, count, count * sides)
    was = named(*dice(table.standard)) if table.standard else None
    house = table["dice"].house or table["sides"].house
    made.headings[0] = Cell(named(count, sides), house, None if was == named(count, sides) else was)


def _scores(made: Section, corner: str, columns: list[ReferenceLocation], low: int, high: int) -> None:
    """A line for each run of scores that does the same thing in every column."""
    leasts = [_least(row) for it in columns for row in entries(it.value).values()]
    # Modifiers can take a roll beyond its dice, so such rows are shown too.
    first = min(leasts, default=0) - 1 if low == _LOWEST else min([low, *leasts])
    last = max(leasts, default=0) if high == _HIGHEST else max([high, *leasts])
    made.headings = [
        Cell(corner),
        *(Cell("Result") if len(columns) == 1 else Cell(it.name, it.house) for it in columns),
    ]
    for cells, run in groupby(range(first, last + 1), lambda score: [_result(it, score) for it in columns]):
        scores = list(run)
        span = figure(scores[0]) if len(scores) == 1 else f"{figure(scores[0])}–{figure(scores[-1])}"
        if high == _HIGHEST and scores[-1] == last:
            span = f"{figure(scores[0])} or more"
        elif low == _LOWEST and scores[0] == first:
            span = f"{figure(scores[-1])} or less"
        made.rows.append([Cell(span), *cells])


def _result(column: ReferenceLocation, score: int) -> Cell:
    def reached(rows: JsonValue) -> tuple[str | None, str]:
        if rows is None:
            return None, "No separate result"
        open_to = {key: row for key, row in entries(rows).items() if _least(row) <= score}
        key = max(open_to, key=lambda key: _least(open_to[key]), default=None)
        return key, "No effect" if key is None else result_words(open_to[key])

    (key, text), (_, was) = reached(column.value), reached(column.standard)
    return Cell(text, key is not None and column[key].holds_house, None if was == text else was)


def _least(row: JsonValue) -> int:
    return int(str(entries(row)["least"]))


def _is_shown(spot: ReferenceLocation) -> bool:
    return spot.changed or spot.house or not is_quiet(spot.part, spot.value)


def _is_brief(part: RulesPart) -> bool:
    if part.kind == "list" and part.item:
        return part.item.kind not in ("record", "union", "list", "map")
    if part.kind == "map" and part.item:
        return part.item.kind in ("number", "flag") and not part.choices
    return part.kind not in ("record", "union") or is_shape(part) or (is_result(part) and "least" not in part.fields)


def _is_row(part: RulesPart) -> bool:
    if part.kind == "list" and part.item:
        return _is_brief(part.item)
    return part.kind == "record" and all(map(_is_brief, part.fields.values()))
