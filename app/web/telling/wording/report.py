"""Notes for the report, and the battle's name."""

from app.battle.events.report import BattleRenamed, NoteWritten, OddsWeighed
from app.web.telling.entry import Line
from app.web.telling.teller import Teller, tells


@tells(OddsWeighed)
def weighed(teller: Teller, event: OddsWeighed) -> None:
    """The player saw these while aiming."""


@tells(NoteWritten)
def noted(teller: Teller, event: NoteWritten) -> None:
    about = f"turn {event.turn}" if event.turn else "the battle"
    if not teller.after.ending.finished:
        teller.tag("secret")
    teller.begin(Line(f"{teller.who} {'writes a' if event.text else 'rubs out their'} note on {about}"))
    if event.text:
        teller.add(Line(event.text, tone="quiet"))


@tells(BattleRenamed)
def renamed(teller: Teller, event: BattleRenamed) -> None:
    teller.begin(Line(f"{teller.who} renames the battle “{teller.after.setup.name}”"))
