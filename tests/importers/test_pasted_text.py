import pytest

from app.importers import read
from app.importers.armies.bases import base_words
from tests.importers.builders import counts, refusal, said


@pytest.mark.parametrize(
    ("line", "name", "models", "base"),
    [
        ("10x Riflemen 25mm", "Riflemen", 10, "25mm"),
        ("3 Panzer IV (40 x 20 mm)", "Panzer IV", 3, "40x20mm rect"),
        ("- 10 × Riflemen, 25 mm", "Riflemen", 10, "25mm"),
        ("2. Riflemen x10 on 20mm square bases", "Riflemen", 10, "20x20mm rect"),
        ("Riflemen (10) [95 pts]", "Riflemen", 10, None),
        ("10x Riflemen, 20", "Riflemen", 10, "20mm"),
        ("Riflemen: 10", "Riflemen", 10, None),
        ("2x 88mm Flak 50x50", "88mm Flak", 2, "50x50mm rect"),
        ("25 pdr gun 60mm", "25 pdr gun", 1, "60mm"),
        ("1st Platoon 25mm", "1st Platoon", 1, "25mm"),
        ("4 T-34/85", "T-34/85", 4, None),
        ("3 X-wings", "X-wings", 3, None),
        ("6X Scouts", "Scouts", 6, None),
        ("6x scouts", "scouts", 6, None),
        ("5 Стрелки 25мм", "Стрелки", 5, "25mm"),
    ],
)
def test_a_line_gives_name_count_and_base(line, name, models, base):
    (unit,) = read(line.encode()).units
    assert (unit.name, unit.models, None if unit.base_guessed else base_words(unit.base)) == (name, models, base)


def test_titles_headings_and_totals_are_not_units():
    roster = read(b"1944 Grenadiers\n\nHQ:\nCaptain\nTROOPS\n10x Rifles, 100 pts\nTotal: 100 pts\n")
    assert (roster.name, roster.points) == ("1944 Grenadiers", 100)
    assert [(unit.name, unit.models) for unit in roster.units] == [("Captain", 1), ("Rifles", 10)]
    assert said(roster, "army's name", "1944")
    assert said(roster, "left out", "HQ:", "TROOPS", "Total") and said(roster, "No count", "Captain")


def test_a_cost_above_the_first_heading_is_the_armys():
    assert counts("2nd Company (500 points)\nHQ\nCaptain (80 points)\n10x Rifles") == [("Captain", 1), ("Rifles", 10)]
    assert counts("Major (90 points)\nCaptain (80 points)") == [("Major", 1), ("Captain", 1)]


def test_indented_lines_under_a_cost_are_models_and_their_wargear():
    text = """Raid (150 points)
Major (70 points)
  • 1x Pistol
Rangers (80 points)
  • 1x Sergeant
     ◦ 1x Sword
  • 4x Ranger
     ◦ 4x Rifle"""
    assert counts(text) == [("Major", 1), ("Rangers", 5)]
    assert [unit.weapons for unit in read(text.encode()).units] == [("Pistol",), ("Sword", "Rifle")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "No units"),
        (b"See you on Thursday,\nbring dice", "No units"),
        (bytes(range(256)), "not an army list or a map"),
        (b"%PDF-1.7", "PDF"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", ".xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_list_is_refused_by_name(data, cause):
    assert cause in str(refusal(data))
