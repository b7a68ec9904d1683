"""A list's text as lines with their bullets and depth, and as trees of such lines."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from app.importers.armies.layouts.common.costs import SURCHARGE, Priced, priced
from app.importers.armies.roster import tidy
from app.importers.files.rows import lines_of
from app.importers.limits import MAX_DEPTH

MAX_LINE = 2000
MAX_LINES = 4000
BULLET = re.compile(r"[•◦·▪‣●○] ?|(?:\. ?)+(?<=[ ])|-# |[-*–] ")
INNER_BULLETS = ("◦", "○")
# What forums and chat programs add: quotation, bold type and BBCode.
MARKUP = re.compile(r"^(?:> ?)+|\*\*(?=\w)|(?<=[^\s*])\*\*|__(?=\w)|(?<=[^\s_])__|\[/?[biu]\]|<br ?/?>")
LABELLED = re.compile(r"(?!\d+ ?[x×] )([^:()\[\]]{1,40}?) ?: (.+)")
# A player's words after a unit's cost: `Name (90 points) my warlord`.
REMARKED = re.compile(r"(.+\))[ <=>,/]+([^\W\d][^\d()]*)")
COUNTED = re.compile(r"(\d{1,6}) ?[x×X] (.+)")


@dataclass(eq=False)
class ListLine:
    """`text` has no bullet. `after_break` is true below a blank line or a row of dashes."""

    number: int
    indent: int
    bullet: str
    text: str
    after_break: bool

    @cached_property
    def cost(self) -> Priced | None:
        return priced(self.text)

    @cached_property
    def label(self) -> re.Match[str] | None:
        return LABELLED.fullmatch(self.text)

    @cached_property
    def counted(self) -> re.Match[str] | None:
        return COUNTED.fullmatch(self.text)

    @property
    def depth(self) -> int:
        return self.indent + self.bullet.count(".") + (self.bullet in INNER_BULLETS)


@dataclass
class Node:
    line: ListLine
    children: list["Node"] = field(default_factory=list)

    def below(self) -> Iterator[ListLine]:
        for child in self.children:
            yield child.line
            yield from child.below()


@dataclass
class Block:
    """A line with a cost, and the lines that describe it."""

    head: ListLine
    cost: Priced
    body: list[ListLine] = field(default_factory=list)

    @property
    def has_bullets(self) -> bool:
        return any(line.bullet for line in self.body)


def outline(text: str) -> list[ListLine]:
    """The lines that hold a letter or a digit. There are none if it has more than any builder writes."""
    lines: list[ListLine] = []
    after_break = True
    for number, written in enumerate(lines_of(text), 1):
        raw = "" if written.isspace() else MARKUP.sub("", html.unescape(written[:MAX_LINE])).expandtabs(4)
        if not re.search(r"[^\W_]", raw):
            after_break = True
            continue
        words = tidy(raw)
        bullet = found[0] if (found := BULLET.match(words)) else ""
        lines.append(ListLine(number, len(raw) - len(raw.lstrip()), bullet.strip(), words[len(bullet) :], after_break))
        after_break = False
        if len(lines) > MAX_LINES:
            return []
    for line, below in pairwise(lines):
        if below.bullet == "•" and not line.bullet and (found := REMARKED.fullmatch(line.text)) and priced(found[1]):
            line.text = f"{found[1]} - {found[2]}"
    # Some sites put a blank line after every line.
    if all(line.after_break for line in lines):
        for line in lines:
            line.after_break = False
    return lines


def blocks(lines: Iterable[ListLine]) -> list[Block]:
    """Each unbulleted line with a cost. A heading ends its body; so does a break, unless wargear follows."""
    found: list[Block] = []
    current: Block | None = None
    for line in lines:
        if line.cost and not line.bullet and not (current and _is_option(line, current)):
            found.append(current := Block(line, line.cost))
        elif current and _continues(line, current):
            current.body.append(line)
        else:
            current = None
    return found


def _is_option(line: ListLine, block: Block) -> bool:
    """Wargear with a cost of its own is indented below a bullet."""
    return bool(block.body) and not line.after_break and line.indent > block.body[0].indent > block.head.indent


def _continues(line: ListLine, block: Block) -> bool:
    if line.label and not line.bullet and SURCHARGE.search(line.text) and not line.cost:
        return True
    if line.after_break:
        return bool(line.bullet) and (not block.body or line.bullet == block.body[0].bullet)
    return bool(line.bullet) or line.indent > block.head.indent or line.text[0].isdigit() or bool(line.label)


def nested(lines: Iterable[ListLine]) -> list[Node]:
    """Deeper bullets are children. A line with no bullet stands beside the last that had one."""
    top: list[Node] = []
    path: list[Node] = []
    for line in lines:
        node = Node(line)
        if line.bullet:
            while path and (path[-1].line.depth >= line.depth or len(path) > MAX_DEPTH):
                path.pop()
            (path[-1].children if path else top).append(node)
            path.append(node)
        else:
            (path[-2].children if len(path) > 1 else top).append(node)
    return top
