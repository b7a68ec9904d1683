"""An effect table: a roll for one stand, and what each score does to it."""

from typing import Annotated

from pydantic import Field

from app.battle.engine.play import Play
from app.battle.model.pieces.stand import Stand
from app.battle.model.roll import Roll
from app.core.model import Model
from app.core.values import Counters, Statuses, Word
from app.dice.need import or_more
from app.rules.attacks.strike import Hit
from app.rules.core.weapon import Score, Sides

_SINGULARS = {"wounds": "wound", "hits": "hit", "fire points": "fire point", "blood markers": "blood marker"}


def counter_name(name: str, count: int) -> str:
    """A name that a player has made up stays as they wrote it."""
    return _SINGULARS.get(name, name) if count == 1 else name


class Result(Model):
    removed: bool = Field(False, description="Destroyed")
    status: Statuses = Field((), description="Gains these statuses")
    counters: Counters = Field(default_factory=dict, description="Gains these counters")
    check: Word | None = Field(None, description="Then is destroyed by a d6 under this number in its profile")

    @property
    def words(self) -> str:
        gains = [
            *self.status,
            *(f"{count} {counter_name(name, count)}" for name, count in self.counters.items()),
        ]
        return "removed" if self.removed else " and ".join(gains) or ("must check" if self.check else "unhurt")

    def befall(self, play: Play, stand: Stand) -> None:
        rules = play.rules
        if self.removed:
            play.affect(stand, self.words, remove=True)
            return
        if self.status or self.counters:
            rules.give(play, stand, self.words, self.status, self.counters)
        if self.check:
            label, need = f"{self.check.capitalize()} check", rules.traits(stand).whole(self.check)
            if not play.test(label, need, stand=stand, passed="holds", failed="removed", purpose="check"):
                play.affect(stand, "removed", remove=True, cause="failed_check")


class Row(Result):
    least: Score = Field(description="On this score or more")


Rows = Annotated[tuple[Row, ...], Field(max_length=30)]


class EffectTable(Model):
    dice: Annotated[int, Field(ge=1, le=3)] = Field(1, description="Dice for each stand")
    sides: Annotated[Sides, Field(le=20)] = Field(6, description="Sides of those dice")
    open: Rows = Field(description="Unarmoured and in the open")
    protected: Rows | None = Field(None, description="Armoured or in cover")
    armoured: Rows | None = Field(None, description="Armoured, where that differs from cover")

    def attack(self, play: Play, hit: Hit, modifier: int = 0, label: str = "Effect") -> None:
        stand = hit.stand
        armoured = play.rules.traits(stand).flag("armoured")
        rows, why = self.open, "in the open"
        if armoured and self.armoured is not None:
            rows, why = self.armoured, "armoured"
        elif (armoured or hit.cover != "none") and self.protected is not None:
            rows, why = self.protected, "armoured" if armoured else "in cover"
        ranked = sorted(rows, key=lambda row: -row.least)

        def place(faces: tuple[int, ...]) -> int | None:
            return next((i for i, row in enumerate(ranked) if sum(faces) + modifier >= row.least), None)

        if self.protected is not None or self.armoured is not None:
            label = f"{label}, {why}"
        index = play.throw(
            Roll(
                f"{label} ({modifier:+})" if modifier else label,
                place,
                self.dice,
                self.sides,
                stand.id,
                need=or_more(ranked[-1].least - modifier) if ranked else "",
                says=lambda index: "unhurt" if index is None else ranked[index].words,
            )
        )
        if index is not None:
            ranked[index].befall(play, stand)
