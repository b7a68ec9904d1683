"""Giving up a battle. Nobody can destroy another player's copy: it goes only with the last to leave."""

from sqlalchemy import Connection, select

from app.battle.events.seating import SeatChanged
from app.live.live_battle import LiveBattle
from app.store import battles, holders
from app.store.holders import Key
from app.store.schema import actions


def leave(live_battle: LiveBattle, key: Key) -> bool:
    """Takes the key's holder out of their seat, on all their devices. Says whether the battle went too."""
    me = key.holder

    def change(connection: Connection) -> tuple[bool, SeatChanged | None]:
        holders.remove(connection, me.id)
        if not _held(connection, live_battle.id):
            battles.remove(connection, live_battle.id)
            return True, None
        return False, None if me.seat == "spectator" else SeatChanged(seat=me.seat, change="left", name=me.player)

    return live_battle.reseat(key, change)


def _held(connection: Connection, battle_id: str) -> bool:
    """A program can play by a seat's token without ever taking the seat, and that counts too."""
    others = holders.of_battle(connection, battle_id)
    played = select(actions.c.position).where(
        actions.c.battle_id == battle_id, actions.c.holder_id.in_([it.id for it in others])
    )
    return any(it.taken for it in others) or connection.scalar(played.limit(1)) is not None
