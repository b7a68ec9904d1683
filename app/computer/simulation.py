"""Whole games in memory, with no server or database."""

from collections import Counter
from collections.abc import Callable, Mapping

from app.battle.commands.command import Command
from app.battle.commands.turns import EndGo, Finish
from app.battle.decide import advance
from app.battle.engine.action import Action
from app.battle.engine.state import Battle, apply
from app.battle.events.turns import BattleBegan
from app.battle.model.seats import SIDES, TRUTH, Seat, Side
from app.battle.model.table import Table
from app.battle.resolving.go import to_act
from app.battle.resolving.inputs import Inputs, Sender
from app.computer.choice import Choice
from app.computer.levels import AnyLevel
from app.computer.player import choose
from app.computer.results import Fall, Result
from app.core.values import MAX_ID_LENGTH
from app.dice.keyed import commitment
from app.rules.catalogue import rulebook
from app.rules.house.amending import changed_in_play
from app.rules.standing import standing

# A battle with no last turn is judged after this one.
LAST_TURN = 12
# A side's go is ended for it after so many commands in one phase, for each stand on the table.
_COMMANDS_A_STAND = 20
_TIME = "2000-01-01T00:00:00Z"

# A level, or a function from a side's own table, the side and a seed to its choice.
Player = AnyLevel | Callable[[Table, Side, str], Choice]


def inputs_for(seed: str, key: str = "first", past: Callable[[int], Battle] | None = None) -> Inputs:
    """With the defaults, for founding a battle."""
    # A question stores the key, which may be no longer than an id.
    return Inputs(
        _TIME,
        f"{seed} {key}"[-MAX_ID_LENGTH:],
        seed,
        past or [].__getitem__,
        rulebook,
        changed_in_play,
        keeps_odds=False,
    )


class Game:
    """It can be pickled between commands. `seed` gives the dice and the players' choices."""

    def __init__(self, first: Action, seed: str) -> None:
        first = _committed_to(first, seed)
        self._seed, self._log, self._battle = seed, [first], apply(None, first)
        # By position, the states that an open prompt may go back to.
        self._past = {1: self._battle}
        self._reasons: dict[int, str] = {}
        self._commands: Counter[tuple[Side, int, str]] = Counter()

    @property
    def turn(self) -> int:
        return self._battle.truth.clock.turn

    @property
    def is_over(self) -> bool:
        truth = self._battle.truth
        return not truth.prompts and (standing(truth).decided or self.turn > (truth.setup.turns or LAST_TURN))

    def step(self, players: Mapping[Side, Player]) -> None:
        """Plays one command."""
        battle, truth = self._battle, self._battle.truth
        side = _whose_go(battle)
        table, player, own_seed = battle.tables[side], players[side], f"{self._seed} {side} {battle.heard[side].seq}"
        self._commands[phase := (side, truth.clock.turn, truth.clock.phase)] += 1
        if self._commands[phase] > _COMMANDS_A_STAND * (len(truth.stands) + 1) and not table.prompts:
            choice = Choice(EndGo(type="end_go"), "Has run out of time.")
        else:
            choice = player(table, side, own_seed) if callable(player) else choose(table, side, player, seed=own_seed)
        self._send(side, choice.command)
        self._reasons[len(self._log)] = choice.reason

    def finish(self) -> Result:
        truth = self._battle.truth
        self._send(TRUTH, Finish(type="finish"))
        falls = tuple(Fall(it.side, it.x, it.y) for it in truth.stands.values() if it.removed)
        return Result(
            winner=self._battle.truth.ending.winner,
            losses={side: sum(it.side == side for it in falls) for side in SIDES},
            falls=falls,
            turns=truth.clock.turn - (truth.clock.phase == rulebook(truth.rules).phases[0].id),
            log=tuple(self._log),
            reasons=self._reasons,
        )

    def _send(self, seat: Seat, command: Command) -> None:
        inputs = inputs_for(self._seed, str(len(self._log)), self._past.__getitem__)
        action, self._battle = advance(self._battle, Sender(seat), command, inputs)
        self._log.append(action)
        if not self._battle.paused:
            self._past.clear()
        self._past[action.position] = self._battle


def play_game(first: Action, players: Mapping[Side, Player], seed: str) -> Result:
    game = Game(first, seed)
    while not game.is_over:
        game.step(players)
    return game.finish()


def _committed_to(first: Action, seed: str) -> Action:
    """The same battle with the server's dice and this seed, so that the log's dice can be verified."""
    opening, *rest = first.entries
    began = opening.event
    assert isinstance(began, BattleBegan)
    setup = began.setup.replace(seed_hash=commitment(seed), dice="server", approves_fire=False, paused=False)
    opening = opening.model_copy(update={"event": began.model_copy(update={"setup": setup})})
    return first.model_copy(update={"entries": (opening, *rest)})


def _whose_go(battle: Battle) -> Side:
    rules = rulebook(battle.truth.rules)
    asked = [side for side in SIDES if any(it.seat == side for it in battle.truth.prompts.values())]
    for side in asked or SIDES:
        if side in to_act(rules, battle.tables[side]):
            return side
    raise ValueError("The battle is waiting for a referee, and a simulation has none.")
