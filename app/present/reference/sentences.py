"""Each part of a game that can say what it does, in a sentence for the editor to show beside its fields."""

from collections.abc import Iterator, Mapping

from pydantic import BaseModel

from app.present.reference.attacks import capital, step_words, table_words
from app.rules.attacks.chain.model import Chain, ResultTable, Step
from app.rules.conditions.amounts import term_words
from app.rules.conditions.conditions import Conditional
from app.rules.conditions.reader import Stat
from app.rules.conditions.special_rules import SpecialRule
from app.rules.core.numbers.furniture import UnitToken
from app.rules.system import System
from app.rules.unit_turn.tests import Outcome, Trigger, UnitTest

_CLEARS = {
    "never": "until a rule or a player clears it",
    "phase": "until the phase ends",
    "turn": "until the turn ends",
    "own_turn": "until its side's next turn begins",
    "activation": "until its activation ends",
    "next_activation": "until it is next activated",
}


def sentences(system: System) -> dict[str, str]:
    """By dotted path."""
    told = ((path, _sentence(part)) for path, part in _models(system, ""))
    return {path: f"{capital(text).removesuffix('.')}." for path, text in told if text}


def _sentence(part: BaseModel) -> str:
    match part:
        case Chain():
            rolls = ", then ".join(it.name for it in part.steps) or "nothing"
            return f"Dice for each weapon: {term_words(part.attacks)}. Roll {rolls}"
        case Step():
            return step_words(part)
        case ResultTable():
            return table_words(part)
        case SpecialRule():
            return part.meaning
        case Stat():
            usual = "" if part.default is None else f", {part.default:g} unless it is given"
            return f"A stat of each {part.of}{usual}"
        case UnitToken():
            return f"A unit keeps {'them' if part.counted else 'it'} {_CLEARS.get(part.clears, 'for a time')}"
        case UnitTest():
            return _test(part)
        case Trigger():
            return _when(part, _trigger(part))
        case Outcome():
            return _when(part, _outcome(part))
    return str(getattr(part, "words", "") or getattr(part, "condition_words", ""))


def _test(test: UnitTest) -> str:
    roll = f"The unit rolls {test.dice}d{test.sides}, and needs {test.passes} {term_words(test.need)}"
    triggers = "; ".join(_when(it, _trigger(it)) for it in test.triggers)
    failed = "; otherwise ".join(_when(it, _outcome(it)) for it in test.failed)
    return ". ".join(filter(None, [roll, triggers and f"It tests {triggers}", failed and f"If it fails, {failed}"]))


def _trigger(trigger: Trigger) -> str:
    if trigger.on == "shooting":
        return f"when one shooting costs it {trigger.lost}% of its stands"
    if trigger.on == "activation":
        return "as an activation ends that has cost it wounds"
    return f"as its {trigger.phase or 'own'} phase begins"


def _outcome(outcome: Outcome) -> str:
    effects = [
        "is destroyed" * outcome.destroys,
        outcome.gives and f"gains {' and '.join(outcome.gives)}",
        outcome.clears and f"loses {' and '.join(outcome.clears)}",
        *(f"sheds {term_words(count)} {token}" for token, count in outcome.sheds.items()),
        outcome.order and f"{'flees with' if outcome.flees else 'takes'} the order {outcome.order}",
        outcome.fires_on_friends is not None and "shoots at a friend",
    ]
    return f"it {' and '.join(it for it in effects if it and isinstance(it, str)) or 'stays as it is'}"


def _when(part: Conditional, text: str) -> str:
    return ", ".join(filter(None, [text, part.condition_words]))


def _models(value: object, path: str) -> Iterator[tuple[str, BaseModel]]:
    inner: Mapping[object, object] = {}
    if isinstance(value, BaseModel):
        yield path, value
        inner = {name: getattr(value, name) for name in type(value).model_fields}
    elif isinstance(value, Mapping):
        inner = value
    elif isinstance(value, tuple):
        inner = {getattr(row, "id", place): row for place, row in enumerate(value)}
    for key, part in inner.items():
        yield from _models(part, f"{path}.{key}".removeprefix("."))
