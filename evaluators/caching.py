"""A cache that is bounded by size, and stays useful when more than it holds is read in order."""

import random
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


@dataclass(slots=True)
class _Entry(Generic[Value]):
    value: Value
    size: int
    used: int


class SizedCache(Generic[Key, Value]):
    """When full, it drops the less recently used of two entries taken at random.

    Dropping the least recently used of all would miss every time on a loop just too long to fit.
    """

    def __init__(self, capacity: int, *, at_least: int = 1) -> None:
        """It keeps `at_least` entries even if they are larger than `capacity`."""
        self._capacity, self._at_least = capacity, at_least
        self._entries: dict[Key, _Entry[Value]] = {}
        self._size = 0
        self._uses = count()
        self._chance = random.Random(0)
        self._lock = threading.Lock()
        self._loading: WeakValueDictionary[Key, threading.Lock] = WeakValueDictionary()

    def get(self, key: Key) -> Value | None:
        if (entry := self._entries.get(key)) is None:
            return None
        entry.used = next(self._uses)
        return entry.value

    def get_or_load(self, key: Key, load: Callable[[], tuple[Value, int]]) -> Value:
        """`load` gives the value and its size. Only callers with the same key wait for it."""
        if (value := self.get(key)) is not None:
            return value
        with self._lock:
            loading = self._loading.setdefault(key, threading.Lock())
        with loading:
            if (value := self.get(key)) is None:
                value, size = load()
                self.put(key, value, size)
            return value

    def put(self, key: Key, value: Value, size: int) -> list[Value]:
        """Returns the values that were dropped to make room."""
        with self._lock:
            if key in self._entries:
                self._pop(key)
            dropped = []
            while self._size + size > self._capacity and len(self._entries) >= self._at_least:
                drawn = self._chance.sample(list(self._entries), min(2, len(self._entries)))
                dropped.append(self._pop(min(drawn, key=lambda k: self._entries[k].used)))
            self._entries[key] = _Entry(value, size, next(self._uses))
            self._size += size
            return dropped

    def discard(self, key: Key) -> None:
        with self._lock:
            if key in self._entries:
                self._pop(key)

    def clear(self) -> None:
        with self._lock:
            self._entries, self._size = {}, 0

    def _pop(self, key: Key) -> Value:
        entry = self._entries.pop(key)
        self._size -= entry.size
        return entry.value
