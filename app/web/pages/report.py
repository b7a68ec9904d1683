"""The battle report: as a page, and as one file that needs nothing else."""

import base64
import hashlib
import re
from functools import cache
from typing import Annotated, NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.battle.seats import TRUTH
from app.live.film import Film
from app.settings import bundled
from app.web.api.battles import Through
from app.web.maps.drawing import pictures_of
from app.web.pages.rendering import render
from app.web.pages.replay import Watched
from app.web.report.report import Report, report
from app.web.services import Server
from app.web.telling.words import Units

_PICTURE_PIXELS = 2000


class Inlined(NamedTuple):
    text: Markup
    # How a content security policy names it.
    source: str


def _all_views(film: Film) -> bool:
    ending = film.own.table.ending
    return (ending.finished or film.own.seat == TRUTH) and not ending.incomplete


def _viewed(film: Watched, through: Through = None) -> Film:
    """The full view, if that is open and no other is asked for."""
    return film.through(TRUTH) if through is None and _all_views(film) else film


def _report(film: Film, server: Server, units: Units, part: int | None = None) -> Report:
    return report(film, units, pictures_of(server.database, film.own.battle_id, _PICTURE_PIXELS), part)


Viewed = Annotated[Film, Depends(_viewed)]
Part = Annotated[int, Query(ge=1)]
_routes = APIRouter()


@_routes.get("")
def report_page(request: Request, film: Viewed, server: Server, units: Units = "in", part: Part = 1) -> HTMLResponse:
    written = _report(film, server, units, part)
    own, share = film.own, request.path_params.get("share")
    table_page = None if share else f"/battles/{own.battle_id}/{own.seat}"
    replay = f"/replays/{share}" if share else f"{table_page}/replay"
    return render(
        "report/page.html",
        report=written,
        units=units,
        battle_id=own.battle_id,
        seat=own.seat,
        table_page=table_page,
        replay=replay,
        path=f"{table_page or replay}/report",
        all_views=_all_views(film),
        writes=own.seat != "spectator" and written.seat in (own.seat, TRUTH),
    )


@_routes.get("/file")
def report_file(film: Viewed, server: Server, units: Units = "in") -> HTMLResponse:
    written = _report(film, server, units)
    style, script = _inlined("css/report.css"), _inlined("js/report/maps.js")
    policy = (
        f"default-src 'none'; style-src {style.source}; script-src {script.source}; img-src data: blob:; "
        "base-uri 'none'; form-action 'none'"
    )
    response = render("report/file.html", report=written, style=style.text, script=script.text, policy=policy)
    name = re.sub(r"[\W_]+", "-", written.table.setup.name).strip("-")[:60].lower() or "battle"
    response.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(name)}-report.html"
    response.headers["Content-Security-Policy"] = policy
    return response


@cache
def _inlined(path: str) -> Inlined:
    text = (bundled("static") / path).read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return Inlined(Markup(text), f"'sha256-{digest}'")  # noqa: S704 (our own file)


router = APIRouter()
router.include_router(_routes, prefix="/battles/{battle_id}/{seat}/report")
router.include_router(_routes, prefix="/replays/{share}/report")
