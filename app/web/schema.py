"""The types of what the API sends, for its OpenAPI schema."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, get_args

from pydantic import BaseModel, Field, create_model

from app.battle.events.every import AnyEvent
from app.battle.view import Envelope


def _in_envelopes(events: Any) -> Any:
    kinds = [
        create_model(f"{kind.__name__}Event", __base__=(kind, Envelope), __doc__=kind.__doc__)
        for kind in get_args(get_args(events)[0])
    ]
    return Annotated[reduce(or_, kinds), Field(discriminator="type")]


if TYPE_CHECKING:
    ToldEvent = Envelope
else:
    ToldEvent = _in_envelopes(AnyEvent)


class EventPage(BaseModel):
    events: list[ToldEvent]
