"""Grimdark Future's rules where its parts meet. Each part's own tests have the rest of them."""

import pytest

from app.battle.measure.sight import sees
from app.present.reference.book import book
from app.rules.standing import standing
from tests.rules.chain.armies import Duel, gun, muster
from tests.rules.chain.test_grimdark_attacks import shooting, unit
from tests.rules.game import Game, box, slide
from tests.rules.unit_turn.squads import battle, codes, left, rolls, squad, to_act, tokens, warnings

GAME = "grimdark-future"
RED_OPENS = {"activation": {"opens": "red"}}


def activate(player, stands, **fields):
    player.do("order", order="hold", stands=stands)
    return player.do("end_go", **fields)


def test_surplus_units_go_in_a_row_and_the_first_to_finish_opens_the_next_round():
    game = Game(GAME)
    reds = [squad(game.red, name, 10 * at + 5, 40, 1) for at, name in enumerate("ABC")]
    blue = squad(game.blue, "D", 10, 10, 1)
    game.red.do("end_go", dice=[6, 1])
    for player, stands in [(game.red, reds[0]), (game.blue, blue), (game.red, reds[1]), (game.red, reds[2])]:
        assert to_act(game) == (player.seat,)
        activate(player, stands)
    game.red.do("next_phase")
    assert (game.table.clock.turn, to_act(game)) == (2, ("blue",))


def test_a_split_is_declared_before_any_die_and_is_the_unit_s_only_shot():
    game = battle(GAME)
    reds = muster(game.red, 20, (2, unit(gun(Attacks=1))), (1, unit(gun(name="Lance", Attacks=2))))
    near, far, beyond = (squad(game.blue, name, x, 10) for name, x in [("Near", 10), ("Far", 20), ("Beyond", 50)])
    shot = {"weapon": "volley", "firers": reds, "target": near[0]}
    assert codes(game.red, "fire", **shot, options={"weapons": ["Gun"], "rest_at": beyond[0]}) == ["range"]
    assert codes(game.red, "fire", **shot, options={"rest_at": far[0]}) == ["target"]
    assert codes(game.red, "fire", **shot | {"firers": reds[:1]}) == ["too_few"]
    split = {"weapons": ["Gun"], "rest_at": far[0]}
    shown = game.red.preview("fire", **shot, options=split)
    assert [(it.name, it.losses[2]) for it in shown.units] == [("Near", 1 / 16), ("Far", 1 / 16)]
    game.red.do("fire", **shot, options=split, dice=[4, 1, 1, 4, 4, 1, 1])
    assert (left(game, near), left(game, far)) == (2, 1)
    game.red.do("next_phase", dice=[6])
    game.red.do("fire", **shot | {"target": near[1]}, options={"weapons": ["Gun"]}, dice=[1, 1])
    assert codes(game.red, "fire", weapon="volley", firers=reds[2:], target=far[2]) == ["already_done"]


def test_a_preview_names_the_weapons_that_cannot_reach():
    duel = Duel(GAME, [(2, unit(gun(Attacks=1), gun(name="Pistol", Range='6"', Attacks=1)))], [(1, unit())])
    assert duel.preview().notes.pools[-1] == "2 \N{MULTIPLICATION SIGN} Pistol: no range or sight"


def test_the_defender_picks_casualties():
    duel = shooting(models=3, settings={"pick_casualties": True})
    duel.fire(4, 1)
    duel.game.blue.answer(duel.blues[2:])
    assert duel.wounds == [0, 0, "dead"]


def test_only_models_in_reach_strike_once_the_defenders_have_closed_up():
    game = battle(GAME)
    brute, line = squad(game.red, "Brute", 8, 20, 1, ["Tough(9)"]), squad(game.blue, "Line", 10, 20, 6)
    sniper = game.blue.add(9.5, 21.2, unit="Line", z=5, name="Up high")
    game.red.do("order", order="charge", stands=brute, dice=[1])
    assert game.stand(line[3]).x < 14.5
    strikes = game.blue.refused("answer", prompt=game.blue.prompt.id, value=True).details
    assert 2 < strikes["count"] < 6
    assert game.stand(sniper).z == 5


def test_a_tie_tests_nobody_and_fatigue_lasts_the_round():
    game = battle(GAME)
    reds, blues = squad(game.red, "Guard", 10, 25), squad(game.blue, "Raiders", 10, 20)
    game.red.do("order", order="charge", stands=reds, dice=[1, 1, 1])
    assert len(rolls(game.blue.answer(True, dice=[1, 1, 1]))) == 1
    assert rolls(game.blue.do("order", order="charge", stands=blues, dice=[5] * 6))[0][1:] == ("6+", "no hits")
    game.red.do("next_phase")
    assert not tokens(game, reds + blues)


