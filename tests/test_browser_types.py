from scripts.browser_types import TARGET, declarations


def test_the_browsers_types_match_the_servers_models():
    assert TARGET.read_text(encoding="utf-8") == declarations(), "Run `python -m scripts.browser_types`."
