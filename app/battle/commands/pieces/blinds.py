"""Blinds: a blind is a stand that both sides see. It carries hidden stands, or none if it is a dummy."""

from itertools import count
from statistics import mode
from typing import Annotated, Literal

from pydantic import Field

from app.battle.commands.command import Command
from app.battle.engine.rights import acting_side, make_room, on_the_table, own_stands
from app.battle.events.fire import RulesApplied
from app.battle.events.stands import StandsAdded, StandsEdited
from app.battle.measure.ground import ground_at
from app.battle.model.detachments import detachments
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import Side
from app.battle.model.table import Changes, Table
from app.battle.resolving.resolution import Resolution
from app.battle.secrecy.fog import deploying, screened, turn_over
from app.core.refusal import not_now
from app.core.values import MAX_STANDS, Id
from app.geometry.shapes import Degrees, Inches, RoundBase

_BASE = RoundBase(width=50)


class PlaceBlind(Command):
    type: Literal["place_blind"] = "place_blind"
    x: Inches
    y: Inches
    facing: Degrees | None = Field(
        None, description="Its stands come out facing this way. By default, its side's front."
    )
    stands: Annotated[tuple[Id, ...], Field(max_length=MAX_STANDS)] = Field(
        (), description="What it carries; none for a dummy. The enemy sees any that were in view go under it."
    )
    side: Side | None = Field(None, description="For the referee: whose it is.")

    def decide(self, play: Resolution) -> None:
        stands = own_stands(play, self.stands)
        side = acting_side(play, stands[0].side if stands else self.side)
        make_room(play.known.stands, 1, MAX_STANDS, "stands")
        carriers = {stand.aboard for stand in play.known.stands.values()}
        for stand in stands:
            if stand.side != side or stand.removed or stand.kind == "blind" or stand.id in carriers:
                raise not_now(f"{stand.name} cannot go under a blind.")
        # A number that skipped a hidden blind's would tell of it.
        shown = {it.name for it in play.known.stands.values() if it.side == side and not it.hidden}
        name = next(name for number in count(1) if (name := f"Blind {number}") not in shown)
        facing = _front(play.table_of("spectator"), side, self.y) if self.facing is None else self.facing
        place = {"x": self.x, "y": self.y, "z": ground_at(play.table, (self.x, self.y)), "facing": facing % 360}
        blind = Stand.model_validate(
            {"id": play.new_id(), "side": side, "name": name, "kind": "blind", "base": _BASE, **place}
        )
        added = screened(play, Changes.of([blind]), deploying(play)).stands or {}
        play.emit(StandsAdded(stands=tuple(filter(None, added.values()))))
        under = [stand.replace(hidden=True, unseen=False, reserve=False, aboard=blind.id) for stand in stands]
        play.emit(StandsEdited(changes=Changes.of(under), fields=("hidden",)))
        if held := next((it for it in detachments(play.known, side) if set(it.stands) & set(self.stands)), None):
            play.emit(RulesApplied(changes=Changes.of([held.replace(stands=(*held.stands, blind.id))])))


class LiftBlind(Command):
    """Turns a blind over. What it carried appears where it stood, in the formation in which it went under."""

    type: Literal["lift_blind"] = "lift_blind"
    stand: Id

    def decide(self, play: Resolution) -> None:
        (blind,) = on_the_table(own_stands(play, [self.stand]))
        if blind.kind != "blind":
            raise not_now(f"{blind.name} is not a blind.")
        turn_over(play, blind)


def _front(public: Table, side: Side, y: float) -> float:
    """The way that most of the side faces, or else the far edge. It must tell nothing of what a blind carries."""
    facings = [stand.facing for stand in public.in_play(side)]
    return mode(facings) if facings else 180 if y < public.setup.table.depth / 2 else 0
