"""The rolls to wound and the three saves, in order, for a whole unit at once."""

import operator
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import cycle
from typing import Any, NamedTuple

from app.battle.engine.play import Play
from app.battle.model.pieces.stand import Stand
from app.core.english import counted
from app.rules.systems.advanced_40k.damage.blows import UNHARMED, Blows, Harm, Volley, through
from app.rules.systems.advanced_40k.damage.cover import Shelter
from app.rules.systems.advanced_40k.numbers import Numbers
from app.rules.systems.advanced_40k.troops import FIELD_DOWN, has, majority, stats

# Unsaved wounds, those among them that kill outright, and whether a shadow field failed.
Toll = tuple[int, int, bool]
_NO_TOLL: Toll = (0, 0, False)


class Guard(NamedTuple):
    """Models with the same guard are alike to a wound, so their owner may choose among them."""

    save: int
    invulnerable: int
    wounds: int
    # The id of a model whose shadow field still holds. Each field fails by itself, so no two such models are alike.
    shadow_field: str


def guard_of(rules: Numbers, stand: Stand, harm: Harm = UNHARMED) -> Guard:
    own, field = stats(rules, stand), has(stand, "shadow-field")
    down = field and (harm.field_down or FIELD_DOWN in stand.status)
    return Guard(own.save, 0 if down else own.invulnerable, own.wounds, stand.id if field and not down else "")


class Alike(NamedTuple):
    guard: Guard
    models: Sequence[Stand]
    wounds: int

    def plus(self, toll: Toll, more: Toll) -> Toll:
        return min(toll[0] + more[0], self.wounds), min(toll[1] + more[1], len(self.models)), toll[2] or more[2]


