"""How long a pasted 2,000-point list takes to be read and shown for checking, in headless Chromium.

    .venv/bin/python -m benchmarks.army_review

The time runs from the click on Read the list until the last unit's row is in the page. Nearly all of it is the
child process that reads the list and the page's own thread, whose CPU times change little on a busy machine.
"""

import resource
import statistics
import time

from playwright.sync_api import Page, sync_playwright

from app.importers.sandbox import read_in_sandbox
from benchmarks.server.harness import serving
from scripts.programs import CHROMIUM

UNITS = 20
TRIES = 5
SQUAD = """Squad {letter} (100 points)
  • 1x Leader {letter}
    • 1x Bolt pistol
      1x Sabre {letter}
  • 9x Trooper {letter}
    • 8x Rifle {letter}
      1x Flamer
"""
LETTERS = [chr(ord("A") + place) for place in range(UNITS)]
LIST = "SideForces (2000 points)\n\n" + "\n".join(SQUAD.format(letter=letter) for letter in LETTERS)


def review(page: Page) -> tuple[float, float]:
    """Seconds by the clock, and of the page's CPU."""
    page.reload()
    page.wait_for_selector("#stage[data-tool]")
    page.locator("[data-brings=army]").first.dispatch_event("click")
    page.get_by_label("Or type or paste a list").fill(LIST)
    read = page.get_by_role("button", name="Read the list")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def cpu() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime"))

    used, began = cpu(), time.perf_counter()
    read.click()
    page.wait_for_function(f"document.querySelectorAll('.import-units > li').length === {UNITS}")
    return time.perf_counter() - began, cpu() - used


def reading() -> float:
    """Seconds of the child's CPU."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    read_in_sandbox(LIST.encode())
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    with serving(None) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM.require(), args=["--disable-gpu"])
        battle = {"name": "Army review", "rules": "40k-advanced"}
        token = server.http.post("/api/battles", json=battle).raise_for_status().json()["seats"]["red"]
        page = browser.new_page(viewport={"width": 1366, "height": 768}, bypass_csp=True)
        page.goto(str(server.http.base_url.join(f"/join/{token}")))
        page.wait_for_selector("#stage[data-tool]")
        seconds, drawing = zip(*(review(page) for _ in range(TRIES)), strict=True)
        print(f"{UNITS} units, 200 models: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")
        read = statistics.median(reading() for _ in range(TRIES))
        print(f"Median CPU: {read:.2f} s to read it, {statistics.median(drawing):.2f} s in the page")


if __name__ == "__main__":
    main()
