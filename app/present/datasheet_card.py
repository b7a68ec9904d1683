"""A unit's card: its datasheet, or else what its profiles say, with what is left of it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from app.battle.model.pieces.datasheet import Datasheet, Statline, WeaponProfile
from app.battle.model.pieces.stand import Stand
from app.battle.model.table import Table
from app.battle.model.unit import Unit
from app.importers.armies.roster import Notes
from app.importers.army_setup.own_weapons import OwnWeapons
from app.importers.army_setup.statlines import profile_in
from app.importers.army_setup.weapon_matching import Armoury
from app.present.log_text.words import value_words
from app.rules.catalogue import rulebook
from app.rules.conditions.statblock import Arm
from app.rules.core.written_stats import written, written_range
from app.rules.system import System

# A longer value does not fit a column, and is shown under its row.
LONGEST_CELL = 12
MOST_STATLINES = 8

_ATTACKS = re.compile(r"(?:(\d{0,2})d(\d{1,2}))? ?\+? ?(\d{0,3})")
_SHOTS = re.compile(r"(?:assault|heavy|pistol|rapid fire|grenade|ordnance) (\S+?)(?:,.*)?")
_NEED = re.compile(r"([2-6])\+")


@dataclass(frozen=True)
class StatRow:
    name: str
    cells: dict[str, str]
    remarks: list[str]


@dataclass(frozen=True)
class WeaponRow(StatRow):
    # The ids of the stands in play that carry it, and how many of it they have.
    carriers: list[str]
    count: int
    range: float | None
    # Its id, where the rules can fire it.
    weapon: str | None
    # For rolling by hand: a number of dice or the notation that gives it, and the score to hit if there is one.
    attacks: str = ""
    need: int = 0


@dataclass(frozen=True)
class DatasheetCard:
    name: str
    members: Sequence[Stand]
    sheet: Datasheet | None
    models_left: int
    wounds_left: int
    wounds: int
    # Each wounded model's name, wounds left and wounds.
    wounded: list[tuple[str, int, int]]
    # Rows with the same headings make one table.
    stats: list[list[StatRow]]
    weapons: list[list[WeaponRow]]
    other_wargear: Counter[str]
    # By weapon profile or other wargear, how many members carry it, casualties included.
    carriers: dict[str, int]
    # In a game that reads datasheets, the rules on this one that it does not know.
    by_hand: list[str]
    # For typing a datasheet: the headings that the rules read, of a model and of a weapon.
    headings: dict[str, list[str]]


def card_of(table: Table, stand: Stand, rules: System) -> DatasheetCard:
    """For the members of its unit that share its datasheet, so that a hero who has joined it keeps a card."""
    unit, sheet = Unit.of(table, stand), table.datasheet_of(stand)
    members = [it for it in unit.members if it.datasheet == stand.datasheet]
    alive, listed = [it for it in members if not it.removed], sheet or Datasheet()
    full = {it.id: rules.wounds_of(table, it) for it in members} if rules.stats else _wounds(members, listed, rules)
    left = {it.id: max(full[it.id] - max(it.counters.get("wounds", 0), 0), 0) for it in alive}
    unlisted = _usual_stats(table, members, rules) if rules.armoury else _profiles(members, rules)
    stats = [StatRow(it.name, *_split(it.values)) for it in listed.stats] or unlisted
    weapons = [_on_its_chain(it, listed, rules) for it in _weapons(alive, listed, rules)]
    weapons += _standard_weapons(table, alive, listed, rules)
    wargear: Counter[str] = sum((Counter(it.wargear) for it in alive), Counter())
    shown = {item for name in (it.name for it in weapons) for item in listed.items_with(name, wargear)}
    other_wargear = Counter({name: count for name, count in wargear.items() if name not in shown})
    return DatasheetCard(
        name=unit.name,
        members=members,
        sheet=sheet,
        models_left=len(alive),
        wounds_left=sum(left.values()),
        wounds=sum(full.values()),
        wounded=[(it.name, left[it.id], full[it.id]) for it in alive if left[it.id] < full[it.id]],
        stats=[list(rows) for _, rows in groupby(stats, lambda row: list(row.cells))],
        weapons=[list(rows) for _, rows in groupby(_by_headings(weapons), lambda row: list(row.cells))],
        other_wargear=other_wargear,
        carriers={name: sum(name in one.wargear for one in members) for name in other_wargear}
        | {it.name: sum(bool(listed.carried(it.name, one.wargear)) for one in members) for it in listed.weapons},
        by_hand=_by_hand(table, members, rules) if rules.datasheet_weapons else [],
        headings={kind: _headings(rules, kind) for kind in ("model", "weapon")},
    )


def _headings(rules: System, kind: str) -> list[str]:
    return [(*it.headings, it.name)[0] for it in rules.stats.values() if it.of == kind]


def _by_hand(table: Table, members: Sequence[Stand], rules: System) -> list[str]:
    blocks = dict.fromkeys(rules.reader.statblock(table, it) for it in members)
    arms = [it.arm for block in blocks for it in block.arms]
    own = (rule for it in blocks for rule in it.by_hand)
    return list(
        dict.fromkeys([*own, *(f"{rule} ({it.name})" for it in arms for rule in (*it.unreadable, *it.by_hand))])
    )


def _on_its_chain(row: WeaponRow, sheet: Datasheet, rules: System) -> WeaponRow:
    """The rules fire a datasheet's weapon if they can read it."""
    profile = sheet.weapon(row.name)
    if row.weapon or not profile or (arm := rules.reader.arm(profile)).unreadable:
        return row
    return replace(row, weapon=_fired_by(arm, rules))


