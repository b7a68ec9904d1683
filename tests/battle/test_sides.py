"""The sides' names and colours."""

import json
import math
import re
from itertools import product

import pytest

from app.battle.model.scenario.sides import DARK, PALE, NamedSide, Sides
from app.rules.catalogue import systems
from app.rules.scenarios.scenario import read_scenario, scenarios, write_scenario
from app.settings import bundled

PALETTE = json.loads((bundled("static") / "side-colours.json").read_bytes())
GRASS = "#5d703d"
# What each eye makes of linear red, green and blue (Machado, Oliveira and Fernandes, 2009, at full severity).
EYES = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152286, 1.052583, -0.204868), (0.114503, 0.786281, 0.099216), (-0.003882, -0.048116, 1.051998)),
    "deuteranopia": ((0.367322, 0.860646, -0.227968), (0.280085, 0.672501, 0.047413), (-0.01182, 0.04294, 0.968881)),
    "tritanopia": ((1.255528, -0.076749, -0.178779), (-0.078411, 0.930809, 0.147602), (0.004733, 0.691367, 0.3039)),
}
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0178, 0.1095, 0.8727))
# In CIELAB, where about 2 can just be noticed.
APART = 20


def times(matrix, vector):
    return [min(max(sum(a * b for a, b in zip(row, vector, strict=True)), 0), 1) for row in matrix]


def distance(one, other, eye):
    def lab(colour):
        channels = [it / 255 for it in bytes.fromhex(colour[1:])]
        linear = [it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in channels]
        seen = times(TO_XYZ, times(EYES[eye], linear))
        x, y, z = (it ** (1 / 3) if it > 0.008856 else 7.787 * it + 16 / 116 for it in seen)
        return 116 * y - 16, 500 * (x - y), 200 * (y - z)

    return math.dist(lab(one), lab(other))


def test_the_simulation_confuses_red_with_green():
    assert distance("#c0392b", "#6b7a1f", "typical") > 3 * APART
    assert distance("#c0392b", "#6b7a1f", "deuteranopia") < APART


@pytest.mark.parametrize("eye", EYES)
def test_colours_that_may_meet_stay_apart_and_stand_out_from_the_grass(eye):
    assert set(PALETTE) == {*DARK, *PALE}
    uses = (
        ("page", "text"),
        ("table", "tone"),
        ("table", "rim"),
        ("table", "top"),
        ("paper", "line"),
        ("paper", "fill"),
    )
    gaps = {
        (dark, pale, place, use): distance(PALETTE[dark][place][use], PALETTE[pale][place][use], eye)
        for dark, pale, (place, use) in product(DARK, PALE, uses)
    }
    for name, colours in PALETTE.items():
        gaps[name, "grass", "line"] = distance(colours["table"]["tone"], GRASS, eye)
        gaps[name, "grass", "base"] = max(distance(colours["table"][use], GRASS, eye) for use in ("rim", "top"))
    assert {pair: round(gap) for pair, gap in gaps.items() if gap < APART} == {}


@pytest.mark.parametrize(
    ("given", "sentence", "owned"),
    [
        ({"name": "Red"}, "Red passes and has", "Red's"),
        ({"name": "the French", "plural": True}, "The French pass and have", "the French"),
        ({"name": "Romans", "article": True, "plural": True}, "The Romans pass and have", "the Romans'"),
        ({"name": " The  Horde "}, "The Horde passes and has", "the Horde's"),
        ({"name": "Thebes"}, "Thebes passes and has", "Thebes's"),
    ],
)
def test_sentences_agree_with_the_name(given, sentence, owned):
    side = NamedSide(colour="red", **given)
    assert (f"{side.does('passes')} and {side.verb('has')}", side.possessive) == (sentence, owned)


@pytest.mark.parametrize(
    ("red", "fault"),
    [
        ({"name": "blue", "colour": "red"}, "different names"),
        ({"name": "The Referee", "colour": "red"}, "cannot be called"),
        ({"name": "French", "colour": "white"}, "one side a dark colour"),
        ({"name": "F" * 25, "colour": "red"}, "at most 24"),
    ],
)
def test_sides_that_could_be_confused_are_refused(red, fault):
    with pytest.raises(ValueError, match=fault):
        Sides(red=red)


def test_a_scenario_with_named_sides_keeps_them_in_its_file_and_never_speaks_of_red_or_blue():
    named = [it for system in systems() for it in scenarios(system).values() if it.sides != Sides()]
    assert len(named) > 5
    assert read_scenario(write_scenario(named[0])).sides == named[0].sides
    for scenario in named:
        words = [scenario.briefing, *scenario.briefings.values(), *(it.name for it in scenario.units)]
        assert not re.search(r"\b(Red|Blue)\b", " ".join(words)), scenario.name


def test_the_rules_own_words_take_the_sides_names():
    sides = Sides(red=NamedSide(name="Romans", article=True, plural=True, colour="red"))
    assert sides.named_in("Red's nation") == "Romans’ nation"
    assert sides.named_in("First Red, then Blue's Redcoats") == "First the Romans, then Blue's Redcoats"
