"""Places for a side's reserves to come on, and for its passengers to get out."""

import math
from collections.abc import Iterator, Sequence

from app.battle.commands.pieces.stands import Deploy, Placing
from app.battle.model.pieces.stand import Stand
from app.battle.model.scenario.script import Edge, Reinforcement
from app.battle.model.unit import by_unit, centre, unit_name
from app.battle.script.entry import (
    INWARDS,
    EntryZone,
    due_reinforcements,
    entry_places,
    entry_stretch,
    entry_zone,
    reinforcements,
    waiting,
)
from app.battle.victory.conditions import has_left
from app.geometry.bearings import offset
from app.geometry.outline import base_reach
from app.geometry.shapes import Point, Pose
from app.rules.core.weapon import is_time_for
from app.rules.listing.action import ListedAction
from app.rules.listing.checking import Checker
from app.rules.listing.surroundings import Surroundings
from app.rules.mechanics.setting_up.deployment import edge_of, is_setting_up, markers_left, undeployed, zone_of

# Between bases, in inches.
_GAP = 0.25
_RANK = 10
# In a deployment zone: the widest rank, which keeps a unit in coherency, and the parts into which the zone is divided.
_SHORT_RANK, _PLACES = 5, 8
# Where along its edge a unit may come on, as a share of the edge's length.
_ALONG = {"in the centre": 0.5, "on one flank": 0.2, "on the other flank": 0.8}


def deployments(checker: Checker, around: Surroundings) -> Iterator[ListedAction]:
    """They are listed when the side may move, or has its turn to deploy."""
    if is_setting_up(checker.rules, checker.table):
        yield from _in_zone(checker, around)
        return
    moving = any(phase.kind == "movement" for phase in checker.rules.phases)
    if moving and not is_time_for(["movement"], checker.phase, checker.side):
        return
    table = checker.table
    for item in due_reinforcements(checker.rules.phases, table, checker.side):
        yield from _arrivals(around, item)
    held = {stand.id for item in reinforcements(table, checker.side) for stand in waiting(table, item)}
    own = (it for it in table.stands.values() if it.side == checker.side)
    off_table = [it for it in own if not (it.in_play or it.removed or has_left(it))]
    for unit in by_unit(it for it in off_table if not it.aboard and it.id not in held):
        yield from _from_edge(around, unit, _home_edge(around), None)
    for unit in by_unit(it for it in off_table if it.aboard):
        carrier = table.stands.get(unit[0].aboard or "")
        # The passengers of a wreck may still get out.
        if carrier and not carrier.reserve and carrier.kind != "blind":
            behind = (carrier.facing + 180) % 360
            door = offset(carrier.point, behind, base_reach(carrier.base))
            yield from _deployment(around, unit, f"get out of {carrier.name}", door, behind)


def _in_zone(checker: Checker, around: Surroundings) -> Iterator[ListedAction]:
    """Along the front of the zone, or along its edge where that has no room."""
    table, side = checker.table, checker.side
    zone, edge = zone_of(checker.rules, table, side), edge_of(table, side)
    if edge is None or markers_left(table):
        return
    for unit in by_unit(undeployed(table, side)):
        pitch = 2 * max(base_reach(it.base) for it in unit) + _GAP
        for ahead in (max(zone.south - zone.north - pitch * math.ceil(len(unit) / _SHORT_RANK), 0), 0):
            starts = (
                offset(_on_edge(around, edge, it / _PLACES, None), INWARDS[edge], ahead) for it in range(1, _PLACES)
            )
            listed = [
                action
                for place, start in enumerate(starts, 1)
                for action in _deployment(
                    around, unit, f"deploy at place {place}", start, INWARDS[edge], zone, _SHORT_RANK
                )
            ]
            yield from listed
            if listed:
                break


def _arrivals(around: Surroundings, item: Reinforcement) -> Iterator[ListedAction]:
    """Where a unit does not fit its entry zone in the usual ranks, as much of the reinforcement as fits comes on."""
    table = around.table
    zone, listed = entry_zone(table, item), list[ListedAction]()
    for unit in by_unit(waiting(table, item)):
        listed += _from_edge(around, unit, item.edge, entry_stretch(table, item), zone)
    yield from listed
    if not listed and (places := entry_places(table, item)):
        placings = tuple(Placing(stand=key, **pose._asdict()) for key, pose in places.items())
        command = Deploy(type="deploy", stands=placings)
        yield ListedAction(label=f"{item.name}: come on", command=command, stands=tuple(places))


def _from_edge(
    around: Surroundings,
    unit: Sequence[Stand],
    edge: Edge,
    between: tuple[float, float] | None,
    zone: EntryZone | None = None,
) -> Iterator[ListedAction]:
    for words, share in _ALONG.items():
        start = _on_edge(around, edge, share, between)
        yield from _deployment(around, unit, f"come on {words}", start, INWARDS[edge], zone)


def _home_edge(around: Surroundings) -> Edge:
    """A side's own edge is the one behind it, as it faces the enemy. With nothing to go by, Red's is the bottom."""
    own, enemy = (centre(stands) if stands else around.middle for stands in (around.own, around.enemies))
    across, down = enemy[0] - own[0], enemy[1] - own[1]
    if abs(across) > abs(down):
        return "west" if across > 0 else "east"
    return "north" if down > 0 or (not down and around.side == "blue") else "south"


def _on_edge(around: Surroundings, edge: Edge, share: float, between: tuple[float, float] | None) -> Point:
    width, depth = around.table.setup.table.width, around.table.setup.table.depth
    first, last = between or (0, width if edge in ("north", "south") else depth)
    along = first + (last - first) * share
    return {"south": (along, depth), "west": (0, along), "north": (along, 0), "east": (width, along)}[edge]


def _deployment(
    around: Surroundings,
    unit: Sequence[Stand],
    words: str,
    start: Point,
    facing: float,
    zone: EntryZone | None = None,
    widest: int = _RANK,
) -> Iterator[ListedAction]:
    """In ranks, with the middle of the rear rank just ahead of `start`."""
    pitch, rank = 2 * max(base_reach(it.base) for it in unit) + _GAP, min(len(unit), widest)
    places = []
    for index, stand in enumerate(unit):
        ahead = offset(start, facing, (math.floor(index / rank) + 0.5) * pitch)
        x, y = offset(ahead, facing + 90, (index % rank - (rank - 1) / 2) * pitch)
        places.append((stand, Pose(round(x, 2), round(y, 2), facing)))
    if around.has_room(places) and (zone is None or all(zone.holds((pose.x, pose.y)) for _, pose in places)):
        placings = tuple(Placing(stand=stand.id, **pose._asdict()) for stand, pose in places)
        command = Deploy(type="deploy", stands=placings)
        yield ListedAction(label=f"{unit_name(unit)}: {words}", command=command, stands=tuple(it.id for it in unit))
