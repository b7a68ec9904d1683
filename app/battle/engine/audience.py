"""Who hears an event, and how much of it."""

from collections.abc import Collection, Iterable

from app.battle.engine.action import Entry
from app.battle.engine.state import Tables
from app.battle.events.event import Change, Event
from app.battle.model.pieces.thing import Thing
from app.battle.model.seats import SEATS, TRUTH, Seat
from app.battle.model.table import Changes


def keeper(things: Iterable[Thing]) -> Seat | None:
    """The seat that knows all of these things, if some are hidden; the referee, if neither side does."""
    sides = {thing.side for thing in things if thing.hidden}
    return None if not sides else (sides.pop() or TRUTH) if len(sides) == 1 else TRUTH


def entries(
    event: Event, tables: Tables, only: Collection[Seat] = SEATS, regardless: Collection[Seat] = ()
) -> list[Entry]:
    """The event in each form that some seat may hear. Seats in `regardless` hear of a change even if of none of it."""
    forms: list[tuple[Event, list[Seat]]] = []
    for seat in SEATS:
        form = event.seen_by(seat, tables[seat]) if seat in only else None
        if form is None and seat in regardless and isinstance(event, Change):
            form = event.model_copy(update={"changes": Changes()})
        if form is None:
            continue
        if tables[TRUTH].datasheets:
            form = form.with_datasheets(tables[TRUTH], tables[seat])
        for other, audience in forms:
            if other is form or other == form:
                audience.append(seat)
                break
        else:
            forms.append((form, [seat]))
    return [Entry(audience=tuple(seats), event=form) for form, seats in forms]
