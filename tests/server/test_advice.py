"""Suggested moves, and the balance test's share of the workers."""

import asyncio
import os

import pytest

from app.battle.engine.state import apply
from app.battle.model.table import Changes
from app.computer.results import Fall, Result
from app.computer.simulation import inputs_for
from app.live.computer.workers import WorkerPool
from app.present.balance import findings, heat, verdict
from app.rules.catalogue import NewBattle, found
from tests.support.client import accepted

CROSSROADS = {"rules": "standing-barrage", "scenario": "the-crossroads"}


def games(*winners, falls=()):
    return [Result(winner, {}, falls, 1, (), {}) for winner in winners]


def test_two_players_get_advice_only_while_both_allow_it(in_process):
    battle = in_process.create_battle(**CROSSROADS)
    red, blue = battle.red, battle.blue
    red.do("allow_advice")
    assert red.post("/advice").status_code == 403
    blue.do("allow_advice")
    heard = blue.view()["seq"]
    command = accepted(red.post("/advice"))["command"]
    assert blue.view()["seq"] == heard
    assert accepted(blue.post("/advice"), 409)["code"] == "not_your_go"
    assert battle.spectator.post("/advice").status_code == 403
    accepted(red.post("/commands", json=command))
    blue.do("allow_advice", allowed=False)
    assert red.post("/advice").status_code == 403


def test_advice_takes_no_account_of_a_hidden_enemy(in_process):
    battle = in_process.create_battle(**CROSSROADS, computer={"blue": "recruit"}, referee=True)
    before = accepted(battle.red.post("/advice"))
    x, y = before["command"]["at"]
    for step in range(4):
        battle.referee.add_stand("blue", x - 12, y + step, hidden=True)
    assert accepted(battle.red.post("/advice")) == before


def test_a_balance_test_is_the_referees_and_needs_two_armies(in_process):
    battle = in_process.create_battle(referee=True)
    battle.red.add_stand("red", 10, 10)

    def ask(seat, name, **test):
        address = f"{seat.path.removeprefix('/api')}/{name}/balance"
        return in_process.http.post(address, json=test, headers=seat.headers | {"Accept": "application/json"})

    assert ask(battle.red, "red").status_code == 403
    assert accepted(ask(battle.referee, "referee"), 409)["message"].startswith("Blue has no stands")
    battle.blue.add_stand("blue", 30, 10)
    assert ask(battle.referee, "referee", games=101).status_code == 422


@pytest.mark.slow
def test_losses_are_out_of_all_a_sides_stands_though_some_fell_before_the_test():
    table = apply(None, found(NewBattle(name="Test", **CROSSROADS), inputs_for("test"))).truth
    fallen = next(it for it in table.stands.values() if it.side == "blue").replace(removed=True)
    table = table.changed(Changes.of([fallen]))
    lost_all = Result("red", {"red": 0, "blue": 20}, (), 1, (), {})
    assert "<b>20.0</b> of 20" in findings(table, [lost_all], lambda _: None)


def test_a_background_job_waits_for_the_whole_of_a_live_go():
    async def play():
        workers, order = WorkerPool(1), []

        async def live_go():
            for _ in range(3):
                await workers.run(os.getpid, seconds=60)
                order.append("live")
                await asyncio.sleep(0.01)

        async def background():
            await workers.run_in_background(os.getpid, seconds=60)
            order.append("background")

        await asyncio.gather(live_go(), background())
        workers.close()
        return order

    assert asyncio.run(play()) == ["live", "live", "live", "background"]


@pytest.mark.parametrize(
    ("red", "blue", "draws", "words"),
    [
        (3, 0, 0, "Neither side is clearly"),
        (0, 0, 1, "Neither side is clearly"),
        (4, 16, 0, "favours Blue."),
        (20, 0, 0, "favours Red heavily"),
        (26, 24, 0, "well balanced"),
        (2, 2, 16, "Most games are drawn"),
    ],
)
def test_the_verdict_claims_only_what_the_games_show(red, blue, draws, words):
    assert words in verdict(games(*["red"] * red, *["blue"] * blue, *[None] * draws))


def test_the_heat_map_is_hottest_where_most_fell():
    falls = (Fall("red", 1, 1), Fall("red", 1.5, 0.5), Fall("blue", 9, 5))
    assert heat(games("red", "blue", falls=falls), 2) == [("blue", 9, 5, 0.5), ("red", 1, 1, 1)]