def _fired_by(arm: Arm, rules: System) -> str | None:
    return next((key for key, it in rules.datasheet_weapons.items() if it.uses(arm)), None)


def _standard_weapons(table: Table, alive: Sequence[Stand], sheet: Datasheet, rules: System) -> Iterator[WeaponRow]:
    arms = [(stand, it) for stand in alive for it in rules.reader.statblock(table, stand).arms]
    for profile in (it for weapon in rules.armoury.values() for it in weapon.profiles if not sheet.weapon(it.name)):
        if held := [(stand, it) for stand, it in arms if it.arm.name == profile.name]:
            arm, count = held[0][1].arm, sum(it.number for _, it in held)
            carriers, reach = [stand.id for stand, _ in held if stand.in_play], arm.reach and arm.reach[1]
            yield WeaponRow(
                profile.name, profile.values, [*profile.rules], carriers, count, reach, _fired_by(arm, rules)
            )


def _usual_stats(table: Table, members: Sequence[Stand], rules: System) -> list[StatRow]:
    """As the rules read them, for stands with no datasheet."""
    rows: dict[str, StatRow] = {}
    for stand in members:
        stats = rules.reader.statblock(table, stand).stats
        said = " · ".join(f"{rules.stats[key].name} {it}" for key, it in stats.items() if key != "wounds")
        rows.setdefault(said, StatRow(re.sub(r" \d+$", "", stand.name), {}, [said]))
    return list(rows.values())[:MOST_STATLINES]


def full_wounds(table: Table) -> dict[str, int]:
    """For each stand that is hurt or removed, the wounds that it began with."""
    rules, full = rulebook(table.rules), dict[str, int]()
    for stand in table.stands.values():
        if stand.removed or stand.counters.get("wounds", 0) > 0:
            sheet = None if rules.stats else table.datasheet_of(stand)
            full |= _wounds([stand], sheet, rules) if sheet else {stand.id: rules.wounds_of(table, stand)}
    return full


def _wounds(members: Sequence[Stand], sheet: Datasheet, rules: System) -> dict[str, int]:
    """The profile's, which the rules use; else the datasheet's."""
    lines = {name: profile_in(sheet.statline(name)) for name in {it.statline for it in members}}
    found = {it.id: it.profile.get("wounds") or lines[it.statline].get("wounds") for it in members}
    usual = {it.id: rules.profile_of(it).get("wounds") for it in members}
    return {
        key: next((it for it in (own, usual[key]) if isinstance(it, int) and it > 0), 1) for key, own in found.items()
    }


