"""Everything that a decision needs from the world outside."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from app.battle.engine.state import Battle
from app.battle.model.amendment import Amendment, HouseRules
from app.battle.model.detachments import Players
from app.battle.model.scenario.setup import Rules
from app.battle.model.seats import Seat, Side
from app.battle.resolving.rule_system import RuleSystem
from app.battle.resolving.shot_odds import PreviewedOdds

# From the rules, house rules, settings and whether to start from the standard rules: the new rules, and what differs.
# It refuses any that the system could not play.
Amend = Callable[[Rules, HouseRules, HouseRules, bool], tuple[Rules, tuple[Amendment, ...]]]


@dataclass(frozen=True, slots=True)
class Sender:
    seat: Seat
    player: str | None = None
    player_id: str | None = None


@dataclass(frozen=True, slots=True)
class Absence:
    """The server is acting for a side's players."""

    side: Side
    cause: Literal["standing_order", "out_of_time"]


@dataclass(frozen=True, slots=True)
class Inputs:
    time: str
    # Fresh, secret randomness for this one command. The ids of new things are made from it.
    key: str
    # The battle's secret seed for the server's dice.
    seed: str
    # The battle when its log was this long. Only answers, undo and redo ask.
    past: Callable[[int], Battle]
    rulebook: Callable[[Rules], RuleSystem]
    amend: Amend
    # Called now and then during long work. It refuses once the command has taken too long.
    check_time: Callable[[], None] = lambda: None
    # Whether each shot is followed by its odds, for the report.
    keeps_odds: bool = True
    previewed: PreviewedOdds = field(default_factory=PreviewedOdds)
    # Whether a preview's odds are past their deadline. No command asks.
    odds_are_late: Callable[[], bool] = lambda: False
    # Who is in the seats. Only a battle with commands asks.
    players: Callable[[], Players] = dict
    # The same moment as `time`, for the players' timers.
    unix_time: float = 0
    absence: Absence | None = None
