"""Changing a battle's rules, and what no change may do."""

import pytest

from app.present.reference.book import book
from app.rules.catalogue import rulebook
from app.rules.house.amending import amended
from app.rules.house.sample_odds import trial
from app.rules.registry import standard_rules
from tests.rules.game import Game, circle, of_type, slide

MINES = {
    "procedure": "area",
    "name": "Mines",
    "shape": circle(3),
    "delay": 1,
    "duration": 2,
    "trigger": "enter",
    "effect": {"open": [{"least": 3, "removed": True}]},
}


def barrage(**changes):
    return {"weapons": {"barrage": changes}}


def with_lull(g):
    return {"phases": [*g.table.rules.data["phases"], {"id": "lull", "name": "Lull", "kind": "lull"}]}


def test_a_changed_number_is_played_by_logged_and_kept_to_its_own_battle():
    g, other = Game("standing-barrage"), Game("standing-barrage")
    (event,) = g.blue.do("change_rules", house_rules=barrage(call=2))
    said = {"path": "weapons.barrage.call", "label": "Barrage › Score on a d6 to call it", "was": "4", "now": "2"}
    assert event["amendments"] == [said] == of_type(g.spectator.events(), "rules_changed")[0]["amendments"]
    assert of_type(g.red.do("fire", weapon="barrage", at=[9, 9], dice=[2]), "template_placed")
    assert not of_type(other.red.do("fire", weapon="barrage", at=[9, 9], dice=[2]), "template_placed")
    assert g.spectator.refused("change_rules", house_rules=barrage(call=3)).code == "forbidden"


def test_a_change_can_be_undone_or_reset_and_a_reset_keeps_the_settings():
    g = Game("standing-barrage", settings={"batteries": 2})
    before = g.table.rules
    g.red.do("change_rules", house_rules=barrage(call=None), settings={"scatter": "any-d10"})
    assert g.table.rules.settings | {"scatter": "none"} == before.settings != g.table.rules.settings
    g.red.do("undo")
    assert g.table.rules == before
    g.red.do("redo")
    g.referee.do("change_rules", reset=True)
    assert rulebook(g.table.rules).weapons["barrage"].call == 4 and g.table.rules.settings["scatter"] == "any-d10"
    assert "nothing would change" in g.red.refused("change_rules", reset=True).message


def test_a_weapon_built_from_the_parts_lands_late_stays_and_goes_off():
    g = Game("free", house_rules={"weapons": {"mines": MINES}})
    assert [it["path"] for it in of_type(g.blue.events(), "rules_changed")[0]["amendments"]] == ["weapons.mines"]
    walker = g.blue.add(20, 10)
    g.red.do("fire", weapon="mines", at=[10, 10])
    assert not g.table.templates
    g.step_to("red-turn")
    g.blue.move([walker], slide(-10, 0), dice=[3])
    assert g.stand(walker).removed


def test_a_new_battles_own_settings_come_before_house_rules_and_those_before_the_scenarios():
    house = {"settings": {"batteries": {"default": 5}, "red_availability": {"default": "excellent"}}}
    g = Game("standing-barrage", scenario="the-crossroads", house_rules=house, settings={"batteries": 7})
    plain = Game("standing-barrage", scenario="the-crossroads")
    assert g.table.rules.settings == plain.table.rules.settings | {"batteries": 7, "red_availability": "excellent"}


@pytest.mark.parametrize(
    ("house_rules", "place", "cause"),
    [
        ({"id": "free"}, "id", "cannot change"),
        (barrage(call=101), "weapons.barrage.call", "at most 100"),
        (barrage(call=True), "weapons.barrage.call", "whole number"),
        (barrage(cal=3), "weapons.barrage.cal", "no such value"),
        (barrage(shape={"diameter": 500}), "weapons.barrage.shape.diameter", "0 to 100"),
        (barrage(shape={"kind": "rect", "length": 2}), "weapons.barrage.shape.width", "needed"),
        (barrage(phases=["tea"]), "weapons.barrage.phases", "no phase of the kind “tea”"),
        (barrage(effect={"open": {"1": {"least": "x"}}}), "weapons.barrage.effect.open.1.least", "whole number"),
        (barrage(effect={"open": {"0": {"counters": {"a": 999}}}}), "weapons.barrage.effect.open.0.counters.a", "100"),
        (barrage(effect={"open": {"0": {"status": list("abcdefghijklm")}}}), "weapons.barrage.effect.open.0", "12"),
        ({"weapons": {"mortor": None}}, "weapons.mortor", "no such entry"),
        ({"weapons": {"a.b": MINES}}, "weapons", "full stop"),
        ({"weapons": {f"w{n}": MINES for n in range(100)}}, "weapons", "at most 100"),
        ({"weapons": {"x": {"procedure": "os.system"}}}, "weapons.x", "must be one of"),
        ({"phases": {"blue-artillery": None}}, "phases", "a phase of the kind “artillery” for Blue"),
        ({"statuses": {"suppressed": {"ends_after": "tea"}}}, "statuses.suppressed.ends_after", "kind of phase"),
        ({"profile": {"quality": {"default": 9}}}, "profile.quality.default", "at most 7"),
        ({"profile": {"quality": {"default": None}}}, "profile.quality.default", "needed"),
        ({"profile": {"quality": {"most": 99}}}, "profile.quality", "Only its `default`"),
    ],
)
def test_a_mistake_is_refused_with_its_place(house_rules, place, cause):
    refusal = Game("standing-barrage").red.refused("change_rules", house_rules=house_rules)
    assert refusal.code == "malformed" and refusal.message.startswith(f"{place}: ") and cause in refusal.message


