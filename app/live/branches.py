"""New battles from the table of an old one: what-ifs and saved scenarios. Everything here blocks."""

import base64

from pydantic_core import to_json

from app.battle.engine.state import apply
from app.battle.model.phase_order import current_phase
from app.battle.model.seats import TRUTH, Seat
from app.battle.model.table import Table
from app.live.seat_view import SeatView
from app.record import reader, writer
from app.record.format import Record
from app.record.opening import Opening, opening, pictures_on
from app.rules.catalogue import rulebook
from app.store import battles, uploads
from app.store.battles import Created
from app.store.clock_and_ids import new_id, new_secret, now
from app.store.db.database import Database
from app.store.saved import scenarios
from app.store.saved.scenarios import Saved
from app.store.uploads import Upload

NAME_LENGTH = 200
_VIEWS: dict[str | None, str] = {
    "spectator": "as spectators saw it",
    TRUTH: "in full",
    None: "as one seat knew it",
}


def branch(database: Database, seat_view: SeatView, at: int | None, wanted: Opening) -> Created:
    """A battle that starts from the seat's table after its event `at`, under a new seed."""
    table = seat_view.table_at(at or seat_view.seq)
    old, phase = table.setup.name, current_phase(rulebook(table.rules).phases, table)
    viewer = seat_view.table.ending.whose_view(seat_view.seat)
    view = f"as {table.called(viewer)} knew it" if viewer in ("red", "blue") else _VIEWS[viewer]
    briefing = f"What if? This is “{old}” at turn {table.clock.turn}, {table.setup.sides.phase_name(phase)}, {view}."
    named = Opening(name=wanted.name or f"What if: {old}"[:NAME_LENGTH], referee=wanted.referee)
    return _begin(database, table, named, briefing, pictures_of(database, seat_view.battle_id, table))


def save_scenario(database: Database, device: str, battle_id: str, table: Table, name: str, briefing: str) -> Saved:
    first = opening(table, Opening(name=name), briefing, new_secret(), now())
    files = {it.id: (it.media_type, it.data) for it in pictures_of(database, battle_id, table)}
    saved = Saved(new_id(), name, table.rules.listed_as, briefing, first.time)
    export = to_json(writer.write([first], TRUTH, True, files.get))
    with database.writing() as connection:
        scenarios.save(connection, device, saved, export)
    return saved


def start_scenario(database: Database, saved: Saved, export: bytes, referee: bool) -> Created:
    record = Record.model_validate_json(export)
    files = [Upload(it.id, it.media_type, base64.b64decode(it.data)) for it in record.pictures]
    table = with_home_settings(scenario_table(record, TRUTH))
    return _begin(database, table, Opening(referee=referee), saved.briefing, files)


def with_home_settings(table: Table) -> Table:
    """A scenario saved before a shared setting existed has it as the home page's battles do."""
    rules = table.rules.replace(settings=rulebook(table.rules).home_settings | table.rules.settings)
    return table.model_copy(update={"rules": rules})


def scenario_table(record: Record, seat: Seat) -> Table:
    return apply(None, next(reader.actions_of(record))).tables[seat]


def _begin(database: Database, table: Table, wanted: Opening, briefing: str, files: list[Upload]) -> Created:
    seed = new_secret()
    return battles.create(database, [opening(table, wanted, briefing, seed, now())], seed, files)


def pictures_of(database: Database, battle_id: str, table: Table) -> list[Upload]:
    with database.reading() as connection:
        return [it for key in pictures_on(table) if (it := uploads.find(connection, battle_id, key))]
