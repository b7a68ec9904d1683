"""A play that is not a forecast, and so has every seat's table and the battle's history."""

from app.battle.engine.play import Play, R_co
from app.battle.model.seats import Seat
from app.battle.model.table import Table


class RealPlay(Play[R_co]):
    # Whether it runs on one seat's knowledge, and so will never be committed.
    rehearsal = False

    def table_of(self, seat: Seat) -> Table:
        raise NotImplementedError

    @property
    def has_begun(self) -> bool:
        """Whether deployment is over, counting this command."""
        raise NotImplementedError
