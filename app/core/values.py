"""The bounded values that commands and events are made of."""

from typing import Annotated

from pydantic import Field, JsonValue, StrictBool, StrictInt, StringConstraints

MAX_STANDS = 5000
MAX_PIECES = 5000
MAX_TEMPLATES = 500
MAX_MARKERS = 1000
MAX_LEGS = 1000
MAX_VERTICES = 1000
MAX_STATUSES = 30
MAX_DICE = 5000
# Of JSON. An action that lists 5,000 stands with full profiles takes about 4 MB.
MAX_ACTION_BYTES = 16 * 2**20
MAX_PROFILE_BYTES = 16_000

_ONE_LINE = r"^[^\x00-\x1f\x7f]*$"

MAX_ID_LENGTH = 100
Id = Annotated[str, StringConstraints(min_length=1, max_length=MAX_ID_LENGTH, pattern=_ONE_LINE)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=_ONE_LINE)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200, pattern=_ONE_LINE)]
Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60, pattern=_ONE_LINE)]
Text = Annotated[str, StringConstraints(max_length=4000, pattern=r"^[^\x00]*$")]

Count = Annotated[StrictInt, Field(ge=-1_000_000, le=1_000_000)]
Number = Annotated[float, Field(ge=-1_000_000, le=1_000_000, allow_inf_nan=False, strict=True)]
Ids = Annotated[tuple[Id, ...], Field(min_length=1, max_length=MAX_STANDS)]

Trait = StrictBool | Count | Number | Label | Annotated[list[Word], Field(max_length=50)] | None
Profile = Annotated[dict[Word, Trait], Field(max_length=60)]
Statuses = Annotated[tuple[Word, ...], Field(max_length=MAX_STATUSES)]
Counters = Annotated[dict[Word, Count], Field(max_length=30)]

# What a rule system remembers about a thing. Whoever knows the thing can read it.
Memory = dict[Word, JsonValue]
