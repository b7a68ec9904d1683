"""Commands, and previews of them."""

import time
from typing import Annotated

from fastapi import Body, Query, Response
from pydantic import RootModel, SkipValidation, TypeAdapter
from pydantic_core import to_json

from app.battle.commands.union import AnyCommand
from app.battle.model.declaration import MAX_ACTING
from app.battle.model.preview import Preview
from app.battle.model.seats import Side
from app.battle.secrecy.view import told
from app.live.live_battle import LiveBattle
from app.live.process import metrics
from app.live.process.time_budget import ahead_of_previews
from app.live.seat_view import SeatView
from app.rules.listing.best_shot import BestShot
from app.rules.listing.legal_actions import Actions
from app.store.holders import Key
from app.store.log import Hearing
from app.web.access import SeatKey
from app.web.json_input import api_router, checked, json_response
from app.web.schema import EventPage
from app.web.services import Server, Services

router = api_router("/api/battles/{battle_id}", "Commands")


class SentCommand(RootModel[AnyCommand]):
    """Any command, told apart by its `type`."""


_COMMAND = TypeAdapter(SentCommand)

# A large command takes long to check, so that is left to the thread which carries it out.
Unchecked = Annotated[SentCommand, SkipValidation, Body()]
ForSide = Annotated[Side | None, Query(description="For the referee: whose actions. By default, one that is to act.")]
Firers = Annotated[list[str], Query(alias="firer", min_length=1, max_length=MAX_ACTING)]


async def carry_out(
    server: Services, live_battle: LiveBattle, key: Key, command: object, *, short: bool = False
) -> Hearing:
    """A command that came in a `short` message is quick to check, and may be quick to carry out."""
    server.commands.check(key.holder.id)
    began = time.perf_counter()
    async with live_battle.command_lock:
        with ahead_of_previews():
            known = checked(_COMMAND, command).root if short else None
            answer = await server.cache.quick_moves.carry_out(live_battle, key, known) if known else None
            answer = answer or await server.cache.run(
                lambda: live_battle.carry_out(key, known or checked(_COMMAND, command).root)
            )
    metrics.COMMANDS.observe(time.perf_counter() - began)
    return answer


@router.post("/commands", response_model=EventPage)
async def send_command(command: Unchecked, key: SeatKey, server: Server) -> Response:
    """Carries out a command, and gives its events as this seat sees them."""
    action, heard = await carry_out(server, await server.cache.run(server.cache.live_battle_of, key), key, command)
    return json_response(to_json({"events": told(action, key.holder.seat, heard)}))


@router.get("/actions", response_model=Actions)
async def list_actions(key: SeatKey, server: Server, side: ForSide = None) -> Response:
    """What this seat can do now. Each command can be sent as it is, and draws no objection or warning."""
    live_battle = await server.cache.run(server.cache.live_battle_of, key)
    seat = SeatView(live_battle, key)
    return json_response(
        await server.cache.preview(live_battle, lambda: seat.actions(side).model_dump_json(exclude_unset=True))
    )


@router.get("/best-shot", response_model=BestShot | None)
async def get_best_shot(key: SeatKey, server: Server, target: str, firers: Firers) -> Response:
    """The allowed shot of these stands that should do the target's side most harm, or null if they have none."""
    live_battle = await server.cache.run(server.cache.live_battle_of, key)
    seat = SeatView(live_battle, key)

    def weigh() -> str:
        best = seat.best_shot(firers, target)
        return best.model_dump_json(exclude_unset=True) if best else "null"

    return json_response(await server.cache.preview(live_battle, weigh))


@router.post("/preview", response_model=Preview)
async def preview_command(command: Unchecked, key: SeatKey, server: Server) -> Response:
    """What a `fire`, `move` or `place_template` command would do, as far as this seat knows. Nothing is rolled."""
    live_battle = await server.cache.run(server.cache.live_battle_of, key)
    seat = SeatView(live_battle, key)
    return json_response(
        await server.cache.preview(live_battle, lambda: to_json(seat.preview(checked(_COMMAND, command).root)))
    )
