"""One thread that saves, for any number of callers who wait for it."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future

# A snapshot takes three of the 1,000 calls that the Hub allows in five minutes, and uploads
# need the rest. So this many may follow one another at once, and then they are spaced out.
BURST = 20
SPACING_SECONDS = 3.0

log = logging.getLogger(__name__)


class SaveQueue:
    def __init__(self, save: Callable[[], None]) -> None:
        self._save = save
        self._changed = threading.Condition()
        self._next: Future[None] | None = None
        self._is_closed = False
        # When the save that is under way began, by the monotonic clock.
        self.busy_since: float | None = None
        threading.Thread(target=self._run, name="jinbang-save", daemon=True).start()

    def ask(self, *, last: bool = False) -> Future[None]:
        """A save that has not begun yet, and so holds all that the caller has committed."""
        with self._changed:
            if self._is_closed:
                raise OSError("the site is stopping")
            self._next, self._is_closed = self._next or Future(), last
            self._changed.notify()
            return self._next

    def _run(self) -> None:
        due, is_last = float("-inf"), False
        while not is_last:
            with self._changed:
                self._changed.wait_for(lambda: self._next)
                now = time.monotonic()
                due = max(due + SPACING_SECONDS, now - (BURST - 1) * SPACING_SECONDS)
                self._changed.wait_for(lambda: self._is_closed, due - now)
                asked, self._next, is_last = self._next, None, self._is_closed
            assert asked is not None
            self._answer(asked)

    def _answer(self, asked: Future[None]) -> None:
        self.busy_since = time.monotonic()
        try:
            self._save()
        except Exception as failure:
            unforeseen = not isinstance(failure, OSError)
            log.error("The snapshot was not saved: %s", failure, exc_info=unforeseen)
            self.busy_since = None
            asked.set_exception(failure)
        else:
            self.busy_since = None
            asked.set_result(None)
