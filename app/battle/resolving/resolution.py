"""Runs a command for real: rolls, asks, and collects the events.

When a step needs an answer that it does not have, it stops, and the prompt keeps the command with every roll and
answer so far. To go on, the command is run again without logging from the state in which it began, fed from that
script, until it is back at the question. From there it runs live on the present state.

A step about something that the sender does not know runs on a track of its own, with its own script and prompts, so
that the rest of the command goes on just as it would if the thing were not there.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn, TypeVar, cast

from pydantic import JsonValue

from app.battle.engine.action import Action, Entry, Given, Mark, Paused
from app.battle.engine.audience import entries, keeper
from app.battle.engine.entered_dice import Entered, Rehearsed
from app.battle.engine.play import Check
from app.battle.engine.real_play import RealPlay
from app.battle.engine.state import Battle, Tables, after_action, dice_stream, tell
from app.battle.events.dice_and_chat import DiceRolled, PromptAnswered, PromptOpened
from app.battle.events.event import Account, Event
from app.battle.model.detachments import Players
from app.battle.model.pieces.thing import Thing, derived_id
from app.battle.model.prompt import Prompt, Question
from app.battle.model.roll import Faces, Roll
from app.battle.model.seats import SEATS, TRUTH, Seat, Side, side_of
from app.battle.model.table import Changes, Table
from app.battle.resolving.dice_sources import may_come_with_command, owner_of_roll, seeded_faces, server_stands_in
from app.battle.resolving.inputs import Inputs
from app.battle.resolving.rule_system import RuleSystem
from app.battle.secrecy.fog import spot
from app.core.messages import lengths_in, message
from app.core.model import Model
from app.core.refusal import malformed, not_now, too_large
from app.core.values import MAX_DICE
from app.dice.need import target_score

T = TypeVar("T")
MAIN = "main"


class _Waiting(Exception):
    """The current track has stopped at a prompt."""


class _Over(Exception):
    """The side track that was taken up again has run to its end."""


@dataclass(slots=True)
class _Track:
    name: str
    # Who rolls the real dice on a side track.
    owner: Seat | None = None
    script: list[Given] = field(default_factory=list)
    read: int = 0
    ids: int = 0


@dataclass(frozen=True, slots=True)
class Reply:
    """An answer to a prompt, and the battle as it stands when the answer comes."""

    present: Battle
    prompt: Prompt
    paused: Paused
    by: Seat
    value: JsonValue


class Resolution(RealPlay[RuleSystem]):
    def __init__(
        self,
        battle: Battle,
        seat: Seat,
        command: Model,
        inputs: Inputs,
        faces: Entered,
        *,
        override: bool = False,
        tables: Tables | None = None,
        reply: Reply | None = None,
        player_id: str | None = None,
    ) -> None:
        self.battle, self.inputs = battle, inputs
        self.seat, self.override, self.player_id = seat, override, player_id
        self.rules = inputs.rulebook(battle.truth.rules)
        self.entries: list[Entry] = []
        self.paused: dict[str, Paused] = {}
        self.mark: Mark | None = None
        self._command, self._faces, self._reply = command, faces, reply
        self._tables = tables or battle.tables
        self.rehearsal = self._tables is not battle.tables
        self.sightings = (reply.present if reply else battle).sightings
        self._latest: dict[Seat, Changes] = {}
        self._began = battle.position
        self._key = reply.paused.key if reply else inputs.key
        self._live = reply is None
        if reply:
            self.edition = reply.paused.edition
        # Whose knowledge and real dice are in use: the sender, or whoever gave the last answer.
        self._holder = seat
        self._concerns: list[Thing] = []
        self._line = 0.0
        self._prompted: Roll[Any] | None = None
        self._dice_used = dict(battle.dice_used)
        self._tracks: dict[str, _Track] = {}
        self._track = self._open(MAIN)

    def run(self, step: Callable[[], None]) -> None:
        with suppress(_Waiting, _Over):
            step()
        if not self._live:
            _diverged()
        self._faces.finish()

    @property
    def table(self) -> Table:
        return self._tables[TRUTH]

    @property
    def known(self) -> Table:
        return self._tables[self._holder]

    @property
    def players(self) -> Players:
        return self.inputs.players()

    @property
    def sender(self) -> Seat:
        """Who sent what is being decided: the command, or an answer to it."""
        return self._reply.by if self._reply else self.seat

    @property
    def has_begun(self) -> bool:
        return self.battle.history.begun_with(self.mark)

    @property
    def resuming(self) -> bool:
        """Whether the command has already stopped at a prompt."""
        return self._reply is not None

    @property
    def repeating(self) -> bool:
        return not self._live

    def result(self, action: Action) -> Battle:
        """The battle after the action that holds these entries."""
        after = after_action(self.battle, action, self._tables, self._latest)
        return after if after.sightings is self.sightings else replace(after, sightings=self.sightings)

    def table_of(self, seat: Seat) -> Table:
        return self._tables[seat]

    def emit(self, event: Event, only: Collection[Seat] = SEATS, regardless: Collection[Seat] = ()) -> None:
        self.check_time()
        if isinstance(event, Account) and (secret := self._secret()):
            only = [seat for seat in (secret, TRUTH) if seat in only]
        for entry in entries(event, self._tables, only, regardless):
            self._tables = tell(self._tables, entry, self._latest if self._live else None)
            if self._live:
                self.entries.append(entry)
        self._concerns[:] = [thing if type(thing) is Thing else self.table.now(thing) for thing in self._concerns]

    def update_sight(self) -> None:
        spot(self)

    def new_id(self) -> str:
        self._track.ids += 1
        return derived_id(self._key, f"{self._track.name}/{self._track.ids}")

    @contextmanager
    def concerning(self, thing: Thing) -> Iterator[None]:
        self._concerns.append(thing)
        try:
            yield
        finally:
            self._concerns.pop()

    @contextmanager
    def openly(self) -> Iterator[None]:
        concerns, self._concerns = self._concerns, []
        try:
            yield
        finally:
            self._concerns = concerns

    @contextmanager
    def along(self, line: float) -> Iterator[None]:
        outer, self._line = self._line, line % 360
        try:
            yield
        finally:
            self._line = outer

    def apart(self, thing: Thing, step: Callable[[], None]) -> None:
        with self.concerning(thing):
            if thing.known_to(self._track.owner or self._holder):
                step()
                return
            outer, holder = self._track, self._holder
            self._track = self._open(f"{outer.name}/{len(self._tracks)}", thing.side or TRUTH)
            with suppress(_Waiting):
                step()
            if self._reply and self._reply.paused.track == self._track.name:
                raise _Over
            self._track, self._holder = outer, holder

    def throw(self, roll: Roll[T]) -> T:
        faces = self.faces_for(roll)
        value = roll.read(faces)
        result = roll.says(value) if roll.says else ""
        self.emit(
            DiceRolled(
                label=roll.label,
                sides=(roll.sides,) * roll.count,
                faces=faces,
                total=roll.total(faces),
                kept=roll.kept(faces),
                need=roll.need,
                target_score=target_score(roll.need),
                result=result,
                stand=roll.stand,
                secret=self._secret(roll.stand),
                key=roll.key,
                purpose=roll.purpose,
                owner=self._owner(roll),
                for_computer=self._by_server(roll),
                lengths=lengths_in(roll.label, result),
            )
        )
        return value

    def faces_for(self, roll: Roll[Any]) -> Faces:
        """The faces of a roll, which the caller must log."""
        if roll.count > MAX_DICE:
            raise too_large(f"{roll.label} needs {roll.count} dice, and the most in one roll is {MAX_DICE}.")
        if given := self._recalled(roll.key, lambda old: _could_be_thrown(roll, old.value)):
            return tuple(cast("list[int]", given.value))
        reply = self._take_up(lambda it: (it.kind, it.count, it.sides) == ("dice", roll.count, roll.sides))
        self._prompted = roll if reply else None
        stand = self.table.stands.get(roll.stand or "")
        subject = message("{} ({})", roll.label, stand.name) if stand else roll.label
        secret = self._secret(roll.stand)
        stream = dice_stream(secret)
        first = self._dice_used.get(stream, 0)
        if self.table.setup.dice == "server" or self._by_server(roll):
            faces = seeded_faces(roll, self.inputs.seed, self.battle.nonces, stream, first)
        elif (faces := self._entered_faces(roll, subject)) is None:  # type: ignore[assignment]
            question = Question(
                kind="dice",
                text=subject,
                count=roll.count,
                sides=roll.sides,
                line=self._line or None,
                lengths=lengths_in(subject),
            )
            with self.concerning(stand or Thing(id="open")):
                self._pause(self._thrower(roll), question)
        self._dice_used[stream] = first + roll.count
        self._record(roll.key, roll.label, list(faces), reply)
        return faces

    def ask(self, seat: Seat, question: Question, assumes: str = "", check: Check | None = None) -> JsonValue:
        if given := self._recalled(question.kind, lambda old: old.label == question.kind):
            return given.value
        reply = self._take_up(lambda it: it.kind == question.kind)
        if reply is None:
            self._pause(seat, question)
        value = question.read(reply.value)
        if check and (reason := check(value)):
            raise malformed(reason)
        self._record(question.kind, question.kind, value, reply)
        return value

    def hand_back(self) -> None:
        """After another seat's answer, the rolls are the commanding seat's again: real dice are prompted for."""
        self._holder = self.seat
        if self._live:
            self._faces.finish()
            self._faces = Rehearsed(Entered(()))

    def _owner(self, roll: Roll[Any]) -> Side | None:
        return owner_of_roll(roll, self.table, self._actor, self.seat)

    def _thrower(self, roll: Roll[Any]) -> Seat:
        """Who throws it, with real dice."""
        if keeper_of_secret := self._secret(roll.stand) or self._track.owner:
            return keeper_of_secret
        # An answer for an absent side takes over only that side's own rolls, and the one that it was asked for.
        absence = self.inputs.absence
        hands_back = absence and roll is not self._prompted and self._owner(roll) != absence.side
        return self.seat if hands_back else self._holder

    def _by_server(self, roll: Roll[Any]) -> bool:
        return server_stands_in(roll, self.table, self._thrower(roll), self.inputs.absence)

    def _entered_faces(self, roll: Roll[Any], subject: str) -> Faces | None:
        if not may_come_with_command(roll, self.table, self._holder, self.inputs.absence):
            return None
        senders_track = self._reply.paused.track if self._reply else MAIN
        return self._faces.take(roll, subject, self._line) if self._track.name == senders_track else None

    def _open(self, name: str, owner: Seat | None = None) -> _Track:
        script = self._reply.paused.scripts.get(name, ()) if self._reply else ()
        self._tracks[name] = _Track(name, owner, list(script))
        return self._tracks[name]

    def _recalled(self, key: str, fits: Callable[[Given], bool]) -> Given | None:
        """The next roll or answer in the script. One that was saved without a key need only fit."""
        track = self._track
        if track.read == len(track.script):
            return None
        given = track.script[track.read]
        track.read += 1
        if not (given.key == key if given.key else fits(given)):
            _diverged()
        if given.by and given.position is not None:
            self._catch_up(self.inputs.past(given.position), given.by)
        return given

    def _take_up(self, asks_this: Callable[[Prompt], bool]) -> Reply | None:
        """Goes live if the script has run out at the prompt that is being answered."""
        if self._live or self._reply is None:
            return None
        reply = self._reply
        if self._track.name != reply.paused.track:
            raise _Waiting
        if not asks_this(reply.prompt):
            _diverged()
        self._catch_up(reply.present, reply.by)
        self._live = True
        value = None if reply.prompt.kind == "dice" else reply.prompt.read(reply.value)
        ordered = self.inputs.absence is not None and self.inputs.absence.cause == "standing_order"
        changes = Changes.of(drop=[reply.prompt])
        self.emit(PromptAnswered(prompt=reply.prompt.id, value=value, by_standing_order=ordered, changes=changes))
        return reply

    def _catch_up(self, battle: Battle, holder: Seat) -> None:
        self.battle, self._tables, self._holder = battle, battle.tables, holder
        self._dice_used = dict(battle.dice_used)

    def _record(self, key: str, label: str, value: JsonValue, reply: Reply | None) -> None:
        by, position = (reply.by, reply.present.position) if reply else (None, None)
        self._track.script.append(Given(key=key, label=label, value=value, by=by, position=position))
        self._track.read += 1

    def _pause(self, seat: Seat, question: Question) -> NoReturn:
        secret = self._secret(*question.stands)
        prompt = Prompt(
            **dict(question) | {"lengths": question.lengths or {}},
            id=derived_id(self._key, f"{self._track.name}?{self._track.read}"),
            seat=seat,
            side=side_of(seat) or side_of(secret),
            raised_by=self.seat,
            hidden=secret is not None,
        )
        self.paused[prompt.id] = Paused(
            command=self._command.model_dump(mode="json", exclude={"id", "dice"}),
            seat=self.seat,
            position=self._began,
            key=self._key,
            scripts={name: tuple(track.script) for name, track in self._tracks.items()},
            track=self._track.name,
            edition=self.edition,
        )
        self.emit(PromptOpened(prompt=prompt.id, changes=Changes.of([prompt])))
        raise _Waiting

    def _secret(self, *stands: str | None) -> Seat | None:
        return keeper([*self._concerns, *(self.table.stands[key] for key in stands if key in self.table.stands)])


def _could_be_thrown(roll: Roll[Any], faces: JsonValue) -> bool:
    return (
        isinstance(faces, list)
        and len(faces) == roll.count
        and all(isinstance(face, int) and 1 <= face <= roll.sides for face in faces)
    )


def _diverged() -> NoReturn:
    raise not_now("The rules no longer lead to this question. Cancel it and give the order again.", "cannot_resume")
