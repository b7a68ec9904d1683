"""Who comes to a seat and who leaves it."""

from app.battle.events.seating import SeatChange, SeatChanged
from app.web.telling.entry import Line
from app.web.telling.teller import Teller, tells
from app.web.telling.words import capital

_SEATS = {
    "red": "Red's seat",
    "blue": "Blue's seat",
    "referee": "the referee's seat",
    "spectator": "a spectator's seat",
}
_DEEDS: dict[SeatChange, str] = {
    "taken": "{name} takes {seat}",
    "device_added": "{name} opens {seat} on another device",
    "keys_replaced": "{name} signs out all other devices from {seat}",
    "reissued": "{who} issues a new link to {seat}",
    "left": "{name} leaves {seat}",
    "removed": "{who} removes {name} from {seat}",
    "renamed": "{was} in {seat} is now called {name}",
}


@tells(SeatChanged)
def seat_changed(teller: Teller, event: SeatChanged) -> None:
    names = {"name": event.name or "a player", "was": event.was or "The player", "who": teller.who}
    teller.begin(Line(capital(_DEEDS[event.change].format(seat=_SEATS[event.seat], **names)), tone="quiet"))
