"""Puts the web application together."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from app.live.absence.deputy import deputy
from app.live.background import BackgroundTasks
from app.live.computer.opponent import Opponent
from app.live.notices.notifier import Notifier
from app.release import release
from app.settings import Settings
from app.store.db.database import Database
from app.web.api import routers as api
from app.web.frames import describe_socket
from app.web.middleware.logs import RequestLog
from app.web.middleware.security import SecurityMiddleware
from app.web.pages import routers as pages
from app.web.pages.errors import refusal_page
from app.web.refusals import answer_refusals
from app.web.services import Services
from app.web.static import ImmutableFiles, static_address, static_folder


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        schema = super().openapi()
        if "x-socket" not in schema:
            describe_socket(schema)
        return schema


def create_app(settings: Settings, database: Database) -> FastAPI:
    services = Services(settings, database)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with (
            BackgroundTasks(services.cache, services.presence, settings.idle_seconds),
            deputy(services.cache, has_computer=services.workers.size > 0),
            Opponent(services.cache, services.workers, settings.computer_seconds),
            Notifier(services.cache, settings).running(),
        ):
            yield
        database.close()

    # The stock documentation pages load their scripts from another site.
    app = _App(
        title="Danger Close",
        version=release(),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.services = services
    # Routes are tried in order, and most requests are for these.
    app.mount(static_address(), ImmutableFiles(directory=static_folder()), name="static")
    for router in api.ROUTERS:
        app.include_router(router)
    for router in pages.ROUTERS:
        app.include_router(router, include_in_schema=False)
    answer_refusals(app, refusal_page)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(SecurityMiddleware, public_url=settings.public_url)
    # A player's terminal is spared a line for every request.
    level = logging.INFO if settings.log_format == "json" else logging.DEBUG
    app.add_middleware(RequestLog, level=level, under_way=services.under_way)
    return app
