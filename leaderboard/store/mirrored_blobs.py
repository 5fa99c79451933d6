"""Stored files on a local disk that may be wiped, with their lasting copies in a bucket."""

import threading
from collections.abc import Collection, Iterable, Mapping
from itertools import islice

from leaderboard.store.blobs import FolderBlobs, digest_of
from leaderboard.store.bucket import Bucket
from leaderboard.store.scratch import scratch_folder

_FOLDER = "blobs"
_FILES_A_CALL = 500


class MirroredBlobs:
    def __init__(self, local: FolderBlobs, bucket: Bucket) -> None:
        self._local = local
        self._bucket = bucket
        self._lock = threading.Lock()
        self._sent = {name.rpartition("/")[2] for name in bucket.names(_FOLDER)}
        self._unsent = set(local.digests()) - self._sent

    def put(self, content: bytes) -> str:
        """On the local disk alone, until `send`."""
        digest = self._local.put(content)
        with self._lock:
            if digest not in self._sent:
                self._unsent.add(digest)
        return digest

    def get(self, digest: str) -> bytes:
        self.fetch([digest])
        return self._local.get(digest)

    def fetch(self, digests: Iterable[str]) -> None:
        """In one call, those that the local disk lacks."""
        if lacking := {digest for digest in digests if not self._local.path(digest).exists()}:
            self._fetch(lacking)

    def digests(self) -> list[str]:
        with self._lock:
            return sorted(self._sent | self._unsent)

    def send(self, digests: Iterable[str], along: Mapping[str, bytes] | None = None) -> None:
        """Put these files in the bucket, with any others in the same call."""
        with self._lock:
            due = self._unsent.intersection(digests)
        files = {f"{_FOLDER}/{digest}": self._local.path(digest) for digest in due}
        self._bucket.put({**files, **(along or {})})
        with self._lock:
            self._sent |= due
            self._unsent -= due

    def send_all(self) -> None:
        with self._lock:
            unsent = iter(list(self._unsent))
        while batch := list(islice(unsent, _FILES_A_CALL)):
            self.send(batch)

    def notice_others(self) -> None:
        """Learn of files that another process has put in the bucket."""
        names = self._bucket.names(_FOLDER)
        with self._lock:
            self._sent.update(name.rpartition("/")[2] for name in names)

    def fetch_all(self, stop: threading.Event) -> None:
        """In batches, which is far quicker than one by one as pages ask for them."""
        lacking = (digest for digest in self.digests() if not self._local.path(digest).exists())
        while not stop.is_set() and (batch := list(islice(lacking, _FILES_A_CALL))):
            self._fetch(batch)

    def _fetch(self, digests: Collection[str]) -> None:
        with scratch_folder(self._local.folder.parent) as folder:
            self._bucket.fetch({f"{_FOLDER}/{digest}": folder / digest for digest in digests})
            for digest in digests:
                content = (folder / digest).read_bytes()
                if digest_of(content) != digest:
                    raise OSError(f"{_FOLDER}/{digest} in the bucket is damaged")
                self._local.put(content)
