"""What one server process shares between its requests."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.live.battle_cache import BattleCache
from app.live.computer.advice import Adviser
from app.live.computer.balance import BalanceTester
from app.live.computer.thinking import Thinker
from app.live.computer.workers import WorkerPool
from app.live.presence import Presence
from app.settings import Settings
from app.store.db.database import Database
from app.web.rate_limit import RateLimit


class Services:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings = settings
        self.database = database
        self.cache = BattleCache(database)
        self.presence = Presence()
        self.workers = WorkerPool(settings.computer_workers)
        self.adviser = Adviser(Thinker(self.cache, self.workers, settings.computer_seconds))
        self.balance = BalanceTester(self.workers, settings.computer_seconds)
        self.sockets = 0
        # The HTTP requests that are being answered, by the ids of their scopes.
        self.under_way: set[int] = set()
        rate = settings.rate_limit
        # For each player. They are apart so that a long drag can never use up the allowance for the drop.
        self.commands, self.requests, self.gestures = (RateLimit(rate, max(1, 10 * rate)) for _ in range(3))
        # Beyond this, a player's sockets are not even read, so junk cannot keep the event loop busy.
        self.frames = RateLimit(10 * rate, max(100, 100 * rate))
        self.test_notices = RateLimit(rate / 500, 5)
        # For each client address. A whole convention may be behind one.
        self.new_battles = RateLimit(rate / 100, max(1, 2 * rate))


async def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


Server = Annotated[Services, Depends(services_of)]
