"""Keeps a database of the current revision, filled through a browser's requests: python -m tests.record.kept_database

Beside it go the answers that the browser was given. Those of a released revision must never be made again.
"""

import gzip
import io
import json
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from app.store.schema import REVISION
from scripts.format_fixtures import FIXTURES
from tests.support.client import accepted
from tests.support.server import Server, dangerclose

DATABASES = FIXTURES / "databases"
COOKIE = {"Cookie": f"dangerclose_device={'d' * 40}"}
ARMY = "Unit,Count,Base\nJäger,3,25mm\nPanzer IV,1,40x20mm\n"
DISC = {"shape": "round", "width": 25}


class Browser:
    """It holds every seat of one battle."""

    def __init__(self, http, battle_id):
        self.http, self.id, self.api = http, battle_id, f"/api/battles/{battle_id}"

    def get(self, seat, address):
        return self.http.get(address, headers=COOKIE | {"X-Seat": seat})

    def post(self, seat, address, **request):
        response = self.http.post(address, headers=COOKIE | {"X-Seat": seat}, **request)
        assert response.is_success, response.text
        return response.json()

    def do(self, seat, kind, /, **fields):
        return self.post(seat, f"{self.api}/commands", json={"type": kind, **fields})["events"]


def picture():
    file = io.BytesIO()
    Image.new("RGB", (72, 48), "#66773a").save(file, "PNG")
    return file.getvalue()


def set_up(browser):
    """Gives the addresses of what it stored."""
    api = browser.api
    mat, face = (
        browser.post("red", f"{api}/uploads", content=picture())["picture"]["id"],
        browser.post("red", f"{api}/uploads/stand-picture", content=picture())["id"],
    )
    browser.do("referee", "lay_map", width=72, depth=48, picture=mat, walls=[[[30, 30], [34, 30]]])
    roster = browser.post("red", f"{api}/uploads", content=ARMY.encode())["roster"] | {"name": "Kampfgruppe"}
    army = browser.post("red", f"{api}/saved-armies", json=roster)["id"]
    (added,) = browser.post("red", f"{api}/armies", json={"roster": roster, "side": "red"})["events"]
    browser.do("red", "edit_stands", stands=[added["stands"][0]["id"]], picture=face)
    browser.do("blue", "add_stands", side="blue", stands=[{"name": "Picket", "base": DISC, "x": 20, "y": 20}])
    browser.do(
        "blue", "add_stands", side="blue", hidden=True, stands=[{"name": "Nightjar", "base": DISC, "x": 9, "y": 9}]
    )
    saved = browser.post("referee", f"/battles/{browser.id}/referee/saved-scenarios", json={"name": "The mill"})["id"]
    return {"pictures": [f"{api}/pictures/{it}" for it in (mat, face)], "army": army, "scenario": saved}


def add_later_things(browser):
    """What the first release did not have. Gives pages, each with words that it must show."""
    game = browser.post("red", "/games/import", content=(FIXTURES / "games/v1.toml").read_bytes())
    scenario = browser.post("red", "/saved-scenarios/import", content=(FIXTURES / "scenarios/v1.toml").read_bytes())
    browser.http.post("/recover/link", headers=COOKIE).raise_for_status()
    browser.do("referee", "set_briefing", side="red", text="Armour follows you.")
    browser.do("referee", "set_victory", conditions=[{"kind": "objectives"}], turns=6)
    browser.do("referee", "set_event", turn=5, to="blue", text="Relief is on its way.")
    browser.do("referee", "set_planned_fire", side="red", turn=2, x=24, y=9)
    browser.do("blue", "give_standing_orders", orders={"casualties": "suggested"})
    return {f"/games/{game['id']}/file": game["name"], f"/saved-scenarios/{scenario['id']}/file": scenario["name"]}


def adjourn(browser):
    """Leaves a barrage on the table, and Red's second call for fire waiting for the referee."""
    browser.do("red", "fire", weapon="barrage", at=[50, 10], dice=[6], override=True)
    browser.do("referee", "set_referee_controls", approves_fire=True)
    browser.do("red", "fire", weapon="barrage", at=[20, 20], override=True)


def main():
    with tempfile.TemporaryDirectory() as name, closing(Server(folder := Path(name)).start()) as server:
        battle = server.create_battle("standing-barrage", referee=True, dice="entered")
        browser = Browser(server.http, battle.id)
        for seat in ("red", "blue", "referee"):
            browser.post(seat, f"/join/{battle.tokens[seat]}", json={"player": f"{seat} player"})
        kept = {"battle": battle.id, **set_up(browser), "pages": add_later_things(browser)}
        adjourn(browser)
        kept["answers"] = [
            [seat, route, accepted(browser.get(seat, browser.api + route))]
            for seat in ("red", "blue", "referee")
            for route in ("", "/export", f"/saved-armies/{kept['army']}")
        ]
        dangerclose("backup", folder / "kept.db", "--database", server.database).check_returncode()
        files = {"sqlite": (folder / "kept.db").read_bytes(), "json": json.dumps(kept).encode()}
    DATABASES.mkdir(exist_ok=True)
    for kind, data in files.items():
        (DATABASES / f"{REVISION}.{kind}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    main()
