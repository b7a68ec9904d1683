"""Who is at each table, and the gestures that pass between them. All of it runs on the event loop."""

from pydantic_core import to_json

from app.battle.seats import SEATS, Seat
from app.live.listener import Listener
from app.live.relay import Clear, Ping, Relay
from app.live.room import Room


class Crowd:
    def changed(self, room: Room) -> None:
        """Somebody came or went."""
        present = {it.key.holder.id: {"seat": it.seat, "player": it.key.holder.player} for it in room.listeners}
        frame = to_json({"presence": list(present.values())}).decode()
        for listener in room.listeners:
            listener.post(frame)

    def relay(self, room: Room, sender: Listener, gesture: Relay) -> None:
        frames = frames_for(room, sender, gesture)
        for listener in room.listeners:
            if listener is not sender and listener.seat in frames:
                listener.post(frames[listener.seat])


def frames_for(room: Room, sender: Listener, gesture: Relay) -> dict[Seat, str]:
    """What each seat is shown. A seat that was shown nothing is not told that it is over, either."""
    if sender.seat == "spectator":
        return {}
    tables = room.battle.tables
    if isinstance(gesture, Clear):
        seen: dict[Seat, Relay | None] = dict.fromkeys(sender.shown_to, gesture)
        sender.shown_to.clear()
    else:
        seen = {seat: gesture.seen_by(seat, tables[seat], sender.seat) for seat in SEATS}
        if not isinstance(gesture, Ping):
            sender.shown_to.update(seat for seat in SEATS if seen[seat])
    stamp = {"by": sender.seat, "player": sender.key.holder.player, "from": sender.id}
    forms = {id(form): form for form in seen.values() if form}
    texts = {key: to_json({"relay": form, **stamp}).decode() for key, form in forms.items()}
    return {seat: texts[id(form)] for seat, form in seen.items() if form}
