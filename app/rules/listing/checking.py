"""Checks a command against one seat's table, with no dice and no odds."""

from collections.abc import Iterator, Sequence

from app.battle.commands.fire import Fire, Order
from app.battle.commands.pieces.moves import Arrange, Move
from app.battle.engine.play import Play
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.core.messages import codes_of, objection
from app.core.refusal import Refusal
from app.rules.catalogue import rulebook
from app.rules.core.declarations import read_call, read_shot
from app.rules.core.sheet import Control
from app.rules.system import System

Checkable = Fire | Order | Move | Arrange


class Checker(Play[System]):
    """A `Play` that can only read. Make one for a table, and ask it about many commands."""

    def __init__(self, table: Table, side: Side, denied: Sequence[Fire] = ()) -> None:
        """`denied` holds the shots that the referee has refused. Any like them draws an objection."""
        self.seat = self.side = side
        self.rules, self.override = rulebook(table.rules), False
        self._table, self._denied = table, denied
        self._controls: dict[tuple[str, ...], Sequence[Control]] = {}

    @property
    def table(self) -> Table:
        return self._table

    @property
    def known(self) -> Table:
        return self._table

    def controls(self, weapon: str, firers: Sequence[Stand]) -> Sequence[Control]:
        key = (weapon, *(it.id for it in firers))
        if key not in self._controls:
            self._controls[key] = self.rules.weapons[weapon].controls(self.rules, self._table, self.side, firers)
        return self._controls[key]

    def accepts(self, command: Checkable) -> bool:
        return self.fault(command) is None

    def fault(self, command: Checkable) -> str | None:
        """The first refusal, objection or warning that the command would draw, if any."""
        self.check_time()
        try:
            return next(self._faults(command), None)
        except Refusal as refusal:
            return objection(refusal.code, refusal.message)

    def objection_codes(self, command: Checkable) -> tuple[str, ...]:
        """Of every objection that the command would draw. A refusal is raised."""
        return codes_of(tuple(self._faults(command)))

    def _faults(self, command: Checkable) -> Iterator[str]:
        rules, table = self.rules, self._table
        if isinstance(command, Fire):
            shot = read_shot(self, rules.weapon(command.weapon), command)
            yield from rules.objections(table, shot)
            if any(_same_request(command, it) for it in self._denied):
                yield objection("denied", "The referee has denied this.")
            if shot.firer:
                yield from rules.action_warnings(table, shot.firer, firing=True)
        elif isinstance(command, Order):
            order = rules.find_order(command.order)
            call = read_call(self, order, command)
            yield from rules.phase_objections(table, order.name, order.phases, call.side)
            yield from order.objections(table, call)
            yield from order.warnings(self, call)
            if call.stands:
                yield from rules.action_warnings(table, call.stands[0], firing=False)
        else:
            movement = command.movement(self)
            for journey in movement.journeys(movement.routes):
                yield from journey.warnings


def _same_request(one: Fire, other: Fire) -> bool:
    """Another point of aim, or another of the unit's stands in the lead, makes no new request."""
    shared = {one.firer, *one.firers} & {other.firer, *other.firers}
    return bool(shared) and (one.weapon, one.target) == (other.weapon, other.target)
