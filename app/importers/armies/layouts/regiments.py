"""Lists that give a bare cost, `Name (240)`.

Games Workshop's app and Sigdex group units in regiments and give no sizes. Listbot writes `- 20 x Name (240)`.
"""

import re
from itertools import dropwhile, pairwise

from app.importers.armies.layouts.common.costs import AMOUNT, OUT_OF, POINTS, SURCHARGE, amount, are_costs, stated_total
from app.importers.armies.layouts.common.draft import DOUBLED, Draft, DraftEntry, items_in
from app.importers.armies.layouts.common.outline import COUNTED, ListLine
from app.importers.armies.layouts.common.titles import name_ending_at, name_from_top

SIZED, UNSIZED = "Listbot or Warscroll Builder", "Games Workshop app or Sigdex, by regiments"
UNIT = re.compile(rf"(?:(?P<count>\d{{1,4}}) ?[x×] )?(?P<name>.+?) ?\((?P<cost>{AMOUNT})\)[ *]*")
SIZE = re.compile(r" \((\d{1,3}) (?:mod[eè]l|figurin|miniatur)\w*\)", re.IGNORECASE)
# `Spell Lore - Name`, `Drops: 2`, `Alliance | Faction`, and an app's version.
SETTING = re.compile(r" [-|] |: \d|\bv?\d+\.\d+")
BUNDLES = re.compile(r"r[eé]gim[ei]\w+ .*reno\w+|ruhmreiche\w* regiment\w*", re.IGNORECASE)
TALLY = re.compile(r"[^:]+: ?\d+( \(.*\))?")
# `2 Hammers` in the app, and `Hammers x2` in Listbot.
OPTION_COUNT = re.compile(r"^(\d{1,2}) (?!x )(\w.*)|^(.+) x(\d{1,2})$")
OPTION_COST = re.compile(rf" ?(?:- )?\(({AMOUNT})(?: ?{POINTS})?\)$", re.IGNORECASE)


def read(lines: list[ListLine]) -> Draft | None:
    units = _unit_lines(lines)
    if not units or len(units) < sum(bool(line.cost and not SETTING.search(line.text)) for line in lines) - 2:
        return None
    above = lines[: lines.index(next(iter(units)))]
    title = next((line for line in above if OUT_OF.fullmatch(line.text[:200])), None)
    title = title or next((line for line in above[:1] if line.cost), None)
    total = stated_total(line.text for line in lines) or (title.cost.points if title and title.cost else None)
    counted = sum(bool(found["count"] and amount(found["cost"])) for found in units.values())
    if not are_costs([amount(found["cost"]) for found in units.values()], total):
        return None
    gives_sizes = 4 * counted >= len(units)
    draft = Draft(SIZED if gives_sizes else UNSIZED, total=total)
    draft.used |= {line for line in lines if stated_total([line.text]) is not None}
    if title:
        out_of = OUT_OF.fullmatch(title.text[:200])
        ending = out_of["name"] if out_of else title.cost.name if title.cost else ""
        draft.name = name_ending_at(title, ending, lines, draft)
    else:
        name_from_top(above, draft)
    if total is None:
        draft.warnings.append("The list has no total. Its numbers in brackets were taken for points, not models.")
    for line in above:
        if line is not title:
            _other_costs(line, draft, bare=True)
    _read_units(lines[len(above) :], units, gives_sizes, draft)
    return draft


def _unit_lines(lines: list[ListLine]) -> dict[ListLine, re.Match[str]]:
    """A formation above a tally such as `Drops: 2` has a cost written like a unit's, and so has an option's bullet."""
    found = {
        line: unit
        for line in lines
        if line.text.endswith((")", "*")) and not line.cost and (unit := UNIT.fullmatch(line.text[:200]))
        if not SETTING.search(unit["name"].replace(" - ", " "))
        and not re.search(rf"\d ?{POINTS}[)\]]", line.text, re.IGNORECASE)
    }
    if any(not line.bullet for line in found):
        found = {line: unit for line, unit in found.items() if not line.bullet or unit["count"]}
    tallies = [line.number for line in lines if TALLY.fullmatch(line.text) and not line.bullet]
    first = list(found)[:2]
    if len(first) == 2 and any(first[0].number < tally < first[1].number for tally in tallies):
        del found[first[0]]
    # A dash marks a setting above the first unit, and is part of a name below it.
    return dict(dropwhile(lambda pair: " - " in pair[1]["name"] and not pair[1]["count"], found.items()))


