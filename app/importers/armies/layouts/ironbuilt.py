"""Ironbuilt: `Name [90 pts]` over `9x Trooper` and `Weapons: Rifle x9`, with no bullets."""

import re

from app.importers.armies.layouts.common.draft import Draft, ListedModels, entry_named, items_in
from app.importers.armies.layouts.common.outline import ListLine
from app.importers.armies.layouts.common.titles import titled_blocks

ITEM = re.compile(r"(?:➤ )?(.+?)(?: x(\d{1,4}))?")
MARK = re.compile(r" \[([^\]]+)\]$")


def read(lines: list[ListLine]) -> Draft | None:
    if any(line.bullet for line in lines):
        return None
    draft = Draft("Ironbuilt")
    units = titled_blocks(lines, draft)
    labels = [line.label[1] for block in units for line in block.body if line.label]
    # The weapons are under the label that nearly every unit has.
    weapons = max(dict.fromkeys(labels), key=labels.count, default="")
    if len(units) < 2 or 4 * labels.count(weapons) < 3 * len(units) or not all(it.cost.square for it in units):
        return None
    for block in units:
        entry = entry_named(MARK.sub("", block.cost.name), block.cost.points)
        entry.keywords += MARK.findall(block.cost.name)
        for line in block.body:
            if line.counted:
                entry.groups.append(ListedModels(line.counted[2], int(line.counted[1])))
            elif line.label and line.label[1] == weapons:
                entry.equip(
                    f"{item[2] or 1}x {item[1]}" for item in map(ITEM.fullmatch, items_in(line.label[2])) if item
                )
            else:
                entry.equip([line.text])
        draft.add(entry, block)
    return draft
