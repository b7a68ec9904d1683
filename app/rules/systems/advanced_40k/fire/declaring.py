"""Who fires what at whom. All of it is settled before the first roll."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from app.battle.measure.coverage import catch
from app.battle.measure.ranges import within
from app.battle.measure.sight import Place, distance, sees
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Footprint
from app.battle.model.table import Table
from app.core.messages import message, objection, reworded
from app.core.time_checks import check_time
from app.geometry.bearings import bearing
from app.geometry.outline import nearest_points, point_outline, touches
from app.geometry.shapes import Point
from app.rules.core.distance_text import out_of_range
from app.rules.core.shot import Shot
from app.rules.systems.advanced_40k.damage.guns import Gun, arms
from app.rules.systems.advanced_40k.numbers import Numbers
from app.rules.systems.advanced_40k.troops import (
    ENGAGED,
    has,
    has_moved,
    in_the_open,
    is_equipped,
    is_steady,
    is_vehicle,
    squad,
    stats,
    unit_key,
)

# The mark of a template that is laid over no enemy.
_GROUND = "ground"


class Firing(NamedTuple):
    """One gun of one model."""

    firer: Stand
    gun: Gun
    target: Stand | None
    aim: Point
    shots: int
    need: int
    aimed: bool
    # Whether it is at a unit's secondary target, and so waits on a Leadership test.
    secondary: bool

    @property
    def footprint(self) -> Footprint | None:
        if self.gun.shape is None or self.gun.pattern == "shots":
            return None
        facing = bearing(self.firer.point, self.aim)
        x, y = self.aim
        if self.gun.pattern == "flame":
            x, y = nearest_points(self.firer.outline, point_outline(self.aim))[0]
        return Footprint(shape=self.gun.shape, x=x, y=y, facing=facing)

    def mark(self, table: Table) -> str:
        """The unit that it is at. A template laid on a point is at the enemy under it who is nearest that point."""
        if self.target or not self.footprint:
            return unit_key(self.target) if self.target else _GROUND
        under = [it.stand for it in catch(table, [self.footprint])]
        enemies = [it for it in under if it.side != self.firer.side and not it.hidden]
        return unit_key(min(enemies, key=lambda it: distance(it, self.aim))) if enemies else _GROUND


class Declaration(NamedTuple):
    firings: tuple[Firing, ...]
    # Why each of the others does not fire.
    idle: tuple[str, ...]


def _chance(need: int | None) -> float:
    return min(max(7 - need, 0), 6) / 6 if need else 0


def declare(rules: Numbers, table: Table, shot: Shot, *, watching: bool = False, chooses: bool = True) -> Declaration:
    """Those who can, fire. If nobody can, everybody does, since the rules were then overridden.

    Without `chooses`, a model fires the first gun that it can and not the best, as in edition 1.
    """
    found = _Declaring(rules, table, shot, watching, chooses).declare(strict=True)
    return found if found.firings else _Declaring(rules, table, shot, watching, chooses).declare(strict=False)


def can_fire(rules: Numbers, table: Table, shot: Shot, *, watching: bool = False) -> Declaration:
    return _Declaring(rules, table, shot, watching).declare(strict=True)


def first_to_fire(rules: Numbers, table: Table, shot: Shot) -> Declaration:
    """As `can_fire`, but it stops at the first model that can."""
    return _Declaring(rules, table, shot, watching=False).declare(strict=True, whole=False)


def primary_mark(table: Table, shot: Shot, declared: Declaration) -> str | None:
    if shot.target:
        return unit_key(shot.target)
    return next((it.mark(table) for it in declared.firings if not it.target), None)


class _Declaring:
    def __init__(self, rules: Numbers, table: Table, shot: Shot, watching: bool, chooses: bool = True) -> None:
        self.chooses = chooses
        self.rules, self.table, self.shot, self.watching = rules, table, shot, watching
        self.named = shot.weapon if isinstance(rules.weapons.get(shot.weapon), Gun) else ""
        self.second, self.tracked = (table.stands.get(shot.options.text(key)) for key in ("secondary", "tracked"))
        self.split = self._split() if self.second else set()
        self._units: dict[str, list[Stand]] = {}

    def declare(self, *, strict: bool, whole: bool = True) -> Declaration:
        firings: list[Firing] = []
        idle: list[str] = []
        for firer in self.shot.firers:
            check_time()
            tried = list(self._tries(firer, strict))
            able = [it for it in tried if isinstance(it, Firing)]
            firings += able
            if able and not whole:
                break
            if not able:
                why = next(it for it in tried if isinstance(it, str))
                idle.append(reworded(why, message("{} {}.", firer.name, why)))
        return Declaration(tuple(firings), tuple(idle))

    def _split(self) -> set[str]:
        if named := self.shot.options.words("secondary_firers"):
            return set(named)
        firers = [it for it in self.shot.firers if not is_vehicle(it) and not self._tracks(it)]
        main = {it.id: next((key for key, _ in arms(self.rules, it)), "") for it in firers}
        common = [key for key, _ in Counter(main.values()).most_common(1)]
        return {key for key, gun in main.items() if gun not in common} or {it.id for it in firers[len(firers) // 2 :]}

    def _tracks(self, firer: Stand) -> bool:
        return self.tracked is not None and has(firer, "multi-tracker")

    def _tries(self, firer: Stand, strict: bool) -> Iterator[Firing | str]:
        """A vehicle fires every gun, and anyone else the best that it can."""
        guns = [it for it in arms(self.rules, firer, self.named) if it[0] == self.named or not self.named]
        guns = [it for it in guns if self.named or it[1].pattern != "ordnance"]
        if self.named and not guns and not strict and isinstance(gun := self.rules.weapons[self.named], Gun):
            guns = [(self.named, gun)]
        if strict and (reason := self._busy(firer)):
            yield reason
        elif not guns:
            yield "does not carry this weapon" if self.named and is_equipped(firer) else "has no weapon for this"
        elif is_vehicle(firer):
            keys = [key for key, _ in guns]
            wanted = self.shot.options.text("secondary_weapon")
            apart = keys.index(wanted) if self.second and wanted in keys else -1
            for i, (_, gun) in enumerate(guns):
                yield self._try(firer, gun, self.second if i == apart else self.shot.target, i == apart, strict)
        else:
            second = firer.id in self.split and not self._tracks(firer)
            target = self.tracked if self._tracks(firer) else self.second if second else self.shot.target
            if target and is_vehicle(target):
                guns.sort(key=lambda it: -it[1].strength)
            tried = [self._try(firer, gun, target, second, strict) for _, gun in guns]
            able = [it for it in tried if isinstance(it, Firing)]
            yield self._best(able) if able else tried[0]

    def _best(self, able: list[Firing]) -> Firing:
        """Against a vehicle the strongest comes first. A template that is listed first is the player's own choice."""
        first = able[0]
        if len(able) == 1 or not self.chooses or not first.target or is_vehicle(first.target) or first.gun.shape:
            return first
        return max(able, key=partial(self._expected_wounds, first.target))

    def _expected_wounds(self, target: Stand, firing: Firing) -> float:
        """Unsaved ones, leaving cover aside. It only ranks one model's guns."""
        rules, gun, victim = self.rules, firing.gun, stats(self.rules, target)
        hits = firing.shots * (1 if gun.pattern == "flame" else _chance(min(firing.need, 6)))
        if footprint := firing.footprint:
            hits *= sum(touches(footprint.outline, it.outline) for it in squad(self.table, target) if not it.hidden)
        armour = rules.saves.need(victim.save, rules.penetration.of_shot(gun.ap, gun.strength))
        field = None if gun.ignores_invulnerable else rules.saves.need(victim.invulnerable)
        unsaved = (1 - _chance(armour)) * (1 - _chance(field))
        harm = victim.wounds if gun.strength >= rules.shooting.outright * victim.toughness else 1
        return hits * _chance(rules.wound.need(gun.strength, victim.toughness)) * unsaved * harm

    def _busy(self, firer: Stand) -> str | None:
        if ENGAGED in firer.status:
            return objection("engaged", "is in close combat")
        for done in () if self.watching else ("fired", "ran"):
            if firer.memory.get(done) == self.table.clock.turn:
                return (
                    objection("already_done", "has already fired this turn")
                    if done == "fired"
                    else objection("moved", "ran instead of shooting")
                )
        return None

    def _try(self, firer: Stand, gun: Gun, target: Stand | None, second: bool, strict: bool) -> Firing | str:
        rules, moved, vehicle = self.rules, has_moved(self.table, firer), is_vehicle(firer)
        unsteady = moved and not is_steady(firer)
        reach, shots = gun.range, gun.shots
        if gun.on_the_move and moved:
            reach, shots = gun.on_the_move.range, gun.on_the_move.shots
        elif gun.type == "rapid-fire" and unsteady:
            reach = min(reach, rules.shooting.rapid_range)
        aim = target.point if target else self.shot.aim
        away = self._range(firer, gun, target or aim)
        if strict:
            if gun.type == "heavy" and unsteady:
                return objection("moved", "has moved, and its weapon is heavy")
            if away is None:
                return objection("sight", "cannot see the target")
            if why := out_of_range(away, gun.min_range, reach, " after moving" if reach < gun.range else ""):
                return why
        if gun.type == "rapid-fire" and away is not None and within(away, rules.shooting.rapid_range):
            shots *= 2
        skill = stats(rules, firer).bs - (rules.shooting.vehicle_split if second and vehicle else 0)
        aimed = self.shot.options.flag("aimed") and not (moved or vehicle or gun.type == "heavy")
        need = rules.hit.need(skill, rules.to_hit(firer))
        firing = Firing(firer, gun, target, aim, shots, need, aimed, second and not vehicle)
        if strict and (locked := self._covers_a_combat(firing)):
            return objection("engaged", f"would hit {locked.name}, which is in close combat")
        return (
            objection("friend", "would burn a friend")
            if strict and not self.named and self._burns_a_friend(firing)
            else firing
        )

    def _range(self, firer: Stand, gun: Gun, mark: Place) -> float | None:
        """To the nearest model of the target unit that it sees. A template is measured to where it is laid."""
        places: Sequence[Place] = [mark]
        if isinstance(mark, Stand) and gun.pattern == "shots":
            if mark.id not in self._units:
                self._units[mark.id] = squad(self.table, mark)
            places = sorted(self._units[mark.id], key=lambda it: math.dist(it.point, firer.point))
        seen = next((it for it in places if not gun.needs_sight or sees(self.table, firer, it)), None)
        return None if seen is None else distance(firer, seen)

    def _covers_a_combat(self, firing: Firing) -> Stand | None:
        """A target that is itself in close combat raises its own objection, to the whole shot."""
        footprint = firing.footprint
        if not footprint or (firing.target and ENGAGED in firing.target.status):
            return None
        locked = (it for it in in_the_open(self.table) if ENGAGED in it.status)
        return next((it for it in locked if touches(footprint.outline, it.outline)), None)

    def _burns_a_friend(self, firing: Firing) -> bool:
        if firing.gun.pattern != "flame" or not firing.footprint:
            return False
        flame, firer = firing.footprint.outline, firing.firer
        friends = [it for it in self.table.in_play(firer.side) if it.id != firer.id and not it.hidden]
        return any(touches(flame, it.outline) for it in friends)
