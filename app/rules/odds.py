"""A forecast, put as a player wants it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from app.battle.preview import FirePreview, Spot
from app.battle.seats import SIDES, Side
from app.battle.stand import Stand
from app.rules.forecast import Fate, Fates, Forecast, TooManyBranches

# More landing spots than this are merged into a grid.
_SPOTS = 400


def odds(forecast: Forecast, side: Side, attack: Callable[[], None]) -> FirePreview:
    stands = forecast.table.stands
    try:
        fates = forecast.fates(attack)
    except TooManyBranches:
        return FirePreview(assumes=("This attack can go too many ways to weigh, so no odds are shown.",))
    risks = {key: risk for key, stand in stands.items() if key in fates and (risk := _risks(stand, fates[key]))}
    return FirePreview(
        odds=risks,
        expected={
            each: sum(risk["removed"] for key, risk in risks.items() if stands[key].side == each) for each in SIDES
        },
        danger_close=any(stands[key].side == side for key in risks),
        spread=_merged(forecast.spread),
        assumes=tuple(forecast.assumes),
    )


def _risks(stand: Stand, fates: Fates) -> dict[str, float] | None:
    """Results other than `removed` are for a stand that survives, and one stand can have several."""
    chances: dict[str, float] = defaultdict(float, removed=0.0)
    harmed = 0.0
    for fate, chance in fates.items():
        results = list(_results(stand, fate))
        harmed += chance if results else 0
        for result in results:
            chances[result] += chance
    return {**chances, "unhurt": max(1 - harmed, 0.0)} if harmed else None


def _results(stand: Stand, fate: Fate) -> Iterator[str]:
    if fate.removed:
        yield "removed"
        return
    yield from (word for word in fate.status if word not in stand.status)
    for name, count in fate.counters:
        if count > stand.counters.get(name, 0):
            yield "wounded" if name == "wounds" else name


def _merged(spots: Iterable[tuple[float, float, float]]) -> tuple[Spot, ...]:
    cells: dict[tuple[float, float], float] = defaultdict(float)
    for x, y, chance in spots:
        cells[round(x, 3), round(y, 3)] += chance
    size = 0.5
    while len(cells) > _SPOTS:
        finer, cells = cells, defaultdict(float)
        for (x, y), chance in finer.items():
            cells[round(x / size) * size, round(y / size) * size] += chance
        size *= 2
    return tuple(Spot(x=x, y=y, chance=chance) for (x, y), chance in cells.items())
