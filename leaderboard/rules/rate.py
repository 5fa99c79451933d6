"""How many times something may happen in a minute."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from datetime import datetime, timedelta

_WINDOW = timedelta(minutes=1)


class RateLimit:
    """A sliding minute for each source, in this process's memory."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._events: OrderedDict[Hashable, dict[Hashable, datetime]] = OrderedDict()
        self._lock = threading.Lock()

    def take(
        self, source: Hashable, now: datetime, event: Hashable = None, count: int = 1
    ) -> datetime | None:
        """Count up to `per_minute` events, or none of them and return when all will fit.

        A named event counts only once.
        """
        with self._lock:
            recent = self._recent(source, now)
            if event in recent:
                return None
            if (over := len(recent) + count - self.per_minute) > 0:
                return sorted(recent.values())[over - 1] + _WINDOW
            new = {object() if event is None else event: now for _ in range(count)}
            self._events[source] = recent | new
            self._events.move_to_end(source)
            return None

    def blocked_until(self, source: Hashable, now: datetime) -> datetime | None:
        with self._lock:
            recent = self._recent(source, now)
        return min(recent.values()) + _WINDOW if len(recent) >= self.per_minute else None

    def _recent(self, source: Hashable, now: datetime) -> dict[Hashable, datetime]:
        while self._events and max(next(iter(self._events.values())).values()) <= now - _WINDOW:
            self._events.popitem(last=False)
        return {key: at for key, at in self._events.get(source, {}).items() if at > now - _WINDOW}
