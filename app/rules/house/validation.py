"""What house rules must keep to, beyond the bounds of each number, so that the system's steps can play them."""

from pydantic import JsonValue

from app.battle.model.seats import SIDES
from app.rules.core.weapon import is_time_for
from app.rules.house.errors import mistake
from app.rules.house.parts import Path, entries, parts_of, walk
from app.rules.house.words import is_result, is_shape
from app.rules.system import System

MOST_ENTRIES = 100
MOST_TEMPLATE_INCHES = 100
MOST_COUNTERS_GAINED = 100
# A stand has room for 30 statuses and 30 counters, and players add some by hand.
MOST_NEW_MARKS = 12


def check(rules: System, standard: System) -> None:
    _check_phases(rules, standard)
    known, marks = _marks(standard), _marks(rules)
    if len(new := [path for word, path in marks.items() if word not in known]) > MOST_NEW_MARKS:
        raise mistake(new[-1], f"House rules can give at most {MOST_NEW_MARKS} new kinds of status and counter.")
    for path, part, value in walk(parts_of(type(rules)), rules.model_dump(mode="json")):
        inner = entries(value)
        if len(inner) > MOST_ENTRIES and path != ("house",):
            raise mistake(path, f"This can have at most {MOST_ENTRIES} entries.")
        if part.kind == "map" and (dotted := next((key for key in inner if "." in key), None)):
            raise mistake(path, f"“{dotted}” cannot have a full stop in its name.")
        if is_shape(part):
            _at_most(path, inner, MOST_TEMPLATE_INCHES)
        if is_result(part) and inner:
            _at_most((*path, "counters"), entries(inner["counters"]), MOST_COUNTERS_GAINED)


def _at_most(path: Path, numbers: dict[str, JsonValue], most: int) -> None:
    for key, number in numbers.items():
        if isinstance(number, int | float) and not 0 <= number <= most:
            raise mistake((*path, key), f"This must be from 0 to {most}.")


def _marks(rules: System) -> dict[str, Path]:
    """The statuses and counters that its tables give, each with a place where it is given."""
    marks: dict[str, Path] = {}
    for path, part, value in walk(parts_of(type(rules)), rules.model_dump(mode="json")):
        if is_result(part) and (row := entries(value)):
            marks |= dict.fromkeys(map(str, [*entries(row["status"]).values(), *entries(row["counters"])]), path)
    return marks


def _check_phases(rules: System, standard: System) -> None:
    """A step that waits for a kind of phase that a side lacks would stop the battle."""
    for phase in rules.phases:
        if "." in phase.id:
            raise mistake(("phases",), f"“{phase.id}” cannot have a full stop in its name.")
    had, has = _turns(standard), _turns(rules)
    for kind, side in sorted(had - has):
        raise mistake(("phases",), f"There must be a phase of the kind “{kind}” for {side.title()}.")
    kinds = sorted({kind for kind, _ in has})
    for key, weapon in rules.weapons.items():
        usual = standard.weapons[key].phases if key in standard.weapons else ()
        for kind, side in ((kind, side) for kind in weapon.phases for side in SIDES):
            if (kind, side) not in has and not (kind in usual and weapon.procedure == standard.procedure_of(key)):
                message = f"There is no phase of the kind “{kind}” for {side.title()}."
                raise mistake(("weapons", key, "phases"), f"{message} The kinds are: {', '.join(kinds)}.")
    for word, status in rules.statuses.items():
        if status.ends_after and status.ends_after not in kinds:
            raise mistake(("statuses", word, "ends_after"), f"This must be a kind of phase: {', '.join(kinds)}.")


def _turns(rules: System) -> set[tuple[str, str]]:
    return {(it.kind, side) for it in rules.phases for side in SIDES if is_time_for([it.kind], it, side)}
