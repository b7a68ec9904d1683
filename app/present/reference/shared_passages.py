"""What the reference says of each shared setting, in a battle that has it on."""

from app.rules.core.rulebook import Passage

SHARED_PASSAGES = {
    "terrain_effects": Passage(
        title="Terrain effects",
        house=True,
        text="The terrain chart gives the going under the centre of a stand's base. An inch of fast going costs "
        '{ground.fast}", of rough {ground.rough}", and of difficult {ground.difficult}". Crossing an obstacle costs '
        '{ground.obstacle}" more. A move into impassable ground gets a warning, and costs as difficult. A bridge, a '
        "ford or a road carries a stand over water and marsh, and a road also cancels woods, hills and fields.\n\n"
        "Dangerous going costs as difficult, and a stand needs {ground.safe_on}+ on a d6 to get through it. One that "
        "fails stops there, bogged down for the rest of the turn and {ground.bogged_turns} more.\n\n"
        'Sight passes through {ground.sight_in_woods}" of wood in all, whether it looks in, out or through.',
    ),
    "coherency": Passage(
        title="Unit coherency",
        house=True,
        text='A move gets a warning if it leaves its unit in groups more than {ground.coherency}" apart.',
    ),
    "unit_morale": Passage(
        title="Unit morale",
        house=True,
        text="As a phase ends, a unit tests if it has lost {unit_morale.losses}% of its stands since it last tested, "
        "or if {unit_morale.pinned}% of them have just been pinned. It holds on 2d6 of {unit_morale.nerve} or less, at "
        "{unit_morale.weakened} under half strength, {unit_morale.cover} in cover and {unit_morale.leader} within "
        "{unit_morale.leader_range} inches of a leader.\n\n"
        "If it fails it is broken: it falls back {unit_morale.fall_back}d6 inches from the nearest enemy, and cannot "
        "move or attack. It routs, and is lost, if it fails by {unit_morale.rout} or is already broken.\n\n"
        "Once in each of its turns a broken unit may Rally, with the same test. If it passes it may move, but not "
        "attack until the next turn. If it fails it falls back again, or routs if it fails by {unit_morale.rout}.",
    ),
    "opportunity_fire": Passage(
        title="Opportunity fire",
        house=True,
        text="In its own turn a unit that has not fired may Hold fire. Until its next turn, each of its stands may "
        "then fire one direct-fire weapon at an enemy within {opportunity_fire.range} inches, at any point of that "
        "enemy's move from {opportunity_fire.grace} inches on. A unit that moves loses the shot.\n\n"
        "A hidden unit is asked in secret when the move is over, and fires at where it ended. Firing reveals it. "
        "A hidden mover draws no fire until it is seen.",
    ),
}
