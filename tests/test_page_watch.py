"""Every browser test relies on `open_page` to notice a broken page."""

import pytest

from tests.support.browser import accessibility_faults

NO_IMAGES = """<meta http-equiv="Content-Security-Policy" content="img-src 'none'">"""


@pytest.mark.parametrize(
    ("markup", "complaint"),
    [
        ("<script>misfire()</script>", "misfire is not defined"),
        ("<script>Promise.reject(new Error('dud'))</script>", "dud"),
        ("<script>console.error('short round')</script>", "short round"),
        (NO_IMAGES + "<img src='data:image/png,x'>", "img-src"),
    ],
    ids=["exception", "rejection", "console", "policy"],
)
def test_an_error_on_a_page_is_noticed_unless_allowed(open_page, markup, complaint):
    open_page().goto(f"data:text/html,{markup}")
    assert complaint in "\n".join(open_page.unexpected_errors())
    open_page.allow(complaint)
    assert open_page.unexpected_errors() == []


def test_a_button_without_a_name_is_an_accessibility_fault(open_page):
    page = open_page()
    page.set_content("<html lang='en'><title>Orders</title><button></button>")
    assert [fault.split(":")[0] for fault in accessibility_faults(page)] == ["button-name"]
