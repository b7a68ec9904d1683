"""A finished battle's one rematch, and who may sit where in it. Everything here blocks."""

from app.battle.model.seats import TRUTH, Seat, enemy_of, side_of
from app.core.refusal import forbidden, not_now
from app.live.battle_cache import BattleCache
from app.live.branches import NAME_LENGTH, pictures_of
from app.live.seat_view import SeatView
from app.record.opening import Opening, opening
from app.store import battles, holders, log
from app.store.battles import Created
from app.store.clock_and_ids import hashed, new_id, new_secret, now
from app.store.db.database import Database, Taken


def rematch_id(seat_view: SeatView) -> str:
    """Made from the old id, so that the database's key allows only one, and no imported file can name another's."""
    return hashed(f"rematch {seat_view.battle_id}")[: len(new_id())]


def is_started(database: Database, seat_view: SeatView) -> bool:
    with database.reading() as connection:
        return bool(log.lengths(connection, [rematch_id(seat_view)]))


def check_may_rematch(seat_view: SeatView) -> None:
    if seat_view.seat == "spectator":
        raise forbidden("Spectators can only watch.")
    if not seat_view.table.ending.finished:
        raise not_now("Finish this battle before a rematch.")
    if seat_view.table.ending.incomplete:
        raise not_now("This copy holds only what one seat knew, so it cannot be played again.")


def start(database: Database, seat_view: SeatView) -> Created | None:
    """The same deployment with all its secrets. None if somebody else has just started it."""
    table, seed = seat_view.through(TRUTH).deployment(), new_secret()
    old = table.setup.name.removeprefix("Rematch: ")
    named = Opening(name=f"Rematch: {old}"[:NAME_LENGTH], referee=seat_view.seat == TRUTH)
    briefing = seat_view.briefing() or f"A rematch of “{old}”, with sides swapped."
    first = opening(table, named, briefing, seed, now(), seat_view.table.timers.limit)
    pictures = pictures_of(database, seat_view.battle_id, table)
    try:
        return battles.store(database, battles.prepare([first], seed, pictures, rematch_id(seat_view)))
    except Taken:
        return None


def seat_in(cache: BattleCache, seat_view: SeatView) -> Seat:
    """The other side. The old referee only watches a rematch that a player started."""
    if side := side_of(seat_view.seat):
        return enemy_of(side)
    return TRUTH if cache.live_battle(rematch_id(seat_view)).battle.truth.setup.referee else "spectator"


def link_to(cache: BattleCache, battle_id: str, seat: Seat) -> str:
    """Only to an empty seat: the old battle's seats may have changed hands, and must not open a player's secrets."""
    setup = cache.live_battle(battle_id).battle.truth.setup
    with cache.database.writing() as connection:
        holders.lock(connection, battle_id)
        reserved = holders.with_keys(connection, battle_id, "reserved")
        held = {it.seat for it in holders.of_battle(connection, battle_id) if it.taken or it.id in reserved}
        if seat != "spectator" and (seat in held or seat in setup.computer):
            name = setup.sides.of(seat).name
            raise not_now(f"The rematch's {name} seat is taken. Ask its players for a link.", "seat_full")
        return holders.give_key(connection, holders.add(connection, battle_id, seat), "link")
