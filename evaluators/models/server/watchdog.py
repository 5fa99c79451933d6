"""How long to wait for a server: between the parts of a reply, and before trying again."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from random import Random

_FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 60.0


class Watchdog:
    """Gives up on a request that makes no progress. Keep-alive lines are not progress.

    A server may answer one request at a time, so a request that has not begun is given longer
    whenever another one advances.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._queued: set[asyncio.Timeout] = set()

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[Callable[[], None]]:
        """Gives the function to call on progress. Raises TimeoutError."""
        async with asyncio.timeout(self._seconds) as own:

            def progressed() -> None:
                self._queued.discard(own)
                for timeout in (own, *self._queued):
                    if not timeout.expired():
                        timeout.reschedule(asyncio.get_running_loop().time() + self._seconds)

            self._queued.add(own)
            try:
                yield progressed
            finally:
                self._queued.discard(own)


def pause_before_retry(attempt: int, headers: Mapping[str, str], jitter: Random) -> float:
    """What the server asks for, or else twice as long each time."""
    asked = headers.get("retry-after", "")
    with suppress(ValueError):
        return min(max(0.0, float(asked)), _LONGEST_PAUSE)
    with suppress(ValueError, TypeError):
        until = parsedate_to_datetime(asked) - datetime.now(UTC)
        return min(max(0.0, until.total_seconds()), _LONGEST_PAUSE)
    return min(_FIRST_PAUSE * 2.0 ** min(attempt, 10) * jitter.uniform(1, 1.5), _LONGEST_PAUSE)
