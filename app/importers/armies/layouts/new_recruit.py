"""New Recruit's own text: `## Heading`, then `Name [90 pts]:` over `• 9x Trooper: what each one carries`."""

import re

from app.importers.armies.layouts.bullets import is_typed
from app.importers.armies.layouts.common.draft import ROLE, Draft, DraftEntry, ListedModels, items_in
from app.importers.armies.layouts.common.outline import Block, ListLine
from app.importers.armies.layouts.common.sections import (
    MARKED,
    doubt_crowds_of_wargear,
    entry_of,
    unit_blocks,
    unpacked,
    without_costs,
)

FORCE = re.compile(r"# .+")


def read(lines: list[ListLine]) -> Draft | None:
    headed = any(line.text.startswith("## ") for line in lines)
    draft = Draft("New Recruit")
    title = lines[0] if lines[0].cost and lines[0].cost.square and re.search(r" - \[|^# ", lines[0].text) else None
    units = [block for block in unit_blocks(lines, draft) if block.head is not title]
    with_colon = sum(block.cost.square and "]:" in block.head.text for block in units)
    if not with_colon or not (headed or title or any(block.head.text.endswith("]:") for block in units)):
        return None
    if is_typed(lines, units):
        return None
    forces = [line for line in lines if line.cost and FORCE.fullmatch(line.text)]
    # The title has the limit where a line for the force has the total.
    totals = forces or ([title] if title else [])
    draft.total = sum(line.cost.points for line in totals if line.cost) if totals else None
    draft.used |= set(totals)
    if title and title.cost and not MARKED.fullmatch(title.text):
        draft.name = title.cost.name
        draft.used.add(title)
    for block in units:
        draft.add(_entry(block), block)
    draft.ask_sizes_if_none_given()
    return draft


def _entry(block: Block) -> DraftEntry:
    entry = entry_of(block)
    equipped = any(line.counted and ": " in line.text for line in block.body)
    for line in block.body:
        if not (line.bullet or line.label):
            entry.add_ability(line.text)
            continue
        if not line.counted:
            entry.equip([line.text])
            continue
        name, _, gear = without_costs(line.counted[2]).partition(":")
        models = ListedModels(name.strip(), int(line.counted[1]))
        # A rank such as a musician's is given to a model that has been counted already.
        if ROLE.fullmatch(models.name) or (equipped and not gear and models.count == 1):
            entry.equip([models.name, *items_in(gear)])
        else:
            entry.groups.append(models)
            items = items_in(gear.strip().removeprefix(f"{models.count} with "))
            entry.equip((part for item in items for part in unpacked(item)), models, models.count)
    doubt_crowds_of_wargear(entry)
    return entry
