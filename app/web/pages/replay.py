"""The replay page and what it fetches: for a seat, and for whoever has a finished battle's read-only link."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic_core import to_json

from app.battle.model.seats import TRUTH, Seat
from app.core.refusal import Refusal, not_found
from app.core.values import Id, Name, Text
from app.live import branches
from app.live.replay import Replay
from app.present.datasheet_card import full_wounds
from app.present.log_text.log import entries
from app.present.log_text.words import Units
from app.record.opening import Opening
from app.rules.catalogue import rulebook
from app.store import log, shares, uploads
from app.store.holders import Key, SeatHolder
from app.web.access import AnyVisitor, find_key
from app.web.api.battles import Through
from app.web.api.replays import Branch
from app.web.json_input import StrictRoute, json_response
from app.web.middleware.security import known_device
from app.web.pages.join import Arrival, seat_visitor
from app.web.pages.rendering import render
from app.web.services import Server, Services

Seq = Annotated[int, Query(ge=1, le=2**53)]


class WhatIf(Branch):
    seat: Seat
    player: Name | None = None
    passphrase: Text | None = None


def _replay(request: Request, server: Server, through: Through = None) -> Replay:
    path = request.path_params
    if "share" in path:
        key = _shared_link_key(server, path["share"])
        server.requests.check(request.client.host if request.client else "")
    else:
        key = find_key(server, path["battle_id"], None, known_device(request), path["seat"])
        server.requests.check(key.holder.id)
    return Replay(server.cache.live_battle_of(key), key, through)


def _shared_link_key(server: Services, token: str) -> Key:
    """A spectator that the database does not know, so it can read and change nothing, and there can be any number."""
    with server.database.reading() as connection:
        battle_id = shares.battle_of(connection, token)
        length = log.lengths(connection, [battle_id]).get(battle_id) if battle_id else None
    if not (battle_id and length):
        raise Refusal("not_found", "This replay is no longer shared. Ask the players for a new link.")
    return Key(SeatHolder("", battle_id, "spectator", None, taken=False), "link", "", length)


Watched = Annotated[Replay, Depends(_replay)]
_routes = APIRouter(route_class=StrictRoute)


@_routes.get("")
def replay_page(request: Request, replay: Watched, visitor: AnyVisitor, through: Through = None) -> HTMLResponse:
    table, own = replay.own.table, replay.own.seat
    all_views = (table.ending.finished or own == TRUTH) and not table.ending.incomplete
    return render(
        "replay.html",
        battle_id=replay.own.battle_id,
        seat=own,
        shared="share" in request.path_params,
        share=request.path_params.get("share"),
        table=table,
        phases=rulebook(table.rules).phases,
        view=through or (TRUTH if all_views else own),
        all_views=all_views,
        briefing="",
        needs_passphrase=visitor.needs_passphrase,
    )


@_routes.get("/outline")
def replay_outline(replay: Watched) -> Response:
    return json_response(to_json(replay.outline()))


@_routes.get("/craters")
def replay_craters(replay: Watched) -> Response:
    return json_response(to_json(replay.seat_view.craters()))


@_routes.get("/wounds")
def replay_wounds(replay: Watched) -> Response:
    return json_response(to_json(full_wounds(replay.seat_view.table)))


@_routes.get("/moment")
def replay_moment(replay: Watched, at: Seq, counted_by: Seat | None = None) -> Response:
    return json_response(to_json(replay.moment(at, counted_by)))


@_routes.get("/reel")
def replay_reel(replay: Watched, after: Seq) -> Response:
    return json_response(to_json(replay.reel(after)))


@_routes.get("/log")
def replay_log(replay: Watched, around: Seq, units: Units = "in") -> HTMLResponse:
    """A page of entries on either side of an event."""
    seat_view = replay.seat_view
    told = seat_view.events_until(around) + seat_view.events_after(around)
    start = told[0]["seq"] - 1
    page = entries(
        seat_view.table_at(start) if start else None,
        told,
        units,
        rulebook(seat_view.table.rules).phases,
        seat_view.seat,
    )
    return render(
        "panels/log.html", sides=seat_view.table.setup.sides, entries=page, after=start, through=start + len(told)
    )


@_routes.post("/what-if", status_code=201)
def what_if(wanted: WhatIf, replay: Watched, visitor: AnyVisitor, server: Server) -> Arrival:
    visitor.check_may_create(wanted.passphrase)
    opening = Opening(name=wanted.name, referee=wanted.seat == TRUTH)
    created = branches.branch(server.database, replay.own.through(wanted.view), wanted.at, opening)
    return seat_visitor(visitor, created.seats[wanted.seat], wanted.player)


router = APIRouter()
router.include_router(_routes, prefix="/battles/{battle_id}/{seat}/replay")
router.include_router(_routes, prefix="/replays/{share}")


@router.get("/replays/{share}/pictures/{picture}")
def shared_picture(picture: Id, replay: Watched, server: Server) -> Response:
    """The battle is over, so none of its pictures is a secret."""
    with server.database.reading() as connection:
        upload = uploads.find(connection, replay.own.battle_id, picture)
    if upload is None:
        raise not_found("picture")
    return Response(upload.data, media_type=upload.media_type, headers={"Cache-Control": "private, max-age=86400"})
