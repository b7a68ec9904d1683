"""The battle report: as a page, and as one file that needs nothing else."""

import base64
import hashlib
import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Annotated, NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import HTMLResponse, StreamingResponse
from markupsafe import Markup

from app.battle.model.seats import TRUTH
from app.live.replay import Replay
from app.present.log_text.words import Units
from app.present.maps.drawing import pictures_of
from app.present.report.report import Report, reading, report
from app.present.templates import templates
from app.web.api.battles import Through
from app.web.pages.rendering import render
from app.web.pages.replay import Watched
from app.web.services import Server
from app.web.static import static_folder

_PICTURE_PIXELS = 2000


class Inlined(NamedTuple):
    text: Markup
    # How a content security policy names it.
    source: str


def _all_views(replay: Replay) -> bool:
    ending = replay.own.table.ending
    return (ending.finished or replay.own.seat == TRUTH) and not ending.incomplete


def _viewed(replay: Watched, through: Through = None) -> Replay:
    """The full view, if that is open and no other is asked for."""
    return replay.through(TRUTH) if through is None and _all_views(replay) else replay


def _report(replay: Replay, server: Server, units: Units, part: int | None = None) -> Report:
    return report(replay, units, pictures_of(server.database, replay.own.battle_id, _PICTURE_PIXELS), part)


Viewed = Annotated[Replay, Depends(_viewed)]
Part = Annotated[int, Query(ge=1)]
_routes = APIRouter()


@_routes.get("", response_class=HTMLResponse)
def report_page(request: Request, replay: Viewed, server: Server, units: Units = "in", part: Part = 1) -> Response:
    own, share = replay.own, request.path_params.get("share")
    table_page = None if share else f"/battles/{own.battle_id}/{own.seat}"
    replay_page = f"/replays/{share}" if share else f"{table_page}/replay"

    def pieces() -> Iterator[str]:
        yield templates.get_template("report/head.html").render(
            table=replay.seat_view.table, battle_id=own.battle_id, seat=own.seat
        )
        for read in reading(replay, units):
            yield templates.get_template("report/progress.html").render(share=read)
        written = _report(replay, server, units, part)
        yield templates.get_template("report/page.html").render(
            report=written,
            sides=written.table.setup.sides,
            units=units,
            seat=own.seat,
            table_page=table_page,
            replay=replay_page,
            path=f"{table_page or replay_page}/report",
            all_views=_all_views(replay),
            writes=own.seat != "spectator" and written.seat in (own.seat, TRUTH),
        )

    # A short report is whole by now, so a failure in it still gets its own status and page.
    page = pieces()
    return StreamingResponse(chain([next(page) + next(page)], page), media_type="text/html")


@_routes.get("/file")
def report_file(replay: Viewed, server: Server, units: Units = "in") -> HTMLResponse:
    written = _report(replay, server, units)
    style, script = _inlined("report-file.css"), _inlined("report-file.js")
    policy = (
        f"default-src 'none'; style-src {style.source}; script-src {script.source}; img-src data: blob:; "
        "base-uri 'none'; form-action 'none'"
    )
    response = render(
        "report/file.html",
        report=written,
        sides=written.table.setup.sides,
        style=style.text,
        script=script.text,
        policy=policy,
    )
    name = re.sub(r"[\W_]+", "-", written.table.setup.name).strip("-")[:60].lower() or "battle"
    response.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(name)}-report.html"
    response.headers["Content-Security-Policy"] = policy
    return response


@cache
def _inlined(path: str) -> Inlined:
    text = (static_folder() / path).read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return Inlined(Markup(text), f"'sha256-{digest}'")  # noqa: S704 (our own file)


router = APIRouter()
router.include_router(_routes, prefix="/battles/{battle_id}/{seat}/report")
router.include_router(_routes, prefix="/replays/{share}/report")
