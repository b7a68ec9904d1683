"""When the collector looks at everything, on a clock that the test runs."""

from types import SimpleNamespace

import pytest

from app.live.process import garbage
from app.live.process.garbage import DAY, HOUR


def full_collections(monkeypatch, hours, last_command, blocks):
    """The hours in which they came. Each of the collector's sleeps takes ten minutes."""
    clock, full = SimpleNamespace(now=0), []

    def sleep(_):
        clock.now += 600
        if clock.now > hours * HOUR:
            raise TimeoutError

    collector = SimpleNamespace(
        set_threshold=int, freeze=int, collect=int, unfreeze=lambda: full.append(clock.now // HOUR)
    )
    monkeypatch.setattr(garbage, "gc", collector)
    monkeypatch.setattr(garbage, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=sleep))
    monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=lambda: blocks(clock.now)))
    with pytest.raises(TimeoutError):
        garbage.collect_garbage((), lambda: last_command(clock.now))
    return full


def test_a_full_collection_waits_for_play_to_stop_and_comes_at_most_hourly(monkeypatch):
    assert full_collections(monkeypatch, 7, lambda now: min(now, 5 * HOUR), lambda now: 1) == [5, 6]


def test_a_server_that_is_never_quiet_has_one_only_when_its_memory_has_doubled(monkeypatch):
    assert full_collections(monkeypatch, 100, lambda now: now, lambda now: 1 if now < 3 * DAY else 3) == [72]
