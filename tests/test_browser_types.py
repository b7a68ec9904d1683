from scripts.browser_types import generated


def test_the_browsers_types_match_the_servers_models():
    for path, text in generated().items():
        assert path.read_text(encoding="utf-8") == text, "Run `python -m scripts.browser_types`."
