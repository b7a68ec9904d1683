"""Hits on a unit: who falls, and the record of it."""

import math
import operator
from collections.abc import Container, Hashable, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Any, NamedTuple

from app.battle.engine.play import Play
from app.battle.model.pieces.stand import Stand
from app.battle.model.prompt import Question
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.model.unit import unit_name
from app.core.english import counted
from app.geometry.shapes import Point
from app.rules.attacks.casualties import allocate
from app.rules.systems.advanced_40k.damage.armour import batter, record_damage
from app.rules.systems.advanced_40k.damage.blows import UNHARMED, Blows, Harm, Volley
from app.rules.systems.advanced_40k.damage.cover import shelter_of
from app.rules.systems.advanced_40k.damage.saves import Alike, Guard, Saves, Toll, guard_of
from app.rules.systems.advanced_40k.numbers import Numbers
from app.rules.systems.advanced_40k.troops import FIELD_DOWN, gear, is_vehicle, stats, wounds_left

Harms = tuple[Harm, ...]
# The places of some of a unit's models, in sets whose members can stand in for each other.
Kinds = tuple[tuple[int, ...], ...]

_FEW_WAYS = 200


def record(play: Play, rules: Numbers, before: Stand, harm: Harm) -> None:
    """Brings the stand from how it was before the attack to how the harm leaves it, if it is not yet so."""
    if harm == UNHARMED:
        return
    if is_vehicle(before):
        record_damage(play, rules, before, harm)
        return
    now = play.table.now(before)
    more = before.counters.get("wounds", 0) + harm.wounds - now.counters.get("wounds", 0)
    if now.removed:
        return
    if harm.wounds >= wounds_left(rules, before):
        play.affect(now, "removed", remove=True)
    elif more:
        down = [FIELD_DOWN] * harm.field_down
        play.affect(now, f"loses {counted(more, 'wound')}", add=down, counters={"wounds": more})
    elif harm.field_down and FIELD_DOWN not in now.status:
        play.affect(now, "its shadow field fails", add=[FIELD_DOWN])


def choose_casualties(play: Play, chooser: Side, stands: Sequence[Stand], count: int) -> Sequence[str]:
    """`stands` are in the order suggested. Nobody is asked unless there is a choice."""
    ids = [stand.id for stand in stands]
    if not 0 < count < len(ids):
        return ids[:count]
    text = f"{unit_name(stands)}: choose {counted(count, 'casualty', 'casualties')}."
    question = Question(
        kind="stands",
        routine="casualties",
        text=text,
        default=[*ids[:count]],
        least=count,
        most=count,
        stands=tuple(ids),
    )
    answer = play.ask(chooser, question, assumes="The casualties suggested are taken.")
    return [str(key) for key in answer] if isinstance(answer, list) else []


class _Aim(NamedTuple):
    origin: Point
    harms: Harms
    # The places of those who can be hurt, and of those whose harm is wanted. None is the whole unit.
    among: tuple[int, ...] | None
    watched: tuple[int, ...] | None


class _Exposure(NamedTuple):
    """Those whom a volley can hurt, by their places in the unit, in the order suggested for casualties."""

    places: list[int]
    # Those of them who are not vehicles, commonest guard first.
    groups: list[tuple[Guard, list[int]]]
    # Whether each group is wholly unwounded.
    fresh: list[bool]
    saves: Saves


