"""Carries out and previews the `fire` and `order` commands."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from app.battle.engine.odds_budget import TooManyBranches
from app.battle.engine.play import Play
from app.battle.model.declaration import OrderDeclaration, ShotDeclaration
from app.battle.model.pieces.stand import Stand
from app.battle.model.preview import FirePreview, UnitOdds
from app.battle.model.prompt import Question
from app.battle.model.table import Table
from app.battle.model.unit import by_unit
from app.core.messages import codes_of, joined, lengths_in, message
from app.core.refusal import Refusal
from app.core.time_checks import time_checked
from app.rules.core.declarations import read_call, read_shot
from app.rules.core.order import OrderRule
from app.rules.core.sheet import Control
from app.rules.core.shot import Call, Shot
from app.rules.odds.forecast import Forecast
from app.rules.odds.orders import OrderForecast, together
from app.rules.odds.summary import odds
from app.rules.odds.units import unit_odds
from app.rules.ruleset import Ruleset


def fire(rules: Ruleset, play: Play, declared: ShotDeclaration) -> None:
    weapon = rules.weapon(declared.weapon)
    shot = read_shot(play, weapon, declared)
    with play.secretly(shot.side) if weapon.secret else _about(play, [*shot.firers, shot.target]):
        play.refuse_unless_overridden(rules.objections(play.known, shot))
    with play.acting(shot.side, "attack"):
        rules.attack(play, shot)


def request(rules: Ruleset, play: Play, declared: ShotDeclaration) -> Question:
    weapon = rules.weapon(declared.weapon)
    shot = read_shot(play, weapon, declared)
    name = shot.firer and ((shot.firers[1:] and shot.firer.unit) or shot.firer.name)
    side = play.table.called(shot.side)
    who = f"{name} ({side.name}) asks" if name else side.does("asks")
    where = shot.target.name if shot.target else f"({shot.aim[0]:.1f}, {shot.aim[1]:.1f})"
    overridden = play.overridden(rules.objections(play.known, shot))
    against = message(" Against the rules: {}", joined(overridden)) if overridden else ""
    chosen = "".join(f" {it}." for it in _choices(weapon.controls(rules, play.known, shot.side, shot.firers), shot))
    text = message("{} to fire {} at {}.{}{}", who, weapon.name, where, chosen, against)
    return Question(
        kind="confirm",
        text=text,
        default=True,
        at=shot.aim,
        objection_codes=codes_of(overridden),
        lengths=lengths_in(text),
    )


def shot_odds(rules: Ruleset, play: Play, declared: ShotDeclaration) -> FirePreview:
    shot = read_shot(play, rules.weapon(declared.weapon), declared)
    forecast = Forecast(play.known, play.seat, rules, play.odds_budget)
    return odds(forecast, shot.side, lambda: rules.attack(forecast, shot), with_spread=False)


def preview(rules: Ruleset, play: Play, declared: ShotDeclaration) -> FirePreview:
    weapon, table = rules.weapon(declared.weapon), play.known
    shot = read_shot(play, weapon, declared)
    forecast = Forecast(table, play.seat, rules, play.odds_budget)
    footprints, covered = tuple(weapon.footprints(table, shot)), weapon.covered(table, shot)
    shown = odds(forecast, shot.side, lambda: rules.attack(forecast, shot))
    units: tuple[UnitOdds, ...] = ()
    with suppress(TooManyBranches), time_checked(forecast.odds_budget.check_deadline):
        units = tuple(
            unit_odds(forecast.units, partial(rules.break_chance, table, shot), partial(rules.wounds_of, table))
        )
    at_risk = shown.danger_close if shown.has_odds else any(table.stands[it.stand].side == shot.side for it in covered)
    warnings = rules.action_warnings(table, shot.firer, firing=True) if shot.firer else ()
    return (
        shown.warning(warnings)
        .model_copy(
            update={
                # Blows struck back are no friendly fire.
                "danger_close": at_risk and not weapon.melee,
                "units": units,
                "notes": weapon.notes(table, shot),
                "footprints": footprints,
                "z": shot.z,
                "covered": covered,
                "overlays": tuple(weapon.overlays(table, shot)),
            }
        )
        .objecting(rules.objections(table, shot))
    )


def order(rules: Ruleset, play: Play, declared: OrderDeclaration) -> None:
    order = rules.find_order(declared.order)
    call = read_call(play, order, declared)
    with play.secretly(call.side) if order.secret else _about(play, call.stands):
        play.refuse_unless_overridden(_order_objections(rules, play.known, order, call))
        with play.acting(call.side, "order"):
            order.carry_out(play, call)


def preview_order(rules: Ruleset, play: Play, declared: OrderDeclaration) -> FirePreview:
    order = rules.find_order(declared.order)
    call = read_call(play, order, declared)
    table = play.known
    objections = _order_objections(rules, table, order, call)
    try:
        if order.previews:
            shown = order.preview(Forecast(table, play.seat, rules, play.odds_budget), call)
        else:
            # Weighed all at once, the units' branches would multiply.
            calls = [replace(call, stands=tuple(unit)) for unit in by_unit(call.stands)] or [call]
            shown = together(
                [_weighed(OrderForecast(table, play.seat, rules, play.odds_budget), order, it) for it in calls]
            )
    except Refusal:
        # It cannot be carried out even with an override, and the objections say why.
        if not objections:
            raise
        shown = FirePreview()
    warnings = rules.action_warnings(table, call.stands[0], firing=False) if call.stands else ()
    return shown.objecting(objections).warning(warnings)


def _weighed(forecast: OrderForecast[Ruleset], order: OrderRule[Any], call: Call) -> FirePreview:
    return forecast.weigh(call.side, lambda: order.carry_out(forecast, call))


def _order_objections(rules: Ruleset, table: Table, order: OrderRule[Any], call: Call) -> tuple[str, ...]:
    return (*rules.phase_objections(table, order.name, order.phases, call.side), *order.objections(table, call))


def _about(play: Play, stands: Iterable[Stand | None]) -> AbstractContextManager[None]:
    """What is said in here may name these stands, so it stays as secret as they are."""
    hidden = next((stand for stand in stands if stand and stand.hidden), None)
    return play.concerning(hidden) if hidden else nullcontext()


def _choices(controls: Sequence[Control], shot: Shot) -> Iterator[str]:
    """How the shot differs from the usual. What it names on the table is left to the preview."""
    for control in controls:
        value = shot.options.given.get(control.id)
        if value == control.default or control.kind not in ("choice", "number", "flag"):
            continue
        if isinstance(value, bool):
            value = "yes" if value else "no"
        yield next((it.label for it in control.options if it.value == value), f"{control.label}: {value}")
