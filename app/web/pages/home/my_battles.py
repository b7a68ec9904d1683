"""What a row of My battles shows and does."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from app.battle.model.seats import Seat
from app.battle.resolving.go import has_reached_end, to_act
from app.live.notices.waits import wait_of
from app.live.seats.leaving import leave
from app.present.maps.drawing import pictures_of, sketch
from app.rules.catalogue import rulebook
from app.web.access import AnyVisitor, AtSeat, SeatKey
from app.web.pages.rendering import render
from app.web.services import Server

router = APIRouter(prefix="/battles/{battle_id}/{seat}")

_PICTURE_PIXELS = 400


@router.get("/thumbnail")
def thumbnail(seat_view: AtSeat, server: Server) -> Response:
    drawing = sketch(seat_view.table, pictures_of(server.database, seat_view.battle_id, _PICTURE_PIXELS))
    return Response(drawing, media_type="image/svg+xml")


@router.get("/standing")
def standing(seat_view: AtSeat, key: SeatKey) -> HTMLResponse:
    """Who is waited for, or who won. The list itself does not say, so that it loads no battle."""
    table = seat_view.table
    rules, wait = rulebook(table.rules), wait_of(table, seat_view.seat, key.holder.id)
    return render(
        "home/standing/fragment.html",
        sides=table.setup.sides,
        battle_id=seat_view.battle_id,
        seat=seat_view.seat,
        finished=table.ending.finished,
        incomplete=table.ending.incomplete,
        winner=table.ending.winner,
        paused=table.setup.paused,
        mine=wait.kind if wait else None,
        asked=bool(table.prompts),
        has_offered=seat_view.seat in table.ending.offered_by and has_reached_end(rules, table),
        to_act=to_act(rules, table) or ("referee",),
    )


@router.put("/archived", status_code=204)
def archive(battle_id: str, seat: Seat, visitor: AnyVisitor) -> None:
    visitor.archive(battle_id, seat)


@router.delete("/archived", status_code=204)
def unarchive(battle_id: str, seat: Seat, visitor: AnyVisitor) -> None:
    visitor.archive(battle_id, seat, archived=False)


@router.delete("", status_code=204)
def delete(key: SeatKey, server: Server) -> None:
    leave(server.cache.live_battle_of(key), key)
