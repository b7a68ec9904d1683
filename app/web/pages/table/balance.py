"""The scenario editor's balance test. It lasts as long as its request, so leaving the page cancels it."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends
from fastapi.sse import EventSourceResponse
from pydantic_core import to_json

from app.battle.model.seats import TRUTH
from app.computer.results import Result
from app.core.model import Model
from app.core.refusal import forbidden
from app.live.branches import pictures_of
from app.live.computer.balance import BalanceTest
from app.live.seat_view import SeatView
from app.present.balance import findings
from app.present.maps import drawing
from app.record import writer
from app.web.access import AtSeat
from app.web.json_input import StrictRoute
from app.web.services import Server, Services

router = APIRouter(route_class=StrictRoute)

_MAP_PIXELS = 700


class Update(Model):
    played: int
    turn: int
    waiting: bool
    problem: str
    # These come only when a game has just ended: the findings as HTML, and the first game as an export.
    findings: str | None
    sample: str | None


async def _admitted(seat_view: AtSeat, server: Server) -> AsyncIterator[SeatView]:
    if seat_view.seat != TRUTH:
        raise forbidden("Only the referee can test the balance.")
    with server.balance.admitted(seat_view.battle_id, seat_view.table):
        yield seat_view


@router.post("/battles/{battle_id}/{seat}/balance", response_class=EventSourceResponse)
async def run_balance_test(
    test: BalanceTest, seat_view: Annotated[SeatView, Depends(_admitted)], server: Server
) -> AsyncIterator[Update]:
    table, shown = seat_view.table, 0
    pictures = drawing.pictures_of(server.database, seat_view.battle_id, _MAP_PIXELS)
    async for progress in server.balance.play(table, test):
        results = progress.results
        ended, shown = len(results) > shown, len(results)
        yield Update(
            played=shown,
            turn=progress.turn,
            waiting=progress.waiting,
            problem=progress.problem,
            findings=await asyncio.to_thread(findings, table, results, pictures) if ended else None,
            sample=await asyncio.to_thread(_export, server, seat_view, results[0]) if ended and shown == 1 else None,
        )


def _export(server: Services, seat_view: SeatView, result: Result) -> str:
    files = {
        it.id: (it.media_type, it.data) for it in pictures_of(server.database, seat_view.battle_id, seat_view.table)
    }
    # A simulated game keeps no time of its own.
    log = [it.model_copy(update={"time": result.log[0].time}) for it in result.log]
    return to_json(writer.write(log, TRUTH, True, files.get)).decode()
