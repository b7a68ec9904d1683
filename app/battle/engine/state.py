"""A battle's state: the fold of its log."""

from collections import ChainMap
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from app.battle.engine.action import Action, Entry, Paused
from app.battle.engine.history import History
from app.battle.events.dice_and_chat import DiceRolled, NonceAdded
from app.battle.events.turns import BattleBegan
from app.battle.measure.spotting import NO_SIGHTINGS, Sightings
from app.battle.model.seats import SEATS, TRUTH, Seat
from app.battle.model.table import Changes, Table

Tables = dict[Seat, Table]


class Heard(NamedTuple):
    """How many events a seat has heard, and in how many actions."""

    seq: int = 0
    action: int = 0


# The first map has the stands that moved of late, so that a move does not copy an entry for every stand.
LastMoved = ChainMap[str, dict[Seat, Heard]]
_MOVED_OF_LATE = 40


@dataclass(frozen=True, slots=True)
class Battle:
    """Each seat's table is built from that seat's events alone, so it cannot hold what the seat was never told."""

    position: int
    tables: Tables
    heard: dict[Seat, Heard]
    history: History = field(default_factory=History)
    paused: dict[str, Paused] = field(default_factory=dict)
    dice_used: dict[str, int] = field(default_factory=dict)
    nonces: tuple[str, ...] = ()
    # For each stand, what each seat had heard once it last moved.
    last_moved: LastMoved = field(default_factory=ChainMap)
    # What the last action did to each seat's table. A snapshot does not keep it.
    latest: dict[Seat, Changes] = field(default_factory=dict, compare=False)
    # Only a cache, for double-blind play. It may be of an earlier state, and a snapshot does not keep it.
    sightings: Sightings = field(default=NO_SIGHTINGS, compare=False)

    @property
    def truth(self) -> Table:
        return self.tables[TRUTH]


def apply(battle: Battle | None, action: Action) -> Battle:
    """The battle after its next action. The first action has no battle before it."""
    if battle is None:
        battle = _empty(action)
    tables, latest = battle.tables, dict[Seat, Changes]()
    for entry in action.entries:
        tables = tell(tables, entry, latest)
    return after_action(battle, action, tables, latest)


def after_action(battle: Battle, action: Action, tables: Tables, latest: dict[Seat, Changes]) -> Battle:
    """The rest of `apply`, for one who has already told the action's entries to the battle's tables."""
    heard = _heard_after(battle.heard, action)
    dice_used, nonces = battle.dice_used, battle.nonces
    for event in action.heard_by(TRUTH):
        if isinstance(event, DiceRolled):
            stream = dice_stream(event.secret)
            dice_used = dice_used | {stream: dice_used.get(stream, 0) + len(event.faces)}
        elif isinstance(event, NonceAdded):
            nonces = (*nonces, event.nonce)
    moved = dict.fromkeys(_moved(battle.truth, latest.get(TRUTH)), heard)
    return Battle(
        position=action.position,
        tables=tables,
        heard=heard,
        history=battle.history.after(action),
        paused={key: it for key, it in (battle.paused | action.paused).items() if key in tables[TRUTH].prompts},
        dice_used=dice_used,
        nonces=nonces,
        last_moved=_with_moves(battle.last_moved, moved) if moved else battle.last_moved,
        latest=latest,
        sightings=battle.sightings,
    )


def tell(tables: Tables, entry: Entry, latest: dict[Seat, Changes] | None = None) -> Tables:
    """The tables after one entry, whose changes are added to `latest`. Seats that know the same share one table."""
    after = dict(tables)
    results: dict[int, tuple[Table, Changes | None]] = {}
    for seat in entry.audience:
        table = tables[seat]
        if id(table) not in results:
            outcome = entry.event.outcome(table)
            results[id(table)] = table.changed(outcome), outcome
        after[seat], changes = results[id(table)]
        if latest is not None and changes is not None:
            latest[seat] = latest[seat].then(changes) if seat in latest else changes
    return after


def dice_stream(secret: Seat | None) -> str:
    """Secret rolls draw on streams of their own, so that open rolls do not depend on how many there were."""
    return secret or "open"


def _empty(first: Action) -> Battle:
    began = first.entries[0].event
    if not isinstance(began, BattleBegan):
        raise TypeError("A log starts with battle_began.")
    return Battle(0, dict.fromkeys(SEATS, began.table()), dict.fromkeys(SEATS, Heard()))


def _heard_after(before: dict[Seat, Heard], action: Action) -> dict[Seat, Heard]:
    """Equal counts are one object, since they are kept for every stand that moves."""
    hearers = [seat for entry in action.entries for seat in entry.audience]
    after, shared = dict(before), dict[tuple[int, int], Heard]()
    for seat, heard in before.items():
        if events := hearers.count(seat):
            counts = heard.seq + events, heard.action + 1
            after[seat] = shared.get(counts) or shared.setdefault(counts, Heard(*counts))
    return after


def _with_moves(before: LastMoved, moved: dict[str, dict[Seat, Heard]]) -> LastMoved:
    late, *earlier = before.maps
    if len(late) + len(moved) > _MOVED_OF_LATE:
        return ChainMap({}, {**(earlier[0] if earlier else {}), **late, **moved})
    return ChainMap({**late, **moved}, *earlier)


def _moved(before: Table, changes: Changes | None) -> Iterable[str]:
    for key, stand in ((changes and changes.stands) or {}).items():
        old = before.stands.get(key)
        if stand and old and (old.x, old.y, old.z, old.facing) != (stand.x, stand.y, stand.z, stand.facing):
            yield key
