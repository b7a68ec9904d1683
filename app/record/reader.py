"""An export into a log, checked as strictly as commands are."""

import json
from collections import defaultdict
from collections.abc import Iterator
from operator import gt
from typing import Any

from pydantic import TypeAdapter, ValidationError

from app.battle.commands.union import AnyCommand
from app.battle.engine.action import FORMAT, Action, Entry
from app.battle.engine.state import Battle, apply
from app.battle.events.dice_and_chat import DiceRolled
from app.battle.events.turns import BattleBegan, BattleImported
from app.battle.events.union import AnyEvent
from app.battle.model.seats import SEATS, TRUTH
from app.battle.model.table import COLLECTIONS, Changes, Table
from app.core.refusal import Refusal, invalid, malformed, too_large
from app.core.values import MAX_MARKERS, MAX_PIECES, MAX_STANDS, MAX_TEMPLATES
from app.dice.keyed import commitment
from app.record.checksum import checksum
from app.record.format import NAME, Record, Stamp
from app.rules.catalogue import rulebook
from app.rules.core.controls import read_controls
from app.rules.games.game import USUAL, game_on
from app.rules.house import validation
from app.rules.house.amending import MOST_BYTES
from app.rules.registry import standard_rules

_EVENTS: TypeAdapter[AnyEvent] = TypeAdapter(AnyEvent)
_COMMANDS: TypeAdapter[AnyCommand] = TypeAdapter(AnyCommand)
_STAMP = frozenset(Stamp.model_fields)
# Each side may hide as many things as it can know of, and so may the referee.
_MOST = {"stands": MAX_STANDS, "terrain": MAX_PIECES, "markers": MAX_MARKERS, "templates": MAX_TEMPLATES}
_KEEPERS = 3
# House rules are measured as they are sent, and stored with every default written out.
_SPELT_OUT = 4


def parse(document: object) -> Record:
    if not isinstance(document, dict) or document.get("format") != NAME:
        raise malformed("This is not a battle exported from Danger Close.")
    version = document.get("version")
    if isinstance(version, int) and version > FORMAT:
        raise malformed(f"This battle is in format {version}, from a newer release. This one reads up to {FORMAT}.")
    try:
        return Record.model_validate(document)
    except ValidationError as error:
        raise invalid(error, "The file is damaged at ") from None


def check_unedited(document: Any) -> None:
    """For a document that `parse` took. It comes after the other checks, which can say what is wrong and where."""
    if document["checksum"] != checksum(document):
        raise malformed("The file has been edited or damaged since it was exported: its checksum does not match.")


def event_of(stamped: Stamp) -> AnyEvent:
    return _EVENTS.validate_python({name: value for name, value in vars(stamped).items() if name not in _STAMP})


def read(record: Record, seed: str, time: str) -> tuple[list[Action], Table]:
    """The log of a copy of the battle, and the table at its end."""
    log = []
    for action, battle in played(record, seed, time):
        log.append(action)
        table = battle.truth
    return log, table


def played(record: Record, seed: str, time: str) -> Iterator[tuple[Action, Battle]]:
    """Each action of a copy of the battle, and the battle after it. One that can be played on goes on under `seed`."""
    battle = None
    for action in actions_of(record):
        battle = _applied(battle, action)
        yield action, battle
    assert battle is not None
    truth = battle.truth
    if not record.complete:
        ending = truth.ending.replace(finished=True, incomplete=True, known_by=truth.ending.whose_view(record.seat))
        changes = Changes(ending=ending, prompts=dict.fromkeys(truth.prompts))
    elif not truth.ending.finished:
        changes = Changes(setup=truth.setup.replace(seed_hash=commitment(seed)))
    else:
        return
    if truth.timers.limit:
        changes = changes.then(Changes(timers=truth.timers.halted()))
    entry = Entry(audience=SEATS, event=BattleImported(changes=changes))
    action = Action(position=battle.position + 1, time=time, entries=(entry,))
    yield action, apply(battle, action)


