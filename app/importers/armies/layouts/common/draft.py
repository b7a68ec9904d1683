"""What a reader made of a list, and how that becomes a checked roster."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from app.battle.model.pieces.datasheet import (
    MAX_CARRIED,
    MAX_ENTRIES,
    MAX_TEXT,
    MAX_VALUES,
    Ability,
    Datasheet,
    Statline,
    Wargear,
    WeaponProfile,
)
from app.geometry.shapes import Base
from app.importers.armies.bases import guess_base
from app.importers.armies.layouts.common.costs import SURCHARGE, amount
from app.importers.armies.layouts.common.outline import LABELLED, Block, ListLine
from app.importers.armies.lines import parse_line
from app.importers.armies.profiles import field_name, read_profile
from app.importers.armies.roster import (
    MAX_NUMBER,
    Group,
    Notes,
    Profile,
    Roster,
    Unit,
    check_stands,
    roster_of,
    short,
    tidy,
    unit_of,
    weapon_names,
)
from app.importers.limits import ImportProblem, quoted

DOUBLED = re.compile(r"(reinforced|renforcée?s?|verstärkt|reforzad[ao]s?|rinforzat[aeio])( x ?1)?", re.IGNORECASE)
# Builders list these among the wargear.
ROLE = re.compile(
    r"warlord|generale?|général|seigneur de guerre|kriegsherr|señor de la guerra|legends|on foot|musician|champion"
    r"|(battle )?standard bearer|.* \(champion\)|.* character|full command"
    r"|musiker|standartenträger|musicien|porte-étendard|m[uú]sico|portaestandarte|alfiere",
    re.IGNORECASE,
)
ITEM = re.compile(r"(\d{1,5}) ?[x×] (.+)")
Part = TypeVar("Part", Statline, WeaponProfile, Ability)


@dataclass
class ListedModels:
    """Models that a list gives together. `gear` counts what they have between them."""

    name: str
    count: int
    gear: Counter[str] = field(default_factory=Counter)


@dataclass
class DraftEntry:
    """A unit. With no `groups` it is `size` models, and with no size either the player is asked."""

    name: str
    points: float | None
    size: int | None = 1
    doubtful: bool = False
    groups: list[ListedModels] = field(default_factory=list)
    gear: Counter[str] = field(default_factory=Counter)
    base: Base | None = None
    # The profile by field name, where the headings of the first statline would not give it.
    fields: dict[str, str] = field(default_factory=dict)
    stats: list[Statline] = field(default_factory=list)
    weapons: list[WeaponProfile] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    # Costs of options, which some builders have counted in `points` and others have not.
    surcharges: float = 0
    joins_next: bool = False

    def equip(
        self, items: Iterable[str], models: ListedModels | None = None, times: int = 1, each: bool = True
    ) -> None:
        """An item with no count is one for each of `times` models. So is one with a count, if `each`."""
        for written in items:
            for cost in SURCHARGE.finditer(written):
                self.surcharges += amount(cost[1] or cost[2])
            item = SURCHARGE.sub("", written).strip()
            counted = ITEM.fullmatch(item)
            name = counted[2] if counted else item
            if ROLE.fullmatch(name) or DOUBLED.fullmatch(name):
                self.keywords.append(name)
            elif label := LABELLED.fullmatch(item):
                self.add_ability(label[1], label[2])
            elif count := (int(counted[1]) * (times if each else 1) if counted else times):
                (models or self).gear[name] += count

    def add_ability(self, name: str, text: str = "") -> None:
        if short(name):
            self.abilities.append(Ability(name=short(name), text=tidy(text)[:MAX_TEXT]))

    def add_stats(self, name: str, values: dict[str, str]) -> None:
        self.stats.append(Statline(name=short(name) or short(self.name) or "Model", values=_values(values)))

    def add_weapon(self, name: str, values: dict[str, str], rules: Iterable[str]) -> None:
        if short(name):
            self.weapons.append(WeaponProfile(name=short(name), values=_values(values), rules=_labels(rules)))


@dataclass
class Draft:
    """Any line that a reader leaves out of `used` is shown to the player as skipped."""

    layout: str
    name: str = ""
    total: float | None = None
    entries: list[DraftEntry] = field(default_factory=list)
    other_costs: list[tuple[str, float]] = field(default_factory=list)
    used: set[ListLine] = field(default_factory=set)
    notes: list[tuple[str, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, entry: DraftEntry, block: Block) -> None:
        self.entries.append(entry)
        self.used |= {block.head, *block.body}

    def ask_sizes_if_none_given(self) -> None:
        """In some games a builder's layout has room for sizes and never holds any."""
        if not any(entry.groups or (entry.size or 1) > 1 for entry in self.entries):
            for entry in self.entries:
                entry.size = None


