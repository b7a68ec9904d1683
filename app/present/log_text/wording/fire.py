"""Shots, missions and whatever else the rules do."""

from app.battle.events.fire import (
    ContactLost,
    MissionChanged,
    MissionEnded,
    MissionPlotted,
    RuleNoted,
    RulesApplied,
    RulesOverridden,
    SecretsRevealed,
    ShotAimed,
    ShotLanded,
    StandsGlimpsed,
)
from app.battle.model.pieces.stand import Stand
from app.battle.model.seats import SIDES, TRUTH, enemy_of
from app.battle.secrecy.last_seen import marker_id
from app.core.english import counted, listed
from app.present.log_text.entry import Line
from app.present.log_text.wording.victory import goal_text
from app.present.log_text.words import MOST_UNITS, coverage, named
from app.present.log_text.writer import LogWriter


def aimed(writer: LogWriter, event: ShotAimed) -> None:
    firer, target = writer.stand(event.firer), writer.stand(event.target)
    text = f"{firer.name} fires {event.name}" if firer else f"{writer.called(event.side).does('fires')} {event.name}"
    text += f" at {target.name}" if target else ""
    writer.begin(Line(event.text or text, side=event.side, at=(event.x, event.y))).by = event.side
    if target:
        writer.endanger(target.id)


def landed(writer: LogWriter, event: ShotLanded) -> None:
    where = f"{writer.length(event.distance)} off the mark" if event.distance else "on the mark"
    subject = (
        "Lands"
        if writer.titled
        else f"{writer.called(event.side).subject_possessive} shot lands"
        if event.side
        else "A shot lands"
    )
    over = f", {coverage(event.covered)}" if event.footprints else ""
    writer.lead(Line(f"{subject} {where}{over}", at=(event.x, event.y)))
    for hit in event.covered:
        writer.endanger(hit.stand)


def overridden(writer: LogWriter, event: RulesOverridden) -> None:
    writer.tag("override")
    reasons = " ".join(writer.ruled(reason, event.lengths) for reason in event.objections)
    line = Line(f"overrides the rules: {reasons}", tone="warning")
    writer.awaiting_name.append(line)
    writer.hold(line)


def noted(writer: LogWriter, event: RuleNoted) -> None:
    stand, text = writer.stand(event.stand), writer.ruled(event.text, event.lengths)
    if not text:
        return
    line = writer.about([stand], _of(stand, text)) if stand else Line(text)
    line.at = event.at or line.at
    writer.add(line)


def _of(stand: Stand, text: str) -> str:
    return (
        text if stand.name in text or text.startswith((f"{stand.unit} ", f"{stand.unit}:")) else f"{stand.name}: {text}"
    )


def mission(writer: LogWriter, event: MissionPlotted | MissionChanged | MissionEnded) -> None:
    was, now = writer.before.missions.get(event.mission), writer.after.missions.get(event.mission)
    known = now or was
    if known is None or not (event.text or isinstance(event, MissionPlotted)):
        return
    due = f"{writer.called(known.side).subject_possessive} {known.name} {known.stage} on {writer.moment(known.due)}"
    if known.hidden and isinstance(event, MissionPlotted):
        writer.tag("secret")
    writer.add(Line(event.text or due, side=known.side, at=known.point))


def revealed(writer: LogWriter, event: SecretsRevealed) -> None:
    changes = event.changes
    stands = [stand for stand in (changes.stands or {}).values() if stand]
    others = [
        thing for part in (changes.templates, changes.markers, changes.missions) for thing in (part or {}).values()
    ]
    names = [named(stands)] if stands else []
    names += [writer.template_name(it) for it in (changes.templates or {}).values() if it]
    names += [it.label or "a marker" for it in (changes.markers or {}).values() if it]
    names += [it.name for it in (changes.missions or {}).values() if it]
    names += [it.name or f"a {it.kind}" for it in (changes.terrain or {}).values() if it]
    for goal in filter(None, (changes.victory or {}).values()):
        writer.add(Line(goal_text(writer, goal), side=goal.side))
    if names or event.text:
        line = writer.about(stands, event.text or f"Revealed: {listed(names)}")
        line.at = line.at or next(((thing.x, thing.y) for thing in others if thing), None)
        writer.add(line)


def contact_lost(writer: LogWriter, event: ContactLost) -> None:
    lost = writer.stands(event.changes.stands or ())
    for side in SIDES:
        if stands := [it for it in lost if it.side == side]:
            sight = f"{writer.called(enemy_of(side)).possessive} sight" if writer.reader in (side, TRUTH) else "sight"
            line = writer.add(writer.about(stands, f"Out of {sight}: {named(stands)}"))
            traces = ((event.changes.markers or {}).get(marker_id(it)) for it in stands)
            line.at = next(((it.x, it.y) for it in traces if it), line.at)
    changes, before = event.changes, writer.before
    names = [writer.template_name(before.templates[key]) for key in changes.templates or () if key in before.templates]
    markers = [before.markers[key] for key in changes.markers or () if key in before.markers]
    names += [it.label or "a marker" for it in markers if it.kind != "last-seen"]
    names += [before.missions[key].name for key in changes.missions or () if key in before.missions]
    if names:
        writer.add(Line(f"Hidden again: {listed(names)}"))


def glimpsed(writer: LogWriter, event: StandsGlimpsed) -> None:
    markers = [it for it in (event.changes.markers or {}).values() if it]
    for side in SIDES:
        if own := [it for it in markers if it.side == side]:
            names = sorted({it.label for it in own})
            what = listed(names) if len(own) == len(names) <= MOST_UNITS else counted(len(own), "stand")
            writer.add(Line(f"{writer.called(side).does('glimpses')} {what}", side=side, at=(own[0].x, own[0].y)))
    if not markers:
        writer.add(Line("The two sides glimpse each other"))


def applied(writer: LogWriter, event: RulesApplied) -> None:
    if event.text:
        writer.add(writer.about(writer.stands(event.changes.stands or ()), event.text))
