"""Starting and stopping the players' timers.

The public timers are read from the spectators' table, and only in an action that they hear. So a hidden prompt or an
unseen move never touches a timer, and a timer tells of neither.

A request for fire is a secret too, and so is a hidden prompt that holds up the end of a go. Either stops the side's
timer on that side's table and the referee's alone, and the public timer is put right when it next stops.
"""

from app.battle.engine.action import Paused
from app.battle.engine.history import is_play
from app.battle.engine.state import Tables
from app.battle.events.absence import TimeCalled, TimersSwitched
from app.battle.events.dice_and_chat import NonceAdded
from app.battle.model.absence.timers import MOST_UNATTENDED, Timer, Timers
from app.battle.model.phase_order import current_phase
from app.battle.model.seats import SIDES, TRUTH, Seat, Side
from app.battle.model.table import Changes, Table
from app.battle.resolving.go import has_reached_end, to_act
from app.battle.resolving.resolution import MAIN, Resolution
from app.battle.resolving.rule_system import RuleSystem


def switch_timers(play: Resolution, before: Tables) -> None:
    """As a command ends. `before` holds the tables as it began."""
    if play.table.timers.limit:
        _switch_public(play, before)
        _stop_for_secrets(play, before)


def changes_the_go(play: Resolution, changes: Changes, *, undoing: bool) -> bool:
    """Whether these changes would begin or end a go, as the timers count them."""
    table = play.table_of("spectator")
    return bool(_switching(play, table, table.changed(changes.seen_by("spectator", table)), undoing=undoing))


def _switch_public(play: Resolution, tables: Tables) -> None:
    before = tables["spectator"]
    table, now = play.table_of("spectator"), play.inputs.unix_time
    timers, limit = table.timers, table.timers.limit
    heard = [it.event for it in play.entries if "spectator" in it.audience and not isinstance(it.event, NonceAdded)]
    if limit is None or not heard:
        return
    if is_play(play.mark):
        timers = timers.replace(started=True)
    if not (play.inputs.absence or play.sender in table.setup.computer or isinstance(heard[0], TimeCalled)):
        timers = timers.replace(unattended=0)
    running = _running(play.inputs.rulebook(table.rules), table, timers)
    switching = _switching(play, before, table, undoing=play.mark is not None and play.mark.kind == "undo")
    for side in SIDES:
        new_go = side in switching
        timer = _true_timer(timers, side, tables) if new_go or side not in running else timers.of(side)
        if new_go:
            # A side that is out of time for the game loses each later go as it comes.
            spent = timer.stopped(now).replace(out=timer.out and not limit.takes_the_go)
            timer = Timer(left=limit.seconds) if limit.per == "go" else spent
        if side not in running:
            timer = timer.stopped(now)
        elif timer.since is None:
            timer = timer.replace(since=now)
        timers = timers.replace(**{side: timer})
    if timers != table.timers:
        play.emit(TimersSwitched(changes=Changes(timers=timers)))


def _stop_for_secrets(play: Resolution, before: Tables) -> None:
    public, now = play.table_of("spectator").timers, play.inputs.unix_time
    waiting = {it.raised_by for it in play.table.prompts.values() if it.shot} | _held_up(play)
    true: dict[str, Timer] = {}
    for side in SIDES:
        timer = _true_timer(public, side, before)
        if side in waiting and not timer.out:
            timer = timer.stopped(now)
        elif timer.since is None and public.of(side).since is not None:
            timer = timer.replace(since=now)
        true[side] = timer
        if (own := public.replace(**{side: timer})) != play.table_of(side).timers:
            play.emit(TimersSwitched(changes=Changes(timers=own)), only=(side, TRUTH))
    if (both := public.replace(**true)) != play.table.timers:
        play.emit(TimersSwitched(changes=Changes(timers=both)), only=(TRUTH,))


def _held_up(play: Resolution) -> set[Seat]:
    """The seats whose end of go waits for an answer that they know nothing of. They can see that it has not ended."""
    return {
        it.seat
        for key, it in (play.battle.paused | play.paused).items()
        if key in play.table.prompts
        and key not in play.table_of(it.seat).prompts
        and is_ending_go(it)
        and play.inputs.past(it.position).truth.clock.same_phase(play.table.clock)
    }


def is_ending_go(paused: Paused) -> bool:
    return paused.command["type"] == "end_go" and paused.track == MAIN


def _true_timer(public: Timers, side: Side, before: Tables) -> Timer:
    """The referee's, unless this command has set the public one."""
    is_unchanged = public.of(side) == before["spectator"].timers.of(side)
    return before[TRUTH].timers.of(side) if is_unchanged else public.of(side)


def _switching(play: Resolution, before: Table, table: Table, *, undoing: bool) -> set[Side]:
    """The sides whose go begins or ends between the two tables."""
    old_rules, rules = play.inputs.rulebook(before.rules), play.inputs.rulebook(table.rules)
    had, have = set(_holders(old_rules, before)), set(_holders(rules, table))
    # Taking back the start of an activation looks like ending it.
    taken_back = undoing and before.clock.same_phase(table.clock)
    return had | have if not taken_back and _is_next_go(old_rules, before, rules, table) else had ^ have


def _holders(rules: RuleSystem, table: Table) -> tuple[Side, ...]:
    """Whose go it is, whatever holds it up."""
    return to_act(rules, table.model_copy(update={"prompts": {}, "setup": table.setup.replace(paused=False)}))


def _is_next_go(old_rules: RuleSystem, before: Table, rules: RuleSystem, table: Table) -> bool:
    """For a side that was to act and still is. Its own phases of one turn, one after another, are a single go."""
    old, new = before.clock, table.clock
    if old.same_phase(new):
        return bool(old.go and old.go.active) and not (new.go and new.go.active)
    own_phases = current_phase(old_rules.phases, before).side and current_phase(rules.phases, table).side
    return old.turn != new.turn or not own_phases


def _running(rules: RuleSystem, table: Table, timers: Timers) -> list[Side]:
    if (
        not timers.started
        or timers.unattended > MOST_UNATTENDED
        or _both_spent(timers)
        or has_reached_end(rules, table)
    ):
        return []
    # Asking for an undo must not be a way to run down the other side's time.
    prompts = {key: it for key, it in table.prompts.items() if it.kind != "undo"}
    return [it for it in to_act(rules, table.model_copy(update={"prompts": prompts})) if it not in table.setup.computer]


def _both_spent(timers: Timers) -> bool:
    """The server would otherwise take every go of both sides."""
    limit = timers.limit
    spent = all(timers.of(side).out or timers.of(side).left <= 0 for side in SIDES)
    return limit is not None and limit.per == "game" and limit.takes_the_go and spent
