"""Alternating activations. A model is activated by doing anything, which ends the activation before it."""

from collections.abc import Iterable, Iterator, Sequence

from app.battle.engine.play import Play
from app.battle.model.clock import Phase
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import SIDES, Side, enemy_of
from app.battle.model.table import Table
from app.core.identity_cache import cached_briefly
from app.core.messages import objection
from app.rules.core.mechanic import Mechanic, StandMove
from app.rules.core.memory import Flag
from app.rules.core.sheet import Readout
from app.rules.core.shot import Shot
from app.rules.systems.trench_crusade.numbers import Numbers
from app.rules.systems.trench_crusade.weapons import Firearm

ACTIVE = "active"
SPENT = "spent"
_WENT_LAST = Flag("went_last")


class Activations(Mechanic[Numbers]):
    def phase_begins(self, play: Play, phase: Phase) -> None:
        if phase.kind == "activation":
            first = initiative(play.table)
            set_last(play, enemy_of(first))
            if any(not stand.hidden for stand in play.table.in_play()):
                play.note(f"{play.table.called(first).does('has')} the initiative.")
        elif phase.kind == "morale":
            ready_all(play)

    def to_act(self, table: Table) -> Sequence[Side] | None:
        """A side keeps the go until its model's activation ends."""
        if self.phase(table).kind != "activation":
            return None
        side = next((stand.side for stand in active(table)), None) or whose_go(table)
        return (side,) if side else None

    def end_activation(self, play: Play, side: Side) -> bool:
        """With no model active, the first that is ready passes."""
        ending = self._ending(play.table, side)
        activate(play, ending)
        for stand in ending:
            finish(play, stand)
        return bool(ending)

    def end_go_label(self, table: Table, side: Side) -> str | None:
        ending = self._ending(table, side)
        if not ending:
            return None
        return f"Pass with {ending[0].name}" if is_ready(ending[0]) else "End activation"

    def is_activated(self, table: Table, stand: Stand) -> bool:
        return not is_ready(stand)

    def _ending(self, table: Table, side: Side) -> list[Stand]:
        if self.to_act(table) != (side,):
            return []
        ready = [it for it in table.in_play(side) if is_ready(it) and not it.hidden]
        return [it for it in active(table) if it.side == side] or ready[:1]

    def objections(self, table: Table, shot: Shot) -> Iterator[str]:
        for firer in () if shot.reaction else shot.firers:
            yield from objections(table, firer)

    def objections_to_acting(self, table: Table, stand: Stand) -> Iterator[str]:
        if self.phase(table).kind != "activation":
            yield objection("phase", "Models act only in the activation phase.")
        yield from objections(table, stand)

    def acts(self, play: Play, stands: Sequence[Stand]) -> None:
        activate(play, stands)

    def before_attack(self, play: Play, shot: Shot) -> None:
        play.reveal(*shot.firers)
        if shot.firer and not shot.reaction:
            play.aftermath("", lambda: activate(play, shot.firers[:1]))

    def after_attack(self, play: Play, shot: Shot) -> None:
        weapon = self.rules.weapons[shot.weapon]
        if shot.firer and isinstance(weapon, Firearm) and weapon.ends_activation and not shot.reaction:
            play.aftermath("", lambda: finish(play, shot.firers[0]))

    def after_move(self, play: Play, moved: Sequence[StandMove]) -> None:
        if play.phase.kind == "activation":
            activate(play, [now for it in moved if (now := play.table.now(it.stand)).in_play])

    def move_warnings(self, table: Table, stand: Stand, distance: float) -> Iterator[str]:
        return objections(table, stand)

    def hint(self, table: Table, side: Side) -> str | None:
        if self.phase(table).kind != "activation":
            return None
        acting, go = active(table), whose_go(table)
        if acting:
            who = acting[0].name if len(acting) == 1 else f"a group of {len(acting)}"
            if acting[0].side == side:
                return f"{who[0].upper()}{who[1:]} is active: move and attack, then end its activation."
            return f"{table.called(acting[0].side).does('is')} acting with {who}. Wait for its activation to end."
        if go is None:
            return "Every model has acted. End your go."
        return None if go == side else f"Waiting for {table.called(go)} to activate a model."

    def readouts(self, table: Table, side: Side) -> Sequence[Readout]:
        return [
            Readout(
                label=f"{table.called(each).subject} yet to act", value=str(sum(map(is_ready, table.in_play(each))))
            )
            for each in SIDES
        ]


class Interruptions(Mechanic):
    """Warns a player who is about to end the opponent's activation."""

    def move_warnings(self, table: Table, stand: Stand, distance: float) -> Iterable[str]:
        return interruptions(table, stand) if self.phase(table).kind == "activation" else ()

    def action_warnings(self, table: Table, stand: Stand, *, firing: bool) -> Iterable[str]:
        # Firing reveals a hidden model, which then takes its place in the alternation.
        return interruptions(table, stand.revealed() if firing else stand)


@cached_briefly
def whose_go(table: Table) -> Side | None:
    """Who activates a model next; nobody, once all have acted. Hidden models act outside the alternation."""
    last: Side = "red" if _WENT_LAST.get(table, "red") else "blue"
    # Warbands may be brought on after the first turn has begun.
    if table.clock.turn == 1 and all(is_ready(stand) for stand in table.stands.values() if not stand.hidden):
        last = enemy_of(initiative(table))
    ready = {stand.side for stand in table.in_play() if not stand.hidden and is_ready(stand)}
    return next((side for side in (enemy_of(last), last) if side in ready and side not in table.clock.done), None)


def initiative(table: Table) -> Side:
    return min(SIDES, key=lambda side: sum(not stand.hidden for stand in table.in_play(side)))


def is_ready(stand: Stand) -> bool:
    return ACTIVE not in stand.status and SPENT not in stand.status


@cached_briefly
def active(table: Table) -> Sequence[Stand]:
    """One model, or several that were moved together."""
    return [stand for stand in table.in_play() if ACTIVE in stand.status and not stand.hidden]


def objections(table: Table, stand: Stand) -> Iterator[str]:
    if SPENT in stand.status:
        yield objection("already_done", f"{stand.name} has already been activated this turn.")
    elif is_ready(stand) and not stand.hidden and whose_go(table) == enemy_of(stand.side):
        yield objection("activation", f"It is {table.called(enemy_of(stand.side)).possessive} go to activate a model.")


def interruptions(table: Table, stand: Stand) -> Iterator[str]:
    """What the opponent loses if this model acts now."""
    if is_ready(stand) and not stand.hidden:
        for other in [it for it in active(table) if it.side != stand.side][:1]:
            yield f"{table.called(other.side).does('is')} still acting with {other.name}, and this ends its activation."


def activate(play: Play, stands: Sequence[Stand]) -> None:
    ready = [now for now in map(play.table.now, stands) if is_ready(now)]
    if seen := [stand for stand in ready if not stand.hidden]:
        acting = {stand.id for stand in stands}
        for before in (it for it in active(play.table) if it.id not in acting):
            finish(play, before)
        set_last(play, seen[0].side)
    for stand in ready:
        play.affect(stand, "activates", add=[ACTIVE])


def finish(play: Play, stand: Stand) -> None:
    play.affect(stand, "ends its activation", add=[SPENT], clear=[ACTIVE])


def set_last(play: Play, side: Side) -> None:
    for each in SIDES:
        _WENT_LAST.set(play, each, each == side)


def ready_all(play: Play) -> None:
    play.change(
        stand.replace(status=tuple(word for word in stand.status if word not in (ACTIVE, SPENT)))
        for stand in play.table.stands.values()
        if not is_ready(stand)
    )
