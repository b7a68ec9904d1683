"""Moves, and the templates that they set off."""

import math

from app.battle.events.moves import Journey, MoveResumed, StandsMoved, TemplateTriggered
from app.battle.stand import Stand
from app.geometry.shapes import Turn
from app.web.telling.teller import Teller, tells
from app.web.telling.words import figure, named, template_name

_VERBS = {
    "move": ("moves", "move"),
    "onward": ("goes on", "go on"),
    "tidy": ("tidies up", "tidy up"),
    "forced": ("is moved", "are moved"),
}


@tells(StandsMoved)
def moved(teller: Teller, event: StandsMoved) -> None:
    stands = teller.stands(journey.stand for journey in event.stands)
    if not stands or (event.kind == "onward" and not any(it.distance or it.warnings for it in event.stands)):
        return
    one = len({stand.unit or stand.name for stand in stands}) == 1 and " and " not in named(stands)
    line = teller.about(stands, f"{named(stands)} {_how(teller, event, one)}")
    if event.kind == "tidy":
        teller.tag("tidy-up")
    if event.kind == "forced":
        teller.add(line)
    else:
        teller.begin(line)
    warned: dict[str, list[Stand]] = {}
    for journey in event.stands:
        for warning in journey.warnings:
            warned.setdefault(warning, []).extend(teller.stands([journey.stand]))
    for warning, whom in warned.items():
        teller.tag("warning")
        plain = len(whom) == len(stands) or whom[0].name in warning
        teller.add(teller.about(whom, ("" if plain else f"{named(whom)}: ") + teller.ruled(warning))).tone = "warning"


def _how(teller: Teller, event: StandsMoved, one: bool) -> str:
    far, near = (teller.length(pick(journey.distance for journey in event.stands)) for pick in (max, min))
    first, verb = event.stands[0], _VERBS[event.kind][not one]
    if event.kind == "move" and event.legs and all(isinstance(leg, Turn) for leg in event.legs):
        angle = sum(leg.turn for leg in event.legs if isinstance(leg, Turn))
        turn = f"{figure(abs(angle))}° {'right' if angle > 0 else 'left'}"
        if all(_stays(journey) for journey in event.stands):
            return f"{'turns' if one else 'turn'} {turn}"
        return f"{'wheels' if one else 'wheel'} {turn}, {far} at most"
    climb = f", to a height of {teller.length(first.z)}" if first.z != teller.before.stands[first.stand].z else ""
    return f"{verb} {far if far == near else f'up to {far}'}{climb}"


def _stays(journey: Journey) -> bool:
    return math.dist((journey.start.x, journey.start.y), (journey.x, journey.y)) < 1e-6


@tells(TemplateTriggered)
def triggered(teller: Teller, event: TemplateTriggered) -> None:
    stand, template = teller.after.stands[event.stand], teller.template(event.template)
    name, gone = template_name(template), teller.length(event.distance)
    if template and template.trigger == "end":
        deed = f"halts under {name} after {gone}"
    else:
        deed = f"crosses {name} after {gone}" if event.distance else f"starts under {name}"
    teller.line_of(stand, f"{stand.name} {deed}.")
    teller.endanger(stand.id)


@tells(MoveResumed)
def resumed(teller: Teller, event: MoveResumed) -> None:
    """The move's own line has said where they were going."""
