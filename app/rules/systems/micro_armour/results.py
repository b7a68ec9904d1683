"""The combat results table. Low rolls hurt most."""

from typing import Annotated

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.model.roll import Faces, Roll
from app.core.model import Model
from app.dice.need import or_less
from app.rules.attacks.effects import Result
from app.rules.attacks.strike import Hit
from app.rules.core.weapon import Score

_RESULTS = (Result(removed=True), Result(status=("disorganised",)), Result(status=("suppressed",)), Result())


class Column(Model):
    least: Score = Field(description="Firepower less defence, from")
    removed: Score = Field(description="Destroyed on this or less")
    disorganised: Score = Field(description="Disorganised on this or less")
    suppressed: Score = Field(description="Suppressed on this or less")


class ResultsTable(Model):
    armour: Annotated[int, Field(ge=1, le=10)] = Field(description="An armoured stand's defence is divided by")
    cover: Score = Field(description="Added to the defence of a stand in cover")
    columns: Annotated[tuple[Column, ...], Field(min_length=1, max_length=30)] = Field(description="Columns, for 2d6")

    def defence(self, play: Play, hit: Hit) -> int:
        traits = play.rules.traits(hit.stand)
        rounded_up = -(-traits.whole("defence") // (self.armour if traits.flag("armoured") else 1))
        return rounded_up + (self.cover if hit.cover != "none" else 0)

    def attack(self, play: Play, hit: Hit, firepower: int, modifier: int) -> None:
        stand, defence = hit.stand, self.defence(play, hit)
        ranked = sorted(self.columns, key=lambda column: -column.least)
        column = next((column for column in ranked if column.least <= firepower - defence), ranked[-1])
        limits = (column.removed, column.disorganised, column.suppressed)

        def read(faces: Faces) -> int:
            return next((i for i, limit in enumerate(limits) if sum(faces) + modifier <= limit), len(limits))

        label = f"Firepower {firepower} against defence {defence}" + (f" ({modifier:+})" if modifier else "")
        need = or_less(max(limits) - modifier)
        roll = Roll(label, read, 2, stand=stand.id, need=need, says=lambda index: _RESULTS[index].words)
        _RESULTS[play.throw(roll)].befall(play, stand)