def test_an_activated_unit_strikes_back_but_not_as_a_charger():
    game = Game(GAME, house_rules=RED_OPENS)
    reds = squad(game.red, "Guard", 10, 25, 1, ["Furious"])
    first, second = squad(game.blue, "First", 10, 20, 1), squad(game.blue, "Second", 16, 24, 1)
    game.red.do("order", order="charge", stands=reds, options={"target": first[0]}, dice=[1])
    game.blue.answer(False)
    game.red.do("end_go")
    events = game.blue.do("order", order="charge", stands=second, dice=[1, 6, 6])
    assert [it[2] for it in rolls(events)] == ["no hits", "1 hit", "1 block"]


def test_a_destroyed_unit_loses_whatever_it_scored():
    game = battle(GAME)
    reds, _ = squad(game.red, "Horror", 10, 25, 1, ["Fear(5)"]), squad(game.blue, "Raider", 10, 20, 1)
    game.red.do("order", order="charge", stands=reds, dice=[1])
    assert len(rolls(game.blue.answer(True, dice=[4, 1]))) == 2
    assert game.blue.prompt.radius == 3


@pytest.mark.parametrize(("rules", "dice", "survivors"), [((), [], 0), (["Fearless"], [4], 1)])
def test_a_shaken_unit_fails_without_a_roll_unless_fearless_saves_it(rules, dice, survivors):
    game = battle(GAME)
    reds = squad(game.red, "Guard", 10, 25, 1)
    blues = squad(game.blue, "Raiders", 10, 20, 2, rules, state={"status": ["shaken"]})
    game.red.do("order", order="charge", stands=reds, dice=[4, 1])
    game.blue.answer(False, dice=dice)
    assert left(game, blues) == survivors


def test_a_lone_model_at_half_its_tough_is_shaken_as_the_activation_ends_and_never_routs():
    game = Game(GAME, house_rules=RED_OPENS)
    reds, ogre = squad(game.red, "Guard", 10, 30, 2), squad(game.blue, "Ogre", 10, 20, 1, ["Tough(4)"])
    game.red.do("fire", weapon="volley", firers=reds, target=ogre[0], dice=[4, 4, 1, 1])
    assert not tokens(game, ogre)
    game.red.do("end_go", dice=[1])
    assert (tokens(game, ogre), left(game, ogre)) == ({"shaken"}, 1)


def test_a_hero_tests_for_its_unit_and_uses_the_unit_s_defense_until_alone():
    game = battle(GAME)
    hero = squad(game.blue, "Raiders", 8.5, 20, 1, ["Hero"], {"Q": "2+", "D": "2+"})
    troops = squad(game.blue, "Raiders", 10, 20, 1, stats={"Q": "5+", "D": "6+"})
    reds = squad(game.red, "Guard", 10, 30, 1)
    shot = {"weapon": "volley", "firers": reds, "target": hero[0]}
    assert rolls(game.red.do("fire", **shot, dice=[4, 5]))[1][1] == "6+"
    assert (left(game, troops), rolls(game.red.do("next_phase", dice=[2]))[0][1:]) == (0, ("2+", "passed"))
    assert rolls(game.red.do("fire", **shot, dice=[4, 2]))[1][1] == "2+"


@pytest.mark.parametrize(("tough", "others", "fault"), [(6, 2, None), (7, 2, "more than 6"), (3, 1, "2 or more")])
def test_a_hero_joins_a_unit_of_several_if_not_too_tough(tough, others, fault):
    game = battle(GAME)
    muster(game.red, 20, (1, unit(rules=["Hero", f"Tough({tough})"])), (others, unit()))
    assert [fault in it.value for it in game.red.menu().readouts] == [True] * bool(fault)


def test_artillery_can_only_hold():
    game = battle(GAME)
    gunners = squad(game.red, "Mortar", 10, 30, 1, ["Artillery"])
    assert warnings(game.red, gunners, 0, -1)
    assert codes(game.red, "order", order="advance", stands=gunners) == ["status"]


def test_indirect_fire_is_harder_after_moving_and_ignores_obstructions():
    for rules, lost in (((), 1 / 2 * 1 / 3), (("Indirect",), 1 / 3 * 1 / 2)):
        duel = shooting(*rules, models=1)
        duel.game.blue.do("add_terrain", kind="ruin", outline=box(2, 9, 20, 11))
        duel.game.red.move(duel.reds, slide(0, -1))
        assert duel.lost() == pytest.approx(lost)
        assert ("to hit 5+, to block 4+" in duel.preview().notes.pools[0]) == bool(rules)


def test_a_wood_gives_cover_and_is_seen_into_but_not_through():
    game = battle(GAME)
    looker, deep, beyond = game.red.add(10, 30), game.blue.add(10, 16), game.blue.add(10, 13)
    game.red.do("add_terrain", kind="wood", outline=box(2, 15, 20, 25))
    assert [sees(game.table, game.stand(looker), game.stand(it)) for it in (deep, beyond)] == [True, False]
    assert game.red.preview("fire", weapon="volley", firers=[looker], target=deep).expected["blue"] == pytest.approx(
        1 / 6
    )


