"""A unit's fire, from the Leadership test for a second target to the casualties."""

import operator
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from app.battle.engine.play import Play
from app.battle.events.fire import ShotAimed
from app.battle.measure.coverage import catch
from app.battle.model.pieces.stand import Stand
from app.battle.model.table import Table
from app.battle.model.unit import centre, unit_name
from app.core.english import counted
from app.core.messages import message
from app.rules.attacks.strike import Strike, Under, land
from app.rules.attacks.wounding import leadership_test
from app.rules.core.shot import Shot
from app.rules.mechanics.unit_state import remember_all, set_status
from app.rules.systems.advanced_40k.damage.blows import Blows, Faults, ToHit, Volley, roll_to_hit, roll_with_faults
from app.rules.systems.advanced_40k.damage.wounds import Target
from app.rules.systems.advanced_40k.fire.declaring import Declaration, Firing, declare, primary_mark
from app.rules.systems.advanced_40k.fire.templates import blows_under, bombard, rings, with_centre
from app.rules.systems.advanced_40k.morale import take_pinning_test
from app.rules.systems.advanced_40k.numbers import Numbers
from app.rules.systems.advanced_40k.troops import (
    OVERWATCH,
    best_leadership,
    in_the_open,
    is_vehicle,
    squad,
    squads,
    unit_key,
)
from app.rules.systems.advanced_40k.wrecks import count_the_cost


class _Battery(NamedTuple):
    """Like guns that fire at one mark, and are rolled as one handful."""

    firings: Sequence[Firing]
    # Those whom it can hurt, by unit, and how they lie under its template if it has one.
    victims: Sequence[tuple[Target, Sequence[tuple[Stand, Under]]]]


def shoot(play: Play, rules: Numbers, shot: Shot, *, watching: bool = False) -> None:
    before = play.table
    declared = play.once(lambda: declare(rules, before, shot, watching=watching, chooses=play.edition > 1))
    play.for_the_record(lambda: _announce(play, rules, shot, declared, watching))
    batteries = play.once(lambda: list(_batteries(rules, play.table, declared.firings)))
    if second := [it.firer for it in declared.firings if it.secondary]:
        label, failed = f"Split fire: Leadership of {counted(len(second), 'model')}", "confused, they hold their fire"
        if not leadership_test(play, label, best_leadership(rules, second), None, "they fire", failed):
            batteries = [it for it in batteries if not it.firings[0].secondary]
    volleys: dict[Target, list[Volley]] = {}
    for battery in batteries:
        for target, blows in _hits(play, rules, battery):
            volleys.setdefault(target, []).append(blows)
    several = sum(not target.models[0].hidden for target in volleys) > 1
    for target, landing in volleys.items():
        _land(play, target, landing, named=several)
    for firing in (it for it in declared.firings if it.gun.pattern == "ordnance"):
        bombard(play, rules, firing)
    pins = any(it.gun.barrage for it in declared.firings)
    play.aftermath("Leaves out morale, pinning and explosions.", lambda: _after(play, rules, before, pins))


def _announce(play: Play, rules: Numbers, shot: Shot, declared: Declaration, watching: bool) -> None:
    firers = list({it.firer.id: it.firer for it in declared.firings}.values())
    play.reveal(*shot.firers)
    name = rules.weapons[shot.weapon].name if shot.weapon in rules.weapons else "weapons"
    guns = dict.fromkeys(it.gun.name for it in declared.firings)
    play.emit(
        ShotAimed(
            side=shot.side,
            weapon=shot.weapon,
            name=(", ".join(guns) or name)[:200],
            firer=(firers or shot.firers)[0].id,
            target=shot.target.id if shot.target else None,
            x=shot.aim[0],
            y=shot.aim[1],
            text=_headline(play.table, shot, declared) if len(declared.firings) > 1 else "",
        )
    )
    if declared.idle:
        others = len(declared.idle) - 1
        who = f"It and {counted(others, 'other')} do" if others else "It does"
        play.note(message("{} {} not fire.", declared.idle[0], who))
    if not watching:
        turn, mark = play.table.clock.turn, primary_mark(play.table, shot, declared)
        braced = {it.firer.id for it in declared.firings if it.gun.type in ("heavy", "rapid-fire")}
        remember_all(play, firers, lambda it: {"fired": turn, "fired at": mark, "braced": turn * (it.id in braced)})
    for unit in squads(play.table, map(play.table.now, firers)):
        set_status(play, unit, "" if watching else f"{unit_name(unit)} comes off overwatch", clear=[OVERWATCH])


def _headline(table: Table, shot: Shot, declared: Declaration) -> str:
    guns = Counter(it.gun.name.lower() for it in declared.firings)
    listed = ", ".join(counted(count, name) for name, count in guns.items())
    mark = f" on {unit_name(squad(table, table.now(shot.target)))}:" if shot.target else ""
    return f"{unit_name(shot.firers)} fires{mark} {listed}"


