"""Side counters, such as command points. Both sides can read them."""

from collections.abc import Iterator, Sequence

from app.battle.engine.play import Play
from app.battle.model.clock import Phase
from app.battle.model.phase_order import current_phase
from app.battle.model.pieces.stand import Stand
from app.battle.model.prompt import Option
from app.battle.model.seats import SIDES, Side
from app.battle.model.table import Table
from app.core.messages import objection
from app.core.refusal import not_now
from app.rules.core.mechanic import Mechanic
from app.rules.core.numbers.furniture import MOST_COUNTED, Gain, SideCounter
from app.rules.core.order import OrderRule
from app.rules.core.sheet import Control
from app.rules.core.shot import Call
from app.rules.mechanics.furniture.amounts import rolled_amount
from app.rules.mechanics.furniture.rounds import round_of
from app.rules.ruleset import Ruleset

# In a side's memory: each counter's value, and the phase in which it last gained.
_VALUE, _GAINED = "#{}", "+{}"


def counter_of(rules: Ruleset, table: Table, side: Side, key: str) -> int:
    gains = _opening_gains(rules, table, side).get(key)
    was = _stored(rules, table, side, key)
    return _after(rules.counters[key], was, sum(int(it.amount) for it in gains)) if gains else was


def add_to_counter(play: Play[Ruleset], side: Side, key: str, more: int) -> None:
    """It stays from 0 to the counter's `most`, and the log tells of any change."""
    _collect(play, side, _opening_gains(play.rules, play.table, side))
    was = _stored(play.rules, play.table, side, key)
    _store(play, side, key, min(max(was + more, 0), play.rules.counters[key].most))


def gains_due(rules: Ruleset, table: Table, side: Side) -> dict[str, list[Gain]]:
    """This phase's, by counter, that `counter_of` does not yet count."""
    counted = _opening_gains(rules, table, side)
    return {key: it for key, it in _uncollected(rules, table, side).items() if key not in counted}


def collect_gains(play: Play[Ruleset], side: Side) -> None:
    _collect(play, side, _uncollected(play.rules, play.table, side))


def _uncollected(rules: Ruleset, table: Table, side: Side) -> dict[str, list[Gain]]:
    """A gain with no phase comes as the side's turn begins. A phase that play has gone back to gives nothing."""
    clock = table.clock
    if (clock.turn, clock.phase) != (clock.reached.turn, clock.reached.phase):
        return {}
    phase, memory = current_phase(rules.phases, table), table.force(side).memory
    first = next((it for it in rules.phases if it.side == side), rules.phases[0])

    def comes(gain: Gain) -> bool:
        if gain.phase is None:
            return phase == first
        return gain.phase == phase.kind and (gain.to == "both" or phase.side in (None, side))

    return {
        key: gains
        for key, counter in rules.counters.items()
        if memory.get(_GAINED.format(key)) != round_of(table) and (gains := list(filter(comes, counter.gains)))
    }


def _opening_gains(rules: Ruleset, table: Table, side: Side) -> dict[str, list[Gain]]:
    """Nothing runs as a battle's first phase begins, so its gains that need no dice count before they are stored."""
    due = _uncollected(rules, table, side) if _is_first_phase(rules, table) else {}
    return {key: gains for key, gains in due.items() if all(it.amount.isdecimal() for it in gains)}


def _is_first_phase(rules: Ruleset, table: Table) -> bool:
    return table.clock.turn == 1 and current_phase(rules.phases, table) == rules.phases[0]


def _collect(play: Play[Ruleset], side: Side, due: dict[str, list[Gain]]) -> None:
    for key, gains in due.items():
        counter = play.rules.counters[key]
        gained = sum(
            rolled_amount(play, it.amount, f"{play.table.called(side).name}: {counter.name}", side) for it in gains
        )
        play.remember(side, **{_GAINED.format(key): round_of(play.table)})
        _store(play, side, key, _after(counter, _stored(play.rules, play.table, side, key), gained))


def _after(counter: SideCounter, was: int, gained: int) -> int:
    return min(gained if counter.resets else was + gained, counter.most)


def _stored(rules: Ruleset, table: Table, side: Side, key: str) -> int:
    value = table.force(side).memory.get(_VALUE.format(key))
    return value if isinstance(value, int) else rules.counters[key].start


def _store(play: Play[Ruleset], side: Side, key: str, now: int) -> None:
    if now != (was := _stored(play.rules, play.table, side, key)):
        play.remember(side, **{_VALUE.format(key): now})
        with play.openly():
            play.note(f"{play.table.called(side).name}: {play.rules.counters[key].name} {was} → {now}.")


class ChangeCounter(OrderRule[Ruleset]):
    id = "counter"
    name = "Counter"
    help = "Adds to one of the side's counters, or with a negative `by`, spends from it."

    def offered(self, rules: Ruleset, table: Table, side: Side, stands: Sequence[Stand]) -> bool:
        return False

    def controls(self, rules: Ruleset, table: Table, side: Side, stands: Sequence[Stand]) -> Sequence[Control]:
        counters = tuple(Option(value=key, label=it.name) for key, it in rules.counters.items())
        return (
            Control(id="counter", label="Counter", kind="choice", options=counters, required=True),
            Control(id="by", label="How many", kind="number", default=1, least=-MOST_COUNTED, most=MOST_COUNTED),
        )

    def carry_out(self, play: Play[Ruleset], call: Call[Ruleset]) -> None:
        key, by = call.options.text("counter"), call.options.whole("by")
        counter, has = play.rules.counters[key], counter_of(play.rules, play.table, call.side, key)
        if not by or has + by < 0 or (by > 0 and has + by > counter.most):
            raise not_now(f"{counter.name} is at {has}, and must change to a number from 0 to {counter.most}.")
        add_to_counter(play, call.side, key, by)


class CollectGains(OrderRule[Ruleset]):
    """For gains that are rolled in the battle's first phase, and for a later phase in which a counter was added."""

    id = "collect"
    name = "Collect points"
    help = "Takes what the side's counters gain in this phase."
    use = "ready"

    def offered(self, rules: Ruleset, table: Table, side: Side, stands: Sequence[Stand]) -> bool:
        return bool(gains_due(rules, table, side))

    def objections(self, table: Table, call: Call[Ruleset]) -> Iterator[str]:
        if not gains_due(call.rules, table, call.side):
            yield objection("already_done", "There are no points to collect now.")

    def carry_out(self, play: Play[Ruleset], call: Call[Ruleset]) -> None:
        for side in SIDES:
            collect_gains(play, side)


class SideCounters(Mechanic[Ruleset]):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__(rules)
        self.orders = (ChangeCounter(), CollectGains()) if rules.counters else ()

    def phase_begins(self, play: Play[Ruleset], phase: Phase) -> None:
        for side in SIDES if self.rules.counters else ():
            collect_gains(play, side)

    def phase_ends(self, play: Play[Ruleset], phase: Phase) -> None:
        """Points that nobody collected in the battle's first phase are not lost."""
        if _is_first_phase(self.rules, play.table):
            self.phase_begins(play, phase)
