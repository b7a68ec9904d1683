"""A unit to a line with a bare cost at one end: `20 Spearmen, Shields - 150` or `150 - 20 Spearmen, Shields`."""

import re

from app.importers.armies.layouts.common.costs import AMOUNT, amount, are_costs, stated_total
from app.importers.armies.layouts.common.draft import Draft, entry_named, items_in
from app.importers.armies.layouts.common.outline import ListLine
from app.importers.armies.layouts.common.titles import name_from_top
from app.importers.armies.layouts.old_world_builder import add_with_options

SHAPES = (
    re.compile(rf"(?P<unit>.*[^\W\d].*) [-–—] (?P<cost>{AMOUNT})"),
    re.compile(rf"(?P<cost>{AMOUNT}) [-–—] (?P<unit>.*[^\W\d].*)"),
)


def read(lines: list[ListLine]) -> Draft | None:
    dashed = [line for line in lines if re.search(r"\d [-–—] | [-–—] \d", line.text)]
    dashed = [line for line in dashed if stated_total([line.text.replace(" - ", ": ")]) is None]
    shapes = ({line: found for line in dashed if (found := shape.fullmatch(line.text[:500]))} for shape in SHAPES)
    units = max(shapes, key=len)
    others = [line for line in lines[1:] if line not in units and (line.cost or line.counted)]
    if not units or len(others) >= len(units) or 4 * len(units) < len(lines) - 4:
        return None
    above = lines[: lines.index(next(iter(units)))]
    total_line, total = _total(lines, above)
    if not are_costs([amount(found["cost"]) for found in units.values()], total):
        return None
    draft = Draft("One line a unit, with its cost", total=total, used={*units, *filter(None, [total_line])})
    name_from_top(above, draft)
    if total is None:
        draft.warnings.append("The list has no total. Its numbers beside dashes were taken for points, not models.")
    for found in units.values():
        first, *gear = items_in(found["unit"])
        add_with_options(entry_named(first, amount(found["cost"])), gear, draft)
    draft.ask_sizes_if_none_given()
    return draft


def _total(lines: list[ListLine], above: list[ListLine]) -> tuple[ListLine | None, float | None]:
    """On a line that says so, beside the title, or alone on the last line."""
    for line in reversed(lines):
        if (total := stated_total([line.text.replace(" - ", ": ")])) is not None:
            return line, total
    for line in above:
        if line.cost:
            return line, line.cost.points
    return (lines[-1], amount(lines[-1].text)) if re.fullmatch(AMOUNT, lines[-1].text) else (None, None)
