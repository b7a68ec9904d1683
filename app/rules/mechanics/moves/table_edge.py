"""Keeping stands on the table when the rules move them."""

import math
from collections.abc import Sequence

from app.battle.model.pieces.stand import Stand
from app.battle.model.table import Table
from app.core.time_checks import check_time
from app.geometry.bearings import offset
from app.rules.mechanics.moves.forced_moves import until_clear

# A step this small across an edge is rounding, on a bearing that runs along it.
_ALONG = 1e-9
# How far back, in inches, each next place to stop is tried.
_STEP = 0.25


def room_ahead(table: Table, stands: Sequence[Stand], way: float) -> float:
    """How far the stands can go on a bearing before a base meets the table's edge."""
    size, (dx, dy) = table.setup.table, offset((0, 0), way, 1)
    room = math.inf
    for left, top, right, bottom in (stand.outline.bounds for stand in stands):
        for gap, step in ((left, -dx), (size.width - right, dx), (top, -dy), (size.depth - bottom, dy)):
            if step > _ALONG:
                room = min(room, max(gap, 0) / step)
    return room


def clear_on_table(table: Table, stands: Sequence[Stand], way: float, inches: float, others: Sequence[Stand]) -> float:
    """As `until_clear`, but they stop at the table's edge, or short of a stand that leaves no room beyond it."""
    room = room_ahead(table, stands, way)
    inches = min(inches, room)
    while inches > 0:
        check_time()
        if (clear := until_clear(stands, way, inches, others)) <= room:
            return clear
        inches -= _STEP
    return 0


def roomy_way(table: Table, stands: Sequence[Stand], way: float, inches: float) -> int:
    """The whole bearing nearest to `way` on which they can go so far, or else the one with the most room."""
    ways = [(round(way) + side * turn) % 360 for turn in range(0, 181, 5) for side in (1, -1)]
    return max(ways, key=lambda each: min(room_ahead(table, stands, each), inches))
