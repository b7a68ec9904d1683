"""House rules."""

from app.battle.events.house import RulesChanged
from app.web.telling.entry import Line
from app.web.telling.teller import Teller, tells


@tells(RulesChanged)
def changed(teller: Teller, event: RulesChanged) -> None:
    title = f"{teller.who} changes the rules" if teller.by else "Played with house rules"
    teller.begin(Line(title)).lines += [Line(amendment.words) for amendment in event.amendments]
