"""A view as JSON. Its stands are nearly all of it, and few of them change between one request and the next."""

from functools import lru_cache
from operator import is_

from pydantic import TypeAdapter
from pydantic_core import to_json

from app.battle.model.pieces.stand import Stand
from app.battle.secrecy.view import View

_BATCH = 50
_STANDS = TypeAdapter(list[Stand])


class _Batch:
    """Stands, compared by identity."""

    def __init__(self, stands: list[Stand]) -> None:
        self.stands = stands

    def __hash__(self) -> int:
        return hash(tuple(map(id, self.stands)))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, _Batch)
            and len(other.stands) == len(self.stands)
            and all(map(is_, other.stands, self.stands))
        )


def view_json(view: View) -> bytes:
    batches = (_Batch(view.stands[first : first + _BATCH]) for first in range(0, len(view.stands), _BATCH))
    rest = to_json(view, exclude={"stands"})
    return b'%b,"stands":[%b]}' % (rest[:-1], b",".join(map(_written, batches)))


@lru_cache(maxsize=128)
def _written(batch: _Batch) -> bytes:
    return _STANDS.dump_json(batch.stands)[1:-1]
