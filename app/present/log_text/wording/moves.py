"""Moves, and the templates that they set off."""

import math

from app.battle.events.moves import Journey, MoveResumed, StandsMoved, TemplateTriggered
from app.battle.model.pieces.stand import Stand
from app.geometry.shapes import Turn
from app.present.log_text.words import figure, named
from app.present.log_text.writer import LogWriter

_VERBS = {
    "move": ("moves", "move"),
    "onward": ("goes on", "go on"),
    "tidy": ("tidies up", "tidy up"),
    "forced": ("is moved", "are moved"),
}


def moved(writer: LogWriter, event: StandsMoved) -> None:
    stands = writer.stands(journey.stand for journey in event.stands)
    if not stands or (event.kind == "onward" and not any(it.distance or it.warnings for it in event.stands)):
        return
    who = named(stands)
    one = len({stand.unit or stand.name for stand in stands}) == 1 and " and " not in who
    line = writer.about(stands, f"{who} {_how(writer, event, one)}")
    if event.kind == "tidy":
        writer.tag("tidy-up")
    if event.kind == "forced":
        writer.add(line)
    else:
        writer.begin(line)
    warned: dict[tuple[str, str], list[Stand]] = {}
    for journey in event.stands:
        for warning in journey.warnings:
            shown = writer.ruled(warning, journey.lengths)
            warned.setdefault((warning, shown), []).extend(writer.stands([journey.stand]))
    for (_, warning), whom in warned.items():
        writer.tag("warning")
        plain = len(whom) == len(stands) or whom[0].name in warning
        writer.add(writer.about(whom, ("" if plain else f"{named(whom)}: ") + warning)).tone = "warning"


def _how(writer: LogWriter, event: StandsMoved, one: bool) -> str:
    distances = [journey.distance for journey in event.stands]
    far, near = writer.length(max(distances)), writer.length(min(distances))
    first, verb = event.stands[0], _VERBS[event.kind][not one]
    if event.kind == "move" and event.legs and all(isinstance(leg, Turn) for leg in event.legs):
        angle = sum(leg.turn for leg in event.legs if isinstance(leg, Turn))
        turn = f"{figure(abs(angle))}° {'right' if angle > 0 else 'left'}"
        if all(_stays(journey) for journey in event.stands):
            return f"{'turns' if one else 'turn'} {turn}"
        return f"{'wheels' if one else 'wheel'} {turn}, {far} at most"
    climb = f", to a height of {writer.length(first.z)}" if first.z != writer.before.stands[first.stand].z else ""
    used = writer.length(max(journey.used for journey in event.stands))
    cost = f", costing {used}" if used != far else ""
    return f"{verb} {far if far == near else f'up to {far}'}{cost}{climb}"


def _stays(journey: Journey) -> bool:
    return math.dist((journey.start.x, journey.start.y), (journey.x, journey.y)) < 1e-6


def triggered(writer: LogWriter, event: TemplateTriggered) -> None:
    stand, template = writer.after.stands[event.stand], writer.template(event.template)
    name, gone = writer.template_name(template), writer.length(event.distance)
    if template and template.trigger == "end":
        what = f"halts under {name} after {gone}"
    else:
        what = f"crosses {name} after {gone}" if event.distance else f"starts under {name}"
    writer.line_of(stand, f"{stand.name} {what}.")
    writer.endanger(stand.id)


def resumed(writer: LogWriter, event: MoveResumed) -> None:
    """The move's own line has said where they were going."""
