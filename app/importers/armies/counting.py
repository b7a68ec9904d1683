"""Which of a list builder's selections are models on the table.

A selection's type is only a hint: catalogues type heroes and troopers as upgrades, and whole squads as models.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from app.importers.armies.selections import Block, Selection

COUNTED_NAME = re.compile(r"(\d{1,3}) ?x? (\D.*)")
EQUIPPED = re.compile(r" (?:w/|with |\(|\[).*")
PART_OF_A_MODEL = ("mount", "crew")
MOUNT = re.compile(r"\b(mount|steed)s?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Figures:
    """The models that one selection stands for. `stats` is None until a selection above supplies them."""

    selection: Selection
    name: str
    count: int
    stats: Block | None

    @property
    def typed_as_model(self) -> bool:
        return self.selection.type == "model"


def figures_in(selection: Selection, above: tuple[Selection, ...] = ()) -> list[Figures]:
    if selection.number == 0 or (above and selection.type in PART_OF_A_MODEL):
        return []
    inner = [figures for child in selection.children for figures in figures_in(child, (*above, selection))]
    inner = _without_mounts(inner)
    own = _as_figures(selection, above)
    if own and _stands_itself(own, inner, above):
        # What a model carries or rides may have stats too; only more models, or a crowd, stand beside it.
        beside = [figures for figures in inner if figures.typed_as_model or _is_retinue(figures, own)]
        return [own, *beside]
    return [figures if figures.stats else _with_stats_of(selection, figures) for figures in inner]


def _with_stats_of(owner: Selection, figures: Figures) -> Figures:
    """Models also take the name of their stats where it says more: Rider becomes Wolf Rider."""
    stats = _best_stats(owner, figures.name)
    fuller = stats and not EQUIPPED.search(figures.name) and set(_words(figures.name)) < set(_words(stats.name))
    return replace(figures, stats=stats, name=stats.name if stats and fuller else figures.name)


def _as_figures(selection: Selection, above: tuple[Selection, ...]) -> Figures | None:
    """The selection as models, if anything suggests that it is."""
    owners = [name for owner in above[-2:] for name in (owner.name, *(block.name for block in owner.stats))]
    is_weapon = any(block.is_weapon for block in selection.blocks) and not selection.stats
    name, count = selection.name, selection.number
    if is_weapon and above and above[-1].type == "model" and above[-1].stats and _named_for_a_weapon(selection):
        return None
    named_after_owner = False
    if (counted := COUNTED_NAME.fullmatch(name)) and above and not COUNTED_NAME.fullmatch(above[-1].name):
        troops = _words(counted[2])
        named_after_owner = troops == ("model",) or (not is_weapon and any(_kin(counted[2], owner) for owner in owners))
        plural = counted[2].endswith(("s", "men")) and (selection.type == "model" or bool(selection.stats))
        # A number that repeats the name's count is the total already.
        if (named_after_owner or plural) and int(counted[1]):
            name = above[-1].name if troops == ("model",) else counted[2]
            count = count if count == int(counted[1]) else count * int(counted[1])
    elif not is_weapon and _words(name):
        equipped = EQUIPPED.search(name)
        named_after_owner = any(_kin(name, owner) if equipped else _words(name) == _words(owner) for owner in owners)
    if selection.type == "model" or selection.stats or named_after_owner:
        return Figures(selection, name, count, _best_stats(selection, name))
    return None


def _stands_itself(own: Figures, inner: list[Figures], above: tuple[Selection, ...]) -> bool:
    """Whether the selection is a model, rather than a wrapper round the models inside it."""
    if not inner:
        return True
    if own.typed_as_model and not any(figures.typed_as_model for figures in inner):
        has_stats = own.stats is not None or any(owner.stats for owner in above)
        return has_stats and all(figures.count <= own.count or figures.stats for figures in inner)
    if own.stats is None or not (own.typed_as_model or _kin(own.stats.name, own.name)):
        return False
    # Stats that none of the models inside could use are the selection's own: a hero with a retinue.
    return all(figures.stats and not _kin(figures.stats.name, own.stats.name) for figures in inner)


def _is_retinue(figures: Figures, leader: Figures) -> bool:
    return figures.stats is not None and figures.count > leader.count and _is_equipped(figures.selection)


def _without_mounts(inner: list[Figures]) -> list[Figures]:
    """Beside real models, an upgrade that has stats but no cost or wargear is what they ride."""
    riders = sum(figures.count for figures in inner if figures.typed_as_model)

    def is_mount(figures: Figures) -> bool:
        selection = figures.selection
        if figures.typed_as_model or not selection.stats:
            return False
        called_so = all(MOUNT.search(block.type) for block in selection.stats)
        return called_so or (figures.count <= riders and not selection.points and not _is_equipped(selection))

    return [figures for figures in inner if not is_mount(figures)]


def _named_for_a_weapon(selection: Selection) -> bool:
    return any(block.is_weapon and _words(block.name) == _words(selection.name) for block in selection.blocks)


def _is_equipped(selection: Selection) -> bool:
    return bool(selection.children) or any(block.is_weapon for block in selection.blocks)


def _best_stats(selection: Selection, name: str) -> Block | None:
    """Of the selection's stat blocks, the first whose name is most like the model's."""
    words = set(_words(name))

    def likeness(block: Block) -> float:
        theirs = set(_words(block.name))
        return len(words & theirs) / (len(words | theirs) or 1)

    return max(selection.stats, key=likeness, default=None)


def _kin(name: str, other: str) -> bool:
    """Whether one name is the other, or the other made longer: Rider, Wolf Riders."""
    ours, theirs = set(_words(name)), set(_words(other))
    return bool(ours and theirs) and (ours <= theirs or theirs <= ours)


@lru_cache(maxsize=1024)
def _words(name: str) -> tuple[str, ...]:
    """The words of a name, in the singular and without its wargear."""
    words = re.findall(r"[^\W\d]+", EQUIPPED.sub("", name.casefold()))
    return tuple(re.sub("(ies|ves|es|[szeyf])$", "", re.sub("men$", "man", word)) or word for word in words)
