"""Who is told what, and when. The tests turn the clock and run each round themselves."""

import time
from concurrent.futures import wait
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from sqlalchemy import func, select

from app.battle.resolving.go import to_act
from app.live.battle_cache import BattleCache
from app.live.notices import notifier, review, subscribing
from app.live.notices.notifier import Notifier
from app.live.notices.subscribing import Subscribing
from app.live.seats.seating import Seating
from app.rules.catalogue import NewBattle, rulebook
from app.settings import Settings
from app.store import battles, holders, schema
from app.store.db.migrate import open_database
from app.store.notices import outbox
from tests.store.playing import COMMAND

HOUR, DAY = 3600, 24 * 3600
GO = "Blue, it is your go in “Friday”, turn {}."


class Club:
    """A battle in which Blue gets notices, and two processes' notifiers."""

    def __init__(self, stack, url, inbox):
        self.now, self.inbox, self.database = time.time(), inbox, stack.enter_context(closing(open_database(url)))
        self.settings = Settings.model_construct(notify_allow=inbox.url)
        self.cache, other = (stack.enter_context(closing(BattleCache(self.database))) for _ in range(2))
        self.notifiers = [Notifier(cache, self.settings) for cache in (other, self.cache)]
        self.made = self.cache.create(NewBattle(name="Friday", rules="standing-barrage"))
        self.live_battle = self.cache.live_battle(self.made.id)
        self.blue().start(inbox.url + "nightjar", "http://club.invalid")

    def key(self, seat):
        with self.database.reading() as connection:
            return holders.by_secret(connection, self.made.seats[seat])

    def blue(self):
        return Subscribing(self.live_battle, self.key("blue"), self.settings)

    def do(self, seat, type, /, **fields):
        self.live_battle.carry_out(self.key(seat), COMMAND.validate_python({"type": type} | fields))

    def to_act(self, seat):
        table = self.live_battle.battle.tables[seat]
        return to_act(rulebook(table.rules), table)

    def pass_to(self, seat):
        other = "red" if seat == "blue" else "blue"
        while other in self.to_act(other):
            self.do(other, "end_go")

    def after(self, seconds):
        """The messages that arrive in a round now and another that much later."""
        before = len(self.inbox.taken)
        for step in (0, seconds):
            self.now += step
            for each in self.notifiers:
                each.round()
            for each in self.notifiers:
                for sending in wait(each._sending.values()).done:
                    sending.result()
        return self.inbox.lines[before:]

    def rows(self):
        with self.database.reading() as connection:
            return [
                connection.scalar(select(func.count()).select_from(it)) for it in (schema.subscriptions, schema.outbox)
            ]


@pytest.fixture
def club(request, inbox, monkeypatch, tmp_path):
    on_postgres = getattr(request, "param", None) == "postgres"
    url = request.getfixturevalue("postgres_url") if on_postgres else f"sqlite:///{tmp_path}/battles.db"
    with ExitStack() as stack:
        club = Club(stack, url, inbox)
        for module in (notifier, review, subscribing):
            monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: club.now))
        yield club


on_both = pytest.mark.parametrize("club", ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)], indirect=True)


@on_both
def test_an_absent_player_gets_one_message_one_reminder_and_the_result(club):
    club.pass_to("blue")
    assert club.after(59) == []
    assert club.after(2) == [GO.format(1)]
    assert club.inbox.taken[0]["message"].endswith(f"\nhttp://club.invalid/battles/{club.made.id}/blue")
    club.do("red", "say", text="Hurry up")
    assert club.after(HOUR) == []
    assert club.after(DAY) == ["Reminder: " + GO.format(1)]
    club.do("red", "say", text="Please")
    assert club.after(9 * DAY) == []
    club.do("red", "finish", concede=True)
    assert club.after(0) == ["“Friday” is over. Blue won."]
    assert club.after(9 * DAY) == []


