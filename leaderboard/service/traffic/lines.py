"""A line in which calls wait, without a thread, for one of a few places to work in."""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from cachetools import TTLCache

_REMEMBERED_SECONDS = 60
_LONGEST_REST_SECONDS = 10
# Times its last call's duration. Not by all its calls, since one address may be a whole campus.
_DELAY = 10


@dataclass(frozen=True)
class Caller:
    """A team or the organiser by its token's hash, or else a network address."""

    name: str | None
    is_known: bool = False


class LineFull(Exception):
    """The call did not get its turn, and has done nothing."""


@dataclass(eq=False)
class _Waiter:
    caller: Caller
    # When it counts as having come.
    rank: float
    admitted: Future[bool] = field(default_factory=Future)


class Line:
    """First come, first served; but a slow caller steps back, and one that crowds it is refused."""

    def __init__(
        self,
        places: int,
        most_waiting: int,
        longest_wait: float | None = None,
        rest: Callable[[float], float] = lambda seconds: 0,
    ) -> None:
        """`rest` says how long to stand idle after a call that took so many seconds."""
        self._places, self._most_waiting, self._longest_wait = places, most_waiting, longest_wait
        self._rest, self._rests_until = rest, 0.0
        self._waiters: list[_Waiter] = []
        self._took: TTLCache[Caller, float] = TTLCache(10_000, _REMEMBERED_SECONDS)
        self._lock = threading.Lock()
        self.working = 0

    @property
    def waiting(self) -> int:
        return len(self._waiters)

    @property
    def has_a_place(self) -> bool:
        return self.working < self._places

    @property
    def is_full(self) -> bool:
        return self.waiting >= self._most_waiting

    @property
    def is_idle(self) -> bool:
        return not self.working and time.monotonic() >= self._rests_until

    @asynccontextmanager
    async def turn(self, caller: Caller, delay: float = 0) -> AsyncIterator[None]:
        """It lets pass those that come within `delay` seconds."""
        waiter, started = self._join(caller, delay), None
        try:
            if not await self._admitted(waiter):
                raise LineFull
            if (resting := self._rests_until - time.monotonic()) > 0:
                await asyncio.sleep(resting)
            started = time.monotonic()
            yield
        finally:
            self._leave(waiter, 0 if started is None else time.monotonic() - started)

    async def _admitted(self, waiter: _Waiter) -> bool:
        if not waiter.admitted.done():
            await asyncio.wait([asyncio.wrap_future(waiter.admitted)], timeout=self._longest_wait)
        return waiter.admitted.done() and waiter.admitted.result()

    def _join(self, caller: Caller, delay: float) -> _Waiter:
        with self._lock:
            delay += _DELAY * self._took.get(caller, 0)
            waiter = _Waiter(caller, time.monotonic() + delay)
            self._waiters.append(waiter)
            self._admit()
            if self.waiting > self._most_waiting:
                crowds = Counter(each.caller for each in self._waiters)
                last = max(reversed(self._waiters), key=lambda each: crowds[each.caller])
                self._waiters.remove(last)
                last.admitted.set_result(False)
        return waiter

    def _leave(self, waiter: _Waiter, seconds: float) -> None:
        with self._lock:
            if not waiter.admitted.done():
                self._waiters.remove(waiter)
            elif waiter.admitted.result():
                self.working -= 1
                self._took[waiter.caller] = seconds
                rest = min(self._rest(seconds), _LONGEST_REST_SECONDS)
                self._rests_until = max(self._rests_until, time.monotonic() + rest)
                self._admit()

    def _admit(self) -> None:
        while self._waiters and self.has_a_place:
            first = min(self._waiters, key=lambda each: each.rank)
            self._waiters.remove(first)
            self.working += 1
            first.admitted.set_result(True)
