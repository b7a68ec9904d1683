"""Frame times of the real table page with 2,000 stands, 20 barrages and 500 craters, in headless Chromium with no GPU.

    .venv/bin/python -m benchmarks.frames

A frame's time runs from the start of its first animation callback until the browser has painted it, which includes
turning the canvases' strokes into pixels. The whole table is in view, and the gestures are real pointer events.
"""

import statistics
from collections.abc import Callable
from itertools import count
from typing import Any, Literal

from playwright.sync_api import Page, sync_playwright

from benchmarks.server.harness import percentile, serving
from scripts.programs import CHROMIUM

STANDS = 2000
BARRAGES = 20
CRATERS = 500
STEPS = 100
KINDS = ("infantry", "machine-gun", "mortar", "command", "tank")
STAGE = '(await import(document.querySelector("script[type=module]").src))["table/stage.js"].stage'
# A message posted during a frame is delivered once that frame has been painted.
STOPWATCH = """
window.frameTimes = [];
const request = requestAnimationFrame, channel = new MessageChannel();
let began = null;
channel.port1.onmessage = () => { frameTimes.push(performance.now() - began); began = null; };
window.requestAnimationFrame = (draw) => request((time) => {
  if (began === null) { began = performance.now(); channel.port2.postMessage(0); }
  draw(time);
});
"""


def stand(number: int) -> dict[str, object]:
    row, column = divmod(number, 50)
    return {
        "name": f"Stand {number}",
        "unit": f"Unit {number // 10}",
        "kind": KINDS[number % len(KINDS)],
        "base": {"shape": "round", "width": 25},
        "x": 2 + column * 1.38,
        "y": 2 + row * 1.13,
        "facing": number * 7 % 360,
    }


def shell(do: Callable[..., Any], craters: Callable[[], int]) -> list[str]:
    """Calls barrages all over the table until it has its craters, and gives the templates that they left."""
    templates: list[str] = []
    for shot in count():
        if len(templates) >= BARRAGES and craters() >= CRATERS:
            break
        events = do("fire", weapon="barrage", at=[3 + shot * 11.3 % 66, 3 + shot * 7.7 % 42], override=True)
        templates += [it["template"] for it in events if it["type"] == "template_placed"]
    return templates


def idle(page: Page, name: str) -> None:
    page.wait_for_timeout(3000)
    page.evaluate("frameTimes.length = 0")
    page.wait_for_timeout(2000)
    times: list[float] = page.evaluate("frameTimes")
    print(f"{name}: {len(times)} frames in 2 s" + (f", median {statistics.median(times):.1f} ms" if times else ""))


def gesture(page: Page, name: str, button: Literal["left", "middle"]) -> None:
    start = page.evaluate(f"async (at) => {STAGE}.toScreen(at)", stand(1025))
    page.mouse.move(start["x"], start["y"])
    page.mouse.down(button=button)
    page.evaluate("frameTimes.length = 0")
    meter = page.context.new_cdp_session(page)
    meter.send("Performance.enable", {"timeDomain": "threadTicks"})
    for step in range(STEPS):
        page.mouse.move(start["x"] + 10 + step, start["y"] + step % 40)
    times: list[float] = page.evaluate("frameTimes")
    busy = next(m["value"] for m in meter.send("Performance.getMetrics")["metrics"] if m["name"] == "TaskDuration")
    meter.detach()
    page.keyboard.press("Escape")
    page.mouse.up(button=button)
    if len(times) < STEPS / 2:
        raise SystemExit(f"{name} drew only {len(times)} frames, so the gesture did not take.")
    slow = percentile(times, 0.95)
    print(f"{name}: {len(times)} frames, median {statistics.median(times):.1f} ms, 95th percentile {slow:.1f} ms")
    print(f"  processor time of the page's thread, input included: {busy * 1000 / len(times):.1f} ms a frame")


def main() -> None:
    with serving(None, DANGERCLOSE_TEST_BUNDLE="1") as server, sync_playwright() as playwright:
        http = server.http
        battle = {"name": "Frames", "rules": "standing-barrage", "scenario": "the-crossroads"}
        made = http.post("/api/battles", json=battle).raise_for_status().json()
        tokens = made["seats"]

        def do(kind: str, seat: str = "blue", **fields: object) -> Any:
            path, headers = f"/api/battles/{made['id']}/commands", {"Authorization": f"Bearer {tokens[seat]}"}
            return http.post(path, json={"type": kind, **fields}, headers=headers).raise_for_status().json()["events"]

        browser = playwright.chromium.launch(executable_path=CHROMIUM.require(), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.add_init_script(STOPWATCH)
        page.goto(str(http.base_url.join(f"/join/{tokens['spectator']}")))
        page.wait_for_selector("#stage[data-tool]")
        replay = page.url + "/replay/craters"
        page.goto("about:blank")
        do("edit_table", width=72, depth=48)
        templates = shell(do, lambda: len(page.request.get(replay).json()))
        for template in templates[:-BARRAGES]:
            do("remove_template", template=template)
        do("add_stands", "red", side="red", stands=[stand(number) for number in range(STANDS)])
        page.goto(str(http.base_url.join(f"/join/{tokens['red']}")))
        page.wait_for_selector("#stage[data-tool]")
        idle(page, "Idle, with barrages")
        gesture(page, "Dragging a unit", "left")
        gesture(page, "Panning", "middle")
        for template in templates[-BARRAGES:]:
            do("remove_template", template=template)
        idle(page, "Idle, with no barrage")


if __name__ == "__main__":
    main()
