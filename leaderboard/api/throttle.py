"""A speed limit that many transfers share."""

import time


class Throttle:
    def __init__(self, bytes_a_second: float) -> None:
        self._rate = bytes_a_second
        self._free_at = 0.0

    def pause_after(self, size: int) -> float:
        """Seconds to wait before reading on."""
        now = time.monotonic()
        self._free_at = max(self._free_at, now) + size / self._rate
        return self._free_at - now
