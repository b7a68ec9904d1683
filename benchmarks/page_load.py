"""What the table page costs to load in headless Chromium: on a first visit, and on the next.

    .venv/bin/python -m benchmarks.page_load

The page is ready once the table is drawn and takes input. Chromium adds the delay to each request.
"""

import statistics
import time
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

from benchmarks.server_harness import serving
from scripts.programs import CHROMIUM

DELAYS_MS = (0, 50)
VISITORS = 5
FETCHED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .filter((entry) => entry.transferSize).map((entry) => [entry.encodedBodySize, entry.transferSize])"""
# The Resource Timing standard counts this many bytes for the headers of any answer.
HEADERS = 300


class Visit(NamedTuple):
    seconds: float
    requests: int
    kilobytes: float


def visit(page: Page, address: str) -> Visit:
    page.goto("about:blank")
    began = time.perf_counter()
    page.goto(address, wait_until="commit")
    page.wait_for_selector("#stage[data-tool]")
    seconds = time.perf_counter() - began
    page.wait_for_load_state("networkidle")
    fetched: list[tuple[int, int]] = page.evaluate(FETCHED)
    return Visit(seconds, len(fetched), sum(sent - HEADERS for _, sent in fetched) / 1000)


def main() -> None:
    with serving(None) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM.require(), args=["--disable-gpu"])
        for delay in DELAYS_MS:
            visits = []
            for _ in range(VISITORS):
                battle = {"name": "Page load", "rules": "standing-barrage", "scenario": "the-crossroads"}
                token = server.http.post("/api/battles", json=battle).raise_for_status().json()["seats"]["red"]
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                page.add_init_script("performance.setResourceTimingBufferSize(1000)")
                page.goto(str(server.http.base_url.join(f"/join/{token}")))
                page.wait_for_selector("#stage[data-tool]")
                address = page.url
                network = page.context.new_cdp_session(page)
                network.send("Network.enable")
                network.send("Network.clearBrowserCache")
                link = {"offline": False, "latency": delay, "downloadThroughput": -1, "uploadThroughput": -1}
                network.send("Network.emulateNetworkConditions", link)
                visits.append((visit(page, address), visit(page, address)))
                page.close()
            for name, each in zip(("First visit", "Next visit"), zip(*visits, strict=True), strict=True):
                seconds, requests, kilobytes = map(statistics.median, zip(*each, strict=True))
                print(f"{name}, {delay} ms away: {seconds:.2f} s, {requests} requests, {kilobytes:.0f} kB of bodies")


if __name__ == "__main__":
    main()
