"""From what a unit has suffered to each model's fate, and putting that on the table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from app.battle.engine.play import Play
from app.battle.model.pieces.stand import Stand
from app.battle.model.prompt import Question
from app.battle.model.seats import Side, enemy_of
from app.battle.model.unit import unit_label
from app.core.english import counted
from app.rules.attacks.chain.pool import AttackPool
from app.rules.attacks.chain.rolling import AttackHandful
from app.rules.attacks.chain.rolls import total
from app.rules.attacks.chain.target import WOUNDS, Marks, Suffered, Target
from app.rules.conditions.attack_effects import Pick
from app.rules.conditions.situation import Situation


class Harm(NamedTuple):
    removed: bool = False
    wounds: int = 0
    status: tuple[str, ...] = ()
    counters: tuple[tuple[str, int], ...] = ()

    @property
    def gains(self) -> dict[str, int]:
        return dict(self.counters) | ({WOUNDS: self.wounds} if self.wounds else {})


_REMOVED = Harm(removed=True)


def inflict(play: Play, handfuls: Sequence[AttackHandful], *, whole_unit: bool = True) -> None:
    """Throws pools that have one target. The odds give the spread of losses of a `whole_unit`."""
    pools = [it.pool for it in handfuls]
    target = pools[0].target

    def step() -> tuple[Harm, ...]:
        state = play.handfuls(target.unhurt, handfuls)
        harms = _harms(play, pools[0], state)
        picks = any(it.by == "defender" for pool in pools for it, _ in pool.effects(Pick))
        if (picks or state.picks) and play.plays_out(weighable=False, assumes="Casualties fall in the usual order."):
            _let_players_pick(play, target, harms, state.picks, defender=picks)
        return tuple(harms)

    results = partial(play.unit_results, target.stands, step, _becomes)
    play.fated(target.stands, results if whole_unit else step, partial(_record, play))


def _harms(play: Play, pool: AttackPool, state: Suffered) -> list[Harm]:
    target, tokens = pool.target, Counter[str]()
    name = unit_label(target.members[0].stand)
    for token, amount in state.tokens if any(state.left) else ():
        if (count := total(play, f"{name}: {token}", amount)) > 0:
            tokens[token] = count
            play.note(f"{name}: {token} +{count}.", target.members[0].stand)
    unwounded = Harm(counters=tuple(tokens.items()))
    harms = [
        unwounded if left == had else unwounded._replace(wounds=had - left) if left else _REMOVED
        for had, left in zip(target.unhurt.left, state.left, strict=True)
    ]
    for place, marks in state.marks:
        counters = tokens + Counter(marks.counters)
        marked = harms[place]._replace(status=marks.status, counters=tuple(counters.items()))
        survives = state.left[place] and _holds(play, pool, place, marks, counters)
        harms[place] = marked._replace(status=(*marks.status, *_mishaps(play, pool, place))) if survives else _REMOVED
    return harms


def _mishaps(play: Play, pool: AttackPool, place: int) -> Iterator[str]:
    member = pool.target.members[place]
    at = Situation(member.party.table, member, member)
    for it in pool.chain.table.mishaps if pool.chain.table else ():
        if it.status in member.stand.status or not it.applies(at):
            continue
        if play.test(it.name, it.need, stand=member.stand, passed=it.status, failed="no effect"):
            yield it.status


def _holds(play: Play, pool: AttackPool, place: int, marks: Marks, gained: Counter[str]) -> bool:
    check, stand = pool.chain.table and pool.chain.table.check, pool.target.members[place].stand
    if not (check and marks.check):
        return True
    need = pool.number(check.most, None, place) - (gained + Counter(stand.counters))[check.less or ""]
    return play.test(check.name, need, check.dice, under=True, stand=stand, passed="holds", purpose="check")


def _let_players_pick(play: Play, target: Target, harms: list[Harm], picks: int, *, defender: bool) -> None:
    """Among models that would have fared alike, the fates are handed to those whom the players name."""
    groups: dict[object, list[int]] = {}
    for place, member in enumerate(target.members):
        alike = tuple(member.block.stats.items()), target.is_last[place], target.unhurt.left[place]
        groups.setdefault(alike, []).append(place)
    side = target.members[0].stand.side
    for places in groups.values():
        fates = sorted((harms[it] for it in places), key=lambda it: (not it.removed, -it.wounds))
        lost = fates.count(_REMOVED)
        if not 0 < lost < len(places):
            continue
        shot = _ask(play, enemy_of(side), target, places, min(picks, lost))
        rest = [it for it in places if it not in shot]
        given = _ask(play, side, target, rest, lost - len(shot) if defender else 0)
        picks -= len(shot)
        for place, fate in zip([*shot, *given, *(it for it in rest if it not in given)], fates, strict=True):
            harms[place] = fate


def _ask(play: Play, side: Side, target: Target, places: Sequence[int], count: int) -> list[int]:
    if not count:
        return []
    ids = {target.members[it].stand.id: it for it in places}
    text = f"Pick {counted(count, 'casualty', 'casualties')} from {unit_label(target.members[0].stand)}."
    question = Question(
        kind="stands",
        routine="casualties",
        text=text,
        stands=tuple(ids),
        least=count,
        most=count,
        default=[*ids][:count],
    )
    answer = play.ask(side, question)
    assert isinstance(answer, list)
    return [ids[str(it)] for it in answer]


def _record(play: Play, stand: Stand, harm: Harm) -> None:
    if harm == Harm() or not (stand.id in play.table.stands and play.table.now(stand).in_play):
        return
    words = [f"takes {counted(harm.wounds, 'wound')}"] * bool(harm.wounds) + [*harm.status]
    text = "removed" if harm.removed else " and ".join(words)
    play.affect(stand, text, remove=harm.removed, add=harm.status, counters=harm.gains)


def _becomes(stand: Stand, harm: Harm) -> Stand:
    counters = stand.counters | {name: stand.counters.get(name, 0) + more for name, more in harm.gains.items()}
    status = tuple(dict.fromkeys([*stand.status, *harm.status]))
    return stand.model_copy(update={"removed": harm.removed, "status": status, "counters": counters})