def test_the_present_phase_cannot_be_taken_away_by_a_change_an_undo_or_a_rewind():
    g = Game("free", referee=True)
    g.red.do("change_rules", house_rules=with_lull(g))
    in_the_lull = g.step_to("lull")[-1]["action"]
    assert g.blue.refused("change_rules", reset=True).code == g.red.refused("undo").code == "in_use"
    g.blue.do("next_phase")
    g.red.do("change_rules", reset=True)
    assert g.blue.refused("undo").code == g.referee.refused("rewind", action=in_the_lull).code == "in_use"


def test_a_new_turn_sequence_hides_no_other_change_from_the_log():
    g = Game("free")
    first, second, lull = with_lull(g)["phases"]
    (event,) = g.red.do("change_rules", house_rules={"phases": [first, second | {"hint": "Wait."}, lull]})
    assert [(it["path"], it["now"]) for it in event["amendments"]] == [
        ("phases", "Red's turn; Blue's turn; Lull"),
        ("phases.blue-turn.hint", "Wait."),
    ]


def plotted(secret):
    g = Game("free")
    g.red.do(
        "change_rules", house_rules=with_lull(g) | {"weapons": {"m": MINES | {"phases": ["lull"], "secret": secret}}}
    )
    g.red.do("fire", weapon="m", at=[9, 9], override=True)
    return g


WITHOUT_WEAPON = {"weapons": {"m": None}}
WITHOUT_PHASE = {"phases": {"lull": None}, "weapons": {"m": {"phases": []}}}


@pytest.mark.parametrize("house_rules", [WITHOUT_WEAPON, WITHOUT_PHASE])
def test_a_mission_in_plain_view_keeps_its_weapon_and_its_phase(house_rules):
    refusal = plotted(secret=False).blue.refused("change_rules", house_rules=house_rules)
    assert refusal.code == "in_use" and "Mines" in refusal.message


def test_a_secret_mission_refuses_nothing_and_is_put_off_or_called_off_unseen():
    g = plotted(secret=True)
    (heard,) = g.blue.do("change_rules", house_rules=WITHOUT_PHASE)
    (mission,) = g.red.table.missions.values()
    assert heard["changes"].keys() == {"rules"} and (mission.due.turn, mission.due.phase) == (2, "red-turn")
    (heard,) = g.blue.do("change_rules", house_rules=WITHOUT_WEAPON)
    assert heard["changes"].keys() == {"rules"} and not g.red.table.missions
    g.blue.do("undo")
    assert list(g.red.table.missions.values()) == [mission]


def test_a_trial_gives_the_odds_of_the_rules_as_edited():
    def removed(house_rules):
        cases = trial(amended(standard_rules("standing-barrage"), house_rules), "barrage").cases
        return {case.name: case.odds["removed"] for case in cases}

    assert removed(barrage(call=None)) == pytest.approx({"In the open": 1 / 3, "In cover": 1 / 12, "Armoured": 1 / 12})
    assert removed(barrage(call=6, effect={"armoured": []})) == pytest.approx(
        {"In the open": 1 / 18, "In cover": 1 / 72, "Armoured": 0}
    )


def test_a_battles_reference_shows_what_differs_from_the_standard():
    weapons = {"barrage": {"call": 3, "effect": {"open": {"0": {"least": 5}}}}, "mortar": None, "mines": MINES}
    pages = book(amended(standard_rules("standing-barrage"), {"weapons": weapons}))
    assert [(it.text, it.was) for it in pages.passages[0].paragraphs[0] if it.was] == [("3", "4")]
    changed = [(row[0].text, row[1].was) for row in pages.weapons.sections[0].sections[0].rows if row[1].was]
    assert changed == [("5", "Suppressed, then quality check")]
    assert pages.weapons.lost == ["Mortar"] and [it.title for it in pages.weapons.sections if it.added] == ["Mines"]
