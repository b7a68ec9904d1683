"""The rules reference: of each system, and of a battle's own rules."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from app.battle.model.scenario.setup import Rules
from app.core.refusal import not_found
from app.present.reference.book import book
from app.rules.catalogue import systems
from app.rules.registry import standard_rules
from app.web.access import AtSeat
from app.web.pages.home.start import FAMILIES
from app.web.pages.rendering import render

router = APIRouter()


def standard(system_id: str) -> Rules:
    if system_id not in systems():
        raise not_found("rule system")
    return standard_rules(system_id)


@router.get("/rules")
def rules_index() -> HTMLResponse:
    return render("rules/index.html", families=FAMILIES, systems=systems())


@router.get("/rules/{system_id}")
def system_reference(system_id: str) -> HTMLResponse:
    return render("rules/reference.html", book=book(standard(system_id)), battle=None)


@router.get("/battles/{battle_id}/{seat}/rules")
def battle_reference(seat_view: AtSeat) -> HTMLResponse:
    table = seat_view.table
    return render("rules/reference.html", book=book(table.rules), battle=seat_view, sides=table.setup.sides)
