"""Army Forge's text: `2x Name [5] Q4+ D4+ | 100pts | rules` is two such units, with their weapons on the next line."""

import re

from app.importers.armies.layouts.common.costs import AMOUNT, POINTS, amount
from app.importers.armies.layouts.common.draft import ITEM, Draft, DraftEntry, items_in
from app.importers.armies.layouts.common.outline import ListLine
from app.importers.armies.roster import check_stands

UNIT = re.compile(
    r"(?:(?P<copies>\d{1,4})x )?(?P<name>.+?) \[(?P<size>\d{1,4})\] (?P<stats>(?:[^\W\d]{1,8} ?\d\+ ?){2})"
    rf"\| ?(?P<cost>{AMOUNT}) ?{POINTS} ?(?:\|(?P<rules>.*))?",
    re.IGNORECASE,
)
TITLE = re.compile(rf"\+\+ (?P<name>.*?) ?\[[^\]\d]*(?P<total>{AMOUNT}) ?{POINTS}\].*", re.IGNORECASE)
VERSION = re.compile(r" \(v[\d.]+\w*\)$")
JOINED = re.compile(r"\W*joined to\W*", re.IGNORECASE)
WEAPON = re.compile(r"(?:(?P<range>\d+[\"”]) )?(?P<name>[^()]+?) ?\((?P<profile>.*\bA\d.*)\)")


def read(lines: list[ListLine]) -> Draft | None:
    units = {line: found for line in lines if "|" in line.text and (found := UNIT.fullmatch(line.text))}
    if not units:
        return None
    draft = Draft("Army Forge text", used=set(units))
    entry: DraftEntry | None = None
    for line in lines:
        if unit := units.get(line):
            entry = DraftEntry(unit["name"], amount(unit["cost"]), int(unit["size"]))
            entry.add_stats(entry.name, dict(re.findall(r"([^\W\d]+) ?(\d\+)", unit["stats"])))
            for rule in items_in(unit["rules"] or "", r", |\|"):
                entry.add_ability(rule)
            draft.entries += [entry] * int(unit["copies"] or 1)
            check_stands(len(draft.entries), f"Line {line.number}")
        elif not draft.name and (title := TITLE.fullmatch(line.text)):
            draft.name, draft.total = VERSION.sub("", title["name"]), amount(title["total"])
            draft.used.add(line)
        elif entry and JOINED.fullmatch(line.text):
            entry.joins_next = True
            draft.used.add(line)
        elif entry and re.search(r"\(.*\bA\d", line.text):
            for item in items_in(line.text):
                _arm(entry, item)
            draft.used.add(line)
    for entry in draft.entries:
        name_stats(entry)
    return draft


def _arm(entry: DraftEntry, item: str) -> None:
    counted = ITEM.fullmatch(item)
    name = counted[2] if counted else item
    if weapon := WEAPON.fullmatch(name):
        name, values, rules = weapon["name"], {"Range": weapon["range"]} if weapon["range"] else {}, []
        for part in items_in(weapon["profile"]):
            if re.fullmatch(r"A\d+", part):
                values["Attacks"] = part[1:]
            elif re.fullmatch(r"\d+ ?(\"|”|''|cm)", part):
                values["Range"] = part
            else:
                rules.append(part)
        entry.add_weapon(name, values, rules)
    entry.gear[name] += int(counted[1]) if counted else 1


def name_stats(entry: DraftEntry) -> None:
    """The two stats are quality and defence in any language, and a model's wounds are among its rules."""
    fields = dict(zip(("quality", "defence"), entry.stats[0].values.values(), strict=False))
    wounds = (re.fullmatch(rf"(?:{entry.size}x )?Tough\((\d{{1,3}})\)", rule.name) for rule in entry.abilities)
    entry.fields = fields | next(({"wounds": found[1]} for found in wounds if found), {})
