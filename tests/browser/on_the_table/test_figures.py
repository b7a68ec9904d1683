from playwright.sync_api import expect

from app.battle.model.pieces.look import LOOKS
from tests.browser.table import click_at, sit
from tests.support.browser import accessibility_faults
from tests.support.waiting import wait_until

PAINT_ALL = """async () => {
  const { FIGURES } = await pageModule("render/figures/catalogue.js");
  const { paintStand } = await pageModule("render/pieces/stand.js");
  const picture = (stand) => {
    const ctx = Object.assign(document.createElement("canvas"), { width: 48, height: 48 }).getContext("2d");
    ctx.setTransform(44, 0, 0, 44, 24, 24);
    paintStand(ctx, { side: "red", base: { shape: "round", width: 25 }, ...stand }, 1 / 44);
    return ctx.canvas.toDataURL();
  };
  const looks = [...FIGURES.keys()];
  return {
    looks,
    pictures: new Set(looks.map((look) => picture({ look }))).size,
    blinds: new Set([null, "fantasy/dragon"].map((look) => picture({ kind: "blind", look }))).size,
  };
}"""

NAME_BESIDE_A_GRIP = """async () => {
  const [{ stage }, { layLabels }] = await Promise.all(["table/stage.js", "render/labels/index.js"].map(pageModule));
  const { camera, scene } = stage.renderer;
  const [{ at }] = layLabels({ camera, scene }, []).labels;
  const covered = (grips) => {
    const [{ tag, at: now }] = layLabels({ camera, scene }, grips).labels;
    return Math.abs(now.x - at.x) < tag.width / 2 + 9 && Math.abs(now.y - at.y) < tag.height / 2 + 9;
  };
  return { without: covered([]), with: covered([camera.toTable(at)]) };
}"""


def table_picture(page):
    return page.locator("#stage canvas").first.evaluate("(canvas) => canvas.toDataURL()")


def test_every_look_has_its_own_drawing_and_the_picker_puts_one_on(server, open_page):
    red = server.create_battle().red
    stand = red.add_stand("red", 20, 20, look="musket/line")
    page = sit(open_page(), red)
    painted = page.evaluate(PAINT_ALL)
    assert (sorted(painted["looks"]), painted["pictures"], painted["blinds"]) == (sorted(LOOKS), len(LOOKS), 1)

    click_at(page, (20, 20), button="right")
    page.get_by_text("Figure…").click()
    expect(page.locator("#figure-choices [aria-pressed=true]")).to_have_text("Line")
    assert accessibility_faults(page) == []
    page.get_by_text("Fantasy").click()
    page.get_by_role("button", name="Dragon").click()
    wait_until(lambda: red.stand(stand)["look"] == "fantasy/dragon", "the new figure")


def test_map_symbols_are_fetched_only_when_chosen_and_are_remembered(server, open_page):
    red = server.create_battle().red
    red.add_stand("red", 20, 20)
    page, fetched = open_page(), []
    page.on("request", lambda request: "/symbols-" in request.url and fetched.append(request.url))
    sit(page, red)
    settled = 'async () => (await pageModule("table/stage.js")).stage.renderer.settled'
    wait_until(lambda: page.evaluate(settled), "the table to be drawn")
    figures = table_picture(page)
    assert not fetched

    page.click("#battle-menu-button")
    page.get_by_text("Show map symbols").click()
    wait_until(lambda: table_picture(page) != figures, "the symbols")
    assert len(fetched) == 1

    sit(page, red)
    page.click("#battle-menu-button")
    page.get_by_text("Show figures").click()
    wait_until(lambda: table_picture(page) == figures, "the figures")

    page.goto(f"{page.url}/replay?at=end")
    drawn = 'async () => (await pageModule("features/replay/player.js")).renderer.settled'
    wait_until(lambda: page.locator("#turn").inner_text() and page.evaluate(drawn), "the replay to be drawn")
    figures = table_picture(page)
    page.get_by_role("button", name="Show map symbols").click()
    wait_until(lambda: table_picture(page) != figures, "the replay's symbols")


def test_a_units_name_makes_way_for_its_grips(server, open_page):
    red = server.create_battle().red
    red.add_stand("red", 20, 20, name="Grenadiers")
    page = sit(open_page(), red)
    assert page.evaluate(NAME_BESIDE_A_GRIP) == {"without": True, "with": False}
