"""Armies on to the table, out to CSV, and kept for later battles."""

import re
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Path, Request, Response
from pydantic import Field, StrictBool, TypeAdapter
from pydantic_core import to_json

from app.battle.commands.command import Command
from app.battle.commands.pieces.stands import AddStands
from app.battle.model.seats import Side
from app.battle.secrecy.view import told
from app.core.model import Model
from app.core.refusal import malformed, too_large
from app.core.values import MAX_STANDS, Id
from app.importers import Roster, roster_csv
from app.importers.armies.borrowing import with_borrowed_stats
from app.importers.armies.roster import READING_REPORT, regrouped
from app.importers.army_setup.editing import WrittenDatasheet
from app.importers.army_setup.review import Review, review
from app.importers.army_setup.stands import adding, roster_from
from app.live.seat_view import SeatView
from app.rules.catalogue import rulebook
from app.store.holders import Key
from app.store.saved import armies
from app.web.access import AtSeat, SeatKey
from app.web.api.commands import carry_out
from app.web.json_input import api_router, json_response
from app.web.middleware.security import device_of
from app.web.schema import EventPage
from app.web.services import Server, Services

router = api_router("/api/battles/{battle_id}", "Armies and maps")

ArmyId = Annotated[str, Path(pattern="^[0-9a-f]+$")]
_CSV: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {}}}}
_SAVED = TypeAdapter(Roster)


class Deployment(Model):
    roster: Roster
    side: Side
    reserve: StrictBool = Field(False, description="Keep it all off the table.")
    hidden: StrictBool = False
    own_weapons: StrictBool | None = Field(
        None,
        description="Add the list's own weapons to the rules, which both sides can read. By default yes, unless the "
        "army is hidden or the battle is double-blind.",
    )
    id: Id | None = Field(None, description="As for a command: the same id never deploys twice.")


class SavedArmy(Model):
    id: str
    name: str
    stands: int


@router.post("/armies", response_model=EventPage)
async def deploy_army(deployment: Deployment, key: SeatKey, seat: AtSeat, server: Server) -> Response:
    """Adds a roster's stands as one `add_stands`, in formation. A unit that there is no room for goes in reserve."""
    return await _carried_out(await server.cache.run(_adding, deployment, seat), key, seat, server)


@router.get("/armies/{side}", response_model=Review)
def get_army(side: Side, seat: AtSeat) -> Response:
    """A side's stands as a roster, as far as this seat knows them."""
    rules = rulebook(seat.table.rules)
    return json_response(review(roster_from(seat.table, side, rules), rules).model_dump_json())


@router.post("/datasheets", response_model=EventPage)
async def write_datasheet(written: WrittenDatasheet, key: SeatKey, seat: AtSeat, server: Server) -> Response:
    """One `set_datasheet`, which also carries each changed stat and weapon into the profiles that the rules read."""
    return await _carried_out(await server.cache.run(lambda: written.command(seat.table)), key, seat, server)


@router.post("/armies/csv", response_class=Response, responses=_CSV)
def export_army(roster: Roster, _: SeatKey) -> Response:
    """A roster as CSV that reads back the same."""
    name = quote(re.sub(r'[\\/:*?"<>|]', " ", roster.name), safe="")
    disposition = f"attachment; filename=army.csv; filename*=UTF-8''{name}.csv"
    return Response(roster_csv(regrouped(roster)), media_type="text/csv", headers={"Content-Disposition": disposition})


@router.get("/saved-armies")
def list_saved_armies(request: Request, _: SeatKey, server: Server) -> list[SavedArmy]:
    """This browser's, from any battle."""
    with server.database.reading() as connection:
        return [SavedArmy(**army._asdict()) for army in armies.saved_by(connection, device_of(request))]


@router.post("/saved-armies", status_code=201)
def save_army(roster: Roster, request: Request, _: SeatKey, server: Server) -> SavedArmy:
    """Keeps a roster for this browser, in place of any of the same name."""
    stands, body = _count(roster), roster.model_dump_json(exclude=READING_REPORT)
    with server.database.writing() as connection:
        return SavedArmy(**armies.save(connection, device_of(request), roster.name, stands, body)._asdict())


@router.get("/saved-armies/{army_id}", response_model=Review)
def get_saved_army(army_id: ArmyId, request: Request, seat: AtSeat, server: Server) -> Response:
    """As this battle's rules read it."""
    with server.database.reading() as connection:
        roster = _SAVED.validate_json(armies.body_of(connection, device_of(request), army_id))
    return json_response(review(roster, rulebook(seat.table.rules)).model_dump_json())


@router.post("/saved-armies/{army_id}/stats", response_model=Review)
def borrow_stats(army_id: ArmyId, roster: Roster, request: Request, seat: AtSeat, server: Server) -> Response:
    """The roster, with the saved army's datasheets for those of its units that have no stats. Nothing is kept."""
    with server.database.reading() as connection:
        lender = _SAVED.validate_json(armies.body_of(connection, device_of(request), army_id))
    return json_response(review(with_borrowed_stats(roster, lender), rulebook(seat.table.rules)).model_dump_json())


@router.delete("/saved-armies/{army_id}", status_code=204)
def delete_saved_army(army_id: ArmyId, request: Request, _: SeatKey, server: Server) -> None:
    with server.database.writing() as connection:
        armies.forget(connection, device_of(request), army_id)


async def _carried_out(command: Command, key: Key, seat: SeatView, server: Services) -> Response:
    action, heard = await carry_out(server, await server.cache.run(server.cache.live_battle_of, key), key, command)
    return json_response(to_json({"events": told(action, seat.seat, heard)}))


def _count(roster: Roster) -> int:
    stands = sum(unit.models for unit in roster.units)
    if not stands:
        raise malformed("The army has no units.")
    if stands > MAX_STANDS:
        raise too_large(f"An army holds at most {MAX_STANDS:,} stands, and this one has {stands:,}.")
    return stands


def _adding(deployment: Deployment, seat: SeatView) -> AddStands:
    _count(deployment.roster)
    table, side = seat.table, deployment.side
    secret = deployment.hidden or table.setup.double_blind
    own_weapons = not secret if deployment.own_weapons is None else deployment.own_weapons
    army = review(deployment.roster, rulebook(table.rules), own_weapons=own_weapons)
    return adding(army, table, side, reserve=deployment.reserve, hidden=deployment.hidden, command_id=deployment.id)
