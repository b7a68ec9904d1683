"""Plays a varied battle, and keeps it as the fixtures of the current format: python -m scripts.format_fixtures

They are a database, an export, and what each seat saw after each action as it was played. Once a format has been
released its fixtures must never be made again, since they stand for the saves that players have.
"""

import gzip
import io
import json
import tempfile
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from PIL import Image
from pydantic import TypeAdapter
from pydantic_core import to_json

from app.battle.commands.union import AnyCommand
from app.battle.engine.action import FORMAT
from app.battle.model.seats import SEATS, SIDES, TRUTH, Seat, enemy_of
from app.live.battle_cache import BattleCache
from app.live.files.records import export
from app.rules.catalogue import NewBattle
from app.rules.views import view
from app.store import holders, snapshots, uploads
from app.store.db.backup import back_up
from app.store.db.database import Database, Taken
from app.store.db.migrate import migrate

FIXTURES = Path(__file__).parents[1] / "tests" / "record" / "fixtures"
_COMMAND: TypeAdapter[AnyCommand] = TypeAdapter(AnyCommand)
_KEPT = {
    "stands": ("id", "name", "side", "x", "y", "facing", "removed", "status", "hidden", "picture"),
    "templates": ("id", "x", "y", "facing"),
    "terrain": ("id", "kind"),
    "markers": ("id", "x", "y"),
    "prompts": ("id", "seat", "kind"),
}


def gist(seen: Mapping[str, Any]) -> dict[str, Any]:
    """The part of a view that no release may change. Later ones are free to add fields."""
    things = {name: [[it[field] for field in fields] for it in seen[name]] for name, fields in _KEPT.items()}
    return {"turn": seen["turn"], "phase": seen["phase"], "score": [seen[side]["score"] for side in SIDES], **things}


class Evening:
    """A battle played straight on a database. `seen` holds the gist of each seat's live views, by seq."""

    def __init__(self, cache: BattleCache, new: NewBattle) -> None:
        self.database, self.made = cache.database, cache.create(new)
        self.live_battle = cache.live_battle(self.made.id)
        self.seen: dict[Seat, dict[int, Any]] = {seat: {} for seat in SEATS}

    def do(self, seat: Seat, kind: str, /, **fields: object) -> Any:
        """Gives the first event."""
        with self.database.reading() as connection:
            key = holders.by_secret(connection, self.made.seats[seat])
        assert key
        action = self.live_battle.carry_out(key, _COMMAND.validate_python({"type": kind, **fields})).action
        for each, table in self.live_battle.battle.tables.items():
            seq = self.live_battle.battle.heard[each].seq
            self.seen[each][seq] = gist(view(table, each, seq).model_dump(mode="json"))
        return action.heard_by(seat)[0]

    def standing(self, seat: Seat) -> list[str]:
        return [it.id for it in self.live_battle.battle.truth.in_play() if it.side == seat and not it.hidden]


def play(cache: BattleCache) -> Evening:
    settings: dict[str, Any] = {"scatter": "clock-d6", "red_availability": "excellent"}
    game = Evening(
        cache, NewBattle(name="The mill at Étang", rules="standing-barrage", referee=True, settings=settings)
    )
    _set_up(game)
    _write_script(game)
    for _ in range(2):
        for side in SIDES:
            _take_turn(game, side)
        # An old snapshot must do no harm either.
        with suppress(Taken), game.database.writing() as connection:
            snapshots.save(connection, game.made.id, game.live_battle.length, snapshots.packed(game.live_battle.battle))
    _wind_up(game)
    return game


