"""Old World Builder's `.owb.json`, which holds every option that a unit could take and states only the limit."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import Field, JsonValue

from app.importers.armies.layouts.common.draft import Draft, DraftEntry, ListedModels, items_in
from app.importers.files.checked import Cost, Count, Loose, checked

# Notes for the builder itself, such as {renegade}.
TAG = re.compile(r" ?\{[^}]*\}")


class _Named(Loose):
    name: str = Field("", alias="name_en")


class _Item(_Named):
    points: Cost = 0
    amount: Count = 0
    per_model: bool = Field(False, alias="perModel")
    cost_each: Cost = Field(0, alias="perModelPoints")
    unit_cost: Cost = Field(0, alias="perUnitPoints")


class _Items(Loose):
    selected: tuple[_Item, ...] = ()


class _Option(_Named):
    points: Cost = 0
    active: bool = False
    default: bool = Field(False, alias="equippedDefault")
    # It is always active only in this kind of army, if one is named.
    composition: JsonValue = Field(None, alias="armyComposition")
    always: bool = Field(False, alias="alwaysActive")
    per_model: bool = Field(False, alias="perModel")
    stackable: bool = False
    taken: Count = Field(0, alias="stackableCount")
    minimum: Count = 0
    options: tuple["_Option", ...] = ()
    magic: _Items = _Items()


class _Unit(_Named):
    custom_name: str = Field("", alias="name")
    points: Cost = 0
    strength: Count = 0
    minimum: Count = 0
    equipment: tuple[_Option, ...] = ()
    armor: tuple[_Option, ...] = ()
    options: tuple[_Option, ...] = ()
    command: tuple[_Option, ...] = ()
    mounts: tuple[_Option, ...] = ()
    items: tuple[_Items, ...] = ()
    rules: _Named = Field(_Named(), alias="specialRules")
    detachments: tuple["_Unit", ...] = ()


class _List(Loose):
    name: str = ""
    points: Cost | None = None
    army: JsonValue = None
    composition: JsonValue = Field(None, alias="armyComposition")
    lords: tuple[_Unit, ...] = ()
    heroes: tuple[_Unit, ...] = ()
    characters: tuple[_Unit, ...] = ()
    core: tuple[_Unit, ...] = ()
    special: tuple[_Unit, ...] = ()
    rare: tuple[_Unit, ...] = ()
    mercenaries: tuple[_Unit, ...] = ()
    allies: tuple[_Unit, ...] = ()


def read(tree: dict[str, Any]) -> Draft | None:
    if not isinstance(tree.get("core"), list) or not {"game", "army"} & tree.keys():
        return None
    army = checked(_List, tree, "The Old World Builder list")
    draft = Draft("Old World Builder JSON", army.name)
    for heading, section in army:
        for unit in section if isinstance(section, tuple) else ():
            draft.entries += _entries(unit, army.composition or army.army, heading == "characters")
    costs = sum(entry.points or 0 for entry in draft.entries)
    if army.points and costs > army.points:
        draft.warnings.append(f"The units add up to {costs:,g} points, over the list's limit of {army.points:,g}.")
    return draft


def _entries(unit: _Unit, composition: JsonValue, is_character: bool) -> list[DraftEntry]:
    """The unit and its detachments. A unit that has no size or cost of its own is made of them."""
    entry = _entry(unit, composition, is_character)
    detachments = [_entry(it, composition, False) for it in unit.detachments if it.strength]
    if unit.points or unit.strength or not detachments:
        return [entry, *detachments]
    entry.groups = [ListedModels(it.name, it.size or 1, it.gear) for it in detachments]
    entry.points = sum(it.points or 0 for it in (entry, *detachments))
    entry.abilities += [ability for it in detachments for ability in it.abilities]
    return [entry]


def _entry(unit: _Unit, composition: JsonValue, is_character: bool) -> DraftEntry:
    size = unit.strength or unit.minimum or 1
    entry = DraftEntry(unit.custom_name or TAG.sub("", unit.name), unit.points * size, size)
    for_all = [*unit.equipment, *unit.armor, *unit.mounts]
    options = [it for it in unit.options if it.active or not it.always or it.composition in (None, composition)]
    # A detachment has no command group, whatever was ticked before.
    command = () if any(it.active and it.name == "Detachment" for it in options) else unit.command
    chosen = [
        *(it for option in for_all for it in _chosen(option, size, size)),
        *(it for option in (*options, *command) for it in _chosen(option, size, 1)),
        *(it for items in unit.items for it in _selected(items, None if is_character else size)),
    ]
    for name, count, cost in chosen:
        entry.points = (entry.points or 0) + cost
        entry.equip(items_in(TAG.sub("", name)), times=count)
    for rule in items_in(TAG.sub("", unit.rules.name)):
        entry.add_ability(rule)
    return entry


def _chosen(option: _Option, size: int, carriers: int) -> Iterator[tuple[str, int, float]]:
    """The name, number and whole cost of the option and its parts, if it was taken."""
    if option.stackable:
        count = option.taken or option.minimum
        yield option.name, count, count * option.points
    elif option.default and not option.active:
        yield option.name, carriers, 0
    elif option.active or option.always:
        yield option.name, size if option.per_model else carriers, option.points * (size if option.per_model else 1)
        yield from _selected(option.magic, None)
        for part in option.options:
            yield from _chosen(part, size, carriers)


def _selected(items: _Items, size: int | None) -> Iterator[tuple[str, int, float]]:
    """An item has other prices for a unit of `size` models than for a character or a champion."""
    for item in items.selected:
        count = item.amount or 1
        if size and item.per_model:
            yield item.name, count * size, count * size * item.cost_each
        else:
            yield item.name, count, count * ((size and item.unit_cost) or item.points)
