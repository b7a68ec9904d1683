"""Puts a seat's actions into words, in the accounts of the turns that they belong to."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from app.battle.engine.action import Action
from app.battle.engine.state import Heard
from app.battle.model.seats import Seat
from app.battle.model.table import Table
from app.battle.secrecy.view import replayed
from app.present.log_text.log import Step, entry_of
from app.present.log_text.words import Units
from app.present.report.facts import LoggedCommand, ReportedTurn, Told
from app.rules.catalogue import rulebook

# A page with more maps than this is slow to make and to open.
TURNS_A_PART = 20


class Happening(NamedTuple):
    action: Action
    heard: Heard
    command: LoggedCommand
    is_play: bool
    deploying: bool


class _LastText(NamedTuple):
    """The last command that was put into words, and the account that each of its passages went to."""

    command: LoggedCommand
    start: Table | None
    end: Table
    steps: list[Step]
    accounts: list[list[Told]]


class TurnAccounts:
    """Wording is half the work of a report, so turns beyond its first part wait until they are to be shown."""

    def __init__(self, seat: Seat, units: Units, turns: Mapping[int, ReportedTurn]) -> None:
        self._seat, self._units, self._turns = seat, units, turns
        # After the last action that was worded.
        self._table: Table | None = None
        self._last: _LastText | None = None
        self._waiting = deque[Happening]()
        # By turn, the place in the log of its latest action.
        self._latest: dict[int, int] = {}

    def add(self, happening: Happening, before: Table | None, tables: Sequence[Table]) -> None:
        """`tables` has the one after each of its events."""
        for turn in (0 if happening.deploying else tables[-1].clock.turn, (before or tables[0]).clock.turn):
            self._latest[turn] = happening.action.position
        # The deployment and the turn after the first part count too.
        if len(self._turns) > TURNS_A_PART + 2:
            self._waiting.append(happening)
        else:
            self._word(happening, tables)

    def complete(self, turns: Iterable[int]) -> None:
        """A command that ends a turn may be told afresh in the next, so that is worded too."""
        last = max(self._latest.get(turn + more, 0) for turn in turns for more in (0, 1))
        while self._waiting and self._waiting[0].action.position <= last:
            happening, table = self._waiting.popleft(), self._table
            events = happening.action.heard_by(self._seat)
            self._word(happening, [table for it in events if (table := replayed(table, [it]))])

    def _word(self, happening: Happening, tables: Sequence[Table]) -> None:
        """A command that stopped for answers is told afresh as one, without its questions."""
        (action, heard, command, is_play, deploying), start, last = happening, self._table, self._last
        table = self._table = tables[-1]
        if not is_play:
            return
        stamp = {"time": action.time, "by": action.by, "player": action.player}
        events = enumerate(zip(action.heard_by(self._seat), tables, strict=True), heard.seq - len(tables) + 1)
        steps = [Step({"seq": seq, **stamp, **vars(event)}, event, after) for seq, (event, after) in events]
        if last and last.command is command and last.end is start:
            start, steps = last.start, [*last.steps, *steps]
            for account in last.accounts:
                account.pop()
        if any("prompt" in it.fields for it in steps):
            steps = list(_without_questions(start, steps))
        self._last = _LastText(command, start, table, steps, [])
        clock = (start or table).clock
        entry = entry_of(start, steps, self._units, rulebook(table.rules).phases) if steps else None
        for passage in entry.passages if entry else ():
            if table.prompts:
                # No stand is reported unhurt while a question is open.
                passage.outcome = [line for line in passage.outcome if line.tone != "quiet"]
            # What comes before a new phase is announced belongs to the old one.
            if passage.kind in ("turn", "phase"):
                clock = table.clock
            else:
                account = self._turns[0 if deploying else clock.turn].account
                account.append(Told(command, clock.phase, passage))
                self._last.accounts.append(account)


def _without_questions(table: Table | None, steps: list[Step]) -> Iterator[Step]:
    for step in steps:
        if "prompt" not in step.fields and (table := replayed(table, [step.event])):
            yield step._replace(after=table)
