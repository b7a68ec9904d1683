"""Stands on the move, and what they set off."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from app.battle.engine.play import Play
from app.battle.events.moves import Journey, MoveResumed, Place, StandsMoved, TemplateTriggered
from app.battle.measure.glimpses import Route
from app.battle.measure.ground import height_after
from app.battle.model.pieces.stand import Stand
from app.battle.model.pieces.template import Template
from app.battle.movement.going import CostedPath, passage
from app.battle.movement.warnings import coherency_warnings, ground_warnings
from app.battle.secrecy.fog import after_move, before_move
from app.core.identity_cache import cached_by_identity
from app.core.messages import lengths_in
from app.geometry.outline import Outline
from app.geometry.path import legs_from, legs_until, pose_at, travelled
from app.geometry.shapes import Leg, Pose, Trigger
from app.geometry.sweep import first_contact, swept_bounds

# How far a stand may be tidied up after a move, in inches.
TIDY = 2.0

Legs = tuple[Leg, ...]
Kind = Literal["move", "onward", "tidy", "forced"]


class Contact(NamedTuple):
    moment: float
    template: Template
    stand: Stand
    pose: Pose
    distance: float


class Movement:
    """Every route has as many legs as the others, so one moment names a place on each."""

    def __init__(
        self,
        play: Play,
        routes: Mapping[str, Legs],
        kind: Kind = "move",
        z: float | None = None,
        *,
        coherent: bool = True,
    ) -> None:
        """`coherent` is whether its units are meant to end in coherency."""
        self.play, self.routes, self.kind = play, dict(routes), kind
        self._z = z
        self._coherent = coherent and kind != "forced"
        self._done = 0.0
        self._begun = False
        self._setting_out = play.table

    @property
    def stands(self) -> list[Stand]:
        """Those that are still on the move, as they now are."""
        return [stand for key in self.routes if (stand := self.play.table.stands.get(key)) and stand.in_play]

    def halt(self, stands: Iterable[Stand]) -> None:
        for stand in stands:
            self.routes.pop(stand.id, None)

    def advance(self, until: float | None = None) -> None:
        """Goes on to a later moment of the routes, or to their end."""
        stands = self.stands
        if not stands:
            return
        kind: Kind = "onward" if self._begun and self.kind == "move" else self.kind
        routes = {stand.id: self._part(self.routes[stand.id], until) for stand in stands}
        journeys = self.journeys(routes, last=until is None, made=True)
        met = contacts(self.play, stands, routes, spare_met=self._begun or kind == "tidy", last=until is None)
        move = StandsMoved(stands=journeys, legs=_shared(routes), kind=kind)
        before_move(self.play, move)
        self.play.emit(move)
        self._done, self._begun = until or 0.0, True
        for contact in met:
            self._meet(contact)
        stopped = {contact.stand.id for contact in met}
        onward = [
            Place.model_validate({"stand": journey.stand, **journey.fields()})
            for journey in journeys
            if journey.stand in stopped and not self.play.table.stands[journey.stand].removed
        ]
        if onward:
            self.play.emit(MoveResumed(stands=tuple(onward)))
        after_move(self.play, self._gone(stands, routes, met))

    def _gone(self, stands: Sequence[Stand], routes: Mapping[str, Legs], met: Sequence[Contact]) -> Iterator[Route]:
        """The way that each really went. A casualty got only as far as the template that it fell to."""
        for stand in stands:
            now, legs = self.play.table.now(stand), routes[stand.id]
            fatal = (it.moment for it in met if now.removed and it.stand is stand and it.template.id in now.met[-1:])
            yield stand, legs_until(legs, next(fatal, len(legs)))

    def journeys(self, routes: Mapping[str, Legs], last: bool = True, made: bool = False) -> tuple[Journey, ...]:
        """Those that are `made` go in the log. The others are only foreseen, for their own side."""
        table, shared = self.play.table, _shared(routes)
        journeys = [self._journey(table.stands[key], legs, shared, last, made) for key, legs in routes.items()]
        if self.kind == "move" and not made and (joint := self.play.rules.joint_warnings(table, routes)):
            journeys = [_warned(it, joint[it.stand]) if it.stand in joint else it for it in journeys]
        apart = coherency_warnings(table, journeys, public=made) if last and self._coherent else {}
        return tuple(_warned(it, apart[it.stand]) if it.stand in apart else it for it in journeys)

    def _part(self, legs: Legs, until: float | None) -> Legs:
        if until is not None:
            whole, fraction = divmod(until, 1)
            legs = legs_until(legs, until)
            if int(self._done) == whole and fraction:
                # The last leg is already cut short, so the moment reached is a larger share of it.
                return legs_from(legs, whole + self._done % 1 / fraction)
        return legs_from(legs, self._done) if self._done else legs

    def _journey(self, stand: Stand, legs: Legs, shared: Legs, last: bool, made: bool) -> Journey:
        table, start = self.play.table, stand.pose
        end = pose_at(start, legs)
        self.play.check_time()
        way = CostedPath(travelled(stand.base, start, legs)) if self.kind == "forced" else passage(table, stand, legs)
        distance = way.distance
        if last and self._z is not None:
            z, distance = self._z, distance + abs(self._z - stand.z)
        else:
            z = height_after(table, stand.point, stand.z, (end.x, end.y))
        cost = distance + (way.cost - way.distance)
        rules, counted = self.play.rules, cost if self.kind == "move" else 0
        warnings = list(ground_warnings(table, way, tested=self.kind == "move" and not made))
        warnings += (
            rules.move_warnings(table, self._as_ordered(stand), counted) if self.kind in ("move", "tidy") else []
        )
        if self.kind in ("move", "tidy"):
            warnings += rules.route_warnings(table, stand, legs)
        if not (0 <= end.x <= table.setup.table.width and 0 <= end.y <= table.setup.table.depth):
            warnings.append("It ends off the table.")
        return Journey(
            stand=stand.id,
            x=end.x,
            y=end.y,
            z=z,
            facing=end.facing,
            start=start,
            legs=None if shared else legs,
            distance=distance,
            cost=cost if cost != distance and self.kind != "tidy" else None,
            tidy={"move": TIDY * rules.may_tidy(stand), "tidy": max(stand.tidy - distance, 0.0)}.get(self.kind, 0.0),
            warnings=tuple(warnings),
            lengths=lengths_in(*warnings),
        )

    def _as_ordered(self, stand: Stand) -> Stand:
        """A status that fire gave it on the way is no fault of the move's, so it draws no warning."""
        if not self._begun:
            return stand
        before = self._setting_out.stands[stand.id].status
        return stand.replace(status=tuple(it for it in stand.status if it in before))

    def _meet(self, contact: Contact) -> None:
        play, (x, y, facing) = self.play, contact.pose
        if not (play.table.now(contact.stand).in_play and play.table.holds(contact.template)):
            return
        play.reveal(contact.template)
        play.emit(
            TemplateTriggered(
                template=contact.template.id,
                stand=contact.stand.id,
                x=x,
                y=y,
                z=height_after(play.table, contact.stand.point, contact.stand.z, (x, y)),
                facing=facing,
                moment=contact.moment,
                distance=contact.distance,
            )
        )
        if contact.template.weapon:
            with play.acting(contact.template.side, "attack"):
                play.each(
                    [contact.stand], lambda stand: play.rules.triggered(play, play.table.now(contact.template), stand)
                )


