import pytest

from app.battle.model.unit import Unit
from app.rules.catalogue import rulebook, systems
from app.rules.systems.advanced_40k.damage.wounds import Target
from tests.rules.advanced_40k.field import MARINE, game, one, squad, tank
from tests.rules.exact_odds import assert_odds_hold
from tests.rules.game import Game, box

# The odds leave morale out, so these tests use troops that never test it.
FEARLESS = {"universal_rules": ["fearless"]}
GUNS = [it.id for it in systems()["40k-advanced"].weapons if it.id not in ("volley", "close-combat")]


@pytest.mark.parametrize("weapon", GUNS)
def test_the_odds_of_each_gun_hold(weapon):
    g = game()
    targets = squad(g.blue, 17, 20, 2, save=5, **FEARLESS)
    assert_odds_hold(g.red, weapon=weapon, firer=one(g.red, 10, 20, bs=4), target=targets[0])


@pytest.mark.parametrize("gun", ["plasma-gun", "frag-missile"])
def test_the_odds_of_a_split_aimed_volley_at_mixed_armour_in_cover_hold(gun):
    g = game()
    g.red.do("add_terrain", kind="wood", outline=box(16, 18, 20, 26))
    firers = [*squad(g.red, 4, 20, 1, bs=4, weapons=[gun]), *squad(g.red, 4, 22, 1, bs=4, weapons=["bolter"])]
    targets = squad(g.blue, 18, 20, 1, save=5, **FEARLESS)
    squad(g.blue, 18, 21.5, 1, **MARINE, wounds=2, invulnerable=5, **FEARLESS)
    options = {"aimed": True, "secondary": one(g.blue, 4, 40, **FEARLESS), "secondary_firers": firers[1:]}
    assert_odds_hold(g.red, weapon="volley", firers=firers, target=targets[0], options=options)


@pytest.mark.parametrize("weapon", ["autocannon", "battle-cannon"])
def test_the_odds_against_a_vehicle_in_cover_hold(weapon):
    g = game()
    g.red.do("add_terrain", kind="ruin", outline=box(26, 16, 34, 24))
    assert_odds_hold(g.red, weapon=weapon, firer=one(g.red, 10, 20), target=tank(g.blue, 30, 20, front=10))


def test_the_odds_of_a_close_combat_hold_for_both_sides():
    g = game("red-assault")
    ours = squad(g.red, 10, 20, 1, **MARINE, weapons=["chainsword"], **FEARLESS)
    fist = squad(g.red, 10, 21.5, 1, **MARINE, weapons=["power-fist"], **FEARLESS)
    theirs = squad(g.blue, 11, 20, 2, **MARINE, **FEARLESS)
    g.referee.do("edit_stands", stands=[*ours, *fist, *theirs], status=["engaged"])
    shot = {"weapon": "close-combat", "firers": ours, "target": theirs[0]}
    assert_odds_hold(g.red, **shot)
    assert not g.red.preview("fire", **shot).danger_close


def test_a_large_combat_of_mixed_initiatives_is_weighed_without_its_stray_shots():
    g = game("red-assault")
    ours = squad(g.red, 10, 5, 9, **MARINE, weapons=["bolt-pistol"])
    squad(g.red, 10, 18.5, 1, **MARINE, wounds=2, weapons=["plasma-pistol"], blades=["power-fist"])
    theirs = squad(g.blue, 11, 5, 20, **MARINE | {"initiative": 3})
    shown = g.red.preview("fire", weapon="close-combat", firers=ours, target=theirs[0], options={"stance": "pistols"})
    # Charging: 18 blows and 9 bolts, then 2 fist blows and a plasma shot. Each hits, wounds and is not saved.
    expected = 18 * (1 / 2 * 1 / 2 * 1 / 3) + 9 * (2 / 3 * 1 / 2 * 1 / 2) + 2 * (1 / 2 * 5 / 6) + 2 / 3 * 5 / 6
    assert shown.expected["blue"] == pytest.approx(expected, rel=0.01)
    assert "Leaves out pistol shots that stray or overheat." in shown.assumes


def test_twenty_bolters_kill_as_many_as_the_sums_say():
    g = game()
    firers, targets = squad(g.red, 10, 5, 20, **MARINE), squad(g.blue, 28, 5, 20, **MARINE)
    shown = g.red.preview("fire", weapon="volley", firers=firers, target=targets[0])
    assert shown.expected["blue"] == pytest.approx(20 * 2 / 3 * 1 / 2 * 1 / 2)


def test_every_unit_of_the_scenario_has_a_target_and_odds_in_the_first_turn():
    g = Game("40k-advanced", scenario="the-relay-station")
    units = {it.unit: it for it in g.table.stands.values()}
    for unit, target in [("Tactical squad", "Station guard"), ("Devastators", "Renegades"), ("Bikes", "Terminators")]:
        firers = [it.id for it in Unit.of(g.table, units[unit]).stands]
        shown = g.red.preview("fire", weapon="volley", firers=firers, target=units[target].id)
        assert shown.expected["blue"] > 0
        assert [it for it in shown.objections if "belongs in" not in it] == []
    assert rulebook(g.table.rules).remarks(g.table, units["Terminators"])


def test_the_odds_hold_where_the_first_gun_may_not_hit_and_the_next_fires_from_elsewhere():
    g = game()
    firers = [
        *squad(g.red, 4, 10, 1, bs=4, weapons=["plasma-gun"]),
        *squad(g.red, 4, 30, 1, bs=4, weapons=["lascannon"]),
    ]
    targets = squad(g.blue, 18, 20, 2, save=0, wounds=2, **FEARLESS)
    squad(g.blue, 18, 23, 1, save=0, **FEARLESS)
    assert_odds_hold(g.red, weapon="volley", firers=firers, target=targets[0])


@pytest.mark.parametrize("rule", ["fearless", "shadow-field"])
@pytest.mark.parametrize("initiative", [3, 4, 5])
def test_a_close_combat_has_the_same_odds_with_its_groups_weighed_apart(monkeypatch, initiative, rule):
    g = game("red-assault")
    ours = squad(g.red, 10, 20, 2, **MARINE | {"initiative": initiative})
    squad(
        g.red, 10, 23, 1, **MARINE | {"initiative": initiative, "strength": 8}, invulnerable=4, universal_rules=[rule]
    )
    theirs = squad(g.blue, 11, 20, 2, **MARINE, wounds=2)
    squad(g.blue, 11, 23, 2, **MARINE | {"save": 5, "strength": 3})
    shot = {"weapon": "close-combat", "firers": ours, "target": theirs[0]}
    together = g.red.preview("fire", **shot).odds
    monkeypatch.setattr(Target, "is_mixed", True)
    assert g.red.preview("fire", **shot).odds == {key: pytest.approx(it, abs=1e-12) for key, it in together.items()}
