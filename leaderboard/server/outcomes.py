"""The replies to recent actions, for a page that sends one again because it heard nothing."""

import asyncio
from collections.abc import Awaitable, Callable

from cachetools import TTLCache

from leaderboard.server.drawings import Payload

_KEPT_SECONDS = 3600
_MOST_BYTES = 16 * 2**20
_BYTES_AN_ENTRY = 1_000
# The key is all that a repeat shows, so one that might be guessed is not kept.
_KEY_LENGTHS = range(32, 129)


class Outcomes:
    def __init__(self) -> None:
        self._under_way: dict[tuple[str, str], asyncio.Event] = {}
        self._done: TTLCache[tuple[str, str], Payload] = TTLCache(
            _MOST_BYTES,
            _KEPT_SECONDS,
            getsizeof=lambda payload: min(len(payload.gzipped) + _BYTES_AN_ENTRY, _MOST_BYTES),
        )

    async def once(self, action: str, key: str, act: Callable[[], Awaitable[Payload]]) -> Payload:
        """If `act` raises, nothing is kept, and the repeat acts."""
        if len(key) not in _KEY_LENGTHS:
            return await act()
        while earlier := self._under_way.get((action, key)):
            await earlier.wait()
        if done := self._done.get((action, key)):
            return done
        ended = self._under_way[action, key] = asyncio.Event()
        try:
            payload = self._done[action, key] = await act()
            return payload
        finally:
            del self._under_way[action, key]
            ended.set()
