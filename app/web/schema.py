"""The types of what the API sends, for its OpenAPI schema."""

from typing import TYPE_CHECKING

from pydantic import BaseModel

from app.battle.discovery import with_fields
from app.battle.events.every import AnyEvent
from app.battle.view import Envelope

if TYPE_CHECKING:
    ToldEvent = Envelope
else:
    ToldEvent = with_fields(AnyEvent, Envelope, "Event")


class EventPage(BaseModel):
    events: list[ToldEvent]
