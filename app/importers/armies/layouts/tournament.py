"""New Recruit's tournament texts: a `+++` header, then `Char1: 1x Name (90 pts): wargear`, or the app's bullets."""

import re

from app.importers.armies.layouts.bullets import add_units, describe, is_typed
from app.importers.armies.layouts.common.costs import AMOUNT, POINTS, amount
from app.importers.armies.layouts.common.draft import Draft, DraftEntry, ListedModels, items_in
from app.importers.armies.layouts.common.outline import COUNTED, Block, ListLine, nested
from app.importers.armies.layouts.common.titles import name_from_top, titled_blocks
from app.importers.armies.lines import parse_line

HEADER = re.compile(r"\+ ?(?P<label>[^:+]{1,40}?) ?: ?(?P<value>.*)")
SLOT = re.compile(r"[^\W\d][^\d:]{0,24}\d{1,2} ?: ?")
WITH = re.compile(r"(\d{1,4}) (?:with|avec|mit|con) (.+)")
NEXT_WITH = r", (?=\d{1,4} (?:with|avec|mit|con) )"
COST_AND_COLON = re.compile(rf"{POINTS}\) ?: ", re.IGNORECASE)
ONLY_POINTS = re.compile(rf"({AMOUNT}) ?{POINTS}", re.IGNORECASE)


def read(lines: list[ListLine]) -> Draft | None:
    header = {line: found for line in lines if (found := HEADER.fullmatch(line.text))}
    if len(header) < 2 and not any(map(_is_its_own, lines)):
        return None
    draft = Draft("New Recruit, tournament")
    body = [line for line in lines if line not in header and not line.text.startswith("& ")]
    total_line, total = _total(header)
    units = titled_blocks(body, draft, total)
    if not units or any(parse_line(block.head.number, block.head.text).base for block in units):
        return None
    if not header and not any(WITH.fullmatch(line.text) for line in body) and is_typed(body, units):
        return None
    if header:
        _name_from_header(header, total_line, draft)
    if total_line and total and draft.total in (None, total):
        draft.total = total
        draft.used.add(total_line)
    counted = sum(bool(COUNTED.match(_unslotted(block.cost.name))) for block in units)
    if 2 * counted > len(units) or (counted and not any(block.has_bullets for block in units)):
        for block in units:
            draft.add(_entry(block), block)
    else:
        for block in units:
            block.cost = block.cost._replace(name=_unslotted(block.cost.name))
        add_units(units, draft)
    return draft


def _is_its_own(line: ListLine) -> bool:
    if line.cost and not line.bullet:
        return bool(SLOT.match(line.text) or (COST_AND_COLON.search(line.text)))
    return bool(WITH.fullmatch(line.text))


def _unslotted(name: str) -> str:
    return name[slot.end() :] if (slot := SLOT.match(name)) else name


def _total(header: dict[ListLine, re.Match[str]]) -> tuple[ListLine | None, float | None]:
    """In any language, it is on the first line of the header that holds only points."""
    totals = ((line, ONLY_POINTS.fullmatch(found["value"])) for line, found in header.items())
    return next(((line, amount(total[1])) for line, total in totals if total), (None, None))


def _name_from_header(header: dict[ListLine, re.Match[str]], total: ListLine | None, draft: Draft) -> None:
    """Unless the player added a name, the first line stands for one: the faction."""
    name_from_top(list(header), draft)
    first, found = next(iter(header.items()))
    if not draft.name and found["value"] and first is not total:
        draft.name = found["value"]
        draft.used.add(first)


def _entry(block: Block) -> DraftEntry:
    name = _unslotted(block.cost.name)
    counted = COUNTED.fullmatch(name)
    entry = DraftEntry(counted[2] if counted else name, block.cost.points, int(counted[1]) if counted else None)
    if not counted:
        entry.size = 1 if block.body or block.cost.rest else None
    if any(node.children for node in nested(block.body) if node.line.counted):
        describe(entry, nested(block.body))
        entry.equip(items_in(block.cost.rest))
    else:
        for models, texts in _sections(block, entry):
            _equip(entry, models, texts)
    # The unit's own count stands where the lines below it say otherwise.
    if counted and sum(models.count for models in entry.groups) != entry.size:
        for models in entry.groups:
            entry.gear += models.gear
        entry.groups = []
    return entry


def _sections(block: Block, entry: DraftEntry) -> list[tuple[ListedModels | None, list[str]]]:
    """The unit's own wargear, then each bullet's."""
    sections: list[tuple[ListedModels | None, list[str]]] = [(None, [block.cost.rest])]
    for line in block.body:
        if line.bullet and line.counted:
            name, _, gear = line.counted[2].partition(": ")
            sections.append((ListedModels(name, int(line.counted[1])), [gear]))
        elif WITH.fullmatch(line.text):
            sections[-1][1].append(line.text)
        elif line.label or line.bullet:
            entry.equip([line.text])
        else:
            entry.add_ability(line.text)
    return sections


def _equip(entry: DraftEntry, models: ListedModels | None, texts: list[str]) -> None:
    """`7 with Rifle` and `2 with Flamer` split nine models into two groups."""
    parts = [part for text in texts for part in items_in(text, NEXT_WITH)]
    loadouts = [found for part in parts if (found := WITH.fullmatch(part))]
    name, count = (models.name, models.count) if models else (entry.name, entry.size or 1)
    rest = [item for part in parts if not WITH.fullmatch(part) for item in items_in(part)]
    if sum(int(found[1]) for found in loadouts) == count:
        for found in loadouts:
            entry.groups.append(some := ListedModels(name, int(found[1])))
            entry.equip(items_in(found[2]), some, some.count)
        entry.equip(rest)
        return
    entry.groups += [models] if models else []
    entry.equip(rest, models, count if models else 1, each=False)
    for found in loadouts:
        entry.equip(items_in(found[2]), models, int(found[1]))
