"""Retake the manual's pictures, on a server of its own: python -m scripts.screenshots [FOLDER]"""

import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks.frames import STAGE
from benchmarks.server.harness import ROOT, Process, serving
from scripts.programs import CHROMIUM

MOST_BYTES = 200_000
SETTLING_MS = 2000
ARMY = """Rifle company
9x Riflemen 25mm [90 pts]
9x Grenadiers 25mm [110 pts]
2x Mortars 40mm [60 pts]
3x Tanks 40x80mm [300 pts]"""

_TO_SCREEN = f"async ([x, y]) => {STAGE}.toScreen({{ x, y }})"


class Crossroads:
    """The first scenario. Its dice are seeded, so that a retake tells the same story, and never roll a dull 1."""

    def __init__(self, server: Process, window: BrowserContext, **options: object) -> None:
        self.http, self.window, self.dice = server.http, window, random.Random(4)
        new = {"name": "The crossroads", "rules": "standing-barrage", "scenario": "the-crossroads", "dice": "entered"}
        made = self.http.post("/api/battles", json=new | options).raise_for_status().json()
        self.path, self.tokens = f"/api/battles/{made['id']}", made["seats"]

    def _as(self, seat: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.tokens[seat]}"}

    def do(self, seat: str, kind: str, **fields: object) -> None:
        dice: list[int] = []
        while True:
            command = {"type": kind, "dice": dice, **fields}
            answer = self.http.post(f"{self.path}/commands", json=command, headers=self._as(seat))
            if (told := answer.json()).get("code") != "dice_needed":
                answer.raise_for_status()
                return
            dice += [self.dice.randint(2, told["sides"]) for _ in range(told["count"])]

    def unit(self, side: str, name: str) -> list[Any]:
        stands = self.http.get(self.path, headers=self._as(side)).json()["stands"]
        return [stand for stand in stands if stand["unit"] == name and not stand["removed"]]

    def play(self, turns: int) -> None:
        """Each side shells two platoons, and advances its own three."""
        platoons = {"red": [f"{it} Platoon" for it in "ABC"], "blue": [f"{it} Platoon" for it in "123"]}
        for side, enemy, ahead in (("red", "blue", -3), ("blue", "red", 3)) * turns:
            for name in platoons[enemy][:2]:
                target = self.unit(enemy, name)[0]
                self.do(side, "fire", weapon="barrage", at=[target["x"] + 1, target["y"]], override=True)
            self.do(side, "next_phase")
            for name in platoons[side]:
                self.do(side, "move", stands=[it["id"] for it in self.unit(side, name)], legs=[{"dx": 0, "dy": ahead}])
            self.do(side, "next_phase")
            self.do(side, "next_phase")

    def sit(self, seat: str) -> Page:
        """Everyone takes their seat, which spends the tokens, and this seat's page is given."""
        for each in sorted(self.tokens.keys() - {"spectator"}, key=lambda it: (it == seat, it)):
            page = self.window.new_page()
            page.goto(f"/join/{self.tokens[each]}")
            page.wait_for_selector("body[data-connection=live] #stage[data-tool]")
        return page


def point_at(page: Page, x: float, y: float) -> None:
    page.wait_for_timeout(SETTLING_MS / 4)
    page.mouse.move(**page.evaluate(_TO_SCREEN, [x, y]), steps=4)


def aiming(battle: Crossroads) -> Page:
    page = battle.sit("red")
    page.locator("[data-weapon=barrage] summary").click()
    point_at(page, 24.8, 8.6)
    page.wait_for_selector(".odds [data-stand]")
    page.wait_for_timeout(SETTLING_MS / 4)
    page.get_by_text("Calls left").evaluate("(it) => it.parentElement.scrollIntoView()")
    return page


def moving(battle: Crossroads) -> Page:
    for _ in range(3):
        battle.do("red", "next_phase")
    battle.do("blue", "fire", weapon="barrage", at=[35, 25], dice=[6, 12, 1], override=True)
    for _ in range(4):
        battle.do("blue", "next_phase")
    stand = battle.unit("red", "C Platoon")[0]
    page = battle.sit("red")
    point_at(page, stand["x"], stand["y"])
    page.mouse.down()
    point_at(page, stand["x"], stand["y"] - 7.9)
    return page


def desk(battle: Crossroads) -> Page:
    battle.play(turns=1)
    page = battle.sit("referee")
    page.get_by_role("tab", name="Desk").click()
    page.get_by_label("Spotting range").fill("16")
    page.keyboard.press("Enter")
    page.get_by_role("group", name="Look through the eyes of").get_by_label("Red").check()
    return page


def house_rules(battle: Crossroads) -> Page:
    page = battle.sit("red")
    page.goto(f"{page.url}/rules/edit")
    page.get_by_label("Score on a d6 to call it").fill("3")
    page.get_by_label("Turns that the template stays").fill("2")
    return page


def army(battle: Crossroads) -> Page:
    page = battle.sit("red")
    page.locator("#battle-menu-button").click()
    page.locator("#battle-menu").get_by_text("Bring an army").click()
    page.get_by_label("Or type or paste a list").fill(ARMY)
    page.get_by_role("button", name="Read the list").click()
    page.get_by_label("Name of Riflemen").wait_for()
    return page


def replay(battle: Crossroads) -> Page:
    battle.play(turns=3)
    page = battle.sit("red")
    page.goto(f"{page.url}/replay")
    page.locator(".entry", has_text="Destroyed").nth(1).locator(".byline").click()
    return page


def report(battle: Crossroads) -> Page:
    battle.play(turns=3)
    page = battle.sit("red")
    page.goto(f"{page.url}/report")
    page.get_by_role("heading", name="Turn 2").evaluate("(it) => scrollBy(0, it.getBoundingClientRect().top - 70)")
    return page


PICTURES: dict[str, tuple[Callable[[Crossroads], Page], dict[str, object]]] = {
    "table": (aiming, {"dice": "server"}),
    "moving": (moving, {}),
    "desk": (desk, {"referee": True, "double_blind": True, "dice": "server"}),
    "house-rules": (house_rules, {}),
    "army": (army, {"armies": False}),
    "replay": (replay, {}),
    "report": (report, {}),
}


def photograph(page: Page) -> bytes:
    page.bring_to_front()
    page.wait_for_timeout(SETTLING_MS)
    takes = (page.screenshot(type="jpeg", quality=quality) for quality in range(85, 0, -5))
    return next(take for take in takes if len(take) < MOST_BYTES)


def main(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    with serving(None, DANGERCLOSE_TEST_BUNDLE="1") as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM.require())
        for name, (stage, options) in PICTURES.items():
            with browser.new_context(
                base_url=str(server.http.base_url), viewport={"width": 1440, "height": 900}, reduced_motion="reduce"
            ) as window:
                window.add_init_script('localStorage.setItem("dangerclose:welcomed", "yes")')
                (folder / f"{name}.jpg").write_bytes(photograph(stage(Crossroads(server, window, **options))))
            print(folder / f"{name}.jpg")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "pictures")
