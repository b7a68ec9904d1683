"""The settings that every system has. Each switches on a shared mechanic, and is off unless a battle asks for it.

`Rulebook` adds any that a system's own list lacks, so the rules stored with an older battle have them too. A mechanic
asks `rules.chosen(table).flag(ID)`. Its numbers are a field of `Ruleset` with a default, as `mines` is.
"""

from pydantic import JsonValue

from app.rules.core.sheet import Control

SHARED_SETTINGS = (
    Control(
        id="terrain_effects",
        label="Terrain effects",
        kind="flag",
        default=False,
        help="Ground costs movement, may be impassable or dangerous, and woods limit sight.",
    ),
    Control(
        id="coherency",
        label="Unit coherency",
        kind="flag",
        default=False,
        help="Warns of a move that leaves a unit's stands too far apart.",
    ),
    Control(
        id="unit_morale",
        label="Unit morale (house rule)",
        kind="flag",
        default=False,
        help="A unit that takes losses or is pinned may fall back or rout, and must then rally.",
    ),
    Control(
        id="opportunity_fire",
        label="Opportunity fire (house rule)",
        kind="flag",
        default=False,
        help="A unit with a direct-fire weapon may hold its fire, to interrupt an enemy's move.",
    ),
)

# What the battles that the home page starts have, unless their scenario or the player says otherwise.
HOME_SETTINGS: dict[str, JsonValue] = {"terrain_effects": True}
# They have these too, in a system that has weapons and no such rule of its own.
COMBAT_SETTINGS = ("unit_morale", "opportunity_fire")
