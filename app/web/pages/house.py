"""The house-rule editor, for a new battle or a running one. The browser holds the draft, and the server judges it."""

from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field, JsonValue

from app.battle.refusal import Refusal, forbidden, malformed
from app.battle.setup import Rules
from app.battle.values import Word
from app.geometry.shapes import Model
from app.importers.files.text import decode
from app.importers.limits import ImportProblem
from app.live.seated import Seated
from app.rules.catalogue import rulebook, systems
from app.rules.house import file
from app.rules.house.amending import amended, changes_between, numbers, parts
from app.rules.house.patch import Numbers, difference
from app.rules.house.trial import Trial, trial
from app.rules.weapon import Reach
from app.web.access import AnyVisitor, AtSeat
from app.web.pages.reference import standard
from app.web.pages.rendering import render
from app.web.services import Server
from app.web.strict import api_router

router = api_router("", "House rules")

_OF_SYSTEM, _OF_BATTLE = "/rules/{system_id}", "/battles/{battle_id}/{seat}/rules"


class Draft(Model):
    opened: Numbers = Field(description="The numbers as the editor found them, so that others' changes since are kept.")
    draft: Numbers
    weapon: Word | None = Field(None, description="The weapon to give odds for.")
    inches: Reach | None = None

    def patch(self, rules: Rules) -> Numbers:
        return difference(parts(rules), self.opened, self.draft)


class Review(Model):
    faults: JsonValue = Field(default_factory=list)
    house_rules: Numbers = Field(default_factory=dict)
    amendments: tuple[str, ...] = ()
    trial: Trial | None = None
    note: str | None = Field(None, description="The weapon's note, which may have followed its numbers.")


def _for_anyone(system_id: str, request: Request, server: Server) -> Rules:
    server.requests.check(request.client.host if request.client else "")
    return standard(system_id)


async def _body(request: Request) -> bytes:
    return await request.body()


Standard = Annotated[Rules, Depends(_for_anyone)]


@router.get(f"{_OF_SYSTEM}/edit")
def system_editor(rules: Standard, visitor: AnyVisitor) -> HTMLResponse:
    return _editor(rules, None, visitor.needs_passphrase)


@router.get(f"{_OF_BATTLE}/edit")
def battle_editor(seated: AtSeat) -> HTMLResponse:
    if seated.seat == "spectator":
        raise forbidden("Spectators can only watch.")
    return _editor(seated.table.rules, seated, needs_passphrase=False)


@router.post(f"{_OF_SYSTEM}/review")
def review_for_system(rules: Standard, draft: Draft) -> Review:
    return _review(rules, draft)


@router.post(f"{_OF_BATTLE}/review")
def review_for_battle(seated: AtSeat, draft: Draft) -> Review:
    return _review(seated.table.rules, draft)


@router.post(f"{_OF_SYSTEM}/save")
def save_for_system(rules: Standard, draft: Draft) -> Response:
    return Response(file.write(amended(rules, draft.patch(rules))), media_type="application/toml")


@router.post(f"{_OF_BATTLE}/save")
def save_for_battle(seated: AtSeat, draft: Draft) -> Response:
    return save_for_system(seated.table.rules, draft)


@router.post(f"{_OF_SYSTEM}/load")
def load_house_rules(rules: Standard, body: Annotated[bytes, Depends(_body)]) -> Numbers:
    try:
        text, _ = decode(body)
    except ImportProblem:
        raise malformed("This is not a file of house rules: it is not plain text, or it is damaged.") from None
    loaded = file.read(text)
    if loaded.id != rules.id:
        raise malformed(f"These house rules are for {systems()[loaded.id].name}, not for {systems()[rules.id].name}.")
    return numbers(loaded)


def _editor(rules: Rules, battle: Seated | None, needs_passphrase: bool) -> HTMLResponse:
    given = {
        "system": rules.id,
        "address": f"/battles/{battle.battle_id}/{battle.seat}/rules" if battle else f"/rules/{rules.id}",
        "parts": parts(rules).model_dump(mode="json", exclude_defaults=True),
        "standard": numbers(standard(rules.id)),
        "opened": numbers(rules),
        "house": rulebook(rules).house_values,
    }
    sheet = rulebook(rules).sheet()
    return render("rules/editor.html", sheet=sheet, given=given, battle=battle, needs_passphrase=needs_passphrase)


def _review(rules: Rules, draft: Draft) -> Review:
    patch = draft.patch(rules)
    try:
        changed = amended(rules, patch)
    except Refusal as refusal:
        return Review(faults=refusal.details.get("faults", [{"path": "", "message": refusal.message}]))
    said = tuple(it.words for it in changes_between(rules, changed))
    weapon = rulebook(changed).weapons.get(draft.weapon or "")
    tried = trial(changed, draft.weapon, draft.inches) if draft.weapon and weapon else None
    return Review(house_rules=patch, amendments=said, trial=tried, note=weapon.help if weapon else None)
