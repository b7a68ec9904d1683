"""Small moves on SQLite, carried out on the event loop. Passing one to a thread and back costs more than the move.

Any that would take long, wait for another writer or be refused is left undone, for a thread to carry out.
"""

import asyncio
from typing import NamedTuple

from app.battle.commands.pieces.moves import Arrange, Move
from app.battle.commands.union import AnyCommand
from app.battle.model.pieces.terrain import Terrain
from app.battle.model.table import Table
from app.core.identity_cache import cached_by_identity
from app.live.live_battle import Decision, LiveBattle
from app.store.db.database import Database
from app.store.holders import Key
from app.store.log import Hearing

MAX_STANDS = 30
# The time is not checked while terrain is indexed or one stand's path is followed, so these bound that work.
MAX_LEGS = 8
MAX_CORNERS = 1000


class _Waiting(NamedTuple):
    live_battle: LiveBattle
    decision: Decision
    answer: asyncio.Future[Hearing | None]


class QuickMoves:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Waiting] = []

    async def carry_out(self, live_battle: LiveBattle, key: Key, command: AnyCommand) -> Hearing | None:
        """None if nothing was done. The caller holds the battle's command lock."""
        # Without an id, a move whose commit failed in doubt could be made twice.
        if not (self._database.file and command.id and _is_small(command, live_battle.battle.truth)):
            return None
        if (decision := live_battle.decide_at_once(key, command)) is None:
            return None
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._commit)
        self._waiting.append(waiting := _Waiting(live_battle, decision, loop.create_future()))
        return await waiting.answer

    def _commit(self) -> None:
        """The moves of one round of the loop share one wait for the disk, so a slower disk makes larger groups."""
        group, self._waiting = self._waiting, []
        committed = self._database.try_commit([write for it in group for write in it.decision.writes])
        for live_battle, decision, answer in group:
            try:
                live_battle.settle(decision, committed=committed)
            except Exception as error:
                if not answer.done():
                    answer.set_exception(error)
            if not answer.done():
                answer.set_result(decision.hearing if committed else None)


def _is_small(command: AnyCommand, table: Table) -> bool:
    if not isinstance(command, Move | Arrange) or (isinstance(command, Move) and len(command.legs) > MAX_LEGS):
        return False
    return len(command.stands) <= MAX_STANDS and not table.setup.double_blind and _corners(table.terrain) <= MAX_CORNERS


@cached_by_identity
def _corners(terrain: dict[str, Terrain]) -> int:
    return sum(len(piece.outline) for piece in terrain.values())
