"""Room for streamed downloads, each of which holds a part of its file for as long as it lasts."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from evaluators.messages import say
from leaderboard.service.errors import Busy
from leaderboard.service.traffic.lines import Caller

MOST_DOWNLOADS = 200
# For all strangers together, so that teams always find room.
MOST_FOR_STRANGERS = 100
# For a team, or a network address.
MOST_A_CALLER = 16


class Downloads:
    def __init__(self) -> None:
        self._callers: list[Caller] = []
        self._lock = threading.Lock()

    @contextmanager
    def room(self, caller: Caller) -> Iterator[None]:
        with self._lock:
            if self._callers.count(caller) >= MOST_A_CALLER:
                raise Busy(say("downloads.too-many", most=MOST_A_CALLER), is_callers_doing=True)
            strangers = 0 if caller.is_known else sum(not c.is_known for c in self._callers)
            if len(self._callers) >= MOST_DOWNLOADS or strangers >= MOST_FOR_STRANGERS:
                raise Busy(say("admission.busy"))
            self._callers.append(caller)
        try:
            yield
        finally:
            with self._lock:
                self._callers.remove(caller)
