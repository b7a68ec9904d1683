"""Which function words each kind of event."""

from collections.abc import Callable
from typing import Any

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
from app.battle.events.event import Event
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
from app.present.log_text.wording import (
    absence,
    computer,
    dice_and_chat,
    fire,
    house_rules,
    imports,
    moves,
    report,
    scenery,
    script,
    seating,
    stands,
    templates,
    turns,
    victory,
)
from app.present.log_text.writer import LogWriter

WORDING: dict[type[Event], Callable[[LogWriter, Any], None]] = {
    StandingOrdersGiven: absence.orders_given,
    TimeLimitOffered: absence.limit_offered,
    TimeLimitSet: absence.limit_set,
    TimersSwitched: absence.switched,
    TimeCalled: absence.time_called,
    AdviceAllowed: computer.advice_allowed,
    ComputerSeated: computer.seated,
    ReasonGiven: computer.reasoned,
    DiceRolled: dice_and_chat.rolled,
    NonceAdded: dice_and_chat.nonce,
    MessageSent: dice_and_chat.said,
    PromptOpened: dice_and_chat.asked,
    PromptAnswered: dice_and_chat.answered,
    PromptCancelled: dice_and_chat.cancelled,
    ShotAimed: fire.aimed,
    ShotLanded: fire.landed,
    RulesOverridden: fire.overridden,
    RuleNoted: fire.noted,
    MissionPlotted: fire.mission,
    MissionChanged: fire.mission,
    MissionEnded: fire.mission,
    SecretsRevealed: fire.revealed,
    ContactLost: fire.contact_lost,
    StandsGlimpsed: fire.glimpsed,
    RulesApplied: fire.applied,
    RulesChanged: house_rules.changed,
    BattleImported: imports.imported,
    StandsMoved: moves.moved,
    TemplateTriggered: moves.triggered,
    MoveResumed: moves.resumed,
    OddsWeighed: report.weighed,
    NoteWritten: report.noted,
    BattleRenamed: report.renamed,
    SidesNamed: seating.sides_named,
    TerrainAdded: scenery.terrain,
    TerrainEdited: scenery.terrain,
    TerrainRemoved: scenery.terrain,
    MarkerPlaced: scenery.marker,
    MarkerEdited: scenery.marker,
    MarkerRemoved: scenery.marker,
    ScriptEdited: script.edited,
    DetachmentAssigned: script.assigned,
    CommanderDone: script.commander_done,
    ReinforcementsReleased: script.released,
    DispatchDelivered: script.delivered,
    SeatChanged: seating.seat_changed,
    StandsAdded: stands.added,
    StandsEdited: stands.edited,
    StandsDeleted: stands.deleted,
    StandsDeployed: stands.deployed,
    StandAffected: stands.affected,
    TemplatePlaced: templates.placed,
    TemplateEdited: templates.edited,
    TemplateScattered: templates.scattered,
    TemplateRemoved: templates.removed,
    TemplateLifted: templates.lifted,
    BattleBegan: turns.began,
    TableLaid: turns.laid,
    TableEdited: turns.edited,
    ScoreSet: turns.scored,
    VictorySet: victory.conditions_set,
    ScoreTallied: victory.tallied,
    PhaseBegan: turns.phase,
    GoEnded: turns.go_ended,
    FinishOffered: turns.offered,
    BattleFinished: turns.finished,
    RefereeRuled: turns.ruled,
    BattleRewound: turns.rewound,
    ActionUndone: turns.reversed_,
    ActionRedone: turns.reversed_,
}
