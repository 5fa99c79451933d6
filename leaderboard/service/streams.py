"""Files too large to hold in memory: stored as parts, and read back a part at a time."""

import hashlib
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO

from evaluators.formats.limits import MEGABYTE
from evaluators.messages import say
from leaderboard.service.errors import StorageFailed
from leaderboard.service.site import Site

# A download holds one in memory, and a bucket takes a call for each.
PART_BYTES = 2 * MEGABYTE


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


def store_stream(site: Site, file: IO[bytes]) -> StoredStream:
    """From where the file stands. It is slow, so call it outside any transaction."""
    whole, size, digests = hashlib.sha256(), 0, []
    try:
        for part in iter(partial(file.read, PART_BYTES), b""):
            whole.update(part)
            size += len(part)
            digests.append((site.store.blobs.put(part), len(part)))
        parts = site.store.blobs.put(json.dumps(digests).encode())
    except OSError:
        raise StorageFailed(say("service.not-stored")) from None
    return StoredStream(parts, size, whole.hexdigest())


def read_stream(site: Site, parts: str, offset: int = 0) -> Iterator[bytes]:
    for digest, size in json.loads(site.store.blobs.get(parts)):
        if offset < size:
            yield site.store.blobs.get(digest)[offset:]
        offset = max(0, offset - size)


def stored_file(site: Site, name: str, stored: StoredStream) -> StreamedFile:
    read = partial(read_stream, site, stored.parts)
    return StreamedFile(name, read, size=stored.size, sha256=stored.sha256)
