"""Small battles, with the computer playing one side."""

import math

from app.battle.decide import advance
from app.battle.events.fire import RulesOverridden
from app.battle.events.moves import StandsMoved
from app.battle.resolving.go import to_act
from app.battle.resolving.inputs import Sender
from app.computer.player import choose
from app.rules.catalogue import rulebook
from tests.rules.game import Game

RIFLES = {"weapons": ["small-arms", "assault"], "move": 6}


def act(g, side, level="regular"):
    """The computer's next command, which must draw no objection or warning."""
    choice = choose(g.battle.tables[side], side, level, seed=g.battle.heard[side].seq)
    action, _ = advance(g.battle, Sender(side), choice.command, g.inputs(f"{side} {g.battle.heard[side].seq}"))
    g.commit(action)
    for event in action.heard_by(side):
        assert not isinstance(event, RulesOverridden), choice
        assert not (isinstance(event, StandsMoved) and any(it.warnings for it in event.stands)), choice
    return choice


def play_turns(g, turns, level="regular"):
    """Red is the computer, and Blue does nothing."""
    choices, last = [], g.table.clock.turn + turns
    while g.table.clock.turn < last:
        if "red" in to_act(rulebook(g.table.rules), g.red.table):
            choices.append(act(g, "red", level))
        elif g.blue.table.prompts:
            g.blue.answer(g.blue.prompt.default)
        else:
            g.blue.do("end_go")
    return choices


def platoon(player, x, y, unit="Platoon", count=3, hidden=False, **fields):
    stands = [{"x": x + 1.5 * at, "y": y, "unit": unit, "profile": RIFLES, **fields} for at in range(count)]
    return player.add_many(stands, hidden)


def field(turns=6, **options):
    return Game("standing-barrage", "server", turns=turns, **options)


def objective(g, x, y):
    g.referee.do("place_marker", kind="objective", label="Farm", x=x, y=y)


def near(g, ids, point, inches=3.5):
    return [key for key in ids if math.dist(g.stand(key).point, point) <= inches]


def shots(choices, weapon):
    return [it.command for it in choices if it.command.type == "fire" and it.command.weapon == weapon]
