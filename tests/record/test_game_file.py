"""A player's own game as a file."""

import json
import re
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest
from jsonschema_rs import validator_for

from app.core.refusal import Refusal
from app.rules.games import file
from app.rules.games.game import game_from, game_rules
from app.rules.games.sample import Sample, SampleUnit, sample_odds
from app.rules.registry import package_of, packages, standard_rules
from scripts import game_schema

V1 = (Path(__file__).parent / "fixtures/games/v1.toml").read_text("utf-8")
GUIDE = (Path(__file__).parents[2] / "docs/api/games/files.md").read_text("utf-8")
SMALLEST = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
AS_DATA = ["grimdark-future", "40k-10th", "bolt-action"]


def rules_toml(system):
    return (files(package_of(system)) / "rules.toml").read_text("utf-8")


def test_the_published_schema_is_current_and_describes_real_files():
    assert game_schema.FILE.read_text("utf-8") == game_schema.schema_text(), "run: python -m scripts.game_schema"
    schema = validator_for(json.loads(game_schema.schema_text()))
    unlimited = game_rules(file.blank()).game
    unlimited["weapons"]["fight"]["range"] = None
    for text in (V1, SMALLEST, file.write(unlimited), *map(rules_toml, AS_DATA)):
        schema.validate(tomllib.loads(text))
    assert file.read(file.write(unlimited)).data["weapons"]["fight"]["range"] is None
    assert not schema.is_valid(tomllib.loads(V1.replace('"reroll"', '"explode"')))


@pytest.mark.parametrize("system", AS_DATA)
def test_a_built_in_games_own_file_is_a_games_file(system):
    assert file.read(rules_toml(system)).data == standard_rules(system).data


@pytest.mark.slow
@pytest.mark.parametrize("system", packages())
def test_a_game_made_from_any_system_comes_back_whole_from_its_file(system):
    made = game_rules(game_from(system))
    assert file.read(file.write(made.game)) == made
    assert made.data["weapons"] == standard_rules(system).data["weapons"]
    for weapon in made.data["weapons"]:
        odds = sample_odds(made, Sample(weapon=weapon, target=SampleUnit(models=2)))
        assert odds.expected is not None or odds.notes


@pytest.mark.parametrize(
    ("change", "each"),
    [
        ({}, 3 / 4 * 1 / 2 * 2 / 3),
        ({"inches": 13}, 1 / 2 * 1 / 2 * 2 / 3),
        ({"inches": 13, "firer": {"tokens": ["shaken"]}}, 1 / 3 * 1 / 2 * 2 / 3),
        ({"inches": 13, "firer": {"profile": {"skill": 2}}, "target": {"in_cover": True}}, 5 / 6 * 1 / 2 * 1 / 2),
        ({"weapon": "fight", "inches": 0.5, "firer": {"models": 1, "rules": ["point blank"]}}, 3 / 4 * 1 / 3 / 5),
    ],
)
def test_version_1_is_read_and_gives_the_odds_of_its_rules(change, each):
    odds = sample_odds(file.read(V1), Sample.model_validate({"weapon": "shoot"} | change))
    assert odds.expected == pytest.approx(5 * each)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("actor.skill", "actor.skil", "attacks.shot.steps.hit.need: There is no model stat “skil”. There is: skill."),
        ('"actor.skill"', "\"__import__('os')\"", "attacks.shot.steps.hit.need: Give a number"),
        ('"actor.skill"', '"999d6"', "attacks.shot.steps.hit.need: Give a number"),
        ('chain = "shot"', 'chain = "shoot"', "weapons.rifle.chain: There is no attack “shoot”"),
        ("default = 4", 'default = "4"', "stats.skill.default: This must be a number"),
        ("default = 4", "default = nan", "stats.skill.default: This must be a plain number"),
        ("default = 4", "defualt = 4", "stats.skill.defualt: The rules have no such value"),
        (
            "steps = [",
            "steps = [" + '{ id = "a", name = "a", need = 1 },' * 8,
            "attacks.shot.steps: This can have at most 8",
        ),
        ("name = ", 'id = "pot-shots"\nname = ', "id: Leave this out"),
        ("name = ", 'settings = [{ id = "coherency", label = "A", kind = "text" }]\nname = ', "settings.coherency:"),
        ('name = "Rifle"', 'name = "Rifle", phases = ["fire"]', "weapons.rifle.phases: There is no phase"),
        ("version = 1", "version = 2", "from a newer release"),
        ("-game", "-scenario", "Use “Import a scenario”"),
        ('"Both sides"', '"Both sides', "line 5"),
        ("name = ", "#" * 200_000 + "\nname = ", "at most 200 kB"),
    ],
    ids=lambda it: it[:20],
)
def test_a_mistake_is_refused_with_its_place(old, new, said):
    with pytest.raises(Refusal, match=re.escape(said)):
        file.read(SMALLEST.replace(old, new, 1))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "tokens.shaken",
            "tokens.rattled",
            "rules.shaken.when.0.tokens: There is no token “shaken”",
        ),
        ('gives = [\n    "shaken"', 'gives = ["shakn"', "tests.nerve.failed.0.gives: There is no token “shakn”"),
        ('need = "7"', 'need = "actor.nerve"', "tests.nerve.need: There is no model stat “nerve”"),
        ('on = "shooting"', 'on = "phase", phase = "rally"', "triggers.0.phase: There is no kind of phase “rally”"),
        ('name = "Fight"', 'name = "Fight"\nwith_rule = "pike"', "fight.with_rule: There is no special rule “pike”"),
        ('step = "hit", kind = "reroll"', 'kind = "second-chance", tests = ["fear"]', "There is no test “fear”"),
    ],
)
def test_a_name_that_the_game_lacks_is_refused_wherever_it_is_used(old, new, said):
    with pytest.raises(Refusal, match=re.escape(said)):
        file.read(V1.replace(old, new, 1))


def test_a_game_copied_from_a_web_page_is_read():
    assert file.read(SMALLEST.replace(" = ", "\N{NO-BREAK SPACE}= ")) == file.read(SMALLEST)


@pytest.mark.slow
def test_the_odds_of_a_costly_attack_are_given_up():
    steps = [{"id": f"s{it}", "name": "again", "need": 2, "sides": 20} for it in range(8)]
    effects = [{"kind": "multiply", "step": it["id"], "by": "d20"} for it in steps]
    attack = {"steps": steps, "wounds": 19, "rules": {"many": {"name": "many", "effects": effects}}}
    rules = game_rules(file.blank() | {"attacks": {"attack": attack}})
    odds = sample_odds(rules, Sample(weapon="shoot", target=SampleUnit(models=30)))
    assert odds.expected is None
    assert "too many ways" in odds.notes[-1]


def test_a_download_that_was_cut_off_between_lines_is_refused():
    with pytest.raises(Refusal, match="cut off"):
        file.read(V1[: V1.index("[tests.nerve]")])


def test_a_systems_own_procedures_keep_the_phases_that_they_wait_for():
    game = game_from("standing-barrage")
    with pytest.raises(Refusal, match="must be a phase of the kind"):
        game_rules(game | {"phases": game["phases"][:1]})
