"""The table page, and its Orders panel."""

from typing import Annotated, get_args

from fastapi import APIRouter, Form
from fastapi.responses import HTMLResponse

from app.battle.commands.fire import MAX_ACTING
from app.battle.rulebook import current_phase
from app.battle.seats import Side, side_of
from app.battle.setup import Mat
from app.battle.stand import Stand
from app.live.seated import Seated
from app.rules.catalogue import rulebook
from app.web.access import AtSeat
from app.web.pages.rendering import render
from app.web.pages.timeline import timeline

router = APIRouter(prefix="/battles/{battle_id}/{seat}")


@router.get("")
def table_page(seated: AtSeat) -> HTMLResponse:
    table = seated.table
    return render(
        "table.html",
        battle_id=seated.battle_id,
        seat=seated.seat,
        seq=seated.seq,
        table=table,
        sheet=rulebook(table.rules).sheet(table),
        mats=get_args(Mat),
        briefing=_briefing(seated),
    )


@router.post("/orders")
def orders_panel(
    seated: AtSeat, side: Annotated[Side, Form()] = "red", stands: Annotated[str, Form()] = ""
) -> HTMLResponse:
    """It changes nothing, but a selection can be too long for an address. Only the referee chooses `side`."""
    table, rules = seated.table, rulebook(seated.table.rules)
    side = side_of(seated.seat) or side
    named = (table.stands.get(key) for key in dict.fromkeys(stands.splitlines()))
    selected = [stand for stand in named if stand and stand.side == side and stand.in_play][:MAX_ACTING]
    gives_orders = seated.seat != "spectator" and not table.ending.finished
    return render(
        "orders/panel.html",
        battle_id=seated.battle_id,
        seat=seated.seat,
        side=side,
        table=table,
        phase=current_phase(rules.phases, table),
        menu=rules.menu(table, side, [stand.id for stand in selected]) if gives_orders else None,
        selected=selected,
        selection_name=_name_of(selected),
        has_stands=any(stand.side == side for stand in table.stands.values()),
        timeline=[] if table.ending.finished else timeline(table, rules.phases),
    )


def _briefing(seated: Seated) -> str:
    """A scenario is laid by the battle's second event."""
    opening = seated.events_until(2)
    return next((event["text"] for event in opening if event["type"] == "table_laid" and event["action"] == 1), "")


def _name_of(stands: list[Stand]) -> str:
    if len(stands) == 1:
        return stands[0].name
    units = {stand.unit for stand in stands}
    unit = units.pop() if len(units) == 1 else None
    return f"{len(stands)} stands of {unit}" if unit else f"{len(stands)} stands"
