"""WarOrgan: `Name [90 points]` over `• 9 Troopers with Rifle and Knife`, or over one model's wargear."""

import re

from app.importers.armies.layouts.bullets import is_typed
from app.importers.armies.layouts.common.draft import Draft, ListedModels, entry_named, items_in
from app.importers.armies.layouts.common.outline import ListLine
from app.importers.armies.layouts.common.sections import models_named
from app.importers.armies.layouts.common.titles import titled_blocks

MODELS = re.compile(r"(\d{1,4}) (?!x |with )([^,]+?) with (.+)")
NICKNAME = re.compile(r" \[[^\]]+\]$")


def read(lines: list[ListLine]) -> Draft | None:
    bulleted = [line for line in lines if line.bullet]
    if any(line.counted for line in bulleted) or not any(_is_its_own(line) for line in bulleted):
        return None
    draft = Draft("WarOrgan")
    units = titled_blocks(lines, draft)
    if not units or is_typed(lines, units):
        return None
    for block in units:
        entry = entry_named(NICKNAME.sub("", block.cost.name), block.cost.points)
        for line in block.body:
            if listed := MODELS.fullmatch(line.text):
                entry.groups.append(models := ListedModels(listed[2], int(listed[1])))
                entry.equip(_gear(listed[3]), models, models.count)
            elif entry.groups and (unarmed := models_named(line.text, entry.name)):
                entry.groups.append(unarmed)
            else:
                entry.equip([line.text] if line.label else _gear(line.text))
        draft.add(entry, block)
    return draft


def _is_its_own(line: ListLine) -> bool:
    return line.bullet == "•" and bool(MODELS.fullmatch(line.text) or re.search(r", .+ and ", line.text))


def _gear(text: str) -> list[str]:
    return [re.sub(r"^(\d{1,2}) ", r"\1x ", item) for item in items_in(text, ", | and ")]
