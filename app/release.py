"""Which release this is."""

from importlib.metadata import PackageNotFoundError, version


def release() -> str:
    """A checkout that was never installed has no number."""
    try:
        return version("dangerclose")
    except PackageNotFoundError:
        return "unreleased"
