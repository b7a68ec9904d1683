"""This browser's own games: making, editing, reading, downloading and importing them."""

from typing import Annotated, get_args
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field, JsonValue

from app.battle.model.pieces.stand import StandKind
from app.battle.model.scenario.setup import Game, Rules
from app.core.model import Model
from app.core.refusal import Refusal, malformed, too_large
from app.core.values import Id, Name, Text, Word
from app.importers.files.text import decode
from app.importers.limits import ImportProblem
from app.present.reference.book import book
from app.present.reference.sentences import sentences
from app.rules.core.sheet import Control
from app.rules.games import file
from app.rules.games.game import edited, edited_numbers, edited_parts, game_from, game_rules
from app.rules.games.sample import Sample, SampleOdds, sample_odds
from app.rules.house.amending import MOST_BYTES
from app.rules.house.errors import faults_of
from app.rules.house.patch import Numbers, amendments
from app.rules.registry import rulebook, rules_of_game
from app.store.saved import games
from app.web.access import AnyVisitor
from app.web.json_files import read_in_turn
from app.web.json_input import StrictRoute
from app.web.middleware.security import device_of
from app.web.pages.home.saved_scenarios import Device
from app.web.pages.rendering import render
from app.web.services import Server

router = APIRouter(route_class=StrictRoute, prefix="/games")

# UTF-32 takes four bytes for each letter.
_MOST_FILE_BYTES = 4 * MOST_BYTES


class NewGame(Model):
    """With neither `system` nor `copy_of`, it starts blank."""

    name: Name
    system: Word | None = None
    copy_of: Id | None = None
    passphrase: Text | None = None


class EditedGame(Model):
    opened: Numbers = Field(description="The numbers as the editor last read them.")
    draft: Numbers
    sample: Sample | None = None


class GameReview(Model):
    faults: JsonValue = Field(default_factory=list)
    amendments: tuple[str, ...] = ()
    sentences: dict[str, str] = Field(default_factory=dict)
    controls: tuple[Control, ...] = Field((), description="What the sample's profiles can give.")
    odds: SampleOdds | None = None
    outdated: bool = Field(description="Whether the game has been saved elsewhere since the editor read it.")


def _saved(game_id: str, request: Request, device: Device, server: Server) -> Rules:
    server.requests.check(request.client.host if request.client else "")
    with server.database.reading() as connection:
        return rules_of_game(games.load(connection, device, game_id))


Saved = Annotated[Rules, Depends(_saved)]


@router.post("", status_code=201)
def make_game(new: NewGame, request: Request, visitor: AnyVisitor, server: Server) -> dict[str, str]:
    visitor.check_may_create(new.passphrase)
    device = device_of(request)
    if new.copy_of:
        with server.database.reading() as connection:
            start = games.load(connection, device, new.copy_of)
    else:
        start = game_from(new.system) if new.system else file.blank()
    return _add(server, device, game_rules(start | {"name": new.name}))


@router.post("/import", status_code=201)
async def import_game(request: Request, visitor: AnyVisitor, server: Server) -> dict[str, str]:
    visitor.check_may_create()
    device = device_of(request)
    return await read_in_turn(request, lambda data: _add(server, device, file.read(_text(data))))


@router.get("/{game_id}")
def game_reference(game_id: str, rules: Saved) -> HTMLResponse:
    return render("rules/reference.html", book=book(rules), battle=None, game_id=game_id)


@router.get("/{game_id}/edit")
def game_editor(game_id: str, rules: Saved) -> HTMLResponse:
    given = {
        "address": f"/games/{game_id}",
        "game": game_id,
        "parts": edited_parts(rules).model_dump(mode="json", exclude_defaults=True),
        "standard": edited_numbers(rules),
        "opened": edited_numbers(rules),
        "house": [],
        "scenarios": [],
    }
    return render("rules/game_editor.html", name=rulebook(rules).name, given=given, kinds=get_args(StandKind))


@router.post("/{game_id}/review")
def review_game(rules: Saved, edits: EditedGame) -> GameReview:
    before = edited_numbers(rules)
    try:
        changed = edited(rules, edits.draft)
    except Refusal as refusal:
        return GameReview(faults=faults_of(refusal), outdated=edits.opened != before)
    system, sample = rulebook(changed), edits.sample
    return GameReview(
        amendments=tuple(it.words for it in amendments(edited_parts(rules), before, edited_numbers(changed))),
        sentences=sentences(system),
        controls=system.stand_controls,
        odds=sample_odds(changed, sample) if sample and sample.weapon in system.weapons else None,
        outdated=edits.opened != before,
    )


@router.post("/{game_id}/save")
def save_game(game_id: str, rules: Saved, edits: EditedGame, device: Device, server: Server) -> Numbers:
    """Gives the numbers as they are saved."""
    changed = edited(rules, edits.draft)
    with server.database.writing() as connection:
        games.change(connection, device, game_id, _game(changed))
    return edited_numbers(changed)


@router.get("/{game_id}/file")
def download_game(rules: Saved) -> Response:
    name = quote(f"{rulebook(rules).name}.game.toml", safe="")
    headers = {"Content-Disposition": f"attachment; filename=game.toml; filename*=UTF-8''{name}"}
    return Response(file.write(_game(rules)), media_type="application/toml", headers=headers)


@router.delete("/{game_id}", status_code=204)
def delete_game(game_id: str, device: Device, server: Server) -> None:
    with server.database.writing() as connection:
        games.remove(connection, device, game_id)


def _add(server: Server, device: str, rules: Rules) -> dict[str, str]:
    with server.database.writing() as connection:
        return {"id": games.add(connection, device, _game(rules)), "name": rulebook(rules).name}


def _game(rules: Rules) -> Game:
    assert rules.game is not None
    return rules.game


def _text(data: bytes) -> str:
    if len(data) > _MOST_FILE_BYTES:
        raise too_large(f"A game's file can take at most {MOST_BYTES // 1000} kB.")
    try:
        return decode(data)[0]
    except ImportProblem:
        raise malformed("This is not a game's file: it is not plain text, or it is damaged.") from None
