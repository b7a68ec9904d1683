"""A battle played in memory, with no server. With real dice, a command's `dice` are its script."""

import itertools
from functools import cache

import pytest
from pydantic import TypeAdapter

from app.battle.commands.union import AnyCommand
from app.battle.decide import advance, preview
from app.battle.engine.action import Action
from app.battle.engine.state import apply
from app.battle.model.seats import SEATS
from app.battle.resolving.inputs import Inputs, Sender
from app.battle.secrecy.view import told
from app.core.refusal import Refusal
from app.rules.catalogue import NewBattle, found, rulebook, systems
from app.rules.house.amending import changed_in_play
from app.rules.views import view

COMMANDS = TypeAdapter(AnyCommand)
INCH = 25.4


def disc(inches=1.0):
    return {"shape": "round", "width": inches * INCH}


def block(width, depth):
    return {"shape": "rect", "width": width * INCH, "depth": depth * INCH}


def circle(diameter):
    return {"kind": "circle", "diameter": diameter}


def box(left, top, right, bottom):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def slide(dx, dy):
    return {"dx": dx, "dy": dy}


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]


class Game:
    # Weighing every shot for the report would double the time of most tests.
    keeps_odds = False

    def __init__(self, rules="free", dice="entered", seed="seed", **options):
        self.seed, self.log, self.states = seed, [], [None]
        self.red, self.blue, self.spectator, self.referee = (Player(self, seat) for seat in SEATS)
        self.commit(found(NewBattle(name="Test", rules=rules, dice=dice, **options), self.inputs("founder")))

    @property
    def battle(self):
        return self.states[-1]

    @property
    def table(self):
        return self.battle.truth

    def inputs(self, key, seed=None):
        return Inputs(
            "2030-01-01T00:00:00Z",
            key,
            seed or self.seed,
            self.states.__getitem__,
            rulebook,
            changed_in_play,
            keeps_odds=self.keeps_odds,
        )

    def commit(self, action):
        """Through JSON, as the store does it."""
        stored = Action.model_validate_json(action.model_dump_json())
        assert stored == action
        self.log.append(stored)
        self.states.append(apply(self.battle, stored))

    def stand(self, stand_id):
        return self.table.stands[stand_id]

    def step_to(self, phase, **fields):
        """Steps on until that phase next begins, and returns the last step's events. `fields` go with the last."""
        ids = [each.id for each in rulebook(self.table.rules).phases]
        assert phase in ids, ids
        while ids[(ids.index(self.table.clock.phase) + 1) % len(ids)] != phase:
            self.referee.do("next_phase")
        return self.referee.do("next_phase", **fields)


class Player:
    def __init__(self, game, seat, player_id=None):
        self.game, self.seat, self._sender = game, seat, Sender(seat, player_id=player_id)
        self._keys = (f"{player_id or seat}-{number}" for number in itertools.count())

    def do(self, kind, /, key=None, **fields):
        """The events that this seat hears. `key` fixes the ids of what the command makes."""
        game, command = self.game, COMMANDS.validate_python({"type": kind, **fields})
        action, after = advance(game.battle, self._sender, command, game.inputs(key or next(self._keys)))
        game.commit(action)
        assert (after, after.latest) == (game.battle, game.battle.latest), "live play and replay differ"
        return told(game.log[-1], self.seat, game.battle.heard[self.seat])

    def refused(self, kind, /, **fields):
        with pytest.raises(Refusal) as caught:
            self.do(kind, **fields)
        return caught.value

    def preview(self, kind, /, **fields):
        command = COMMANDS.validate_python({"type": kind, **fields})
        return preview(self.game.battle, Sender(self.seat), command, self.game.inputs("preview"))

    def add(self, x, y, hidden=False, **fields):
        return self.add_many([{"x": x, "y": y, **fields}], hidden)[0]

    def add_many(self, stands, hidden=False):
        named = [{"name": f"{self.seat} {i}", "base": disc(), **stand} for i, stand in enumerate(stands, 1)]
        (added,) = of_type(self.do("add_stands", side=self.seat, stands=named, hidden=hidden), "stands_added")
        return [stand["id"] for stand in added["stands"]]

    def place(self, shape, x, y, **fields):
        return self.do("place_template", shape=shape, x=x, y=y, **fields)[0]["template"]

    def move(self, stands, *legs, **fields):
        return self.do("move", stands=stands, legs=legs, **fields)

    @property
    def table(self):
        return self.game.battle.tables[self.seat]

    @property
    def prompt(self):
        (prompt,) = self.table.prompts.values()
        return prompt

    def answer(self, value=None, **fields):
        return self.do("answer", prompt=self.prompt.id, value=value, **fields)

    def menu(self, *selected):
        return rulebook(self.table.rules).menu(self.table, self.seat, selected)

    def view(self):
        return view(self.table, self.seat, self.game.battle.heard[self.seat].seq).model_dump(mode="json")

    def events(self):
        pairs = zip(self.game.log, self.game.states[1:], strict=True)
        return [event for action, state in pairs for event in told(action, self.seat, state.heard[self.seat])]


@cache
def ready_scenario(system):
    """The system's first scenario that begins with stands on the table."""
    return next(it for it in systems()[system].scenarios if Game(system, scenario=it).table.in_play())
