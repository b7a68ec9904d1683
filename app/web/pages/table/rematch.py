"""Playing a finished battle again, from the other side."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from app.battle.model.seats import SIDES, enemy_of
from app.core.model import Model
from app.core.values import Name, Text
from app.live import rematch
from app.live.seat_view import SeatView
from app.live.seats.seating import Seating
from app.store.holders import Key
from app.web.access import AnyVisitor, AtSeat, find_key
from app.web.json_input import StrictRoute
from app.web.pages.join import Arrival, seat_visitor, table_address
from app.web.pages.rendering import render
from app.web.services import Server, Services

router = APIRouter(route_class=StrictRoute)


class Rematch(Model):
    player: Name | None = None
    passphrase: Text | None = None
    both_sides: bool = False


@router.get("/battles/{battle_id}/{seat}/rematch")
def rematch_button(seat_view: AtSeat, server: Server) -> HTMLResponse:
    rematch.check_may_rematch(seat_view)
    started = rematch.is_started(server.database, seat_view)
    return render(
        "orders/rematch.html",
        sides=seat_view.table.setup.sides,
        new_seat=rematch.seat_in(server.cache, seat_view) if started else None,
    )


@router.post("/battles/{battle_id}/{seat}/rematch", status_code=201)
def play_rematch(wanted: Rematch, seat_view: AtSeat, visitor: AnyVisitor, server: Server) -> Arrival:
    """Starts the battle's one rematch, or joins it."""
    rematch.check_may_rematch(seat_view)
    if not rematch.is_started(server.database, seat_view):
        visitor.check_may_create(wanted.passphrase)
        if created := rematch.start(server.database, seat_view):
            token = created.seats[rematch.seat_in(server.cache, seat_view)]
            against_computer = any(side != seat_view.seat for side in seat_view.table.setup.computer)
            if wanted.both_sides and not against_computer and visitor.holds_both_sides(seat_view.battle_id):
                for side in SIDES:
                    if created.seats[side] != token:
                        seat_visitor(visitor, created.seats[side], wanted.player)
            if visitor.has_computer:
                _swap_computer(server, seat_view, find_key(server, created.id, token, None, None))
            return seat_visitor(visitor, token, wanted.player)
    battle_id, seat = rematch.rematch_id(seat_view), rematch.seat_in(server.cache, seat_view)
    if any((it.id, it.seat) == (battle_id, seat) for it in visitor.battles()):
        return Arrival(address=table_address(battle_id, seat))
    return seat_visitor(visitor, rematch.link_to(server.cache, battle_id, seat), wanted.player)


def _swap_computer(server: Services, old: SeatView, key: Key) -> None:
    for played, level in old.table.setup.computer.items():
        if played != old.seat:
            Seating(server.cache.live_battle_of(key), key).seat_computer(enemy_of(played), level)
