"""The basic modifiers to hit. Each function gives them by reason, for the label of the roll."""

from collections.abc import Mapping, Sequence

from app.battle.engine.play import Play
from app.battle.measure.ranges import TOLERANCE
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.movement.going import passage
from app.battle.movement.movement import Legs
from app.rules.core.mechanic import StandMove
from app.rules.core.sheet import Control
from app.rules.core.shot import Shot
from app.rules.systems.rogue_trader.tables import BasicModifiers, Tables

SIZE_AND_SPEED = "size_and_speed"
BY_HAND = Control(
    id="modifier",
    label="Modifier to hit",
    kind="number",
    default=0,
    least=-6,
    most=6,
    help="For what the table cannot see. Cover is already counted, and with their setting so are size and speed.",
)

_VEHICLES = ("vehicle", "tank")
_LARGE = (*_VEHICLES, "walker", "monster", "engine")
# In a stand's memory: the inches of its last move, if that was fast. `moved` is cleared before Red shoots at Blue.
_SPEED = "speed"
# In a stand's memory: how much of `moved` was the ground's cost, not distance.
_GROUND = "ground cost"


def _in_force(tables: Tables, table: Table) -> BasicModifiers:
    return tables.modifiers if table.rules.settings.get(SIZE_AND_SPEED) else BasicModifiers()


def of_firer(play: Play[Tables], shot: Shot, firer: Stand | None) -> dict[str, int]:
    driving = firer is not None and firer.kind in _VEHICLES and firer.moved > 0
    return {
        "moving vehicle": _in_force(play.rules, play.table).moving_vehicle * driving,
        "firer's state": play.rules.to_hit(firer) if firer else 0,
        "by hand": shot.options.whole(BY_HAND.id),
    }


def of_target(play: Play[Tables], target: Stand) -> dict[str, int]:
    """All but cover."""
    numbers, size = _in_force(play.rules, play.table), play.rules.traits(target).text("size")
    if size not in ("small", "normal", "large"):
        size = "large" if target.kind in _LARGE else "normal"
    remembered = target.memory.get(_SPEED)
    speed = max(_distance(target), remembered if isinstance(remembered, int | float) else 0)
    return {
        "large target": numbers.large * (size == "large"),
        "small target": numbers.small * (size == "small"),
        "fast target": numbers.fast * _steps(numbers, speed),
    }


def note_speeds(tables: Tables, play: Play, side: Side | None) -> None:
    """At the end of a movement phase."""
    numbers = _in_force(tables, play.table)
    for stand in play.table.in_play(side) if numbers.fast else ():
        play.remember(stand, **{_SPEED: _distance(stand) if _steps(numbers, _distance(stand)) else None})


def note_ground_cost(play: Play, moved: Sequence[StandMove]) -> None:
    for before, legs in moved:
        now = play.table.now(before)
        spent = now.moved - before.moved
        extra = before.moved - _distance(before) + (_extra(play.table, before, legs, spent) if spent else 0)
        if (round(extra, 6) or None) != now.memory.get(_GROUND):
            play.remember(now, **{_GROUND: round(extra, 6) or None})


def _extra(table: Table, stand: Stand, legs: Legs, spent: float) -> float:
    """A stand that was stopped on the way has paid only its share."""
    way = passage(table, stand, legs)
    return (way.cost - way.distance) * min(spent / way.cost, 1) if way.cost else 0


def _distance(stand: Stand) -> float:
    """Covered this turn."""
    extra = stand.memory.get(_GROUND)
    return stand.moved - extra if stand.moved and isinstance(extra, int | float) else stand.moved


def labelled(label: str, modifiers: Mapping[str, int]) -> str:
    reasons = ", ".join(f"{reason} {score:+}" for reason, score in modifiers.items() if score)
    return f"{label} ({reasons})" if reasons else label


def _steps(numbers: BasicModifiers, inches: float) -> int:
    return int(inches / numbers.fast_step + TOLERANCE)
