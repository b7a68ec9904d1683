"""Who holds each seat, and the links that let people in."""

from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Form
from fastapi.responses import HTMLResponse

from app.battle.model.seats import Level, Seat, Side
from app.live.computer.workers import computer_off
from app.live.seat_view import SeatView
from app.web.access import AnyVisitor, AtSeat, Visitor, player_name
from app.web.pages.rendering import render

router = APIRouter(prefix="/battles/{battle_id}/{seat}/seats")


@router.get("")
def seats_list(seat_view: AtSeat, visitor: AnyVisitor) -> HTMLResponse:
    return _seats("seats/list.html", seat_view, visitor)


@router.get("/open")
def open_seats(seat_view: AtSeat, visitor: AnyVisitor) -> HTMLResponse:
    return _seats("seats/open.html", seat_view, visitor)


@router.post("/invitations/{wanted}")
def invite(wanted: Seat, seat_view: AtSeat, visitor: AnyVisitor) -> HTMLResponse:
    advice = "Any number can watch by it." if wanted == "spectator" else "It lets one player in."
    return _link(visitor.link(seat_view.seating.invite(wanted)), f"Link for {wanted}", advice)


@router.post("/device")
def link_another_device(seat_view: AtSeat, visitor: AnyVisitor) -> HTMLResponse:
    advice = "Open it on your other device, and show it to nobody. It works once."
    return _link(visitor.link(seat_view.seating.device_link()), "Link for your other device", advice)


@router.post("/spectators")
def replace_spectators(seat_view: AtSeat, visitor: AnyVisitor) -> HTMLResponse:
    advice = "The old links no longer work. Any number can watch by this one."
    return _link(visitor.link(seat_view.seating.replace_spectators()), "Link for spectator", advice)


@router.post("/players/{player_id}/link")
def reissue(player_id: str, seat_view: AtSeat, visitor: AnyVisitor) -> HTMLResponse:
    advice = "Send it to them: it is now their only way in."
    return _link(visitor.link(seat_view.seating.reissue(player_id)), "New link", advice)


@router.delete("/players/{player_id}", status_code=204)
def remove_player(player_id: str, seat_view: AtSeat) -> None:
    seat_view.seating.remove(player_id)


@router.delete("/keys")
def void_other_keys(seat_view: AtSeat) -> HTMLResponse:
    seat_view.seating.void_other_keys()
    return render("seats/done.html", text="Your other devices are shut out, and your seat's unused links are void.")


@router.post("/name", status_code=204)
def rename(player: Annotated[str, Form()], seat_view: AtSeat) -> None:
    seat_view.seating.rename(player_name(player))


@router.put("/computer/{side}", status_code=204)
def seat_computer(
    side: Side,
    seat_view: AtSeat,
    visitor: AnyVisitor,
    level: Annotated[Level, Form()] = "regular",
    leave: Annotated[bool, Form()] = False,
) -> None:
    """With `leave`, the player then gives up this seat, and with it the sight of its secrets."""
    if not visitor.has_computer:
        raise computer_off()
    seat_view.seating.seat_computer(side, level)
    if leave:
        seat_view.seating.remove(seat_view.player_id)


@router.delete("/computer/{side}", status_code=204)
def unseat_computer(side: Side, seat_view: AtSeat) -> None:
    seat_view.seating.seat_computer(side, None)


def _seats(name: str, seat_view: SeatView, visitor: Visitor) -> HTMLResponse:
    path = f"/battles/{seat_view.battle_id}/{seat_view.seat}/seats"
    return render(
        name,
        seats=seat_view.seating.seats(),
        seat=seat_view.seat,
        table=seat_view.table,
        path=path,
        has_computer=visitor.has_computer,
    )


def _link(link: str, label: str, advice: str) -> HTMLResponse:
    return render("seats/link.html", link=link, label=label, advice=advice, local=is_local(link))


def is_local(link: str) -> bool:
    """Whether its address means "this computer", and so leads a friend to their own."""
    host = urlsplit(link).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