def contacts(
    play: Play, stands: Sequence[Stand], routes: Mapping[str, Legs], *, spare_met: bool, last: bool = True
) -> list[Contact]:
    """Each stand's first contact with each template along its own path, in order of contact."""
    live = _live(play.table.templates)
    found = []
    for stand in stands if live else ():
        start, legs = stand.pose, routes[stand.id]
        left, top, right, bottom = swept_bounds(stand.base, start, legs)
        for template, rule, outline, (x0, y0, x1, y1) in live:
            if x0 > right or x1 < left or y0 > bottom or y1 < top:
                continue
            if (spare_met and template.id in stand.met) or (rule == "end" and not last):
                continue
            play.check_time()
            moment = first_contact(stand.base, start, legs, outline, rule)
            if moment is not None:
                distance = travelled(stand.base, start, legs, moment)
                found.append(Contact(moment, template, stand, pose_at(start, legs, moment), distance))
    return sorted(found, key=lambda contact: round(contact.moment, 9))


@cached_by_identity
def _live(templates: dict[str, Template]) -> list[tuple[Template, Trigger, Outline, tuple[float, ...]]]:
    """Bounds are widened a little, so that rounding cannot hide an exact touch."""
    pad = (-0.01, -0.01, 0.01, 0.01)
    return [
        (it, it.trigger, it.outline, tuple(edge + more for edge, more in zip(it.outline.bounds, pad, strict=True)))
        for it in templates.values()
        if it.trigger
    ]


def _warned(journey: Journey, warning: str) -> Journey:
    lengths = (journey.lengths or {}) | lengths_in(warning)
    return journey.model_copy(update={"warnings": (*journey.warnings, str(warning)), "lengths": lengths})


def _shared(routes: Mapping[str, Legs]) -> Legs:
    first, *others = routes.values()
    return first if all(legs is first or legs == first for legs in others) else ()
