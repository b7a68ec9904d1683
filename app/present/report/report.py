"""Puts a report together."""

import math
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from markupsafe import Markup

from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import SIDES, Seat, Side
from app.battle.model.table import Table
from app.live.replay import Replay
from app.present.log_text.words import Units, named
from app.present.maps.drawing import Pictures
from app.present.report.facts import Note, ReportedShot
from app.present.report.losses import Chart, chart, lost, lost_since, scores
from app.present.report.results import ShotResult, SideLuck, luck, result_of
from app.present.report.turn_accounts import TURNS_A_PART
from app.present.report.turn_maps import TurnMaps, definitions
from app.present.report.turn_records import TurnRecords
from app.present.report.turn_text import Item, account
from app.rules.catalogue import rulebook

# A log with more events than this still to read shows its progress, after every so many actions.
_LONG, _ACTIONS_A_STEP = 2000, 400


@dataclass(frozen=True, slots=True)
class Chapter:
    turn: int
    title: str
    seq: int
    map: Markup
    losses: dict[Side, str]
    account: list[tuple[str, list[Item]]]
    results: list[ShotResult]
    notes: dict[Seat, Note]


@dataclass(frozen=True, slots=True)
class Army:
    side: Side
    players: list[str]
    score: float
    stands: int
    lost: int


@dataclass(frozen=True, slots=True)
class Report:
    seat: Seat
    table: Table
    system: str
    began: str
    ended: str
    conceded_by: Side | None
    armies: list[Army]
    chart: Chart
    score_chart: Chart
    luck: list[SideLuck]
    chapters: list[Chapter]
    # The first and last turn of each part that is left out.
    other_parts: dict[int, tuple[int, int]]
    definitions: Markup


def reading(replay: Replay, units: Units) -> Iterator[float]:
    """Reads most of a long log for `report`, and gives the share of the seat's events that it has read as it goes."""
    (records, lock), events = _kept(replay.own.battle_id, replay.seat, units), replay.seat_view.seq
    is_long = events - records.seq > _LONG
    while is_long and records.seq < events:
        yield records.seq / events
        with lock:
            before = records.seq
            for action, heard in islice(replay.hearings(records.position), _ACTIONS_A_STEP):
                records.add(action, heard)
            # A battle that is deleted meanwhile has no more to read.
            is_long = records.seq > before
    if is_long:
        yield 1


def report(replay: Replay, units: Units, pictures: Pictures, part: int | None = None) -> Report:
    records, lock = _kept(replay.own.battle_id, replay.seat, units)
    with lock:
        for action, heard in replay.hearings(records.position):
            records.add(action, heard)
        return compiled(records, pictures, part)


def compiled(records: TurnRecords, pictures: Pictures, part: int | None = None) -> Report:
    """The whole, or the totals and one part's chapters. Turns that play has been stepped back from are left out."""
    table = records.table
    assert table is not None
    rules, turn_maps = rulebook(table.rules), TurnMaps(table.setup, records.units, pictures)
    phases = {phase.id: table.setup.sides.phase_name(phase) for phase in rules.phases}
    turns = [turn for number, turn in sorted(records.turns.items()) if number <= table.clock.turn]
    shots = [shot for turn in turns for shot in turn.shots if not shot.command.undone]
    numbers: dict[ReportedShot, int] = {shot: number for number, shot in enumerate(shots, 1)}
    results = {shot: result_of(shot, number, table) for shot, number in numbers.items()}
    steps = list(zip([turns[0], *turns], turns, strict=False))
    # The deployment goes with the first part.
    parts = [steps[at + (at > 0) : at + 1 + TURNS_A_PART] for at in range(0, max(len(steps) - 1, 1), TURNS_A_PART)]
    shown = parts[min(part, len(parts)) - 1] if part else steps
    records.accounts.complete(turn.number for _, turn in shown)
    chapters, craters = [], records.craters.craters
    for before, turn in shown:
        title, fallen = _title(turn.number, table), lost_since(before.table, turn.table)
        end = next((it.seq for it in turns if it.number > turn.number), math.inf)
        dug = (it for it in craters if it.until is None and it.since < end)
        turn.drawn = turn.drawn or turn_maps.map(turn, title, fallen, numbers, dug)
        chapters.append(
            Chapter(
                turn.number,
                title,
                turn.seq,
                turn.drawn.svg,
                {side: named(own, 4) for side in SIDES if (own := _of(side, fallen))},
                list(account(turn.account, phases)),
                [results[shot] for shot in turn.shots if shot in results],
                dict(records.notes.get(turn.number, {})),
            )
        )
    stands, gone = [stand for stand in table.stands.values() if stand.kind != "blind"], lost(table)
    armies = [
        Army(it, [*records.players.get(it, ())], scores(table)[it], len(_of(it, stands)), len(_of(it, gone)))
        for it in SIDES
    ]
    return Report(
        records.seat,
        table,
        rules.name,
        records.began,
        records.ended,
        records.conceded_by,
        armies,
        chart(turns, rules.phases),
        chart(turns, rules.phases, scores),
        luck(results.values()),
        chapters,
        {at: (it[0][1].number or 1, it[-1][1].number) for at, it in enumerate(parts, 1) if part and it is not shown},
        definitions((turn.drawn for _, turn in shown if turn.drawn), table.setup.sides),
    )


def _title(turn: int, table: Table) -> str:
    if table.overran and turn == table.clock.turn:
        return "The end"
    return f"Turn {turn}" if turn else "Deployment"


def _of(side: Side, stands: Sequence[Stand]) -> list[Stand]:
    return [stand for stand in stands if stand.side == side]


@lru_cache(maxsize=6)
def _kept(battle_id: str, seat: Seat, units: Units) -> tuple[TurnRecords, threading.Lock]:
    """The last few are kept, so that a long log is read once and then only from where it had got to."""
    return TurnRecords(seat, units), threading.Lock()
