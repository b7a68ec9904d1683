"""What an active model can do besides attack, and how that changes its move."""

from collections.abc import Iterator, Sequence

from app.battle.engine.play import Play
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.core.messages import message, objection, stated
from app.rules.core.mechanic import Mechanic, StandMove
from app.rules.core.memory import TurnFlag, TurnTally
from app.rules.core.order import OrderRule
from app.rules.core.shot import Call
from app.rules.systems.trench_crusade import activation
from app.rules.systems.trench_crusade.numbers import Numbers
from app.rules.systems.trench_crusade.rolls import DOWN
from app.rules.systems.trench_crusade.weapons import FIRED_HEAVY

_DASHED = TurnFlag("dash")
_STOOD_UP = TurnFlag("stood")
_CHARGE_INCHES = TurnTally("charge_inches", "charge")


class _Action(OrderRule[Numbers]):
    stands = "stand"
    phases = ("activation",)

    def objections(self, table: Table, call: Call) -> Iterator[str]:
        (stand,) = call.stands
        yield from activation.objections(table, stand)
        if stand.memory.get(self.id) == table.clock.turn:
            yield objection("already_done", f"{stand.name} has already done that this turn.")

    def carry_out(self, play: Play[Numbers], call: Call[Numbers]) -> None:
        (stand,) = call.stands
        activation.activate(play, [stand])
        self.act(play, play.table.now(stand))

    def act(self, play: Play[Numbers], stand: Stand) -> None:
        raise NotImplementedError


class Dash(_Action):
    id = "dash"
    use = "hurry"
    name = "Dash"
    help = "A Success Roll for a second move. Failure ends the activation."

    def act(self, play: Play[Numbers], stand: Stand) -> None:
        rules = play.rules
        if rules.success_roll(play, stand, {}, "Dash") >= rules.success.need:
            _DASHED.set(play, stand)
            play.note(f"{stand.name} may move a second time.", stand)
        else:
            activation.finish(play, stand)


class Charge(_Action):
    id = "charge"
    use = "charge"
    name = "Charge"
    help = "Adds a die to the move. Then drag the model into melee."

    def act(self, play: Play[Numbers], stand: Stand) -> None:
        sides = play.rules.charge_die
        inches = play.total(
            "Charge",
            sides=sides,
            stand=stand,
            says=lambda inches: message("{} further", stated(inches)),
            purpose="move",
        )
        _CHARGE_INCHES.set(play, stand, inches)


class StandUp(_Action):
    id = "stand-up"
    use = "ready"
    name = "Stand up"
    help = "Moving does this too. Either way its move is cut for the turn."

    def offered(self, rules: Numbers, table: Table, side: Side, stands: Sequence[Stand]) -> bool:
        return any(DOWN in stand.status for stand in stands)

    def act(self, play: Play[Numbers], stand: Stand) -> None:
        _stand_up(play, stand)


class EndActivation(_Action):
    id = "end-activation"
    name = "End activation"
    help = "Hands the go to the opponent. A model that has done nothing passes."

    def act(self, play: Play[Numbers], stand: Stand) -> None:
        for each in [stand] if stand.hidden or activation.ACTIVE not in stand.status else activation.active(play.table):
            activation.finish(play, each)


class Actions(Mechanic[Numbers]):
    orders = (EndActivation(), Dash(), Charge(), StandUp())

    def after_move(self, play: Play, moved: Sequence[StandMove]) -> None:
        for before, _ in moved if play.phase.kind == "activation" else ():
            if (stand := play.table.now(before)).in_play:
                _stand_up(play, stand)

    def allowance(self, table: Table, stand: Stand, inches: float | None) -> float:
        move = (inches or 0) * (2 if _DASHED.get(table, stand) else 1) + _CHARGE_INCHES.get(table, stand)
        return move * (self.rules.down_move if DOWN in stand.status or _STOOD_UP.get(table, stand) else 1)

    def move_warnings(self, table: Table, stand: Stand, distance: float) -> Iterator[str]:
        if FIRED_HEAVY.get(table, stand):
            yield "It has fired a weapon that allows no moving and firing."


def _stand_up(play: Play, stand: Stand) -> None:
    if DOWN in stand.status:
        play.affect(stand, "stands up", clear=[DOWN])
        _STOOD_UP.set(play, stand)