def actions_of(record: Record) -> Iterator[Action]:
    entries: dict[int, list[tuple[int, bool, Entry]]] = defaultdict(list)
    latest = 1
    for number, stamped in enumerate(record.events, 1):
        if stamped.seq != number or stamped.action < latest:
            raise malformed(f"The file has been edited: event {number} is missing or out of order.")
        latest = stamped.action
    for whole, events in ((True, record.events), (False, record.cut_events)):
        for stamped in events:
            if stamped.action > len(record.actions) or (record.complete and whole != (TRUTH in stamped.audience)):
                raise malformed(f"The file has been edited: event {stamped.seq} has the wrong action or audience.")
            audience = tuple(seat for seat in SEATS if seat in stamped.audience or not record.complete)
            entries[stamped.action].append((stamped.seq, whole, Entry(audience=audience, event=event_of(stamped))))
    if record.cut_events and not record.complete:
        raise malformed("The file has been edited: an incomplete battle has no cut events.")
    for position, action in enumerate(record.actions, 1):
        ordered = tuple(entry for *_, entry in sorted(entries[position], key=lambda placed: placed[:2]))
        yield Action(position=position, entries=ordered, **vars(action))


def _applied(battle: Battle | None, action: Action) -> Battle:
    try:
        _check_place(battle, action)
        after = apply(battle, action)
        # Seats that share a table need only one look.
        for seat in {id(after.tables[it]): it for it in after.latest}.values():
            changes = after.latest[seat]
            _check_changes(after.tables[seat], changes)
            _check_profiles(battle.tables[seat] if battle else None, after.tables[seat], changes)
        for entry in action.entries:
            _check_dice(entry.event)
        if battle is None:
            _check_changes(after.truth, Changes(rules=after.truth.rules))
    except KeyError as error:
        raise malformed(
            f"The file has been edited: action {action.position} names {error}, which is not there."
        ) from None
    except Refusal as refusal:
        refusal.message = f"Action {action.position} of the file is unsound. {refusal.message}"
        raise
    return after


def _check_place(battle: Battle | None, action: Action) -> None:
    beginnings = [i for i, entry in enumerate(action.entries) if isinstance(entry.event, BattleBegan)]
    if beginnings != ([] if battle else [0]) or (beginnings and action.entries[0].audience != SEATS):
        raise malformed("A battle begins once, with its first event, and everyone hears it.")
    if battle is None and action.mark:
        raise malformed("The beginning of a battle cannot be undone.")
    for paused in action.paused.values():
        try:
            _COMMANDS.validate_python(paused.command)
        except ValidationError as error:
            raise invalid(error, "Its waiting command is damaged at ") from None
        answered = [given.position for script in paused.scripts.values() for given in script]
        if any(at is not None and not 1 <= at < action.position for at in (paused.position, *answered)):
            raise malformed("A waiting command must have begun before it waited.")


def _check_changes(table: Table, changes: Changes) -> None:
    rules = rulebook(table.rules)
    if changes.rules:
        if len(json.dumps(table.rules.data)) > _SPELT_OUT * MOST_BYTES:
            raise too_large("Its rules are larger than house rules can make them.")
        game, system_id = table.rules.game, table.rules.id
        standard = standard_rules(system_id) if game is None else game_on(system_id, game)
        if game is not None and not game.keys() >= USUAL.keys():
            raise malformed("Its game lacks an id, a summary or a family.")
        if game is not None or table.rules.data != standard.data:
            validation.check(rules, rulebook(standard))
        read_controls(rules.settings, table.rules.settings, "setting")
    if (changes.clock or changes.rules) and table.clock.phase not in {phase.id for phase in rules.phases}:
        raise malformed(f"Its rules have no phase “{table.clock.phase}”.")
    for name, things in changes.parts().items():
        if name not in COLLECTIONS:
            continue
        if any(thing and thing.id != key for key, thing in things.items()):
            raise malformed(f"One of its {name} is filed under another's id.")
        if len(getattr(table, name)) > _KEEPERS * _MOST.get(name, MAX_STANDS):
            raise too_large(f"It has more {name} than a battle can hold.")


def _check_profiles(before: Table | None, after: Table, changes: Changes) -> None:
    for key, stand in (changes.stands or {}).items():
        old = before.stands.get(key) if before else None
        if stand and not (old and old.profile == stand.profile):
            rulebook(after.rules).check_profile(stand.profile)


def _check_dice(roll: AnyEvent) -> None:
    if not isinstance(roll, DiceRolled):
        return
    if len(roll.faces) != len(roll.sides) or any(map(gt, roll.faces, roll.sides)):
        raise malformed(f"The roll “{roll.label}” shows faces that its dice do not have.")
    if not all(0 <= place < len(roll.faces) for place in roll.kept):
        raise malformed(f"The roll “{roll.label}” keeps a die that it did not throw.")
