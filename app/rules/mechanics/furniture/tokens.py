"""Unit tokens: set by hand or by the rules, and cleared when the rules' `tokens` say."""

from collections.abc import Callable, Iterable, Sequence

from app.battle.engine.play import Play
from app.battle.model.clock import Phase
from app.battle.model.pieces.stand import Stand
from app.battle.model.prompt import Option
from app.battle.model.seats import SIDES, Side
from app.battle.model.table import Table
from app.battle.model.unit import Unit, by_unit, unit_label
from app.core.refusal import not_now
from app.rules.core.mechanic import Mechanic
from app.rules.core.numbers.furniture import MOST_COUNTED, UnitToken
from app.rules.core.order import OrderRule
from app.rules.core.sheet import Control
from app.rules.core.shot import Call
from app.rules.mechanics.unit_state import part_key
from app.rules.ruleset import Ruleset

# In a stand's memory: the token that outlasts this round's clearing.
KEPT = "kept_token"

_CLEARS = {
    "never": "",
    "phase": "It clears as the phase ends.",
    "turn": "It clears as the turn ends.",
    "own_turn": "It clears as its side's next turn begins.",
    "activation": "It clears as the unit's activation ends.",
    "next_activation": "It clears when the unit is next activated.",
}


def token_count(stands: Iterable[Stand], key: str) -> int:
    """How many the unit with these stands has. A token with no count gives 0 or 1."""
    return max((it.counters.get(key, int(key in it.status)) for it in stands), default=0)


def set_token(play: Play[Ruleset], stands: Iterable[Stand], key: str, count: int = 1) -> None:
    """On the whole of each unit to which these stands belong."""
    for unit in _units(play.table, stands):
        _put(play, [_with_token(play.rules, it, key, count) for it in unit])


def add_token(play: Play[Ruleset], stands: Iterable[Stand], key: str, more: int = 1) -> None:
    for unit in _units(play.table, stands):
        set_token(play, unit, key, token_count(_in_view(unit), key) + more)


def meaning_of(token: UnitToken) -> str:
    return " ".join(filter(None, (token.meaning, _CLEARS[token.clears]))) or token.name


def _in_view(unit: Sequence[Stand]) -> Sequence[Stand]:
    """What is done in the open must not rest on a unit's hidden stands."""
    return [it for it in unit if not it.hidden] or unit


def _units(table: Table, stands: Iterable[Stand]) -> list[list[Stand]]:
    """Hidden stands alone stand for just the hidden part of their unit."""
    units = []
    for named in by_unit(map(table.now, stands)):
        secret = all(it.hidden for it in named)
        units.append([it for it in Unit.of(table, named[0]).members if not it.removed and (it.hidden or not secret)])
    return units


def _with_token(rules: Ruleset, stand: Stand, key: str, count: int) -> Stand:
    token = rules.tokens.get(key)
    group = token.group if token and count > 0 else None
    stand = _without(stand, {key, *(other for other, it in rules.tokens.items() if group and it.group == group)})
    if count <= 0:
        return stand
    if token and token.counted:
        return stand.replace(counters=stand.counters | {key: min(count, token.most or MOST_COUNTED)})
    return stand.replace(status=(*stand.status, key))


def _without(stand: Stand, keys: set[str]) -> Stand:
    if keys.isdisjoint((*stand.status, *stand.counters)):
        return stand
    return stand.replace(
        status=tuple(it for it in stand.status if it not in keys),
        counters={name: count for name, count in stand.counters.items() if name not in keys},
    )


def _put(play: Play, stands: Iterable[Stand]) -> None:
    def state(stand: Stand) -> object:
        return set(stand.status), stand.counters

    if changed := [it for it in stands if state(it) != state(play.table.now(it))]:
        play.change(put=changed)


class SetToken(OrderRule[Ruleset]):
    id = "token"
    name = "Token"
    help = "Puts a token on each unit, or with a negative `by`, takes it off."
    stands = "unit"

    def offered(self, rules: Ruleset, table: Table, side: Side, stands: Sequence[Stand]) -> bool:
        return False

    def controls(self, rules: Ruleset, table: Table, side: Side, stands: Sequence[Stand]) -> Sequence[Control]:
        tokens = tuple(Option(value=key, label=it.name) for key, it in rules.tokens.items())
        return (
            Control(id="token", label="Token", kind="choice", options=tokens, required=True),
            Control(id="by", label="How many", kind="number", default=1, least=-MOST_COUNTED, most=MOST_COUNTED),
        )

    def carry_out(self, play: Play[Ruleset], call: Call[Ruleset]) -> None:
        key, before = call.options.text("token"), play.table
        token = play.rules.tokens[key]
        for named in by_unit(call.stands):
            first = _in_view(named)[0]
            orders = token.activates and call.options.whole("by") > 0
            if orders and not play.rules.objections_to_acting(play.table, first):
                play.rules.acts(play, named)
            add_token(play, named, key, call.options.whole("by"))
            was, now = token_count([first], key), token_count([play.table.now(first)], key)
            if was != now:
                gains = f"{'gains' if now > was else 'loses'} {token.name}"
                words = f"{gains} ({was} → {now})" if token.counted else gains
                with play.openly():
                    play.note(f"{unit_label(first)} {words}.", first)
        if play.table is before:
            raise not_now(f"That would leave {token.name} as it is.")


class Tokens(Mechanic[Ruleset]):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__(rules)
        self.orders = (SetToken(),) if rules.tokens else ()

    def phase_begins(self, play: Play[Ruleset], phase: Phase) -> None:
        phases = self.rules.phases
        for side in SIDES if self.rules.tokens else ():
            if phase == next((it for it in phases if it.side == side), phases[0]):
                self._clear(play, ("own_turn",), lambda it, side=side: it.side == side)  # type: ignore[misc]

    def phase_ends(self, play: Play[Ruleset], phase: Phase) -> None:
        ends_turn = phase == self.rules.phases[-1]
        self._clear(play, ("activation", "phase", "turn") if ends_turn else ("phase",), lambda _: True)

    def activation_begins(self, play: Play[Ruleset], stands: Sequence[Stand]) -> None:
        ids = {it.id for it in stands}
        self._clear(play, ("next_activation",), lambda it: it.id in ids)

    def activation_ends(self, play: Play[Ruleset], stands: Sequence[Stand]) -> None:
        ids = {it.id for it in stands}
        self._clear(play, ("activation",), lambda it: it.id in ids)

    def status_meanings(self, table: Table) -> dict[str, str]:
        return {key: meaning_of(it) for key, it in self.rules.tokens.items() if key not in self.rules.statuses}

    def _clear(self, play: Play[Ruleset], times: Sequence[str], among: Callable[[Stand], bool]) -> None:
        if keys := {key for key, it in self.rules.tokens.items() if it.clears in times}:
            stands = (it for it in play.table.stands.values() if not it.removed and among(it))
            for part in by_unit(stands, part_key):
                _put(play, [_without(it, keys - {str(it.memory.get(KEPT, ""))}) for it in part])
