"""The commands that the battle's rule system carries out."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import ClassVar, Literal

from app.battle.commands.command import Command
from app.battle.engine.entered_dice import Entered
from app.battle.engine.odds_budget import OddsBudget
from app.battle.engine.state import Tables
from app.battle.model.declaration import OrderDeclaration, ShotDeclaration
from app.battle.model.preview import FirePreview
from app.battle.model.prompt import Option
from app.battle.model.seats import SEATS, TRUTH, Seat, side_of
from app.battle.model.table import Table
from app.battle.resolving.resolution import Resolution
from app.battle.resolving.shot_odds import LOGGED_RUNS
from app.core.refusal import Refusal

_VERDICTS = (Option(value=True, label="Approve"), Option(value=False, label="Deny"))


class Fire(ShotDeclaration, Command):
    type: Literal["fire"] = "fire"

    rehearsed: ClassVar[bool] = True

    def decide(self, play: Resolution) -> None:
        if play.table.setup.approves_fire and play.seat != "referee" and not self._approved(play):
            return
        tables = {seat: play.table_of(seat) for seat in SEATS}
        play.rules.fire(play, self)
        if play.inputs.keeps_odds and not play.rehearsal:
            self._keep_odds(play, tables)

    def _keep_odds(self, play: Resolution, before: Tables) -> None:
        """Comes last, so that a shot which stops for dice or answers is weighed only once.

        An open shot is weighed on what everyone knew, and everyone is told. Any other stays with its sender.
        """
        own: tuple[Seat, Collection[Seat]] = (play.seat, (play.seat, TRUTH))
        for knower, hearers in [own] if play.rules.is_secret(self.weapon) else [("spectator", SEATS), own]:
            table = before[knower]
            with suppress(Refusal):
                if event := play.inputs.previewed.recall(play.seat, table, self, partial(self._weigh, play, table)):
                    play.emit(event, only=hearers)
                return

    def _weigh(self, play: Resolution, table: Table) -> FirePreview:
        trial = Resolution(play.battle, play.seat, self, play.inputs, Entered(()), tables=dict.fromkeys(SEATS, table))
        trial.odds_budget = OddsBudget(LOGGED_RUNS)
        return play.rules.shot_odds(trial, self)

    def _approved(self, play: Resolution) -> bool:
        """The enemy does not hear of a request, and nothing is done until it is granted."""
        shot = self.model_dump(mode="json", exclude={"id", "dice", "override"}) | {"side": play.seat}
        request = play.rules.request(play, self).replace(options=_VERDICTS, shot=shot)
        with play.secretly(side_of(play.seat)):
            approved = bool(play.ask("referee", request))
            play.hand_back()
            if not approved:
                play.note("The referee denies the request for fire.", at=request.at)
        # The enemy may have stepped the phase meanwhile, which must not make the request impossible to grant.
        play.override = True
        return approved

    def preview(self, play: Resolution) -> FirePreview:
        play.odds_budget = OddsBudget(is_late=play.inputs.odds_are_late)
        shown = play.rules.preview(play, self)
        play.inputs.previewed.keep(play.seat, play.known, self, shown, play.odds_budget)
        return shown


class Order(OrderDeclaration, Command):
    """Anything else that a system lets a player do, such as lifting a mission or going to ground."""

    type: Literal["order"] = "order"

    rehearsed: ClassVar[bool] = True

    def decide(self, play: Resolution) -> None:
        play.rules.order(play, self)

    def preview(self, play: Resolution) -> FirePreview:
        play.odds_budget = OddsBudget(is_late=play.inputs.odds_are_late)
        return play.rules.preview_order(play, self)
