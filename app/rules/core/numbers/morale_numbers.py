"""The numbers of the shared morale and opportunity fire, which house rules can change in any system."""

from typing import Annotated

from pydantic import Field

from app.battle.model.pieces.stand import StandKind
from app.core.model import Model
from app.core.values import Statuses
from app.rules.core.weapon import Reach, Score

Percent = Annotated[int, Field(ge=1, le=100)]
Kinds = Annotated[tuple[StandKind, ...], Field(max_length=20)]


class MoraleNumbers(Model):
    nerve: Score = Field(8, description="A unit passes on 2d6 of this or less")
    losses: Percent = Field(25, description="It tests on losing this percentage of its stands")
    pinned: Percent = Field(50, description="It tests when this percentage of its stands is pinned")
    pins: Statuses = Field(("pinned", "suppressed", "disorganised"), description="Statuses that count as pinned")
    weakened: Score = Field(-2, description="Added to its nerve under half strength")
    cover: Score = Field(1, description="Added to its nerve when most of it is in cover")
    leader: Score = Field(1, description="Added to its nerve near a leader")
    leader_range: Reach = Field(6, description="A leader's range, in inches")
    leaders: Kinds = Field(("command", "hero"), description="Kinds of stand that lead")
    rout: Annotated[int, Field(ge=1, le=100)] = Field(4, description="It routs if it fails by this much")
    fall_back: Annotated[int, Field(ge=0, le=10)] = Field(1, description="It falls back this many d6 inches")
    fixed: Kinds = Field(("gun", "mortar", "engine"), description="Kinds of stand that never fall back")
    fearless: Kinds = Field(("hero", "monster"), description="Kinds of stand that never test")


class OpportunityFireNumbers(Model):
    range: Reach = Field(24, description="Longest range of opportunity fire, in inches")
    grace: Reach = Field(1, description="Inches that a unit moves before it can be fired on")
    after_moving: bool = Field(False, description="A unit that has moved may hold its fire")
    halts: bool = Field(True, description="A unit stops where it loses a stand or is pinned")
