"""The union of all events."""

from typing import Annotated

from pydantic import Field

from app.battle.events.absence import StandingOrdersGiven, TimeCalled, TimeLimitOffered, TimeLimitSet, TimersSwitched
from app.battle.events.computer import AdviceAllowed, ComputerSeated, ReasonGiven
from app.battle.events.dice_and_chat import (
    DiceRolled,
    MessageSent,
    NonceAdded,
    PromptAnswered,
    PromptCancelled,
    PromptOpened,
)
from app.battle.events.fire import (
    ContactLost,
    MissionChanged,
    MissionEnded,
    MissionPlotted,
    RuleNoted,
    RulesApplied,
    RulesOverridden,
    SecretsRevealed,
    ShotAimed,
    ShotLanded,
    StandsGlimpsed,
)
from app.battle.events.house_rules import RulesChanged
from app.battle.events.moves import MoveResumed, StandsMoved, TemplateTriggered
from app.battle.events.report import BattleRenamed, NoteWritten, OddsWeighed
from app.battle.events.scenery import (
    MarkerEdited,
    MarkerPlaced,
    MarkerRemoved,
    TerrainAdded,
    TerrainEdited,
    TerrainRemoved,
)
from app.battle.events.script import (
    CommanderDone,
    DetachmentAssigned,
    DispatchDelivered,
    ReinforcementsReleased,
    ScriptEdited,
)
from app.battle.events.seating import SeatChanged, SidesNamed
from app.battle.events.stands import StandAffected, StandsAdded, StandsDeleted, StandsDeployed, StandsEdited
from app.battle.events.templates import (
    TemplateEdited,
    TemplateLifted,
    TemplatePlaced,
    TemplateRemoved,
    TemplateScattered,
)
from app.battle.events.turns import (
    ActionRedone,
    ActionUndone,
    BattleBegan,
    BattleFinished,
    BattleImported,
    BattleRewound,
    FinishOffered,
    GoEnded,
    PhaseBegan,
    RefereeRuled,
    ScoreSet,
    TableEdited,
    TableLaid,
)
from app.battle.events.victory import ScoreTallied, VictorySet

AnyEvent = Annotated[
    ActionRedone
    | ActionUndone
    | BattleBegan
    | BattleFinished
    | BattleImported
    | BattleRenamed
    | SidesNamed
    | BattleRewound
    | CommanderDone
    | AdviceAllowed
    | ComputerSeated
    | ContactLost
    | StandsGlimpsed
    | DetachmentAssigned
    | DiceRolled
    | DispatchDelivered
    | FinishOffered
    | GoEnded
    | MarkerEdited
    | MarkerPlaced
    | MarkerRemoved
    | MessageSent
    | MissionChanged
    | MissionEnded
    | MissionPlotted
    | MoveResumed
    | NonceAdded
    | NoteWritten
    | OddsWeighed
    | PhaseBegan
    | PromptAnswered
    | PromptCancelled
    | PromptOpened
    | ReasonGiven
    | RefereeRuled
    | ReinforcementsReleased
    | RuleNoted
    | RulesApplied
    | RulesChanged
    | RulesOverridden
    | ScoreSet
    | ScoreTallied
    | VictorySet
    | ScriptEdited
    | SeatChanged
    | SecretsRevealed
    | ShotAimed
    | ShotLanded
    | StandAffected
    | StandingOrdersGiven
    | StandsAdded
    | StandsDeleted
    | StandsDeployed
    | StandsEdited
    | StandsMoved
    | TableEdited
    | TableLaid
    | TemplateEdited
    | TemplateLifted
    | TemplatePlaced
    | TemplateRemoved
    | TemplateScattered
    | TemplateTriggered
    | TerrainAdded
    | TerrainEdited
    | TerrainRemoved
    | TimeCalled
    | TimeLimitOffered
    | TimeLimitSet
    | TimersSwitched,
    Field(discriminator="type"),
]
