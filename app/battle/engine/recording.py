"""The part of `Play` that records what the rules do to the table, as events."""

from collections.abc import Iterable, Mapping

from pydantic import JsonValue

from app.battle.events.event import Event
from app.battle.events.fire import RuleNoted, RulesApplied, SecretsRevealed
from app.battle.events.stands import Cause, StandAffected
from app.battle.measure.spotting import NO_SIGHTINGS, Sightings
from app.battle.model.mission import Mission
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Template
from app.battle.model.pieces.thing import Thing
from app.battle.model.seats import Side
from app.battle.model.table import Changes, Table
from app.core.messages import lengths_in
from app.geometry.shapes import Point


class Recording:
    _cause: Cause = "rules"
    # What spotting last found, in double-blind play.
    sightings: Sightings = NO_SIGHTINGS

    @property
    def table(self) -> Table:
        """The whole truth. A refusal must not rest on it."""
        raise NotImplementedError

    def emit(self, event: Event) -> None:
        raise NotImplementedError

    def note(self, text: str, stand: Stand | None = None, at: Point | None = None) -> None:
        self.emit(RuleNoted(text=text, stand=stand.id if stand else None, at=at, lengths=lengths_in(text)))

    def affect(
        self,
        stand: Stand,
        text: str = "",
        *,
        remove: bool = False,
        add: Iterable[str] = (),
        clear: Iterable[str] = (),
        counters: Mapping[str, int] | None = None,
        cause: Cause | None = None,
    ) -> Stand:
        """Gives a stand its result. `counters` are added to its own, and one that comes to nothing is dropped."""
        stand = self.table.stands[stand.id]
        cleared = set(clear)
        status = tuple(dict.fromkeys([*(word for word in stand.status if word not in cleared), *add]))
        sums = stand.counters | {name: stand.counters.get(name, 0) + more for name, more in (counters or {}).items()}
        left = {name: count for name, count in sums.items() if count or name not in (counters or {})}
        self.emit(
            StandAffected(
                stand=stand.id,
                removed=stand.removed or remove,
                status=status,
                counters=left,
                text=text,
                cause=cause or self._cause,
                lengths=lengths_in(text),
            )
        )
        return self.table.stands[stand.id]

    def remember(self, holder: Stand | Template | Mission | Side, **facts: JsonValue) -> None:
        """Keeps facts in the holder's `memory`; None forgets one. A side's memory is public."""
        now = self.table.force(holder) if isinstance(holder, str) else self.table.now(holder)
        memory = {name: fact for name, fact in (now.memory | facts).items() if fact is not None}
        if memory == now.memory:
            return
        after = now.replace(memory=memory)
        changes = Changes.of([after]) if isinstance(after, Thing) else Changes.model_validate({holder: after})
        self.emit(RulesApplied(changes=changes))

    def change(self, put: Iterable[Thing] = (), drop: Iterable[Thing] = (), text: str = "") -> None:
        self.emit(RulesApplied(changes=Changes.of(put, drop), text=text))

    def reveal(self, *things: Thing) -> None:
        if hidden := [now for now in map(self.table.now, things) if now.hidden and self.table.holds(now)]:
            self.emit(SecretsRevealed(changes=Changes.of(thing.revealed() for thing in hidden)))
