import gzip
import json

import pytest

from app.rules.catalogue import NewBattle, found, rulebook, systems
from app.rules.core.numbers.shared_settings import SHARED_SETTINGS
from app.rules.house.amending import changed_in_play
from app.rules.registry import standard_rules
from app.rules.scenarios.scenario import scenarios
from scripts.format_fixtures import FIXTURES
from tests.rules.game import Game

SHARED = {control.id: control.default for control in SHARED_SETTINGS}
RELEASED = json.loads(gzip.decompress((FIXTURES / "v1" / "adjourned.json.gz").read_bytes())).keys()


@pytest.mark.parametrize("system", systems())
def test_every_system_has_the_shared_settings_and_they_are_off_in_the_released_ones(system):
    defaults = {control.id: control.default for control in systems()[system].settings}
    assert defaults.keys() >= SHARED.keys()
    assert system not in RELEASED or defaults.items() >= SHARED.items()
    assert not any(SHARED.values())


def test_rules_stored_without_a_shared_setting_can_have_it_switched_on():
    standard = standard_rules("free")
    stored = standard.replace(data=standard.data | {"settings": []})
    assert {control.id for control in rulebook(stored).settings} == SHARED.keys()
    changed, amendments = changed_in_play(stored, {}, {"terrain_effects": True}, reset=False)
    assert changed.settings["terrain_effects"] is True
    assert [(it.label, it.was, it.now) for it in amendments] == [("Terrain effects", "No", "Yes")]


def test_a_ready_scenarios_dice_and_spotting_stand_unless_the_request_differs(monkeypatch):
    ready = scenarios("standing-barrage")
    key, usual = next(iter(ready.items()))
    terms = {"dice": "entered", "double_blind": True, "spotting_range": 9}
    monkeypatch.setitem(ready, key, usual.model_copy(update=terms))

    def setup(**asked):
        new = NewBattle(name="Test", rules="standing-barrage", scenario=key, **asked)
        return found(new, Game().inputs("founder")).entries[0].event.setup

    assert setup().model_dump(include=set(terms)) == terms
    overruled = setup(dice="server", double_blind=False)
    assert (overruled.dice, overruled.double_blind, overruled.spotting_range) == ("server", False, None)
