"""The Orders panel: what a side can do now, with the stands that it has selected."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import HTMLResponse

from app.battle.model.declaration import MAX_ACTING
from app.battle.model.phase_order import current_phase
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import Side, enemy_of, side_of
from app.battle.model.table import Table
from app.battle.model.unit import by_unit, unit_name
from app.battle.resolving.go import has_reached_end
from app.battle.victory.standing import standing_of
from app.present.log_text.words import Units
from app.rules.artillery.target_list import before_the_game
from app.rules.catalogue import rulebook
from app.rules.core.sheet import Menu, WeaponSheet
from app.rules.mechanics.setting_up.deployment import is_setting_up, markers_left, to_place, undeployed
from app.rules.registry import standard_of
from app.web.access import AnyVisitor, AtSeat
from app.web.pages.rendering import render
from app.web.pages.table.timeline import timeline

router = APIRouter()

# A longer list is slower to read than the table itself.
MOST_FIRERS = 40


@dataclass(frozen=True)
class Firers:
    """Stands that can be selected at one go."""

    name: str
    ids: list[str]

    @classmethod
    def of(cls, stands: Sequence[Stand], name: str = "") -> "Firers":
        return cls(name or _name_of(stands), [stand.id for stand in stands])


@dataclass(frozen=True)
class Offer:
    weapon: WeaponSheet
    # Whether the selection can fire it.
    manned: bool
    # Whether stands are selected, and none of them has it.
    lacked: bool
    firers: list[Firers]
    # For a weapon that one stand fires: which of the selection is next.
    firer: Stand | None
    warnings: Sequence[str]


@router.post("/battles/{battle_id}/{seat}/orders")
def orders_panel(
    seat_view: AtSeat,
    visitor: AnyVisitor,
    side: Annotated[Side, Form()] = "red",
    stands: Annotated[str, Form()] = "",
    units: Annotated[Units, Form()] = "in",
) -> HTMLResponse:
    """It changes nothing, but a selection can be too long for an address. Only the referee chooses `side`."""
    table, rules = seat_view.table, rulebook(seat_view.table.rules)
    side = side_of(seat_view.seat) or side
    named = (table.stands.get(key) for key in dict.fromkeys(stands.splitlines()))
    selected = [stand for stand in named if stand and stand.side == side and stand.in_play][:MAX_ACTING]
    gives_orders = seat_view.seat != "spectator" and not table.ending.finished
    menu = rules.menu(table, side, [stand.id for stand in selected]) if gives_orders else None
    return render(
        "orders/panel.html",
        battle_id=seat_view.battle_id,
        seat=seat_view.seat,
        side=side,
        table=table,
        phase=current_phase(rules.phases, table),
        at_end=has_reached_end(rules, table) and not standing_of(table, rules.points).secret,
        awaits_spotting=_awaits_spotting(table, side),
        setting_up=is_setting_up(rules, table),
        places_objective=to_place(table) == side and markers_left(table) > 0,
        to_deploy=_to_deploy(table, side),
        menu=menu,
        has_computer=visitor.has_computer,
        offers=_offers(table, side, menu, selected) if menu else [],
        order_warnings=_warnings(table, selected, firing=False),
        uncarried=_uncarried(table, side) if menu else [],
        without_stats=_without_stats(table, selected),
        selected=Firers.of(selected) if selected else None,
        has_stands=any(stand.side == side for stand in table.stands.values()),
        timeline=[] if table.ending.finished else timeline(table, rules.phases),
    )


def _awaits_spotting(table: Table, side: Side) -> bool:
    """As far as this table shows: an unseen move can begin play."""
    return (
        table.setup.blind_deployment
        and before_the_game(rulebook(table.rules), table)
        and not table.in_play(enemy_of(side))
        and not any(stand.moved for stand in table.stands.values())
    )


def _to_deploy(table: Table, side: Side) -> list[Firers]:
    """The units in reserve, while it is the side's turn to deploy one."""
    waiting = undeployed(table, side) if to_place(table) == side and not markers_left(table) else []
    return [Firers.of(unit, unit_name(unit)) for unit in by_unit(waiting)]


def _offers(table: Table, side: Side, menu: Menu, selected: Sequence[Stand]) -> list[Offer]:
    """A weapon is offered while any stand in play has it, whatever is selected, so that none is overlooked."""
    rules, at_hand = rulebook(table.rules), {weapon.id: weapon for weapon in menu.weapons}
    every = {weapon.id: weapon for weapon in rules.menu(table, side).weapons} if selected else {}
    stands, offers = table.in_play(side), []
    for key, weapon in (every | at_hand).items():
        needs_firer = weapon.firer in ("stand", "unit")
        firers = _groups(weapon, [it for it in stands if rules.weapon(key).carried_by(it, key)]) if needs_firer else []
        if firers or (key in at_hand and not needs_firer):
            manned = not needs_firer or (bool(selected) and key in at_hand)
            listed = firers if len(firers) <= MOST_FIRERS else []
            firer = _next_firer(table, key, selected)
            acting = [firer] if firer else selected if manned and needs_firer else []
            warnings = _warnings(table, acting, firing=True)
            offers.append(Offer(weapon, manned, key not in at_hand, listed, firer, warnings))
    return offers


def _warnings(table: Table, acting: Sequence[Stand], *, firing: bool) -> Sequence[str]:
    return rulebook(table.rules).action_warnings(table, acting[0], firing=firing) if acting else ()


def _next_firer(table: Table, key: str, selected: Sequence[Stand]) -> Stand | None:
    """Selected stands take turns with a weapon that one stand fires. Those that cannot fire come last."""
    rules = rulebook(table.rules)
    weapon = rules.weapon(key)
    if weapon.firer not in ("stand", "optional"):
        return None
    armed = [stand for stand in selected if weapon.carried_by(stand, key)]
    return min(armed, key=lambda it: weapon.has_fired(table, it) or bool(rules.silenced_by(it)), default=None)


def _uncarried(table: Table, side: Side) -> list[str]:
    """The weapons that house rules have added and that no stand of the side has, since they get no card.

    Those that came with an enemy's army list are left out.
    """
    stands = [it for it in table.stands.values() if it.side == side or it.datasheet]
    standard = rulebook(standard_of(table.rules)).weapons
    added = {key: it for key, it in rulebook(table.rules).weapons.items() if key not in standard}
    return [
        weapon.name
        for key, weapon in added.items()
        if weapon.firer in ("stand", "unit") and not any(weapon.carried_by(stand, key) for stand in stands)
    ]


def _without_stats(table: Table, selected: Sequence[Stand]) -> list[str]:
    """The wargear of a unit that cannot attack at all, because its list gave names alone."""
    rules = rulebook(table.rules)
    if not rules.datasheet_weapons or len(by_unit(selected)) != 1:
        return []
    armed = any(rules.reader.statblock(table, it).arms for it in selected)
    return [] if armed else list(dict.fromkeys(name for it in selected for name in it.wargear))


def _groups(weapon: WeaponSheet, stands: Sequence[Stand]) -> list[Firers]:
    if weapon.firer == "stand":
        return [Firers.of([stand]) for stand in stands]
    units: dict[str, list[Stand]] = {}
    for stand in stands:
        units.setdefault(stand.unit or stand.id, []).append(stand)
    return [Firers.of(unit, unit[0].unit or "") for unit in units.values()]


def _name_of(stands: Sequence[Stand]) -> str:
    if len(stands) == 1:
        return stands[0].name
    units = {stand.unit for stand in stands}
    unit = units.pop() if len(units) == 1 else None
    return f"{len(stands)} stands of {unit}" if unit else f"{len(stands)} stands"
