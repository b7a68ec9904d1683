"""The players' clocks. In the code they are timers, since `Clock` is the turn and phase."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt

from app.battle.model.seats import SIDES, Side
from app.core.model import Value

_YEAR = 365 * 24 * 3600
# After so many goes in a row have run out of time, with no player doing anything, the timers wait for one to act.
MOST_UNATTENDED = 10


class TimeLimit(Value):
    per: Literal["go", "game"]
    seconds: Annotated[StrictInt, Field(ge=1, le=_YEAR, description="For each side.")]
    result: Literal["nothing", "end_go", "computer", "lose"] = Field("nothing", description="When time runs out.")

    @property
    def takes_the_go(self) -> bool:
        return self.result in ("end_go", "computer")


class Timer(Value):
    left: float = Field(0, description="Seconds, as of `since`. It can be less than none.")
    since: float | None = Field(None, description="The Unix time from which it has been running. Null while stopped.")
    out: bool = Field(False, description="Time has been called on this go.")

    @property
    def deadline(self) -> float | None:
        """When time is to be called, unless it stops first."""
        return None if self.since is None or self.out else self.since + self.left

    def stopped(self, now: float) -> Self:
        # The clocks of two servers may differ a little, and that must not give time back.
        return (
            self
            if self.since is None
            else self.replace(left=round(self.left - max(0, now - self.since), 3), since=None)
        )


class LimitOffer(Value):
    side: Side
    limit: TimeLimit | None = Field(description="Null is an offer to play without clocks.")


class Timers(Value):
    """Everyone knows them, so they follow only what everyone has seen."""

    limit: TimeLimit | None = None
    offer: LimitOffer | None = None
    red: Timer = Timer()
    blue: Timer = Timer()
    started: bool = Field(False, description="Until then they wait for the first move, shot or order in the open.")
    unattended: int = Field(0, description="How often time has been called since a player last acted.")

    @classmethod
    def wound(cls, limit: TimeLimit | None, *, started: bool = False) -> Self:
        full = Timer(left=limit.seconds if limit else 0)
        return cls(limit=limit, red=full, blue=full, started=started)

    def of(self, side: Side) -> Timer:
        return self.red if side == "red" else self.blue

    @property
    def overdue(self) -> tuple[Side, ...]:
        """The sides that play is waiting for, and whose go the server must now play or end."""
        if not (self.limit and self.limit.takes_the_go):
            return ()
        return tuple(side for side in SIDES if self.of(side).out and self.of(side).since is not None)

    def expired(self, now: float) -> tuple[Side, ...]:
        """Whose time ran out first, if that has not been called yet. It is both sides' only at the same instant."""
        passed = {side: at for side in SIDES if (at := self.of(side).deadline) is not None and at <= now}
        return tuple(side for side, at in passed.items() if at == min(passed.values()))

    def skipping(self, start: float, end: float) -> Self:
        """Those that were running at `start` go on from `end`."""
        running = (side for side in SIDES if (since := self.of(side).since) is not None and since <= start)
        return self.replace(**{side: self.of(side).stopped(start).replace(since=end) for side in running})

    def halted(self) -> Self:
        """For a copy of the battle. They go on from where they last stood, when play does."""
        return self.replace(started=False, **{side: self.of(side).replace(since=None) for side in SIDES})


NO_TIMERS = Timers()
