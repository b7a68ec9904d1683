"""A handful of like shots or blows, their roll to hit, and the harm that they can leave on a model."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

from app.battle.engine.play import Play
from app.battle.engine.steps import Merge
from app.battle.model.pieces.stand import Stand
from app.battle.model.roll import Pool
from app.core.english import counted
from app.dice.need import or_more
from app.geometry.shapes import Point

T = TypeVar("T")


class ToHit(NamedTuple):
    need: int
    label: str
    aimed: bool = False
    parried: bool = False
    crafted: bool = False
    # The id of the one model that the roll is about, if it is about one.
    about: str | None = None


class Blows(NamedTuple):
    name: str
    strength: int
    # Where they come from, which decides a vehicle's facing and the casualties suggested.
    origin: Point
    # Hits that need no roll, and dice that have still to hit.
    hits: int = 0
    dice: int = 0
    to_hit: ToHit | None = None
    penalty: int = 0
    cover: bool = True
    invulnerable: bool = True
    ordnance: bool = False
    # The score that wounds whatever the toughness; 1 needs no roll.
    wounds_on: int | None = None


# Gives the blows of one kind of weapon on one unit. They may rest on a roll that bears on other units too.
Volley = Callable[[], Sequence[Blows]]


class Faults(NamedTuple):
    """A roll to hit in which low faces matter too."""

    hits: int = 0
    ones: int = 0
    twos: int = 0

    def plus(self, other: "Faults") -> "Faults":
        return Faults(self.hits + other.hits, self.ones + other.ones, self.twos + other.twos)


class Harm(NamedTuple):
    """All that one attack has done to one model. `stun` is 1 for shaken and 2 for stunned; `end` indexes ENDS."""

    wounds: int = 0
    field_down: bool = False
    stun: int = 0
    weapons: int = 0
    immobile: int = 0
    end: int = 0

    def plus(self, other: "Harm") -> "Harm":
        if other == UNHARMED:
            return self
        if end := max(self.end, other.end):
            return Harm(end=end)
        return Harm(
            self.wounds + other.wounds,
            self.field_down or other.field_down,
            max(self.stun, other.stun),
            min(self.weapons + other.weapons, _MOST_DAMAGE),
            min(self.immobile + other.immobile, _MOST_DAMAGE),
        )


UNHARMED = Harm()
ENDS = ("", "wrecked", "explodes", "annihilated")
# Like results beyond this many in one attack are dropped, which bounds the work of the odds.
_MOST_DAMAGE = 8


def through(
    play: Play, blows: Blows, then: Callable[[int], T], merge: Merge[T], start: T, weighed: dict[Hashable, Any]
) -> T:
    """Rolls to hit, and hands all the hits on together. `weighed` serves all blows that meet the same `then`."""

    def hit(dice: int) -> int:
        return roll_to_hit(play, dice, blows.to_hit) if blows.to_hit else dice

    caches = weighed.setdefault(blows._replace(hits=0, dice=0), ([], []))
    return play.pooled_hits(blows.hits, blows.dice, hit, then, merge, start, caches)


def roll_to_hit(play: Play, dice: int, to_hit: ToHit) -> int:
    if to_hit.need <= 1:
        return dice
    if to_hit.need > 6:
        play.note(f"{to_hit.label}: they cannot hit.")
        return 0
    if to_hit.aimed:
        return roll_with_faults(play, dice, to_hit).hits
    about = play.table.stands.get(to_hit.about or "")
    hits = _parry(play, _hits(play, to_hit.label, dice, to_hit.need, about), to_hit)
    return hits + (_hits(play, "Master-crafted: miss rolled again", dice - hits, to_hit.need) if to_hit.crafted else 0)


def roll_with_faults(play: Play, dice: int, to_hit: ToHit, low: int = 1) -> Faults:
    """Faces up to `low` never hit, and are counted. Aimed fire rolls its 1s again, once."""
    first = _faults(play, to_hit.label, dice, to_hit.need, low)
    if to_hit.aimed:
        return first._replace(ones=0).plus(_faults(play, "Aimed: 1s rolled again", first.ones, to_hit.need, low))
    return first._replace(hits=_parry(play, first.hits, to_hit, max(to_hit.need, low + 1)))


def _parry(play: Play, hits: int, to_hit: ToHit, need: int | None = None) -> int:
    return _hits(play, "Parried: hits rolled again", hits, need or to_hit.need) if to_hit.parried else hits


def _hits(play: Play, label: str, dice: int, need: int, stand: Stand | None = None) -> int:
    return play.successes(label, dice, need, stand=stand, says=lambda hits: counted(hits, "hit"))


def _faults(play: Play, label: str, dice: int, need: int, low: int) -> Faults:
    if not dice:
        return Faults()
    need = max(need, low + 1)
    return play.throw(
        Pool(
            label,
            lambda faces: Faults(sum(face >= need for face in faces), faces.count(1), faces.count(2) * (low > 1)),
            dice,
            need=or_more(need),
            says=lambda faults: counted(faults.hits, "hit"),
            keep=lambda faces: tuple(i for i, face in enumerate(faces) if face >= need),
        )
    )
