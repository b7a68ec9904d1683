"""The report's maps: what each turn's shows, and the grounds that they share."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from app.battle.seats import Side
from app.battle.setup import Surface
from app.battle.stand import Stand
from app.battle.table import Table
from app.battle.terrain import Terrain
from app.geometry.path import legs_until
from app.geometry.shapes import MM_PER_INCH, Point
from app.web.maps.drawing import Pictures, glyphs, marks
from app.web.maps.plan import Plan, route, short_of
from app.web.pages.rendering import templates
from app.web.report.deeds import Shot, Track, Turn
from app.web.telling.words import Units, capital, figure, spaced

# In pixels of the map.
_LEAST_BASE = 13
_ARROW_HEAD = 9
_BADGE = 24
# Where a shot's number may go, round its place.
_BESIDE = [(1, -1), (-1, -1), (1, 1), (-1, 1), (2, -1), (-2, -1), (2, 1), (-2, 1), (0, -2), (0, 2), (3, 0), (-3, 0)]


class Arrow(NamedTuple):
    side: Side
    points: list[Point]
    bold: bool


class Number(NamedTuple):
    side: Side | None
    at: Point
    number: int


class Atlas:
    def __init__(self, name: str, units: Units, pictures: Pictures) -> None:
        self._name, self._units, self._pictures = name, units, pictures
        self._grounds: list[tuple[Surface, Mapping[str, Terrain]]] = []

    def definitions(self) -> Markup:
        """All that the maps drawn so far refer to."""
        grounds = (
            templates.get_template("maps/ground.svg").render(
                id=f"ground-{index}",
                plan=Plan(surface, _LEAST_BASE),
                terrain=terrain.values(),
                picture=self._pictures(surface.picture) if surface.picture else None,
            )
            for index, (surface, terrain) in enumerate(self._grounds)
        )
        return Markup("".join([marks().textures(), glyphs(), *grounds]))  # noqa: S704 (the templates escape)

    def map(self, turn: Turn, title: str, lost: Sequence[Stand], numbers: Mapping[Shot, int]) -> Markup:
        table, plan = turn.table, Plan(turn.table.setup.table, _LEAST_BASE)
        stands, lost = table.in_play(), [it for it in lost if not (it.reserve or it.aboard)]
        bursts = [it for it in turn.bursts if not it.deed.undone and it.shot in numbers]
        places = {shot: shot.at for shot in turn.shots if shot in numbers}
        fallen = {it.shot for it in bursts}
        aims = [(it.side, it.at) for it in places if not (it.firer or it in fallen)]
        aims += [(it.side, it.point) for it in table.missions.values()]
        places |= {it.shot: (it.landing.x, it.landing.y) for it in bursts}
        flags = [(it.x, it.y) for it in table.markers.values()]
        badges = list(_numbers(plan, places, numbers, [*stands, *lost]))
        shown = {
            "stands": sorted(stands, key=lambda it: -max(plan.base(it))),
            "lost": lost,
            "templates": [*(it for deed, it in turn.lifted if not deed.undone), *table.templates.values()],
            "bursts": [it.landing for it in bursts],
            "lines": [it for it in turn.lines if not it.deed.undone],
            "arrows": list(_arrows(plan, table, (it for it in turn.tracks if not it.deed.undone))),
            "aims": aims,
            "markers": list(table.markers.values()),
            "numbers": badges,
        }
        signs = {
            "red": ("Red", True),
            "blue": ("Blue", True),
            "hidden": ("Hidden", any(it.hidden for it in stands)),
            "hurt": ("Status or wounds", any(it.status or it.counters.get("wounds") for it in stands)),
            "lost": ("Lost this turn", lost),
            "move": ("Move", shown["arrows"]),
            "fire": ("Line of fire, drift", shown["lines"] or any(it.landing.distance for it in bursts)),
            "number": ("Shot number", badges),
            "aim": ("Point of aim", aims or any(it.landing.distance for it in bursts)),
            "burst": ("Fall of shot", bursts),
            "template": ("Template", turn.lifted or any(not it.smoke for it in table.templates.values())),
            "screen": ("Smoke screen", any(it.smoke for it in table.templates.values())),
        }
        kinds = [it.kind for it in table.markers.values()] + [it.kind for it in table.terrain.values()]
        key = {sign: words for sign, (words, used) in signs.items() if used}
        per_inch, unit = (MM_PER_INCH / 10, " cm") if self._units == "cm" else (1, "″")
        bar = plan.round_length(per_inch)
        drawing = templates.get_template("maps/turn.svg").render(
            shown,
            plan=plan,
            title=title,
            name=self._name,
            ground=self._ground(table),
            labels=plan.labels(stands, [*(it.at for it in badges), *(it.point for it in lost), *flags]),
            key=key | {kind: capital(spaced(kind)) for kind in kinds if kind != "zone"},
            bar=plan.px(bar / per_inch),
            bar_words=figure(bar) + unit,
        )
        return Markup(drawing)  # noqa: S704 (the template escapes)

    def _ground(self, table: Table) -> str:
        ground = table.setup.table, table.terrain
        if ground not in self._grounds[-1:]:
            self._grounds.append(ground)
        return f"ground-{len(self._grounds) - 1}"


def _arrows(plan: Plan, table: Table, tracks: Iterable[Track]) -> Iterator[Arrow]:
    """Each stand leaves a thin trail, and each unit's rearmost a bold arrow, which its fellows will not cover."""
    for _, moved in groupby(tracks, key=lambda it: (it.deed, it.side, it.unit)):
        routes = [
            (it, route(it.start, it.legs if it.stopped is None else legs_until(it.legs, it.stopped))) for it in moved
        ]
        leader, points = min(routes, key=lambda it: (it[0].stopped is not None, _progress(it[1])))
        yield from (Arrow(it.side, trail, False) for it, trail in routes if len(trail) > 1)
        stand = table.stands.get(leader.stand)
        reach = max(plan.base(stand)) / 2 if stand and math.dist(stand.point, points[-1]) < 0.01 else 0
        if len(shaft := short_of(points, (reach + _ARROW_HEAD) / plan.scale)) > 1:
            yield Arrow(leader.side, shaft, True)


def _progress(points: Sequence[Point]) -> float:
    """How far a route's end is along the line of its last leg."""
    if len(points) < 2:
        return math.inf
    (a, b), (x, y) = points[-2:]
    return (x * (x - a) + y * (y - b)) / math.dist((a, b), (x, y))


def _numbers(
    plan: Plan, places: Mapping[Shot, Point], numbers: Mapping[Shot, int], stands: Sequence[Stand]
) -> Iterator[Number]:
    step, surface = _BADGE / plan.scale, plan.surface
    taken = {(round(it.x / step), round(it.y / step)) for it in stands}
    for shot, (x, y) in places.items():
        cells = [
            (
                min(max(round(x / step) + across, 1), int(surface.width / step - 0.6)),
                min(max(round(y / step) + down, 1), int(surface.depth / step - 0.6)),
            )
            for across, down in _BESIDE
        ]
        cell = next((it for it in cells if it not in taken), cells[0])
        taken.add(cell)
        yield Number(shot.side, (cell[0] * step, cell[1] * step), numbers[shot])