def _split(values: dict[str, str]) -> tuple[dict[str, str], list[str]]:
    cells = {heading: text for heading, text in values.items() if len(text) <= LONGEST_CELL and not _is_prose(heading)}
    return cells, [text for heading, text in values.items() if heading not in cells and text.strip(" -")]


def _is_prose(heading: str) -> bool:
    return heading.casefold() in ("type", "unit type", "abilities", "ability", "keywords", "rules", "special rules")


def _profiles(members: Sequence[Stand], rules: System) -> list[StatRow]:
    rows: dict[str, StatRow] = {}
    for stand in members:
        numbers = ((it.label, stand.profile.get(it.id)) for it in rules.profile if it.kind == "number")
        if said := [f"{label} {value_words(value)}" for label, value in numbers if value is not None]:
            rows.setdefault(" · ".join(said), StatRow(re.sub(r" \d+$", "", stand.name), {}, [" · ".join(said)]))
    return list(rows.values())[:MOST_STATLINES]


def _by_headings(rows: list[WeaponRow]) -> list[WeaponRow]:
    order = list(dict.fromkeys(tuple(row.cells) for row in rows))
    return sorted(rows, key=lambda row: order.index(tuple(row.cells)))


def _weapons(alive: Sequence[Stand], sheet: Datasheet, rules: System) -> Iterator[WeaponRow]:
    """The datasheet's, then any others of the rules' that the profiles list."""
    held: dict[str, list[Stand]] = {}
    for stand in alive:
        for key in listed if isinstance(listed := stand.profile.get("weapons"), list) else ():
            held.setdefault(key, []).append(stand)
    armoury, own, told = Armoury(rules), OwnWeapons(rules, Notes()), set()
    for profile in {(it.name, *it.values.items()): it for it in sheet.weapons}.values():
        counts = {it: count for it in range(len(alive)) if (count := sheet.carried(profile.name, alive[it].wargear))}
        bearers, nearest = [alive[place] for place in counts], armoury.match(profile.name).id
        weapon = next((it for it in (own.id_for(profile, nearest, make=False), nearest) if it in held), None)
        told.add(weapon)
        cells, remarks = _split(profile.values)
        reach, count = written_range(profile.values), sum(counts.values())
        yield WeaponRow(
            name=profile.name,
            cells=cells,
            remarks=[*remarks, *profile.rules],
            carriers=[it.id for it in bearers if it.in_play],
            count=count,
            range=reach[1] if reach else None,
            weapon=weapon if weapon in rules.weapons else None,
            attacks=_attacks(profile, count),
            need=_need(profile, sheet.statline(bearers[0].statline if bearers else None), ranged=bool(reach)),
        )
    for key, stands in held.items():
        if key not in told and (known := rules.weapons.get(key)):
            carriers = list(dict.fromkeys(it.id for it in stands if it.in_play))
            yield WeaponRow(known.name, {}, [], carriers, len(stands), known.range, key)


def _attacks(profile: WeaponProfile, weapons: int) -> str:
    shots = _SHOTS.fullmatch(written(profile.values, "type").casefold())
    text = written(profile.values, "a", "attacks", "atk", "shots").casefold() or (shots[1] if shots else "")
    found = _ATTACKS.fullmatch(text) if text else None
    if not found:
        return str(weapons)
    fixed = int(found[3] or 0) * weapons
    return f"{int(found[1] or 1) * weapons}d{found[2]}+{fixed}".removesuffix("+0") if found[2] else str(fixed)


def _need(profile: WeaponProfile, line: Statline | None, *, ranged: bool) -> int:
    own = written(profile.values, "bs", "ws", "hit", "to hit", "bs/ws", "ws/bs")
    found = _NEED.fullmatch(own or written(line.values if line else {}, "bs" if ranged else "ws", "quality", "q"))
    return int(found[1]) if found else 0
