"""Asking the computer to suggest a move."""

from fastapi import Response

from app.live.computer.advice import Advice
from app.web.access import AnyVisitor, SeatKey
from app.web.json_input import api_router, json_response
from app.web.services import Server

router = api_router("/api/battles/{battle_id}", "Commands")


@router.post("/advice", response_model=Advice)
async def suggest_move(key: SeatKey, visitor: AnyVisitor, server: Server) -> Response:
    """What the computer would do next in this seat. Nothing is done, and nobody else is told."""
    live_battle = await server.cache.run(server.cache.live_battle_of, key)
    both = await server.cache.run(visitor.holds_both_sides, live_battle.id)
    advice = await server.adviser.advise(live_battle, key.holder.seat, holds_both_seats=both)
    return json_response(advice.model_dump_json())
