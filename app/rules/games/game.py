"""A game is checked here, whether it comes from the editor, a file, a scenario or a request."""

import json

from pydantic import JsonValue

from app.battle.model.scenario.setup import Game, Rules
from app.core.refusal import too_large
from app.rules.core.numbers.shared_settings import SHARED_SETTINGS
from app.rules.core.sheet import Control
from app.rules.house.amending import FORMS, MOST_BYTES, validated
from app.rules.house.errors import mistake
from app.rules.house.names import check_names
from app.rules.house.notes import with_filled_notes, with_true_notes
from app.rules.house.parts import RulesPart, entries, parts_of
from app.rules.house.patch import Numbers, trimmed
from app.rules.house.validation import check
from app.rules.registry import packages, rulebook, standard_rules
from app.rules.system import PlainSystem

# What a game has unless it says otherwise. The free table has no procedures of its own.
USUAL: Game = {"id": "free", "summary": "", "family": "skirmish"}
_NOT_EDITED = ("id", "family", "house")
_FORM_KINDS = ("number", "flag", "choice", "text", "list")


def game_rules(game: Game, before: Rules | None = None) -> Rules:
    """The game as a battle's rules, or a refusal that names the place of the mistake.

    A weapon's note follows its numbers from those `before`, unless the game's maker has rewritten it.
    """
    data = USUAL | game
    system_id = data["id"]
    if not isinstance(system_id, str) or system_id not in packages():
        known = ", ".join(sorted(packages()))
        raise mistake(("id",), f"Leave this out, or name the rule system that the game is built on: {known}.")
    base = rulebook(standard_rules(system_id))
    system = validated(type(base), data)
    if isinstance(base, PlainSystem):
        # No step of its own waits for a phase or reads a form.
        base = base.model_copy(update={"phases": (), "weapons": {}, "settings": SHARED_SETTINGS, "profile": ()})
    for form in FORMS:
        _check_form(form, getattr(system, form), getattr(base, form))
    check(system, base)
    check_names(system)
    data = with_filled_notes(system_id, system.model_dump(mode="json"))
    data = with_true_notes(system_id, before.data, data) if before else data
    # So that house rules, which are measured with every default written out, can still be added to it.
    if len(json.dumps(data)) > MOST_BYTES:
        raise too_large(f"A game can take at most {MOST_BYTES // 1000} kB, with every default written out.")
    return Rules(id=system_id, data=data, game=_as_game(parts_of(type(system)), data))


def game_on(system_id: str, game: Game) -> Rules:
    """For a request or a file that names the system beside the game."""
    if game.get("id", system_id) != system_id:
        raise mistake(("id",), f"This must be the rule system that is named beside the game, “{system_id}”.")
    return game_rules(game | {"id": system_id})


def game_from(system_id: str) -> Game:
    """A system as the home page's battles play it, to make a game of."""
    system = rulebook(standard_rules(system_id))
    chosen = [it.model_copy(update={"default": system.home_settings.get(it.id, it.default)}) for it in system.settings]
    return system.model_copy(update={"settings": tuple(chosen), "house": ()}).model_dump(mode="json")


def edited_parts(rules: Rules) -> RulesPart:
    whole = parts_of(type(rulebook(rules)))
    return whole.model_copy(update={"fields": {key: it for key, it in whole.fields.items() if key not in _NOT_EDITED}})


def edited_numbers(rules: Rules) -> Numbers:
    return {key: value for key, value in rules.data.items() if key not in _NOT_EDITED}


def edited(rules: Rules, draft: Numbers) -> Rules:
    return game_rules(draft | {key: rules.data[key] for key in _NOT_EDITED}, rules)


def _as_game(part: RulesPart, data: Numbers) -> Game:
    """Without defaults, or the shared settings that would be added to the end of the list anyway."""
    settings, shared = list(entries(data["settings"]).values()), [it.model_dump(mode="json") for it in SHARED_SETTINGS]
    while shared and settings:
        last = shared.pop()
        if settings[-1] == last:
            settings.pop()
    game = trimmed(part, data | {"settings": settings})
    assert isinstance(game, dict)
    return game


def _check_form(form: str, controls: tuple[Control, ...], needed: tuple[Control, ...]) -> None:
    own = {it.id: it for it in controls}
    if len(own) < len(controls):
        raise mistake((form,), "Each needs an id of its own.")
    for control in controls:
        if control.kind not in _FORM_KINDS:
            raise mistake((form, control.id, "kind"), f"This must be one of: {', '.join(_FORM_KINDS)}.")
    for control in needed:
        if control.id not in own or _bounds(own[control.id]) != _bounds(control):
            raise mistake((form, control.id), "The system's own procedures need this, with its usual kind and bounds.")
        if own[control.id].default is None and control.default is not None:
            raise mistake((form, control.id, "default"), "This is needed.")


def _bounds(control: Control) -> list[JsonValue]:
    return [control.kind, control.least, control.most, control.whole, *(it.value for it in control.options)]
