"""The table page."""

from typing import get_args

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic_core import to_json

from app.battle.model.scenario.setup import Mat
from app.present.datasheet_card import full_wounds
from app.record.craters import shelling
from app.rules.catalogue import sheet_of
from app.store.notices import subscriptions
from app.web.access import AnyVisitor, AtSeat
from app.web.middleware.security import renew_device
from app.web.pages.rendering import render
from app.web.services import Server

router = APIRouter(prefix="/battles/{battle_id}/{seat}")


@router.get("")
def table_page(request: Request, seat_view: AtSeat, visitor: AnyVisitor, server: Server) -> HTMLResponse:
    renew_device(request)
    with server.database.reading() as connection:
        health = subscriptions.health(connection, seat_view.player_id)
    table = seat_view.table
    return render(
        "table.html",
        battle_id=seat_view.battle_id,
        seat=seat_view.seat,
        seq=seat_view.seq,
        last_seen=seat_view.last_seen(),
        craters=to_json(seat_view.craters()).decode(),
        shelling=shelling(table.rules),
        wounds=to_json(full_wounds(table)).decode(),
        table=table,
        sheet=sheet_of(table.rules, table),
        has_computer=visitor.has_computer,
        holds_both_sides=visitor.holds_both_sides(seat_view.battle_id),
        failing_service=health.service if health and health.failing_since else None,
        mats=get_args(Mat),
        briefing=seat_view.briefing(),
    )