def test_a_charge_goes_round_friends_and_keeps_to_six_inches_in_difficult_terrain():
    game = battle(GAME)
    reds, _ = squad(game.red, "Guard", 10, 30, 1), squad(game.blue, "Raiders", 10, 20, 1)
    squad(game.red, "Screen", 10, 27, 1)
    assert warnings(game.red, reds, 0, -8.95) == ("It passes through Screen.",)
    assert not game.red.preview("order", order="charge", stands=reds).objections
    squad(game.red, "Wall", 1, 25, 14)
    assert "finds no way" in game.red.refused("order", order="charge", stands=reds).message
    riders, _ = squad(game.red, "Riders", 50, 30, 1), squad(game.blue, "Pickets", 50, 20, 1)
    game.red.do("add_terrain", kind="wood", outline=box(40, 24, 60, 26))
    assert codes(game.red, "order", order="charge", stands=riders) == ["distance"]


def test_dangerous_terrain_meets_regeneration_and_spares_the_hero():
    game = battle(GAME)
    reds = muster(game.red, 30, (1, unit(rules=["Regeneration"])), (1, unit(rules=["Hero", "Regeneration"])))
    game.red.do("add_terrain", kind="wire", outline=box(5, 26, 15, 28))
    game.red.move(reds, slide(0, -6), dice=[1, 1, 5, 4])
    assert [game.stand(it).removed for it in reds] == [True, False]


@pytest.mark.parametrize(
    ("change", "rules", "theirs", "usual", "changed"),
    [
        (
            {
                "special_rules": {
                    "blast": {"effects": [{"kind": "multiply", "step": "hit", "by": "X", "ordinary": True}]}
                }
            },
            ["Blast(2)", "Rending"],
            [],
            2 / 6 + 1 / 6 * 10 / 6,
            2 / 6 + 1 / 6 * 8 / 6,
        ),
        (
            {"attacks": {"attack": {"steps": {"regeneration": {"each": "wound"}}}}},
            ["Deadly(2)"],
            ["Tough(2)", "Regeneration"],
            1 / 4 * 2 / 3,
            1 / 4 * 4 / 9,
        ),
    ],
)
def test_the_unconfirmed_points_can_be_played_either_way(change, rules, theirs, usual, changed):
    lost = [shooting(*rules, theirs=theirs, house_rules=it).lost() for it in ({}, change)]
    assert lost == pytest.approx([usual, changed])


def test_the_reference_marks_them_and_says_that_it_is_unofficial():
    passages = book(Game(GAME, settings={"terrain_effects": True}).table.rules).passages
    cells = [cell for it in passages for paragraph in it.paragraphs for cell in paragraph]
    marked = " ".join(it.text for it in cells if it.house)
    assert all(it in marked for it in ("Blast(X)", "To regenerate", "Behind cover"))
    assert "unofficial" in cells[0].text
    assert not any("bogged" in it.text or "no longer in" in it.text for it in cells)


def test_most_markers_after_four_rounds_wins_and_a_contested_one_is_nobody_s():
    game = Game(
        GAME, "server", scenario="the-barrow-field", armies=False, house_rules={"activation": {"method": "none"}}
    )
    assert (game.table.setup.table.width, game.table.setup.table.depth) == (72, 48)
    for x in (24, 36):
        game.red.do("place_marker", kind="objective", x=x, y=24)
        squad(game.red, f"Guard {x}", x, 27.4, 1)
    game.red.do("next_phase")
    squad(game.blue, "Raiders", 36, 20.6, 1)
    for _ in range(3):
        assert not standing(game.table).decided
        game.red.do("next_phase")
    assert [it.side for it in game.table.markers.values()] == ["red", None]
    game.referee.do("finish")
    assert game.table.ending.winner == "red"


def test_a_hidden_model_is_left_out_of_a_volley_and_a_rewind_gives_the_activation_back():
    game = Game(GAME, house_rules=RED_OPENS, referee=True)
    reds, blues = squad(game.red, "Guard", 10, 30, 2), squad(game.blue, "Raiders", 10, 20, 2)
    game.red.add(14, 30, hidden=True, unit="Guard")
    lurker, start = game.blue.add(13, 20, hidden=True, unit="Raiders"), len(game.log)
    for _ in range(2):
        game.red.do("fire", weapon="volley", firers=reds, target=blues[0], dice=[4, 4, 1, 1])
        assert (left(game, blues), left(game, [lurker])) == (0, 1)
        assert lurker not in str(game.red.events())
        game.referee.do("rewind", action=start)


def test_a_side_with_a_hidden_unit_to_use_is_not_told_that_the_round_is_over():
    game = Game("grimdark-future")
    scout = game.red.add(10, 40, hidden=True)
    assert game.red.menu().hint.startswith("Your hidden units need not wait")
    assert game.blue.menu().hint == "No activations are left. End the round."
    game.red.do("order", order="hold", stands=[scout])
    game.red.do("end_go")
    assert not game.red.menu().hint.startswith("Your hidden units")
