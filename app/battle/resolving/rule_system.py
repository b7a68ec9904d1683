"""What a battle asks of its rule system."""

from typing import Protocol

from app.battle.engine.play import BattleRules, Play
from app.battle.model.declaration import OrderDeclaration, ShotDeclaration
from app.battle.model.preview import FirePreview
from app.battle.model.prompt import Question
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.battle.movement.movement import Movement
from app.core.values import Profile


class TurnSequence(BattleRules, Protocol):
    def to_act(self, table: Table) -> tuple[Side, ...]:
        """Whose go it is by the turn sequence."""


class RuleSystem(TurnSequence, Protocol):
    def check_profile(self, profile: Profile) -> None:
        """Refuses a profile whose fields the system cannot use."""

    def check_template_weapon(self, weapon: str) -> None:
        """Refuses a weapon that cannot arm a template."""

    def procedure_of(self, weapon: str) -> str | None:
        """None if there is no such weapon."""

    def end_activation(self, play: Play, side: Side) -> bool:
        """Ends one of the side's goes within the phase, if the rules have those and it has one."""

    def is_secret(self, weapon: str) -> bool: ...

    def fire(self, play: Play, declared: ShotDeclaration) -> None: ...

    def request(self, play: Play, declared: ShotDeclaration) -> Question:
        """The shot put to the referee, or a refusal if it could not be made."""

    def preview(self, play: Play, declared: ShotDeclaration) -> FirePreview: ...

    def shot_odds(self, play: Play, declared: ShotDeclaration) -> FirePreview:
        """The preview's odds for each stand and side, and nothing else."""

    def order(self, play: Play, declared: OrderDeclaration) -> None: ...

    def preview_order(self, play: Play, declared: OrderDeclaration) -> FirePreview: ...

    def move(self, play: Play, movement: Movement) -> None:
        """Carries out a player's move, with whatever interrupts or follows it."""
