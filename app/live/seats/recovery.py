"""Bringing a recovery link's battles and saved things to another browser. Everything here blocks."""

import re
from contextlib import suppress

from sqlalchemy import Connection

from app.battle.events.seating import SeatChanged
from app.core.refusal import Refusal, malformed, not_now
from app.live.battle_cache import BattleCache
from app.store import holders, recoveries
from app.store.clock_and_ids import hashed
from app.store.db.database import Database
from app.store.holders import Key
from app.store.notices import subscriptions

_SECRET = re.compile(r"(?:#|%23|^)([0-9a-f]{40})")


def make_link(database: Database, device: str) -> str:
    """Gives the link's secret, which cannot be shown again."""
    with database.writing() as connection:
        if recoveries.link_of(connection, device):
            raise not_now("This browser has a recovery link already. Revoke it to make another.")
        return recoveries.create(connection, device)


def secret_in(pasted: str) -> str:
    """The link's address is ignored, as the server may have moved. So are the line breaks that mail puts in."""
    if found := _SECRET.search("".join(pasted.lower().split())):
        return found[1]
    if "/join/" in pasted:
        raise malformed("That is an invitation or a device link. Open it in the address bar instead.")
    raise malformed("That is not a whole recovery link. It ends with a # and 40 letters and digits.")


def recover(cache: BattleCache, secret: str, device: str, server_url: str, *, merge: bool) -> None:
    """Using the link again adds the seats that its other browsers have taken since, or that a fault left out.

    What the browser holds already joins the link. That needs `merge`, or a stranger's link would take it unasked.
    """
    link_hash = hashed(secret)
    with cache.database.writing() as connection:
        devices = recoveries.devices_of(connection, link_hash)
        if not devices:
            raise Refusal("not_found", "This recovery link has been revoked, or is for another server.")
        if hashed(device) not in devices:
            if recoveries.holds_anything(connection, device) and not merge:
                raise not_now("This browser has things of its own. Tick the box to add them to the link.")
            recoveries.revoke(connection, device)
            recoveries.join(connection, device, link_hash)
        keys = holders.of_devices(connection, devices)
    held = {(key.holder.battle_id, key.holder.seat) for key in keys if key.hash == hashed(device)}
    for place, key in {(key.holder.battle_id, key.holder.seat): key for key in keys}.items():
        if place not in held:
            # The seat or its battle may have gone since the keys were read.
            with suppress(Refusal):
                _add_device(cache, key, device, server_url)


def _add_device(cache: BattleCache, key: Key, device: str, server_url: str) -> None:
    holder = key.holder

    def change(connection: Connection) -> tuple[None, SeatChanged | None]:
        if holders.by_device(connection, device, holder.battle_id, holder.seat):
            return None, None
        holders.give_key(connection, holder.id, "device", device)
        subscriptions.change(connection, holder.id, server_url=server_url)
        event = SeatChanged(seat=holder.seat, change="device_added", name=holder.player)
        return None, None if holder.seat == "spectator" else event

    cache.live_battle_of(key).reseat(key, change)
