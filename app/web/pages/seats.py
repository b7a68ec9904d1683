"""Who holds each seat, and the links that let people in."""

from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Form
from fastapi.responses import HTMLResponse

from app.battle.seats import Seat
from app.live.seated import Seated
from app.web.access import AnyVisitor, AtSeat, player_name
from app.web.pages.rendering import render

router = APIRouter(prefix="/battles/{battle_id}/{seat}/seats")


@router.get("")
def seats_list(seated: AtSeat) -> HTMLResponse:
    return _seats("seats/list.html", seated)


@router.get("/open")
def open_seats(seated: AtSeat) -> HTMLResponse:
    return _seats("seats/open.html", seated)


@router.post("/invitations/{wanted}")
def invite(wanted: Seat, seated: AtSeat, visitor: AnyVisitor) -> HTMLResponse:
    advice = "Any number can watch by it." if wanted == "spectator" else "It lets one player in."
    return _link(visitor.link(seated.seating.invite(wanted)), f"Link for {wanted}", advice)


@router.post("/device")
def link_another_device(seated: AtSeat, visitor: AnyVisitor) -> HTMLResponse:
    advice = "Open it on your other device, and show it to nobody. It works once."
    return _link(visitor.link(seated.seating.device_link()), "Link for your other device", advice)


@router.post("/spectators")
def replace_spectators(seated: AtSeat, visitor: AnyVisitor) -> HTMLResponse:
    advice = "The old links no longer work. Any number can watch by this one."
    return _link(visitor.link(seated.seating.replace_spectators()), "Link for spectator", advice)


@router.post("/players/{player_id}/link")
def reissue(player_id: str, seated: AtSeat, visitor: AnyVisitor) -> HTMLResponse:
    advice = "Send it to them: it is now their only way in."
    return _link(visitor.link(seated.seating.reissue(player_id)), "New link", advice)


@router.delete("/players/{player_id}", status_code=204)
def remove_player(player_id: str, seated: AtSeat) -> None:
    seated.seating.remove(player_id)


@router.delete("/keys")
def void_other_keys(seated: AtSeat) -> HTMLResponse:
    seated.seating.void_other_keys()
    return render("seats/done.html", text="Your other devices are shut out, and your seat's unused links are void.")


@router.post("/name", status_code=204)
def rename(player: Annotated[str, Form()], seated: AtSeat) -> None:
    seated.seating.rename(player_name(player))


def _seats(name: str, seated: Seated) -> HTMLResponse:
    path = f"/battles/{seated.battle_id}/{seated.seat}/seats"
    return render(name, seats=seated.seating.seats(), seat=seated.seat, table=seated.table, path=path)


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
