"""Who is at each table, and the gestures that pass between them, in this process and others. Runs on the event loop."""

import time
from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pydantic_core import to_json

from app.battle.seats import SEATS, Seat
from app.live.listener import Listener
from app.live.relay import Clear, Ping, Relay
from app.live.room import Room

# Seconds between a process's reminders of who is with it. After three are missed, they are taken to have gone.
REMINDER = 5.0

# Seat and name, by holder.
Present = dict[str, dict[str, str | None]]


class _Word(NamedTuple):
    present: Present
    heard_at: float


class Crowd:
    def __init__(self) -> None:
        # Tells the other processes.
        self.publish: Callable[[object], None] = lambda message: None
        self._elsewhere = WeakKeyDictionary[Room, dict[str, _Word]]()
        self._shown = WeakKeyDictionary[Room, Present]()

    def changed(self, room: Room, newcomer: Listener | None = None) -> None:
        """Somebody came or went. A newcomer's process asks the others who is with them."""
        self._show(room, newcomer)
        self.publish({"battle": room.id, "present": _here(room), "asking": newcomer is not None})

    def remind(self, room: Room) -> None:
        oldest = time.monotonic() - 3 * REMINDER
        self._elsewhere[room] = {
            process: word for process, word in self._elsewhere.get(room, {}).items() if word.heard_at > oldest
        }
        self.changed(room)

    def hear_of(self, room: Room, process: str, present: Present, *, asking: bool) -> None:
        self._elsewhere.setdefault(room, {})[process] = _Word(present, time.monotonic())
        if asking:
            self.changed(room)
        else:
            self._show(room)

    def relay(self, room: Room, sender: Listener, gesture: Relay) -> None:
        if frames := _frames_for(room, sender, gesture):
            self.pass_on(room, frames, sender)
            self.publish({"battle": room.id, "frames": frames})

    def pass_on(self, room: Room, frames: list[tuple[list[Seat], str]], sender: Listener | None = None) -> None:
        for seats, frame in frames:
            for listener in room.listeners:
                if listener is not sender and listener.seat in seats:
                    listener.post(frame)

    def _show(self, room: Room, newcomer: Listener | None = None) -> None:
        present = _here(room)
        for word in self._elsewhere.get(room, {}).values():
            present |= word.present
        frame = to_json({"presence": list(present.values())}).decode()
        for listener in room.listeners:
            if listener is newcomer or present != self._shown.get(room):
                listener.post(frame)
        self._shown[room] = present
        if not room.listeners:
            self._elsewhere.pop(room, None)


def _here(room: Room) -> Present:
    return {it.key.holder.id: {"seat": it.seat, "player": it.key.holder.player} for it in room.listeners}


def _frames_for(room: Room, sender: Listener, gesture: Relay) -> list[tuple[list[Seat], str]]:
    """Each form of the gesture, and who is shown it. A seat that was shown nothing is not told that it is over."""
    if sender.seat == "spectator":
        return []
    tables = room.battle.tables
    if isinstance(gesture, Clear):
        seen: dict[Seat, Relay | None] = dict.fromkeys(sender.shown_to, gesture)
        sender.shown_to.clear()
    else:
        seen = {seat: gesture.seen_by(seat, tables[seat], sender.seat) for seat in SEATS}
        if not isinstance(gesture, Ping):
            sender.shown_to.update(seat for seat in SEATS if seen[seat])
    stamp = {"by": sender.seat, "player": sender.key.holder.player, "from": sender.id}
    return [
        ([seat for seat in seen if seen[seat] is form], to_json({"relay": form, **stamp}).decode())
        for form in {id(form): form for form in seen.values() if form}.values()
    ]
