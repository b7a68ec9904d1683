"""Reading JSON from strangers."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from app.battle.refusal import invalid, malformed
from app.web.refusals import Refused

# Far less than the log's reader can take, so that nothing is stored that cannot be loaded again.
MAX_DEPTH = 32

T = TypeVar("T")


def read_json(text: str | bytes) -> Any:
    """Refuses NaN, broken Unicode and deep nesting, along with all else that is not JSON."""
    try:
        value = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise malformed(f"That is not valid JSON: {error}.") from None
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
        if not level:
            return value
    raise malformed(f"JSON may be nested at most {MAX_DEPTH} deep.")


def checked(adapter: TypeAdapter[T], value: object) -> T:
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        raise invalid(error) from None


class _StrictRequest(Request):
    async def json(self) -> Any:
        return read_json(await self.body())


class _StrictRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_strictly(request: Request) -> Response:
            return await handle(_StrictRequest(request.scope, request.receive))

        return handle_strictly


def api_router(prefix: str, tag: str) -> APIRouter:
    """A router whose JSON bodies are read strictly, and whose refusals are in the OpenAPI schema."""
    refused: dict[str, Any] = {"model": Refused, "description": "Refused. Nothing has changed."}
    away: dict[str, Any] = {"model": Refused, "description": "The database is away. Send it again, with the same id."}
    return APIRouter(prefix=prefix, tags=[tag], route_class=_StrictRoute, responses={"4XX": refused, 503: away})


def json_response(body: bytes | str) -> Response:
    """For large answers, which FastAPI would check and copy on the event loop."""
    return Response(body, media_type="application/json")
