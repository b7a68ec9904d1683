"""What the tests stand on: real servers, databases and browsers."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 60.0
"""Seconds that anything may take. It is only ever spent on a failure, so it is sized for a heavily loaded machine."""
