"""What is worked out from one seat's whole log. A log only grows, so each is kept with its battle and added to."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar, Protocol, TypeVar, cast
from weakref import WeakKeyDictionary

from app.battle.engine.action import Action
from app.battle.engine.state import Heard
from app.battle.model.seats import Seat
from app.live.live_battle import LiveBattle
from app.store import log
from app.store.log import Hearing


class Digest(Protocol):
    # An action with no event of these types may be left out. With none listed, every action is read.
    event_types: ClassVar[tuple[str, ...]]

    def __init__(self, seat: Seat) -> None: ...

    def add(self, action: Action, heard: Heard) -> None: ...


D = TypeVar("D", bound=Digest)


@dataclass(slots=True)
class _Kept:
    digest: Digest
    position: int = 0
    lock: threading.Lock = field(default_factory=threading.Lock)


_kept = WeakKeyDictionary[LiveBattle, dict[tuple[type[Digest], Seat], _Kept]]()


@contextmanager
def digest(kind: type[D], live_battle: LiveBattle, seat: Seat, length: int) -> Iterator[D]:
    """Of at least the log's first `length` actions. It is the caller's alone until the block ends. Blocks."""
    kept = _kept.setdefault(live_battle, {}).setdefault((kind, seat), _Kept(kind(seat)))
    with kept.lock:
        for action, heard in hearings(live_battle, seat, kept.position, length, kind.event_types):
            kept.digest.add(action, heard)
            kept.position = action.position
        kept.position = max(kept.position, length)
        yield cast("D", kept.digest)


def hearings(
    live_battle: LiveBattle, seat: Seat, after: int, last: int, types: Collection[str] = ()
) -> Iterator[Hearing]:
    """The actions that the seat heard, from position `after` + 1 to `last`. No connection is held between batches."""
    while after < last:
        with live_battle.database.reading() as connection:
            batch = log.heard_between(connection, live_battle.id, seat, after + 1, last, types=types)
        after = last
        for hearing in batch:
            after = hearing.action.position
            yield hearing
