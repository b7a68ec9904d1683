"""The dice check and the luck panel."""

from collections.abc import Iterator
from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import TypeAdapter

from app.battle.events.event import Event
from app.battle.events.union import AnyEvent
from app.battle.model.seats import TRUTH
from app.battle.secrecy.view import Envelope
from app.core.refusal import not_now
from app.live.seat_view import SeatView
from app.record.luck import luck
from app.record.verify import Verdict, has_server_rolls, verify
from app.web.access import AtSeat
from app.web.pages.rendering import render

router = APIRouter(prefix="/battles/{battle_id}/{seat}")

_EVENT: TypeAdapter[Event] = TypeAdapter(AnyEvent)


@router.get("/luck")
def luck_panel(at: AtSeat) -> HTMLResponse:
    return render("referee/luck.html", lucks=luck(_all_told(at)), table=at.table)


@router.get("/dice-check")
def dice_check(at: AtSeat) -> HTMLResponse:
    """Secret rolls are checked too, which is why it waits for the end."""
    table = at.table
    if not table.ending.finished:
        raise not_now("The dice can be checked only once the battle is over.")
    if table.ending.incomplete:
        checkable = False
        verdict = Verdict(False, "This copy holds only what one seat knew, so its dice cannot be checked.")
    else:
        events = [_event(told) for told in _all_told(at.through(TRUTH))]
        checkable, verdict = table.setup.dice == "server" or has_server_rolls(events), verify(events)
    return render("referee/dice_check.html", verdict=verdict, checkable=checkable, table=table)


def _all_told(seat_view: SeatView) -> Iterator[dict[str, Any]]:
    after = 0
    while page := seat_view.events_after(after):
        yield from page
        after = page[-1]["seq"]


def _event(told: dict[str, Any]) -> Event:
    return _EVENT.validate_python({name: it for name, it in told.items() if name not in Envelope.model_fields})
