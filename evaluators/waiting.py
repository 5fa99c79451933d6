"""Waiting that a stop button, or Ctrl-C on Windows, can end."""

from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event
from typing import TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.05


def next_unless(queue: SimpleQueue[T], cancel: Event | None) -> T | None:
    """The next item, or None once `cancel` is set."""
    while not (cancel and cancel.is_set()):
        with suppress(Empty):
            return queue.get(timeout=POLL_SECONDS)
    return None
