"""What a notice says. A channel may have other readers, so it tells nothing of what is on the table."""

import re

from app.battle.model.seats import Seat
from app.battle.model.table import Table
from app.live.notices.waits import Wait

# The starts of chat services' mentions (@everyone, <!channel>, <#123>) and the middle of a Markdown link.
_MARKUP = re.compile(r"@|<(?=[@!#])|\](?=\()")
_ZERO_WIDTH_SPACE = "\u200b"


def go_text(table: Table, seat: Seat, wait: Wait) -> str:
    who = _plain(table.called(seat).name)
    return {
        "go": f"{who}, it is your go in {_name(table)}, turn {table.clock.turn}.",
        "question": f"{who}, you have a question to answer in {_name(table)}.",
        "offer": f"{who}, there is an offer to finish {_name(table)}.",
        "end": f"{who}, {_name(table)} has reached its end. See the result, or play on.",
    }[wait.kind]


def reminder_text(table: Table, seat: Seat, wait: Wait) -> str:
    return f"Reminder: {go_text(table, seat, wait)}"


def result_text(table: Table) -> str:
    winner = table.ending.winner
    return f"{_name(table)} is over. {_plain(table.called(winner).subject) if winner else 'Neither side'} won."


def trial_text(table: Table, seat: Seat) -> str:
    who = _plain(table.called(seat).subject)
    return f"This is a test. {who} will be told here when it is their go in {_name(table)}."


def _name(table: Table) -> str:
    return f"“{_plain(table.setup.name)}”"


def _plain(name: str) -> str:
    """A space of no width breaks each piece of markup, and leaves the name looking the same."""
    return _MARKUP.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", name)
