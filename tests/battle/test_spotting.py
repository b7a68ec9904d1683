"""Spotting gives what trying every pair would, whatever a battle remembers of earlier tables."""

import random
from contextlib import suppress

import pytest

from app.battle.decide import advance
from app.battle.measure import bulk_sight
from app.battle.measure.glimpses import _places, last_sighted
from app.battle.measure.ranges import within
from app.battle.measure.sight import distance, sees
from app.battle.measure.spotting import NO_SIGHTINGS, watchers
from app.battle.resolving.inputs import Sender
from app.core.refusal import Refusal, too_large
from app.core.time_checks import time_checked
from app.geometry.shapes import Slide, Turn
from tests.rules.game import COMMANDS, Game, block, box, circle, disc, slide

BASES = [disc(), block(1.5, 0.8), {"shape": "oval", "width": 20, "depth": 45}]


def spots(table, red, blue):
    reach = table.setup.spotting_range
    return (reach is None or within(distance(red, blue), reach)) and sees(table, red, blue)


def by_every_pair(table):
    pairs = [(red, blue) for red in watchers(table, "red") for blue in watchers(table, "blue")]
    return {stand.id for pair in pairs if spots(table, *pair) for stand in pair}


def village(rng):
    g = Game(double_blind=True, referee=True, settings={"terrain_effects": True})
    for x in range(0, 24, 3):
        g.referee.do("add_terrain", kind=rng.choice(["wall", "door"]), outline=[[x, 12], [x + 3, 12]])
    for kind in ("wood", "wood", "hill", "building"):
        x, y = rng.uniform(0, 20), rng.uniform(3, 17)
        g.referee.do("add_terrain", kind=kind, outline=box(x, y, x + 5, y + 4))
    for player, top in ((g.red, 0), (g.blue, 13)):
        places = [
            {"x": rng.uniform(1, 23), "y": top + rng.uniform(1, 10), "facing": rng.random() * 360} for _ in range(6)
        ]
        player.add_many(
            [it | {"base": rng.choice(BASES), "profile": {"height": rng.choice([1, 1, 2])}} for it in places]
        )
    return g


def anything(table, rng):
    stands, piece = [rng.choice(list(table.stands))], rng.choice(list(table.terrain.values()))
    x, y = rng.uniform(0, 24), rng.uniform(6, 18)
    return rng.choice(
        [
            {"type": "move", "stands": stands, "legs": [slide(rng.uniform(-4, 4), rng.uniform(-3, 3))]},
            {"type": "edit_terrain", "terrain": piece.id, "blocks_sight": not piece.blocks_sight},
            {"type": "edit_terrain", "terrain": piece.id, "height": rng.choice([0.5, 3])},
            {"type": "place_template", "shape": circle(5), "x": x, "y": y, "smoke": True},
            {"type": "edit_stands", "stands": stands, rng.choice(["removed", "hidden"]): rng.random() < 0.5},
            {
                "type": "edit_stands",
                "stands": stands,
                **rng.choice([{"z": 3}, {"base": disc(3)}, {"profile": {"height": 4}}]),
            },
            {"type": "set_referee_controls", "spotting_range": rng.choice([None, None, 9])},
            {"type": "undo"},
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_what_was_found_for_any_table_leads_to_the_same_answer(seed):
    rng = random.Random(seed)
    g, found = village(rng), [NO_SIGHTINGS]
    for _ in range(30):
        command = anything(g.table, rng)
        with suppress(Refusal):
            g.referee.do(command.pop("type"), **command)
        expected = by_every_pair(g.table)
        assert {it.id for it in g.table.in_play() if not it.hidden} == expected
        for earlier in (rng.choice(found), found[-1]):
            found.append(earlier.of(g.table))
            assert set(found[-1].spotters) == expected


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_move_is_seen_where_trying_every_place_would_see_it(seed):
    rng = random.Random(seed)
    g = village(rng)
    g.referee.do("remove_terrain", terrain=list(g.table.terrain)[3])
    table, expected = g.table, {}
    legs = [Slide(dx=rng.uniform(-9, 9), dy=rng.uniform(-2, 2)), Turn(turn=40, about=(12, 5))]
    movers = table.in_play("red")[:3]
    for place in (place for mover in movers for place in _places(table, mover, legs)):
        for enemy in table.in_play("blue"):
            if spots(table, place, enemy):
                expected |= {place.id: place, enemy.id: enemy}
    occluders = NO_SIGHTINGS.of(table).occluders
    assert last_sighted(table, occluders, [(it, legs) for it in movers], table.stands) == expected


def rooms():
    """Two pairs of enemies, far apart, with a door between each pair."""
    g = Game(double_blind=True, referee=True)
    for outline in ([[-5, 10], [20, 10]], [[20, 10], [50, 10]]):
        g.referee.do("add_terrain", kind="door", outline=outline)
    g.red.add_many([{"x": 2, "y": 9}, {"x": 45, "y": 9}])
    g.blue.add_many([{"x": 2, "y": 19}, {"x": 45, "y": 19}])
    return g


def sent(battle, g, **command):
    return advance(battle, Sender("referee"), COMMANDS.validate_python(command), g.inputs("key"))[1]


def test_a_battle_tries_no_pair_again_until_something_changes_for_it(monkeypatch):
    g, tried = rooms(), []
    battle = sent(g.battle, g, type="next_phase")
    sighted = bulk_sight.BulkSight.sighted
    monkeypatch.setattr(bulk_sight.BulkSight, "sighted", lambda *args: tried.append(len(args[1])) or sighted(*args))
    battle = sent(battle, g, type="edit_stands", stands=list(g.table.stands), name="Renamed")
    battle = sent(battle, g, type="place_template", shape=circle(2), x=60, y=40, smoke=True)
    assert sum(tried) == 0
    sent(battle, g, type="place_template", shape=circle(2), x=2, y=14, smoke=True)
    assert sum(tried) == 1


def test_spotting_stops_when_the_commands_time_is_up():
    def spent():
        raise too_large("Out of time.")

    g = rooms()
    with pytest.raises(Refusal, match="Out of time"), time_checked(spent):
        NO_SIGHTINGS.of(g.table)


def test_a_side_has_at_most_500_stands():
    g = Game(double_blind=True)
    g.red.add_many([{"x": 1 + i % 50, "y": 1 + i // 50} for i in range(500)])
    assert (
        "500"
        in g.red.refused("add_stands", side="red", stands=[{"name": "A", "base": disc(), "x": 1, "y": 20}]).message
    )
