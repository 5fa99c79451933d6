"""Files that were parsed but not yet submitted, so that submitting one does not parse it again."""

import pickle
from collections.abc import Callable
from typing import cast

from evaluators.caching import SizedCache
from evaluators.findings import Finding
from evaluators.items import as_text
from evaluators.uploads.upload import Upload
from leaderboard.store.blobs import digest_of
from leaderboard.store.contests import LiveContest

# A file's answers, or the findings that reject it.
Parsed = Upload | list[Finding]

_BYTES_HELD = 64 * 2**20
_BYTES_AN_ENTRY = 1_000
# The version of the contest, and the file's name and digest.
_Source = tuple[int, str, str]


class ParsedUploads:
    """The last file of each token on each track. They are held pickled, so their size is known.

    A submission never waits for a check that is still running: it parses the file itself.
    """

    def __init__(self, capacity: int = _BYTES_HELD) -> None:
        self._largest = capacity // 8
        self._held = SizedCache[tuple[str, str], tuple[_Source, bytes]](capacity)

    def get_or_parse(
        self,
        token_hash: str,
        live: LiveContest,
        file_name: str,
        content: bytes,
        parse: Callable[[], Parsed],
    ) -> Parsed:
        key = token_hash, live.address
        source = live.row.version_id, file_name, digest_of(content)
        if (held := self._held.get(key)) and held[0] == source:
            return cast(Parsed, pickle.loads(held[1]))
        parsed = parse()
        # Counting first spares making a copy of answers that are far too long to hold.
        is_small = not isinstance(parsed, Upload) or answer_characters(parsed) <= self._largest
        if is_small and len(pickled := pickle.dumps(parsed)) <= self._largest:
            self._held.put(key, (source, pickled), len(pickled) + _BYTES_AN_ENTRY)
        return parsed

    def forget(self, token_hash: str, live: LiveContest) -> None:
        self._held.discard((token_hash, live.address))


def answer_characters(upload: Upload) -> int:
    return sum(len(as_text(one)) for task in upload.answers.values() for one in task.values())
