"""The server's log: lines for people or JSON for programs, on stderr. No secret may reach it."""

import json
import logging
import re
import time
from datetime import UTC, datetime
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.live.process import metrics
from app.settings import Settings

_FIELDS = ("battle", "method", "route", "status", "ms", "client")
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
# We log no secret ourselves, but the text of somebody else's exception might hold one.
_SECRET = re.compile(r"\b[0-9a-f]{40}\b")

logger = logging.getLogger(__name__)


class Lines(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        moment = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        level, message = record.levelname.lower(), record.getMessage().strip()
        fields = {name: value for name in _FIELDS if (value := getattr(record, name, None)) is not None}
        trace = self.formatException(record.exc_info) if record.exc_info else ""
        if self._as_json:
            line = {"time": moment, "level": level, "message": message, **fields}
            text = json.dumps(line | {"exception": trace} if trace else line)
        else:
            words = " ".join([moment, level, message, *(f"{name}={value}" for name, value in fields.items())])
            text = f"{words}\n{trace}".rstrip()
        return _SECRET.sub("[secret]", text)


def log_config(settings: Settings) -> dict[str, Any]:
    """Only our own loggers may go below warnings: uvicorn's lines hold whole paths, and its sockets' hold frames."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"lines": {"()": Lines, "as_json": settings.log_format == "json"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "lines"}},
        "root": {"handlers": ["stderr"], "level": "ERROR" if settings.log_level == "error" else "WARNING"},
        "loggers": {"app": {"level": settings.log_level.upper()}},
    }


class RequestLog:
    """Logs and counts each request by its route, such as /join/{token}, and never by its path."""

    def __init__(self, app: ASGIApp, level: int, under_way: set[int]) -> None:
        self.app, self.level, self.under_way = app, level, under_way

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        began, status = time.perf_counter(), 500

        async def send_noted(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        self.under_way.add(id(scope))
        try:
            return await self.app(scope, receive, send_noted)
        finally:
            self.under_way.discard(id(scope))
            self._note(scope, status, time.perf_counter() - began)

    def _note(self, scope: Scope, status: int, seconds: float) -> None:
        route = "/static" if scope["path"].startswith("/static/") else getattr(scope.get("route"), "path", "other")
        method = scope["method"] if scope["method"] in _METHODS else "other"
        metrics.REQUESTS.labels(method, route, status).observe(seconds)
        routine = status < 400 and route in ("/static", "/healthz", "/metrics")
        battle = scope.get("path_params", {}).get("battle_id", "")
        fields = {
            "method": method,
            "route": route,
            "status": status,
            "ms": round(1000 * seconds, 1),
            "battle": battle[:40] if battle.isalnum() else None,
            "client": scope["client"][0] if scope.get("client") else None,
        }
        logger.log(logging.DEBUG if routine else self.level, "Request.", extra=fields)
