"""The dice check and the luck panel."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from app.web.access import AtSeat
from app.web.pages.rendering import render

router = APIRouter(prefix="/battles/{battle_id}/{seat}")


@router.get("/luck")
def luck_panel(at: AtSeat) -> HTMLResponse:
    return render("referee/luck.html", lucks=at.luck(), table=at.table)


@router.get("/dice-check")
def dice_check(at: AtSeat) -> HTMLResponse:
    """Secret rolls are checked too, which is why it waits for the end."""
    verdict, checkable = at.dice_check()
    return render("referee/dice_check.html", verdict=verdict, checkable=checkable, table=at.table)
