"""The odds' deadline and their cache save time, and leave no trace in the log."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from app.battle.resolving.shot_odds import PreviewedOdds
from app.core.refusal import Refusal, too_large
from app.core.time_checks import time_checked
from app.rules.listing.legal_actions import legal_actions
from app.rules.system import System
from tests.rules.advanced_40k.field import squad
from tests.rules.game import Game, of_type


def firefight(**inputs):
    g = Game("40k-advanced", dice="server")
    usual, kept = g.inputs, {"previewed": PreviewedOdds(), "keeps_odds": True, **inputs}
    g.inputs = lambda *key: replace(usual(*key), **kept)
    firers = squad(g.red, 10, 20, 3, weapons=["flamer"])
    squad(g.red, 11.5, 20, 1, unit="Friends")
    return g, {"weapon": "volley", "firers": firers, "target": squad(g.blue, 14, 20, 1)[0]}


def logged_odds(g, shot):
    """And how often the command worked them out."""
    with patch.object(System, "shot_odds", autospec=True, side_effect=System.shot_odds) as weigh:
        events = g.red.do("fire", override=True, **shot)
    return [(it["removed"], it["hurt"]) for it in of_type(events, "odds_weighed")], weigh.call_count


def test_a_previewed_shot_is_not_weighed_again_unless_the_table_or_the_shot_differs():
    unseen, weighings = logged_odds(*firefight())
    assert unseen and weighings == 1

    g, shot = firefight()
    g.red.preview("fire", **shot)
    g.blue.do("say", text="Go on, then.")
    assert logged_odds(g, shot) == (unseen, 0)

    g, shot = firefight()
    g.red.preview("fire", **shot | {"firers": shot["firers"][:1]})
    assert logged_odds(g, shot) == (unseen, 1)

    g, shot = firefight()
    g.red.preview("fire", **shot)
    g.blue.do("edit_stands", stands=[shot["target"]], profile={"save": 2})
    armoured, weighings = logged_odds(g, shot)
    assert armoured != unseen and weighings == 1


def test_a_preview_that_counts_a_hidden_friend_is_not_what_everyone_is_told():
    g, shot = firefight()
    g.red.add(12.7, 20, hidden=True)
    g.red.preview("fire", **shot)
    assert logged_odds(g, shot)[0] == logged_odds(*firefight())[0]


def test_past_the_deadline_a_preview_gives_the_rest_and_the_log_still_has_its_odds():
    g, shot = firefight(odds_are_late=lambda: True)
    shown = g.red.preview("fire", **shot)
    assert (shown.has_odds, shown.odds, shown.expected) == (False, {}, {})
    assert "no exact odds" in shown.assumes[0]
    assert shown.danger_close and shown.covered and shown.footprints and shown.objections
    assert logged_odds(g, shot) == logged_odds(*firefight())


def test_a_shot_too_long_for_the_log_has_no_odds_there_previewed_or_not(monkeypatch):
    for module in ("resolving.shot_odds", "commands.fire"):
        monkeypatch.setattr(f"app.battle.{module}.LOGGED_RUNS", 5)
    g, shot = firefight()
    assert g.red.preview("fire", **shot).has_odds
    assert logged_odds(g, shot) == ([], 0)
    assert logged_odds(*firefight()) == ([], 1)


def test_odds_and_listing_stop_when_the_time_budget_is_spent():
    def spent():
        raise too_large("Too long.")

    g, shot = firefight()
    for work in (lambda: g.red.preview("fire", **shot), lambda: legal_actions(g.table, "red")):
        with time_checked(spent), pytest.raises(Refusal, match="Too long"):
            work()
