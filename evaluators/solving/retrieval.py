"""Finding the passages that bear on a question, by their terms or their meaning."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Literal, cast

import numpy as np
from numpy.typing import NDArray

from evaluators.extraction.width import nfkc
from evaluators.models.embedding import Embedder
from evaluators.models.once import Once
from evaluators.solving.passages import Passage, read_passages

Ranking = Literal["bm25", "dense", "hybrid"]

# How many of each ranking are fused, and the constant of Cormack, Clarke and Büttcher (2009).
_FUSED, _RANK_OFFSET = 50, 60
_NONE = np.array([], np.intp)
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

    def __init__(
        self,
        passages: Sequence[Passage],
        embedder: Embedder | None = None,
        ranking: Ranking = "bm25",
    ) -> None:
        """`dense` and `hybrid` need the embedder, which loads at the first search."""
        import bm25s

        self.passages = tuple(passages)
        texts = ["\n".join([*p.headings, p.text]) for p in self.passages]
        documents = [] if ranking == "dense" else [*map(terms, texts)]
        self._index = bm25s.BM25() if any(documents) else None
        if self._index:
            self._index.index(documents, show_progress=False)
        self._embedder = embedder if ranking != "bm25" and texts else None
        self._vectors = Once(lambda: cast(Embedder, embedder).documents(texts))

    @classmethod
    def from_folder(cls, folder: str | os.PathLike[str]) -> "Retriever":
        return cls(read_passages(Path(folder)))

    def search(self, question: str, count: int = 3) -> list[Passage]:
        """The best passages, best first. With BM25 alone, each shares a term with the question."""
        return [self.passages[position] for position in self.ranked(question, count)]

    def ranked(self, question: str, count: int) -> list[int]:
        """Reciprocal rank fusion, which needs no common scale for the two kinds of score."""
        fused: dict[int, float] = defaultdict(float)
        for ranking in (self._by_terms(question), self._by_meaning(question)):
            for rank, position in enumerate(ranking[: max(count, _FUSED)].tolist(), 1):
                fused[position] += 1 / (_RANK_OFFSET + rank)
        return sorted(fused, key=lambda position: -fused[position])[:count]

    def _by_terms(self, question: str) -> NDArray[np.intp]:
        # A unit repeated in every option would otherwise outweigh the question itself.
        distinct = list(dict.fromkeys(terms(question)))
        if not self._index or not distinct:
            return _NONE
        scores = self._index.get_scores(distinct)
        matching = np.flatnonzero(scores > 0)
        return matching[np.argsort(-scores[matching], kind="stable")]

    def _by_meaning(self, question: str) -> NDArray[np.intp]:
        if not self._embedder:
            return _NONE
        return np.argsort(-(self._vectors() @ self._embedder.query(question)), kind="stable")
