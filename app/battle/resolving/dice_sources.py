"""Whose roll it is, who throws it, and whether its faces come from the seed or from a player."""

from collections.abc import Sequence
from typing import Any

from app.battle.model.roll import OWN_PURPOSES, Faces, Roll
from app.battle.model.seats import Seat, Side, side_of
from app.battle.model.table import Table
from app.battle.resolving.inputs import Absence
from app.dice.keyed import keyed_faces


def owner_of_roll(roll: Roll[Any], table: Table, acting: Side | None, sender: Seat) -> Side | None:
    """The side that would throw it at a real table."""
    stand = table.stands.get(roll.stand or "")
    subject = stand.side if stand else None
    own = subject if roll.purpose in OWN_PURPOSES else None
    return roll.owner or own or acting or subject or side_of(sender)


def server_stands_in(roll: Roll[Any], table: Table, thrower: Seat, absence: Absence | None) -> bool:
    """With real dice, it still rolls for the computer, and for an absent side that allows it or is out of time."""
    if table.setup.dice != "entered" or roll.purpose == "tray":
        return False
    if absence and thrower == absence.side:
        orders = table.standing_orders.get(absence.side)
        return absence.cause == "out_of_time" or (orders is not None and orders.dice == "server")
    return thrower in table.setup.computer


def may_come_with_command(roll: Roll[Any], table: Table, holder: Seat, absence: Absence | None) -> bool:
    """The server enters no dice, so any roll in its own command that it may not make is prompted for."""
    return roll.purpose == "tray" or not (absence or holder in table.setup.computer)


def seeded_faces(roll: Roll[Any], seed: str, nonces: Sequence[str], stream: str, first: int) -> Faces:
    return tuple(keyed_faces(seed, nonces, stream, first + i, 1, roll.sides)[0] for i in range(roll.count))
