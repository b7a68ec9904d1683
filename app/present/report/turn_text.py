"""A turn in words: the log's commands and what came of them, without the dice."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from app.present.log_text.entry import Line, LogPassage
from app.present.log_text.words import capital, spaced
from app.present.report.facts import Told

_MOST_DETAILS = 4


class Item(NamedTuple):
    title: Line
    details: list[Line]


def account(told: Iterable[Told], phases: Mapping[str, str]) -> Iterator[tuple[str, list[Item]]]:
    """Each phase in which anything happened, by name."""
    for phase, commands in groupby((it for it in told if not it.command.undone), key=lambda it: it.phase):
        yield phases.get(phase, capital(spaced(phase))), [_item(it.passage) for it in commands]


def _item(passage: LogPassage) -> Item:
    """An outcome sums up the rolls. Where there is none and nothing else is said, the last roll is the reason."""
    lines = [line for line in passage.lines if line.tone != "warning"]
    summed_up = passage.outcome or passage.titled_by_outcome
    if summed_up:
        lines = [Line(line.text, tone=line.tone) for line in lines]
    details = [plain for line in lines if line.text and (plain := _plain(line)).text]
    if not (details or summed_up):
        details = [plain for line in lines[-1:] if (plain := _plain(line)).text]
    if len(details) > _MOST_DETAILS:
        details = [*details[: _MOST_DETAILS - 1], Line("…", tone="quiet"), details[-1]]
    title = _plain(passage.title)
    return Item(title if title.text else Line(passage.title.words), [*details, *map(_plain, passage.outcome)])


def _plain(line: Line) -> Line:
    results = [f"{it.label}: {it.result}" if it.label else it.result for it in line.throws if it.result]
    parts = [part for part in (line.text, *results, line.result) if part]
    if len(parts) == 1 and parts[0].endswith(":"):
        parts = []
    text = " ".join(part if part[-1] in ".!?:" else f"{part}." for part in parts)
    return Line(text, tone=line.tone, side=line.side)
