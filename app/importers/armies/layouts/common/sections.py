"""What BattleScribe's and New Recruit's own texts share: marked headings, settings, and models named among wargear."""

import re

from app.importers.armies.builder import SETTINGS
from app.importers.armies.counting import kin
from app.importers.armies.layouts.common.draft import Draft, DraftEntry, ListedModels, entry_named, items_in
from app.importers.armies.layouts.common.outline import Block, ListLine, blocks

MARKED = re.compile(r"(\+{1,3}|#{1,4}) ?\S.*")
# `16x Marksman`, `10 Wolves`, or `2x 5 Wolves`, which is ten.
CROWD = re.compile(r"(?:(\d{1,4})x )?(?:(\d{1,3}) )?(\D.*)")
BUNDLE = re.compile(r"(?:(?P<times>\d{1,3})x )?(?=\d |[^()]* and [^()]* \([^()]*, )[^()]+ \((?P<parts>[^()]{4,})\)")
MOST_BUNDLES = 20
SEVERAL = re.compile(r"^([2-6]) (?=[^\W\d]{3}.*s$)(?!pdr|pounder|inch)")


def unit_blocks(lines: list[ListLine], draft: Draft) -> list[Block]:
    """The priced lines below the first heading. Those under a heading for settings are no units."""
    sections: list[tuple[str, list[ListLine]]] = [("", [])]
    for line in lines:
        if MARKED.fullmatch(line.text) and not line.bullet:
            sections.append((line.text, []))
        else:
            sections[-1][1].append(line)
    units = []
    for heading, section in sections[1:] or sections:
        for block in blocks(section):
            is_choice = ": " in block.cost.name and not (block.body or block.cost.rest)
            if not SETTINGS.search(heading) and not is_choice:
                units.append(block)
            elif block.cost.points:
                draft.other_costs.append((block.cost.name, block.cost.points))
    return units


def without_costs(text: str) -> str:
    """The text without brackets such as `[2 PL, 30pts]`."""
    return re.sub(r" ?\[-?\d[^\[\]]{0,80}\]", "", text).strip()


def entry_of(block: Block) -> DraftEntry:
    """The unit, with whatever follows the colon on its line."""
    entry = entry_named(block.cost.name, block.cost.points)
    for item in map(without_costs, items_in(block.cost.rest)):
        if models := models_named(item, entry.name):
            entry.groups.append(models)
        else:
            entry.equip(unpacked(item))
    return entry


def unpacked(item: str) -> list[str]:
    """`2 cannons (2x Cannon)` and `Axe and gun (Axe, Gun)` are their parts, and `2 Cannons` is two."""
    if bundle := BUNDLE.fullmatch(item):
        times = int(bundle["times"] or 1)
        return items_in(bundle["parts"]) * min(times, MOST_BUNDLES)
    return [SEVERAL.sub(r"\1x ", item)]


def models_named(text: str, unit: str) -> ListedModels | None:
    """Models, if the text counts something that is named after the unit."""
    found = CROWD.fullmatch(text)
    if not found or not (found[1] or found[2]):
        return None
    name = unit if re.fullmatch("models?", found[3], re.IGNORECASE) else found[3]
    return ListedModels(name, int(found[1] or 1) * int(found[2] or 1)) if kin(name, unit) else None


def doubt_crowds_of_wargear(entry: DraftEntry) -> None:
    """One model seldom has this many of anything, so they may be models under another name."""
    entry.doubtful |= not entry.groups and entry.size == 1 and any(count >= 5 for count in entry.gear.values())
