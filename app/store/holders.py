"""Who holds each seat, and the keys that prove it. Only the hash of a key is kept."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from app.battle.model.seats import Seat
from app.store import log
from app.store.clock_and_ids import hashed, new_id, new_secret, now
from app.store.schema import battles, holders, keys

# A `token` works as a bearer and as a link. A `link` only lets one browser in. A `device` is a browser's cookie.
# A `reserved` key is a token that also keeps its empty seat from being open.
KeyKind = Literal["token", "reserved", "link", "device"]


@dataclass(frozen=True, slots=True)
class SeatHolder:
    id: str
    battle_id: str
    seat: Seat
    player: str | None
    taken: bool


@dataclass(frozen=True, slots=True)
class Key:
    """A secret that was recognised."""

    holder: SeatHolder
    kind: KeyKind
    hash: str
    # The length of the battle's log at that moment, so that no process answers from an older state.
    length: int


_HOLDER = [holders.c[name] for name in ("id", "battle_id", "seat", "player", "taken")]
_LENGTH = log.length_query(holders.c.battle_id).scalar_subquery()
_KEYS = select(*_HOLDER, keys.c.kind, keys.c.hash, _LENGTH).join_from(keys, holders)
_BY_HASH = _KEYS.where(keys.c.hash == bindparam("hash"))
_BY_SECRET = _BY_HASH.where(keys.c.kind != "device")
_BY_DEVICE = _BY_HASH.where(
    keys.c.kind == "device", holders.c.battle_id == bindparam("battle"), holders.c.seat == bindparam("seat")
)


def by_secret(connection: Connection, secret: str) -> Key | None:
    """The key of a token or a link."""
    row = connection.execute(_BY_SECRET, {"hash": hashed(secret)}).first()
    return _key(row)


def by_device(connection: Connection, device: str, battle_id: str, seat: Seat) -> Key | None:
    row = connection.execute(_BY_DEVICE, {"hash": hashed(device), "battle": battle_id, "seat": seat}).first()
    return _key(row)


def of_devices(connection: Connection, hashes: list[str]) -> list[Key]:
    """The keys of these browsers, to any battle."""
    rows = connection.execute(_KEYS.where(keys.c.kind == "device", keys.c.hash.in_(hashes)))
    return [key for row in rows if (key := _key(row))]


def _key(row: Any) -> Key | None:
    return Key(SeatHolder(*row[:5]), *row[5:]) if row else None


def valid_keys(connection: Connection, battle_id: str) -> dict[tuple[str, str], str | None]:
    """Each key of a battle, as its hash and its holder's id, with the holder's name."""
    query = select(keys.c.hash, keys.c.holder_id, holders.c.player).join_from(keys, holders)
    rows = connection.execute(query.where(holders.c.battle_id == battle_id))
    return {(row.hash, row.holder_id): row.player for row in rows}


def of_battle(connection: Connection, battle_id: str) -> list[SeatHolder]:
    """Oldest first."""
    query = select(*_HOLDER).where(holders.c.battle_id == battle_id).order_by(holders.c.created, holders.c.id)
    return [SeatHolder(*row) for row in connection.execute(query)]


def with_keys(connection: Connection, battle_id: str, *kinds: KeyKind) -> set[str]:
    """The ids of the holders who have a key of one of these kinds."""
    query = select(holders.c.id).join_from(keys, holders).where(holders.c.battle_id == battle_id)
    return set(connection.scalars(query.where(keys.c.kind.in_(kinds))))


def lock(connection: Connection, battle_id: str) -> None:
    """Changes to one battle's seats take turns, between processes too. Moves are not held up."""
    connection.execute(select(battles.c.id).where(battles.c.id == battle_id).with_for_update(key_share=True))


def add(connection: Connection, battle_id: str, seat: Seat) -> str:
    row = {"id": new_id(), "battle_id": battle_id, "seat": seat, "taken": False, "archived": False, "created": now()}
    connection.execute(insert(holders), row)
    return str(row["id"])


def change(connection: Connection, holder_id: str, **fields: str | bool | None) -> None:
    connection.execute(update(holders).where(holders.c.id == holder_id).values(fields))


def remove(connection: Connection, *holder_ids: str) -> None:
    connection.execute(delete(holders).where(holders.c.id.in_(holder_ids)))


def give_key(connection: Connection, holder_id: str, kind: KeyKind, secret: str | None = None) -> str:
    secret = secret or new_secret()
    connection.execute(insert(keys), {"hash": hashed(secret), "holder_id": holder_id, "kind": kind})
    return secret


def void_keys(connection: Connection, holder_id: str, kind: KeyKind | None = None, sparing: str = "") -> None:
    """Voids a holder's keys, or those of one kind, but for the one whose hash is spared."""
    query = delete(keys).where(keys.c.holder_id == holder_id, keys.c.hash != sparing)
    connection.execute(query.where(keys.c.kind == kind) if kind else query)


def void_key(connection: Connection, key: Key) -> None:
    connection.execute(delete(keys).where(keys.c.hash == key.hash, keys.c.holder_id == key.holder.id))
