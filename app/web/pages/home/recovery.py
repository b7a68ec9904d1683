"""The recovery page. A link's secret follows its #, so it reaches no proxy's log and no chat program's preview."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from app.core.refusal import Refusal
from app.live.seats import recovery
from app.store import recoveries
from app.web.addresses import shared_url
from app.web.middleware.security import device_of, known_device
from app.web.pages.rendering import render
from app.web.refusals import status_of
from app.web.services import Server, Services

router = APIRouter(prefix="/recover")


@router.api_route("", methods=["GET", "HEAD"])
def recovery_page(request: Request, server: Server) -> HTMLResponse:
    return _page(request, server)


@router.post("")
def recover(
    link: Annotated[str, Form()], request: Request, server: Server, merge: Annotated[bool, Form()] = False
) -> Response:
    server_url = shared_url(request, server.settings)
    try:
        recovery.recover(server.cache, recovery.secret_in(link), device_of(request), server_url, merge=merge)
    except Refusal as refusal:
        return _page(request, server, status_of(refusal), pasted=link, fault=refusal.message)
    return RedirectResponse("/", 303)


@router.post("/link")
def make_link(request: Request, server: Server) -> HTMLResponse:
    secret = recovery.make_link(server.database, device_of(request))
    return render("recovery/link.html", has_link=True, link=f"{shared_url(request, server.settings)}/recover#{secret}")


@router.delete("/link")
def revoke_link(request: Request, server: Server) -> HTMLResponse:
    with server.database.writing() as connection:
        recoveries.revoke(connection, known_device(request) or "")
    return render("recovery/link.html", has_link=False, revoked=True)


def _page(request: Request, server: Services, status: int = 200, pasted: str = "", fault: str = "") -> HTMLResponse:
    """It sets the cookie, so that both requests of a double click come from one browser."""
    device = device_of(request)
    with server.database.reading() as connection:
        has_link = recoveries.link_of(connection, device) is not None
        holds = recoveries.holds_anything(connection, device)
    return render("recovery/page.html", status, has_link=has_link, holds_anything=holds, pasted=pasted, fault=fault)
