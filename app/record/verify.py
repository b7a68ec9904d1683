"""Checks a finished battle's dice against the commitment made at its start.

That shows that no roll was altered, added or dropped from among the others, and that the server could not choose the
faces once the battle had begun. It does not show that the host, who can read the database, did not look ahead.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from app.battle.engine.state import dice_stream
from app.battle.events.dice_and_chat import DiceRolled, NonceAdded
from app.battle.events.event import Event
from app.battle.events.turns import BattleBegan, BattleFinished, BattleImported
from app.dice.keyed import commitment, keyed_faces
from app.dice.notation import NotationError, parse
from app.record.card_draws import first_misdeal


class Verdict(NamedTuple):
    holds: bool
    words: str


def verify(events: Iterable[Event]) -> Verdict:
    """`events` are all the battle's events, as the referee heard them."""
    events = list(events)
    began = events[0] if events else None
    if not isinstance(began, BattleBegan):
        return Verdict(False, "The battle has no beginning.")
    real = began.setup.dice == "entered"
    if real and not has_server_rolls(events):
        return Verdict(False, "This battle was played with real dice, which cannot be checked.")
    endings = [event.changes.ending for event in events if isinstance(event, BattleFinished)]
    seed = next((ending.seed for ending in endings if ending and ending.seed), None)
    if seed is None:
        return Verdict(False, "The dice can be checked only once the battle is over, when its seed is disclosed.")
    verdict = _rolls(events, seed, began.setup.seed_hash, real)
    if verdict.holds and (seq := first_misdeal(began.table(), events)):
        return Verdict(False, f"Event {seq} deals a card other than the one that its roll picked.")
    return verdict


def has_server_rolls(events: Iterable[Event]) -> bool:
    return any(isinstance(it, DiceRolled) and it.for_computer for it in events)


def _rolls(events: list[Event], seed: str, promised: str, real: bool) -> Verdict:
    """With `real` dice, only the rolls that the server made for the computer or an absent side come from the seed."""
    used: Counter[str] = Counter()
    nonces: list[str] = []
    rolls = earlier = 0
    for seq, event in enumerate(events, 1):
        if isinstance(event, BattleImported) and event.changes.setup:
            promised = event.changes.setup.seed_hash
        elif isinstance(event, NonceAdded):
            nonces.append(event.nonce)
        elif isinstance(event, DiceRolled):
            stream = dice_stream(event.secret)
            first = used[stream]
            used[stream] += len(event.faces)
            if real and not event.for_computer:
                continue
            rolls += 1
            if commitment(seed) != promised:
                earlier += 1
                continue
            due = tuple(keyed_faces(seed, nonces, stream, first + i, 1, die)[0] for i, die in enumerate(event.sides))
            if event.faces != due:
                return Verdict(
                    False, f"Event {seq} ({event.label}) shows {list(event.faces)}; the seed gives {list(due)}."
                )
            if not _adds_up(event):
                return Verdict(
                    False, f"Event {seq} ({event.label}) has a total of {event.total}, which its dice do not give."
                )
    if commitment(seed) != promised:
        return Verdict(False, "The disclosed seed is not the one that the server committed to.")
    if earlier:
        words = f"{earlier} of the {rolls} rolls were made before an import, under a seed that was never disclosed."
        return Verdict(False, f"{words} They cannot be checked; the rest hold.")
    counted = {0: "No dice were rolled, and the seed matches", 1: "The one roll matches"}.get(
        rolls, f"All {rolls} rolls match"
    )
    rest = " That covers the computer's dice. The players' real dice cannot be checked." if real else ""
    return Verdict(True, f"{counted} the commitment made at the start.{rest}")


def _adds_up(roll: DiceRolled) -> bool:
    if not roll.notation:
        return roll.total in (len(roll.kept), sum(face for i, face in enumerate(roll.faces) if i in roll.kept))
    dice = iter(zip(roll.faces, roll.sides, strict=True))
    try:
        return parse(roll.notation).roll(lambda count, sides: _take(dice, count, sides)).total == roll.total
    except (NotationError, LookupError):
        return False


def _take(dice: Iterator[tuple[int, int]], count: int, sides: int) -> list[int]:
    faces = [face for face, die in islice(dice, count) if die == sides]
    if len(faces) < count:
        raise LookupError
    return faces
