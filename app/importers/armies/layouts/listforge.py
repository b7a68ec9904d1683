"""ListForge: headings that end in a colon, and nested bullets on which a count of one is left out."""

from collections.abc import Iterator

from app.importers.armies.layouts.bullets import (
    add_models,
    find_models_by_name,
    has_lost_its_depth,
    is_typed,
    names_its_parts,
)
from app.importers.armies.layouts.common.draft import Draft, DraftEntry, entry_named
from app.importers.armies.layouts.common.outline import ListLine, Node, nested
from app.importers.armies.layouts.common.titles import titled_blocks


def read(lines: list[ListLine]) -> Draft | None:
    bulleted = [line for line in lines if line.bullet == "•"]
    writes_ones = any(line.counted and line.counted[1] == "1" for line in bulleted)
    if writes_ones or not bulleted or not any(line.text.endswith(":") and not line.cost for line in lines):
        return None
    draft = Draft("ListForge")
    units = titled_blocks(lines, draft)
    if not units or is_typed(lines, units):
        return None
    # The faction and the detachment follow the name.
    draft.name = draft.name.split(" - ")[0] if draft.name.count(" - ") > 1 else draft.name
    is_flat = has_lost_its_depth(units)
    for block in units:
        entry = entry_named(block.cost.name, block.cost.points)
        _describe(entry, list(_unwrapped(nested(block.body))))
        if is_flat:
            find_models_by_name(entry, is_flat)
        draft.add(entry, block)
    return draft


def _unwrapped(tree: list[Node]) -> Iterator[Node]:
    """A choice of composition, such as `1 Leader and 9 Troopers`, holds the models themselves."""
    for node in tree:
        is_choice = node.line.label or (node.line.text[0].isdigit() and not node.line.counted)
        yield from node.children if is_choice and any(child.children for child in node.children) else [node]


def _describe(entry: DraftEntry, tree: list[Node]) -> None:
    parents = [node for node in tree if node.children and not node.line.label]
    candidates = [node for node in parents if not _names_its_wargear(node)]
    loose = [node for node in tree if not node.children and not node.line.label]
    is_squad = any(node.line.counted for node in candidates) or len(candidates) > 1
    entry.doubtful = is_squad and not any(node.line.counted for node in candidates) and len(loose) > 1
    for node in tree:
        counted = node.line.counted
        if is_squad and node in candidates:
            add_models(entry, node, counted[2] if counted else node.line.text, int(counted[1]) if counted else 1)
        else:
            entry.equip([line.text for line in node.below()] or [node.line.text])


def _names_its_wargear(node: Node) -> bool:
    """An option such as `2 cannons` or `Cannon and claws` has its weapons below it, as a model has."""
    if node.line.text[0].isdigit() and not node.line.counted:
        return True
    return names_its_parts(node.line.counted[2] if node.line.counted else node.line.text, node)
