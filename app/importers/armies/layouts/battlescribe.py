"""BattleScribe's text: `++ Force ++`, `+ Heading +`, then `Name [90pts]: wargear` over lines nested with `. `."""

import re
from collections.abc import Iterator
from dataclasses import replace

from app.importers.armies.counting import name_words
from app.importers.armies.layouts.bullets import is_typed
from app.importers.armies.layouts.common.costs import stated_total
from app.importers.armies.layouts.common.draft import Draft, DraftEntry, ListedModels, items_in
from app.importers.armies.layouts.common.outline import Block, ListLine, Node, nested
from app.importers.armies.layouts.common.sections import (
    doubt_crowds_of_wargear,
    entry_of,
    models_named,
    unit_blocks,
    without_costs,
)

HEADING = re.compile(r"\+ [^+]+ \+( \[.*\])?")
FORCE = re.compile(r"\+{2,3} (.+?)(?: \[[^\]]*\])? \+{2,3}")
MODELS = re.compile(r"(?:(\d{1,4})x )?(.*)")
# The full export adds these under each selection.
DETAIL = re.compile(r"(Categories|Rules|Abilities|Unit|Model|(?:\w+ )?Weapons?|Psyker|Transport|Profiles): (.+)")


def read(lines: list[ListLine]) -> Draft | None:
    if not any(HEADING.fullmatch(line.text) or line.bullet.startswith(".") for line in lines):
        return None
    draft = Draft("BattleScribe text")
    is_free = not any(line.cost for line in lines) and any(FORCE.fullmatch(line.text) for line in lines)
    if is_free:
        lines = [*map(_at_no_cost, lines)]
    units = [block for block in unit_blocks(lines, draft) if block.cost.square]
    if not units or is_typed(lines, units):
        return None
    marked = [line for line in lines if FORCE.fullmatch(line.text)]
    totals = [line for line in marked if stated_total([line.text]) is not None]
    forces = [line for line in marked if line not in totals]
    # Three plus signs mark the roster's own title, whose cost is that of all its forces.
    costed = [line for line in totals[-1:] or [it for it in forces if it.text[:3] == "+++"] or forces if line.cost]
    draft.total = sum(line.cost.points for line in costed if line.cost) if costed else None
    if forces and (name := FORCE.fullmatch(forces[0].text)):
        draft.name = name[1]
    draft.used |= {*costed, *forces[:1]}
    for block in units:
        draft.add(entry := _entry(block), block)
        entry.points = None if is_free else entry.points
    draft.ask_sizes_if_none_given()
    return draft


def _at_no_cost(line: ListLine) -> ListLine:
    """An export may leave out the costs, or give them only in another currency."""
    if line.bullet or line.text.startswith("+") or "://" in line.text:
        return line
    name, _, gear = without_costs(line.text).partition(":")
    return replace(line, text=f"{name} [0pts]:{gear}")


def _entry(block: Block) -> DraftEntry:
    entry = entry_of(block)
    for detail in filter(None, (DETAIL.fullmatch(line.text) for line in block.body)):
        if detail[1] == "Categories":
            entry.keywords += items_in(detail[2])
        elif detail[1] in ("Rules", "Abilities"):
            for name in items_in(detail[2]):
                entry.add_ability(name)
    tree = list(_unwrapped(nested(line for line in block.body if not DETAIL.fullmatch(line.text)), entry.name))
    models = [] if entry.groups or entry.size != 1 else _models_among(tree, entry)
    for node in tree:
        count, name, gear = _parts(node.line)
        gear += [item for line in node.below() for item in _gear(line)]
        if node in models:
            entry.groups.append(some := models_named(f"{count}x {name}", entry.name) or ListedModels(name, count))
            entry.equip(gear, some, some.count, each=False)
        else:
            entry.equip(gear or [f"{count}x {name}"])
    doubt_crowds_of_wargear(entry)
    return entry


def _parts(line: ListLine) -> tuple[int, str, list[str]]:
    head, _, gear = without_costs(line.text).partition(":")
    found = MODELS.fullmatch(head.strip())
    assert found
    return int(found[1] or 1), found[2], items_in(gear)


def _gear(line: ListLine) -> list[str]:
    count, name, gear = _parts(line)
    return gear or [f"{count}x {name}"]


def _unwrapped(tree: list[Node], unit: str) -> Iterator[Node]:
    """A choice of composition, such as `1 Leader and 9 Troopers`, holds the models themselves."""
    for node in tree:
        holds_models = any(
            child.line.counted and (child.children or ": " in child.line.text) for child in node.children
        )
        is_choice = node.line.text[0].isdigit() or any(models_named(_parts_text(it.line), unit) for it in node.children)
        yield from node.children if holds_models and is_choice and not node.line.counted else [node]


def _parts_text(line: ListLine) -> str:
    return without_costs(line.text).partition(":")[0]


def _models_among(tree: list[Node], entry: DraftEntry) -> list[Node]:
    """Options with parts of their own are nested just as models are, so only names and counts tell them apart."""
    unit = set(name_words(entry.name))
    candidates = [node for node in tree if not _is_option(node, entry.name)]
    named = [node for node in candidates if unit & set(name_words(_parts(node.line)[1]))]
    counted = any(node.line.counted for node in candidates)
    if named and (counted or not entry.gear or len(named) > 1):
        return candidates
    if counted or (len(candidates) > 1 and not entry.gear and all(len(_parts(it.line)[2]) > 1 for it in candidates)):
        entry.doubtful = bool(entry.gear) or not counted
        return candidates
    return []


def _is_option(node: Node, unit: str) -> bool:
    """`2 cannons: 2x Cannon` and `Sword and shield: Shield, Sword` are named after what they hold."""
    _, name, gear = _parts(node.line)
    if models_named(_parts_text(node.line), unit):
        return False
    gear += [item for line in node.below() for item in _gear(line)]
    words = set(name_words(name))
    return name[:1].isdigit() or (bool(gear) and all(words & set(name_words(item)[-1:]) for item in gear))
