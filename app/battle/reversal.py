"""Works out what would take an action back, leaving alone whatever else has happened since."""

from typing import TypeVar

from app.battle.refusal import not_now
from app.battle.table import COLLECTIONS, Changes, Table
from app.battle.thing import Thing, Value

V = TypeVar("V", bound=Value)

# Bookkeeping that later play may change without making an action impossible to take back.
_LOOSE = frozenset({"moved", "tidy", "met", "memory", "hidden", "unseen"})
_FACTS = {"setup": "The table", "rules": "The rules", "clock": "The phase", "red": "The score", "blue": "The score"}


def reversal(before: Table, after: Table, now: Table, known: Table) -> Changes:
    """Refuses if something that the sender knows has since changed in the same respect."""
    parts: dict[str, object] = {}
    for name in COLLECTIONS:
        if name != "prompts":
            parts[name] = _things(getattr(before, name), getattr(after, name), getattr(now, name), known)
    for name, noun in _FACTS.items():
        if getattr(before, name) != getattr(after, name):
            parts[name] = _restored(getattr(before, name), getattr(after, name), getattr(now, name), noun)
    return Changes.model_validate(parts)


def rewinding(then: Table, now: Table) -> Changes:
    """Everything back as it was, but for the rules and the referee's own arrangements."""
    parts: dict[str, object] = {"prompts": dict.fromkeys(now.prompts)}
    for name in COLLECTIONS:
        old, new = getattr(then, name), getattr(now, name)
        if name != "prompts":
            back = {key: _still_known(it, new.get(key, it)) for key, it in old.items()}
            parts[name] = dict.fromkeys(key for key in new if key not in old) | {
                key: it for key, it in back.items() if it != new.get(key)
            }
    facts = {"clock": then.clock, "red": then.red, "blue": then.blue, "setup": now.setup.but(table=then.setup.table)}
    return Changes.model_validate(parts | {name: it for name, it in facts.items() if it != getattr(now, name)})


def _things(
    before: dict[str, Thing], after: dict[str, Thing], now: dict[str, Thing], known: Table
) -> dict[str, Thing | None]:
    changes: dict[str, Thing | None] = {key: None for key in after if key not in before and key in now}
    for key, old in before.items():
        new = after.get(key)
        if new is None:
            changes[key] = old
        elif new is not old and new != old and key in now:
            noun = (getattr(old, "name", "") or f"The {type(old).__name__.lower()}") if known.knows(key) else None
            changes[key] = _still_known(_restored(old, new, now[key], noun), now[key])
    return changes


def _still_known(restored: Thing, now: Thing) -> Thing:
    """What was revealed stays known."""
    return restored.revealed() if restored.hidden and not now.hidden else restored


def _restored(old: V, new: V, now: V, noun: str | None) -> V:
    fields = {}
    for name in type(old).model_fields:
        if getattr(old, name) == getattr(new, name):
            continue
        if getattr(now, name) == getattr(new, name):
            fields[name] = getattr(old, name)
        elif noun and name not in _LOOSE:
            raise not_now(f"{noun} has changed since, so this cannot be taken back. Correct it by hand.")
    return now.but(**fields)
