"""The one way that house rules get into a battle."""

import json
from collections.abc import Mapping

from pydantic import JsonValue, ValidationError

from app.battle.model.amendment import Amendment
from app.battle.model.scenario.setup import Rules
from app.core.refusal import Refusal, too_large
from app.rules.core.controls import read_control
from app.rules.core.numbers.armoury import ARMAMENT
from app.rules.house.errors import mistake, mistakes
from app.rules.house.names import check_names
from app.rules.house.notes import with_old_notes, with_true_notes
from app.rules.house.parts import RulesPart, entries, parts_of
from app.rules.house.patch import Numbers, amendments, difference, patched
from app.rules.house.validation import check
from app.rules.registry import in_force, rulebook, standard_of
from app.rules.system import System

FIXED = ("id", "name", "summary", "family", "credit", "house", "reference")
# A system's steps rely on these forms' choices and bounds, so house rules change only their values.
FORMS = ("settings", "profile")
MOST_BYTES = 200_000


def parts(rules: Rules) -> RulesPart:
    whole = parts_of(type(rulebook(rules)))
    return whole.model_copy(update={"fields": {key: it for key, it in whole.fields.items() if key not in FIXED}})


def numbers(rules: Rules) -> Numbers:
    """All that house rules can change."""
    data = {key: value for key, value in in_force(rules).items() if key not in FIXED}
    # The first release's phases have no `activity`, and that is no house rule.
    usual = {(it.id, it.name): it.activity for it in rulebook(standard_of(rules)).phases}
    phases = (it.replace(activity=it.activity or usual.get((it.id, it.name))) for it in rulebook(rules).phases)
    # The choice of standard weapons is made from the armoury.
    profile = (it for it in rulebook(rules).profile if it.id != ARMAMENT)
    data["phases"] = [it.model_dump(mode="json") for it in phases]
    data["profile"] = [it.model_dump(mode="json") for it in profile]
    return data


def house_rules_of(rules: Rules) -> Numbers:
    return difference(parts(rules), numbers(standard_of(rules)), numbers(rules))


def changes_between(old: Rules, new: Rules) -> tuple[Amendment, ...]:
    before = numbers(old)
    return tuple(amendments(parts(new), before, with_old_notes(old.id, before, numbers(new))))


def as_house_rules(settings: Mapping[str, JsonValue]) -> Numbers:
    return {"settings": {key: {"default": value} for key, value in settings.items()}}


def amended(rules: Rules, *patches: Numbers) -> Rules:
    """The rules with each patch applied in turn, or a refusal that names the place of the mistake."""
    system, data = rulebook(rules), in_force(rules)
    part = parts_of(type(system))
    for patch in patches:
        for key in (key for key in FIXED if key in patch):
            raise mistake((key,), "House rules cannot change this.")
        for form in FORMS:
            _check_form(rules, form, patch.get(form, {}))
        data = entries(patched(part, data, patch))
    changed = validated(type(system), data)
    standard = rulebook(standard_of(rules))
    check(changed, standard)
    check_names(changed, standard)
    data = with_true_notes(rules.id, in_force(rules), changed.model_dump(mode="json"))
    settings = {control.id: read_control(control, control.default) for control in changed.settings}
    return Rules(id=rules.id, data=data, settings=settings, game=rules.game)


def validated(kind: type[System], data: Numbers) -> System:
    text = json.dumps(data)
    if len(text) > MOST_BYTES:
        raise too_large(f"A battle's rules can take at most {MOST_BYTES // 1000} kB.")
    try:
        return kind.model_validate_json(text, strict=True)
    except ValidationError as error:
        raise mistakes(error, parts_of(kind), data) from None


def changed_in_play(
    rules: Rules, house_rules: Numbers, settings: Numbers, reset: bool
) -> tuple[Rules, tuple[Amendment, ...]]:
    start = standard_of(rules).replace(settings=rules.settings) if reset else rules
    changed = amended(start, house_rules, as_house_rules(settings))
    return changed, changes_between(rules, changed)


def _check_form(rules: Rules, form: str, patch: JsonValue) -> None:
    if not isinstance(patch, dict):
        raise mistake((form,), f"Name each one that changes, as in {form}.NAME.default.")
    controls = {control.id: control for control in getattr(rulebook(rules), form)}
    for key, change in patch.items():
        if key not in controls:
            raise mistake((form, key), f"There is no such entry. There is: {', '.join(controls) or 'nothing'}.")
        if not isinstance(change, dict) or change.keys() != {"default"}:
            raise mistake((form, key), "Only its `default` can change.")
        if change["default"] is None and not _may_be_empty(rules, form, key):
            raise mistake((form, key, "default"), "This is needed.")
        try:
            read_control(controls[key], change["default"])
        except Refusal as refusal:
            raise mistake((form, key, "default"), refusal.message.replace(f" (`{key}`)", "")) from None


def _may_be_empty(rules: Rules, form: str, key: str) -> bool:
    return any(it.id == key and it.default is None for it in getattr(rulebook(standard_of(rules)), form))
