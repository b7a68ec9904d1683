from collections import Counter
from random import Random

import pytest

from app.record.verify import verify
from app.rules.listing.furniture import Furniture
from app.rules.listing.legal_actions import legal_actions
from tests.rules.game import Game, of_type

CARDS = [f"Card {number}" for number in range(1, 9)]


def game(dice="server", seed="seed", cards=CARDS, **deck):
    decks = {"fate": {"name": "Fate", "cards": cards, **deck}}
    return Game(dice=dice, seed=seed, referee=True, house_rules={"decks": decks})


def do(player, verb, key=None, **options):
    return player.do("order", key=key, order=f"deck-{verb}", options=options)


def state(player, side=None):
    return getattr(Furniture.of(player.table), side or player.seat).decks["fate"]


@pytest.mark.parametrize("dice", ["server", "entered"])
def test_no_card_is_ever_lost_or_in_two_places(dice):
    g, rng, cards = game(dice, cards=[*CARDS, "Card 1"]), Random(1), Counter([*CARDS, "Card 1"])
    for _ in range(60):
        player = rng.choice([g.red, g.blue])
        if player.seat not in g.referee.view()["to_act"]:
            g.referee.do("next_phase")
        action = rng.choice([it for it in legal_actions(player.table, player.seat) if it.command.type == "order"])
        player.do("order", order=action.command.order, options=action.command.options)
        out = Counter(card for pile in g.table.piles.values() for card in (*pile.cards, *pile.discards))
        assert out <= cards
        assert out.total() + state(g.spectator, "red").left == cards.total()


@pytest.mark.parametrize("dice", ["server", "entered"])
def test_twin_battles_with_different_hands_are_the_same_to_red(dice):
    heard, hands = [], []
    for twin, place in enumerate((0, 2)):
        g = game(dice, each_side=True)
        do(g.blue, "draw", key=f"deal {twin}", count=3)
        do(g.blue, "discard", key="discard", card=state(g.blue).hand[place])
        do(g.red, "draw", key="draw", count=2)
        g.blue.do("undo", key="undo")
        g.red.answer(True, key="agree")
        g.blue.do("redo", key="redo")
        g.red.answer(True, key="agree again")
        hands.append(state(g.blue).hand)
        before = g.battle.heard["referee"].action
        do(g.blue, "shuffle", key="shuffle")
        g.referee.do("rewind", key="rewind", action=before)
        assert state(g.blue).hand == hands[-1]
        seats = (g.red, g.spectator)
        heard.append([(it.events(), it.view(), Furniture.of(it.table)) for it in seats])
        heard[-1].append(legal_actions(g.red.table, "red"))
    assert hands[0] != hands[1]
    assert heard[0] == heard[1]


def test_only_the_referee_hears_the_roll_for_a_card_and_it_can_be_verified():
    g = game()
    assert not of_type(do(g.blue, "draw", count=2) + do(g.red, "turn-up"), "dice_rolled")
    rolls = of_type(g.referee.events(), "dice_rolled")
    assert [it["sides"] for it in rolls] == [[8], [7], [6]]
    assert [it["result"] for it in rolls] == [*state(g.blue).hand, *state(g.red).played]
    assert rolls[0]["result"] == CARDS[rolls[0]["total"] - 1]
    g.referee.do("finish")
    events = [event for action in g.log for event in action.heard_by("referee")]
    assert verify(events).holds
    place = next(i for i, it in enumerate(events) if it.type == "dice_rolled")
    other = events[place].total % 8 + 1
    events[place] = events[place].model_copy(update={"faces": (other,), "total": other})
    assert not verify(events).holds


@pytest.mark.parametrize("each_side", [False, True])
def test_the_check_finds_a_card_that_its_roll_did_not_pick(each_side):
    g = game(cards=[*CARDS, "Card 1"], each_side=each_side)
    do(g.red, "draw", count=3)
    do(g.red, "discard", card=state(g.red).hand[0])
    do(g.blue, "turn-up")
    do(g.blue, "draw", count=2)
    g.referee.do("finish")
    events = [event for action in g.log for event in action.heard_by("referee")]
    assert verify(events).holds
    place, dealt = [(i, it) for i, it in enumerate(events) if getattr(it, "changes", None) and it.changes.piles][-1]
    hand = next(it for it in dealt.changes.piles.values() if it.hidden)
    other = next(it for it in CARDS if it not in (*hand.cards, *state(g.red).hand))
    piles = dealt.changes.piles | {hand.id: hand.replace(cards=(other, hand.cards[1]))}
    events[place] = dealt.model_copy(update={"changes": dealt.changes.model_copy(update={"piles": piles})})
    assert verify(events) == (False, f"Event {place + 1} deals a card other than the one that its roll picked.")


def test_a_draw_is_taken_back_only_by_consent_and_in_order():
    g = game()
    do(g.red, "draw")
    g.red.do("undo")
    assert "past a roll or a reveal" in g.blue.prompt.text
    g.blue.answer(True)
    assert (state(g.red).hand, state(g.red).left) == ((), 8)
    do(g.blue, "draw")
    assert "used since" in g.red.refused("redo").message


def test_a_deck_refuses_what_cannot_be_done():
    g = game(hand=2)
    do(g.blue, "draw", count=2)
    theirs = state(g.blue).hand[0]
    for order, options, words in [
        ("deck-draw", {"count": 3}, "at most 2 cards"),
        ("deck-draw", {"count": 7}, "only 6 cards left"),
        ("deck-shuffle", {}, "no discards"),
        ("deck-play", {"card": theirs}, "Card (`card`) must be"),
    ]:
        assert words in g.red.refused("order", order=order, options=options).message
