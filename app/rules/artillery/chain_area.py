"""Area fire in which each stand under the template meets a chain."""

from typing import ClassVar, Literal, cast

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.model.preview import AttackNotes
from app.battle.model.table import Table
from app.core.identity_cache import Same
from app.core.values import Word
from app.rules.artillery.area import CalledOnceATurn
from app.rules.attacks.chain.harm import inflict
from app.rules.attacks.chain.model import ChainRules
from app.rules.attacks.chain.pool import AttackPool, Source, sources_of
from app.rules.attacks.chain.rolling import AttackHandful
from app.rules.attacks.chain.target import Target
from app.rules.attacks.chain.volley import core_sources
from app.rules.attacks.chain.weapons import OnChain, own_arm
from app.rules.attacks.strike import Hit
from app.rules.conditions.attack_effects import Skip
from app.rules.conditions.situation import Party, Situation
from app.rules.conditions.special_rules import Clause
from app.rules.conditions.statblock import HeldRule
from app.rules.core.shot import Shot


class ChainArea(OnChain, CalledOnceATurn):
    """Each stand is attacked by itself, as a unit of one. It may land after its firer has gone, so has no actor."""

    procedure: Literal["chain-area"] = "chain-area"
    skips: tuple[Word, ...] = Field((), max_length=8, description="Steps that are not rolled, such as the roll to hit")

    alike: ClassVar[bool] = False

    def attack(self, play: Play, hit: Hit) -> None:
        rules, table = cast("ChainRules", play.rules), play.table
        chain, reader = rules.attacks[self.chain], rules.reader
        arm = own_arm(Same(self), reader)
        skips = Source(Clause(effects=tuple(Skip(step=it) for it in self.skips)), HeldRule("", self.name))
        sources = [*core_sources(chain), *sources_of(reader, arm.rules, "acting"), skips]
        target = Target(chain, reader, Party(table, [hit.stand], reader.statblock), None)
        pool = AttackPool(chain, reader, target, Situation(table, None, arm=arm), hit.stand.name, sources, [hit.stand])
        inflict(play, [AttackHandful(play, pool)], whole_unit=False)

    def notes(self, table: Table, shot: Shot) -> AttackNotes:
        arm = own_arm(Same(self), cast("ChainRules", shot.rules).reader)
        left = ", ".join([*arm.by_hand, *arm.unreadable])
        return AttackNotes(by_hand=(f"{self.name}: {left}",) if left else ())
