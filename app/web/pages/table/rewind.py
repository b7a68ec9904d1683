"""The points that the referee can rewind to."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from app.battle.model.seats import TRUTH
from app.core.refusal import forbidden
from app.present.log_text.entry import LogEntry
from app.present.log_text.log import entries
from app.present.log_text.words import Units
from app.rules.catalogue import rulebook
from app.web.access import AtSeat
from app.web.pages.rendering import render

router = APIRouter(prefix="/battles/{battle_id}/{seat}")

_NO_PLAY = ("message_sent", "seat_changed")


@router.get("/rewind")
def rewind_points(
    at: AtSeat, before: Annotated[int | None, Query(ge=1, le=2**53)] = None, units: Units = "in"
) -> HTMLResponse:
    """The page of the log that ends with event `before`, newest first and without its chat and arrivals."""
    if at.seat != TRUTH:
        raise forbidden("Only the referee can rewind.")
    told = at.events_until(before)
    start = told[0]["seq"] - 1
    page = entries(at.table_at(start) if start else None, told, units, rulebook(at.table.rules).phases)
    played = {event["action"] for event in told if event["type"] not in _NO_PLAY}
    ends = {event["seq"] for event in told if event["action"] in played}
    points = [entry for entry in page if entry.last in ends]
    sides = at.table.setup.sides
    return render("referee/rewind.html", sides=sides, points=points[::-1], title=_title, earlier=start, present=at.seq)


def _title(point: LogEntry) -> str:
    """One command can step through several phases. The table goes back to the last, so only that one is named."""
    phase = [it for it in point.passages if it.kind in ("phase", "turn")][-1:]
    deeds = [it for it in point.passages if it.kind not in ("phase", "turn")][: 2 - len(phase)]
    return " ".join(it.title.words for it in point.passages if it in (*deeds, *phase))
