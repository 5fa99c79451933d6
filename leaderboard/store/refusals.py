"""The uploads that were refused after their receipts had set out for the bucket.

Deleting such a receipt would not do, since a call that got no answer can still land later.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from leaderboard.store.blobs import digest_of
from leaderboard.store.bucket import Bucket
from leaderboard.store.scratch import scratch_folder

_FOLDER = "refused"


class Refusals:
    def __init__(self, bucket: Bucket) -> None:
        self._bucket = bucket
        self.unsent: set[str] = set()

    @contextmanager
    def sending(self) -> Iterator[dict[str, bytes]]:
        """The file, if any is due, for the block to put in the bucket along with its own."""
        due = set(self.unsent)
        listed = "\n".join(sorted(due)).encode()
        yield {f"{_FOLDER}/{digest_of(listed)}.txt": listed} if due else {}
        self.unsent -= due

    def send(self) -> None:
        with self.sending() as files:
            if files:
                self._bucket.put(files)

    def stored(self) -> set[str]:
        """The submissions' ids, whichever process refused them."""
        with scratch_folder() as folder:
            paths = {name: folder / Path(name).name for name in self._bucket.names(_FOLDER)}
            self._bucket.fetch(paths)
            lists = (path.read_text("ascii", "replace") for path in paths.values())
            return {submission for listed in lists for submission in listed.split()}
