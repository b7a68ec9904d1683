"""The top of a list whose title and battle size are written just as its units are."""

import re
from itertools import accumulate, dropwhile

from app.importers.armies.layouts.common.costs import OUT_OF, stated_total
from app.importers.armies.layouts.common.draft import Draft
from app.importers.armies.layouts.common.outline import Block, ListLine, blocks
from app.importers.limits import quoted

MOST_TITLE_LINES = 4
MOST_JOINED = 4
# Battle sizes are multiples of this.
SIZE_STEP = 250
# `Attached unit 1`, or `Unité 1 attachée`.
NUMBERED = re.compile(r" \d{1,2}( |$)")
NAME_LABEL = re.compile(r"\+? ?(?:list|army|roster) name ?: (.+)", re.IGNORECASE)


def titled_blocks(lines: list[ListLine], draft: Draft, total: float | None = None) -> list[Block]:
    """The units' blocks. The name and total go into the draft. `total` is one that is stated elsewhere."""
    found = _without_sums([block for block in blocks(lines) if stated_total([block.head.text]) is None])
    draft.total = stated_total(line.text for line in lines)
    # An event's form above the title may hold costs: `Enhancements: Name (25 points)`.
    below_form = list(dropwhile(lambda block: ": " in block.cost.name and not block.has_bullets, found))
    if _title_count(below_form, lines, total or draft.total):
        found = below_form
    above = found[: _title_count(found, lines, total or draft.total)]
    units = [block for block in found[len(above) :] if block.cost.name]
    costs = sum(block.cost.points for block in units)
    title = next((block for block in above if _is_title(block, above, lines, costs)), None)
    for block in units:
        is_large = len(units) > 3 and block.cost.points >= max(2 * SIZE_STEP, costs / 3)
        if is_large and not (title or block.has_bullets or block.cost.rest):
            draft.warnings.append(f"{quoted(block.cost.name)} was taken for a unit, but may be the list's title.")
    if title:
        draft.name = name_ending_at(title.head, title.cost.name, lines, draft)
        draft.total = title.cost.points if draft.total is None else draft.total
    elif units:
        name_from_top(lines[: lines.index(units[0].head)], draft)
    return units


def name_ending_at(last: ListLine, ending: str, lines: list[ListLine], draft: Draft) -> str:
    """A name may run over several lines, with the total on the last."""
    earlier = [line for line in lines[: lines.index(last)] if ": " not in line.text and not line.text.startswith("+")]
    earlier = earlier[:MOST_TITLE_LINES]
    draft.used |= {*earlier, last}
    return " ".join([*(line.text for line in earlier), ending]).strip("# ")


def name_from_top(above_units: list[ListLine], draft: Draft) -> None:
    named = next(((line, found[1]) for line in above_units if (found := NAME_LABEL.fullmatch(line.text))), None)
    first = above_units[0] if above_units else None
    if not named and first and not (first.label or first.text.isupper() or first.text[0] == "+"):
        out_of = OUT_OF.fullmatch(first.text[:200])
        named = first, out_of["name"] if out_of else first.cost.name if first.cost else first.text
    if named and not named[1].endswith(":"):
        draft.name = named[1].strip("#=- ")
        draft.used.add(named[0])


def _without_sums(found: list[Block]) -> list[Block]:
    """A leader and its bodyguard may be priced together on a line above their own."""

    def is_sum(at: int) -> bool:
        block = found[at]
        parts = found[at + 1 : at + 1 + MOST_JOINED]
        is_numbered = NUMBERED.search(block.cost.name) and all(part.has_bullets for part in parts[:2])
        is_marked = is_numbered or " + " in block.cost.name or block.head.text.startswith("--")
        sums = list(accumulate(part.cost.points for part in parts))[1:]
        return is_marked and not block.body and block.cost.points in sums

    return [block for at, block in enumerate(found) if not is_sum(at)]


def _title_count(found: list[Block], lines: list[ListLine], total: float | None) -> int:
    """The title and the battle size have no wargear, and cost about as much as all the units."""
    for count in (3, 2, 1):
        above, units = found[:count], found[count:]
        least = 0.75 * (total or sum(block.cost.points for block in units))
        if units and not any(block.has_bullets or _lists_wargear(block) for block in above):
            first, *others = above
            # The list may have been cut short, or its total may be wrong.
            is_top = first.head is lines[0] and not total and units[0].has_bullets
            is_top &= first.cost.points >= max(block.cost.points for block in units)
            sizes = all(_is_size(it) or it.cost.points == first.cost.points >= least for it in others)
            if sizes and (first.cost.points >= least or is_top):
                return count
    return 0


def _lists_wargear(block: Block) -> bool:
    return bool(block.cost.rest) and bool(re.search(r"[)\]] ?:", block.head.text))


def _is_size(block: Block) -> bool:
    return block.cost.points % SIZE_STEP == 0 and block.cost.points >= 2 * SIZE_STEP


def _is_title(block: Block, above: list[Block], lines: list[ListLine], costs: float) -> bool:
    """Below an unpriced name, a round number alone is the limit and not the total."""
    if len(above) > 1 or block.head is lines[0]:
        return True
    return not _is_size(block) or (block.cost.points == costs and lines.index(block.head) == 1)
