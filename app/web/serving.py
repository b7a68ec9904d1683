"""Runs the web application under uvicorn, in this process or in several."""

import logging
import os
import signal
import socket
import sys
import tempfile
import threading
from contextlib import suppress
from functools import partial

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.supervisors import Multiprocess

from app.live.process.garbage import collect_garbage
from app.settings import Settings
from app.store.db.database import Database
from app.web.addresses import home_url, network_address
from app.web.factory import create_app
from app.web.middleware.logs import log_config
from app.web.middleware.security import MAX_BODY
from app.web.services import Services

# How long requests under way are given to finish at shutdown.
GRACE_SECONDS = 8

logger = logging.getLogger(__name__)


class _Socket(WebSocketsSansIOProtocol):
    def connection_lost(self, exc: Exception | None) -> None:
        """Breaks the parser's reference cycle, which would keep a closed socket until a full garbage collection."""
        super().connection_lost(exc)
        self.conn.parser.close()


def serve(settings: Settings, listening: socket.socket) -> None:
    """Until SIGINT or SIGTERM. The database must have been migrated."""
    _allow_many_sockets()
    config = uvicorn.Config(
        partial(_worker, settings),
        factory=True,
        workers=settings.workers,
        # psycopg cannot use the event loop that Windows has by default.
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        log_config=log_config(settings),
        access_log=False,
        server_header=False,
        forwarded_allow_ips=settings.trusted_proxies,
        ws=_Socket,
        ws_max_size=MAX_BODY,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=GRACE_SECONDS,
        timeout_worker_healthcheck=30,
    )
    if settings.workers > 1:
        _print_address(settings, listening)
        with tempfile.TemporaryDirectory(prefix="dangerclose-metrics-") as folder:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            Multiprocess(config, sockets=[listening]).run()
    else:
        server = uvicorn.Server(config)
        # uvicorn raises the signal again once it has stopped. Catching it makes a clean stop exit with 0.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        _print_address(settings, listening)
        server.run([listening])
    logger.info("Stopped.")


def _worker(settings: Settings) -> FastAPI:
    app = create_app(settings, Database(settings.database))
    # While one thread works on a heavy command, the others wait this long each time that they need the interpreter.
    sys.setswitchinterval(0.0005)
    services: Services = app.state.services
    collect = partial(collect_garbage, services.under_way, lambda: services.cache.written_at)
    threading.Thread(target=collect, name="garbage", daemon=True).start()
    return app


def _print_address(settings: Settings, listening: socket.socket) -> None:
    host, port = listening.getsockname()[:2]
    lines = [f"Danger Close is at {settings.public_url or home_url(host, port)}"]
    if not settings.public_url and (address := network_address(settings)):
        lines.append(f"Others on your network can use http://{address}:{port}")
    if settings.log_format == "json":
        logger.info("%s", lines[0])
    else:
        print(*lines, sep="\n", flush=True)


def _allow_many_sockets() -> None:
    """Most systems start a process with room for 1,024 open files or fewer, and let it ask for more."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if most == resource.RLIM_INFINITY else min(65_536, most)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
