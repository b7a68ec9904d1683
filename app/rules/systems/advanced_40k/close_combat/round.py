"""The blows of one round of close combat. Those at the same initiative fall together.

The odds weigh the round once for each side. They then follow the other side's harm only as far as it decides who
strikes later, so that one side's ways are not multiplied by the other's. The last blows on a side are weighed once for
each group of like models, if it is very mixed.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import groupby, takewhile
from typing import Any, NamedTuple, TypeVar

from app.battle.engine.play import Play
from app.core.english import counted
from app.rules.systems.advanced_40k.close_combat.fighters import PISTOLS, Band, Fighter, parry_of
from app.rules.systems.advanced_40k.close_combat.mishaps import Mishaps, bystanders
from app.rules.systems.advanced_40k.damage.blows import UNHARMED, Blows, Faults, Harm, ToHit, roll_with_faults
from app.rules.systems.advanced_40k.damage.guns import Gun
from app.rules.systems.advanced_40k.damage.wounds import Harms, Kinds, Target, record
from app.rules.systems.advanced_40k.numbers import Numbers
from app.rules.systems.advanced_40k.troops import has

T = TypeVar("T")
# Pistols times defenders. Beyond this, over several initiatives, the shots that go wrong leave the odds too many ways.
_SMALL_FIGHT = 24
_FALLEN = Harm(end=1)
# The harm done so far to the attackers and to the defenders.
State = tuple[Harms, Harms]
# The same, with the pistol hits that have yet to land on each.
_Fray = tuple[State, tuple[tuple[Blows, ...], tuple[Blows, ...]]]
_Strike = Callable[[_Fray], _Fray]


class _Sketch(NamedTuple):
    """A side whose harm, after this initiative, matters only by how many of each kind stand. With none, not at all."""

    side: int
    kinds: Kinds
    # With no kinds, these are the last blows on the other side, and the harm of these models of it is all that matters.
    watched: tuple[int, ...] | None = None


class Round:
    def __init__(self, play: Play, rules: Numbers, bands: tuple[Band, Band], stances: tuple[str, str]) -> None:
        self.play, self.rules, self.bands, self.stances = play, rules, bands, stances
        self.fighters = [band.fighters(stance) for band, stance in zip(bands, stances, strict=True)]
        self.targets: list[Target] = []
        self._mishaps: list[Mishaps] = []
        for band, enemy, fighters in zip(bands, reversed(bands), self.fighters, strict=True):
            self.targets.append(Target(rules, band.table, band.models, bystanders(band, enemy, fighters)))
            self._mishaps.append(Mishaps(play, band, enemy, self.targets[-1]))
        self.models = [*self.targets[0].models, *self.targets[1].models]
        everyone = [it for side in self.fighters for it in side]
        self.order = sorted({it.initiative for it in everyone}, reverse=True)
        size = sum(bool(it.pistol) for it in everyone) * len(bands[1].models)
        self.mishaps = play.plays_out(
            weighable=len(self.order) == 1 or size <= _SMALL_FIGHT,
            assumes="Leaves out pistol shots that stray or overheat.",
        )
        self._planned: dict[Hashable, list[_Strike]] = {}
        self._weighed: dict[Hashable, Any] = {}

    def fight(self) -> None:
        play = self.play
        for band, stance in zip(self.bands, self.stances, strict=True):
            if (step := parry_of(stance)) is not None:
                play.note(f"{band.name} parries at initiative {step}.", band.models[0])
        parties = [
            (side, places)
            for side, it in enumerate(self.targets)
            for places in (it.by_guard() if it.is_mixed else [tuple(range(len(it.models)))])
        ]
        for together in play.simultaneous(*parties):
            followed = sorted((side, i) for side, places in together for i in places)
            models = [self.targets[side].models[i] for side, i in followed]
            play.fated(models, partial(self._harms, followed), partial(record, play, self.rules))

    def _harms(self, followed: Sequence[tuple[int, int]]) -> Harms:
        """Of the models with these sides and places."""
        play, start = self.play, (self.targets[0].unharmed, self.targets[1].unharmed)
        sides = frozenset(side for side, _ in followed)
        watched = tuple(i for _, i in followed) if self.targets[min(sides)].is_mixed else None
        sketches = play.once(
            lambda: [self._sketch(1 - min(sides), it) if len(sides) == 1 else None for it in self.order]
        )
        steps = list(zip(self.order, sketches, strict=True))
        early = [partial(self._step, *it) for it in takewhile(lambda it: not it[1] or it[1].kinds, steps)]
        last = [partial(self._step, at, it._replace(watched=watched)) for at, it in steps[len(early) :] if it]
        end = play.followed(
            partial(play.recalled, self._weighed, sides, partial(play.in_turn, start, early, self._show)),
            lambda state: play.in_turn(state, last),
            {},
        )
        return tuple(end[side][i] for side, i in followed)

    def _sketch(self, side: int, initiative: int) -> _Sketch | None:
        """None if the whole of its harm still matters."""
        own, enemy = ([it for it in self.fighters[each] if it.initiative < initiative] for each in (side, 1 - side))
        # A pistol can hurt its own side, and is not fired once the enemy are all down. The odds give defenders none.
        if self.stances[1] == PISTOLS or (self.mishaps and any(it.pistol for it in (*own, *enemy))):
            return None
        if own and any(it.initiative > min(each.initiative for each in own) for it in enemy):
            return None
        # Against a shadow field the order of the blows matters, so no model can stand in for another.
        ordered = any(has(it, "shadow-field") for it in self.bands[1 - side].models)
        kinds: dict[Hashable, list[int]] = {}
        for place, same in groupby(own, lambda it: it.place):
            blows = tuple(it._replace(place=place * ordered, pistol=None) for it in same)
            kinds.setdefault((blows, *(it.pistol.name for it in own if it.place == place and it.pistol)), []).append(
                place
            )
        return _Sketch(side, tuple(map(tuple, kinds.values())))

    def _show(self, state: State) -> None:
        for stand, harm in zip(self.models, (*state[0], *state[1]), strict=True):
            record(self.play, self.rules, stand, harm)

    def _step(self, initiative: int, sketch: _Sketch | None, state: State) -> State:
        standing = [set(target.standing(harms)) for target, harms in zip(self.targets, state, strict=True)]
        due = [
            [it for it in side if it.initiative == initiative and it.place in up and (it.attacks or it.pistol)]
            for side, up in zip(self.fighters, standing, strict=True)
        ]
        if not (all(standing) and any(due)):
            return state
        self.play.note(f"Initiative {initiative}:")
        key = (initiative, sketch, *(tuple(it.place for it in side) for side in due))
        if key not in self._planned:
            ours, theirs = (self._strikes(own, initiative, due[own], sketch) for own in (0, 1))
            # A sketch is made as soon as can be, for it leaves fewer ways to go on from.
            early = sketch and sketch.side == 0
            self._planned[key] = [*ours[:-1], *theirs, *ours[-1:]] if early else [*ours, *theirs]
        start: _Fray = (state, ((), ()))
        return self.play.in_turn(start, self._planned[key])[0]

    def _strikes(self, own: int, initiative: int, fighters: Sequence[Fighter], sketch: _Sketch | None) -> list[_Strike]:
        """One side's pistols, and then their hits and its blows together."""
        if not fighters:
            return []
        band, enemy = self.bands[own], self.bands[1 - own]
        parried = parry_of(self.stances[1 - own]) == initiative and enemy.can_parry(fighters)
        pistols: dict[tuple[str, int], tuple[Gun, list[int]]] = {}
        for it in fighters:
            if it.pistol:
                pistols.setdefault((it.pistol.name, it.ws), (it.pistol, []))[1].append(it.place)
        volley = tuple(band.blows(fighters, enemy, parried))
        if not self.mishaps:
            for (_, ws), (gun, at) in pistols.items():
                to_hit = ToHit(max(self.rules.hit.need(ws), 3 if gun.gets_hot else 2), gun.name, parried=parried)
                volley += (gun.blows(self.rules, band.origin)._replace(dice=len(at), to_hit=to_hit, cover=False),)
            pistols = {}
        ignored = sketch.side if sketch and not sketch.kinds else None
        return [
            *(
                partial(self._shoot, own, gun, ws, tuple(at), parried, ignored)
                for (_, ws), (gun, at) in pistols.items()
            ),
            partial(self._blows_of, own, volley, sketch),
        ]

    def _shoot(
        self,
        own: int,
        pistol: Gun,
        skill: int,
        places: tuple[int, ...],
        parried: bool,
        ignored: int | None,
        fray: _Fray,
    ) -> _Fray:
        (state, shots), band = fray, self.bands[own]

        def fire() -> tuple[tuple[Blows, ...], Harms]:
            faults = self._roll(band, pistol, skill, len(places), parried)
            counts = faults.hits and ignored != 1 - own
            landing = (pistol.blows(self.rules, band.origin)._replace(hits=faults.hits, cover=False),) if counts else ()
            if ignored == own:
                return landing, state[own]
            return landing, self._mishaps[own].suffer(pistol, places, faults, state[own])

        with self.play.acting(band.side):
            landing, harms = self.play.recalled(self._weighed, (own, places, parried, ignored, state[own]), fire)
        return _with(state, own, harms), _with(shots, 1 - own, shots[1 - own] + landing)

    def _blows_of(self, own: int, volley: tuple[Blows, ...], sketch: _Sketch | None, fray: _Fray) -> _Fray:
        with self.play.acting(self.bands[own].side):
            return self._land(1 - own, volley, sketch, fray)

    def _land(self, struck: int, volley: tuple[Blows, ...], sketch: _Sketch | None, fray: _Fray) -> _Fray:
        (state, shots), target = fray, self.targets[struck]
        volley, harms = volley + shots[struck], state[struck]

        def sketched(kinds: Kinds) -> Harms:
            counts = self.play.outcome(partial(target.fallen, self.play, volley, harms, kinds))
            fallen = {i for kind, count in zip(kinds, counts, strict=True) for i in kind[:count]}
            return tuple(_FALLEN if i in fallen else UNHARMED for i in range(len(harms)))

        if not sketch or sketch.side != struck:
            harms = target.suffer(self.play, volley, harms, watched=sketch.watched if sketch else None)
        elif sketch.kinds:
            harms = self.play.recalled(self._weighed, (sketch, volley, harms), partial(sketched, sketch.kinds))
        else:
            harms = target.unharmed
        return _with(state, struck, harms), _with(shots, struck, ())

    def _roll(self, band: Band, pistol: Gun, skill: int, count: int, parried: bool) -> Faults:
        label = f"{band.name}, {pistol.name.lower()}: {counted(count, 'shot')}"
        to_hit = ToHit(self.rules.hit.need(skill), label, parried=parried)
        roll = partial(roll_with_faults, self.play, to_hit=to_hit, low=2 if pistol.gets_hot else 1)
        return self.play.pooled(count, roll, Faults.plus, Faults(), self._weighed.setdefault(to_hit, []))


def _with(pair: tuple[T, T], side: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if side else (value, pair[1])
