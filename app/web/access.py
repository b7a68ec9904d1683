"""Finds the seat that a request is from. Everything here blocks, so routes that use it are plain `def`.

`seat: AtSeat` is the seat behind a request to a route with `{battle_id}` in its path. A program names it with a bearer
token. A browser has its cookie, and names the seat by `{seat}` in the path, the X-Seat header or `?seat=`.
`visitor: AnyVisitor` is whoever is asking, seat or no seat.
"""

import hmac
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import TypeAdapter

from app.battle.model.scenario.sides import Sides
from app.battle.model.seats import SEATS, SIDES, Seat
from app.core.refusal import Refusal
from app.core.values import Name
from app.live.computer.workers import computer_off
from app.live.live_battle import no_seat
from app.live.seat_view import SeatView
from app.live.seats.seating import Seating
from app.rules.catalogue import NewBattle
from app.store import battles, holders
from app.store.battles import Created, Held
from app.store.holders import Key
from app.web.addresses import shared_url
from app.web.json_input import checked
from app.web.middleware.security import device_of, known_device
from app.web.services import Server, Services

_NAME: TypeAdapter[str] = TypeAdapter(Name)
_BEARER = HTTPBearer(auto_error=False, scheme_name="token", description="A seat's token.")

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]


def find_key(server: Services, battle_id: str, token: str | None, device: str | None, seat: str | None) -> Key:
    """A battle that does not exist and one that the sender has no seat at look the same."""
    key = None
    with server.database.reading() as connection:
        if token:
            key = holders.by_secret(connection, token)
        elif device and seat in SEATS and battle_id.isalnum():
            key = holders.by_device(connection, device, battle_id, seat)
    if key is None or key.kind == "link" or key.holder.battle_id != battle_id:
        raise no_seat()
    return key


def _key(request: Request, battle_id: Annotated[str, Path()], bearer: Bearer, server: Server) -> Key:
    seat = request.path_params.get("seat") or request.headers.get("x-seat") or request.query_params.get("seat")
    key = find_key(server, battle_id, bearer.credentials if bearer else None, known_device(request), seat)
    server.requests.check(key.holder.id)
    return key


SeatKey = Annotated[Key, Depends(_key)]


def _seat_view(key: SeatKey, server: Server) -> SeatView:
    return SeatView(server.cache.live_battle_of(key), key)


AtSeat = Annotated[SeatView, Depends(_seat_view)]


@dataclass(frozen=True, slots=True)
class Invitation:
    """Where a link leads."""

    battle_id: str
    battle_name: str
    rules: str
    seat: Seat
    # Whether it is a seated player's link for another device, and so needs no name; and that player's name.
    returning: bool
    player: str | None
    # Whether this browser is in that seat already. Taking the link then leaves it unused.
    held: bool
    sides: Sides


class Visitor:
    def __init__(self, request: Request, server: Server) -> None:
        self._request, self._server = request, server

    @property
    def needs_passphrase(self) -> bool:
        return self._server.settings.passphrase is not None

    @property
    def has_computer(self) -> bool:
        return self._server.workers.size > 0

    def check_may_create(self, passphrase: str | None = None) -> None:
        """Comes before anything that makes a battle. The passphrase may also be in the X-Passphrase header."""
        client = self._request.client
        self._server.new_battles.check(client.host if client else "")
        if wanted := self._server.settings.passphrase:
            # Starlette reads headers as Latin-1, which gives back the bytes that were sent.
            given = (
                passphrase.encode() if passphrase else self._request.headers.get("x-passphrase", "").encode("latin-1")
            )
            if not hmac.compare_digest(given, wanted.get_secret_value().encode()):
                wrong = "That is not this server's passphrase." if given else "New battles here need a passphrase."
                raise Refusal("passphrase_needed", f"{wrong} Ask the host for it.")

    def create(self, new: NewBattle, passphrase: str | None = None) -> Created:
        self.check_may_create(passphrase)
        if new.computer and not self.has_computer:
            raise computer_off()
        return self._server.cache.create(new)

    def invitation(self, token: str) -> Invitation:
        """Changes nothing, so that a chat program's preview of a link does not use it up."""
        return self._invitation(self._link(token))

    def take(self, token: str, player: str | None = None) -> Invitation:
        """Seats this browser."""
        name = player_name(player) if player and player.strip() else None
        key = self._link(token)
        invitation = self._invitation(key)
        if not invitation.held:
            self._server.commands.check(key.holder.id)
            Seating(self._server.cache.live_battle_of(key), key).take(name, device_of(self._request))
        return invitation

    def battles(self) -> list[Held]:
        """One for each seat that this browser holds, archived or not, the last played first."""
        if not known_device(self._request):
            return []
        with self._server.database.reading() as connection:
            return battles.held_by(connection, device_of(self._request))

    def holds_both_sides(self, battle_id: str) -> bool:
        device = known_device(self._request)
        with self._server.database.reading() as connection:
            return device is not None and all(holders.by_device(connection, device, battle_id, it) for it in SIDES)

    def archive(self, battle_id: str, seat: Seat, archived: bool = True) -> None:
        key = find_key(self._server, battle_id, None, known_device(self._request), seat)
        with self._server.database.writing() as connection:
            holders.change(connection, key.holder.id, archived=archived)

    def link(self, token: str) -> str:
        return f"{shared_url(self._request, self._server.settings)}/join/{token}"

    def _link(self, token: str) -> Key:
        with self._server.database.reading() as connection:
            key = holders.by_secret(connection, token)
        if key is None:
            raise Refusal("link_used", "This link has been used or replaced. Ask for a new one.")
        return key

    def _invitation(self, key: Key) -> Invitation:
        holder = key.holder
        with self._server.database.reading() as connection:
            held = holders.by_device(connection, device_of(self._request), holder.battle_id, holder.seat) is not None
        table = self._server.cache.live_battle_of(key).battle.tables[holder.seat]
        setup = table.setup
        return Invitation(
            holder.battle_id, setup.name, table.rules.id, holder.seat, holder.taken, holder.player, held, setup.sides
        )


AnyVisitor = Annotated[Visitor, Depends()]


def player_name(text: str) -> str:
    return checked(_NAME, text)
