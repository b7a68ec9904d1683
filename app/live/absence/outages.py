"""Nobody can play while every server is off, so the timers do not count that time."""

import logging
from functools import partial

from app.battle.engine.action import Action, Entry
from app.battle.engine.state import Battle, apply
from app.battle.events.absence import TimersSwitched
from app.battle.model.seats import SEATS
from app.battle.model.table import Changes
from app.live.battle_cache import BattleCache
from app.store import clock_and_ids, deadlines
from app.store.db.database import DatabaseProblem
from app.store.log import COMPUTER, Receipt

# In seconds: how often running timers are marked as watched, and the gap in those marks that is an outage.
_MARK_EVERY, _OUTAGE = 20, 60

logger = logging.getLogger(__name__)


def allow_for_outages(cache: BattleCache, now: float) -> None:
    """Blocks. It must come before time is called."""
    with cache.database.reading() as connection:
        unwatched = deadlines.unwatched_since(connection, now - _MARK_EVERY)
    for battle_id, watched in unwatched.items():
        if now - watched < _OUTAGE:
            continue
        try:
            live_battle = cache.live_battle(battle_id)
            live_battle.catch_up()
            live_battle.append(partial(_given_back, start=watched, end=now), Receipt(COMPUTER, None))
        except DatabaseProblem:
            raise
        except Exception:
            logger.exception("A clock could not be put back.", extra={"battle": battle_id})
    if unwatched:
        with cache.database.writing() as connection:
            deadlines.mark_watched(connection, now)


def _given_back(battle: Battle, start: float, end: float) -> tuple[Action, Battle] | None:
    """Nothing, if another process has seen to it. Each seat's own timers are moved, since they can differ."""
    if battle.truth.timers.skipping(start, end) == battle.truth.timers:
        return None
    moved = {seat: battle.tables[seat].timers.skipping(start, end) for seat in SEATS}
    entries = (
        Entry(
            audience=tuple(seat for seat in SEATS if moved[seat] == timers),
            event=TimersSwitched(changes=Changes(timers=timers), outage=round(end - start)),
        )
        for timers in dict.fromkeys(moved.values())
    )
    action = Action(position=battle.position + 1, time=clock_and_ids.now(), entries=tuple(entries))
    return action, apply(battle, action)
