"""The union of all events."""

from typing import TYPE_CHECKING

from app.battle.discovery import tagged_union
from app.battle.events.event import Event

if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = tagged_union("app.battle.events", Event)
