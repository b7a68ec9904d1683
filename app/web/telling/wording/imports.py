"""A battle that came from a file."""

from app.battle.events.course import BattleImported
from app.web.telling.entry import Line
from app.web.telling.teller import Teller, tells


@tells(BattleImported)
def imported(teller: Teller, event: BattleImported) -> None:
    teller.begin(Line("The battle was imported"))
    sequel = "The file held only what one seat knew, so it is for replay." if event.changes.ending else "Play goes on."
    teller.add(Line(sequel, tone="quiet"))