class Target:
    """A unit, or a vehicle, for the length of one attack. Harm is listed in the order of its models.

    Bystanders are listed last. They are not of the unit, and suffer only a volley that names them in `among`.
    """

    def __init__(self, rules: Numbers, table: Table, unit: Sequence[Stand], bystanders: Sequence[Stand] = ()) -> None:
        self.rules, self.models = rules, (*unit, *bystanders)
        self.shelter = shelter_of(rules, table, unit)
        self.unharmed: Harms = (UNHARMED,) * len(self.models)
        self._size = len(unit)
        self._left = [wounds_left(rules, stand) for stand in self.models]
        self._weighed: dict[Hashable, Any] = {}
        self._orders: dict[Point, list[int]] = {}
        self._exposures: dict[Hashable, _Exposure] = {}
        self._saves: dict[Hashable, Saves] = {}

    def standing(self, harms: Harms) -> list[int]:
        return [i for i in range(self._size) if self.is_up(i, harms)]

    def is_up(self, place: int, harms: Harms) -> bool:
        return harms[place].wounds < self._left[place] and not harms[place].end

    def by_guard(self) -> list[tuple[int, ...]]:
        """The places of the models that are alike to a wound. Each such group's odds can be weighed by itself."""
        groups: dict[Guard | None, list[int]] = {}
        for i, stand in enumerate(self.models):
            groups.setdefault(None if is_vehicle(stand) else guard_of(self.rules, stand), []).append(i)
        return [tuple(it) for it in groups.values()]

    @cached_property
    def is_mixed(self) -> bool:
        """Whether its groups can fare in so many ways together that it pays to weigh them apart in close combat."""
        return math.prod(1 + sum(self._left[i] for i in group) for group in self.by_guard()) > _FEW_WAYS

    def take(self, play: Play, volley: Sequence[Blows]) -> None:
        """The whole of an attack's effect, from the rolls to hit to the casualties."""
        self.take_rolled(play, [lambda: tuple(volley)])

    def take_rolled(self, play: Play, volleys: Sequence[Volley]) -> None:
        """As `take`, for volleys that rest on rolls shared with other units."""

        def step(places: tuple[int, ...]) -> Harms:
            for at, volley in enumerate(volleys):
                # Casualties are suggested by where the first blows come from.
                origin, first = play.peeked(volley, lambda blows: blows[0].origin if blows else None)
                if origin:
                    aim = _Aim(origin, self.unharmed, None, places)
                    after = self._suffer(play, [first, *volleys[at + 1 :]], aim, self.models[0].side)
                    return tuple(after[i] for i in places)
            return self.unharmed[: len(places)]

        for groups in play.simultaneous(*self.by_guard()):
            places = tuple(sorted(chain(*groups)))
            play.fated([self.models[i] for i in places], partial(step, places), partial(record, play, self.rules))

    def suffer(
        self,
        play: Play,
        volley: tuple[Blows, ...],
        harms: Harms,
        among: tuple[int, ...] | None = None,
        chooser: Side | None = None,
        watched: tuple[int, ...] | None = None,
    ) -> Harms:
        """The harm so far, with this volley's added, at least for those `watched`. It changes nothing on the table."""
        if not volley:
            return harms
        aim, handfuls = _Aim(volley[0].origin, harms, among, watched), [partial(tuple, [it]) for it in volley]
        step = partial(self._suffer, play, handfuls, aim, chooser or self.models[0].side)
        return play.recalled(self._weighed, (volley, aim), step)

    def fallen(self, play: Play, volley: tuple[Blows, ...], harms: Harms, kinds: Kinds) -> tuple[int, ...]:
        """For the odds: how many of each kind are down after the volley, which has far fewer ways than their harm."""

        def count(harms: Harms, among: Container[int] = range(len(self.models))) -> tuple[int, ...]:
            return tuple(sum(i in among and not self.is_up(i, harms) for i in kind) for kind in kinds)

        if not volley:
            return count(harms)
        watched = tuple(chain(*kinds))
        _, groups, _, saves = self._exposure(play, _Aim(volley[0].origin, harms, None, watched))
        if len(groups) < 2 or not self.is_mixed:
            return count(self.suffer(play, volley, harms))

        # All that the groups' losses depend on, besides their wounds.
        known = self._weighed.setdefault(("losses", volley[0].origin, harms, kinds), {})

        def losses(group: int, toll: Toll) -> tuple[int, ...]:
            (guard, members), after = groups[group], list(harms)
            self._deal(play, self.models[0].side, guard, members, toll, after)
            return count(tuple(after), members)

        def group_losses(group: int, shares: tuple[int, ...]) -> tuple[int, ...]:
            toll = partial(saves.group_toll, group, volley, shares)
            return play.followed(toll, partial(losses, group), known.setdefault(group, {}))

        def unit_losses(shares: tuple[tuple[int, ...], ...]) -> tuple[int, ...]:
            """Once their shares of the wounds are known, the groups fare apart."""
            cases = zip(saves.followed, zip(*shares, strict=True), strict=True)
            steps = [partial(play.recalled, known, (volley, it), partial(group_losses, *it)) for it in cases]
            return play.combined(steps, lambda some, more: tuple(map(operator.add, some, more)), before)

        def shares() -> tuple[tuple[int, ...], ...]:
            return tuple(play.recalled(self._weighed, (saves, it), partial(saves.share_wounds, it)) for it in volley)

        before = play.once(lambda: count(harms))
        return play.followed(shares, unit_losses, {})

    def _suffer(self, play: Play, volleys: Sequence[Volley], aim: _Aim, chooser: Side) -> Harms:
        places, groups, fresh, saves = self._exposure(play, aim)

        def deal(tolls: Sequence[Toll]) -> Harms:
            after = list(aim.harms)
            for group, toll in zip(saves.followed, tolls, strict=True):
                self._deal(play, chooser, *groups[group], toll, after)
            return tuple(after)

        def roll() -> tuple[Toll, ...]:
            return play.simplified(saves.tolls(volleys), lambda tolls: tuple(map(as_wounds, saves.followed, tolls)))

        def as_wounds(group: int, toll: Toll) -> Toll:
            """Among unwounded models, an outright death comes to the same as a model's wounds."""
            each, most = groups[group][0].wounds, len(groups[group][1])
            return (min(toll[0] + toll[1] * each, most * each), 0, toll[2]) if toll[1] and fresh[group] else toll

        if saves.followed:
            return play.followed(roll, deal, self._weighed.setdefault(("dealt", aim), {}))
        after = list(aim.harms)
        for i in () if groups else places[:1]:
            blows = [it for volley in volleys for it in volley()]
            after[i] = after[i].plus(batter(play, self.rules, self.models[i], self.shelter, blows))
        return tuple(after)

    def _exposure(self, play: Play, aim: _Aim) -> _Exposure:
        if aim not in self._exposures:
            self._exposures[aim] = self._expose(play, *aim)
        return self._exposures[aim]

    def _expose(
        self, play: Play, origin: Point, harms: Harms, among: tuple[int, ...] | None, watched: tuple[int, ...] | None
    ) -> _Exposure:
        exposed = range(self._size) if among is None else among
        places = [i for i in self.order(origin) if i in exposed and self.is_up(i, harms)]
        groups: dict[Guard, list[int]] = {}
        for i in places:
            if not is_vehicle(self.models[i]):
                groups.setdefault(guard_of(self.rules, self.models[i], harms[i]), []).append(i)
        ranked = sorted(groups.items(), key=lambda it: (-len(it[1]), it[0].wounds, -(it[0].save or 7)))
        alike = [
            Alike(guard, [self.models[i] for i in members], sum(self._left[i] - harms[i].wounds for i in members))
            for guard, members in ranked
        ]
        followed = tuple(at for at, (_, members) in enumerate(ranked) if watched is None or {*members} & {*watched})
        saves = Saves(play, self.rules, alike, self.shelter, followed)
        return _Exposure(
            places,
            ranked,
            [it.wounds == it.guard.wounds * len(it.models) for it in alike],
            play.simplified(saves, self._shared),
        )

    def _shared(self, saves: Saves) -> Saves:
        """The odds meet many sets of survivors that roll alike. With one guard, numbers only cap the toll."""
        if len(saves.groups) != 1 or not saves.followed:
            sizes = ((it.guard, len(it.models), it.wounds) for it in saves.groups)
            return self._saves.setdefault((saves.toughness, saves.followed, *sizes), saves)
        (own,) = saves.groups
        (known,) = self._saves.setdefault((saves.toughness, own.guard), saves).groups
        if known.wounds < own.wounds or len(known.models) < len(own.models):
            self._saves[saves.toughness, own.guard] = saves
        return self._saves[saves.toughness, own.guard]

    def order(self, origin: Point) -> list[int]:
        """The casualties suggested: cheap models before dear, common before rare, and far before near."""
        if origin not in self._orders:
            looks = [(stats(self.rules, it), gear(it), gear(it, "blades")) for it in self.models]
            worth = [
                (self.rules.traits(it).number("points"), -looks.count(look), -math.dist(it.point, origin))
                for it, look in zip(self.models, looks, strict=True)
            ]
            self._orders[origin] = sorted(range(len(worth)), key=worth.__getitem__)
        return self._orders[origin]

    def _deal(self, play: Play, chooser: Side, guard: Guard, members: list[int], toll: Toll, harms: list[Harm]) -> None:
        """Whole models fall: wounds finish the wounded first, and outright deaths take the unwounded first."""
        wounds, outright, field_down = toll
        left = {i: self._left[i] - harms[i].wounds for i in members}
        hurt = sorted((i for i in members if left[i] < guard.wounds), key=left.__getitem__)
        fresh = [i for i in members if left[i] == guard.wounds]
        spare = max(wounds - sum(left[i] for i in hurt), 0)
        count = min(outright + math.ceil(spare / guard.wounds), len(fresh))
        places = {self.models[i].id: i for i in fresh}
        chosen = [places[key] for key in choose_casualties(play, chooser, [self.models[i] for i in fresh], count)]
        slain = [*chosen, *reversed(hurt)][:outright]
        for i in slain:
            harms[i] = Harm(self._left[i])
        for i, taken in allocate(wounds, (i for i in [*hurt, *chosen] if i not in slain), left.__getitem__):
            harms[i] = harms[i].plus(Harm(taken))
        if field_down:
            harms[members[0]] = harms[members[0]].plus(Harm(field_down=True))
