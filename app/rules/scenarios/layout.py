"""Lays a scenario out on an empty table. A refusal gives the path of the part that is at fault as its `place`."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import count
from typing import TYPE_CHECKING, TypeVar

from pydantic import ValidationError
from pydantic_core import to_json

from app.battle.measure.ground import ground_at
from app.battle.model.detachments import detachments
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Template
from app.battle.model.pieces.thing import Thing, derived_id
from app.battle.model.scenario.script import MAX_SCRIPT_ITEMS, Briefing, DetachmentPlan
from app.battle.model.scenario.victory import Goal
from app.battle.model.seats import Side
from app.battle.model.table import Changes, Table, datasheets_of
from app.battle.script.detachments import detachment_of
from app.battle.script.items import at_place, check_phase, event_of, fire_of, held, reinforcement_of
from app.battle.secrecy.fog import MAX_BLIND_STANDS, veiled
from app.battle.victory.conditions import mistakes
from app.core.refusal import malformed, too_large
from app.core.values import MAX_PROFILE_BYTES, MAX_STANDS
from app.rules.house.errors import fault_message
from app.rules.scenarios.exact import PlacedTemplate, ScenarioReinforcement
from app.rules.scenarios.scenario import Scenario

if TYPE_CHECKING:
    from app.rules.system import System

T = TypeVar("T")
U = TypeVar("U")


def layout(scenario: Scenario, table: Table, rules: "System", key: str) -> Changes:
    """`key` is fresh, secret randomness, from which ids are made for the things that have none."""
    _check_counts(scenario, table)
    _check_pictures(scenario)
    laying = _Laying(scenario, table, rules, key)
    laying.terrain()
    laying.stands()
    laying.markers_and_templates()
    laying.victory()
    laying.script()
    laying.progress()
    return laying.changes


def check_victory(scenario: Scenario, table: Table) -> None:
    """In a battle under way, what a condition names may have gone from the table."""
    for number, condition in enumerate(() if scenario.progress else scenario.victory):
        with at_place("victory", number):
            if mistake := next(mistakes(table, condition), None):
                raise malformed(mistake)


def _check_counts(scenario: Scenario, table: Table) -> None:
    stands = Counter(stand.side for stand in scenario.stands)
    for unit in scenario.units:
        stands[unit.side] += sum(each.count for each in unit.stands)
    if stands.total() > MAX_STANDS:
        raise too_large(f"A scenario holds at most {MAX_STANDS:,} stands, and this has {stands.total():,}.")
    if table.setup.double_blind and max(stands.values(), default=0) > MAX_BLIND_STANDS:
        raise too_large(f"A double-blind scenario holds at most {MAX_BLIND_STANDS} stands a side.")
    if sum(map(len, (scenario.reinforcements, scenario.events, scenario.planned_fire))) > MAX_SCRIPT_ITEMS:
        raise too_large(f"A scenario holds at most {MAX_SCRIPT_ITEMS} reinforcements, events and planned shoots.")


def _check_pictures(scenario: Scenario) -> None:
    shown: dict[tuple[str | int, ...], str | None] = {("table",): scenario.table.picture}
    shown |= {("stands", number): stand.picture for number, stand in enumerate(scenario.stands)}
    for place, key in shown.items():
        if key and key not in scenario.pictures:
            with at_place(*place, "picture"):
                raise malformed(f"There is no picture “{key}” under [pictures].")
    for key in sorted(scenario.pictures.keys() - shown.values()):
        with at_place("pictures"):
            raise malformed(f"Nothing shows the picture “{key}”.")


class _Laying:
    def __init__(self, scenario: Scenario, table: Table, rules: "System", key: str) -> None:
        self.scenario, self.table, self.rules = scenario, table, rules
        self.changes = Changes()
        self._ids = (derived_id(key, str(number)) for number in count())
        self._used: set[str] = set()

    def new_id(self, given: str = "") -> str:
        if given in self._used:
            raise malformed(f"Something else already has the id “{given}”.")
        self._used.add(made := given or next(self._ids))
        return made

    def put(self, things: Iterable[Thing]) -> None:
        self._change(Changes.of(things))

    def terrain(self) -> None:
        self.put(self._each("terrain", self.scenario.terrain, lambda it: it.terrain(self.new_id(it.id))))

    def stands(self) -> None:
        scenario = self.scenario
        units = self._each(
            "units", scenario.units, lambda unit: [self._stand(self._armed(it)) for it in unit.deploy(self.new_id)]
        )
        stands = [stand for unit in units for stand in unit]
        stands += self._each("stands", scenario.stands, lambda it: self._stand(it.stand(self.new_id(it.id)), it.z))
        if self.table.setup.blind_deployment and not scenario.progress:
            stands = [it if it.hidden else veiled(it) for it in stands]
        sheets = {sheet.id: sheet for sheet in scenario.datasheets.values()}
        self._change(Changes.of(stands).then(Changes(datasheets=datasheets_of(stands, sheets))))
        self._each("stands", scenario.stands, lambda it: self._check_transport(it.aboard, it.side))

    def markers_and_templates(self) -> None:
        self.put(self._each("markers", self.scenario.markers, lambda it: it.marker(self.new_id(it.id))))
        self.put(self._each("templates", self.scenario.templates, self._template))

    def victory(self) -> None:
        conditions, progress = self.scenario.victory, self.scenario.progress
        ids = (progress and progress.goal_ids) or ("",) * len(conditions)
        with at_place("progress", "goal_ids"):
            if len(ids) != len(conditions):
                raise malformed("This needs one id for each victory condition.")
            self.put(Goal.of(self.new_id(key), it) for key, it in zip(ids, conditions, strict=True))

    def script(self) -> None:
        scenario, rules = self.scenario, self.rules
        texts = [(side, text) for side, text in scenario.briefings.items() if text.strip()]
        self.put(Briefing(id=self.new_id(), side=side, hidden=True, text=text) for side, text in texts)
        self._each("reinforcements", scenario.reinforcements, self._reinforce)
        self.put(self._each("events", scenario.events, lambda it: event_of(it, self.new_id(), self.table, rules)))
        fires = scenario.planned_fire
        self.put(self._each("planned_fire", fires, lambda it: fire_of(it, self.new_id(), self.table, rules)))
        self._each("commands", scenario.commands, self._divide)

    def progress(self) -> None:
        if (progress := self.scenario.progress) is None:
            return
        with at_place("progress"):
            with at_place("clock"):
                for phase in (progress.clock.phase, progress.clock.reached.phase):
                    check_phase(phase, self.rules)
            for name, things in progress.things().items():
                self._each(name, things, lambda it: self.new_id(it.id))
                self.put(things)
        self._change(Changes(clock=progress.clock, red=progress.red, blue=progress.blue))

    def _change(self, changes: Changes) -> None:
        self.changes, self.table = self.changes.then(changes), self.table.changed(changes)

    def _each(self, name: str, parts: Iterable[T], make: Callable[[T], U]) -> list[U]:
        made = []
        for number, part in enumerate(parts):
            with at_place(name, number):
                try:
                    made.append(make(part))
                except ValidationError as error:
                    fault = error.errors(include_input=False)[0]
                    raise malformed(f"Its {fault['loc'][0]} would not do. {fault_message(fault)}") from None
        return made

    def _armed(self, stand: Stand) -> Stand:
        sheet = self.scenario.datasheets.get(stand.datasheet or "")
        return stand.replace(wargear=sheet.one_of_each) if sheet and not stand.wargear else stand

    def _stand(self, stand: Stand, z: float | None = None) -> Stand:
        if len(to_json(stand.profile)) > MAX_PROFILE_BYTES:
            raise too_large(f"A stand's profile may take at most {MAX_PROFILE_BYTES // 1000} kB.")
        sheet = self.scenario.datasheets.get(stand.datasheet or "")
        if stand.datasheet and sheet is None:
            raise malformed(f"There is no datasheet “{stand.datasheet}” under [datasheets].")
        self.rules.check_profile(stand.profile)
        return stand.replace(
            z=ground_at(self.table, stand.point) if z is None else z, datasheet=sheet.id if sheet else None
        )

    def _check_transport(self, transport_id: str | None, side: Side) -> None:
        transport = self.table.stands.get(transport_id or "")
        if transport_id and not (transport and transport.side == side and not transport.aboard):
            raise malformed(f"It is aboard “{transport_id}”, which is not the id of a stand that could carry it.")

    def _template(self, placed: PlacedTemplate) -> Template:
        if placed.weapon:
            self.rules.check_template_weapon(placed.weapon)
        if placed.until:
            check_phase(placed.until.phase, self.rules)
        return Template.model_validate(dict(placed) | {"id": self.new_id(placed.id)})

    def _divide(self, plan: DetachmentPlan) -> None:
        new = detachment_of(plan, self.new_id(), self.table)
        for other in detachments(self.table):
            if both := set(new.stands) & set(other.stands):
                raise malformed(f"{self.table.stands[min(both)].name} is already part of “{other.name}”.")
        self.put([new])

    def _reinforce(self, plan: ScenarioReinforcement) -> None:
        item = reinforcement_of(plan, self.new_id(), self.table, self.rules)
        self.put([item.replace(released=plan.released, rolled=plan.rolled), *held(self.table, item)])