def _batteries(rules: Numbers, table: Table, firings: Sequence[Firing]) -> Iterator[_Battery]:
    alike: dict[Hashable, list[Firing]] = {}
    for it in (it for it in firings if it.gun.pattern != "ordnance"):
        mark = it.footprint if it.gun.pattern == "flame" else it.aim
        alike.setdefault((it.secondary, it.gun.name, mark, it.need, it.aimed), []).append(it)
    targets: dict[str, Target] = {}

    def target_of(stand: Stand) -> Target:
        """A hidden stand suffers by itself, where only its own side sees."""
        key = stand.id if stand.hidden else unit_key(stand)
        if key not in targets:
            targets[key] = Target(rules, table, [stand] if stand.hidden else squad(table, stand))
        return targets[key]

    for group in sorted(alike.values(), key=lambda group: group[0].secondary):
        first = group[0]
        victims: dict[Target, list[tuple[Stand, Under]]] = {}
        if first.footprint:
            for stand, under in catch(table, with_centre(first)):
                if first.gun.pattern != "flame" or stand.id != first.firer.id:
                    victims.setdefault(target_of(stand), []).append((stand, under))
        elif first.target:
            victims[target_of(table.now(first.target))] = []
        yield _Battery(group, list(victims.items()))


def _hits(play: Play, rules: Numbers, battery: _Battery) -> Iterator[tuple[Target, Volley]]:
    """Rolls at once the hits that bear on more than their target, and leaves the rest to be rolled with the wounds."""
    first, dice = battery.firings[0], sum(it.shots for it in battery.firings)
    gun, firers = first.gun, [it.firer for it in battery.firings]
    label = f"{gun.name}: {counted(dice, 'aimed shot' if first.aimed else 'shot')}"
    to_hit, blows = ToHit(first.need, label, first.aimed), gun.blows(rules, centre(firers))
    if gun.pattern == "shots" and not gun.gets_hot:
        yield from ((target, lambda: (blows._replace(dice=dice, to_hit=to_hit),)) for target, _ in battery.victims)
        return

    def roll() -> Faults:
        if gun.pattern == "flame":
            return Faults(dice)
        if gun.gets_hot:
            return play.pooled(dice, partial(roll_with_faults, play, to_hit=to_hit), Faults.plus, Faults())
        return Faults(play.pooled(dice, partial(roll_to_hit, play, to_hit=to_hit), operator.add, 0))

    hot = [it for it in firers if gun.gets_hot and not is_vehicle(it)]
    # A firer who is among the victims has a fate that rests on the hits and the 1s together.
    entangled = {it.id for it in hot} & {it.id for target, _ in battery.victims for it in target.models}
    rolled = roll() if entangled else None
    hits, ones = play.shared(lambda: rolled or roll(), lambda it: it.hits, lambda it: it.ones)
    if hot:
        _overheat(play, rules, hot, ones)
    if not play.may_be_any(hits):
        return
    if first.footprint:
        play.for_the_record(lambda: land(play, Strike(first.firer.side, first.aim, rings(first)), first.aim))

    def volley(each_hit: Sequence[Blows]) -> Sequence[Blows]:
        times = hits()
        return tuple(it._replace(hits=it.hits * times, dice=it.dice * times) for it in each_hit if times)

    for target, caught in battery.victims:
        yield target, partial(volley, blows_under(play, rules, first, caught) if caught else [blows._replace(hits=1)])


def _overheat(play: Play, rules: Numbers, firers: Sequence[Stand], ones: Callable[[], int]) -> None:
    def burns() -> Sequence[Blows]:
        if not (count := ones()):
            return ()
        play.note(f"{counted(count, 'shot')} overheated.", firers[0] if len(firers) == 1 else None)
        return (Blows("Overheating", 0, firers[0].point, hits=count, cover=False, wounds_on=1),)

    Target(rules, play.table, [play.table.now(it) for it in firers]).take_rolled(play, [burns])


def _land(play: Play, target: Target, volleys: Sequence[Volley], named: bool) -> None:
    first = target.models[0]
    if first.hidden:
        play.each([first], lambda stand: Target(target.rules, play.table, [stand]).take_rolled(play, volleys))
        return
    if named:
        play.note(f"Fire on {unit_name(target.models)}:", at=centre(target.models))
    if any(play.table.now(it).removed for it in target.models):
        if not (left := squad(play.table, first)):
            return
        target = Target(target.rules, play.table, left)
    target.take_rolled(play, volleys)


def _after(play: Play, rules: Numbers, before: Table, pins: bool) -> None:
    hurt = [it for it in in_the_open(before) if (now := play.table.now(it)).removed or now.counters != it.counters]
    count_the_cost(play, rules, before)
    for unit in squads(play.table, hurt) if pins else ():
        take_pinning_test(play, rules, unit)
