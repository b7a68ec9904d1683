"""The home page, and starting a battle from it."""

from typing import get_args

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from app.battle.model.seats import SIDES, Seat
from app.core.model import Model
from app.core.refusal import malformed
from app.core.values import Id, Name, Text
from app.rules.catalogue import NewBattle, systems
from app.rules.registry import rulebook, standard_rules
from app.rules.scenarios.card import Period, Subject
from app.store.saved import games
from app.web.access import AnyVisitor
from app.web.json_input import StrictRoute
from app.web.pages.home.saved_scenarios import Device
from app.web.pages.home.scenarios import SIZES, scenarios
from app.web.pages.join import Arrival, seat_visitor
from app.web.pages.rendering import render
from app.web.services import Server

router = APIRouter(route_class=StrictRoute)

FAMILIES = {"artillery": "Artillery", "skirmish": "Skirmish", "general": "Any game"}


class Start(Model):
    battle: NewBattle
    saved_game: Id | None = None
    seat: Seat = "red"
    both_sides: bool = False
    player: Name | None = None
    passphrase: Text | None = None


@router.get("/")
def home_page(visitor: AnyVisitor, device: Device, server: Server) -> HTMLResponse:
    ready, held = scenarios(), visitor.battles()
    with server.database.reading() as connection:
        own = games.saved_by(connection, device)
    return render(
        "home.html",
        systems=systems(),
        home_settings={key: rulebook(standard_rules(key)).home_settings for key in systems()},
        games=own,
        scenarios=ready,
        featured=ready[0],
        family_names=FAMILIES,
        filters={"period": get_args(Period), "subject": get_args(Subject), "size": SIZES},
        battles=[battle for battle in held if not battle.archived],
        archived=[battle for battle in held if battle.archived],
        has_computer=visitor.has_computer,
        needs_passphrase=visitor.needs_passphrase,
    )


@router.post("/battles", status_code=201)
def start_battle(start: Start, visitor: AnyVisitor, device: Device, server: Server) -> Arrival:
    """The other seats' first tokens are thrown away: the table page makes invitations as they are wanted."""
    if start.seat == "referee" and not start.battle.referee:
        raise malformed("To sit as the referee, give the battle one.")
    seats: tuple[Seat, ...] = SIDES if start.both_sides else (start.seat,)
    if any(seat in start.battle.computer for seat in (*seats, start.seat)):
        raise malformed("You cannot sit where the computer plays.")
    battle = start.battle
    if start.saved_game:
        with server.database.reading() as connection:
            battle = battle.model_copy(update={"game": games.load(connection, device, start.saved_game)})
    created = visitor.create(battle, start.passphrase)
    for seat in seats:
        if seat != start.seat:
            seat_visitor(visitor, created.seats[seat], start.player)
    return seat_visitor(visitor, created.seats[start.seat], start.player)
