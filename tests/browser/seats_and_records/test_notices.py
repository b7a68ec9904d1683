"""The Notices dialog, an open tab's alerts, and recovery links."""

from playwright.sync_api import expect

from tests.browser import orders
from tests.support.browser import REFUSAL, accessibility_faults
from tests.support.inbox import Inbox
from tests.support.waiting import wait_until

# A headless page always has the focus, and has no desktop to show a notification on.
IN_THE_BACKGROUND = """
window.alerts = [];
document.hasFocus = () => false;
window.Notification = { permission: "granted", requestPermission: async () => "granted" };
ServiceWorkerRegistration.prototype.showNotification = async function (title, { body }) {
  if (this.active) alerts.push(`${title}: ${body}`);
};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { alerts.push("tone"); start.call(this, when); };
"""


def open_notices(page):
    page.locator("[popovertarget=battle-menu]").click()
    page.locator("#battle-menu").get_by_role("button", name="Tell me when it is my go").click()
    return page.locator("#notices-dialog")


def test_a_player_sets_up_notices_and_is_told_in_the_tab_and_when_away(start_server, open_page):
    open_page.allow(REFUSAL)
    with Inbox() as inbox:
        server = start_server(env={"DANGERCLOSE_NOTIFY_ALLOW": inbox.url, "DANGERCLOSE_NOTIFY_DELAY": "0"})
        battle, page = server.create_battle("standing-barrage", name="Friday"), open_page()
        page.add_init_script(IN_THE_BACKGROUND)
        dialog = open_notices(orders.sit(page, battle.blue))
        dialog.get_by_label("Where to send").fill(inbox.url + "nightjar?method=GET")
        page.keyboard.press("Enter")
        expect(page.locator(".toast")).to_contain_text("Options are not accepted")
        assert accessibility_faults(page) == []
        dialog.get_by_label("Where to send").fill(inbox.url + "nightjar")
        page.keyboard.press("Enter")
        dialog.get_by_label("Show a notification").check()
        dialog.get_by_label("Play a sound").check()

        inbox.status = 404
        dialog.get_by_role("button", name="Send a test").click()
        expect(dialog.get_by_role("status")).to_contain_text("did not take the last message")
        page.goto(server.url)
        expect(page.locator(".battle-row")).to_contain_text("Notices are not arriving")
        page.locator(".battle-row").get_by_role("link", name="Friday").click()
        orders.arrive(page)
        page.locator("#notices-failing").get_by_role("button").click()
        inbox.status = 200
        dialog.get_by_role("button", name="Send a test").click()
        expect(dialog.get_by_role("status")).to_contain_text("It took the last message")
        expect(dialog.get_by_label("Play a sound")).to_be_checked()
        assert "nightjar" not in page.content()

        while "red" in battle.red.view()["to_act"]:
            battle.red.do("end_go")
        wait_until(lambda: page.evaluate("alerts")[-3:] == ["tone", "tone", "Friday: It is your go."], "the alerts")
        assert len(inbox.taken) == 1

        dialog = open_notices(orders.sit(page, server.create_battle().red))
        wait_until(lambda: inbox.lines[1:] == ["Blue, it is your go in “Friday”, turn 1."], "the notice")
        dialog.get_by_role("button", name="as in my other battle").click()
        dialog.get_by_role("button", name="Turn off").click()
        expect(dialog.get_by_role("button", name="Turn on")).to_be_visible()


def test_a_recovery_link_is_followed_or_pasted_at_a_new_address_and_revoked(server, open_page):
    open_page.allow(REFUSAL)
    page = orders.sit(open_page(), server.create_battle(name="Friday").red)
    page.get_by_role("button", name="Get a link to send").click()
    page.get_by_role("button", name="QR code").click()
    expect(page.locator("#invitation").get_by_role("img", name="QR code")).to_be_visible()
    page.locator("#presence").click()
    page.get_by_role("button", name="Use another device").click()
    expect(page.locator("#seat-mine").get_by_role("img", name="QR code")).to_be_visible()
    page.get_by_role("link", name="Save a recovery link").click()
    page.get_by_role("button", name="Make a recovery link").click()
    link = page.get_by_label("Your recovery link").input_value()
    assert accessibility_faults(page) == []

    other = open_page()
    other.goto(link)
    expect(other).to_have_url(f"{server.url}/recover")
    other.get_by_role("button", name="Recover").click()
    expect(other.locator(".battle-row")).to_contain_text("Friday")

    # Under another name, the server is another site to the browser, which has no cookie for it.
    other.goto(server.url.replace("127.0.0.1", "localhost"))
    expect(other.locator(".battle-row")).to_have_count(0)
    other.get_by_role("link", name="Recovery link").click()
    other.get_by_label("Your saved link").fill(link)
    other.keyboard.press("Enter")
    other.locator(".battle-row").get_by_role("link", name="Friday").click()
    orders.arrive(other)

    page.get_by_role("button", name="Revoke the link").click()
    page.locator("dialog .button.danger").click()
    expect(page.get_by_role("status")).to_contain_text("revoked")
    other.context.clear_cookies()
    other.goto(link)
    expect(other.locator("#saving")).to_be_hidden()
    other.get_by_role("button", name="Recover").click()
    expect(other.get_by_role("alert")).to_contain_text("has been revoked")
