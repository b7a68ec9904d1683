"""Changing the rules in mid-game."""

from typing import Literal

from pydantic import Field, JsonValue, StrictBool

from app.battle.amendment import HouseRules
from app.battle.commands.command import Command
from app.battle.events.house import RulesChanged
from app.battle.refitting import refitted
from app.battle.refusal import malformed
from app.battle.resolution import Resolution
from app.battle.table import Changes
from app.battle.values import Word


class ChangeRules(Command):
    """Changes this battle's own copy of its rules, for everyone and in the open."""

    type: Literal["change_rules"] = "change_rules"
    house_rules: HouseRules = Field(default_factory=dict)
    settings: dict[Word, JsonValue] = Field(default_factory=dict, description="The system's settings, by id.")
    reset: StrictBool = Field(False, description="Go back to the standard numbers first. The settings stay.")

    def decide(self, play: Resolution) -> None:
        rules, amendments = play.rules.amended(play.table.rules, self.house_rules, self.settings, self.reset)
        if not amendments:
            raise malformed("The rules are already so, and nothing would change.")
        play.emit(RulesChanged(changes=refitted(play, Changes(rules=rules)), amendments=amendments))
