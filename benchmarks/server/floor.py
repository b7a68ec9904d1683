"""The least that a stored move can cost: one synced SQLite insert, and a frame to every socket."""

import os
import sqlite3

from fastapi import FastAPI, WebSocket

app = FastAPI()
sockets: set[WebSocket] = set()
log = sqlite3.connect(os.environ["FLOOR_FILE"], isolation_level=None)
log.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE moves (body TEXT)")


@app.get("/healthz")
async def health() -> None:
    return None


@app.websocket("/")
async def echo(socket: WebSocket) -> None:
    await socket.accept()
    sockets.add(socket)
    async for text in socket.iter_text():
        log.execute("INSERT INTO moves VALUES (?)", [text])
        for each in sockets:
            await each.send_text('{"events": [{"type": "stands_moved"}], "done": null}')
    sockets.discard(socket)