def entry_named(name: str, points: float | None) -> DraftEntry:
    """A player may have put a count or a base in the name, as in a typed list."""
    head = parse_line(0, name)
    return DraftEntry(head.name if head.count or head.base else name, points, head.count or 1, base=head.base)


def items_in(text: str, separator: str = ", ") -> list[str]:
    """The text split wherever the separator is outside brackets."""
    items, depth, start = [], 0, 0
    for mark in re.finditer(rf"[(\[]|[)\]]|{separator}", text):
        if mark[0] in "([)]":
            depth = depth + 1 if mark[0] in "([" else max(0, depth - 1)
        elif not depth:
            items.append(text[start : mark.start()])
            start = mark.end()
    return [item.strip() for item in (*items, text[start:]) if item.strip()]


def finish(draft: Draft, lines: Sequence[ListLine], notes: Notes) -> Roster:
    units, stands = [], 0
    for entry in draft.entries:
        if abs(entry.points or 0) > MAX_NUMBER:
            raise ImportProblem(f"The cost of {quoted(entry.name)} is more than {MAX_NUMBER:,} points.")
        units.append(_unit(entry, stands, notes))
        stands += units[-1].models
    for warning in draft.warnings:
        notes.warn(warning)
    for note, subject in draft.notes:
        notes.add(note, subject)
    for name, cost in draft.other_costs:
        notes.add("These cost points but have no models, and were left out", f"{name} ({cost:g})")
    used = {line.number for line in draft.used}
    for line in lines:
        if line.number not in used:
            notes.skip(line.number, f"{line.bullet} {line.text}")
    others = sum(cost for _, cost in draft.other_costs)
    surcharges = sum(entry.surcharges for entry in draft.entries)
    if surcharges and draft.total == sum(unit.points or 0 for unit in units) + others + surcharges:
        notes.add(f"Options cost {surcharges:g} points on top of their units' costs.")
        others += surcharges
    return roster_of(draft.name, draft.total, units, notes, layout=draft.layout, other_costs=others)


def _unit(entry: DraftEntry, stands: int, notes: Notes) -> Unit:
    name = short(entry.name) or "Unit"
    listed = [models for models in entry.groups if models.count]
    guessed = entry.doubtful or not (listed or entry.size)
    doubled = not listed and not entry.size and any(map(DOUBLED.fullmatch, entry.keywords))
    if doubled:
        notes.add("These are reinforced, so enter twice their usual size", name)
    members = listed or [ListedModels(name, entry.size or (2 if doubled else 1))]
    check_stands(stands + sum(models.count for models in members), quoted(name))
    profile = _profile(entry, notes)
    groups = [
        Group(
            name=short(models.name) or name,
            models=models.count,
            models_guessed=guessed,
            base=entry.base or guess_base(profile, entry.keywords),
            base_guessed=entry.base is None,
            profile=profile,
            weapons=tuple(models.gear),
            wargear=_wargear(models.gear),
        )
        for models in members
    ]
    unit = unit_of(name, groups, entry.points)
    gear = entry.gear if unit.groups else sum((models.gear for models in members), entry.gear)
    weapons = weapon_names((*unit.weapons, *entry.gear))
    own = {"datasheet": _datasheet(entry), "wargear": _wargear(gear), "weapons": weapons}
    return unit.model_copy(update=own | {"joins_next": entry.joins_next})


def _profile(entry: DraftEntry, notes: Notes) -> Profile:
    values = entry.stats[0].values if entry.stats else {}
    fields = entry.fields or {field_name(label): text for label, text in values.items()}
    return read_profile(((name, text) for name, text in fields.items() if name), notes, entry.name)


def _wargear(gear: Counter[str]) -> tuple[Wargear, ...]:
    named = [(short(name), min(count, MAX_CARRIED)) for name, count in gear.items()]
    return tuple(Wargear(name=name, count=count) for name, count in named if name and count > 0)[:MAX_ENTRIES]


def _datasheet(entry: DraftEntry) -> Datasheet | None:
    sheet = Datasheet(
        stats=_once(entry.stats),
        weapons=_once(entry.weapons),
        keywords=_labels(entry.keywords),
        abilities=_once(entry.abilities),
    )
    return None if sheet == Datasheet() else sheet


def _once(parts: Iterable[Part]) -> tuple[Part, ...]:
    return tuple({part.model_dump_json(): part for part in parts}.values())[:MAX_ENTRIES]


def _labels(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(short, texts))))[:MAX_ENTRIES]


def _values(values: dict[str, str]) -> dict[str, str]:
    return dict([(short(label), short(text)) for label, text in values.items() if short(label)][:MAX_VALUES])
