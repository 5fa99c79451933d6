"""A connection that a test cuts, before or after the server has acted."""

import base64
import json
import re
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from tests.support.browser import TIMEOUT_MS


class BadLine:
    """The page's date stands still, so it neither refreshes nor gives up until `wait` says so.

    It uses Chromium's own protocol, because Playwright's `route.fetch()` leaves out a form's files.
    """

    def __init__(self, reader):
        reader.expected = re.compile(r"Failed to load resource.*/pages/")
        self._page, self._paused, self._now = reader.page, [], datetime.now(UTC)
        self._chromium = reader.context.new_cdp_session(reader.page)
        self._chromium.on("Fetch.requestPaused", lambda call: self._paused.append(call))
        self.wait(0)

    def wait(self, seconds):
        self._now += timedelta(seconds=seconds)
        self._page.clock.set_fixed_time(self._now)

    @contextmanager
    def holding(self, *handlers):
        """Calls of these handlers wait for one of the methods below, or for the block's end."""
        patterns = [{"urlPattern": f"*/pages/{name}\\?*"} for name in handlers]
        self._chromium.send("Fetch.enable", {"patterns": patterns})
        try:
            yield
        finally:
            self._chromium.send("Fetch.disable")
            self._paused.clear()
        self._hurry()

    def next_call(self):
        """Waits for it, and leaves it held."""
        ends = time.monotonic() + TIMEOUT_MS / 1000
        while not self._paused:
            assert time.monotonic() < ends, "the page made no call"
            self._hurry()
            # Playwright delivers events only while it is being called.
            self._page.wait_for_timeout(5)
        return self._paused[0]

    def cut_before(self):
        self._decide("failRequest", errorReason="ConnectionReset")

    def deliver(self):
        """The server acts, and its reply is held in the call's place."""
        self._decide("continueRequest", interceptResponse=True)
        if self.next_call()["responseStatusCode"] == 409:
            # It has not acted yet, but asks for the files that the page left out.
            self.let_through()
            self.deliver()

    def cut_after(self):
        self.deliver()
        self.cut_before()

    def let_through(self):
        self._decide("continueRequest")

    def answer(self, status, body="", headers=None):
        """In the server's place."""
        text = body if isinstance(body, str) else json.dumps(body)
        self._decide(
            "fulfillRequest",
            responseCode=status,
            responseHeaders=[{"name": n, "value": v} for n, v in (headers or {}).items()],
            body=base64.b64encode(text.encode()).decode(),
        )

    def answer_busy(self):
        self.answer(503, {"detail": "Busy"}, {"Retry-After": "5", "X-Jinbang-Not-Begun": "true"})

    def outlast_retries(self):
        """The page's next try is its last."""
        self.next_call()
        self.wait(121)
        self.cut_before()

    def _decide(self, verb, **details):
        call = self.next_call()
        self._paused.remove(call)
        self._chromium.send(f"Fetch.{verb}", {"requestId": call["requestId"], **details})

    def _hurry(self):
        """Ends the page's pause between two tries."""
        self._page.evaluate("void dispatchEvent(new Event('online'))")
