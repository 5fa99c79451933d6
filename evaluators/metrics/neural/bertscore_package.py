"""BERTScore for checkpoints other than BERT, embedded and matched by the `bert-score` package."""

from collections.abc import Sequence
from typing import Any

import torch
from bert_score.utils import greedy_cos_idf
from torch import Tensor

from evaluators.metrics.neural.any_encoder import AnyEncoder
from evaluators.metrics.neural.bertscore import BertScorer, Side
from evaluators.metrics.neural.disk_cache import DiskCache
from evaluators.metrics.neural.tokens import Tokenizer, Tokens


class PackageScorer(BertScorer):
    def __init__(
        self, model: AnyEncoder, library: Any, max_tokens: int, stored: DiskCache, identity: str
    ) -> None:
        """`library` is the checkpoint's tokenizer, as transformers loads it."""
        # Without the right files, transformers makes a tokenizer that knows no word.
        if len(library.get_vocab().keys() - set(library.all_special_tokens)) < 2:
            raise ValueError("its tokenizer has no vocabulary")
        limits = (max_tokens, model.most_tokens, library.model_max_length)
        tokenizer = Tokenizer(library, int(min(filter(None, limits))), model.vocabulary_size)
        super().__init__(model, tokenizer, stored, identity)
        self._uncounted = {library.cls_token_id, library.sep_token_id} - {None}
        model.check()

    def score(self, references: Sequence[Tokens], answers: Sequence[Tokens]) -> Tensor:
        """An empty text scores 0 without reaching the package, which cannot take one."""
        scores = torch.zeros(len(answers), device=self.device)
        pairs = enumerate(zip(references, answers, strict=True))
        if kept := [n for n, pair in pairs if not any(map(self._is_empty, pair))]:
            scores[kept] = super().score([references[n] for n in kept], [answers[n] for n in kept])
        return scores

    def _is_empty(self, tokens: Tokens) -> bool:
        return len(tokens) == self._tokenizer.added or self._uncounted.issuperset(tokens)

    def _f1(self, reference: Side, answer: Side) -> Tensor:
        precision, _, f1 = greedy_cos_idf(*_widened(reference), *_widened(answer))
        # The package would report the NaN of damaged weights as an F1 of 0.
        return torch.where(precision.isnan(), precision, f1)


def _widened(side: Side) -> tuple[Tensor, Tensor, Tensor]:
    """The package's vectors, mask and weights, with two more columns that carry no weight.

    One repeats the first token, because the package takes any two tokens for an empty text, even
    a word and T5's </s>. The other is padding, with which it floors a match at 0 in every batch.
    """
    first, no = side.rows[:, :1], torch.zeros_like(side.is_token[:, :1])
    return (
        torch.cat([side.rows, first, first], dim=1),
        torch.cat([side.is_token, ~no, no], dim=1),
        torch.cat([side.counts, no, no], dim=1).float(),
    )
