"""The furniture as one seat sees it, for the strip under the table and for programs."""

from typing import Self

from pydantic import Field

from app.battle.model.clock import Phase
from app.battle.model.phase_order import current_phase
from app.battle.model.seats import SIDES, Side
from app.battle.model.table import Table
from app.core.model import Model
from app.rules.core.numbers.furniture import Activation, Deck, LabelledRoll, SideCounter, UnitToken
from app.rules.mechanics.furniture.counters import counter_of, gains_due
from app.rules.mechanics.furniture.decks import DeckInPlay
from app.rules.mechanics.furniture.rounds import is_active, waiting_units
from app.rules.mechanics.furniture.sequence import activations_left, in_round, present_go
from app.rules.mechanics.setting_up.deployment import is_setting_up
from app.rules.registry import rulebook, standard_of
from app.rules.ruleset import Ruleset


class QuickOrder(Model):
    """One of the rules' `unit_orders`."""

    name: str
    help: str
    token: str
    aimed: bool = Field(description="It needs a target as well as a unit.")


class RoundState(Model):
    side: Side | None = Field(description="Who has the go. Null before a draw or roll-off, and once all have acted.")
    held: int = Field(description="The activations that it has yet to use in this go.")
    left: dict[Side, int] = Field(description="Each side's further activations: its dice in the bag, or its cards.")
    active: tuple[str, ...] = Field(description="The stands that are in the middle of an activation.")
    ready: tuple[tuple[str, ...], ...] = Field(description="The stands of each unit that could be activated now.")
    orders: dict[str, QuickOrder]
    setting_up: bool = Field(description="The armies are not yet on the table.")

    @classmethod
    def of(cls, rules: Ruleset, table: Table) -> Self:
        go = present_go(rules, table)
        units = waiting_units(table, go.side) if go.side and not go.active else []
        return cls(
            side=go.side,
            held=go.held,
            setting_up=is_setting_up(rules, table) or all(it.reserve for it in table.stands.values()),
            orders={
                key: QuickOrder(name=it.name, help=it.help, token=it.token, aimed=it.charge is not None)
                for key, it in rules.unit_orders.items()
                if not it.phases or current_phase(rules.phases, table).kind in it.phases
            },
            left={it: max(activations_left(rules, table, it) - go.held * (it == go.side), 0) for it in SIDES},
            active=tuple(it.id for it in table.in_play() if is_active(table, it)),
            ready=tuple(
                tuple(it.id for it in unit) for unit in units if not rules.objections_to_acting(table, unit[0])
            ),
        )


class DeckState(Model):
    left: int
    played: tuple[str, ...] = Field(description="Face up, the latest last.")
    face_down: int
    held: int = Field(description="The size of this side's hand.")
    hand: tuple[str, ...] = Field(description="Empty if the seat may not see it.")

    @classmethod
    def of(cls, deck: DeckInPlay) -> Self:
        pile, held = deck.open, deck.open.held.get(deck.side, 0)
        return cls(left=deck.left, played=pile.cards, face_down=pile.face_down, held=held, hand=deck.hand.cards)


class SideState(Model):
    counters: dict[str, int]
    gains_due: bool = Field(description="Whether the order `collect` would add to them.")
    decks: dict[str, DeckState]


class Furniture(Model):
    """The rules' five parts, and how they stand."""

    activation: Activation
    tokens: dict[str, UnitToken] = Field(description="But for those that `unit_orders` give.")
    counters: dict[str, SideCounter]
    decks: dict[str, Deck]
    rolls: dict[str, LabelledRoll]
    standard_phases: tuple[Phase, ...] = Field(description="The system's turn sequence, without house rules.")
    round: RoundState | None = Field(description="Null unless this phase is a round of activations.")
    red: SideState
    blue: SideState

    @classmethod
    def of(cls, table: Table) -> Self:
        rules = rulebook(table.rules)
        given = {it.token for it in rules.unit_orders.values()}
        return cls(
            activation=rules.activation,
            tokens={key: it for key, it in rules.tokens.items() if key not in given},
            counters=rules.counters,
            decks=rules.decks,
            rolls=rules.rolls,
            standard_phases=rulebook(standard_of(table.rules)).phases,
            round=RoundState.of(rules, table) if in_round(rules, table) else None,
            red=_side(rules, table, "red"),
            blue=_side(rules, table, "blue"),
        )


def _side(rules: Ruleset, table: Table, side: Side) -> SideState:
    return SideState(
        counters={key: counter_of(rules, table, side, key) for key in rules.counters},
        gains_due=bool(gains_due(rules, table, side)),
        decks={key: DeckState.of(DeckInPlay(key, it, side, table)) for key, it in rules.decks.items()},
    )
