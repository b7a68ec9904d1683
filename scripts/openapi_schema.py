"""Writes the OpenAPI schema to docs/, unless it would break a program: python -m scripts.openapi_schema"""

import json
import tomllib
from contextlib import closing
from pathlib import Path

from app.settings import Settings
from app.store.db.database import Database
from app.web.factory import create_app
from scripts.breaking_changes import Schema, breaking_changes

ROOT = Path(__file__).parents[1]
FILE = ROOT / "docs" / "openapi.json"


def served() -> Schema:
    with closing(Database("sqlite:///never-opened.db")) as database:
        schema = create_app(Settings(), database).openapi()
    # A server gives the version that was installed, which lags behind a checkout's.
    schema["info"]["version"] = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    return schema


def committed() -> Schema:
    schema: Schema = json.loads(FILE.read_text(encoding="utf-8"))
    return schema


def as_text(value: object, depth: int = 3) -> str:
    """One line for each operation and each type, so that a diff names what changed."""
    if not depth or not isinstance(value, dict):
        return json.dumps(value, sort_keys=True)
    lines = (f"{json.dumps(key)}: {as_text(value[key], depth - 1)}" for key in sorted(value))
    return "{\n" + ",\n".join(lines) + "\n}"


if __name__ == "__main__":
    schema = served()
    if broken := breaking_changes(committed(), schema):
        raise SystemExit("\n".join(["Not written. These changes would break programs:", *broken]))
    FILE.write_text(as_text(schema) + "\n", encoding="utf-8")
