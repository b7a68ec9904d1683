from app.battle.victory.conditions import objectives
from app.computer.player import choose
from app.rules.listing.legal_actions import legal_actions
from tests.rules.game import Game
from tests.rules.unit_turn.squads import codes, squad, to_act


def armies(**options):
    turns = {"activation": {"method": "alternation", "opens": "first_finished"}}
    game = Game("grimdark-future", house_rules=turns, **options)
    names = {game.red: ("Guard", "Scouts"), game.blue: ("Raiders",)}
    return game, *(squad(player, it, 5, 5, reserve=True) for player, own in names.items() for it in own)


def row(unit, y):
    return [{"stand": it, "x": 10 + 1.5 * i, "y": y} for i, it in enumerate(unit)]


def test_the_winner_picks_an_edge_and_the_sides_take_turns_to_place():
    game, guard, scouts, raiders = armies()
    game.red.do("order", order="roll-off", dice=[3, 3, 2, 5])
    game.blue.answer("south", dice=[1])
    game.blue.do("order", order="place-objective", options={"at": [36, 24]})
    assert codes(game.red, "order", order="place-objective", options={"at": [40, 24]}) == ["distance"]
    assert codes(game.red, "order", order="place-objective", options={"at": [10, 5]}) == ["distance"]
    game.red.do("order", order="place-objective")
    game.blue.do("order", order="place-objective")
    assert codes(game.red, "deploy", stands=row(guard, 5)) == ["phase"]
    assert codes(game.blue, "deploy", stands=row(raiders, 36)) == ["entry_edge"]
    game.blue.do("deploy", stands=row(raiders, 37))
    game.red.do("deploy", stands=row(guard, 5))
    assert to_act(game) == ("red",)
    game.red.do("end_go")
    assert game.stand(scouts[0]).reserve
    assert (len(objectives(game.table)), game.table.terrain, to_act(game)) == (3, {}, ("blue",))


def test_the_computer_sets_up_by_listed_actions():
    game, *_ = armies(dice="server")
    for _ in range(12):
        if len(game.table.in_play()) < 9:
            player = getattr(game, to_act(game)[0] if not game.table.prompts else game.referee.prompt.seat)
            assert len(legal_actions(player.table, player.seat)) > 1
            command = choose(player.table, player.seat, "recruit", seed=1).command.model_dump(exclude_unset=True)
            player.do(command.pop("type"), **command)
    assert len(game.table.in_play()) == 9
    assert len(objectives(game.table)) >= 3


def test_ending_the_go_before_the_roll_off_rolls_off():
    game, *_ = armies()
    game.red.do("end_go", dice=[2, 5])
    assert (game.table.clock.turn, game.blue.prompt.seat) == (1, "blue")


def test_the_first_army_waits_for_the_second_and_an_early_end_of_go_costs_no_round():
    game = Game("grimdark-future")
    squad(game.red, "Guard", 5, 5, reserve=True)
    assert to_act(game) == ("blue",)
    assert game.red.menu().hint.startswith("Waiting for Blue's army")
    game.blue.do("end_go")
    squad(game.blue, "Raiders", 5, 5, reserve=True)
    game.red.do("end_go", dice=[1, 6])
    game.blue.answer("south", dice=[1])
    assert game.red.menu().to_act == ("blue",)


def test_hidden_stands_change_nothing_that_the_enemy_hears_of_deployment():
    heard = []
    for secrets in ([], [{"reserve": True}], [{}]):
        game = Game("grimdark-future")
        game.referee.do("place_marker", key="marker", kind="objective", label="Mast", x=36, y=24)
        guard, raiders = (squad(it, it.seat, 5, 5, reserve=True) for it in (game.red, game.blue))
        for secret in secrets:
            game.blue.add(60, 5, hidden=True, **secret)
        game.red.do("end_go", dice=[6, 1])
        game.red.answer("south")
        game.red.do("deploy", stands=row(guard, 40))
        game.blue.do("deploy", stands=row(raiders, 5))
        heard.append([(it["type"], it.get("text")) for it in game.red.events()])
    assert ("rules_applied", "Deployment is over.") in heard[0]
    assert heard[0] == heard[1] == heard[2]


def test_the_winner_of_the_last_roll_off_has_the_first_turn_of_every_round():
    game = Game("40k-10th")
    game.referee.do("place_marker", kind="objective", label="Mast", x=36, y=24)
    guard, raiders = (squad(it, it.seat, 5, 5, reserve=True) for it in (game.red, game.blue))
    game.red.do("end_go", dice=[6, 1])
    game.red.answer("south")
    game.red.do("deploy", stands=row(guard, 40))
    game.blue.do("deploy", stands=row(raiders, 5))
    deployed = game.battle.heard["referee"].action
    game.blue.do("end_go", rest_of_turn=True, dice=[2, 2, 1, 4])
    played = []
    for side in ("blue", "red", "blue"):
        played.append((game.table.clock.turn, game.table.clock.phase))
        getattr(game, side).do("end_go", rest_of_turn=True)
    assert played == [(1, "blue-command"), (1, "red-command"), (2, "blue-command")]

    game.referee.do("rewind", action=deployed)
    game.blue.do("end_go", dice=[4, 1])
    game.red.do("end_go", rest_of_turn=True)
    assert (game.table.clock.turn, game.table.clock.phase) == (1, "blue-command")
