"""Sends an action to a battle's sockets, each as its seat heard it."""

from collections.abc import Iterable

from pydantic_core import to_json

from app.battle.engine.action import Action
from app.battle.engine.state import Battle
from app.battle.resolving.go import to_act
from app.battle.secrecy.view import told
from app.battle.victory.conditions import with_holders
from app.live.listener import Listener
from app.rules.catalogue import rulebook
from app.rules.standing import standing_if_changed


def broadcast(listeners: Iterable[Listener], action: Action, before: Battle, after: Battle) -> None:
    # Seats that have heard all the same get one and the same frame.
    frames: dict[object, str] = {}
    # The sender's page already shows a move, so the others are told first.
    for listener in sorted(listeners, key=lambda it: it.seat == action.by):
        seat = listener.seat
        heard, changes = after.heard[seat], after.latest.get(seat)
        if heard == before.heard[seat]:
            continue
        table = after.tables[seat]
        form = (heard, id(before.tables[seat]), id(table), id(changes), *map(id, action.heard_by(seat)))
        if form not in frames:
            frame: dict[str, object] = {
                "events": told(action, seat, heard),
                "changes": with_holders(table, changes) if changes else {},
                "to_act": to_act(rulebook(table.rules), table),
            }
            if news := standing_if_changed(before.tables[seat], table):
                frame["standing"] = news
            frames[form] = to_json(frame).decode()
        listener.post(frames[form])
