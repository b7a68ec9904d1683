"""Saved scenarios out to files and in from them. The server reads a file in a child process."""

from pydantic import ConfigDict
from pydantic_core import to_json

from app.battle.model.seats import TRUTH
from app.battle.script.items import at_place
from app.core.model import Model
from app.core.refusal import too_large
from app.importers.child_process import Answer, OverLimit, confine, run_child
from app.importers.limits import MAX_MEMORY, MAX_SECONDS
from app.live.branches import scenario_table
from app.live.files.records import checked_pictures
from app.record import reader, writer
from app.record.format import Record
from app.rules.registry import rulebook, standard_rules
from app.rules.scenarios.from_table import scenario_of
from app.rules.scenarios.scenario import read_scenario, write_scenario
from app.rules.scenarios.start import first_action
from app.store.clock_and_ids import new_id, new_secret, now
from app.store.saved.scenarios import Saved


class Imported(Model):
    """A file that has passed every check, in the form in which scenarios are stored."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    saved: Saved
    export: bytes


def as_file(saved: Saved, export: bytes) -> bytes:
    record = Record.model_validate_json(export)
    pictures = {picture.id: picture.data for picture in record.pictures}
    return write_scenario(scenario_of(scenario_table(record, TRUTH), saved.briefing, pictures))


def read_file(data: bytes) -> Imported:
    scenario = read_scenario(data)
    with at_place("system"):
        usual = {} if scenario.game else rulebook(standard_rules(scenario.system)).home_settings
    scenario = scenario.model_copy(update={"settings": usual | scenario.settings})
    first = first_action(scenario, key=new_secret(), seed=new_secret(), time=now())
    pictures = {it.id: (it.media_type, it.data) for it in checked_pictures(scenario.pictures.items())}
    document = writer.write([first], TRUTH, True, pictures.get)
    # Whatever a battle's export may not hold, a scenario may not either.
    reader.read(reader.parse(document), new_secret(), first.time)
    listed_as = str(scenario.game["name"]) if scenario.game else scenario.system
    saved = Saved(new_id(), scenario.name, listed_as, scenario.briefing, first.time)
    return Imported(saved=saved, export=to_json(document))


def read_in_sandbox(data: bytes) -> Imported:
    """As `read_file`. Blocks until the child has ended."""
    try:
        return run_child(__name__, Answer[Imported], data, MAX_MEMORY, MAX_SECONDS)
    except OverLimit as most:
        raise too_large(f"Reading this scenario takes more than {most}.") from None


if __name__ == "__main__":
    confine(Answer[Imported], read_file)
