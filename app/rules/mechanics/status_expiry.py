"""Statuses end when the rules' `statuses` say."""

from app.battle.engine.play import Play
from app.battle.model.clock import Phase
from app.rules.core.mechanic import Mechanic
from app.rules.core.numbers.status import end_statuses
from app.rules.ruleset import Ruleset


class StatusExpiry(Mechanic[Ruleset]):
    def phase_ends(self, play: Play, phase: Phase) -> None:
        end_statuses(play, self.rules.statuses, phase)
