"""Who may take a seat, and who decides that.

A seat is open while nobody is in it. Any player may invite to an open seat, unless a referee is seated: whoever comes
learns the seat's secrets, so that is then the referee's to decide. The first to take a seat voids every other key to
it, so whoever made the battle keeps none. From then on only those in the seat, and the referee, decide who else gets
in. A seat that the host has reissued is not open: it waits for its new link. Every arrival is an event that all seats
hear.

Whoever may invite to a seat may give it to the computer. It is then not open until it is handed back.
"""

from collections.abc import Callable
from typing import TypeVar

from pydantic import Field
from sqlalchemy import Connection

from app.battle.events.computer import ComputerSeated
from app.battle.events.seating import SeatChange, SeatChanged
from app.battle.model.seats import SIDES, TRUTH, Level, Seat, Side
from app.battle.model.table import Changes
from app.core.model import Model
from app.core.refusal import forbidden, not_found, not_now
from app.live.live_battle import LiveBattle
from app.store import holders
from app.store.holders import Key, SeatHolder

MAX_PLAYERS = 20
MAX_SPECTATORS = 500
# Unused invitations to one seat. One more voids the oldest.
MAX_INVITATIONS = 20

T = TypeVar("T")


class Player(Model):
    id: str
    seat: Seat
    name: str | None
    you: bool
    yours_to_manage: bool = Field(description="Whether you may remove this player or reissue their link.")


class Seats(Model):
    players: list[Player] = Field(description="Those who have taken a seat, but for spectators.")
    open: list[Seat] = Field(description="The players' seats that nobody has taken, unless the host has reissued them.")
    may_invite: list[Seat]
    may_seat_computer: list[Side] = Field(description="The sides that you may give to the computer, or take from it.")