def test_a_go_that_was_played_in_time_is_not_announced_but_the_next_one_is(club):
    club.pass_to("blue")
    assert club.after(30) == []
    club.pass_to("red")
    assert club.after(2 * DAY) == []
    club.pass_to("blue")
    assert len(club.after(61)) == 1
    # Both goes pass between two rounds, as when the notifier is behind.
    club.pass_to("red")
    club.pass_to("blue")
    assert club.after(61) == [GO.format(club.live_battle.battle.truth.clock.turn)]


def test_the_end_of_the_last_turn_is_not_announced_as_a_go(club):
    club.do("red", "set_victory", conditions=[], turns=1)
    while club.live_battle.battle.truth.clock.turn == 1:
        club.do("red", "next_phase")
    club.pass_to("blue")
    assert club.after(61) == ["Blue, “Friday” has reached its end. See the result, or play on."]
    club.do("red", "finish", play_on=True)
    assert club.after(61) == [GO.format(2)]


def test_an_offer_that_is_left_unanswered_does_not_silence_later_goes(club):
    club.do("red", "finish")
    club.pass_to("blue")
    assert len(club.after(61)) == 1
    club.do("blue", "previous_phase")
    club.pass_to("blue")
    assert len(club.after(61)) == 1


def test_a_question_is_announced_and_the_go_that_it_held_up_is_not_repeated(club):
    club.pass_to("blue")
    assert club.after(61) == [GO.format(1)]
    club.do("red", "finish")
    assert club.after(61) == ["Blue, there is an offer to finish “Friday”."]
    club.do("red", "finish", withdraw=True)
    assert club.after(61) == []
    club.do("red", "roll", notation="d6")
    club.do("red", "undo")
    assert club.after(61) == ["Blue, you have a question to answer in “Friday”."]


def test_a_player_connected_to_any_process_is_told_only_after_leaving(club):
    tab = SimpleNamespace(key=club.key("blue"), seat="blue", post=lambda frame: None, is_watching=True)
    club.live_battle.listeners = (tab,)
    club.pass_to("blue")
    assert [line for _ in range(10) for line in club.after(9)] == []
    tab.is_watching = False
    assert club.after(59) == []
    assert club.after(2) == [GO.format(1)]


@on_both
def test_a_dead_service_is_tried_again_and_shown_to_its_owner_until_it_answers(club):
    club.inbox.status = 500
    club.pass_to("blue")
    assert club.after(61) + club.after(1) + club.after(2) == [] and club.inbox.tries == 3
    assert club.blue().notices().failing_since
    club.inbox.status = 200
    assert club.after(5) + club.after(HOUR) == [GO.format(1)]
    assert not club.blue().notices().failing_since


def test_a_notice_is_given_up_in_the_end(club):
    club.inbox.status = 404
    club.do("red", "finish", concede=True)
    for _ in range(14):
        club.after(DAY)
    assert club.inbox.tries == 11


@on_both
def test_a_notice_claimed_by_a_killed_process_is_sent_by_another(club):
    club.blue().test()
    with club.database.writing() as connection:
        (notice,) = outbox.due(connection, club.now, 9, [])
        assert [outbox.claim(connection, notice, club.now + 60) for _ in range(2)] == [True, False]
    assert club.after(59) == []
    assert len(club.after(2)) == 1 and not club.blue().notices().testing


@on_both
@pytest.mark.parametrize("how", ["stopped", "seat taken", "battle deleted"])
def test_the_url_and_its_outbox_go_with_the_key_that_set_them(club, how):
    club.pass_to("blue")
    club.after(0)
    assert club.rows() == [1, 2]
    if how == "stopped":
        club.blue().stop()
    elif how == "seat taken":
        # Whoever made the battle held this token before sending it on.
        Seating(club.live_battle, club.key("blue")).take("Kim", "a browser")
    else:
        with club.database.writing() as connection:
            battles.remove(connection, club.made.id)
    assert club.rows() == [0, 0]
