"""Room for the request bodies that are arriving or waiting, in memory and on disk."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from evaluators.formats.limits import MEGABYTE
from leaderboard.service.traffic.lines import Caller

MOST_BYTES = 4096 * MEGABYTE
# For all strangers together, and for any one team.
MOST_BYTES_A_SHARE = 1024 * MEGABYTE

# A connection's own buffers are as large.
_UNCOUNTED = 2**16
# A body's first megabyte is held in memory, which is scarcer than the disk.
_MEMORY_WEIGHT = 8


@dataclass(eq=False)
class Transfer:
    caller: Caller
    # Makes it stop. None once it has arrived whole, after which it is never dropped.
    drop: Callable[[], None] | None
    cost: int = 0


class Transfers:
    """When they do not fit, strangers' go before teams', and first the largest caller's largest."""

    def __init__(self) -> None:
        self._counted: set[Transfer] = set()
        self._by_caller: Counter[Caller] = Counter()
        # All strangers have the share None.
        self._by_share: Counter[Caller | None] = Counter()
        self._total = 0
        self._lock = threading.Lock()

    def grow(self, transfer: Transfer, size: int, caller: Caller) -> None:
        if size <= _UNCOUNTED:
            return
        with self._lock:
            self._forget(transfer)
            transfer.caller = caller
            transfer.cost = size + (_MEMORY_WEIGHT - 1) * min(size, MEGABYTE)
            self._counted.add(transfer)
            self._count(transfer, transfer.cost)
            while transfer in self._counted and (crowding := self._crowding(transfer)):
                dropped = max(crowding, key=self._burden)
                self._forget(dropped)
                if dropped.drop:
                    dropped.drop()

    def end(self, transfer: Transfer) -> None:
        with self._lock:
            self._forget(transfer)

    def _crowding(self, grown: Transfer) -> list[Transfer]:
        """A contest may allow a file that is larger than the room, so the others decide."""
        share = _share_of(grown)
        if self._by_share[share] - grown.cost > MOST_BYTES_A_SHARE:
            return [t for t in self._counted if t.drop and _share_of(t) == share]
        if self._total - grown.cost > MOST_BYTES:
            return [t for t in self._counted if t.drop]
        return []

    def _burden(self, transfer: Transfer) -> tuple[bool, int, int]:
        return not transfer.caller.is_known, self._by_caller[transfer.caller], transfer.cost

    def _forget(self, transfer: Transfer) -> None:
        if transfer in self._counted:
            self._counted.remove(transfer)
            self._count(transfer, -transfer.cost)

    def _count(self, transfer: Transfer, cost: int) -> None:
        self._total += cost
        self._by_caller[transfer.caller] += cost
        self._by_share[_share_of(transfer)] += cost
        if not self._by_caller[transfer.caller]:
            del self._by_caller[transfer.caller], self._by_share[transfer.caller]


def _share_of(transfer: Transfer) -> Caller | None:
    return transfer.caller if transfer.caller.is_known else None
