"""The shots that a unit holding its fire can take at a moving enemy."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from app.battle.engine.play import Play
from app.battle.measure.ranges import within
from app.battle.measure.sight import distance, sees
from app.battle.model.pieces.stand import Stand
from app.battle.model.prompt import Option, Question
from app.battle.model.seats import enemy_of
from app.battle.model.table import Table
from app.battle.model.unit import unit_name
from app.core.messages import codes_of
from app.core.time_checks import in_time
from app.rules.core.controls import read_options
from app.rules.core.shot import Shot
from app.rules.core.weapon import Weapon
from app.rules.odds.summary import odds_of
from app.rules.ruleset import Ruleset

# Only so many of the movers, the nearest first, are tried as the target.
_TARGETS = 6


def direct_weapons(rules: Ruleset, stand: Stand) -> dict[str, Weapon[Any]]:
    """Those that it carries and fires straight at a stand. No template or called fire is quick enough."""
    return {
        key: weapon
        for key, weapon in rules.weapons.items()
        if weapon.aim == "stand"
        and weapon.firer in ("stand", "unit")
        and not (weapon.melee or weapon.secret)
        and stand.kind != "blind"
        and weapon.carried_by(stand, key)
    }


def shoot_at(play: Play[Ruleset], unit: Sequence[Stand], targets: Sequence[Stand]) -> None:
    """Out of turn, each stand fires one weapon at them. They may be friends."""
    fired: set[str] = set()

    def left(stands: Sequence[Stand]) -> list[Stand]:
        return [now for now in map(play.table.now, stands) if now.in_play and now.id not in fired]

    with play.acting(unit[0].side, "attack"):
        while options := list(shots(play.rules, play.table, left(unit), left(targets))):
            shot = chosen(play, options)
            fired.update(it.id for it in shot.firers)
            take(play, shot)


def shots(rules: Ruleset, table: Table, watchers: Sequence[Stand], movers: Sequence[Stand]) -> Iterator[Shot[Ruleset]]:
    """One for each weapon that can be fired, at the nearest mover that it can be fired on."""
    reach = rules.opportunity_fire.range
    if table.setup.double_blind and table.setup.spotting_range is not None:
        reach = min(reach, table.setup.spotting_range)
    carriers: dict[str, list[Stand]] = {}
    for watcher in watchers:
        for key in () if rules.silenced_by(watcher) else direct_weapons(rules, watcher):
            carriers.setdefault(key, []).append(watcher)
    for key, stands in in_time(carriers.items()):
        weapon = rules.weapons[key]
        for group in [stands] if weapon.firer == "unit" else [[it] for it in stands]:
            nearest = sorted(movers, key=lambda it: math.dist(it.point, group[0].point))[:_TARGETS]
            tries = (_shot(rules, table, key, group, target, reach) for target in nearest)
            if shot := next(filter(None, tries), None):
                yield shot


def chosen(play: Play[Ruleset], options: Sequence[Shot[Ruleset]]) -> Shot[Ruleset]:
    """The next shot to take. The player is asked only if its stands could fire another weapon instead."""
    first, rules = options[0], play.rules
    firers = {it.id for it in first.firers}
    rivals = {it.weapon: it for it in reversed(options) if firers & {firer.id for firer in it.firers}}
    if len(rivals) == 1:
        return first
    known = _known_to(play.table, first)
    question = Question(
        kind="choice",
        routine="opportunity_fire",
        text=f"What does {unit_name(first.firers)} fire?",
        options=tuple(Option(value=key, label=rules.weapons[key].name) for key in reversed(rivals)),
        default=max(reversed(rivals), key=lambda key: _harm(known, rivals[key])),
    )
    return rivals[str(play.ask(first.side, question))]


def take(play: Play[Ruleset], shot: Shot[Ruleset]) -> None:
    """It does not count as the firers' shot of this turn, or whichever side moves second would lose one."""
    used = play.rules.weapons[shot.weapon].used
    before = {it.id: play.table.now(it).memory.get(used) for it in shot.firers}
    play.rules.attack(play, shot)
    for firer in filter(play.table.holds, shot.firers):
        play.remember(firer, **{used: before[firer.id]})


def _shot(
    rules: Ruleset, table: Table, key: str, group: Sequence[Stand], target: Stand, reach: float
) -> Shot[Ruleset] | None:
    weapon, side = rules.weapons[key], group[0].side
    reach = min(reach, weapon.range or reach)
    firers = tuple(it for it in group if within(distance(it, target), reach))
    if not any(sees(table, it, target) for it in firers):
        return None
    controls = weapon.controls(rules, table, side, firers)
    if any(it.required and it.default is None for it in controls):
        return None
    # The shot was paid for when the unit held its fire, whatever it has fired since the turn began.
    firers = tuple(it.model_copy(update={"memory": it.memory | {weapon.used: 0}}) for it in firers)
    options = read_options(controls, {}, table, side)
    shot = Shot(rules, key, side, firers, target.point, target, None, options, reaction=True)
    codes = codes_of(list(rules.objections(_known_to(table, shot), shot)))
    return None if any(code != "friend" for code in codes) else shot


def _known_to(table: Table, shot: Shot[Ruleset]) -> Table:
    """Without the enemy's hidden stands, which must not decide whether a shot is offered."""
    stands = {key: it for key, it in table.stands.items() if it.known_to(shot.side)}
    return table if len(stands) == len(table.stands) else table.model_copy(update={"stands": stands})


def _harm(table: Table, shot: Shot[Ruleset]) -> tuple[float, float]:
    """The stands that it should remove, and then those that it should hurt at all."""
    shown = odds_of(shot.rules, table, shot.side, lambda play: shot.rules.attack(play, shot))
    return shown.expected.get(enemy_of(shot.side), 0), sum(1 - it["unhurt"] for it in shown.odds.values())
