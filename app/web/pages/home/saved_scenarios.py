"""Saving a set-up as a scenario, and this browser's saved scenarios on the home page."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import AliasPath, BaseModel, Field, StrictInt

from app.battle.model.scenario.sides import Sides
from app.battle.model.seats import TRUTH, Seat
from app.core.model import Model
from app.core.values import Name, Text
from app.live import branches
from app.live.files import scenario_files
from app.present.maps.drawing import sketch
from app.record.format import Record
from app.record.written import Terms, as_written
from app.rules.catalogue import systems
from app.store.saved import scenarios
from app.store.saved.scenarios import Saved
from app.web.access import AnyVisitor, AtSeat
from app.web.api.records import export_response
from app.web.json_files import read_in_turn
from app.web.json_input import StrictRoute
from app.web.middleware.security import device_of, known_device
from app.web.pages.join import Arrival, seat_visitor
from app.web.pages.rendering import render
from app.web.services import Server

router = APIRouter(route_class=StrictRoute)


class Saving(Model):
    name: Name
    briefing: Text = ""
    at: StrictInt | None = Field(None, ge=1)
    view: Seat | None = None
    # From the scenario editor.
    terms: Terms | None = None


class Starting(Model):
    seat: Seat = "red"
    player: Name | None = None
    passphrase: Text | None = None


class _Named(BaseModel):
    """Reads the sides from an export, and skips the rest."""

    sides: Sides = Field(Sides(), validation_alias=AliasPath("events", 0, "setup", "sides"))


def _device(request: Request) -> str:
    """A browser with no cookie has saved nothing, and is not given one for looking."""
    return known_device(request) or ""


Device = Annotated[str, Depends(_device)]


def _scenario(scenario_id: str, device: Device, server: Server) -> tuple[Saved, bytes]:
    with server.database.reading() as connection:
        return scenarios.load(connection, device, scenario_id)


Scenario = Annotated[tuple[Saved, bytes], Depends(_scenario)]


@router.post("/battles/{battle_id}/{seat}/saved-scenarios", status_code=201)
def save_scenario(request: Request, saving: Saving, seat_view: AtSeat, server: Server) -> dict[str, str]:
    server.new_battles.check(request.client.host if request.client else "")
    source, device = seat_view.through(saving.view), device_of(request)
    table = source.table_at(saving.at or source.seq)
    table = as_written(table, saving.terms) if saving.terms else table
    saved = branches.save_scenario(server.database, device, source.battle_id, table, saving.name, saving.briefing)
    return {"id": saved.id}


@router.post("/saved-scenarios/import", status_code=201)
async def import_scenario(request: Request, visitor: AnyVisitor, server: Server) -> dict[str, str]:
    visitor.check_may_create()
    device = device_of(request)

    def take_in(data: bytes) -> dict[str, str]:
        imported = scenario_files.read_in_sandbox(data)
        with server.database.writing() as connection:
            scenarios.save(connection, device, imported.saved, imported.export)
        return {"id": imported.saved.id, "name": imported.saved.name}

    return await read_in_turn(request, take_in)


@router.get("/saved-scenarios")
def saved_scenarios(device: Device, server: Server) -> HTMLResponse:
    with server.database.reading() as connection:
        saved = scenarios.saved_by(connection, device)
        exports = ((it.id, scenarios.load(connection, device, it.id)[1]) for it in saved)
        sides_of = {key: _Named.model_validate_json(export).sides for key, export in exports}
    return render("replay/scenarios.html", saved=saved, sides_of=sides_of, systems=systems())


@router.get("/saved-scenarios/{scenario_id}/map")
def saved_scenario_map(scenario: Scenario) -> Response:
    """As a spectator would find it, since whoever imports a scenario may mean to play it."""
    table = branches.scenario_table(Record.model_validate_json(scenario[1]), "spectator")
    drawing = sketch(table)
    return Response(drawing, media_type="image/svg+xml", headers={"Cache-Control": "private, max-age=86400"})


@router.get("/saved-scenarios/{scenario_id}/file")
def download_scenario(scenario: Scenario) -> Response:
    name = quote(f"{scenario[0].name}.scenario.toml", safe="")
    headers = {"Content-Disposition": f"attachment; filename=scenario.toml; filename*=UTF-8''{name}"}
    return Response(scenario_files.as_file(*scenario), media_type="application/toml", headers=headers)


@router.get("/saved-scenarios/{scenario_id}/export")
def export_saved_scenario(scenario: Scenario) -> Response:
    saved, export = scenario
    return export_response(saved.name, export)


@router.post("/saved-scenarios/{scenario_id}", status_code=201)
def start_saved_scenario(starting: Starting, scenario: Scenario, visitor: AnyVisitor, server: Server) -> Arrival:
    visitor.check_may_create(starting.passphrase)
    created = branches.start_scenario(server.database, *scenario, referee=starting.seat == TRUTH)
    return seat_visitor(visitor, created.seats[starting.seat], starting.player)


@router.delete("/saved-scenarios/{scenario_id}", status_code=204)
def delete_saved_scenario(scenario_id: str, device: Device, server: Server) -> None:
    with server.database.writing() as connection:
        scenarios.remove(connection, device, scenario_id)
