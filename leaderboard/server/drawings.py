"""Views, drawn once for each revision and shared by the tabs that show them."""

import asyncio
import gzip
import hashlib
import time
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from cachetools import LRUCache

from evaluators.errors import JinbangError
from leaderboard.service.access import Viewer
from leaderboard.service.errors import Busy
from leaderboard.service.site import Site
from leaderboard.service.traffic.admission import Work, refusal
from leaderboard.service.traffic.callers import in_turn
from leaderboard.ui.shell.handlers import Handler, PageReply
from leaderboard.ui.shell.visit import Visit

Load = Literal["calm", "crowded", "busy"]

# How old a drawing may be for a refresh by the clock. A reader's own click gets a current one.
OLDEST_SECONDS: dict[Load, float] = {"calm": 0.5, "crowded": 5, "busy": 30}
# So many refreshes within so many seconds are a crowd.
CROWD, _CROWD_SECONDS = 150, 5

_TICK_DELAY_SECONDS = 2
_MOST_BYTES = 32 * 2**20
_BYTES_AN_ENTRY = 1_000


@dataclass(frozen=True)
class Payload:
    """A reply, ready to be sent."""

    tag: str
    gzipped: bytes

    @classmethod
    def of(cls, reply: PageReply) -> "Payload":
        body = reply.as_json()
        return cls(hashlib.sha256(body).hexdigest()[:24], gzip.compress(body, 4, mtime=0))


@dataclass(frozen=True)
class _Drawing:
    payload: Payload
    # None if it must be drawn anew, even though nothing was written.
    version: Hashable
    # It showed all that had been written by then.
    checked: float


class Drawings:
    def __init__(self, site: Site, clock: Callable[[], float] = time.monotonic) -> None:
        self._site, self._clock = site, clock
        self._kept: LRUCache[Hashable, _Drawing] = LRUCache(
            _MOST_BYTES, lambda kept: min(len(kept.payload.gzipped) + _BYTES_AN_ENTRY, _MOST_BYTES)
        )
        self._under_way: dict[Hashable, asyncio.Task[_Drawing]] = {}
        self._ticks: deque[float] = deque(maxlen=CROWD)

    def load(self, work: Work) -> Load:
        """The pages refresh less often the higher it is."""
        if not self._site.admission.has_time_for(work):
            return "busy"
        is_crowd = len(self._ticks) == CROWD and self._clock() - self._ticks[0] < _CROWD_SECONDS
        return "crowded" if is_crowd else "calm"

    async def of(self, view: Handler, visit: Visit, viewer: Viewer) -> Payload:
        asked, is_tick = self._clock(), visit.state.tick and not viewer.is_staff
        if is_tick:
            self._ticks.append(asked)
        load = self.load(view.work)
        is_kept = view.version is not None and not viewer.is_staff
        if is_kept and view.is_shared:
            visit = replace(visit, state=visit.state.model_copy(update={"tokens": {}}))
        key = _key(view, visit, viewer) if is_kept else None
        kept = self._kept.get(key)
        is_pressed = load == "crowded" and self._site.admission.would_wait(view.work)
        oldest = OLDEST_SECONDS["busy" if is_pressed else load]
        if kept and is_tick and asked - kept.checked <= oldest:
            return kept.payload
        if is_tick and load == "busy":
            raise await refusal()
        in_line = partial(in_turn, self._site, viewer, view.work, delay=_delay(visit))
        if not is_kept:
            return await in_line(lambda: Payload.of(view.reply(visit)))
        has_failed, flight = False, (key, is_tick)
        while True:
            if is_own := flight not in self._under_way:
                renewing = self._renew(key, flight, view, visit, viewer)
                self._under_way[flight] = asyncio.create_task(renewing)
            try:
                drawing = await asyncio.shield(self._under_way[flight])
            except Busy:
                # It waited in another caller's name. This one may fare better, once.
                if is_own or has_failed:
                    raise
                has_failed = True
                continue
            if is_tick or drawing.checked >= asked:
                return drawing.payload

    async def _renew(
        self, key: Hashable, flight: Hashable, view: Handler, visit: Visit, viewer: Viewer
    ) -> _Drawing:
        check = partial(self._checked, self._kept.get(key), view, visit)
        try:
            drawing = await in_turn(self._site, viewer, view.work, check, _delay(visit))
        finally:
            # Here and not in a callback: awaiting a finished task would never yield to that.
            del self._under_way[flight]
        # A click's drawing may have overtaken this one.
        if (kept := self._kept.get(key)) is None or kept.checked <= drawing.checked:
            self._kept[key] = drawing
        return drawing

    def _checked(self, kept: _Drawing | None, view: Handler, visit: Visit) -> _Drawing:
        assert view.version
        now = self._clock()
        try:
            version = view.version(visit)
        except JinbangError:
            # Drawing it gives the refusal.
            version = None
        if kept and version is not None and kept.version == version:
            return replace(kept, checked=now)
        reply = view.reply(visit)
        is_lasting = reply.ok and not reply.is_provisional
        return _Drawing(Payload.of(reply), version if is_lasting else None, now)


def _delay(visit: Visit) -> float:
    """A reader's click goes ahead of the refreshes that nobody is waiting for."""
    return _TICK_DELAY_SECONDS if visit.state.tick else 0


def _key(view: Handler, visit: Visit, viewer: Viewer) -> Hashable:
    """A digest, since a link's parameters can be long."""
    state = visit.state
    personal = None if view.is_shared else (viewer.token_hash, state.dark, state.narrow)
    asked = (view.name, state.contest, visit.language, sorted(state.params.items()), personal)
    return hashlib.sha256(ascii(asked).encode()).digest()
