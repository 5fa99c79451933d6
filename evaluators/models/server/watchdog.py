"""How long to wait for the next part of a server's reply."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Any

# The timeout of the request that the running task is making.
_OWN: ContextVar[asyncio.Timeout] = ContextVar("timeout")


class Watchdog:
    """Gives up on a request that makes no progress. Keep-alive lines are not progress.

    A server may answer one request at a time, so a request that has not begun is given longer
    whenever another one advances. The client's HTTP hooks call `on_request` and `on_response`.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._queued: set[asyncio.Timeout] = set()

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        """Raises TimeoutError."""
        async with asyncio.timeout(self._seconds) as own:
            _OWN.set(own)
            try:
                yield
            finally:
                self._queued.discard(own)

    def progressed(self) -> None:
        self._queued.discard(_OWN.get())
        for timeout in (_OWN.get(), *self._queued):
            self._restart(timeout)

    async def on_request(self, _: Any) -> None:
        self._queued.add(_OWN.get())
        self._restart(_OWN.get())

    async def on_response(self, response: Any) -> None:
        """The client's pause before a retry is no stall, and has a bound of its own."""
        if response.is_error:
            await response.aread()
            self._queued.discard(_OWN.get())
            _OWN.get().reschedule(None)

    def _restart(self, timeout: asyncio.Timeout) -> None:
        if not timeout.expired():
            timeout.reschedule(asyncio.get_running_loop().time() + self._seconds)
