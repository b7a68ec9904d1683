"""What the scenario editor saves."""

import pytest

from app.battle.engine.state import apply
from app.record.opening import Opening, opening
from app.record.written import Terms, as_written
from tests.rules.game import Game, slide


def saved(*, written_blind, double_blind):
    """The referee drags Red's scout up to Blue's sentry, away again, and leaves its guard in sight."""
    g = Game(referee=True, **({"double_blind": True, "spotting_range": 6} if written_blind else {}))
    scout, _, _ = g.red.add(10, 30, name="Scout"), g.red.add(43, 10, name="Guard"), g.blue.add(40, 10, name="Sentry")
    g.referee.move([scout], slide(30, -17))
    g.referee.move([scout], slide(-30, 17))
    table = as_written(g.table, Terms(double_blind=double_blind, spotting_range=8, dice="server"))
    return apply(None, opening(table, Opening(), "", "seed", g.log[0].time))


@pytest.mark.parametrize("written_blind", [False, True])
@pytest.mark.parametrize(("double_blind", "known", "reach"), [(False, 3, None), (True, 1, 8)])
def test_laying_out_is_no_move_and_shows_the_enemy_nothing(written_blind, double_blind, known, reach):
    battle = saved(written_blind=written_blind, double_blind=double_blind)
    setup, blue = battle.truth.setup, battle.tables["blue"]
    assert (setup.blind_deployment, setup.spotting_range, setup.dice) == (double_blind, reach, "server")
    assert (len(blue.stands), battle.truth.markers) == (known, {})
    assert not any(it.moved or it.tidy for it in battle.truth.stands.values())
