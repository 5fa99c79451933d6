"""Finding the passages that bear on a question, with BM25."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from evaluators.extraction.width import nfkc
from evaluators.solving.passages import Passage, read_passages

# Han and kana, which are written without spaces.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323af"
_UNIT = re.compile(rf"[{_UNSPACED}]|\d+(?:\.\d+)*|[^\W\d_{_UNSPACED}]+")


def terms(text: str) -> list[str]:
    """Each Chinese character, word or number, and each pair of neighbours.

    Pairs stand in for Chinese words, without a dictionary that technical terms would be missing
    from. Punctuation is dropped, so that a row of blanks in a question matches nothing.
    """
    units = _UNIT.findall(nfkc(text).casefold())
    return units + [f"{first} {second}" for first, second in pairwise(units)]


class Retriever:
    """An index held in memory. It may be searched from several threads."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        import bm25s

        self.passages = tuple(passages)
        documents = [terms("\n".join([*p.headings, p.text])) for p in self.passages]
        self._index = bm25s.BM25() if any(documents) else None
        if self._index:
            self._index.index(documents, show_progress=False)

    @classmethod
    def from_folder(cls, folder: Path) -> "Retriever":
        return cls(read_passages(folder))

    def search(self, question: str, count: int = 3) -> list[Passage]:
        """The best passages, best first. Each shares a term with the question."""
        # A unit repeated in every option would otherwise outweigh the question itself.
        distinct = list(dict.fromkeys(terms(question)))
        if not self._index or not distinct:
            return []
        scores = self._index.get_scores(distinct)
        matching = np.flatnonzero(scores > 0)
        best = matching[np.argsort(-scores[matching], kind="stable")[:count]]
        return [self.passages[position] for position in best]
