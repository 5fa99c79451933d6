"""Which calls get a thread when there are too many. Uploads come first, and never wait for a read.

Python runs one thread at a time, so every call that computes slows all the others. Each kind of
call therefore has a line with few places, and what does not fit is told when to come back.
"""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from contextvars import copy_context
from datetime import datetime
from functools import partial
from typing import Literal, TypeVar

from evaluators.messages import say
from leaderboard.rules.tracks import without_track
from leaderboard.service.errors import Busy
from leaderboard.service.traffic.downloads import MOST_DOWNLOADS, Downloads
from leaderboard.service.traffic.lines import Caller, Line, LineFull

T = TypeVar("T")

Work = Literal[
    "lookup",
    "health",
    "view",
    "page",
    "explore",
    "export",
    "playground",
    "check",
    "large-check",
    "write",
    "hand-in",
    "hold",
    "download",
    "organiser",
]

# A client that asks again at once, whatever it is told, then costs next to nothing.
REFUSAL_PAUSE_SECONDS = 1.0
MOST_UPLOADS_A_TEAM = 64

# Nobody needs these in order to submit.
_SHED: tuple[Work, ...] = ("explore", "export", "check", "large-check")
_RUSH_LASTS_SECONDS = 5
_LONG_LINE = 40
# The lines bound how many are in use.
_THREADS = ThreadPoolExecutor(160, thread_name_prefix="jinbang-call")


class Admission:
    def __init__(self, *, waits_for_bucket: bool = False) -> None:
        # More would only slow one another, unless they spend their time waiting for a bucket.
        upload_places, large_places, write_places = (32, 16, 64) if waits_for_bucket else (8, 4, 16)
        self._lines: dict[Work, Line] = {
            "lookup": Line(4, 1_000, 30),
            "health": Line(1, 200, 10),
            "view": Line(2, 200, 5),
            "page": Line(2, 500, 10),
            "explore": Line(1, 50, 10, self._rest_in_a_rush),
            "export": Line(1, 50, 10, self._rest_in_a_rush),
            "playground": Line(4, 20, 10),
            "check": Line(1, 100, 10),
            "large-check": Line(1, 4, 30, self._rest_in_a_rush),
            "write": Line(write_places, 200, 30),
            "hand-in": Line(2, 50, 60),
            "hold": Line(4, 200, 60),
            # For reading one part of a streamed file.
            "download": Line(2, 2 * MOST_DOWNLOADS),
            "organiser": Line(8, 200),
        }
        self.downloads = Downloads()
        self._uploads = Line(upload_places, 10_000)
        self._large_uploads = Line(large_places, 10_000)
        self._teams: dict[Caller, Line] = {}
        self._in_hand: list[tuple[str, datetime]] = []
        self._last_upload = -float("inf")
        self._last_team: Caller | None = None
        self._lock = threading.Lock()

    @property
    def is_crowded(self) -> bool:
        """The next upload would have to wait."""
        return not (self._uploads.has_a_place and self._large_uploads.has_a_place)

    def has_time_for(self, work: Work) -> bool:
        """For a call that nobody is waiting on, such as a page's own refresh."""
        return not self.is_crowded and self._lines[work].waiting < _LONG_LINE

    def would_wait(self, work: Work) -> bool:
        return not self._lines[work].has_a_place

    def uploads_in_hand(self, contest_id: str) -> list[datetime]:
        """The stamps of those that have arrived here, and are not yet accepted or refused."""
        with self._lock:
            held = list(self._in_hand)
        return [arrived for to, arrived in held if without_track(to) == without_track(contest_id)]

    async def require_room(self, work: Work, caller: Caller) -> None:
        """Before a large body is taken in only to be turned away."""
        if self._sheds(work) or (self._lines[work].is_full and not caller.is_known):
            raise await refusal()

    @asynccontextmanager
    async def turn(self, work: Work, caller: Caller, delay: float = 0) -> AsyncIterator[None]:
        if self._sheds(work):
            raise await refusal()
        try:
            async with self._lines[work].turn(caller, delay):
                yield
        except LineFull:
            raise await refusal() from None

    async def run(self, work: Work, caller: Caller, call: Callable[[], T], delay: float = 0) -> T:
        async with self.turn(work, caller, delay):
            return await in_thread(call)

    async def upload(self, team: Caller, is_large: bool, call: Callable[[], T]) -> T:
        """A team's uploads go one at a time, in the order of their arrival."""
        self._last_upload, self._last_team = time.monotonic(), team
        line = self._large_uploads if is_large else self._uploads
        try:
            async with self._line_of(team).turn(team), line.turn(team):
                return await in_thread(call)
        except LineFull:
            await asyncio.sleep(REFUSAL_PAUSE_SECONDS)
            raise Busy(say("admission.too-many-uploads"), is_callers_doing=True) from None

    @contextmanager
    def holding_upload(self, contest_id: str, arrived: datetime) -> Iterator[None]:
        with self._lock:
            self._in_hand.append((contest_id, arrived))
        try:
            yield
        finally:
            with self._lock:
                self._in_hand.remove((contest_id, arrived))

    def _sheds(self, work: Work) -> bool:
        return work in _SHED and self.is_crowded

    def _rest_in_a_rush(self, seconds: float) -> float:
        return 3 * seconds if time.monotonic() - self._last_upload < _RUSH_LASTS_SECONDS else 0

    def _rest_after_a_slow_file(self, team: Caller, seconds: float) -> float:
        """While others upload, a team that sends one after another gets a third of a core."""
        return 0 if self._last_team == team else 2 * max(0, seconds - 0.25)

    def _line_of(self, team: Caller) -> Line:
        with self._lock:
            self._teams = {other: line for other, line in self._teams.items() if not line.is_idle}
            if team not in self._teams:
                rest = partial(self._rest_after_a_slow_file, team)
                self._teams[team] = Line(1, MOST_UPLOADS_A_TEAM, rest=rest)
            return self._teams[team]


async def in_thread(call: Callable[[], T]) -> T:
    return await asyncio.wrap_future(_THREADS.submit(copy_context().run, call))


async def refusal() -> Busy:
    await asyncio.sleep(REFUSAL_PAUSE_SECONDS)
    return Busy(say("admission.busy"))
