"""A rulebook with its weapons and mechanics. Each hook here calls that hook of every mechanic, in order."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from pydantic import Field, model_validator

from app.battle.engine.play import Play
from app.battle.model.clock import Phase
from app.battle.model.phase_order import current_phase
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Template
from app.battle.model.seats import SIDES, Side, enemy_of
from app.battle.model.table import Table
from app.battle.movement.movement import Legs, Movement
from app.core.messages import objection
from app.core.refusal import Refusal, malformed
from app.core.values import Word
from app.rules.attacks.chain.model import Chain
from app.rules.attacks.chain.references import check_references
from app.rules.attacks.effects import EffectTable
from app.rules.attacks.mines import MINES, STANDARD_MINES
from app.rules.attacks.strike import hit_on
from app.rules.conditions.reader import Stat, StatReader
from app.rules.conditions.special_rules import SpecialRule
from app.rules.core.mechanic import Mechanic, MoveLimit, StandMove
from app.rules.core.numbers.furniture import Activation, Deck, Key, LabelledRoll, SideCounter, UnitToken, check_names
from app.rules.core.numbers.morale_numbers import MoraleNumbers, OpportunityFireNumbers
from app.rules.core.order import OrderRule
from app.rules.core.rulebook import Rulebook
from app.rules.core.sheet import Readout
from app.rules.core.shot import Shot
from app.rules.core.unknown_name import UnknownName
from app.rules.core.weapon import Weapon, is_time_for
from app.rules.unit_turn.control import ObjectiveControl
from app.rules.unit_turn.deployment import Deployment
from app.rules.unit_turn.fight import Engagement, Fight
from app.rules.unit_turn.names import mentions
from app.rules.unit_turn.orders import MoveRisk, Reaction, UnitOrder
from app.rules.unit_turn.tests import TokenLimit, UnitTest

Mechanics = Sequence[type[Mechanic[Any]]]


class Ruleset(Rulebook):
    weapons: Mapping[Word, Weapon[Any]] = Field(default_factory=dict)
    stats: dict[Word, Stat] = Field(default_factory=dict, max_length=40, description="Stats")
    attacks: dict[Word, Chain] = Field(default_factory=dict, max_length=12, description="Attacks")
    special_rules: dict[Word, SpecialRule] = Field(default_factory=dict, max_length=100, description="Special rules")
    unit_orders: dict[Word, UnitOrder] = Field(default_factory=dict, max_length=20, description="Orders")
    reactions: tuple[Reaction, ...] = Field((), max_length=8, description="Reactions")
    move_risks: tuple[MoveRisk, ...] = Field((), max_length=8, description="Risks of moving")
    engagement: Engagement = Field(Engagement(), description="Engagement range")
    fight: Fight = Field(Fight(), description="The sequence of close combat")
    tests: dict[Word, UnitTest] = Field(default_factory=dict, max_length=12, description="Morale and other tests")
    token_limits: tuple[TokenLimit, ...] = Field((), max_length=4, description="Tokens that destroy a unit")
    objective_control: ObjectiveControl = Field(ObjectiveControl(), description="Holding objectives")
    deployment: Deployment = Field(Deployment(), description="Deployment")
    mines: EffectTable = Field(STANDARD_MINES, description="Minefields")
    unit_morale: MoraleNumbers = Field(MoraleNumbers(), description="Unit morale")
    opportunity_fire: OpportunityFireNumbers = Field(OpportunityFireNumbers(), description="Opportunity fire")
    activation: Activation = Field(Activation(), description="Activation")
    tokens: dict[Key, UnitToken] = Field(default_factory=dict, max_length=20, description="Unit tokens")
    counters: dict[Key, SideCounter] = Field(default_factory=dict, max_length=8, description="Side counters")
    decks: dict[Key, Deck] = Field(default_factory=dict, max_length=6, description="Decks")
    rolls: dict[Key, LabelledRoll] = Field(default_factory=dict, max_length=20, description="Labelled rolls")

    # Those of every system. They come first, unless `mechanics` lists one to give it a later place.
    standard_mechanics: ClassVar[Mechanics] = ()
    mechanics: ClassVar[Mechanics] = ()
    # Those of every system that must see what all the others have done.
    last_mechanics: ClassVar[Mechanics] = ()
    # The shared settings for which the system has rules of its own, so that the home page leaves them off.
    has_own: ClassVar[tuple[str, ...]] = ()

    @model_validator(mode="after")
    def _furniture_fits(self) -> Self:
        check_names(self.phases, self.activation, self.tokens, self.counters)
        return self

    @model_validator(mode="after")
    def _names_known(self) -> Self:
        for place, among, name in mentions(self.unit_orders, self.reactions, self.tests, self.fight, self.move_risks):
            if name is not None and name not in getattr(self, among):
                raise UnknownName(place, among.replace("_", " ").removesuffix("s"), name, getattr(self, among))
        return self

    @model_validator(mode="after")
    def _attacks_fit(self) -> Self:
        check_references(self.stats, self.special_rules, self.attacks, self.weapons)
        return self

    @cached_property
    def _mechanics(self) -> tuple[Mechanic[Any], ...]:
        unlisted = [kind for kind in self.standard_mechanics if kind not in self.mechanics]
        return tuple(kind(self) for kind in (*unlisted, *self.mechanics, *self.last_mechanics))

    @cached_property
    def _overriding(self) -> dict[object, list[Mechanic[Any]]]:
        """By hook, the mechanics that use it. Most do not, and a move runs its hooks for each stand."""
        hooks = {name: hook for name, hook in vars(Mechanic).items() if callable(hook)}
        return {
            hook: [it for it in self._mechanics if getattr(type(it), name) is not hook] for name, hook in hooks.items()
        }

    @cached_property
    def orders(self) -> dict[str, OrderRule[Any]]:
        """One of `unit_orders` takes the place of any other with its id."""
        every = [order for mechanic in self._mechanics for order in mechanic.orders]
        return {it.id: it for it in every} | {it.id: it for it in reversed(every) if it.id in self.unit_orders}

    @cached_property
    def reader(self) -> StatReader:
        return StatReader(self.stats, self.special_rules, self.armoury)

    @cached_property
    def in_flight(self) -> frozenset[str]:
        own = (word for word, status in self.statuses.items() if status.in_flight)
        return frozenset([*own, *(word for it in self._mechanics for word in it.in_flight)])

    def solid_shot(self) -> list[str]:
        """The weapons that leave furrows in the ground."""
        return [key for key, it in self.weapons.items() if it.solid]

    def weapon(self, weapon_id: str) -> Weapon[Any]:
        if weapon_id not in self.weapons:
            raise _unknown("weapon", weapon_id, list(self.weapons))
        return self.weapons[weapon_id]

    def find_order(self, order_id: str) -> OrderRule[Any]:
        if order_id not in self.orders:
            raise _unknown("order", order_id, list(self.orders))
        return self.orders[order_id]

    def phase_objections(self, table: Table, name: str, kinds: Sequence[str], side: Side) -> Iterator[str]:
        """For a weapon or order that belongs in those kinds of phase."""
        phase = current_phase(self.phases, table)
        if not is_time_for(kinds, phase, side):
            named = table.setup.sides.phase_name
            proper = " or ".join(named(each) for each in self.phases if is_time_for(kinds, each, side))
            yield objection("phase", f"{name} belongs in {proper or 'another phase'}, and this is {named(phase)}.")

    def phase_begins(self, play: Play, phase: Phase) -> None:
        for mechanic in self._mechanics:
            mechanic.phase_begins(play, phase)

    def phase_ends(self, play: Play, phase: Phase) -> None:
        for mechanic in self._mechanics:
            mechanic.phase_ends(play, phase)

    def to_act(self, table: Table) -> tuple[Side, ...]:
        """Whose go it is by the turn sequence, as far as this table shows. Open prompts are not counted."""
        for mechanic in self._overriding[Mechanic.to_act]:
            if (sides := mechanic.to_act(table)) is not None:
                return tuple(sides)
        side = current_phase(self.phases, table).side
        return (side,) if side else SIDES

    def end_activation(self, play: Play, side: Side) -> bool:
        return any(it.end_activation(play, side) for it in self._mechanics)

    def end_go_label(self, table: Table, side: Side) -> str:
        return next(filter(None, (it.end_go_label(table, side) for it in self._mechanics)), "End my go")

    def activation_begins(self, play: Play, stands: Sequence[Stand]) -> None:
        for mechanic in self._mechanics:
            mechanic.activation_begins(play, stands)

    def activation_ends(self, play: Play, stands: Sequence[Stand]) -> None:
        for mechanic in self._mechanics:
            mechanic.activation_ends(play, stands)

    def is_activated(self, table: Table, stand: Stand) -> bool:
        return any(it.is_activated(table, stand) for it in self._mechanics)

    def objections_to_acting(self, table: Table, stand: Stand) -> list[str]:
        return [reason for it in self._mechanics for reason in it.objections_to_acting(table, stand)]

    def acts(self, play: Play, stands: Sequence[Stand]) -> None:
        for mechanic in self._mechanics:
            mechanic.acts(play, stands)

    def objections(self, table: Table, shot: Shot) -> Iterator[str]:
        for mechanic in self._mechanics:
            yield from mechanic.objections(table, shot)

    def attack(self, play: Play, shot: Shot) -> None:
        """The whole of a shot. The odds run this too."""
        for mechanic in self._mechanics:
            if (ready := mechanic.prepared(play, shot)) is None:
                return
            shot = ready
        weapon, before = self.weapons[shot.weapon], play.table
        for mechanic in self._mechanics:
            mechanic.before_attack(play, shot)
        weapon.announce(play, shot)
        weapon.fire(play, shot)
        for mechanic in self._mechanics:
            mechanic.after_attack(play, shot)
        self.after_losses(play, shot, before)

    def after_losses(self, play: Play, shot: Shot, before: Table) -> None:
        for mechanic in self._mechanics:
            mechanic.after_losses(play, shot, before)

    def break_chance(self, table: Table, shot: Shot, before: Sequence[Stand], after: Sequence[Stand]) -> float | None:
        chances = (it.break_chance(table, shot, before, after) for it in self._mechanics)
        return next((it for it in chances if it is not None), None)

    def move(self, play: Play, movement: Movement) -> None:
        for mechanic in self._overriding[Mechanic.before_move]:
            mechanic.before_move(play, movement)
        moved = [StandMove(stand, movement.routes[stand.id]) for stand in movement.stands]
        for mechanic in self._overriding[Mechanic.during_move]:
            mechanic.during_move(play, movement)
        movement.advance()
        for mechanic in self._overriding[Mechanic.after_move]:
            mechanic.after_move(play, moved)

    def triggered(self, play: Play, template: Template, stand: Stand) -> None:
        if weapon := self.weapons.get(template.weapon or ""):
            weapon.triggered(play, template, stand)
        elif template.weapon == MINES:
            self.mines.attack(play, hit_on(play.table, stand), label="Mines")

    def allowance(self, table: Table, stand: Stand) -> float | None:
        traits = self.traits(stand)
        inches = traits.number("move") if traits.has("move") else None
        for mechanic in self._overriding[Mechanic.allowance]:
            inches = mechanic.allowance(table, stand, inches)
        return inches

    def route_allowance(self, table: Table, stand: Stand, legs: Legs) -> float | None:
        found = (it.route_allowance(table, stand, legs) for it in self._mechanics)
        return next((it for it in found if it is not None), self.allowance(table, stand))

    def wounds_of(self, table: Table, stand: Stand) -> int:
        usual = super().wounds_of(table, stand)
        return max(int(self.reader.statblock(table, stand).number("wounds", usual)), 1) if self.stats else usual

    def move_warnings(self, table: Table, stand: Stand, distance: float) -> list[str]:
        return [
            warning
            for it in self._overriding[Mechanic.move_warnings]
            for warning in it.move_warnings(table, stand, distance)
        ]

    def joint_warnings(self, table: Table, routes: Mapping[str, Legs]) -> dict[str, str]:
        found = (it.joint_warnings(table, routes) for it in self._overriding[Mechanic.joint_warnings])
        return {stand: warning for each in found for stand, warning in each.items()}

    def route_warnings(self, table: Table, stand: Stand, legs: Legs) -> list[str]:
        return [
            warning
            for it in self._overriding[Mechanic.route_warnings]
            for warning in it.route_warnings(table, stand, legs)
        ]

    def deployed(self, play: Play, stands: Sequence[Stand]) -> None:
        for mechanic in self._mechanics:
            mechanic.deployed(play, stands)

    def claimants(self, table: Table, stands: Sequence[Stand]) -> set[Side]:
        return self.objective_control.claimants(self.reader, table, stands)

    def objectives_change_hands(self, *, turn_ends: bool) -> bool:
        return turn_ends or self.objective_control.changes == "phase"

    def waived_limits(self, table: Table, stand: Stand, distance: float) -> set[MoveLimit]:
        return {
            limit
            for it in self._overriding[Mechanic.waived_limits]
            for limit in it.waived_limits(table, stand, distance)
        }

    def may_tidy(self, stand: Stand) -> bool:
        return all(it.may_tidy(stand) for it in self._overriding[Mechanic.may_tidy])

    def restored(self, stand: Stand) -> Stand:
        for mechanic in self._mechanics:
            stand = mechanic.restored(stand)
        return stand

    def points(self, stand: Stand) -> float:
        return self.traits(stand).number("points") + sum(it.extra_points(stand) for it in self._mechanics)

    def hint(self, table: Table, side: Side) -> str:
        if side in table.clock.done:
            return f"You have ended your go. Waiting for {table.called(enemy_of(side))}."
        for mechanic in self._mechanics:
            if hint := mechanic.hint(table, side):
                return hint
        sides = self.to_act(table)
        if sides and side not in sides:
            return f"Waiting for {table.called(sides[0])}."
        return current_phase(self.phases, table).hint

    def readouts(self, table: Table, side: Side) -> tuple[Readout, ...]:
        return tuple(readout for it in self._mechanics for readout in it.readouts(table, side))

    def status_meanings(self, table: Table) -> dict[str, str]:
        return {word: meaning for it in self._mechanics for word, meaning in it.status_meanings(table).items()}

    def remarks(self, table: Table, stand: Stand) -> list[str]:
        return [remark for it in self._mechanics for remark in it.remarks(table, stand)]

    def action_warnings(self, table: Table, stand: Stand, *, firing: bool) -> list[str]:
        return [warning for it in self._mechanics for warning in it.action_warnings(table, stand, firing=firing)]

    def offers_weapon(self, table: Table, side: Side, weapon: str) -> bool:
        return all(it.offers_weapon(table, side, weapon) for it in self._mechanics)

    def weapon_is_timely(self, table: Table, side: Side, weapon: str) -> bool:
        in_phase = is_time_for(self.weapons[weapon].phases, current_phase(self.phases, table), side)
        return in_phase and all(it.weapon_is_timely(table, side, weapon) for it in self._mechanics)


def _unknown(noun: str, asked: str, offered: Sequence[str]) -> Refusal:
    listed = f" They have: {', '.join(offered)}." if offered else ""
    return malformed(f"These rules have no {noun} “{asked}”.{listed}")