def _other_costs(line: ListLine, draft: Draft, bare: bool) -> None:
    costs = [amount(found[1] or found[2]) for found in SURCHARGE.finditer(line.text)]
    text = line.text.strip("[]")
    if bare and not costs and (cost := OPTION_COST.search(text)):
        costs = [amount(cost[1])]
    if sum(costs) and line not in draft.used:
        draft.other_costs.append((OPTION_COST.sub("", SURCHARGE.sub("", text)), sum(costs)))
        draft.used.add(line)


def _read_units(lines: list[ListLine], units: dict[ListLine, re.Match[str]], gives_sizes: bool, draft: Draft) -> None:
    # Without breaks above its headings, a list's headings look like units that come free with the one above.
    has_breaks = any(line.after_break and line not in units and below in units for line, below in pairwise(lines))
    entry: DraftEntry | None = None
    bundle: DraftEntry | None = None
    in_bundles = False
    for line in lines:
        unit = units.get(line) or _worded_unit(line)
        follows = entry is not None and not line.after_break
        if entry and follows and in_bundles and _is_member(line, unit, has_breaks):
            bundle = bundle or entry
            entry = _add_member(unit["name"] if unit else line.text, bundle, draft)
        elif unit:
            size = int(unit["count"]) if unit["count"] else 1 if gives_sizes else None
            draft.entries.append(entry := _entry(unit["name"], amount(unit["cost"]), size))
            bundle = None
        elif entry and follows and (line.bullet or line.text[0] == "["):
            _option(line.text.strip("[]"), entry, gives_sizes)
        elif entry and has_breaks and _comes_free(line):
            draft.notes.append(("These have no cost, and were taken to come with the unit above them", line.text))
            draft.entries.append(entry := _entry(line.text, None, None))
        else:
            _other_costs(line, draft, bare=False)
            entry, in_bundles = None, bool(BUNDLES.fullmatch(line.text))
            continue
        draft.used.add(line)


def _worded_unit(line: ListLine) -> re.Match[str] | None:
    """Below the first unit, `(20 Points)` is a unit's cost too."""
    if not line.cost or line.bullet or line.label or SETTING.search(line.text):
        return None
    return UNIT.fullmatch(f"{line.cost.name} ({line.cost.points:g})")


def _is_member(line: ListLine, unit: re.Match[str] | None, has_breaks: bool) -> bool:
    """A regiment that is bought whole has the cost, and its members follow with none."""
    if unit:
        return not amount(unit["cost"])
    return line.bullet == "-" or (not line.bullet and has_breaks and _comes_free(line))


def _add_member(name: str, bundle: DraftEntry, draft: Draft) -> DraftEntry:
    """Each member is a unit. The first takes the place of the regiment's own line, and its cost."""
    is_first = draft.entries[-1] is bundle
    if is_first:
        draft.entries.pop()
        draft.notes.append(("These regiments were read as their units, and the first has the whole cost", bundle.name))
    counted = COUNTED.fullmatch(name)
    name, size = (counted[2], int(counted[1])) if counted else (name, None)
    member = _entry(name, bundle.points if is_first else 0, size)
    member.keywords += [bundle.name, *bundle.keywords]
    if is_first:
        member.gear, member.abilities, member.surcharges = bundle.gear, bundle.abilities, bundle.surcharges
    draft.entries.append(member)
    return member


def _entry(name: str, points: float | None, size: int | None) -> DraftEntry:
    stated = SIZE.search(name)
    return DraftEntry(SIZE.sub("", name), points, int(stated[1]) if stated else size)


def _option(text: str, entry: DraftEntry, gives_sizes: bool) -> None:
    if cost := OPTION_COST.search(text):
        entry.surcharges += amount(cost[1])
        text = text[: cost.start()]
    if DOUBLED.fullmatch(text) and entry.size and not gives_sizes:
        entry.size *= 2
    entry.equip(OPTION_COUNT.sub(r"\1\4x \2\3", item) for item in items_in(text, " ; "))


def _comes_free(line: ListLine) -> bool:
    is_heading = line.after_break or line.text.isupper() or line.text[-1].isdigit()
    return not (is_heading or line.cost or SETTING.search(line.text) or line.label or line.text.endswith((".", ":")))
