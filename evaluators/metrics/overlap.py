"""ROUGE-L's common subsequence, mapped back onto the texts as they were written."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from evaluators.extraction.width import nfkc

# Start and end (exclusive).
Stretch = tuple[int, int]


@dataclass(frozen=True)
class Overlap:
    # Numbers of characters as the metric counts them: after NFKC, without whitespace.
    common: int
    reference_length: int
    answer_length: int
    in_reference: list[Stretch]
    in_answer: list[Stretch]


def compared_characters(text: str) -> str:
    return "".join(nfkc(text).split())


def common_subsequence(reference: str, answer: str) -> Overlap:
    wanted, written = compared_characters(reference), compared_characters(answer)
    blocks = LCSseq.editops(wanted, written).as_matching_blocks()
    in_reference, in_answer = _origins(reference), _origins(answer)
    return Overlap(
        sum(block.size for block in blocks),
        len(wanted),
        len(written),
        _joined(place for b in blocks for place in in_reference[b.a : b.a + b.size]),
        _joined(place for b in blocks for place in in_answer[b.b : b.b + b.size]),
    )


def _origins(text: str) -> list[Stretch]:
    """For each compared character, the stretch of the text that it came from."""
    return [(a, b) for a, b in _clusters(text) for _ in compared_characters(text[a:b])]


def _clusters(text: str) -> Iterator[Stretch]:
    """The shortest stretches that NFKC treats independently, such as a letter with its accents."""
    start = 0
    for end in range(1, len(text)):
        if not unicodedata.combining(unicodedata.normalize("NFKD", text[end])[0]):
            apart = nfkc(text[start:end]) + nfkc(text[end])
            if apart == nfkc(text[start : end + 1]):
                yield start, end
                start = end
    yield start, len(text)


def _joined(stretches: Iterable[Stretch]) -> list[Stretch]:
    joined: list[Stretch] = []
    for start, end in stretches:
        if joined and start <= joined[-1][1]:
            start = joined.pop()[0]
        joined.append((start, end))
    return joined
