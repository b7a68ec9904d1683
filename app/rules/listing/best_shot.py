"""The best shot that some stands have at one enemy."""

from collections.abc import Callable, Iterator, Sequence

from pydantic import Field

from app.battle.commands.fire import Fire
from app.battle.model.pieces.stand import Stand
from app.battle.model.preview import FirePreview, Preview
from app.battle.model.table import Table
from app.battle.resolving.go import to_act
from app.core.model import Model
from app.rules.listing.checking import Checker
from app.rules.listing.shots import firing_groups, ready_weapons, shot_at

# What a pin or a wound is worth, beside a stand removed.
_HURT = 0.3


class BestShot(Model):
    weapon: str = Field(description="Its name.")
    command: Fire
    removed: float = Field(description="The enemy stands that it should remove.")
    hurt: float = Field(description="The enemy stands that it should affect in some other way.")
    danger_close: bool
    has_odds: bool = Field(True, description="False if it has no exact odds, and both figures are 0 for that reason.")


def best_shot(
    table: Table, stands: Sequence[Stand], target: Stand, preview: Callable[[Fire], Preview]
) -> BestShot | None:
    """Each weapon is weighed with its default options. One that endangers friends is taken only if all do.

    One with too many dice for exact odds is taken to be the heaviest.
    """
    side = stands[0].side
    checker = Checker(table, side)
    if table.prompts or target.side == side or side not in to_act(checker.rules, table):
        return None
    weighed = []
    for command in _allowed(checker, [it for it in stands if it.side == side and it.in_play], target):
        shown = preview(command)
        assert isinstance(shown, FirePreview)
        risks = [risk for key, risk in shown.odds.items() if table.stands[key].side != side]
        weighed.append(
            BestShot(
                weapon=checker.rules.weapons[command.weapon].name,
                command=command,
                removed=sum(it["removed"] for it in risks),
                hurt=sum(max(1 - it["unhurt"] - it["removed"], 0) for it in risks),
                danger_close=shown.danger_close,
                has_odds=shown.has_odds,
            )
        )
    return max(
        weighed, key=lambda it: (not it.danger_close, not it.has_odds, it.removed + _HURT * it.hurt), default=None
    )


def _allowed(checker: Checker, stands: Sequence[Stand], target: Stand) -> Iterator[Fire]:
    for key, weapon in ready_weapons(checker):
        for firers in firing_groups(checker, key, stands) if weapon.firer != "none" else ():
            command = shot_at(checker, key, firers, (target.name, target), {}).command
            if isinstance(command, Fire) and checker.accepts(command):
                yield command
                break
