"""Standing orders, and the players' clocks."""

from typing import Literal, Self

from pydantic import Field

from app.battle.events.event import Change, Event
from app.battle.model.absence.standing_orders import StandingOrders
from app.battle.model.seats import TRUTH, Seat, Side
from app.battle.model.table import Changes, Table


class StandingOrdersGiven(Event):
    """Only the side and the referee hear it."""

    type: Literal["standing_orders_given"] = "standing_orders_given"
    side: Side
    orders: StandingOrders

    def outcome(self, table: Table) -> Changes:
        return Changes(standing_orders=table.standing_orders | {self.side: self.orders})

    def seen_by(self, seat: Seat, known: Table) -> Self | None:
        return self if seat in (self.side, TRUTH) else None


class TimeLimitOffered(Change):
    """With no `offer` in its timers, the offer is declined or withdrawn."""

    type: Literal["time_limit_offered"] = "time_limit_offered"


class TimeLimitSet(Change):
    type: Literal["time_limit_set"] = "time_limit_set"


class TimersSwitched(Change):
    """A timer starts or stops, or is wound for a new go."""

    type: Literal["timers_switched"] = "timers_switched"
    outage: int | None = Field(
        None, exclude_if=lambda it: it is None, description="Seconds for which the server was off, now given back."
    )


class TimeCalled(Change):
    type: Literal["time_called"] = "time_called"
    sides: tuple[Side, ...] = Field(description="Whose time has run out.")
