"""The socket: a seat's events as they happen, and its commands and gestures."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter
from pydantic_core import to_json

from app.core.refusal import Refusal, malformed, not_found
from app.live.gestures import Clear, Relay
from app.live.listener import CloseCode, Listener
from app.live.live_battle import LiveBattle
from app.live.process import metrics
from app.live.seat_view import SeatView
from app.store.db.database import DatabaseProblem
from app.web.access import find_key
from app.web.api.commands import carry_out
from app.web.frames import SOCKET, Hello
from app.web.json_input import checked, read_json
from app.web.middleware.security import known_device
from app.web.refusals import as_refusal, status_of
from app.web.services import Server, Services

HELLO_SECONDS = 10
# A long frame counts against the rate limit once for every so many characters.
FRAME_UNIT = 16_000
SHORT_FRAME = 4000
# A token for spectators may be shared by many people.
MAX_SOCKETS_A_PLAYER = 100

router = APIRouter()
logger = logging.getLogger(__name__)


_HELLO = TypeAdapter(Hello)
_RELAY: TypeAdapter[Relay] = TypeAdapter(Relay)


@router.websocket(SOCKET)
async def live(socket: WebSocket, battle_id: str, server: Server) -> None:
    await socket.accept()
    server.sockets += 1
    metrics.SOCKETS.inc()
    try:
        with suppress(WebSocketDisconnect):
            await _serve(socket, battle_id, server)
    finally:
        server.sockets -= 1
        metrics.SOCKETS.dec()


async def _serve(socket: WebSocket, battle_id: str, server: Services) -> None:
    last_word = None
    try:
        hello = await _hello(socket)
        if server.sockets > server.settings.max_sockets:
            raise Refusal("too_many_sockets", "This server has all the connections that it can take.")
        cache = server.cache
        key = await cache.run(find_key, server, battle_id, hello.token, known_device(socket), hello.seat)
        server.requests.check(key.holder.id)
        live_battle = await cache.run(cache.live_battle_of, key)
        close_code = await _Line(socket, server, live_battle, Listener(key)).hold(hello.after)
    except (Refusal, DatabaseProblem) as error:
        refusal = as_refusal(error)
        last_word = _refused(None, refusal)
        status = status_of(refusal)
        close_code = CloseCode.TRY_AGAIN if status in (429, 503) else 4000 + status
    if close_code:
        # The client may have gone meanwhile, or may not be reading.
        with suppress(TimeoutError, RuntimeError):
            async with asyncio.timeout(HELLO_SECONDS):
                if last_word:
                    await socket.send_text(last_word)
                await socket.close(close_code)


async def _hello(socket: WebSocket) -> Hello:
    try:
        return checked(_HELLO, read_json(await asyncio.wait_for(_next_frame(socket), HELLO_SECONDS)))
    except TimeoutError:
        raise Refusal("no_hello", f"Send the token within {HELLO_SECONDS} seconds.") from None


async def _next_frame(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


def _refused(command_id: str | None, refusal: Refusal) -> str:
    metrics.REFUSALS.labels(refusal.code).inc()
    return to_json({"refused": command_id, "status": status_of(refusal), **refusal.body()}).decode()


async def _until_gone(work: Coroutine[None, None, None]) -> None:
    """A task that ended in an exception would keep its battle in memory, through the traceback."""
    with suppress(WebSocketDisconnect):
        await work


class _Line:
    """One admitted socket. One task reads and one writes, so a client that stops reading holds up nobody."""

    def __init__(self, socket: WebSocket, server: Services, live_battle: LiveBattle, listener: Listener) -> None:
        self._socket, self._server, self._live_battle, self._listener = socket, server, live_battle, listener

    async def hold(self, after: int) -> int | None:
        """Until the client goes, or else until the server has a reason to close, which is returned."""
        live_battle, listener, presence = self._live_battle, self._listener, self._server.presence
        listener.on_rename = lambda: presence.changed(live_battle)
        tasks: list[asyncio.Task[None]] = []
        try:
            tasks.append(asyncio.create_task(_until_gone(self._write(await self._admit(), after))))
            tasks.append(asyncio.create_task(_until_gone(self._read())))
            presence.changed(live_battle, listener)
            done, _ = await asyncio.wait([*tasks, listener.dismissed], return_when=asyncio.FIRST_COMPLETED)
            for error in [task.exception() for task in tasks if task in done]:
                if error:
                    raise error
            return listener.close_code
        finally:
            for task in tasks:
                task.cancel()
            live_battle.release(listener)
            if tasks:
                presence.relay(live_battle, listener, Clear(kind="clear"))
                presence.changed(live_battle)

    async def _admit(self) -> SeatView:
        live_battle, key = self._live_battle, self._listener.key
        async with live_battle.command_lock:
            if sum(other.key.holder.id == key.holder.id for other in live_battle.listeners) >= MAX_SOCKETS_A_PLAYER:
                raise Refusal("too_many_sockets", f"A player may have {MAX_SOCKETS_A_PLAYER} connections at once.")
            return SeatView(live_battle, key, await self._server.cache.run(live_battle.admit, self._listener))

    async def _write(self, seat_view: SeatView, after: int) -> None:
        if after > seat_view.seq:
            raise Refusal("ahead_of_log", "This server has fewer events than that. Load the battle again.")
        if after == seat_view.seq:
            await self._socket.send_text('{"events":[]}')
        while after < seat_view.seq:
            events = await self._server.cache.run(seat_view.events_after, after)
            if not events:
                raise not_found("battle")
            await self._socket.send_text(to_json({"events": events}).decode())
            after = events[-1]["seq"]
        # An open socket must not keep in memory the battle as it was when it came.
        events = []
        del seat_view
        while True:
            await self._socket.send_text(await self._listener.next_frame())

    async def _read(self) -> None:
        while True:
            text = await _next_frame(self._socket)
            cost = 1 + len(text) // FRAME_UNIT
            while not self._server.frames.allows(self._listener.key.holder.id, cost):  # noqa: ASYNC110 - time refills it
                await asyncio.sleep(0.05)
            try:
                match read_json(text):
                    case {"command": command}:
                        await self._command(command, short=len(text) <= SHORT_FRAME)
                    case {"relay": gesture}:
                        self._relay(gesture, cost)
                    case {"ping": _, **rest}:
                        self._listener.set_hidden(hidden=rest.get("hidden") is True)
                        self._listener.post('{"pong":true}')
                    case _:
                        raise malformed('Send {"command": ...} or {"relay": ...}.')
            except Refusal as refusal:
                self._listener.post(_refused(None, refusal))

    async def _command(self, command: object, *, short: bool) -> None:
        given = command.get("id") if isinstance(command, dict) else None
        command_id, listener = given if isinstance(given, str) else None, self._listener
        try:
            action, heard = await carry_out(self._server, self._live_battle, listener.key, command, short=short)
        except Exception as error:
            refusal = as_refusal(error)
            if refusal.code == "server_fault":
                logger.exception("A command went wrong.", extra={"battle": self._live_battle.id})
            listener.post(_refused(command_id, refusal))
        else:
            seq = heard.seq if action.heard_by(listener.seat) else None
            listener.post(to_json({"done": command_id, "seq": seq}).decode())

    def _relay(self, gesture: object, cost: int) -> None:
        """Gestures beyond the rate limit are dropped, but never the one that ends a drag."""
        if gesture == {"kind": "clear"} or self._server.gestures.allows(self._listener.key.holder.id, cost):
            self._server.presence.relay(self._live_battle, self._listener, checked(_RELAY, gesture))
