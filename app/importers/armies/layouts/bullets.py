"""Games Workshop's app, and the builders that copy it: `Name (90 points)` over bullets of models and wargear."""

import re
from collections.abc import Iterator

from app.importers.armies.counting import kin, name_words
from app.importers.armies.layouts.common.draft import Draft, DraftEntry, ListedModels, entry_named, items_in
from app.importers.armies.layouts.common.outline import COUNTED, Block, ListLine, Node, nested
from app.importers.armies.layouts.common.titles import titled_blocks
from app.importers.armies.lines import parse_line

TYPED_COUNT = re.compile(r"\d{1,3} [A-Z]")
# A unit's place in the army, before its name: `[Core] Name`, or `└ Leads: Name`.
PLACE = re.compile(r"^(?:\[[^\]\d]+\]|[└├↳][^:]*:) (?=.)")
TABLE_ROW = re.compile(r"[,;|] ?\d+ ?[,;|]")


def read(lines: list[ListLine]) -> Draft | None:
    draft = Draft("Games Workshop app")
    units = titled_blocks(lines, draft)
    has_battle_size = sum(bool(line.cost) for line in lines) >= len(units) + 2 and draft.total is not None
    if not units or not (has_battle_size or any(block.has_bullets for block in units)) or is_typed(lines, units):
        return None
    add_units(units, draft)
    return draft


def is_typed(lines: list[ListLine], units: list[Block]) -> bool:
    """A player's own list may give bases, units with no cost, or units as bullets."""
    described = {line for block in units for line in block.body if not _has_left_the_unit(line, block)}
    heads = {block.head for block in units}
    for line in lines[lines.index(units[0].head) :]:
        if line in heads and (parse_line(line.number, line.text).base or TABLE_ROW.search(line.text)):
            return True
        if (line.counted or TYPED_COUNT.match(line.text)) and line not in described and line not in heads:
            return True
    return sum(bool(line.bullet and line.cost) for line in lines) > 2 * len(units)


def _has_left_the_unit(line: ListLine, block: Block) -> bool:
    """Only a list with round bullets that has lost its indentation has wargear at the margin."""
    first = block.body[0]
    lost_indentation = first.bullet == "•" and first.indent <= block.head.indent and line.counted
    return not line.bullet and line.indent <= block.head.indent and not lost_indentation


def add_units(units: list[Block], draft: Draft) -> None:
    is_flat = has_lost_its_depth(units)
    runs_on = any(line.counted and not line.bullet for block in units for line in block.body)
    for block in units:
        name = PLACE.sub("", block.cost.name)
        entry = entry_named(name, block.cost.points)
        is_sized = entry.name != name
        entry.equip(items_in(block.cost.rest))
        describe(entry, (is_flat and runs_on and _paired(block.body)) or nested(block.body))
        if not is_sized:
            find_models_by_name(entry, is_flat and not runs_on)
        if not (block.body or block.cost.rest or is_sized):
            entry.size = None
        draft.add(entry, block)


def has_lost_its_depth(units: list[Block]) -> bool:
    return not any(node.children for block in units for node in _unlabelled(nested(block.body)))


def describe(entry: DraftEntry, tree: list[Node]) -> None:
    """A counted line is models if a deeper bullet follows it."""
    for node in tree:
        if node.line.label:
            entry.equip([node.line.text])
            describe(entry, node.children)
        elif node.line.text.endswith(":") and not node.line.counted:
            describe(entry, node.children)
        elif node.line.counted and node.children and _is_bundle(node.line.counted[2], node):
            entry.equip(line.text for line in node.below())
        elif node.line.counted and node.children:
            add_models(entry, node, node.line.counted[2], int(node.line.counted[1]))
        elif node.line.counted and ": " in node.line.text:
            name, _, gear = node.line.counted[2].partition(": ")
            entry.groups.append(models := ListedModels(name, int(node.line.counted[1])))
            entry.equip(items_in(gear), models, models.count, each=False)
        else:
            entry.equip(item for line in (node.line, *node.below()) for item in _items(line))


def names_its_parts(name: str, node: Node) -> bool:
    words = set(name_words(name))
    return all(words & set(name_words(child.line.text)[-1:]) for child in node.children)


def _is_bundle(name: str, node: Node) -> bool:
    """An option such as `2 cannons` or `Cannon and claws` has its weapons below it, as a model has."""
    return (name[0].isdigit() or " and " in name) and names_its_parts(name, node)


def add_models(entry: DraftEntry, node: Node, name: str, count: int) -> None:
    entry.groups.append(models := ListedModels(name, count))
    entry.equip((item for line in node.below() for item in _items(line)), models, each=False)


def _items(line: ListLine) -> list[str]:
    """A lone count is for the whole line: `2x Rifle, radio and flag`."""
    items = [line.text] if line.label else items_in(line.text)
    if line.counted and not any(map(COUNTED.fullmatch, items[1:])):
        return [items[0], *(f"{line.counted[1]}x {item}" for item in items[1:])]
    return items


def _unlabelled(tree: list[Node]) -> Iterator[Node]:
    """A remark such as `Attached as: Leader` may be printed further left than the models below it."""
    for node in tree:
        yield from _unlabelled(node.children) if node.line.label else [node]


def _paired(body: list[ListLine]) -> list[Node] | None:
    """Where only the first line of each depth has a bullet, bullets alternate: models, then their wargear."""
    runs = [line for line in body if line.bullet and line.counted]
    if not runs or len(runs) % 2:
        return None
    models = set(runs[::2])
    tree: list[Node] = []
    for line in body:
        under_models = line.counted and line not in models
        owner = next((node for node in reversed(tree) if node.line in models), None) if under_models else None
        (owner.children if owner else tree).append(Node(line))
    return tree


def find_models_by_name(entry: DraftEntry, is_flat: bool) -> None:
    """Models with no wargear listed, or in a list with no depth at all, can be told from wargear only by name."""
    unit, certain = set(name_words(entry.name)), bool(entry.groups)
    least = 2 if is_flat or certain else 3
    crowds = [name for name, count in entry.gear.items() if count >= least and unit >= set(name_words(name)) != set()]
    known = [*crowds, *(models.name for models in entry.groups)]
    for name, count in list(entry.gear.items()):
        # `10x Hound teeth` is named after `10x Hound`, and is no more models.
        is_wargear = any(entry.gear[crowd] == count and crowd != name for crowd in crowds)
        if name in crowds or (not is_wargear and any(kin(name, other) for other in known)):
            entry.groups.append(ListedModels(name, entry.gear.pop(name)))
    if certain:
        entry.doubtful = any(name_words(name)[:1] == name_words(entry.name)[:1] for name in entry.gear)
    else:
        entry.doubtful = bool(entry.groups) or (is_flat and any(count >= 4 for count in entry.gear.values()))