class Saves:
    """The rolls to wound and to save of one unit. Its groups come commonest first.

    Tolls are given for the `followed` groups alone. A real attack follows them all, and the odds one at a time.
    """

    def __init__(
        self, play: Play, rules: Numbers, groups: Sequence[Alike], shelter: Shelter | None, followed: Sequence[int]
    ) -> None:
        self.play, self.rules, self.groups, self.shelter, self.followed = play, rules, groups, shelter, followed
        self.models = [stand for group in groups for stand in group.models]
        self.toughness = majority(stats(rules, stand).toughness for stand in self.models)
        self._own = [groups[i] for i in followed]
        self._none = (_NO_TOLL,) * len(followed)
        self._shares: list[tuple[int, ...]] = [(0,) * len(followed)]
        self._dealing = cycle([i for i, group in enumerate(groups) for _ in group.models])
        self._weighed: dict[Hashable, Any] = {}
        self._handfuls: dict[Hashable, Any] = {}

    def tolls(self, volleys: Sequence[Volley]) -> tuple[Toll, ...]:
        if self.play.edition > 1 and any(group.guard.shadow_field for group in self._own):
            # Once a field fails, later wounds fare differently, so the handfuls cannot be weighed apart.
            return self.play.in_turn(self._none, [partial(self._add_volley, it) for it in volleys])
        return self._total([partial(self._volley_tolls, it) for it in volleys])

    def share_wounds(self, blows: Blows) -> tuple[int, ...]:
        """Rolls to hit and to wound, and deals the wounds round the unit. Gives each followed group's share."""
        wounds = through(self.play, blows, partial(self._wound, blows), operator.add, 0, self._handfuls)
        while len(self._shares) <= wounds:
            dealt = next(self._dealing)
            self._shares.append(
                tuple(had + (i == dealt) for i, had in zip(self.followed, self._shares[-1], strict=True))
            )
        return self._shares[wounds]

    def group_toll(self, group: int, volley: tuple[Blows, ...], shares: tuple[int, ...]) -> Toll:
        """One group's saves against its share of the wounds of each handful."""

        def add(blows: Blows, wounds: int, toll: Toll) -> Toll:
            return self.groups[group].plus(toll, self._save_group(_kind(blows), group, toll[2], wounds))

        steps = [partial(add, *it) for it in zip(volley, shares, strict=True)]
        return self.play.recalled(self._weighed, (group, volley, shares), partial(self.play.in_turn, _NO_TOLL, steps))

    def _total(self, steps: Sequence[Callable[[], tuple[Toll, ...]]]) -> tuple[Toll, ...]:
        return steps[0]() if len(steps) == 1 else self.play.combined(steps, self._plus, self._none)

    def _plus(self, tolls: tuple[Toll, ...], more: tuple[Toll, ...]) -> tuple[Toll, ...]:
        return tuple(map(Alike.plus, self._own, tolls, more))

    def _volley_tolls(self, volley: Volley) -> tuple[Toll, ...]:
        return self._total(
            [partial(self.play.recalled, self._weighed, it, partial(self._tolls, it)) for it in volley()]
        )

    def _tolls(self, blows: Blows) -> tuple[Toll, ...]:
        play = self.play
        if len(self.groups) == 1:
            step = partial(self._wound_and_save, blows)
            return (through(play, blows, step, self.groups[0].plus, _NO_TOLL, self._handfuls),)
        return self._tolls_by_group(blows, (False,) * len(self.followed))

    def _add_volley(self, volley: Volley, tolls: tuple[Toll, ...]) -> tuple[Toll, ...]:
        return self.play.in_turn(tolls, [partial(self._add_tolls, it) for it in volley()])

    def _add_tolls(self, blows: Blows, tolls: tuple[Toll, ...]) -> tuple[Toll, ...]:
        down = tuple(toll[2] for toll in tolls)
        more = self.play.recalled(self._weighed, (blows, down), partial(self._tolls_by_group, blows, down))
        return self._plus(tolls, more)

    def _tolls_by_group(self, blows: Blows, down: tuple[bool, ...]) -> tuple[Toll, ...]:
        """`down` says of each group whether its shadow field has failed earlier in the volley."""
        kind = _kind(blows)
        saved = self._handfuls.setdefault(("saved", kind, down), {})
        return self.play.followed(partial(self.share_wounds, blows), partial(self._save_mixed, kind, down), saved)

    def _save_mixed(self, blows: Blows, down: tuple[bool, ...], shares: tuple[int, ...]) -> tuple[Toll, ...]:
        return tuple(map(partial(self._save_group, blows), self.followed, down, shares))

    def _save_group(self, blows: Blows, group: int, down: bool, wounds: int) -> Toll:
        play, own = self.play, self.groups[group]

        def handful(name: str, step: Callable[[int], Toll], count: int) -> Toll:
            return play.pooled(count, step, own.plus, _NO_TOLL, self._handfuls.setdefault((name, blows, group), []))

        if not own.guard.shadow_field or play.edition == 1:
            return handful("saves", partial(self._save, blows, group), wounds)

        def past_cover(count: int) -> Toll:
            left = count if down else self._past_field(blows, own, count)
            fails = left > 0 and blows.invulnerable and bool(self.rules.saves.need(own.guard.invulnerable))
            return own.plus((0, 0, fails), handful("armour", partial(self._past_armour, blows, own), left))

        weighed = self._handfuls.setdefault(("field", blows, group, down), {})
        return play.followed(partial(self._past_cover, blows, own, wounds), past_cover, weighed)

    def _wound_and_save(self, blows: Blows, hits: int) -> Toll:
        key = ("hits", blows._replace(hits=hits, dice=0, to_hit=None))
        return self.play.recalled(self._weighed, key, lambda: self._save(blows, 0, self._wound(blows, hits)))

    def _wound(self, blows: Blows, hits: int) -> int:
        need = blows.wounds_on or self.rules.wound.need(blows.strength, self.toughness)
        against = "" if blows.wounds_on else f", S{blows.strength} against T{self.toughness}"
        label = f"{blows.name}: to wound{against}"
        if need is None and hits:
            self.play.note(f"{blows.name} cannot wound{against}.", _alone(self.models))
        if need is None or need <= 1:
            return 0 if need is None else hits
        return self.play.successes(label, hits, need, stand=_alone(self.models), says=lambda it: counted(it, "wound"))

    def _save(self, blows: Blows, group: int, wounds: int) -> Toll:
        own = self.groups[group]
        wounds = self._past_cover(blows, own, wounds)
        if blows.invulnerable and (need := self.rules.saves.need(own.guard.invulnerable)):
            wounds -= self._saved("Invulnerable save", wounds, need, own.models)
            # Only edition 1 rolls a shadow field here, for all the wounds together.
            if own.guard.shadow_field and wounds:
                return own.plus((0, 0, True), self._past_armour(blows, own, wounds))
        return self._past_armour(blows, own, wounds)

    def _past_cover(self, blows: Blows, own: Alike, wounds: int) -> int:
        if self.shelter and blows.cover:
            need = self.shelter.need
            wounds -= self._saved("Cover save", wounds, need, own.models)
            wounds -= self._saved("Cover save, rolled again", wounds * self.shelter.again, need, own.models)
        return wounds

    def _past_field(self, blows: Blows, own: Alike, wounds: int) -> int:
        """A shadow field is rolled for one wound at a time, and saves none after its first failure."""
        if blows.invulnerable and (need := self.rules.saves.need(own.guard.invulnerable)):
            words = ("the shadow field fails", "saved")
            while wounds and self.play.successes(
                "Invulnerable save", 1, need, stand=own.models[0], says=words.__getitem__, purpose="save"
            ):
                wounds -= 1
        return wounds

    def _past_armour(self, blows: Blows, own: Alike, wounds: int) -> Toll:
        (guard, models, _), table = own, self.rules.saves
        if need := table.need(guard.save, blows.penalty):
            label = f"Armour save, {guard.save}+ at −{blows.penalty}" if blows.penalty else "Armour save"
            wounds -= self._saved(label, wounds, need, models)
        elif guard.save and wounds and guard.save <= table.worst:
            self.play.note(f"No armour save: {guard.save}+ at −{blows.penalty}.", _alone(models))
        if guard.wounds > 1 and not blows.wounds_on and blows.strength >= self.rules.shooting.outright * self.toughness:
            return 0, wounds, False
        return wounds, 0, False

    def _saved(self, label: str, dice: int, need: int, models: Sequence[Stand]) -> int:
        return self.play.successes(
            label,
            dice,
            need,
            stand=_alone(models),
            says=lambda it: f"{it or 'none'} saved",
            purpose="save",
            owner=models[0].side,
        )


def _kind(blows: Blows) -> Blows:
    """All that a save depends on."""
    return blows._replace(hits=0, dice=0, to_hit=None)


def _alone(models: Sequence[Stand]) -> Stand | None:
    return models[0] if len(models) == 1 else None
