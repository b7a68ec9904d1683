"""Importing a battle from the home page."""

from fastapi import APIRouter, Request

from app.battle.refusal import malformed
from app.battle.seats import TRUTH, Seat
from app.live import records
from app.web.access import AnyVisitor, player_name
from app.web.exports import read_export
from app.web.pages.join import Arrival, seat_visitor
from app.web.services import Server

router = APIRouter()


@router.post("/battles/import", status_code=201)
async def import_and_sit(
    request: Request, visitor: AnyVisitor, server: Server, seat: Seat, player: str = ""
) -> Arrival:
    """A battle that is over opens at its replay."""
    visitor.check_may_create()
    name, body = player_name(player) if player.strip() else None, await request.body()

    def take_in() -> Arrival:
        copy = records.read_copy(read_export(body))
        if seat == TRUTH and not copy.table.setup.referee:
            raise malformed("That battle has no referee. Sit as Red or Blue.")
        address = seat_visitor(visitor, copy.store(server.database).seats[seat], name).address
        return Arrival(address=f"{address}/replay" if copy.table.ending.finished else f"{address}#invite")

    return await server.hall.run(take_in)
