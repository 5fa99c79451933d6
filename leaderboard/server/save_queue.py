"""One thread that saves, for any number of callers who wait for it."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

# So many saves may follow one another at once, and then they are spaced out.
BURST = 20

Item = TypeVar("Item")

log = logging.getLogger(__name__)


class Pace:
    """The spacing of saves. Queues that share one make no more saves than one queue would."""

    def __init__(self, spacing: float) -> None:
        self._spacing = spacing
        self._due = float("-inf")
        self._lock = threading.Lock()

    def reserve(self) -> float:
        """The seconds until the caller's turn, which are negative if it has come."""
        with self._lock:
            now = time.monotonic()
            self._due = max(self._due + self._spacing, now - (BURST - 1) * self._spacing)
            return self._due - now


class SaveQueue(Generic[Item]):
    """All who ask while a save is under way, or is not yet due, share the next one."""

    def __init__(self, what: str, save: Callable[[list[Item]], None], pace: Pace) -> None:
        self._what = what
        self._save = save
        self._pace = pace
        self._changed = threading.Condition()
        self._next: Future[None] | None = None
        self._items: list[Item] = []
        self._is_closed = False
        # When the save that is under way began, by the monotonic clock.
        self.busy_since: float | None = None
        threading.Thread(target=self._run, name="jinbang-save", daemon=True).start()

    def ask(self, *items: Item, last: bool = False) -> Future[None]:
        """A save that has not begun yet, and so holds these and all that has been committed."""
        with self._changed:
            if self._is_closed:
                raise OSError("the site is stopping")
            self._next, self._is_closed = self._next or Future(), last
            self._items += items
            self._changed.notify()
            return self._next

    def _run(self) -> None:
        is_last = False
        while not is_last:
            with self._changed:
                self._changed.wait_for(lambda: self._next)
                self._changed.wait_for(lambda: self._is_closed, self._pace.reserve())
                asked, self._next, is_last = self._next, None, self._is_closed
                items, self._items = self._items, []
            assert asked is not None
            self._answer(asked, items)

    def _answer(self, asked: Future[None], items: list[Item]) -> None:
        self.busy_since = time.monotonic()
        try:
            self._save(items)
        except Exception as failure:
            unforeseen = not isinstance(failure, OSError)
            log.error("The %s was not saved: %s", self._what, failure, exc_info=unforeseen)
            self.busy_since = None
            asked.set_exception(failure)
        else:
            self.busy_since = None
            asked.set_result(None)
