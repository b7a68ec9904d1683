from app.present.log_text.log import entries
from tests.rules.game import Game


def test_each_refusal_to_finish_is_logged_as_playing_on():
    game = Game()
    for _ in range(2):
        game.red.do("finish")
        game.blue.do("finish", play_on=True)
    told = [words for entry in entries(None, game.blue.events()) for words in entry.words]
    assert told.count("Blue plays on.") == 2


def test_playing_on_is_forgotten_when_play_goes_back_before_the_end():
    game = Game(turns=1, referee=True)
    game.red.do("next_phase")
    point = game.battle.heard["referee"].action
    game.blue.do("next_phase")
    game.red.do("finish", play_on=True)
    game.red.do("next_phase")
    assert game.blue.table.ending.played_on
    game.referee.do("rewind", action=point)
    assert not game.blue.table.ending.played_on
