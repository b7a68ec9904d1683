"""How a battle is set up by its players."""

from pydantic import Field

from app.core.model import Model
from app.rules.conditions.amounts import Term
from app.rules.core.weapon import Reach


class Deployment(Model):
    depth: Reach = Field(0, description="Depth of each side's zone, in inches; with 0 there is no roll-off")
    markers: Term = Field("0", description="Objective markers to place, such as D3+2")
    marker_gap: Reach = Field(9, description="Markers must be further apart than this, in inches")
    first_turn: bool = Field(False, description="Once deployed, the sides roll off for whose phases come first")
