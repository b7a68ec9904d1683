"""The players' clocks, in battles played in memory."""

from dataclasses import replace

import pytest

from app.battle.engine.snapshot import from_snapshot, to_snapshot
from app.battle.model.absence.timers import MOST_UNATTENDED
from app.record import reader, writer
from tests.absence.test_standing_orders import obey
from tests.rules.bolt_action.test_units import men
from tests.rules.game import Game, of_type, slide
from tests.rules.mechanics.test_opportunity_fire import ON

MINUTE = {"per": "go", "seconds": 60}
SHARED_PHASE = {"phases": [{"id": "both", "name": "Both sides"}]}


class Timed(Game):
    now = 1000.0

    def __init__(self, rules="spotted-mortar", limit=MINUTE, **options):
        super().__init__(rules, time_limit=limit, **options)

    def inputs(self, key, seed=None):
        return replace(super().inputs(key, seed), unix_time=self.now)

    def left(self):
        """Each side's seconds now, and the sides whose clocks are running."""
        red, blue = self.table.timers.red, self.table.timers.blue
        running = [side for side in ("red", "blue") if self.table.timers.of(side).since is not None]
        return red.stopped(self.now).left, blue.stopped(self.now).left, running


def ambush(*, hidden, limit=MINUTE):
    """Blue moves past Red's held fire, ten seconds into its go."""
    game = Timed(settings=ON, limit=limit)
    watcher, mover = game.red.add(20, 20, hidden, profile={"weapons": ["rifles"]}), game.blue.add(14, 14)
    game.red.do("order", order="hold-fire", stands=[watcher])
    game.red.do("end_go", rest_of_turn=True)
    game.now += 10
    game.blue.move([mover], slide(8, 0))
    game.now += 5
    return game


def test_clocks_wait_for_play_and_a_sides_own_phases_are_one_go():
    game = Timed()
    stand = game.red.add(10, 10)
    game.now += 500
    assert game.left() == (60, 60, [])
    game.red.move([stand], slide(1, 0))
    game.now += 20
    game.red.do("end_go")
    game.now += 5
    assert game.left() == (35, 60, ["red"])
    game.red.do("end_go", rest_of_turn=True)
    game.now += 1
    assert game.left() == (60, 59, ["blue"])
    assert from_snapshot(to_snapshot(game.battle)).truth.timers == game.table.timers


def test_a_game_clock_keeps_what_is_left_and_stops_for_a_pause():
    game = Timed(limit={"per": "game", "seconds": 60}, referee=True)
    game.red.do("end_go")
    game.now += 20
    game.red.do("end_go", rest_of_turn=True)
    game.now += 7
    game.referee.do("set_referee_controls", paused=True)
    game.now += 500
    assert game.left() == (40, 53, [])
    game.referee.do("set_referee_controls", paused=False)
    game.referee.do("rewind", action=2)
    assert game.left() == (40, 53, ["red"])


def test_an_open_question_runs_the_clock_of_whoever_must_answer():
    game = ambush(hidden=False)
    assert game.left() == (55, 50, ["red"])
    game.red.answer(None)
    assert game.left() == (55, 50, ["blue"])


def test_a_hidden_question_touches_no_clock():
    game = ambush(hidden=True)
    assert game.red.prompt.hidden
    assert game.left() == (60, 45, ["blue"])
    heard = game.blue.events()
    game.red.answer(False)
    assert game.blue.events() == heard


def test_undoing_the_end_of_a_go_needs_consent_and_asking_runs_no_other_clock():
    game = Timed()
    game.red.do("end_go", rest_of_turn=True)
    game.red.do("undo")
    assert (game.blue.prompt.kind, game.left()[2]) == ("undo", ["blue"])
    game.blue.answer(False)
    game.blue.do("roll", notation="d6", dice=[3])
    game.blue.do("undo")
    assert (game.red.prompt.kind, game.left()[2]) == ("undo", ["blue"])


def test_undo_within_a_go_needs_no_consent_and_gives_no_time_back():
    phased, activating = Timed(), Timed("bolt-action")
    unit, _ = men(activating.red, "Section", 10, 40), men(activating.blue, "Squad", 10, 10)
    phased.red.do("end_go")
    activating.red.do("end_go", dice=[1])
    activating.red.do("order", order="down", stands=unit)
    for game in (phased, activating):
        game.now += 20
        game.red.do("undo")
        assert (game.table.prompts, game.left()) == ({}, (40, 60, ["red"]))


