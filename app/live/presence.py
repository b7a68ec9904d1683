"""Who is at each table, and the gestures that pass between them, in this process and others. Runs on the event loop."""

import time
from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pydantic_core import to_json

from app.battle.model.seats import SEATS, Seat
from app.live.gestures import Clear, Ping, Relay
from app.live.listener import Listener
from app.live.live_battle import LiveBattle

# Seconds between a process's lists of its connected players. After three are missed, they count as gone.
REMINDER = 5.0

# Seat and name, by holder.
Present = dict[str, dict[str, str | None]]


class _Notification(NamedTuple):
    present: Present
    heard_at: float


class Presence:
    def __init__(self) -> None:
        # Tells the other processes.
        self.publish: Callable[[object], None] = lambda message: None
        self._elsewhere = WeakKeyDictionary[LiveBattle, dict[str, _Notification]]()
        self._shown = WeakKeyDictionary[LiveBattle, Present]()

    def changed(self, live_battle: LiveBattle, newcomer: Listener | None = None) -> None:
        """Somebody came or went. A newcomer's process asks the others for their connected players."""
        self._show(live_battle, newcomer)
        self.publish({"battle": live_battle.id, "present": _here(live_battle), "asking": newcomer is not None})

    def send_heartbeat(self, live_battle: LiveBattle) -> None:
        oldest = time.monotonic() - 3 * REMINDER
        self._elsewhere[live_battle] = {
            process: word for process, word in self._elsewhere.get(live_battle, {}).items() if word.heard_at > oldest
        }
        self.changed(live_battle)

    def merge_remote(self, live_battle: LiveBattle, process: str, present: Present, *, asking: bool) -> None:
        self._elsewhere.setdefault(live_battle, {})[process] = _Notification(present, time.monotonic())
        if asking:
            self.changed(live_battle)
        else:
            self._show(live_battle)

    def relay(self, live_battle: LiveBattle, sender: Listener, gesture: Relay) -> None:
        if frames := _frames_for(live_battle, sender, gesture):
            self.forward(live_battle, frames, sender)
            self.publish({"battle": live_battle.id, "frames": frames})

    def forward(
        self, live_battle: LiveBattle, frames: list[tuple[list[Seat], str]], sender: Listener | None = None
    ) -> None:
        for seats, frame in frames:
            for listener in live_battle.listeners:
                if listener is not sender and listener.seat in seats:
                    listener.post(frame)

    def _show(self, live_battle: LiveBattle, newcomer: Listener | None = None) -> None:
        present = _here(live_battle)
        for word in self._elsewhere.get(live_battle, {}).values():
            present |= word.present
        is_news = present != self._shown.get(live_battle)
        if is_news or newcomer:
            frame = to_json({"presence": list(present.values())}).decode()
            for listener in live_battle.listeners:
                if is_news or listener is newcomer:
                    listener.post(frame)
            self._shown[live_battle] = present
        if not live_battle.listeners:
            self._elsewhere.pop(live_battle, None)


def _here(live_battle: LiveBattle) -> Present:
    return {it.key.holder.id: {"seat": it.seat, "player": it.key.holder.player} for it in live_battle.listeners}


def _frames_for(live_battle: LiveBattle, sender: Listener, gesture: Relay) -> list[tuple[list[Seat], str]]:
    """Each form of the gesture, and who is shown it. A seat that was shown nothing is not told that it is over."""
    if sender.seat == "spectator":
        return []
    tables = live_battle.battle.tables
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
