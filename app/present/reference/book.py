"""The chapters of the reference."""

import re
from dataclasses import dataclass, replace
from functools import reduce

from app.battle.model.scenario.setup import Rules
from app.present.reference.attacks import attack_passages
from app.present.reference.layout import Section, section
from app.present.reference.location import Cell, ReferenceLocation
from app.present.reference.shared_passages import SHARED_PASSAGES
from app.rules.core.numbers.furniture import FURNITURE
from app.rules.core.numbers.shared_settings import COMBAT_SETTINGS
from app.rules.core.rulebook import Passage
from app.rules.house.parts import ANY, entries, parts_of
from app.rules.house.words import setting_words, words
from app.rules.registry import in_force, rulebook, standard_of
from app.rules.system import System
from app.rules.unit_turn.names import UNIT_TURN

QUOTED = re.compile(r"\{([\w.-]+)\}")


@dataclass(frozen=True, slots=True)
class Prose:
    title: str
    house: bool
    paragraphs: list[list[Cell]]


@dataclass(frozen=True, slots=True)
class Book:
    system: System
    is_own_game: bool
    passages: list[Prose]
    phases: Section
    tables: Section
    weapons: Section
    statuses: Section
    profile: Section
    settings: Section


def book(rules: Rules) -> Book:
    system = rulebook(rules)
    # All of a player's own game is that player's choice.
    house = frozenset(() if rules.game else system.house_values)
    root = ReferenceLocation(parts_of(type(system)), in_force(rules), standard_of(rules).data, house)
    chosen = {it.id: it.default for it in system.settings if rules.game} | rules.settings
    weapons = root["weapons"]
    # The numbers are the battle's own, but the procedures that the passages describe are this release's.
    own = rulebook(standard_of(rules)).reference
    # A system's passage takes the place of a shared one with the same title.
    shared = (passage for setting, passage in SHARED_PASSAGES.items() if chosen.get(setting))
    switched_on = [passage for passage in shared if all(it.title != passage.title for it in own)]
    combat = [it for it in COMBAT_SETTINGS if chosen.get(it)]
    furnished = [
        it
        for it in (*FURNITURE, *UNIT_TURN, "stats")
        if getattr(system, it) != System.model_fields[it].get_default(call_default_factory=True)
    ]
    return Book(
        system=system,
        is_own_game=rules.game is not None,
        passages=[
            *(_prose(passage, root) for passage in (*own, *switched_on)),
            *(Prose(title, False, paragraphs) for title, paragraphs in attack_passages(system, root)),
        ],
        phases=_phases(root["phases"]),
        tables=replace(
            section(root, tuple(System.model_fields.keys() - {"mines", "ground", *combat, *furnished})),
            title="Numbers and tables",
        ),
        weapons=Section("Weapons", weapons.house, sections=[*map(_weapon, weapons.inside())], lost=weapons.lost()),
        statuses=_statuses(root["statuses"]),
        profile=_controls(root["profile"], "Unless its profile says otherwise"),
        settings=_controls(root["settings"], "Set to"),
    )


def _prose(passage: Passage, root: ReferenceLocation) -> Prose:
    def cells(paragraph: str) -> list[Cell]:
        pieces = QUOTED.split(paragraph)
        return [_quoted(root, piece) if place % 2 else Cell(piece) for place, piece in enumerate(pieces)]

    return Prose(passage.title, passage.house, [cells(text) for text in passage.text.split("\n\n")])


def _quoted(root: ReferenceLocation, dotted: str) -> Cell:
    path = dotted.split(".")
    try:
        spot = reduce(ReferenceLocation.__getitem__, path, root)
    except KeyError:
        return Cell("(no longer in these rules)", was="")
    house = any(".".join(path[:length]) in root.house_paths for length in range(1, len(path) + 1))
    return replace(_setting(spot) if spot.part.model == "Control" else spot.cell(), house=house)


def _phases(phases: ReferenceLocation) -> Section:
    made = Section(phases.name, phases.house, lost=phases.lost())
    made.headings = [Cell("Phase"), Cell("Who acts"), Cell("Kind"), Cell("What to do")]
    places = {key: place for place, key in enumerate(entries(phases.standard), 1)}
    for place, phase in enumerate(phases.inside(), 1):
        name, side = f"{place}. {phase.name}", phase["side"]
        was = f"{places[phase.key]}. {phase['name'].standard}" if phase.key in places else "None"
        who = side.cell() if side.value else replace(side.cell(), text="Both")
        made.rows.append(
            [
                Cell(name, phase.house, None if was == name else was),
                who,
                *(phase[key].cell() for key in ("kind", "hint")),
            ]
        )
    return made


def _weapon(weapon: ReferenceLocation) -> Section:
    unmanned = ("needs_sight", "once_a_turn") if weapon["firer"].value == "none" else ()
    made = section(weapon, ("procedure", "name", "help", *unmanned))
    return replace(made, note=str(weapon["help"].value))


def _statuses(statuses: ReferenceLocation) -> Section:
    made = section(statuses)
    if made.headings:
        made.headings[0] = Cell("Status")
    return made


def _controls(controls: ReferenceLocation, heading: str) -> Section:
    made = Section(controls.name, controls.house, headings=[Cell("Name"), Cell(heading), Cell("Notes")])
    for control in controls.inside():
        made.rows.append([Cell(control.name), _setting(control), Cell(_notes(control))])
    return made


def _setting(control: ReferenceLocation) -> Cell:
    was = setting_words(control.standard) if control["default"].changed else None
    return Cell(setting_words(control.value), control.holds_house, was)


def _notes(control: ReferenceLocation) -> str:
    spec = entries(control.value)
    options = "; ".join(option.name for option in control["options"].inside())
    bounded = spec["least"] is not None and spec["most"] is not None
    span = f"From {words(ANY, spec['least'])} to {words(ANY, spec['most'])}." if bounded else ""
    return " ".join(filter(None, [str(spec["help"]), span, options and f"Choices: {options}."]))
