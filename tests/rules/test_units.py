"""Units, and the order in which their stands take hits."""

from app.battle.measure.ranges import at_least, within
from app.battle.model.unit import Unit
from app.rules.attacks.casualties import share_hits
from tests.rules.game import Game
from tests.rules.unit_turn.squads import squad


def test_a_unit_is_one_sides_stands_of_one_name_and_a_stand_with_none_is_its_own():
    g = Game("free")
    first, second = g.red.add(1, 1, unit="Guard"), g.red.add(3, 1, unit="Guard")
    lone, enemy = g.red.add(5, 1, name="Guard"), g.blue.add(9, 9, unit="Guard")
    assert [[it.id for it in unit.members] for unit in Unit.all(g.table)] == [[first, second], [lone], [enemy]]
    assert Unit.each_of(g.table, [g.stand(second), g.stand(first)]) == Unit.all(g.table, "red")[:1]


def test_a_casualty_counts_in_the_starting_strength_and_holds_no_token():
    g = Game("free")
    standing, fallen = g.red.add(1, 1, unit="Guard"), g.red.add(3, 1, unit="Guard")
    unit = Unit(
        (g.stand(standing).replace(status=("pinned",)), g.stand(fallen).replace(removed=True, status=("down",)))
    )
    assert (unit.starting_strength, len(unit.stands), len(unit.casualties), unit.tokens) == (2, 1, 1, {"pinned"})


def test_the_enemy_does_not_count_hidden_stands_in_a_units_strength():
    g = Game("free")
    seen = g.red.add(1, 1, unit="Guard")
    g.red.add(3, 1, hidden=True, unit="Guard")
    assert [Unit.of(seat.table, g.stand(seen)).starting_strength for seat in (g.red, g.blue)] == [2, 1]


def test_hits_go_round_a_unit_from_the_target_outward_and_spare_hidden_stands():
    g = Game("free")
    far, target, near = (g.red.add(x, 1, unit="Guard") for x in (1, 10, 14))
    g.red.add(12, 1, hidden=True, unit="Guard")
    assert [it.id for it in share_hits(g.table, g.stand(target), 4)] == [target, near, far, target]


def test_a_limit_met_exactly_is_met_whatever_the_rounding():
    assert within(0.1 + 0.2, 0.3) and at_least(0.3, 0.1 + 0.2)
    assert not within(12.001, 12) and not at_least(11.999, 12)


def test_firepower_counts_the_wounds_on_a_datasheet_where_the_rules_read_them():
    game = Game("shell-gun", house_rules={"stats": {"wounds": {"name": "Wounds", "headings": ["W"]}}})
    line = squad(game.red, "Line", 10, 30, profile={"weapons": ["muskets"]})
    (ogre,) = squad(game.blue, "Ogre", 10, 24, count=1, stats={"W": "3"})
    game.red.do("fire", weapon="muskets", firers=line, target=ogre, dice=[6, 6, 1], override=True)
    assert (game.stand(ogre).removed, game.stand(ogre).counters) == (False, {"wounds": 2})
