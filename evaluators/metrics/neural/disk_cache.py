"""A bounded store of bytes that several processes share. Any failure is only a miss."""

import logging
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from evaluators.messages import say, terminal_language

_log = logging.getLogger(__name__)

# Without syncing, a killed process still loses nothing; what a power cut tears fails its checksum.
_SCHEMA = """
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, used INT, checksum INT, value BLOB);
CREATE INDEX IF NOT EXISTS by_use ON entries (used);
"""
_EVICT = "DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries ORDER BY used LIMIT 8)"
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
_LOCK_WAIT_SECONDS = 10


class DiskCache:
    def __init__(self, path: Path, max_bytes: int) -> None:
        self._path = path
        self._max_bytes = max_bytes
        self._warned = False

    def read(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        """The intact entries among `keys`, which now count as recently used."""
        found: dict[bytes, bytes] = {}
        if not self._max_bytes:
            return found
        with self._failure_tolerated(), self._connection() as database:
            with database:
                database.execute("BEGIN")
                for key in keys:
                    if (value := _intact_value(database, key)) is not None:
                        found[key] = value
            now = time.time_ns()
            with database:
                database.executemany(
                    "UPDATE entries SET used = ? WHERE key = ?", ((now, key) for key in found)
                )
        return found

    def write(self, entries: Mapping[bytes, bytes]) -> None:
        if not entries or not self._max_bytes:
            return
        now = time.time_ns()
        rows = ((key, now, _checksum(key, value), value) for key, value in entries.items())
        with self._failure_tolerated(), self._connection() as database, database:
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)
            while _bytes_in_use(database) > self._max_bytes and database.execute(_EVICT).rowcount:
                pass

    @contextmanager
    def _failure_tolerated(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._warn_once(error)
        except (sqlite3.Error, UnicodeDecodeError) as error:
            self._warn_once(error)
            # An error with no code comes from text in the file that cannot be decoded.
            if getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").startswith(_DAMAGED):
                with suppress(OSError):
                    self._path.unlink()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """A new connection each time, so that threads and forked workers share none."""
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, timeout=_LOCK_WAIT_SECONDS)) as database:
            database.executescript(_SCHEMA)
            yield database

    def _warn_once(self, error: Exception) -> None:
        if not self._warned:
            self._warned = True
            text = say("neural.cache-failed", path=str(self._path), cause=str(error))
            _log.warning("%s", text.render(terminal_language()))


def _intact_value(database: sqlite3.Connection, key: bytes) -> bytes | None:
    query = "SELECT checksum, value FROM entries WHERE key = ?"
    checksum, value = database.execute(query, (key,)).fetchone() or (None, None)
    return value if isinstance(value, bytes) and checksum == _checksum(key, value) else None


def _checksum(key: bytes, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key))


def _bytes_in_use(database: sqlite3.Connection) -> int:
    pages, free, size = (
        int(database.execute(f"PRAGMA {name}").fetchone()[0])
        for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size
