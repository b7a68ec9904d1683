"""The blows of one round of close combat. Those at the same initiative fall together."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from app.battle.play import Play
from app.rules.pooling import fated, in_turn, pooled, recalled
from app.rules.systems.advanced_40k.blows import Blows, Faults, ToHit, roll_with_faults
from app.rules.systems.advanced_40k.fighters import Band, Fighter, parry_of
from app.rules.systems.advanced_40k.guns import Gun
from app.rules.systems.advanced_40k.numbers import Numbers
from app.rules.systems.advanced_40k.troops import counted
from app.rules.systems.advanced_40k.wounds import Harms, record

# The harm done so far to the attackers and to the defenders.
State = tuple[Harms, Harms]
# The same, with the pistol hits that have yet to land.
_Fray = tuple[State, tuple[Blows, ...]]
_Strike = Callable[[_Fray], _Fray]


class Round:
    def __init__(self, play: Play, rules: Numbers, bands: tuple[Band, Band], stances: tuple[str, str]) -> None:
        self.play, self.rules, self.bands, self.stances = play, rules, bands, stances
        self.fighters = [band.fighters(stance) for band, stance in zip(bands, stances, strict=True)]
        self.models = [*bands[0].models, *bands[1].models]
        self._planned: dict[Hashable, list[_Strike]] = {}
        self._weighed: dict[Hashable, Any] = {}

    def fight(self) -> None:
        play = self.play
        for band, stance in zip(self.bands, self.stances, strict=True):
            if (step := parry_of(stance)) is not None:
                play.note(f"{band.name} parries at initiative {step}.", band.models[0])
        order = sorted({it.initiative for side in self.fighters for it in side}, reverse=True)
        start: State = (self.bands[0].target.unharmed, self.bands[1].target.unharmed)

        def all_steps() -> Harms:
            ours, theirs = in_turn(play, start, [partial(self._step, step) for step in order], self._show)
            return (*ours, *theirs)

        fated(play, self.models, all_steps, partial(record, play, self.rules))

    def _show(self, state: State) -> None:
        for stand, harm in zip(self.models, (*state[0], *state[1]), strict=True):
            record(self.play, self.rules, stand, harm)

    def _step(self, initiative: int, state: State) -> State:
        standing = [set(band.target.standing(harms)) for band, harms in zip(self.bands, state, strict=True)]
        due = [
            [it for it in side if it.initiative == initiative and it.place in up and (it.attacks or it.pistol)]
            for side, up in zip(self.fighters, standing, strict=True)
        ]
        if not (all(standing) and any(due)):
            return state
        self.play.note(f"Initiative {initiative}:")
        steps = [step for own in (0, 1) if due[own] for step in self._strikes(own, initiative, due[own])]
        start: _Fray = (state, ())
        return in_turn(self.play, start, steps, lambda _: None)[0]

    def _strikes(self, own: int, initiative: int, fighters: Sequence[Fighter]) -> list[_Strike]:
        """One side's pistols, and then their hits and its blows together."""
        key = (own, initiative, tuple(it.place for it in fighters))
        if key not in self._planned:
            band, enemy = self.bands[own], self.bands[1 - own]
            parried = parry_of(self.stances[1 - own]) == initiative and enemy.can_parry(fighters)
            pistols: dict[tuple[str, int], tuple[Gun, list[int]]] = {}
            for it in fighters:
                if it.pistol:
                    pistols.setdefault((it.pistol.name, it.ws), (it.pistol, []))[1].append(it.place)
            self._planned[key] = [
                *(partial(self._shoot, own, gun, ws, tuple(at), parried) for (_, ws), (gun, at) in pistols.items()),
                partial(self._land, 1 - own, tuple(band.blows(fighters, enemy, parried))),
            ]
        return self._planned[key]

    def _shoot(self, own: int, pistol: Gun, skill: int, places: tuple[int, ...], parried: bool, fray: _Fray) -> _Fray:
        (state, shots), band = fray, self.bands[own]
        fire = partial(self._fire, band, pistol, skill, places, parried, state[own])
        hits, harms = recalled(self.play, self._weighed, (own, places, parried, state[own]), fire)
        if hits:
            shots += (pistol.blows(self.rules, band.origin)._replace(hits=hits, cover=False),)
        return _with(state, own, harms), shots

    def _land(self, struck: int, volley: tuple[Blows, ...], fray: _Fray) -> _Fray:
        state, shots = fray
        return _with(state, struck, self.bands[struck].target.suffer(self.play, volley + shots, state[struck])), ()

    def _fire(
        self, band: Band, pistol: Gun, skill: int, places: tuple[int, ...], parried: bool, harms: Harms
    ) -> tuple[int, Harms]:
        """The pistols' hits on the enemy, and their own side's harm after the shots that went wrong."""
        play, rules = self.play, self.rules
        label = f"{band.name}, {pistol.name.lower()}: {counted(len(places), 'shot')}"
        to_hit = ToHit(rules.hit.need(skill), label, parried=parried)
        roll = partial(roll_with_faults, play, to_hit=to_hit, low=2 if pistol.gets_hot else 1)
        hits, ones, twos = pooled(play, len(places), roll, Faults.plus, Faults())
        burns, strays = (ones, twos) if pistol.gets_hot else (0, ones)
        if burns:
            play.note(f"{counted(burns, 'pistol')} overheated.")
            burn = Blows("Overheating", 0, band.origin, hits=burns, cover=False, wounds_on=1)
            harms = band.target.suffer(play, (burn,), harms, among=places)
        if strays:
            friends = band.friends_of(places, harms)
            play.note(f"{counted(strays, 'shot')} hit {'a friend' if friends else 'the firer'}.")
            stray = pistol.blows(rules, band.origin)._replace(name="Stray shot", hits=strays, cover=False)
            opponent = next(it.side for it in self.bands if it is not band)
            harms = band.target.suffer(play, (stray,), harms, among=friends or places, chooser=opponent)
        return hits, harms


def _with(state: State, side: int, harms: Harms) -> State:
    return (state[0], harms) if side else (harms, state[1])
