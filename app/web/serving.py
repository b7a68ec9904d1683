"""Runs the web application under uvicorn."""

import socket

import uvicorn

from app.settings import Settings
from app.store.database import Database
from app.web.factory import create_app
from app.web.security import MAX_BODY


def serve(settings: Settings, database: Database, door: socket.socket) -> None:
    config = uvicorn.Config(
        create_app(settings, database),
        # uvicorn's own lines would hold the secret in /join/TOKEN.
        access_log=False,
        log_level="warning",
        server_header=False,
        forwarded_allow_ips=settings.trusted_proxies,
        ws_max_size=MAX_BODY,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=10,
    )
    print(f"Danger Close is at http://{settings.host}:{door.getsockname()[1]}", flush=True)
    uvicorn.Server(config).run([door])
