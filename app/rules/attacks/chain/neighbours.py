"""The other units that a template touches, when it is laid over its target."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from app.battle.engine.play import Play
from app.battle.model.pieces.stand import Stand
from app.battle.model.unit import by_unit, unit_label
from app.core.english import counted
from app.rules.attacks.casualties import in_harms_way
from app.rules.attacks.chain.harm import inflict
from app.rules.attacks.chain.pool import AttackPool, Source
from app.rules.attacks.chain.rolling import AttackHandful
from app.rules.attacks.chain.target import Target
from app.rules.attacks.chain.templates import best_spot
from app.rules.conditions.amounts import Amount
from app.rules.conditions.attack_effects import Burst, Skip
from app.rules.conditions.situation import Party
from app.rules.conditions.special_rules import Clause
from app.rules.conditions.statblock import HeldRule


def hit_neighbours(play: Play, thrown: Sequence[AttackHandful]) -> None:
    """Each takes the successes that placed the template, with no roll of its own for them."""
    for rolling in thrown:
        for step, touched in _neighbours(rolling.pool):
            play.aftermath(
                f"Leaves out that the template also touches {unit_label(touched[0])}.",
                partial(_hit, play, rolling, step, touched),
            )


def _neighbours(pool: AttackPool) -> Iterator[tuple[str, list[Stand]]]:
    for burst, rule in pool.effects(Burst)[:1]:
        spot = best_spot(pool.target.party, (pool.amount(burst.diameter, rule) or Amount()).mean)
        yield from ((burst.step, unit) for unit in by_unit(spot.neighbours))


def _hit(play: Play, rolling: AttackHandful, step: str, touched: Sequence[Stand]) -> None:
    pool, table = rolling.pool, play.table
    touched = [it for it in map(table.now, touched) if it.in_play]
    if not (touched and (dice := rolling.successes[step])):
        return
    play.note(f"{pool.name} also catches {counted(len(touched), 'model')} of {unit_label(touched[0])}.", touched[0])
    passed = [*takewhile(step.__ne__, (it.id for it in pool.chain.steps)), step]
    skips = Source(Clause(effects=tuple(Skip(step=it) for it in passed)), HeldRule("", pool.name))
    party = Party(table, in_harms_way(table, touched[0]), pool.reader.statblock)
    target, sources = Target(pool.chain, pool.reader, party, pool.bearers[0]), [*pool.sources, skips]
    splash = AttackPool(
        pool.chain, pool.reader, target, pool.at, pool.name, sources, pool.bearers, dice, (), len(touched)
    )
    inflict(play, [AttackHandful(play, splash)])
