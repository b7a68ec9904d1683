"""What wording works with: the entry being written, and the table on either side of the event."""

from collections.abc import Iterable
from itertools import takewhile

from app.battle.model.clock import Moment, Phase
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Template
from app.battle.model.scenario.sides import NamedSide
from app.battle.model.seats import Seat, Side, enemy_of
from app.battle.model.table import Table
from app.battle.model.unit import centre
from app.core.messages import Lengths
from app.present.log_text.entry import Line, LogPassage, Tag
from app.present.log_text.words import Units, capital, in_units, length, named, names_on, spaced
from app.record import format_1

_OTHERS = {
    "referee": NamedSide(name="referee", article=True, colour="white"),
    "spectator": NamedSide(name="A spectator", colour="white"),
    None: NamedSide(name="host", article=True, colour="white"),
}


class LogWriter:
    """Writes one entry. `start` is the seat's table before the action; `before` and `after` flank the event."""

    def __init__(self, table: Table, by: Seat | None, units: Units, phases: Iterable[Phase], reader: Seat) -> None:
        self.start = self.before = self.after = table
        self.by, self.units, self.reader = by, units, reader
        # Whose command this event is of. It differs from `by` once a question has been answered.
        self.sender = by
        # The line that put each question, by prompt, for its answer to take over.
        self.questions: dict[str, Line] = {}
        # Lines that open with the name of whoever acted, which is known only once the whole action is read.
        self.awaiting_name: list[Line] = []
        self.passages: list[LogPassage] = []
        # For each passage with a call for fire, by its place: its title if nothing else happens in it.
        self.calls: dict[int, str] = {}
        self.tags: list[Tag] = []
        # Why the computer did it.
        self.reason = ""
        # Whether both sides saw dice rolled or a shot land. Such an entry is no secret, though a roll in it may be.
        self.seen_by_all = False
        self._phases = {phase.id: phase for phase in phases}
        # For each passage, by its place: the stands that it endangered or affected, as they were and as they became.
        self.fates: dict[int, dict[str, tuple[Stand, Stand]]] = {}
        self._open: dict[str, Line] = {}
        self._held: list[Line] = []
        self._closed = False

    def called(self, seat: Seat | None) -> NamedSide:
        return self.after.called(seat) if seat in ("red", "blue") else _OTHERS[seat]

    @property
    def who(self) -> NamedSide:
        return self.called(self.by)

    def begin(self, title: Line) -> LogPassage:
        """Starts a new passage."""
        self._open, self._closed = {}, False
        self.passages.append(LogPassage(title, lines=self._held))
        self._held = []
        return self.passages[-1]

    def add(self, line: Line) -> Line:
        """Adds to the current passage. With none open, the line stands by itself."""
        if self.in_passage:
            self.passages[-1].lines.append(line)
        else:
            self.begin(line)
        return line

    def detail(self, line: Line) -> Line:
        """Like `add`, for a line that makes a poor title. A passage that it starts is left untitled for now."""
        if not self.in_passage:
            self.begin(Line())
        return self.add(line)

    def lead(self, line: Line) -> None:
        """Like `add`, but gives an untitled passage its title."""
        if self.in_passage and not self.titled:
            self.passages[-1].title = line
        else:
            self.add(line)

    def aside(self, line: Line) -> None:
        """Like `add`, but what follows is not put under it."""
        alone = not self.in_passage
        self.add(line)
        self._closed = alone

    def hold(self, line: Line) -> None:
        """Adds to the current passage, or else to the next."""
        (self.passages[-1].lines if self.in_passage else self._held).append(line)

    def finish(self) -> None:
        held, self._held = self._held, []
        for line in held:
            self.add(line)

    @property
    def in_passage(self) -> bool:
        return bool(self.passages) and self.passages[-1].kind == "action" and not self._closed

    @property
    def titled(self) -> bool:
        return self.in_passage and bool(self.passages[-1].title.text)

    def tag(self, tag: Tag) -> None:
        if tag not in self.tags:
            self.tags.append(tag)

    def line_of(self, stand: Stand, text: str = "") -> Line:
        """The line that gathers this stand's rolls. New `text` starts a fresh one, as does a general roll since."""
        if text or stand.id not in self._open or self._rolled_since(self._open[stand.id]):
            line = self.detail(self.about([stand], text or f"{stand.name}:"))
            self._open[stand.id] = line
        return self._open[stand.id]

    def _rolled_since(self, line: Line) -> bool:
        """Whether a roll about no one stand, such as a unit's roll to hit, has come after this line."""
        later = takewhile(lambda it: it is not line, reversed(self.passages[-1].lines))
        return any(it.throws and not it.stands for it in later)

    def endanger(self, stand_id: str) -> None:
        """Counts a stand in the outcome of the current passage."""
        if (now := self.after.stands.get(stand_id)) is not None:
            fates = self.fates.setdefault(len(self.passages) - 1, {})
            fates[stand_id] = fates.get(stand_id, (self.before.stands.get(stand_id, now),))[0], now

    def is_attacked(self, side: Side) -> bool:
        """Whether the current passage is its enemy's, and has endangered one of its stands."""
        fates = self.fates.get(len(self.passages) - 1, {}).values()
        return any(now.side == side for _, now in fates) and self.passages[-1].title.side == enemy_of(side)

    def stand(self, stand_id: str | None) -> Stand | None:
        key = stand_id or ""
        return self.after.stands.get(key) or self.before.stands.get(key) or self.start.stands.get(key)

    def stands(self, ids: Iterable[str]) -> list[Stand]:
        return [stand for stand in map(self.stand, ids) if stand]

    def names(self, ids: Iterable[str]) -> str:
        return named(self.stands(ids)) or "a stand"

    def template(self, template_id: str) -> Template | None:
        return next((t.templates[template_id] for t in self._tables if template_id in t.templates), None)

    @property
    def _tables(self) -> tuple[Table, ...]:
        return self.after, self.before, self.start

    def about(self, stands: list[Stand], text: str) -> Line:
        """A line that points at these stands."""
        sides = {stand.side for stand in stands}
        placed = [stand for stand in stands if not (stand.reserve or stand.aboard)]
        at = centre(placed) if placed else None
        return Line(text, side=sides.pop() if len(sides) == 1 else None, stands=tuple(s.id for s in stands), at=at)

    def template_name(self, template: Template | None) -> str:
        if template is None:
            return "a template"
        noun = template.label or spaced(template.weapon or "") or ("smoke" if template.smoke else "template")
        return f"{self.called(template.side).possessive} {noun}" if template.side else f"the {noun}"

    def length(self, inches: float) -> str:
        return length(inches, self.units)

    def moment(self, moment: Moment) -> str:
        return f"turn {moment.turn}, {self.phase_name(moment.phase)}"

    def phase_name(self, phase: str, recorded: str = "") -> str:
        """`recorded` is its name at the time, which house rules may since have changed."""
        known = self._phases.get(phase)
        if known and recorded in ("", known.name):
            return self.after.setup.sides.phase_name(known)
        return recorded or capital(spaced(phase))

    def goes_back(self, turn: int, phase: str) -> bool:
        """Whether that moment comes before the one that play was in."""
        order, clock = {each: index for index, each in enumerate(self._phases)}, self.before.clock
        return (turn, order.get(phase, 0)) < (clock.turn, order.get(clock.phase, 0))

    def ruled(self, text: str, lengths: Lengths | None) -> str:
        """Text that the rules wrote, in the reader's units. `lengths` is None in events of the first release."""
        parts = format_1.parts_of(text, names_on(self.after)) if lengths is None else lengths.get(text, (text,))
        return in_units(parts, self.units)
