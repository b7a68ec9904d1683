"""Stands arrive, suffer and are corrected."""

from app.battle.events.stands import StandAffected, StandsAdded, StandsDeleted, StandsDeployed, StandsEdited
from app.web.telling.differences import entries_changed, stands_changed
from app.web.telling.entry import Line
from app.web.telling.outcome import fate
from app.web.telling.teller import Teller, tells
from app.web.telling.words import capital, named


@tells(StandsAdded)
def added(teller: Teller, event: StandsAdded) -> None:
    stands = list(event.stands)
    if not stands:
        return
    if all(stand.hidden for stand in stands):
        teller.tag("secret")
    where = " to the reserve" if all(stand.reserve for stand in stands) else ""
    teller.add(teller.about(stands, f"{teller.who} adds {named(stands)}{where}"))


@tells(StandsEdited)
def edited(teller: Teller, event: StandsEdited) -> None:
    ids = list(event.changes.stands or ())
    lines = stands_changed(teller, event.changes, "revealed", "drops out of sight")
    if not set(event.fields) <= {"reserve", "aboard", "hidden"}:
        teller.tag("correction")
    if len(lines) == 1:
        teller.begin(lines[0])
    else:
        teller.begin(teller.about(teller.stands(ids), f"{teller.who} corrects {teller.names(ids)}")).lines += lines
    _reason(teller, event.text)


@tells(StandsDeleted)
def deleted(teller: Teller, event: StandsDeleted) -> None:
    gone = teller.stands(key for key, stand in (event.changes.stands or {}).items() if stand is None)
    teller.tag("correction")
    teller.begin(teller.about(gone, f"{teller.who} deletes {named(gone) or 'a stand'}"))
    _reason(teller, event.text)


@tells(StandsDeployed)
def deployed(teller: Teller, event: StandsDeployed) -> None:
    stands = teller.stands(event.changes.stands or ())
    carriers = dict.fromkeys(was.aboard for s in stands if (was := teller.before.stands.get(s.id)) and was.aboard)
    source = f" from {teller.names(carriers)}" if carriers else ""
    teller.add(teller.about(stands, f"{teller.who} {'disembarks' if carriers else 'deploys'} {named(stands)}{source}"))
    _reason(teller, event.text)


@tells(StandAffected)
def affected(teller: Teller, event: StandAffected) -> None:
    was, now = teller.before.stands[event.stand], teller.after.stands[event.stand]
    words, tone = fate(was, now)
    result = teller.ruled(event.text) or words or ", ".join(entries_changed(was.counters, now.counters, 0))
    if not result:
        return
    line = teller.line_of(now)
    said = line.throws[-1].result.lower().rstrip(".") if line.throws else ""
    if not said.endswith(result.lower().rstrip(".")):
        line.result = f"{line.result}, {result}" if line.result else capital(result) if line.throws else result
    if tone in ("loss", "hurt") and line.tone != "loss":
        line.tone = tone
    teller.endanger(now.id)


def _reason(teller: Teller, text: str) -> None:
    if text:
        teller.add(Line(text, tone="quiet"))
