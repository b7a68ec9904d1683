"""Standing orders, and the players' clocks."""

from app.battle.events.absence import StandingOrdersGiven, TimeCalled, TimeLimitOffered, TimeLimitSet, TimersSwitched
from app.battle.model.absence.timers import MOST_UNATTENDED, TimeLimit
from app.core.english import counted, listed
from app.present.log_text.entry import Line
from app.present.log_text.writer import LogWriter

_UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}
_RESULTS = {
    "nothing": "",
    "end_go": "; then the go ends",
    "computer": "; then the computer takes the go",
    "lose": "; then the battle is lost",
}


def orders_given(writer: LogWriter, event: StandingOrdersGiven) -> None:
    writer.tag("secret")
    writer.begin(
        Line(
            f"{writer.called(event.side).does('changes')} {writer.called(event.side).its} standing orders", tone="quiet"
        )
    )


def limit_offered(writer: LogWriter, event: TimeLimitOffered) -> None:
    old, new = writer.before.timers.offer, writer.after.timers.offer
    verb = "withdraws" if old and old.side == writer.by else "declines"
    text = f"offers to play with {_terms(new.limit)}" if new else f"{verb} the offer about clocks"
    writer.begin(Line(writer.who.does(text), tone="quiet"))


def limit_set(writer: LogWriter, event: TimeLimitSet) -> None:
    writer.begin(Line(f"The battle is played with {_terms(writer.after.timers.limit)}"))


def switched(writer: LogWriter, event: TimersSwitched) -> None:
    """Otherwise the clocks themselves show it."""
    if seconds := event.outage:
        unit = next(name for name, each in _UNITS.items() if seconds >= each)
        span = counted(round(seconds / _UNITS[unit]), unit)
        writer.begin(Line(f"The server was off for about {span}, which the clocks do not count", tone="quiet"))


def time_called(writer: LogWriter, event: TimeCalled) -> None:
    timers, (first, *others) = writer.after.timers, map(writer.called, event.sides)
    names = listed([first.subject, *map(str, others)])
    writer.begin(Line(f"{names} {'are' if others else first.verb('is')} out of time", tone="warning"))
    if timers.unattended > MOST_UNATTENDED:
        writer.add(Line("Nobody seems to be playing, so the clocks wait until somebody does.", tone="quiet"))


def _terms(limit: TimeLimit | None) -> str:
    if limit is None:
        return "no clocks"
    unit = next(name for name, seconds in _UNITS.items() if limit.seconds % seconds == 0)
    span = "for each go" if limit.per == "go" else "a side for the whole game"
    return f"clocks: {counted(limit.seconds // _UNITS[unit], unit)} {span}{_RESULTS[limit.result]}"
