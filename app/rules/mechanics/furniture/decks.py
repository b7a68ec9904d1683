"""Decks with secret hands.

A draw is a roll of a die with a side for each card left, counted in the order of the rules' list. A face and its card
together would show how many cards before it are in the enemy's hand, so only the referee hears the roll.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.battle.engine.play import Play
from app.battle.model.pieces.pile import Pile
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.thing import derived_id
from app.battle.model.prompt import Option
from app.battle.model.seats import SIDES, Side
from app.battle.model.table import Table
from app.core.english import counted
from app.core.messages import objection
from app.core.refusal import not_now
from app.rules.core.mechanic import Mechanic
from app.rules.core.numbers.furniture import Deck
from app.rules.core.order import OrderRule
from app.rules.core.sheet import Control
from app.rules.core.shot import Call
from app.rules.mechanics.furniture.amounts import draw_one
from app.rules.ruleset import Ruleset

_MOST_DRAWN = 20


@dataclass(frozen=True, slots=True)
class DeckInPlay:
    """The deck from which a side draws, as one table shows it."""

    key: str
    deck: Deck
    side: Side
    table: Table

    @property
    def open(self) -> Pile:
        return self._pile(None)

    @property
    def hand(self) -> Pile:
        return self._pile(self.side)

    @property
    def hands(self) -> list[Pile]:
        return [it for side in SIDES if self.table.holds(it := self._pile(side))]

    @property
    def left(self) -> int:
        pile = self.open
        return len(self.deck.cards) - len(pile.cards) - pile.face_down - sum(pile.held.values())

    def stock(self) -> list[str]:
        """On a seat's table it cannot be known, and some of these stand in for others."""
        out = Counter(card for pile in (self.open, *self.hands) for card in (*pile.cards, *pile.discards))
        return list((Counter(self.deck.cards) - out).elements())[: self.left]

    def _pile(self, holder: Side | None) -> Pile:
        """A deck whose cards are changed by house rules has new ids, and so starts afresh."""
        owner = self.side if self.deck.each_side else None
        pile_id = derived_id("\n".join(self.deck.cards), f"{self.key} {owner} {holder}")
        return self.table.piles.get(pile_id) or Pile(
            id=pile_id, deck=self.key, side=holder or owner, hidden=holder is not None
        )


class _DeckOrder(OrderRule[Ruleset]):
    in_panel = False

    def offered(self, rules: Ruleset, table: Table, side: Side, stands: Sequence[Stand]) -> bool:
        return any(not self.impossible(DeckInPlay(key, it, side, table)) for key, it in rules.decks.items())

    def controls(self, rules: Ruleset, table: Table, side: Side, stands: Sequence[Stand]) -> Sequence[Control]:
        decks = tuple(Option(value=key, label=it.name) for key, it in rules.decks.items())
        return (Control(id="deck", label="Deck", kind="choice", options=decks, default=decks[0].value),)

    def impossible(self, deck: DeckInPlay) -> str | None:
        """Why not even an override could do it."""
        return None if deck.left else f"{deck.deck.name} has no cards left. Shuffle the discards back in."

    def deck(self, table: Table, call: Call[Ruleset]) -> DeckInPlay:
        key = call.options.text("deck")
        return DeckInPlay(key, call.rules.decks[key], call.side, table)

    def objections(self, table: Table, call: Call[Ruleset]) -> Iterator[str]:
        if reason := self.impossible(self.deck(table, call)):
            raise not_now(reason)
        yield from ()

    def carry_out(self, play: Play[Ruleset], call: Call[Ruleset]) -> None:
        play.for_the_record(lambda: self.deal(play, self.deck(play.table, call), call))

    def deal(self, play: Play[Ruleset], deck: DeckInPlay, call: Call[Ruleset]) -> None:
        raise NotImplementedError


class DrawCards(_DeckOrder):
    id = "deck-draw"
    name = "Draw"
    help = "Takes cards into the side's hand, which the enemy cannot see."

    def controls(self, rules: Ruleset, table: Table, side: Side, stands: Sequence[Stand]) -> Sequence[Control]:
        count = Control(id="count", label="Cards", kind="number", default=1, least=1, most=_MOST_DRAWN)
        return (*super().controls(rules, table, side, stands), count)

    def objections(self, table: Table, call: Call[Ruleset]) -> Iterator[str]:
        yield from super().objections(table, call)
        deck, count = self.deck(table, call), call.options.whole("count")
        if count > deck.left:
            raise not_now(f"{deck.deck.name} has only {counted(deck.left, 'card')} left.")
        if deck.deck.hand and len(deck.hand.cards) + count > deck.deck.hand:
            yield objection("hand_full", f"A hand holds at most {counted(deck.deck.hand, 'card')}.")

    def deal(self, play: Play[Ruleset], deck: DeckInPlay, call: Call[Ruleset]) -> None:
        count, who = call.options.whole("count"), play.table.called(call.side)
        play.note(f"{who.does('draws')} {counted(count, 'card')} from {deck.deck.name}.")
        cards = _drawn(play, deck, count)
        _put(play, deck, deck.open, deck.hand.replace(cards=(*deck.hand.cards, *cards)))
        with play.secretly(call.side):
            play.note(f"Seen only by {who}: {', '.join(cards)}.")


