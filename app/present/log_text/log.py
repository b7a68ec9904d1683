"""Turns a run of one seat's events into entries, using nothing but those events and that seat's table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from app.battle.events.event import Event
from app.battle.events.union import AnyEvent
from app.battle.model.clock import Phase
from app.battle.model.seats import TRUTH, Seat
from app.battle.model.table import Table
from app.battle.secrecy.view import Envelope, replayed
from app.present.log_text.entry import Line, LogEntry
from app.present.log_text.outcome import outcome
from app.present.log_text.wordings import WORDING
from app.present.log_text.words import Units, capital, spaced
from app.present.log_text.writer import LogWriter

_EVENT: TypeAdapter[Event] = TypeAdapter(AnyEvent)
_ENVELOPE = frozenset(Envelope.model_fields)


class Step(NamedTuple):
    """An event, its fields with those of its envelope, and the table after it."""

    fields: Mapping[str, Any]
    event: Event
    after: Table


def entries(
    table: Table | None,
    told: Iterable[Mapping[str, Any]],
    units: Units = "in",
    phases: Sequence[Phase] = (),
    reader: Seat = TRUTH,
) -> Iterator[LogEntry]:
    """`told` holds whole actions as the API gives them, and `table` is the reader's just before the first.

    An action with nothing to say has no entry.
    """
    for action in exchanges(told):
        start, steps = table, []
        for fields in action:
            event = _EVENT.validate_python({k: v for k, v in fields.items() if k not in _ENVELOPE})
            table = replayed(table, [event])
            assert table is not None, "the events must follow on from the table"
            steps.append(Step(fields, event, table))
        if entry := entry_of(start, steps, units, phases, reader):
            yield entry


def entry_of(
    table: Table | None, steps: Sequence[Step], units: Units, phases: Sequence[Phase], reader: Seat = TRUTH
) -> LogEntry | None:
    """For one exchange whose tables are already worked out. `table` is the one before it."""
    table, action = table or steps[0].after, [it.fields for it in steps]
    writer = LogWriter(table, action[0]["by"], units, phases, reader)
    writer.seen_by_all = any(map(_is_seen_by_all, action))
    for fields, event, after in steps:
        writer.before, writer.after, writer.sender, table = table, after, fields["by"], after
        WORDING.get(type(event), _unworded)(writer, event)
    return _entry(writer, action)


def exchanges(told: Iterable[Mapping[str, Any]]) -> Iterator[list[Mapping[str, Any]]]:
    """Each action's events, with those of the answers that it stopped for if nothing was done in between."""
    held: list[Mapping[str, Any]] = []
    for _, group in groupby(told, key=lambda event: event["action"]):
        action = list(group)
        asked = [event["prompt"] for event in held if event["type"] == "prompt_opened"]
        if held and not (is_answer(action[0]) and action[0]["prompt"] in asked):
            yield held
            held = []
        held += action
    if held:
        yield held


def is_answer(event: Mapping[str, Any]) -> bool:
    return bool(event["type"] == "prompt_answered")


def _is_seen_by_all(event: Mapping[str, Any]) -> bool:
    return bool(event["type"] == "shot_landed" or (event["type"] == "dice_rolled" and not event.get("secret")))


def _unworded(writer: LogWriter, event: Event) -> None:
    """An event with no wording must not break the whole log."""
    writer.add(Line(capital(spaced(event.type)), tone="quiet"))


def _only_recovers(line: Line) -> bool:
    """The outcome says as much."""
    return not line.throws and line.expiry


def _attribute(writer: LogWriter, action: Sequence[Mapping[str, Any]]) -> Seat | None:
    """Says of each passage who did it, and gives the seat whose entry it is."""
    by, passages = writer.by, writer.passages
    shooter = next((it.by for it in passages if it.by), None)
    if any(event["type"] == "phase_began" and not event["again"] for event in action):
        return by
    if by == TRUTH:
        # The referee only grants a request for fire. The firer's enemy hears of the shot, but not of the request.
        request = writer.start.prompts.get(action[0]["prompt"]) if is_answer(action[0]) else None
        if request and request.shot:
            by = request.raised_by
        elif shooter and writer.start.setup.approves_fire:
            by = shooter
    for passage in passages:
        passage.by = by if by == TRUTH else passage.by or by
    return by


def _entry(writer: LogWriter, action: Sequence[Mapping[str, Any]]) -> LogEntry | None:
    writer.finish()
    # While a question is open the shot is not over, so no stand is reported unhurt yet.
    waiting = any(prompt not in writer.start.prompts for prompt in writer.after.prompts)
    for index, fates in writer.fates.items():
        passage = writer.passages[index]
        rolled_for = {stand for line in passage.lines if line.throws or line.result for stand in line.stands}
        if len(passage.lines) > (0 if passage.title.text else 1):
            passage.outcome = outcome(writer, fates.values(), set() if waiting else rolled_for)
        if passage.outcome and not passage.title.text and all(map(_only_recovers, passage.lines)):
            passage.lines = []
    for index, words in writer.calls.items():
        if len(writer.passages[index].lines) == 1:
            writer.passages[index].title.text = words
    for passage in writer.passages:
        if not passage.title.text:
            passage.titled_by_outcome = bool(passage.outcome)
            passage.title = (passage.outcome or passage.lines).pop(0)
    if not writer.passages:
        return None
    first, by = action[0], _attribute(writer, action)
    for line in writer.awaiting_name:
        line.text = writer.called(by or writer.by).does(line.text)
    player = first["player"] if by == first["by"] else None
    tags, passages = tuple(writer.tags), tuple(writer.passages)
    return LogEntry(first["seq"], action[-1]["seq"], first["time"], by, player, tags, passages, writer.reason)
