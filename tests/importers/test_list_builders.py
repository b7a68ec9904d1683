import pytest

from app.geometry.shapes import LongBase, RoundBase
from app.importers import read
from tests.importers.builders import block, counts, pick, refusal, roster_json, roster_xml, said, stats, weapon, zipped

SQUAD = pick(
    "Фузилёры",
    "unit",
    1,
    pick("Corporal", "model", 1, weapon("Sabre"), profiles=[stats("Corporal", Ld="8")], points=12),
    pick("Fusilier", "model", 9, weapon("Musket"), points=72),
    profiles=[stats("Fusilier", Ld="7")],
)
PONY = pick("Pony", "upgrade", profiles=[stats("Pony")])
SHAPES = {
    "a hero typed as an upgrade": (1, pick("Witch", "upgrade", 1, weapon("Staff"), profiles=[stats("Witch")])),
    "a hero and a paid-for mount": (
        1,
        pick(
            "Duke",
            "unit",
            1,
            pick("Drake", "upgrade", 1, weapon("Fire"), profiles=[stats("Drake")], points=90),
            profiles=[stats("Duke")],
        ),
    ),
    "a model and its mount": (1, pick("Scout", "model", 1, PONY, profiles=[stats("Scout")])),
    "riders beside their mount": (
        4,
        pick("Lancers", "unit", 1, pick("Rider", "model", 4), PONY, profiles=[stats("Lancer")]),
    ),
    "a model that wraps models": (
        5,
        pick("Pikes", "model", 1, pick("Pikeman", "model", 5), profiles=[stats("Pikeman")]),
    ),
    "a model that wraps upgrades with stats": (
        5,
        pick(
            "Band",
            "model",
            1,
            pick("Thug", "upgrade", 4, profiles=[stats("Thug")]),
            pick("Boss", "upgrade", profiles=[stats("Boss")]),
        ),
    ),
    "a model with an escort": (
        3,
        pick("Tinker", "model", 1, pick("Drone", "model", 2, profiles=[stats("Drone")]), profiles=[stats("Tinker")]),
    ),
    "a leader typed as an upgrade": (
        5,
        pick(
            "Guards",
            "unit",
            1,
            pick("Guard", "model", 4),
            pick("Captain", "upgrade", 1, weapon("Sword"), profiles=[stats("Captain")]),
            profiles=[stats("Guard")],
        ),
    ),
    "troopers typed as upgrades": (
        4,
        pick(
            "Sappers",
            "unit",
            1,
            pick("Sapper", "upgrade", 3),
            pick("Sapper w/ torch", "upgrade"),
            pick("Sapper tools", "upgrade", 4),
            profiles=[stats("Sapper")],
        ),
    ),
    "a count in a child's name": (
        20,
        pick("Wolves", "unit", 1, pick("10 Wolves", "upgrade", 2), profiles=[stats("Wolf")]),
    ),
    "a count in a model's name": (5, pick("Pack", "unit", 1, pick("5 Hounds", "model"), profiles=[stats("Hound")])),
    "a count of weapons": (1, pick("Wagon", "unit", 1, pick("2 Swivel Guns", "upgrade"), profiles=[stats("Wagon")])),
    "a weapon typed as a model": (
        1,
        pick("Ogre", "model", 1, weapon("Club") | {"type": "model", "number": 2}, profiles=[stats("Ogre")]),
    ),
    "a mount typed as one": (
        3,
        pick(
            "Knights",
            "unit",
            1,
            pick("Knight", "model", 3),
            pick("Horse", "mount", 3, weapon("Hooves"), profiles=[stats("Horse")]),
        ),
    ),
    "more upgrades than there are riders": (
        10,
        pick("Levy", "unit", 1, pick("Reeve", "model"), pick("Peasant", "upgrade", 9, profiles=[stats("Peasant")])),
    ),
    "a calibre": (1, pick("Battery", "unit", 1, pick("25 Pounder", "model"))),
    "numbers that are totals already": (6, pick("Teams", "unit", 3, pick("Gunner", "model", 6))),
    "a damage table": (
        1,
        pick(
            "Crawler",
            "unit",
            1,
            pick("Damaged", "upgrade", profiles=[block("1", "Unit", Remaining_W="1-3", M="2")]),
            profiles=[stats("Crawler")],
        ),
    ),
    "a warband under nested upgrades": (
        7,
        pick(
            "Chief",
            "unit",
            1,
            pick(
                "Warband",
                "upgrade",
                1,
                pick("Raider", "upgrade", 1, pick("Man", "model", 6), profiles=[stats("Raider")]),
            ),
            profiles=[stats("Chief")],
        ),
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_models_are_counted_by_structure(shape):
    models, selection = SHAPES[shape]
    assert counts(roster_json(selection)) == [(selection["name"], models)]


def test_xml_zip_and_json_give_the_same_army():
    xml = roster_xml(SQUAD)
    from_a_mac = zipped({"lists/": "", "lists/any name": xml, "__MACOSX/lists/._any name": b"\0\5"})
    assert read(xml) == read(from_a_mac) == read(roster_json(SQUAD)) == read(xml.decode().encode("utf-16"))


def test_a_mixed_unit_lists_its_groups_and_takes_the_largest_ones_profile():
    (unit,) = read(roster_xml(SQUAD)).units
    assert (unit.name, unit.models, unit.points, unit.weapons) == ("Фузилёры", 10, 84, ("Sabre", "Musket"))
    assert unit.profile == {"move": 6, "toughness": 3, "wounds": 1, "leadership": 7}
    assert [(group.name, group.models, group.profile["leadership"], group.weapons) for group in unit.groups] == [
        ("Corporal", 1, 8, ("Sabre",)),
        ("Fusilier", 9, 7, ("Musket",)),
    ]


def test_whole_units_inside_another_are_units_of_their_own():
    assert counts(roster_json(pick("Platoon", "unit", 1, SQUAD, SQUAD))) == [("Фузилёры", 10)] * 2


def test_forces_nest():
    forces = [{"selections": [SQUAD], "forces": [{"selections": [pick("Ox\u00a0cart", "model")]}]}]
    assert counts(roster_xml(forces=forces)) == [("Фузилёры", 10), ("Ox cart", 1)]


def test_settings_and_costs_without_models_are_left_out_and_named():
    setting = pick("Battle size", "unit", 1, PONY, category="Configuration")
    roster = read(roster_json(setting, pick("Bribe", "upgrade", points=20), SQUAD))
    assert len(roster.units) == 1
    assert said(roster, "settings", "Battle size") and said(roster, "no models", "Bribe")


@pytest.mark.parametrize(
    ("costs", "points"),
    [
        ({" PL": 4, " Points": 90}, 90),
        ({"Glory Points": 2, "Ducats": 700}, 700),
        ({"Point(s)": 5}, 5),
        ({"CP": 3}, None),
    ],
)
def test_points_are_found_by_name(costs, points):
    listed = [{"name": name, "value": value} for name, value in costs.items()]
    assert read(roster_xml(pick("Cart", "model"), costs=listed)).points == points


def test_the_oldest_version_keeps_selections_under_categories():
    roster = read(b"""<roster name="Old" points="40.0"><forces><force><categories><category name="Troops"><selections>
        <selection name="Bowman" type="model" number="4" points="40.0"><profiles><profile name="Bowman" type="Unit">
        <characteristics><characteristic name="BS" value="3"/></characteristics></profile></profiles></selection>
        </selections></category></categories></force></forces></roster>""")
    assert (roster.points, roster.units[0].models, roster.units[0].points) == (40, 4, 40)
    assert roster.units[0].profile == {"bs": 3}


def test_a_stated_base_is_used_and_any_other_is_marked_as_a_guess():
    bases = ({"Base": "32mm"}, {"Base": "30x60mm"}, {})
    roster = read(
        roster_json(*(pick(f"M{at}", "model", profiles=[stats("M", **base)]) for at, base in enumerate(bases)))
    )
    assert [(unit.base, unit.base_guessed) for unit in roster.units] == [
        (RoundBase(width=32), False),
        (LongBase(shape="rect", width=30, depth=60), False),
        (RoundBase(width=25), True),
    ]
    assert said(roster, "guessed: M2.")


def test_stats_kept_outside_the_stat_block_are_found():
    profiles = [
        stats("Walker", M="*"),
        block("Fresh", "Wound Track", Remaining_W="6+", Characteristic_1='10"'),
        block("Worn", "Wound Track", Remaining_W="1-5", Characteristic_1='4"'),
        block("Invulnerable Save", "Abilities", Description="It has a 5+ save."),
    ]
    (unit,) = read(roster_json(pick("Walker", "model", 1, weapon("Gun", BS="3+"), profiles=profiles))).units
    assert unit.profile == {"move": 10, "toughness": 3, "wounds": 1, "invulnerable": 5, "bs": 4}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (roster_xml(SQUAD)[:300], "cut short at line 2"),
        (roster_json(SQUAD)[:90], "cut short at line 1"),
        (zipped({"a.ros": roster_xml(SQUAD)})[:200], "cut short"),
        (zipped({"a.ros": roster_xml(), "b.ros": roster_xml()}), "2 files"),
        (roster_json(pick("Cart", "model", "many")), "“Cart” is “many”"),
        (roster_json(forces=[1]), "forces of “Marsh patrol”"),
        (b"<catalogue/>", "catalogue"),
        (b"<!DOCTYPE html><p>", "web page"),
        (b'{"army": 1}', "neither"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_a_whole_roster_is_refused_with_the_cause(data, cause):
    assert cause in str(refusal(data))