def _set_up(game: Evening) -> None:
    picture = io.BytesIO()
    Image.new("RGB", (36, 24), "#66773a").save(picture, "PNG")
    with game.database.writing() as connection:
        uploads.save(connection, game.made.id, uploads.Upload("map", "image/png", picture.getvalue()))
    game.do(TRUTH, "edit_table", width=36, depth=24, picture="map")
    game.do("red", "add_terrain", kind="wood", outline=[[2, 9], [9, 8], [8, 15], [3, 14]])
    game.do("blue", "place_marker", kind="objective", label="The mill", x=18, y=12)
    for side, y, facing in (("red", 21, 0), ("blue", 3, 180)):
        base = {"shape": "rect", "width": 30, "depth": 20}
        rank = [{"name": f"{side} {i}", "base": base, "x": 13 + 2 * i, "y": y, "facing": facing} for i in range(5)]
        game.do(TRUTH, "add_stands", side=side, stands=rank)
    scout = {"name": "Scout", "base": {"shape": "round", "width": 25}, "x": 5, "y": 11}
    game.do("blue", "add_stands", side="blue", hidden=True, stands=[scout])
    mines = {"kind": "rect", "length": 1, "width": 3}
    game.do("blue", "place_template", shape=mines, x=13, y=18.5, trigger="enter", weapon="barrage", hidden=True)
    wider = {"weapons": {"barrage": {"shape": {"kind": "circle", "diameter": 5}}}}
    game.do(TRUTH, "change_rules", house_rules=wider)
    game.do("red", "add_nonce", nonce="salt")


def _write_script(game: Evening) -> None:
    sheet = {"keywords": ["Infantry"], "abilities": [{"name": "Stubborn"}]}
    game.do(TRUTH, "set_datasheet", stands=game.standing("red"), datasheet=sheet)
    sides = {"red": {"name": "Guards", "colour": "grey"}, "blue": {"name": "Rebels", "colour": "yellow"}}
    game.do(TRUTH, "name_sides", sides=sides)
    game.do(TRUTH, "set_victory", conditions=[{"kind": "objectives"}], turns=6)
    game.do(TRUTH, "set_briefing", side="red", text="Armour follows you.")
    game.do(TRUTH, "set_event", turn=2, to="blue", text="Relief is on its way.")
    game.do(TRUTH, "set_planned_fire", side="red", turn=2, x=30, y=9)
    game.do(TRUTH, "set_detachment", side="red", name="Left wing", stands=game.standing("red")[:2])
    tank = {"name": "Tank", "base": {"shape": "round", "width": 40}, "x": 3, "y": 22}
    (reserve,) = game.do(TRUTH, "add_stands", side="red", stands=[tank]).stands
    game.do(TRUTH, "set_reinforcement", side="red", name="Armour", stands=[reserve.id], turn=2, edge="south")
    game.do(TRUTH, "set_time_limit", limit={"per": "go", "seconds": 86400})
    game.do("blue", "give_standing_orders", orders={"casualties": "suggested"})
    game.do("blue", "allow_advice")


def _take_turn(game: Evening, side: Seat) -> None:
    y, dy = (6, -3) if side == "red" else (18, 3)
    for x in (15, 19):
        game.do(side, "fire", weapon="barrage", at=[x, y])
    game.do(side, "next_phase")
    if stands := game.standing(side):
        game.do(side, "move", stands=stands, legs=[{"dx": 0, "dy": dy}, {"turn": 10, "about": [17, 24 - y]}])
    game.do(side, "next_phase")
    targets = game.standing(enemy_of("red" if side == "red" else "blue"))
    for firer, target in list(zip(game.standing(side), targets, strict=False))[:1]:
        game.do(side, "fire", weapon="small-arms", firer=firer, target=target, override=True)
    game.do(side, "end_go")


def _wind_up(game: Evening) -> None:
    flame = {"kind": "teardrop", "length": 8, "width": 3}
    template = game.do("red", "place_template", shape=flame, x=30, y=20).template
    game.do("red", "scatter", template=template, method="any-d10")
    game.do("red", "undo")
    (prompt,) = game.live_battle.battle.truth.prompts.values()
    game.do(prompt.seat, "answer", prompt=prompt.id, value=True)
    game.do(TRUTH, "roll", notation="4d6kh3", private=True)
    game.do("red", "say", text="Well played — <again> next week?")
    game.do(TRUTH, "set_score", side="red", score=2)
    game.do(TRUTH, "finish")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder, "played.db"))) as database:
        migrate(database)
        with closing(BattleCache(database)) as cache:
            game = play(cache)
        back_up(database, Path(folder) / "kept.db")
        files = {
            "database.sqlite": (Path(folder) / "kept.db").read_bytes(),
            "export.json": to_json(export(database, game.made.id, game.live_battle.battle, TRUTH)),
            "seen.json": json.dumps(game.seen).encode(),
        }
    (FIXTURES / f"v{FORMAT}").mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (FIXTURES / f"v{FORMAT}" / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    main()
