"""Files too large to hold in memory: stored as parts, and read back a part at a time."""

import hashlib
import io
import json
import logging
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate
from typing import IO, Any

from evaluators.formats.limits import MEGABYTE
from evaluators.messages import say
from leaderboard.service.errors import Busy, StorageFailed
from leaderboard.service.site import Site
from leaderboard.service.traffic.sent_file import SentFile
from leaderboard.store.mirrored_blobs import MirroredBlobs

log = logging.getLogger(__name__)

# A download holds one in memory.
PART_BYTES = 2 * MEGABYTE
# A bucket limits how often it is called.
_PARTS_A_CALL = 32


@dataclass(frozen=True)
class StoredStream:
    """What a row keeps of a large file."""

    # The digest of the stored list of its parts.
    parts: str
    size: int
    sha256: str


@dataclass(frozen=True)
class StreamedFile:
    """A download whose bytes are not read, or made, until it is sent."""

    name: str
    # The bytes from an offset on, which is 0 unless there is a `sha256`.
    read: Callable[[int], Iterator[bytes]]
    media_type: str = "application/octet-stream"
    size: int | None = None
    # With both this and the size, a download can be resumed.
    sha256: str | None = None

    @property
    def content(self) -> bytes:
        """All of it in memory, for a file that is known to be small."""
        return b"".join(self.read(0))


def sha256_of(file: SentFile) -> str:
    """Known before the file is stored, so that one which is refused takes no room."""
    digest = hashlib.sha256()
    for part in iter(partial(file.rewound().read, PART_BYTES), b""):
        digest.update(part)
    return digest.hexdigest()


def store_stream(site: Site, file: IO[bytes]) -> StoredStream:
    """From where the file stands. It is slow, so call it outside any transaction."""
    whole, size, digests, blobs = hashlib.sha256(), 0, [], site.store.blobs
    try:
        for part in iter(partial(file.read, PART_BYTES), b""):
            whole.update(part)
            size += len(part)
            digests.append((blobs.put(part), len(part)))
            if isinstance(blobs, MirroredBlobs) and not len(digests) % _PARTS_A_CALL:
                # Or else the next snapshot would, and keep every other change waiting.
                blobs.send(digest for digest, _ in digests)
        parts = blobs.put(json.dumps(digests).encode())
    except OSError:
        raise StorageFailed(say("downloads.not-stored")) from None
    return StoredStream(parts, size, whole.hexdigest())


def read_stream(site: Site, parts: str, offset: int = 0) -> Iterator[bytes]:
    blobs = site.store.blobs
    left = deque(json.loads(_get(site, parts)))
    while left and offset >= left[0][1]:
        offset -= left.popleft()[1]
    digests = [digest for digest, _ in left]
    for number, digest in enumerate(digests):
        if isinstance(blobs, MirroredBlobs) and not number % _PARTS_A_CALL:
            with _reading():
                blobs.fetch(digests[number : number + _PARTS_A_CALL])
        yield _get(site, digest)[0 if number else offset :]


def stored_file(site: Site, name: str, stored: StoredStream) -> StreamedFile:
    read = partial(read_stream, site, stored.parts)
    return StreamedFile(name, read, size=stored.size, sha256=stored.sha256)


def open_stream(site: Site, parts: str) -> IO[bytes]:
    """As a file that can seek, of which only the parts that are read are fetched."""
    return io.BufferedReader(_Parts(site, parts))


def _get(site: Site, digest: str) -> bytes:
    with _reading():
        return site.store.blobs.get(digest)


@contextmanager
def _reading() -> Iterator[None]:
    """After a restart the parts are in the bucket alone, which may not answer."""
    try:
        yield
    except OSError as failure:
        log.warning("A stored file could not be read: %s", failure)
        raise Busy(say("downloads.not-read")) from None


class _Parts(io.RawIOBase):
    def __init__(self, site: Site, parts: str) -> None:
        listed = json.loads(_get(site, parts))
        self._digests = [digest for digest, _ in listed]
        self._starts = [0, *accumulate(size for _, size in listed)]
        self._get, self._at = lru_cache(maxsize=1)(partial(_get, site)), 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max(0, (0, self._at, self._starts[-1])[whence] + offset)
        return self._at

    def readinto(self, buffer: Any) -> int:
        if self._at >= self._starts[-1]:
            return 0
        number = bisect_right(self._starts, self._at) - 1
        piece = memoryview(self._get(self._digests[number]))[self._at - self._starts[number] :]
        size = min(len(piece), len(buffer))
        buffer[:size] = piece[:size]
        self._at += size
        return size
