"""Craters and furrows tell a seat nothing of hidden stands or secret fire, on the table, replay or report."""

import math

from tests.rules.game import disc
from tests.secrets.test_no_leaks import Pair
from tests.secrets.twins import Twin


def add(pair, side, x, y, hidden=False, **fields):
    stands = [{"name": f"At {x} {y}", "base": disc(), "x": x, "y": y} | fields]
    command = {"type": "add_stands", "side": side, "stands": stands, "hidden": hidden}
    assert pair.secretly(command) if hidden else pair.openly(side, command)
    return next(it.id for it in pair.sly.table(side).stands.values() if it.point == (x, y))


def marks(twin, seat):
    return twin.page(seat, "/replay/craters").json()


def assert_shown_alike(pair):
    for twin in (pair.plain, pair.sly):
        for seat in ("red", "spectator"):
            for path in ("", "/replay", "/replay/craters", "/replay/wounds", "/report"):
                twin.page(seat, path)
    pair.assert_alike()


def test_a_furrow_runs_from_the_gun_that_was_seen_and_a_hidden_gun_changes_nothing(clockwork):
    with Twin(clockwork, "cannonade") as plain, Twin(clockwork, "cannonade") as sly:
        pair = Pair(plain, sly)
        gun, target = add(pair, "blue", 10, 20, kind="gun"), add(pair, "red", 30, 20)
        add(pair, "blue", 30, 5, hidden=True, kind="gun")
        fire = {"type": "fire", "firer": gun, "target": target, "override": True}
        assert pair.openly("blue", fire | {"weapon": "field-gun"})
        assert_shown_alike(pair)
        (furrow,) = marks(sly, "red")
        assert math.dist((furrow["x"], furrow["y"]), (30, 20)) < 2
        assert abs(furrow["heading"] - 90) < 6
        assert f'rotate({furrow["heading"]})" rx=' in sly.page("red", "/report").text


def test_a_secret_plot_leaves_no_mark_until_it_falls_and_then_the_same_on_hidden_troops_as_on_none(clockwork):
    with Twin(clockwork, "micro-armour") as plain, Twin(clockwork, "micro-armour") as sly:
        pair = Pair(plain, sly)
        observer = add(pair, "blue", 30, 5, kind="observer")
        add(pair, "blue", 30, 20, hidden=True)
        plot = {"type": "fire", "firer": observer, "override": True}
        # Each may fail its roll to arrive.
        for weapon in ("field-battery", "heavy-battery", "mortar-battery"):
            assert pair.openly("blue", plot | {"weapon": weapon, "at": [30, 20]})
        assert marks(plain, "red") == marks(sly, "red") == []
        assert_shown_alike(pair)
        for _ in range(30):
            assert pair.openly("referee", {"type": "next_phase"})
            if any(it["type"] == "shot_landed" for it in sly.battle.red.events()):
                break
        assert marks(plain, "red") == marks(sly, "red") != []


def test_a_shot_at_a_stand_that_the_seat_cannot_see_leaves_it_no_mark(clockwork):
    with Twin(clockwork, "gunner-dice") as plain, Twin(clockwork, "gunner-dice") as sly:
        pair = Pair(plain, sly)
        target = add(pair, "blue", 30, 20, hidden=True)
        assert pair.secretly({"type": "fire", "weapon": "off-table-battery", "target": target, "override": True})
        assert sly.page("red", "/replay/craters").json() == []
        assert 'data-craters="[]"' in sly.page("red", "").text
        assert "Shell holes" not in sly.page("red", "/report").text
        assert any(it["type"] == "shot_aimed" for it in sly.battle.blue.events())
