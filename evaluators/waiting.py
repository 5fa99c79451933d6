"""Waiting that a stop button, or Ctrl-C on Windows, can end."""

import math
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event
from typing import TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.05


def next_unless(queue: SimpleQueue[T], cancel: Event | None, seconds: float = math.inf) -> T | None:
    """The next item, or None once `cancel` is set. After so many seconds, raises TimeoutError."""
    ends = time.monotonic() + seconds
    while not (cancel and cancel.is_set()):
        with suppress(Empty):
            return queue.get(timeout=POLL_SECONDS)
        if time.monotonic() > ends:
            raise TimeoutError
    return None