@pytest.mark.parametrize(("phases", "winner"), [({}, "red"), (SHARED_PHASE, None)])
def test_whoever_runs_out_first_loses_and_at_the_same_instant_neither_wins(phases, winner):
    game = Timed("free", MINUTE | {"result": "lose"}, house_rules=phases)
    game.red.do("next_phase")
    game.now += 59
    game.blue.refused("call_time")
    game.now += 1
    game.blue.do("call_time")
    assert (game.table.ending.finished, game.table.ending.winner, game.left()[2]) == (True, winner, [])


def test_clocks_stop_when_nobody_plays_and_start_when_somebody_does():
    game = Timed("free", MINUTE | {"result": "end_go"}, house_rules=SHARED_PHASE)
    game.red.do("next_phase")
    game.states[-1] = replace(game.battle, tables=dict.fromkeys(game.battle.tables, _unattended(game.table)))
    game.now += 60
    game.red.do("call_time")
    assert game.left()[2] == []
    game.red.do("say", text="Back")
    assert game.table.timers.overdue == ("red", "blue")


def _unattended(table):
    return table.model_copy(update={"timers": table.timers.replace(unattended=MOST_UNATTENDED)})


def test_changing_the_clocks_takes_both_sides_or_the_referee():
    game = Timed(limit=None, referee=True)
    game.red.do("set_time_limit", limit=MINUTE)
    game.red.do("set_time_limit", limit=MINUTE)
    game.blue.do("set_time_limit", limit=MINUTE | {"seconds": 90})
    assert game.table.timers.limit is None
    assert of_type(game.red.do("set_time_limit", limit=MINUTE | {"seconds": 90}), "time_limit_set")
    assert game.left() == (90, 90, ["red"])
    game.red.do("set_time_limit", limit=None)
    game.blue.do("set_time_limit", decline=True)
    assert (game.table.timers.offer, game.left()[2]) == (None, ["red"])
    game.referee.do("set_time_limit", limit=None)
    assert "timers" not in game.red.view()


def test_an_imported_battles_clocks_wait_for_play():
    game = Timed()
    game.red.do("end_go")
    _, table = reader.read(reader.parse(writer.write(game.log, "referee", True, lambda _: None)), "seed", "now")
    assert (table.timers.limit.seconds, table.timers.expired(1e12)) == (60, ())


@pytest.mark.parametrize("approved", [True, False])
def test_a_request_for_fire_stops_the_clock_without_the_enemy_hearing(approved):
    game = Timed("standing-barrage", {"per": "game", "seconds": 60, "result": "lose"}, dice="server", referee=True)
    game.referee.do("set_referee_controls", approves_fire=True)
    game.red.do("end_go")
    game.now += 10
    heard = game.blue.events()
    game.red.do("fire", weapon="barrage", at=[30, 20], override=True)
    assert game.blue.events() == heard
    game.now += 500
    game.blue.refused("call_time")
    game.blue.do("set_time_limit", limit=None)
    assert game.left() == (50, 60, [])
    assert (game.red.table.timers.red.since, game.blue.table.timers.red.since) == (None, 1000)
    game.referee.answer(approved)
    game.now += 5
    assert game.left() == (45, 60, ["red"])
    assert game.red.table.timers == game.table.timers != game.blue.table.timers
    game.red.do("end_go", rest_of_turn=True)
    assert game.left() == (45, 60, ["blue"])
    assert game.red.table.timers == game.table.timers == game.blue.table.timers


def test_a_clock_stops_while_a_hidden_question_holds_up_the_end_of_the_go():
    limit = {"per": "game", "seconds": 60, "result": "lose"}
    game = Timed("bolt-action", limit, settings={"unit_morale": True})
    men(game.red, "Section", 10, 40)
    men(game.blue, "Squad", 10, 10, state={"status": ["down"]})
    lurkers = men(game.blue, "Lurkers", 30, 10, 4, hidden=True)
    game.blue.do("give_standing_orders", orders={"keep_order": "no"})
    game.red.do("end_go", dice=[2])
    game.blue.do("end_go", rest_of_turn=True)
    game.blue.do("edit_stands", stands=lurkers[:3], removed=True)
    game.now += 10
    game.red.do("end_go")
    game.red.do("end_go")
    obey(game, "blue")
    assert game.blue.prompt.hidden
    assert game.red.view()["to_act"] == ["red"]
    game.now += 500
    assert game.left() == (50, 60, [])
    game.blue.refused("call_time")
