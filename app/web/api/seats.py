"""Invitations, players and their keys."""

from pydantic import Field, StrictInt

from app.battle.model.seats import Level, Seat, Side
from app.core.model import Model
from app.core.refusal import not_now
from app.core.values import Name
from app.live.computer.workers import computer_off
from app.live.seats.seating import Seats
from app.web.access import AnyVisitor, AtSeat, Bearer
from app.web.json_input import api_router

router = api_router("/api/battles/{battle_id}", "Seats")


class Invitee(Model):
    seat: Seat


class Newcomer(Model):
    name: Name | None = None


class NewName(Model):
    name: Name


class Seen(Model):
    seq: StrictInt = Field(ge=1)


class ComputerLevel(Model):
    level: Level = "regular"


class Link(Model):
    link: str = Field(description="To open in a browser. It is a secret, and is shown only this once.")


class Token(Model):
    token: str


@router.get("/players")
def list_players(seat: AtSeat) -> Seats:
    return seat.seating.seats()


@router.post("/invitations", status_code=201)
def create_invitation(invitee: Invitee, seat: AtSeat, visitor: AnyVisitor) -> Link:
    """A link for one more player of your own seat or of an open one, or for any number of spectators."""
    return Link(link=visitor.link(seat.seating.invite(invitee.seat)))


@router.post("/players", status_code=201)
def take_seat(newcomer: Newcomer, seat: AtSeat, bearer: Bearer) -> Token:
    """Takes the seat for a program, as opening its link does for a browser. The token that was sent is replaced."""
    if bearer is None:
        raise not_now("This browser has taken its seat already.")
    return Token(token=seat.seating.take(newcomer.name))


@router.post("/me/name", status_code=204)
def rename_player(new: NewName, seat: AtSeat) -> None:
    seat.seating.rename(new.name)


@router.post("/me/seen", status_code=204)
def mark_seen(seen: Seen, seat: AtSeat) -> None:
    """The table page offers to play what has happened since, on any of your devices."""
    seat.mark_seen(seen.seq)


@router.post("/me/device-link", status_code=201)
def link_another_device(seat: AtSeat, visitor: AnyVisitor) -> Link:
    """A link that lets one more of your own browsers in."""
    return Link(link=visitor.link(seat.seating.device_link()))


@router.delete("/me/other-keys", status_code=204)
def void_other_keys(seat: AtSeat) -> None:
    """Shuts out your other browsers, tokens and links, and voids your seat's unused invitations."""
    seat.seating.void_other_keys()


@router.post("/players/{player_id}/link", status_code=201)
def reissue_link(player_id: str, seat: AtSeat, visitor: AnyVisitor) -> Link:
    """Shuts out all of a player's keys, and gives a link that lets them back in. For their side and the referee."""
    return Link(link=visitor.link(seat.seating.reissue(player_id)))


@router.delete("/players/{player_id}", status_code=204)
def remove_player(player_id: str, seat: AtSeat) -> None:
    """For the player, their side and the referee."""
    seat.seating.remove(player_id)


@router.post("/spectators/link", status_code=201)
def replace_spectators_link(seat: AtSeat, visitor: AnyVisitor) -> Link:
    """Shuts out every spectator and every spectators' link, and gives a new link."""
    return Link(link=visitor.link(seat.seating.replace_spectators()))


@router.put("/computer/{side}", status_code=204)
def seat_computer(side: Side, wanted: ComputerLevel, seat: AtSeat, visitor: AnyVisitor) -> None:
    """Gives the computer your own side or an empty seat, or changes its level. The referee may give it either side."""
    if not visitor.has_computer:
        raise computer_off()
    seat.seating.seat_computer(side, wanted.level)


@router.delete("/computer/{side}", status_code=204)
def unseat_computer(side: Side, seat: AtSeat) -> None:
    """The computer hands the side back."""
    seat.seating.seat_computer(side, None)
