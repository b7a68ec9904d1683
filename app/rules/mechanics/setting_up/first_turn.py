"""Once both sides have deployed, they roll off for the first turn of every round."""

from collections.abc import Iterator, Sequence

from app.battle.engine.play import Play
from app.battle.events.fire import RulesApplied
from app.battle.model.clock import Clock, Moment, Phase
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import SIDES, Side, enemy_of
from app.battle.model.table import Changes, Table
from app.core.messages import objection
from app.rules.core.mechanic import Mechanic
from app.rules.core.memory import Flag
from app.rules.ruleset import Ruleset

# Red keeps it for both sides.
_IS_DUE = Flag("first_turn_undecided")


def roll_off(play: Play, label: str) -> Side:
    lead = 0
    while not lead:
        red, blue = (play.total(f"{label}: {play.table.called(it).name}", purpose="contest", owner=it) for it in SIDES)
        lead = red - blue
    return "red" if lead > 0 else "blue"


def awaits_first_turn(table: Table) -> bool:
    return _IS_DUE.get(table, "red")


def call_for_first_turn(play: Play[Ruleset]) -> None:
    if play.rules.deployment.first_turn:
        _IS_DUE.set(play, "red", True)


class FirstTurn(Mechanic[Ruleset]):
    """The winner's phases are put first in the battle's own copy of the rules."""

    def to_act(self, table: Table) -> Sequence[Side] | None:
        return SIDES if awaits_first_turn(table) else None

    def end_go_label(self, table: Table, side: Side) -> str | None:
        return "Roll off" if awaits_first_turn(table) else None

    def hint(self, table: Table, side: Side) -> str | None:
        return "Both armies are deployed. Roll off for the first turn." if awaits_first_turn(table) else None

    def objections_to_acting(self, table: Table, stand: Stand) -> Iterator[str]:
        if awaits_first_turn(table):
            yield objection("phase", "The sides have yet to roll off for the first turn.")

    def phase_ends(self, play: Play[Ruleset], phase: Phase) -> None:
        if awaits_first_turn(play.table):
            _IS_DUE.set(play, "red", False)

    def end_activation(self, play: Play[Ruleset], side: Side) -> bool:
        if not awaits_first_turn(play.table):
            return False
        winner = roll_off(play, "First turn")
        _IS_DUE.set(play, "red", False)
        phases, rules = _led_by(winner, self.rules.phases), play.table.rules
        reordered = rules.replace(data=rules.data | {"phases": [it.model_dump(mode="json") for it in phases]})
        start = Moment(turn=1, phase=phases[0].id)
        changes = Changes(
            rules=None if phases == list(self.rules.phases) else reordered,
            clock=Clock(phase=start.phase, reached=start),
        )
        text = f"{play.table.called(winner).does('has')} the first turn of each round."
        play.emit(RulesApplied(changes=changes, text=text))
        return True


def _led_by(side: Side, phases: Sequence[Phase]) -> list[Phase]:
    """Each of its phases changes places with the enemy's matching one, if that came sooner."""
    own, others = ([i for i, it in enumerate(phases) if it.side == each] for each in (side, enemy_of(side)))
    led = list(phases)
    for mine, theirs in zip(own, others, strict=False):
        if theirs < mine:
            led[mine], led[theirs] = phases[theirs], phases[mine]
    return led
