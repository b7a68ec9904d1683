"""Making a battle, and reading it."""

from typing import Annotated, Any

from fastapi import Query, Response
from pydantic_core import to_json

from app.battle.measure.sight import SightLine, sight_between
from app.battle.model.seats import Seat
from app.battle.secrecy.view import View
from app.core.refusal import not_found
from app.rules.catalogue import NewBattle, sheet_of, systems
from app.rules.core.sheet import Sheet
from app.rules.games.file import json_schema
from app.rules.listing.furniture import Furniture
from app.store.battles import Created
from app.web.access import AnyVisitor, AtSeat
from app.web.api.view_json import view_json
from app.web.json_input import api_router, json_response
from app.web.schema import EventPage

router = api_router("/api", "Battles")

Through = Annotated[Seat | None, Query(alias="as", description="Another seat: for the referee, or after the end.")]


@router.get("/rules")
def list_rules() -> list[Sheet]:
    """The rule systems that a new battle can use."""
    return list(systems().values())


@router.get("/game-schema")
def get_game_schema() -> dict[str, Any]:
    """The JSON Schema of a game's file, and so of a new battle's `game`."""
    return json_schema()


@router.post("/battles", status_code=201)
def create_battle(new: NewBattle, visitor: AnyVisitor) -> Created:
    """On a server that has a passphrase, send it in the X-Passphrase header."""
    return visitor.create(new)


@router.get("/battles/{battle_id}", response_model=View)
def get_view(seat: AtSeat, at: Annotated[int | None, Query(ge=1)] = None, through: Through = None) -> Response:
    """What this seat knows now, or knew just after its event `at`."""
    return json_response(view_json(seat.through(through).view(at)))


@router.get("/battles/{battle_id}/events", response_model=EventPage)
def get_events(seat: AtSeat, after: Annotated[int, Query(ge=0)] = 0, through: Through = None) -> Response:
    """The next page of this seat's events, which is empty at the end."""
    return json_response(to_json({"events": seat.through(through).events_after(after)}))


@router.get("/battles/{battle_id}/rules")
def get_rules(seat: AtSeat) -> Sheet:
    """The rules that this battle is played under. A weapon's `controls` are the `options` of a `fire` command."""
    return sheet_of(seat.table.rules, seat.table, "blue" if seat.seat == "blue" else "red")


@router.get("/battles/{battle_id}/furniture")
def get_furniture(seat: AtSeat, through: Through = None) -> Furniture:
    """The rules' activation, tokens, side counters, decks and rolls, and how they stand as far as this seat knows."""
    return Furniture.of(seat.through(through).table)


@router.get("/battles/{battle_id}/sight")
def get_sight(seat: AtSeat, looker: Annotated[str, Query(alias="from")], to: str) -> SightLine:
    """Range and sight from one stand to another, as far as this seat knows."""
    stands = seat.table.stands
    if looker not in stands or to not in stands:
        raise not_found("stand")
    return sight_between(seat.table, stands[looker], stands[to])