class TurnUpCard(_DeckOrder):
    id = "deck-turn-up"
    name = "Turn up a card"
    help = "Shows the next card to both sides."

    def deal(self, play: Play[Ruleset], deck: DeckInPlay, call: Call[Ruleset]) -> None:
        (card,) = _drawn(play, deck, 1)
        _put(play, deck, deck.open.replace(cards=(*deck.open.cards, card)))
        play.note(f"{play.table.called(call.side).does('turns')} up {card} from {deck.deck.name}.")


class _FromHand(_DeckOrder):
    def impossible(self, deck: DeckInPlay) -> str | None:
        return None if deck.hand.cards else f"You hold no cards from {deck.deck.name}."

    def controls(self, rules: Ruleset, table: Table, side: Side, stands: Sequence[Stand]) -> Sequence[Control]:
        held = (card for key, it in rules.decks.items() for card in DeckInPlay(key, it, side, table).hand.cards)
        cards = tuple(Option(value=card, label=card) for card in dict.fromkeys(held))
        card = Control(id="card", label="Card", kind="choice", options=cards, required=True)
        return (*super().controls(rules, table, side, stands), card)

    def objections(self, table: Table, call: Call[Ruleset]) -> Iterator[str]:
        deck, card = self.deck(table, call), call.options.text("card")
        if card not in deck.hand.cards:
            raise not_now(f"You do not hold {card} from {deck.deck.name}.")
        yield from ()

    def without(self, deck: DeckInPlay, card: str) -> Pile:
        place = deck.hand.cards.index(card)
        return deck.hand.replace(cards=deck.hand.cards[:place] + deck.hand.cards[place + 1 :])


class PlayCard(_FromHand):
    id = "deck-play"
    name = "Play a card"
    help = "Puts a card from the hand face up."

    def deal(self, play: Play[Ruleset], deck: DeckInPlay, call: Call[Ruleset]) -> None:
        card = call.options.text("card")
        _put(play, deck, deck.open.replace(cards=(*deck.open.cards, card)), self.without(deck, card))
        play.note(f"{play.table.called(call.side).does('plays')} {card}.")


class DiscardCard(_FromHand):
    id = "deck-discard"
    name = "Discard"
    help = "Puts a card from the hand face down."

    def deal(self, play: Play[Ruleset], deck: DeckInPlay, call: Call[Ruleset]) -> None:
        card, who = call.options.text("card"), play.table.called(call.side)
        hand = self.without(deck, card).replace(discards=(*deck.hand.discards, card))
        _put(play, deck, deck.open.replace(face_down=deck.open.face_down + 1), hand)
        play.note(f"{who.does('discards')} a card from {deck.deck.name}, face down.")
        with play.secretly(call.side):
            play.note(f"Seen only by {who}: {card}.")


class Shuffle(_DeckOrder):
    id = "deck-shuffle"
    name = "Shuffle"
    help = "Puts the cards that were played or discarded back in the deck. Hands are kept."

    def impossible(self, deck: DeckInPlay) -> str | None:
        return None if deck.open.cards or deck.open.face_down else f"{deck.deck.name} has no discards to shuffle in."

    def deal(self, play: Play[Ruleset], deck: DeckInPlay, call: Call[Ruleset]) -> None:
        pile = deck.open
        emptied = [it.replace(discards=()) for it in deck.hands if it.discards]
        play.change(put=[pile.replace(cards=(), face_down=0, moves=pile.moves + 1), *emptied])
        back = counted(len(pile.cards) + pile.face_down, "card")
        play.note(f"{play.table.called(call.side).does('shuffles')} {back} back into {deck.deck.name}.")


def _drawn(play: Play, deck: DeckInPlay, count: int) -> list[str]:
    stock = deck.stock()
    if play.table.setup.dice == "entered":
        # Nobody has a die with 52 sides, and whoever threw it would learn from the face. The server shuffles.
        key = play.new_id()
        return [card for _, card in sorted((derived_id(key, str(place)), it) for place, it in enumerate(stock))][:count]
    with play.secretly(None):
        return [stock.pop(draw_one(play, f"Draw from {deck.deck.name}", stock)) for _ in range(count)]


def _put(play: Play, deck: DeckInPlay, open_pile: Pile, hand: Pile | None = None) -> None:
    held = open_pile.held | ({deck.side: len(hand.cards)} if hand else {})
    play.change(put=[open_pile.replace(held=held, moves=open_pile.moves + 1), *([hand] if hand else [])])


class Decks(Mechanic[Ruleset]):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__(rules)
        self.orders = (DrawCards(), TurnUpCard(), PlayCard(), DiscardCard(), Shuffle()) if rules.decks else ()
