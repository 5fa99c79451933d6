"""Counting the entries that an answer shares with its reference, exactly or softly."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from operator import itemgetter
from typing import Any

from rapidfuzz.distance import LCSseq

from evaluators.kinds.tuples import Row

# The reference's entries, the answer's, and those that they share.
Counts = tuple[int, int, int]


def set_counts(gold: Collection[Any], given: Collection[Any]) -> Counts:
    """Neither holds an entry twice."""
    return len(gold), len(given), len(set(gold).intersection(given))


@dataclass(frozen=True)
class TupleMatcher:
    # The places of the parts that must be equal, and of those that need only be similar.
    equal: Sequence[int]
    similar: Sequence[int]
    threshold: float
    counts_repeats: bool

    def counts(self, gold: Collection[Row], given: Collection[Row]) -> Counts:
        wanted, written = self._compared(gold), self._compared(given)
        if self.similar:
            return len(wanted), len(written), self._soft_hits(wanted, written)
        if self.counts_repeats:
            return len(wanted), len(written), (Counter(wanted) & Counter(written)).total()
        return set_counts(wanted, written)

    def _compared(self, rows: Collection[Row]) -> list[Any]:
        """Each tuple's compared parts, the equal ones first."""
        places = (*self.equal, *self.similar)
        # With one place, `itemgetter` would give the part and no tuple.
        picked = map(itemgetter(*places, places[-1]), rows)
        return list(picked if self.counts_repeats else dict.fromkeys(picked))

    def _soft_hits(self, wanted: list[Row], written: list[Row]) -> int:
        """Each of the answer's tuples in turn takes the first free one that it matches."""
        free, start = list(wanted), len(self.equal)
        for row in written:
            for place, key in enumerate(free):
                pairs = zip(row[start:-1], key[start:-1], strict=True)
                if row[:start] == key[:start] and all(self._is_similar(*pair) for pair in pairs):
                    del free[place]
                    break
        return len(wanted) - len(free)

    def _is_similar(self, written: str | None, wanted: str | None) -> bool:
        if written is None or wanted is None or written == wanted:
            return written == wanted
        # difflib matches no more than the longest common subsequence, which is far quicker to find.
        if 2 * LCSseq.similarity(written, wanted) / (len(written) + len(wanted)) <= self.threshold:
            return False
        return SequenceMatcher(None, written, wanted).ratio() > self.threshold