class Seating:
    """What the holder of one key can do about seats. Its methods block. Those that give text give a secret."""

    def __init__(self, live_battle: LiveBattle, key: Key) -> None:
        self._live_battle, self._key, self._me = live_battle, key, key.holder

    def seats(self) -> Seats:
        with self._live_battle.database.reading() as connection:
            everyone = holders.of_battle(connection, self._live_battle.id)
            held, closed = self._held(connection, everyone), self._closed(connection, everyone)
        seats = seats_of(self._live_battle)
        players = [
            Player(id=it.id, seat=it.seat, name=it.player, you=it.id == self._me.id, yours_to_manage=self._manages(it))
            for it in everyone
            if it.taken and it.seat != "spectator"
        ]
        return Seats(
            players=players,
            open=[seat for seat in seats if seat != "spectator" and seat not in closed],
            may_invite=[seat for seat in seats if self._may_invite(closed, seat)],
            may_seat_computer=[side for side in SIDES if self._may_invite(held, side)],
        )

    def invite(self, seat: Seat) -> str:
        """A link for one more player in that seat. A spectators' link serves any number of them."""
        if seat not in seats_of(self._live_battle):
            raise not_found("seat")

        def change(connection: Connection) -> tuple[str, None]:
            everyone = holders.of_battle(connection, self._live_battle.id)
            if not self._may_invite(self._closed(connection, everyone), seat):
                raise forbidden("Only that seat's own players and the referee can invite to it.")
            bearers = holders.with_keys(connection, self._live_battle.id, "token", "reserved")
            unused = [it.id for it in everyone if it.seat == seat and not it.taken and it.id not in bearers]
            holders.remove(connection, *unused[: 1 - MAX_INVITATIONS])
            return holders.give_key(connection, holders.add(connection, self._live_battle.id, seat), "link"), None

        return self._live_battle.reseat(self._key, change)

    def take(self, player: str | None, device: str | None = None) -> str:
        """Uses up this token or link. The place goes to the browser `device`, or else to a new token."""

        def change(connection: Connection) -> tuple[str, SeatChanged | None]:
            everyone = holders.of_battle(connection, self._live_battle.id)
            me = self._me
            fellows = _taken(everyone, me.seat)
            if not me.taken and len(fellows) >= (MAX_SPECTATORS if me.seat == "spectator" else MAX_PLAYERS):
                raise not_now(f"This seat is full: it has {len(fellows)} people.", "seat_full")
            shared = me.seat == "spectator" and not me.taken
            place = holders.add(connection, self._live_battle.id, me.seat) if shared else me.id
            if not shared:
                holders.void_key(connection, self._key)
                if not fellows:
                    holders.remove(connection, *(it.id for it in everyone if it.seat == me.seat and it.id != me.id))
            # A reissued seat holds its last player's name, for whoever comes without one.
            name = (me.player or player) if me.taken else (player or me.player)
            holders.change(connection, place, taken=True, player=name)
            secret = holders.give_key(connection, place, "device" if device else "token", device)
            how: SeatChange = "device_added" if me.taken else "taken"
            return secret, None if shared else SeatChanged(seat=me.seat, change=how, name=name)

        return self._live_battle.reseat(self._key, change)

    def seat_computer(self, side: Side, level: Level | None) -> None:
        """With no level, the computer hands the side back. The side's players keep their places meanwhile."""

        def change(connection: Connection) -> tuple[None, ComputerSeated | None]:
            everyone, table = holders.of_battle(connection, self._live_battle.id), self._live_battle.battle.truth
            held = self._held(connection, everyone)
            if not self._may_invite(held, side):
                raise forbidden("Only that seat's own players and the referee can decide who plays it.")
            if table.ending.finished:
                raise not_now("The battle is over.", "battle_over")
            if table.setup.computer.get(side) == level:
                return None, None
            if side not in (*held, self._me.seat):
                holders.remove(connection, *(it.id for it in everyone if it.seat == side))
            others = {other: it for other, it in table.setup.computer.items() if other != side}
            setup = table.setup.replace(computer=others | {side: level} if level else others)
            return None, ComputerSeated(side=side, level=level, changes=Changes(setup=setup))

        self._live_battle.reseat(self._key, change)

    def device_link(self) -> str:
        """A link that lets one more of this player's own browsers in. It voids the last such link."""

        def change(connection: Connection) -> tuple[str, None]:
            self._require_taken()
            holders.void_keys(connection, self._me.id, "link")
            return holders.give_key(connection, self._me.id, "link"), None

        return self._live_battle.reseat(self._key, change)

    def void_other_keys(self) -> None:
        """Shuts out this player's other browsers, tokens and links, and voids the seat's unused invitations."""

        def change(connection: Connection) -> tuple[None, SeatChanged]:
            self._require_taken()
            holders.void_keys(connection, self._me.id, sparing=self._key.hash)
            if self._me.seat != "spectator":
                everyone = holders.of_battle(connection, self._live_battle.id)
                holders.remove(connection, *(it.id for it in everyone if it.seat == self._me.seat and not it.taken))
            return None, SeatChanged(seat=self._me.seat, change="keys_replaced", name=self._me.player)

        self._live_battle.reseat(self._key, change)

    def rename(self, name: str) -> None:
        def change(connection: Connection) -> tuple[None, SeatChanged]:
            self._require_taken()
            holders.change(connection, self._me.id, player=name)
            return None, SeatChanged(seat=self._me.seat, change="renamed", name=name, was=self._me.player)

        if self._me.seat == "spectator":
            raise forbidden("Spectators keep the name that they came with.")
        if name != self._me.player:
            self._live_battle.reseat(self._key, change)

    def reissue(self, player_id: str) -> str:
        """Shuts out all of a player's keys, and gives a link that lets them back in."""

        def change(connection: Connection, player: SeatHolder) -> tuple[str, SeatChanged]:
            holders.void_keys(connection, player.id)
            link = holders.give_key(connection, player.id, "link")
            return link, SeatChanged(seat=player.seat, change="reissued", name=player.player)

        return self._manage(player_id, change)

    def remove(self, player_id: str) -> None:
        """Takes a player out of their seat. A seat with nobody left in it is open again."""

        def change(connection: Connection, player: SeatHolder) -> tuple[None, SeatChanged]:
            holders.remove(connection, player.id)
            how: SeatChange = "left" if player.id == self._me.id else "removed"
            return None, SeatChanged(seat=player.seat, change=how, name=player.player)

        self._manage(player_id, change)

    def replace_spectators(self) -> str:
        """Shuts out every spectator and every spectators' link, and gives a new link."""
        if self._me.seat == "spectator":
            raise forbidden("Only players and the referee can replace the spectators' link.")
        return reissue_seat(self._live_battle, "spectator", self._key)

    def _manage(self, player_id: str, change: Callable[[Connection, SeatHolder], tuple[T, SeatChanged]]) -> T:
        def checked(connection: Connection) -> tuple[T, SeatChanged]:
            everyone = holders.of_battle(connection, self._live_battle.id)
            player = next((it for it in everyone if it.id == player_id and it.taken and it.seat != "spectator"), None)
            if player is None:
                raise not_found("player")
            if not self._manages(player):
                raise forbidden("Only a player's own side and the referee can do that.")
            return change(connection, player)

        return self._live_battle.reseat(self._key, checked)

    def _manages(self, player: SeatHolder) -> bool:
        return self._me.seat in (player.seat, TRUTH)

    def _closed(self, connection: Connection, everyone: list[SeatHolder]) -> set[Seat]:
        return self._held(connection, everyone).union(self._live_battle.battle.truth.setup.computer)

    def _held(self, connection: Connection, everyone: list[SeatHolder]) -> set[Seat]:
        reserved = holders.with_keys(connection, self._live_battle.id, "reserved")
        return {it.seat for it in everyone if it.taken or it.id in reserved}

    def _may_invite(self, closed: set[Seat], seat: Seat) -> bool:
        if seat == "spectator" or self._me.seat in (seat, TRUTH):
            return True
        return self._me.seat != "spectator" and seat not in closed and TRUTH not in closed

    def _require_taken(self) -> None:
        if not self._me.taken:
            raise not_now("Take the seat first.", "seat_not_taken")


def seats_of(live_battle: LiveBattle) -> list[Seat]:
    return (
        ["red", "blue", "spectator", "referee"]
        if live_battle.battle.truth.setup.referee
        else ["red", "blue", "spectator"]
    )


def reissue_seat(live_battle: LiveBattle, seat: Seat, by: Key | None = None, *, new_player: bool = False) -> str:
    """Empties a seat, and gives its one new token. That keeps the player's name, if the seat had just one player."""
    if seat not in seats_of(live_battle):
        raise not_found("seat")

    def change(connection: Connection) -> tuple[str, SeatChanged]:
        old = [it for it in holders.of_battle(connection, live_battle.id) if it.seat == seat]
        names = {it.player for it in old if it.taken or it.player}
        name = names.pop() if len(names) == 1 and seat != "spectator" and not new_player else None
        holders.remove(connection, *(it.id for it in old))
        place = holders.add(connection, live_battle.id, seat)
        holders.change(connection, place, player=name)
        return holders.give_key(connection, place, "reserved"), SeatChanged(seat=seat, change="reissued", name=name)

    return live_battle.reseat(by, change)


def _taken(everyone: list[SeatHolder], seat: Seat) -> list[SeatHolder]:
    return [it for it in everyone if it.seat == seat and it.taken]
