"""Fixtures for calling a site in this process as a crowd would. Import them into a conftest.py."""

import asyncio
import threading

import pytest

from leaderboard.service.traffic import admission
from leaderboard.ui.app import build_pages
from tests.support.call_channel import site_client
from tests.support.site import quiz


@pytest.fixture(scope="session")
def handlers():
    return build_pages().handlers


@pytest.fixture
def prompt_refusals(monkeypatch):
    monkeypatch.setattr(admission, "REFUSAL_PAUSE_SECONDS", 0)


@pytest.fixture
def http(stage, handlers, prompt_refusals):
    """The quiz closes at the end of the stage's day, and has the teams Owls and Ants."""
    stage.open(quiz(daily_limit=None, deadline="2027-03-01"))
    for name in ("Owls", "Ants"):
        stage.team("quiz", name)
    return site_client(stage.site, handlers)


class Hold:
    """Keeps the calls of a function waiting in their threads, until it is let go."""

    def __init__(self):
        self.entered, self._released = [], threading.Event()

    def around(self, function, when=lambda *_: True):
        def held(*arguments, **named):
            if when(*arguments):
                self.entered.append(arguments)
                assert self._released.wait(60)
            return function(*arguments, **named)

        return held

    def let_go(self):
        self._released.set()

    @staticmethod
    async def until(is_so):
        async with asyncio.timeout(60):
            while not is_so():
                await asyncio.sleep(0.005)


@pytest.fixture
def hold():
    yield (made := Hold())
    made.let_go()
