"""A rule system, as a battle calls on it."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field, JsonValue

from app.battle.engine.play import Play
from app.battle.model.declaration import OrderDeclaration, ShotDeclaration
from app.battle.model.preview import FirePreview
from app.battle.model.prompt import Question
from app.battle.model.seats import Side
from app.battle.model.table import Table
from app.core.refusal import malformed
from app.core.values import Word
from app.rules import actions, menus
from app.rules.artillery.area import AreaFire
from app.rules.artillery.barrage import ObservedBarrage
from app.rules.artillery.chain_area import ChainArea
from app.rules.artillery.ranging import RangedFire
from app.rules.artillery.smoke import RangedSmoke
from app.rules.attacks.chain.weapons import ChainFire, ChainMelee, ChainWeapon
from app.rules.attacks.direct import DirectFire
from app.rules.attacks.melee import CloseCombat
from app.rules.attacks.mines import MINES
from app.rules.core.numbers.shared_settings import COMBAT_SETTINGS, HOME_SETTINGS
from app.rules.core.sheet import Control, Menu, Sheet
from app.rules.mechanics.fire_missions import FireMissions
from app.rules.mechanics.furniture.activation import Activations
from app.rules.mechanics.furniture.counters import SideCounters
from app.rules.mechanics.furniture.decks import Decks
from app.rules.mechanics.furniture.tokens import Tokens
from app.rules.mechanics.morale import UnitMorale
from app.rules.mechanics.moves.dangerous_ground import DangerousGround
from app.rules.mechanics.moves.move_limits import MoveLimits
from app.rules.mechanics.opportunity_fire import OpportunityFire
from app.rules.mechanics.planned_fire import PreRegisteredFire
from app.rules.mechanics.reinforcements import Reinforcements
from app.rules.mechanics.setting_up.deployment import AlternateDeployment
from app.rules.mechanics.setting_up.first_turn import FirstTurn
from app.rules.mechanics.shot_limits import ShotLimits
from app.rules.mechanics.status_expiry import StatusExpiry
from app.rules.mechanics.timed_events import TimedEvents
from app.rules.mechanics.units.close_combat.fight_turns import Fights
from app.rules.mechanics.units.joining import Joining
from app.rules.mechanics.units.spacing import Spacing
from app.rules.mechanics.units.split_fire import SplitFire
from app.rules.mechanics.units.triggers import TriggeredTests
from app.rules.mechanics.units.unit_orders import UnitOrders
from app.rules.ruleset import Ruleset

# Every system accepts these, so that house rules can add them to any.
CommonWeapon = (
    AreaFire
    | DirectFire
    | CloseCombat
    | ChainFire
    | ChainMelee
    | ChainArea
    | RangedFire
    | RangedSmoke
    | ObservedBarrage
)
BY_PROCEDURE = Field(discriminator="procedure")
_STAT_HELP = "Or its datasheet's."


class System(Ruleset):
    """A system declares `weapons` as a mapping to `CommonWeapon` and its own kinds, its numbers and its `mechanics`."""

    standard_mechanics = (
        AlternateDeployment,
        FirstTurn,
        Fights,
        SplitFire,
        UnitOrders,
        SideCounters,
        Activations,
        Decks,
        DangerousGround,
        Spacing,
        Joining,
        ShotLimits,
        MoveLimits,
        FireMissions,
        StatusExpiry,
        TimedEvents,
        PreRegisteredFire,
        Reinforcements,
    )
    last_mechanics = (UnitMorale, Tokens, TriggeredTests, OpportunityFire)

    @property
    def house_values(self) -> tuple[str, ...]:
        """The dotted paths in `house`, and those that are house values in every system."""
        return (*self.house, "mines", "ground", "unit_morale", "opportunity_fire")

    @property
    def datasheet_weapons(self) -> dict[str, ChainWeapon]:
        """Those that attack with whatever the stands' own datasheets list."""
        return {key: it for key, it in self.weapons.items() if isinstance(it, ChainWeapon) and it.datasheets}

    @property
    def stand_controls(self) -> tuple[Control, ...]:
        """What a stand's profile can give: the system's own fields, and each stat of a model."""
        own = {it.id for it in self.profile}
        stats = (
            Control(
                id=key,
                label=it.name,
                kind="number",
                default=None if it.by_keyword else it.default,
                whole=False,
                help=_STAT_HELP,
            )
            for key, it in self.stats.items()
            if it.of == "model" and key not in own
        )
        return (*self.profile, *stats)

    @property
    def home_settings(self) -> dict[str, JsonValue]:
        """What the home page's battles have, unless their scenario or the player says otherwise."""
        as_data = {"unit_morale": self.tests, "opportunity_fire": self.unit_orders}
        lacking = [it for it in COMBAT_SETTINGS if self.weapons and it not in self.has_own and not as_data[it]]
        return HOME_SETTINGS | dict.fromkeys(lacking, True)

    def fire(self, play: Play, declared: ShotDeclaration) -> None:
        actions.fire(self, play, declared)

    def request(self, play: Play, declared: ShotDeclaration) -> Question:
        return actions.request(self, play, declared)

    def preview(self, play: Play, declared: ShotDeclaration) -> FirePreview:
        return actions.preview(self, play, declared)

    def shot_odds(self, play: Play, declared: ShotDeclaration) -> FirePreview:
        return actions.shot_odds(self, play, declared)

    def order(self, play: Play, declared: OrderDeclaration) -> None:
        actions.order(self, play, declared)

    def preview_order(self, play: Play, declared: OrderDeclaration) -> FirePreview:
        return actions.preview_order(self, play, declared)

    def is_secret(self, weapon: str) -> bool:
        return self.weapon(weapon).secret

    def check_template_weapon(self, weapon: str) -> None:
        if weapon != MINES and not self.weapon(weapon).lingers:
            raise malformed(f"{self.weapon(weapon).name} cannot arm a template.")

    def procedure_of(self, weapon: str) -> str | None:
        return self.weapons[weapon].procedure if weapon in self.weapons else None

    def sheet(
        self, table: Table | None = None, side: Side | None = None, scenarios: Mapping[str, str] | None = None
    ) -> Sheet:
        return menus.sheet(self, table, side, scenarios)

    def menu(self, table: Table, side: Side, selected: Sequence[str] = ()) -> Menu:
        return menus.menu(self, table, side, selected)


class PlainSystem(System):
    """A system that is nothing but numbers."""

    weapons: Mapping[Word, Annotated[CommonWeapon, BY_PROCEDURE]] = Field(default_factory=dict)
