"""What a running server does in the background."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.live.hall import Hall
from app.store.database import DatabaseProblem

# Seconds between looks at the logs, which find what other processes wrote even when no word of it came.
ROUND = 1.0

logger = logging.getLogger(__name__)


@asynccontextmanager
async def upkeep(hall: Hall, idle_seconds: float) -> AsyncIterator[None]:
    rounds = asyncio.create_task(_make_rounds(hall, idle_seconds))
    try:
        yield
    finally:
        rounds.cancel()
        await asyncio.to_thread(hall.close)


async def _make_rounds(hall: Hall, idle_seconds: float) -> None:
    while True:
        await asyncio.sleep(ROUND)
        hall.let_go(idle_seconds)
        try:
            await asyncio.gather(*(hall.follow(room, length) for room, length in await hall.behind()))
        except DatabaseProblem as problem:
            logger.warning("%s", problem)
