"""Whole games in memory, and the command that plays them."""

import json

import pytest

from app.battle.engine.state import apply
from app.battle.events.fire import RulesOverridden
from app.battle.events.moves import StandsMoved
from app.cli.main import main
from app.computer import playtest
from app.computer.results import likely_range
from app.computer.simulation import inputs_for, play_game
from app.dice.keyed import commitment
from app.rules.catalogue import NewBattle, found, systems
from app.rules.core.numbers.shared_settings import SHARED_SETTINGS
from app.rules.scenarios.scenario import scenarios, write_scenario

SCENARIOS = [(system, scenario) for system, sheet in systems().items() for scenario in sheet.scenarios]
DOCK = "dispersion/the-loading-dock"


def first_action(system, scenario, **options):
    return found(NewBattle(name="Test", rules=system, scenario=scenario, **options), inputs_for("test"))


def simulate(capsys, *words):
    code = main(["simulate", *map(str, words)])
    return code, *capsys.readouterr()


@pytest.mark.slow
@pytest.mark.parametrize(("system", "scenario"), SCENARIOS)
def test_it_plays_every_scenario_with_no_objection_or_warning(system, scenario):
    settings = {it.id: True for it in SHARED_SETTINGS if it.kind == "flag"}
    first = first_action(system, scenario, settings=settings, turns=3)
    result = play_game(first, {"red": "veteran", "blue": "regular"}, "1")
    events = [event for action in result.log for event in action.heard_by("referee")]
    assert not [it for it in events if isinstance(it, RulesOverridden)]
    journeys = [stand for it in events if isinstance(it, StandsMoved) and it.kind != "forced" for stand in it.stands]
    assert journeys
    assert not [it.warnings for it in journeys if it.warnings]


def test_a_game_s_log_replays_to_its_result():
    result = play_game(first_action(*DOCK.split("/")), {"red": "regular", "blue": "random"}, "1")
    battle = None
    for action in result.log:
        battle = apply(battle, action)
    assert battle.truth.ending.finished
    assert battle.truth.ending.winner == result.winner == "red"
    assert battle.truth.setup.seed_hash == commitment(battle.truth.ending.seed)
    assert sum(result.losses.values()) == len(result.falls) == sum(it.removed for it in battle.truth.stands.values())


def test_a_game_played_in_slices_is_the_same_game(monkeypatch):
    monkeypatch.setattr(playtest, "SLICE_SECONDS", 0.02)
    first, slices = first_action(*DOCK.split("/")), [playtest.Slice(b"", 1, None)]
    while not slices[-1].result:
        slices.append(playtest.play_slice(first, "1", "recruit", 600, slices[-1].game, True))
    whole = play_game(first, {"red": "recruit", "blue": "recruit"}, "1")
    assert len(slices) > 2
    assert [it.entries[:-1] for it in slices[-1].result.log[1:-1]] == [it.entries for it in whole.log[1:-1]]


@pytest.mark.slow
def test_a_seed_gives_the_same_figures_whatever_the_jobs(capsys):
    words = (DOCK, "--red", "recruit", "--blue", "random", "--games", 2, "--seed", 1, "--json")
    alone, together = (simulate(capsys, *words, "--jobs", jobs) for jobs in (1, 2))
    assert alone == together
    figures = json.loads(alone[1])
    assert figures["games"] == sum(figures["wins"].values()) == 2
    assert set(figures["losses"]) == {"red", "blue"}


@pytest.mark.parametrize(("name", "words"), [("chess/opening", "The systems are"), ("dispersion/none", DOCK)])
def test_an_unknown_scenario_is_refused_with_the_choices(capsys, name, words):
    code, _, message = simulate(capsys, name)
    assert code == 1
    assert words in message


def test_a_scenario_file_can_be_simulated(capsys, tmp_path):
    file = tmp_path / "dock.toml"
    file.write_bytes(write_scenario(scenarios("dispersion")["the-loading-dock"]))
    code, figures, _ = simulate(capsys, file, "--red", "random", "--blue", "random", "--games", 1)
    assert code == 0
    assert "Red (random)" in figures


def test_a_file_that_is_no_scenario_is_refused(capsys, tmp_path):
    file = tmp_path / "notes.toml"
    file.write_text("turns = 6")
    code, _, message = simulate(capsys, file)
    assert code == 1
    assert "not a Danger Close scenario" in message


def test_the_range_of_a_rate_is_wilson_s():
    assert likely_range(8, 10) == pytest.approx((0.490, 0.943), abs=0.001)


def test_a_game_with_the_longest_seed_can_ask_questions():
    result = play_game(first_action("trench-crusade", "no-mans-land"), {"red": "recruit", "blue": "recruit"}, "s" * 100)
    assert any(action.paused for action in result.log)
