"""What comes into view and what passes out of it.

In double-blind play each side knows only the enemies that its stands can see.
Sight is taken to be mutual, so a stand is in view exactly when it sees an enemy itself, and its owner learns nothing
from being told. For the same reason a stand that is hidden on purpose lies low: it neither spots nor is spotted.
"""

from collections.abc import Container, Iterable

from app.battle.engine.play import Play
from app.battle.engine.real_play import RealPlay
from app.battle.events.fire import ContactLost, SecretsRevealed, StandsGlimpsed
from app.battle.events.moves import StandsMoved
from app.battle.measure.glimpses import Route, last_sighted
from app.battle.measure.ground import ground_at
from app.battle.measure.spotting import NO_SIGHTINGS, watches
from app.battle.model.pieces.stand import Stand
from app.battle.model.table import Changes, Table
from app.battle.model.unit import centre
from app.battle.secrecy.last_seen import marker_for, marker_id
from app.geometry.bearings import turned

# Sight may have to be checked between every pair of enemies, so a double-blind side is kept to this many stands.
MAX_BLIND_STANDS = 500
# The spotting range of a scenario that is given none, in inches. Most armies start further apart.
SPOTTING_RANGE = 12.0


def spot(play: RealPlay) -> None:
    """Brings what each side sees up to date."""
    table = play.table
    if not table.setup.double_blind or deploying(play):
        return
    seen = in_view(play, table)
    _lose(play, {it.id: it for it in table.stands.values() if _passes_out_of_sight(it, seen)})
    if found := [stand for stand in table.stands.values() if stand.unseen and stand.id in seen]:
        traces = [table.markers[key] for stand in found if (key := marker_id(stand)) in table.markers]
        shown = [stand.revealed() for stand in found]
        play.emit(SecretsRevealed(changes=Changes.of(shown, drop=traces)))


def before_move(play: Play, move: StandsMoved) -> None:
    """Hides the stands that will end out of sight before the move is told, or it would say where they went."""
    table = play.table
    if not table.setup.double_blind:
        return
    seen = in_view(play, table.changed(move.outcome(table)))
    routes = [(table.stands[it.stand], it.legs or move.legs) for it in move.stands]
    if routes := [(stand, legs) for stand, legs in routes if _passes_out_of_sight(stand, seen)]:
        leaving = {stand.id: stand for stand, _ in routes}
        _lose(play, leaving | last_sighted(table, play.sightings.occluders, routes, leaving))


def after_move(play: Play, routes: Iterable[Route]) -> None:
    """Marks where stands that are out of sight both before and after a move were glimpsed during it.

    That is mutual too: it marks the movers for the enemy, and the enemies that they passed for the movers' side.
    """
    table = play.table
    if not (table.setup.double_blind and isinstance(play, RealPlay)) or play.rehearsal or deploying(play):
        return
    seen, routes = in_view(play, table), [it for it in routes if watches(it[0])]
    moved = {stand.id: stand for stand, _ in routes}
    sought = {
        key for key, it in (table.stands | moved).items() if it.unseen and key not in seen and table.now(it).hidden
    }
    if glimpsed := last_sighted(table, play.sightings.occluders, routes, sought):
        play.emit(StandsGlimpsed(changes=Changes.of(marker_for(glimpsed[key]) for key in sorted(glimpsed))))


def screened(play: Play, changes: Changes, before_play: bool = False) -> Changes:
    """The same changes, with each stand that they put where no enemy can see it hidden from the start.

    One that is in view, and will still be, is not hidden in between.
    """
    table = play.table
    if not (table.setup.double_blind and changes.stands):
        return changes
    seen = () if before_play else in_view(play, table.changed(changes))
    return _screened(table, changes, seen)


def screened_at_start(table: Table, layout: Changes) -> Changes:
    """The same for a scenario's layout, which comes before any command."""
    if not (table.setup.double_blind and layout.stands):
        return layout
    seen = () if table.setup.blind_deployment else NO_SIGHTINGS.of(table.changed(layout)).spotters
    return _screened(table, layout, seen)


def _screened(table: Table, changes: Changes, seen: Container[str]) -> Changes:
    stands = [it for it in (changes.stands or {}).values() if it]
    kept = [it.revealed() for it in stands if it.unseen and it.id in seen and not table.now(it).hidden]
    return changes.then(Changes.of([*kept, *(veiled(it) for it in stands if _passes_out_of_sight(it, seen))]))


def turn_over(play: RealPlay, blind: Stand) -> None:
    """What it carried appears where it stood, in the formation in which it went under, and with its statuses."""
    under = [stand for stand in play.table.stands.values() if stand.aboard == blind.id]
    changes = screened(play, Changes.of(_placed(play, blind, under), drop=[blind]), deploying(play))
    with play.concerning(blind):
        play.note(f"{blind.name} is turned over." if under else f"{blind.name} was a dummy.", at=blind.point)
    play.emit(SecretsRevealed(changes=changes))


def veiled(stand: Stand) -> Stand:
    return stand.replace(hidden=True, unseen=True)


def in_view(play: Play, table: Table) -> Container[str]:
    """The stands that an enemy can see, on the play's table or on one that it may come to."""
    play.sightings = play.sightings.of(table)
    return play.sightings.spotters


def flush_out(play: RealPlay) -> None:
    """A blind that is removed would take its stands with it. It is turned over instead, once the attack has ended."""
    fallen = [it for it in play.table.stands.values() if it.removed and it.kind == "blind" and not it.reserve]
    if fallen and all(prompt.hidden for prompt in play.table.prompts.values()):
        for blind in fallen:
            turn_over(play, blind)


def deploying(play: RealPlay, after: Changes | None = None) -> bool:
    """Whether spotting still waits for play to begin, now or `after` going back."""
    return play.table.changed(after).setup.blind_deployment and not play.has_begun


def _placed(play: Play, blind: Stand, stands: list[Stand]) -> list[Stand]:
    if not stands:
        return []
    middle = centre(stands)
    turn, placed = blind.facing - stands[0].facing, []
    for stand in stands:
        x, y = turned((stand.x - middle[0] + blind.x, stand.y - middle[1] + blind.y), turn, blind.point)
        z, facing = ground_at(play.table, (x, y)), (stand.facing + turn) % 360
        status = tuple(dict.fromkeys([*stand.status, *blind.status]))
        placed.append(stand.revealed().replace(x=x, y=y, z=z, facing=facing, aboard=None, status=status))
    return placed


def _passes_out_of_sight(stand: Stand, seen: Container[str]) -> bool:
    """A casualty that was seen to fall stays known."""
    return not (stand.hidden or stand.removed or stand.id in seen)


def _lose(play: Play, last_seen: dict[str, Stand]) -> None:
    if last_seen:
        traces = [marker_for(it) for it in last_seen.values() if it.in_play]
        play.emit(ContactLost(changes=Changes.of([*(veiled(play.table.stands[key]) for key in last_seen), *traces])))
