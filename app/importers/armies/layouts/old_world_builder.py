"""Old World Builder's text: `++ Heading [310 pts] ++`, then `20 Name [150 pts]` over its options."""

import re
from itertools import pairwise

from app.importers.armies.layouts.common.draft import ROLE, Draft, DraftEntry, ListedModels, entry_named, items_in
from app.importers.armies.layouts.common.outline import COUNTED, ListLine
from app.importers.armies.lines import FOOTER

HEADING = re.compile(r"\+\+ .+ \+\+|### [^:]+")
STAT = re.compile(r"([^\s()]{1,4})\(([^()]{0,12}|\([^()]{0,10}\))\)")
STATS = re.compile(rf"(?:\[(?P<name>[^\]]+)\] )?(?P<values>(?:{STAT.pattern} ?){{5,}})")
# The headings are translated, and a German W is toughness, but their order is fixed.
STAT_FIELDS = ("move", "ws", "bs", "strength", "toughness", "wounds", "initiative", "attacks", "leadership")
RULES = re.compile(r"[^:()\[\]]{1,40}?(?: \([^()]+\))? ?: (.+)")
WITH_PARTS = re.compile(r"(?:(?P<count>\d{1,4})x )?(?P<name>[^\[\]]+) \[(?P<parts>.+)\]")
PAGE = re.compile(r" \[[^\[\]]*\bp\. ?\d+\]")


def read(lines: list[ListLine]) -> Draft | None:
    headings = [line for line in lines if HEADING.fullmatch(line.text)]
    if not headings:
        return _read_without_costs(lines)
    if any("]:" in line.text or (line.bullet == "•" and line.counted) for line in lines):
        return None
    start = lines.index(headings[0])
    body = lines[start:]
    # A list made for the opponent to see has no costs.
    hides_costs = not any(line.cost for line in lines) and _has_options(body)
    # In Markdown the units are bullets too.
    if hides_costs:
        bulleted = any(line.bullet == "-#" for line in body)
    else:
        bulleted = not any(line.cost and not line.bullet and line not in headings for line in body)
    draft = Draft("Old World Builder")
    if start:
        title = next((line for line in lines[:start] if line.cost), lines[0])
        draft.name = (title.cost.name if title.cost else title.text).strip("# ")
        draft.total = title.cost.points if title.cost else None
        draft.used.add(title)
    units: list[tuple[DraftEntry, list[str]]] = []
    in_unit = False
    for above, line in pairwise(body):
        priced = line.cost and line.cost.square and (bulleted or not line.bullet)
        if line in headings or _is_footer(line):
            in_unit = False
            continue
        if priced or (hides_costs and _starts_unit(line, above, bulleted)):
            entry = entry_named(line.cost.name, line.cost.points) if line.cost else entry_named(line.text, None)
            units.append((entry, []))
            in_unit = True
        elif line.counted and not line.bullet:
            return None
        elif not (in_unit and _describes(line, *units[-1])):
            continue
        draft.used.add(line)
    for entry, options in units:
        # The builder starts a line at every comma, even within brackets.
        add_with_options(entry, items_in(", ".join(options)), draft)
    return draft if draft.entries else None


def add_with_options(entry: DraftEntry, options: list[str], draft: Draft) -> None:
    """A count with wargear in brackets, `3x Hound [Fangs]`, is more models. They have no cost of their own.

    The builder prints wargear, then the command group, then mounts, and last such models, with wargear or not.
    """
    size, attached, past_command = entry.size or 1, [], False
    options = [PAGE.sub("", it) for it in options]
    for place, option in enumerate(options):
        found, counted = WITH_PARTS.fullmatch(option), COUNTED.fullmatch(option)
        is_role = bool(ROLE.fullmatch(found["name"] if found else option))
        if found and found["count"]:
            attached.append(models := ListedModels(found["name"], int(found["count"])))
            entry.equip(items_in(found["parts"], r" \+ "), models, models.count, each=False)
        elif counted and (attached or (size > 1 and (past_command or int(counted[1]) > size))):
            attached.append(ListedModels(counted[2], int(counted[1])))
        elif found and (is_role or (size > 1 and not past_command)):
            # A champion or a standard bearer, with items of their own.
            entry.equip([found["name"], *items_in(found["parts"], r" \+ ")])
        else:
            entry.equip([option], times=size, each=False)
            is_last = all(map(COUNTED.fullmatch, options[place:]))
            is_unclear = counted and is_last and int(counted[1]) != size and (size > 1 or not place)
            if is_unclear or re.match(r"\d+ [^\W\d]{2}", option):
                entry.doubtful = True
                draft.notes.append(("These were taken for options, but may be more models", option))
        past_command |= is_role
    if attached:
        # A name with no count and no wargear only stands for the models below it.
        own = [ListedModels(entry.name, size, entry.gear.copy())] if size > 1 or entry.gear else []
        entry.groups, entry.doubtful = [*own, *attached], True
        entry.gear.clear()
        draft.notes.append(("Models listed among these units' options were added to them", entry.name))
    draft.entries.append(entry)


def _read_without_costs(lines: list[ListLine]) -> Draft | None:
    """The short text for an opponent: a title, the game and army, a break, then `20 Name, wargear` on each line."""
    body = [line for line in lines[2:] if not _is_footer(line)]
    if not body or not body[0].after_break or "," not in lines[1].text or lines[1].text[0].isdigit():
        return None
    is_signed = any("old world builder" in line.text.casefold() for line in lines)
    if not (is_signed or (lines[1].label and lines[1].text.count(",") > 1)):
        return None
    if any(line.cost or line.bullet or line.counted or re.search(r" - \d+$|\d ?mm\b", line.text) for line in lines):
        return None
    draft = Draft("Old World Builder", lines[0].text, used={lines[0], *body})
    for line in body:
        name, *options = items_in(line.text)
        add_with_options(entry_named(name, None), options, draft)
    return draft


def _is_footer(line: ListLine) -> bool:
    """The builder's name is the same in every language."""
    return "old world builder" in line.text.casefold() or (not line.cost and bool(FOOTER.search(line.text)))


def _has_options(body: list[ListLine]) -> bool:
    return any(line.bullet or line.text[0] + line.text[-1] == "()" for line in body)


def _starts_unit(line: ListLine, above: ListLine, bulleted: bool) -> bool:
    if bulleted:
        return line.bullet == "-" and not line.indent
    stands_apart = line.after_break or bool(HEADING.fullmatch(above.text))
    return stands_apart and not (line.bullet or line.counted or STATS.fullmatch(line.text))


def _describes(line: ListLine, entry: DraftEntry, options: list[str]) -> bool:
    if stats := STATS.fullmatch(line.text):
        _add_stats(entry, stats["name"] or entry.name, STAT.findall(stats["values"]))
    elif line.after_break and not line.bullet:
        return False
    elif rules := RULES.fullmatch(line.text):
        for rule in items_in(rules[1].strip("*")):
            entry.add_ability(rule)
    elif line.text[0] + line.text[-1] == "()":
        options.append(line.text[1:-1])
    elif line.bullet:
        options.append(line.text)
    else:
        return False
    return True


def _add_stats(entry: DraftEntry, name: str, stats: list[tuple[str, str]]) -> None:
    if values := {label: value for label, value in stats if value.strip()}:
        if not entry.stats and len(stats) == len(STAT_FIELDS):
            entry.fields = {field: value for field, (_, value) in zip(STAT_FIELDS, stats, strict=True)}
        entry.add_stats(name, values)
