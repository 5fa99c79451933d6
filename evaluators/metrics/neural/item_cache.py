"""Scores of single items, by model identity, reference and answer."""

import hashlib
import math
import os
import struct
import threading
from collections.abc import Collection, Mapping
from pathlib import Path

from cachetools import FIFOCache
from platformdirs import user_cache_path

from evaluators.errors import JinbangError
from evaluators.messages import say
from evaluators.metrics.neural.disk_cache import DiskCache

_NUMBER = struct.Struct("<d")
_KEY_BYTES = 16
_KEPT_IN_MEMORY = 100_000
# Raise this with any change to a score, so that older entries are never read.
_FORMAT = "1"


def default_cache_dir() -> Path:
    if chosen := os.environ.get("JINBANG_CACHE_DIR"):
        return Path(chosen).expanduser()
    # On macOS platformdirs follows XDG_CACHE_HOME, which would leave 0.1.0's cache behind.
    if (on_macos := Path("~/Library/Caches/jinbang").expanduser()).is_dir():
        return on_macos
    return user_cache_path("jinbang", appauthor=False, opinion=False)


def size_limit(variable: str, default_mb: int) -> int:
    """Bytes, from an environment variable in megabytes."""
    value = os.environ.get(variable) or str(default_mb)
    try:
        megabytes = float(value)
    except ValueError:
        megabytes = math.nan
    if not 0 <= megabytes < math.inf:
        raise JinbangError(say("neural.bad-size", variable=variable, value=value))
    return int(megabytes * 2**20)


def cache_key(*parts: str) -> bytes:
    digest = hashlib.sha256()
    for part in (_FORMAT, *parts):
        encoded = part.encode("utf-8", "surrogatepass")
        digest.update(len(encoded).to_bytes(8, "little"))
        digest.update(encoded)
    return digest.digest()[:_KEY_BYTES]


class ItemCache:
    """The newest scores also stay in memory, so work resumes even where the disk keeps nothing."""

    def __init__(self, disk: DiskCache) -> None:
        self._disk = disk
        self._newest = FIFOCache[bytes, float](_KEPT_IN_MEMORY)
        self._lock = threading.Lock()

    def read(self, keys: Collection[bytes]) -> dict[bytes, float]:
        with self._lock:
            found = {key: self._newest[key] for key in keys if key in self._newest}
        stored = self._disk.read(keys)
        return found | {key: _NUMBER.unpack(value)[0] for key, value in stored.items()}

    def write(self, scores: Mapping[bytes, float]) -> None:
        with self._lock:
            self._newest.update(scores)
        self._disk.write({key: _NUMBER.pack(score) for key, score in scores.items()})

    def write_exported(self, entries: Mapping[str, float]) -> None:
        self.write(dict(_parsed(key, score) for key, score in entries.items()))


def _parsed(key: str, score: float) -> tuple[bytes, float]:
    try:
        if len(raw := bytes.fromhex(key)) == _KEY_BYTES and math.isfinite(score):
            return raw, float(score)
    except (TypeError, ValueError):
        pass
    raise JinbangError(say("neural.bad-entry", key=repr(key)[:50], value=repr(score)[:50]))
