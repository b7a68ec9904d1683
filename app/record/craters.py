"""The marks that fire leaves on the ground. They come from one seat's events alone, and no rule reads them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from typing import ClassVar

from app.battle.engine.action import Action
from app.battle.engine.state import Heard
from app.battle.events.event import Change, Event
from app.battle.events.fire import ShotAimed, ShotLanded
from app.battle.events.house_rules import RulesChanged
from app.battle.events.templates import TemplatePlaced
from app.battle.events.turns import ActionRedone, ActionUndone, BattleBegan, BattleRewound, PhaseBegan
from app.battle.model.pieces.template import Footprint, Template
from app.battle.model.scenario.setup import Rules
from app.battle.model.seats import Seat
from app.battle.model.table import Changes
from app.geometry.bearings import bearing
from app.geometry.shapes import Point
from app.rules.registry import rulebook

# Only the latest are kept, since more would be one brown field.
MOST = 2000
_MOST_A_FOOTPRINT = 9
_SQUARE_INCHES_EACH = 3
_WIDEST_BLAST = 5
_GOLDEN = (math.sqrt(5) - 1) / 2


@dataclass(frozen=True, slots=True)
class Crater:
    """It is there from the seat's event `since`, and gone again from `until`.

    A flame scorches, and digs no `hole`. Solid shot ploughs a furrow along its `heading`, in degrees like a facing.
    """

    x: float
    y: float
    radius: float
    hole: bool
    since: int
    until: int | None = None
    heading: int | None = None


@dataclass(slots=True)
class _Dug:
    crater: Crater
    # The place in the log of its command, and the seat's numbers for the actions that made it and took it back.
    command: int
    made: int
    gone: float = math.inf


def shelling(rules: Rules) -> list[str]:
    """The weapons that leave craters or furrows without a template."""
    system = rulebook(rules)
    return [key for key, it in system.weapons.items() if it.shells] + system.solid_shot()


class CraterLog:
    """A crater that comes back, by a redo or a rewind, is listed again."""

    # An action with none of these makes no difference.
    event_types: ClassVar[tuple[str, ...]] = (
        "battle_began",
        "rules_changed",
        "shot_aimed",
        "shot_landed",
        "action_undone",
        "action_redone",
        "battle_rewound",
        "phase_began",
    )

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._dug: list[_Dug] = []
        self._commands: dict[int, int] = {}
        # By command, the action that last undid it.
        self._undone: dict[int, int] = {}
        self._phases: dict[tuple[int, str], int] = {}
        self._shelling: list[str] = []
        self._solid: list[str] = []

    @property
    def craters(self) -> list[Crater]:
        return [it.crater for it in self._dug[-MOST:]]

    def as_of(self, seq: int) -> list[Crater]:
        """As they were known at that event."""
        known = (it for it in self.craters if it.since <= seq)
        return [replace(it, until=None) if it.until and it.until > seq else it for it in known]

    def add(self, action: Action, heard: Heard) -> None:
        events, origin = action.heard_by(self._seat), (action.mark and action.mark.origin) or action.position
        command = self._commands[action.position] = self._commands.get(origin, origin)
        first = heard.seq - len(events) + 1
        for at, event in enumerate(events):
            seq = first + at
            match event:
                case BattleBegan(rules=rules) | RulesChanged(changes=Changes(rules=Rules() as rules)):
                    self._shelling, self._solid = shelling(rules), rulebook(rules).solid_shot()
                case ShotAimed() if event.weapon in self._solid:
                    self._dug.append(_Dug(_furrow(event, islice(events, at + 1, None), seq), command, heard.action))
                case ShotAimed() if event.weapon in self._shelling:
                    if not any(isinstance(it, ShotLanded) for it in islice(events, at + 1, None)):
                        self._dug += [_Dug(it, command, heard.action) for it in _round_about(event, seq)]
                case ShotLanded():
                    laid = _laid(islice(events, at + 1, None))
                    self._dug += [_Dug(it, command, heard.action) for it in _left_by(event, laid, seq)]
                case ActionUndone():
                    self._undone[command] = heard.action
                    self._remove([it for it in self._dug if it.command == command], seq, heard.action)
                case ActionRedone():
                    undone = self._undone.get(command)
                    self._restore([it for it in self._dug if (it.command, it.gone) == (command, undone)], seq, heard)
                case PhaseBegan():
                    self._phases[event.turn, event.phase] = heard.action
                case BattleRewound():
                    # An older log names only the phase.
                    point = event.to_action or self._phases.get((event.turn, event.phase), 0)
                    back = [it for it in self._dug if it.made <= point < it.gone < math.inf]
                    self._remove([it for it in self._dug if it.made > point], seq, heard.action)
                    self._restore(back, seq, heard)

    def _remove(self, dug: Sequence[_Dug], seq: int, action: int) -> None:
        for it in dug:
            if it.crater.until is None:
                it.crater, it.gone = replace(it.crater, until=seq), action

    def _restore(self, dug: Sequence[_Dug], seq: int, heard: Heard) -> None:
        self._dug += [_Dug(replace(it.crater, since=seq, until=None), it.command, heard.action) for it in dug]


def _laid(later: Iterator[Event]) -> list[Template]:
    """The templates that a shot leaves, from the events after it."""
    own = takewhile(lambda it: not isinstance(it, ShotLanded), later)
    placed = (it.changes.templates or {} for it in own if isinstance(it, TemplatePlaced))
    return [template for each in placed for template in each.values() if template]


def _round_about(aim: ShotAimed, seq: int) -> Iterator[Crater]:
    """Fire with no template has no place where it fell, so its craters lie near where it was aimed."""
    for number in range(1 if aim.firer else 3):
        spin = (seq + number) * _GOLDEN % 1
        out = 0.7 + 0.8 * (spin * 7 % 1)
        x, y = aim.x + math.cos(spin * math.tau) * out, aim.y + math.sin(spin * math.tau) * out
        yield Crater(round(x, 2), round(y, 2), 0.36, True, seq)


def _furrow(aim: ShotAimed, later: Iterator[Event], seq: int) -> Crater:
    """It runs away from the gun, if the rest of the action shows the seat where that stands. If not, it is a pit."""
    near = next(_round_about(aim, seq))
    changed = (it.changes.stands or {} for it in later if isinstance(it, Change))
    if gun := next((it[aim.firer] for it in changed if aim.firer and aim.firer in it), None):
        return replace(near, radius=0.45, heading=round(bearing(gun.point, (near.x, near.y))))
    return replace(near, radius=0.22)


def _left_by(landing: ShotLanded, laid: Sequence[Template], seq: int) -> Iterator[Crater]:
    if any(it.smoke for it in laid):
        return
    if not landing.footprints:
        yield Crater(round(landing.x, 2), round(landing.y, 2), 0.25, True, seq)
    # Rings about one centre are one shell.
    for footprint in {(it.x, it.y): it for it in landing.footprints}.values():
        hole = footprint.shape.kind not in ("teardrop", "triangle")
        for (x, y), radius in _spots(footprint, bool(laid), seq):
            yield Crater(round(x, 2), round(y, 2), round(radius * (1 if hole else 1.8), 2), hole, seq)


def _spots(footprint: Footprint, lingers: bool, seq: int) -> Iterator[tuple[Point, float]]:
    """A blast leaves one crater in its middle. A barrage has several, strewn over it differently each time."""
    shape = footprint.shape
    width, length = (getattr(shape, name, None) or getattr(shape, "diameter", 1) for name in ("width", "length"))
    flame = shape.kind in ("teardrop", "triangle")
    count = min(round(width * length / _SQUARE_INCHES_EACH), _MOST_A_FOOTPRINT)
    if not (lingers or flame) and max(width, length) <= min(_WIDEST_BLAST, 2 * min(width, length)):
        yield (footprint.x, footprint.y), min(max(width / 6, 0.2), 0.6)
        return
    count, turn = max(count, 3), math.radians(footprint.facing)
    for number in range(count):
        share, spin = (number + 0.5) / count, (seq + number) * _GOLDEN % 1
        if flame:
            across, along = (spin - 0.5) * width * share * 0.5, -length * (0.3 + 0.6 * share)
        elif shape.kind == "rect":
            a, b = (share, spin) if width > length else (spin, share)
            across, along = (a - 0.5) * width * 0.88, (b - 0.5) * length * 0.8
        else:
            out = math.sqrt(share) * 0.43
            across, along = math.cos(spin * math.tau) * out * width, math.sin(spin * math.tau) * out * length
        x, y = across * math.cos(turn) - along * math.sin(turn), across * math.sin(turn) + along * math.cos(turn)
        yield (footprint.x + x, footprint.y + y), min(0.26 + 0.26 * (spin * 7 % 1), max(min(width, length) / 3, 0.1))
