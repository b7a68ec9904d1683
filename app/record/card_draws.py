"""Checks that each card which left a deck is the one that its roll picked."""

from collections import Counter
from collections.abc import Sequence

from app.battle.events.dice_and_chat import DiceRolled
from app.battle.events.event import Change, Event
from app.battle.model.pieces.pile import Pile
from app.battle.model.seats import TRUTH
from app.battle.model.table import Changes, Table
from app.rules.catalogue import rulebook
from app.rules.mechanics.furniture.decks import DeckInPlay


def first_misdeal(table: Table, events: Sequence[Event]) -> int | None:
    """The number of the event that deals a wrong card. `table` is the battle's first, and `events` the referee's."""
    rolls: list[DiceRolled] = []
    for seq, event in enumerate(events, 1):
        if isinstance(event, DiceRolled) and event.purpose == "draw" and event.secret == TRUTH:
            rolls.append(event)
        elif isinstance(event, Change) and (event.changes.piles or event.changes.rules):
            before, table = table, table.changed(Changes(piles=event.changes.piles, rules=event.changes.rules))
            pile = next((it for it in (event.changes.piles or {}).values() if it and not it.hidden), None)
            if rolls and pile:
                if not _deals(rolls, pile, before, table):
                    return seq
                rolls = []
    return None


def _deals(rolls: Sequence[DiceRolled], pile: Pile, before: Table, after: Table) -> bool:
    deck = rulebook(before.rules).decks.get(pile.deck)
    if deck is None:
        return False
    stock, left = (DeckInPlay(pile.deck, deck, pile.side or "red", it).stock() for it in (before, after))
    for roll in rolls:
        place = sum(roll.faces) - 1
        if roll.sides != (len(stock),) or place not in range(len(stock)) or stock.pop(place) != roll.result:
            return False
    return Counter(stock) == Counter(left)
