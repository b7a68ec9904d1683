"""Sorts one seat's events into turns. A log only grows, so the records are only added to."""

from app.battle.engine.action import Action
from app.battle.engine.state import Heard
from app.battle.events.computer import AdviceAllowed, ComputerSeated
from app.battle.events.dice_and_chat import MessageSent, NonceAdded
from app.battle.events.event import Event
from app.battle.events.fire import MissionPlotted, SecretsRevealed, ShotAimed, StandsGlimpsed
from app.battle.events.house_rules import RulesChanged
from app.battle.events.moves import MoveResumed, StandsMoved, TemplateTriggered
from app.battle.events.report import BattleRenamed, NoteWritten
from app.battle.events.seating import SeatChanged, SidesNamed
from app.battle.events.templates import TemplateLifted
from app.battle.events.turns import (
    ActionRedone,
    ActionUndone,
    BattleBegan,
    BattleFinished,
    BattleRewound,
    PhaseBegan,
    RefereeRuled,
)
from app.battle.model.seats import Seat, Side
from app.battle.model.table import Table
from app.battle.secrecy.view import replayed
from app.present.log_text.words import Units
from app.present.report.facts import LoggedCommand, Note, ReportedTurn, Track
from app.present.report.rewind_points import Past, Point
from app.present.report.shots import ShotCollector
from app.present.report.turn_accounts import Happening, TurnAccounts
from app.record.craters import CraterLog

# Chat, seats and other events that are not play.
_ASIDES = (
    MessageSent,
    NonceAdded,
    SeatChanged,
    ComputerSeated,
    AdviceAllowed,
    NoteWritten,
    BattleRenamed,
    SidesNamed,
    ActionUndone,
    ActionRedone,
    BattleRewound,
)


def _begins_play(event: Event, table: Table) -> bool:
    """Where nothing is spotted until play begins, a sighting may be all that a seat hears of the first move."""
    spotted = table.setup.blind_deployment and isinstance(event, SecretsRevealed)
    return spotted or isinstance(event, PhaseBegan | StandsMoved | StandsGlimpsed | ShotAimed | MissionPlotted)


class TurnRecords:
    def __init__(self, seat: Seat, units: Units) -> None:
        self.seat, self.units = seat, units
        self.position = self.seq = 0
        self.table: Table | None = None
        self.turns: dict[int, ReportedTurn] = {}
        self.notes: dict[int, dict[Seat, Note]] = {}
        self.players: dict[Seat, dict[str, None]] = {}
        self.conceded_by: Side | None = None
        self.began = self.ended = ""
        self.craters = CraterLog(seat)
        self._commands: dict[int, LoggedCommand] = {}
        self._past = Past()
        self._undone: frozenset[LoggedCommand] = frozenset()
        # What no rewind takes back.
        self._lasting: set[LoggedCommand] = set()
        self._tracks: dict[str, Track] = {}
        self._gunnery = ShotCollector()
        self._deploying = True
        self.accounts = TurnAccounts(seat, units, self.turns)

    def add(self, action: Action, heard: Heard) -> None:
        events, start = action.heard_by(self.seat), self.table
        command = self._command_of(action)
        self.craters.add(action, heard)
        tables = []
        for seq, event in enumerate(events, heard.seq - len(events) + 1):
            before, after = self.table, replayed(self.table, [event])
            assert after is not None, "the events must follow on from the table"
            self.table, clock = after, after.clock
            tables.append(after)
            if self._deploying:
                self._deploying = not _begins_play(event, after)
                deployment = self.turns.setdefault(0, ReportedTurn(0, 1, after))
                if self._deploying:
                    deployment.table, deployment.drawn = after, None
            if clock.turn not in self.turns:
                self.turns[clock.turn] = ReportedTurn(clock.turn, seq, after)
            turn = self.turns[clock.turn]
            turn.table = turn.phases[clock.phase] = after
            self._wipe(turn, everything=isinstance(event, ActionUndone | ActionRedone | BattleRewound), before=before)
            self._gunnery.add(event, command, turn, before or after, after)
            self._mark(event, command, turn, before or after, opens_turn=bool(start and start.clock.turn != clock.turn))
            self._remember(event, action, command)
        is_play = not any(isinstance(event, _ASIDES) for event in events)
        if tables:
            self.accounts.add(Happening(action, heard, command, is_play, self._deploying), start, tables)
        if is_play:
            self.began, self.ended = self.began or action.time, action.time
        self.position, self.seq = action.position, heard.seq
        if self.table:
            self._past.add(heard.action, Point(action.position, self._undone), events, self.table)

    def _wipe(self, turn: ReportedTurn, everything: bool, before: Table | None) -> None:
        """Forgets the maps that may now be wrong. Each bears the battle's name, and later ones follow from this."""
        turn.drawn = None
        if everything or turn.number + 1 in self.turns or (before and before.setup.name != turn.table.setup.name):
            for each in self.turns.values():
                each.drawn = None

    def _command_of(self, action: Action) -> LoggedCommand:
        """An answer, an undo and a redo all belong to the command that they take up."""
        origin = (action.mark and action.mark.origin) or action.position
        command = self._commands.get(origin) or LoggedCommand(action.position)
        self._commands[action.position] = command
        return command

    def _mark(self, event: Event, command: LoggedCommand, turn: ReportedTurn, before: Table, opens_turn: bool) -> None:
        match event:
            case StandsMoved():
                for journey in event.stands:
                    stand, legs = before.stands[journey.stand], event.legs if journey.legs is None else journey.legs
                    track = Track(command, stand.side, stand.unit or stand.id, stand.id, journey.start, legs)
                    turn.tracks.append(track)
                    self._tracks[stand.id] = track
            case TemplateTriggered() if event.stand in self._tracks:
                self._tracks[event.stand].stopped = event.moment
            case MoveResumed():
                for place in event.stands:
                    if place.stand in self._tracks:
                        self._tracks[place.stand].stopped = None
            case TemplateLifted() if not opens_turn and event.template in before.templates:
                turn.lifted.append((command, before.templates[event.template]))

    def _remember(self, event: Event, action: Action, command: LoggedCommand) -> None:
        match event:
            case ActionUndone() | ActionRedone():
                command.undone = isinstance(event, ActionUndone)
                self._undone = self._undone | {command} if command.undone else self._undone - {command}
            case RulesChanged() | RefereeRuled():
                self._lasting.add(command)
            case BattleRewound() if self.table:
                point = self._past.point_of(event, self.table)
                for other in set(self._commands.values()) - self._lasting:
                    other.undone = other.position > point.position or other in point.undone
                self._undone = frozenset(it for it in self._commands.values() if it.undone)
            case NoteWritten() if action.by:
                notes = self.notes.setdefault(event.turn, {})
                notes[action.by] = Note(action.by, action.player, event.text)
                if not event.text:
                    del notes[action.by]
            case SeatChanged() if event.name and event.change in ("taken", "renamed"):
                names = self.players.setdefault(event.seat, {})
                names.pop(event.was or "", None)
                names[event.name] = None
            case ComputerSeated() if event.level:
                self.players.setdefault(event.side, {})[f"Computer ({event.level})"] = None
            case BattleBegan():
                for side, level in event.setup.computer.items():
                    self.players.setdefault(side, {})[f"Computer ({level})"] = None
            case BattleFinished():
                self.conceded_by = event.conceded_by
