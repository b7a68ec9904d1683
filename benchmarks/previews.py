"""How long the odds of each weapon take on a table of 200 stands: `python -m benchmarks.previews`.

Ten of Red's stands fire at the middle of 150 of Blue's, which stand an inch and a half apart among the first
scenario's terrain. The aim shifts between runs, as it does under a pointer. Times are CPU times of `preview`.
"""

import statistics
import time
from itertools import count

from pydantic import TypeAdapter

from app.battle.commands.every import AnyCommand
from app.battle.decide import decide, preview
from app.battle.inputs import Inputs, Sender
from app.battle.preview import FirePreview
from app.battle.refusal import Refusal
from app.battle.state import Battle, apply
from app.rules.catalogue import NewBattle, found, rulebook, systems
from app.rules.sheet import WeaponSheet

RUNS = 9
COMMANDS: TypeAdapter[AnyCommand] = TypeAdapter(AnyCommand)
KEYS = count()


def inputs() -> Inputs:
    return Inputs("2030-01-01T00:00:00Z", str(next(KEYS)), "seed", dict[int, Battle]().__getitem__, rulebook)


def send(battle: Battle, **command: object) -> Battle:
    return apply(battle, decide(battle, Sender("referee"), COMMANDS.validate_python(command), inputs()))


def crowded(system: str) -> Battle:
    new = NewBattle(name="Crowd", rules=system, scenario=next(iter(systems()[system].scenarios)))
    battle = apply(None, found(new, inputs()))
    battle = send(battle, type="delete_stands", stands=list(battle.truth.stands))
    for side, number, top in (("blue", 150, 4), ("red", 50, 22)):
        stands = [
            {
                "name": f"{side} {i}",
                "unit": f"{side} {i // 10}",
                "base": {"shape": "round", "width": 25},
                "x": 6 + i % 15 * 1.5,
                "y": top + i // 15 * 1.5,
            }
            for i in range(number)
        ]
        battle = send(battle, type="add_stands", side=side, stands=stands)
    return battle


def measure(battle: Battle, weapon: WeaponSheet) -> tuple[float, int]:
    """The median in milliseconds, and how many stands were at risk."""
    firers, targets = [it.id for it in battle.truth.in_play("red")[:10]], battle.truth.in_play("blue")[92:]
    times, at_risk = [], 0
    for run in range(RUNS):
        target = targets[run]
        aims: dict[str, dict[str, object]] = {"stand": {"target": target.id}, "none": {}}
        aim = aims.get(weapon.aim, {"at": [target.x + 0.1 * run, target.y]})
        shares = {it.id: {target.id: 2, targets[-1].id: 1} for it in weapon.controls if it.kind == "allocation"}
        shot = {"type": "fire", "weapon": weapon.id, "firers": firers, "options": shares, **aim}
        began = time.process_time()
        shown = preview(battle, Sender("red"), COMMANDS.validate_python(shot), inputs())
        times.append(1000 * (time.process_time() - began))
        assert isinstance(shown, FirePreview)
        at_risk = max(at_risk, len(shown.odds))
    return statistics.median(times), at_risk


def main() -> None:
    for system in systems():
        battle = crowded(system)
        firers = [it.id for it in battle.truth.in_play("red")[:10]]
        for weapon in rulebook(battle.truth.rules).menu(battle.truth, "red", firers).weapons:
            try:
                milliseconds, at_risk = measure(battle, weapon)
            except Refusal as refusal:
                print(f"{system:<17} {weapon.id:<22} not measured: {refusal.message}")
            else:
                print(f"{system:<17} {weapon.id:<22} {milliseconds:6.1f} ms {at_risk:4} at risk")


if __name__ == "__main__":
    main()
