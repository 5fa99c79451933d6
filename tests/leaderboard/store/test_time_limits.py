"""Calls to a bucket end, and those left behind do not pile up."""

import threading

import pytest

from leaderboard.store import time_limits
from leaderboard.store.time_limits import allow_for, seconds_left, time_limited
from tests.support.server import eventually


def test_a_large_file_is_given_longer():
    @time_limited
    def send(size):
        allow_for(size)
        return seconds_left()

    assert send(0) < 16 and send(100_000_000) > 900
    assert seconds_left() is None


def test_no_call_begins_while_too_many_are_unanswered(monkeypatch):
    monkeypatch.setattr(time_limits, "_abandoned", set())
    begun, answered = [], threading.Event()

    @time_limited
    def call():
        begun.append(1)
        return answered.wait(60)

    with monkeypatch.context() as patch:
        patch.setattr(time_limits, "CALL_SECONDS", 0.001)
        for _ in range(3 * time_limits.MOST_ABANDONED):
            with pytest.raises(TimeoutError):
                call()
    answered.set()
    eventually(lambda: not time_limits._abandoned)
    assert len(begun) == time_limits.MOST_ABANDONED
    assert call() is True
