"""The rule systems on offer, and the founding of a battle under one."""

from functools import cache

from pydantic import Field, JsonValue, StrictBool

from app.battle.engine.action import Action, Entry
from app.battle.engine.audience import entries
from app.battle.events.absence import TimeLimitSet
from app.battle.events.house_rules import RulesChanged
from app.battle.events.turns import BattleBegan, TableLaid
from app.battle.model.absence.timers import TimeLimit, Timers
from app.battle.model.amendment import HouseRules
from app.battle.model.scenario.setup import DiceMode, Game, Rules, Setup, Surface, TurnLimit
from app.battle.model.scenario.sides import RED_AND_BLUE
from app.battle.model.seats import SEATS, Level, Side
from app.battle.model.table import Changes, Table
from app.battle.resolving.inputs import Inputs
from app.battle.secrecy.fog import screened_at_start
from app.core.model import Model
from app.core.refusal import malformed
from app.core.values import Name, Word
from app.dice.keyed import commitment
from app.geometry.shapes import Size
from app.rules.core.controls import read_controls
from app.rules.core.sheet import Sheet
from app.rules.games.game import game_on
from app.rules.house.amending import amended, changes_between
from app.rules.registry import packages, rulebook, standard_rules
from app.rules.scenarios.layout import layout
from app.rules.scenarios.scenario import Scenario, scenarios

__all__ = ["NewBattle", "found", "rulebook", "sheet_of", "systems"]


class NewBattle(Model):
    name: Name
    rules: Word = Field(description="The id of a rule system.")
    game: Game | None = Field(None, description="A player's own game, which is built on that system, or on `free`.")
    scenario: Word | None = Field(
        None, description="One of the system's ready scenarios. With none, the table is bare."
    )
    armies: StrictBool = Field(True, description="With false, a scenario lays only its terrain and objectives.")
    table: Surface | None = None
    turns: TurnLimit | None = Field(None, description="How long it is meant to last. Left out, the scenario's own.")
    referee: StrictBool = False
    double_blind: StrictBool = Field(
        False, description="Each side sees only the enemies that its stands can see. Left out, as the scenario says."
    )
    spotting_range: Size | None = Field(
        None,
        description="For double-blind play, in inches; null for no limit. Nothing is spotted until play begins. Left "
        "out, a double-blind scenario has its own, while any other battle has no limit and spots from the start.",
    )
    dice: DiceMode = Field("server", description="Left out, as the scenario says.")
    settings: dict[Word, JsonValue] = Field(default_factory=dict, description="The system's settings, by id.")
    house_rules: HouseRules = Field(default_factory=dict)
    computer: dict[Side, Level] = Field(default_factory=dict, description="The sides that the computer plays.")
    time_limit: TimeLimit | None = Field(None, description="The clocks start with the first move, shot or order.")


@cache
def systems() -> dict[str, Sheet]:
    return {system_id: sheet_of(standard_rules(system_id)) for system_id in packages()}


def sheet_of(rules: Rules, table: Table | None = None, side: Side | None = None) -> Sheet:
    """The system's sheet, with its ready scenarios."""
    return rulebook(rules).sheet(table, side, {key: it.name for key, it in scenarios(rules.id).items()})


def found(new: NewBattle, inputs: Inputs) -> Action:
    """The first action of a battle."""
    usual = standard_rules(new.rules) if new.game is None else game_on(new.rules, new.game)
    scenario = _scenario(new)
    usual = usual.replace(settings=scenario.settings if scenario else {})
    patches = [it for it in (scenario and scenario.house_rules, new.house_rules) if it]
    rules = amended(usual, *patches) if patches else usual
    system, amendments = rulebook(rules), changes_between(usual, rules) if patches else ()
    rules = rules.replace(settings=read_controls(system.settings, rules.settings | new.settings, "setting"))
    given = new.model_fields_set
    blind = scenario.double_blind if scenario and "double_blind" not in given else new.double_blind
    if new.spotting_range and not blind:
        raise malformed("A spotting range is for double-blind play. Set `double_blind` too.")
    ranged = "spotting_range" in given
    blind_scenario = scenario if blind and scenario and scenario.double_blind else None
    setup = Setup(
        name=new.name,
        table=new.table or (scenario.table if scenario else Surface()),
        turns=scenario.turns if scenario and "turns" not in given else new.turns,
        dice=scenario.dice if scenario and "dice" not in given else new.dice,
        referee=new.referee,
        double_blind=blind,
        spotting_range=blind_scenario.spotting_range if blind_scenario and not ranged else new.spotting_range,
        blind_deployment=blind and (ranged or blind_scenario is not None),
        computer=new.computer,
        sides=scenario.sides if scenario else RED_AND_BLUE,
        seed_hash=commitment(inputs.seed),
    )
    began = BattleBegan(setup=setup, rules=rules, phase=system.phases[0].id)
    log = [Entry(audience=SEATS, event=began)]
    if scenario:
        table = began.table()
        changes = screened_at_start(table, layout(scenario, table, system, inputs.key))
        laid = TableLaid(changes=changes, text=scenario.briefing)
        log += entries(laid, dict.fromkeys(SEATS, table))
    if amendments:
        log.append(Entry(audience=SEATS, event=RulesChanged(changes=Changes(), amendments=amendments)))
    if new.time_limit:
        log.append(Entry(audience=SEATS, event=TimeLimitSet(changes=Changes(timers=Timers.wound(new.time_limit)))))
    return Action(position=1, time=inputs.time, entries=tuple(log))


def _scenario(new: NewBattle) -> Scenario | None:
    ready = scenarios(new.rules)
    if new.scenario and new.scenario not in ready:
        raise malformed(f"These rules have no scenario “{new.scenario}”. They have: {', '.join(ready)}.")
    scenario = ready.get(new.scenario or "")
    return scenario.without_armies() if scenario and not new.armies else scenario
