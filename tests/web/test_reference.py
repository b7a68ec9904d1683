"""The rules reference says what the engine plays by, for every system."""

import pytest

from app.present.reference.book import QUOTED, book
from app.rules.catalogue import rulebook, systems
from app.rules.core.rulebook import Rulebook
from app.rules.house.parts import at, parts_of
from app.rules.registry import standard_rules
from app.web.pages.reference import system_reference


def leads_somewhere(data, dotted):
    try:
        at(data, tuple(dotted.split(".")))
    except KeyError:
        return False
    return True


def unlabelled(part):
    for name, field in part.fields.items():
        if not field.label:
            yield f"{part.model}.{name}"
    for inner in (*part.fields.values(), *part.variants.values(), *filter(None, [part.item])):
        yield from unlabelled(inner)


def texts(section):
    return [[cell.text for cell in row] for row in (section.headings, *section.rows)]


@pytest.mark.parametrize("system", systems())
def test_every_house_path_and_quoted_number_is_in_the_rules(system):
    rules = standard_rules(system)
    quoted = [path for passage in rulebook(rules).reference for path in QUOTED.findall(passage.text)]
    assert [path for path in (*rulebook(rules).house, *quoted) if not leads_somewhere(rules.data, path)] == []
    assert "{" not in system_reference(system).body.decode().partition("<main")[2]


@pytest.mark.parametrize("system", systems())
def test_every_number_has_a_label(system):
    root = parts_of(type(rulebook(standard_rules(system))))
    prose = Rulebook.model_fields.keys() - {"phases", "statuses"}
    shown = root.model_copy(update={"fields": {name: it for name, it in root.fields.items() if name not in prose}})
    assert set(unlabelled(shown)) == set()


def test_an_effect_table_reads_as_runs_of_scores():
    barrage = book(standard_rules("standing-barrage")).weapons.sections[0]
    assert texts(barrage.sections[0]) == [
        ["d6", "Unarmoured and in the open", "Armoured or in cover"],
        ["1–3", "No effect", "No effect"],
        ["4–5", "Suppressed, then quality check", "Suppressed"],
        ["6", "Destroyed", "Suppressed, then quality check"],
    ]


def test_house_values_are_marked_and_empty_defaults_left_out():
    facts = dict(book(standard_rules("standing-barrage")).weapons.sections[0].facts)
    assert (facts["Template"].text, facts["Template"].house) == ('Circle, 4"', True)
    assert (facts["Score on a d6 to call it"].text, facts["Score on a d6 to call it"].house) == ("4", False)
    assert "Turns before it lands" not in facts and "Scatter" not in facts
