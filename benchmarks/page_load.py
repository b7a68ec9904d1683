"""What the table page costs to load in headless Chromium: on a first visit, and on the next.

    .venv/bin/python -m benchmarks.page_load

The page is ready once the table is drawn and takes input. Chromium adds the delay to each request.
"""

import statistics
import time
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

from benchmarks.server.harness import serving
from scripts.programs import CHROMIUM

DELAYS_MS = (0, 50)
VISITORS = 5


class Visit(NamedTuple):
    seconds: float
    requests: int
    kilobytes: float


def visit(page: Page, address: str, fetched: list[float]) -> Visit:
    page.goto("about:blank")
    fetched.clear()
    began = time.perf_counter()
    page.goto(address, wait_until="commit")
    page.wait_for_selector("#stage[data-tool]")
    seconds = time.perf_counter() - began
    page.wait_for_load_state("networkidle")
    return Visit(seconds, sum(map(bool, fetched)), sum(fetched) / 1000)


def two_visits(page: Page, delay: int) -> tuple[Visit, Visit]:
    address, fetched = page.url, list[float]()
    network = page.context.new_cdp_session(page)
    network.on("Network.loadingFinished", lambda answer: fetched.append(answer["encodedDataLength"]))
    network.send("Network.enable")
    network.send("Network.clearBrowserCache")
    link = {"offline": False, "latency": delay, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", link)
    return visit(page, address, fetched), visit(page, address, fetched)


def main() -> None:
    with serving(None) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM.require(), args=["--disable-gpu"])
        for delay in DELAYS_MS:
            visits = []
            for _ in range(VISITORS):
                battle = {"name": "Page load", "rules": "standing-barrage", "scenario": "the-crossroads"}
                token = server.http.post("/api/battles", json=battle).raise_for_status().json()["seats"]["red"]
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                page.goto(str(server.http.base_url.join(f"/join/{token}")))
                page.wait_for_selector("#stage[data-tool]")
                page.wait_for_load_state("networkidle")
                visits.append(two_visits(page, delay))
                page.close()
            for name, each in zip(("First visit", "Next visit"), zip(*visits, strict=True), strict=True):
                seconds, requests, kilobytes = map(statistics.median, zip(*each, strict=True))
                print(f"{name}, {delay} ms away: {seconds:.2f} s, {requests} requests, {kilobytes:.0f} kB with headers")


if __name__ == "__main__":
    main()
