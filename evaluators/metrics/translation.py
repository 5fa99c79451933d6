"""Corpus BLEU and chrF, from 0 to 100. A row is sacreBLEU's own statistics of one sentence.

sacreBLEU turns one row of sums into a score. `value` does the same for many rows at once.
"""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from pydantic import Field

from evaluators.findings import Finding
from evaluators.items import Item, Profile
from evaluators.kinds.text import FreeText
from evaluators.messages import Message, inline, joined, say
from evaluators.metrics.compared_text import compared_text
from evaluators.metrics.key_warnings import about_key, lacks_spaces, reference_sample
from evaluators.metrics.metric import Metric, Numbers, Scored, ratio

_CHARACTER_ORDER = 6
_BETA = 2


class _Corpus(Metric):
    kinds = (FreeText,)
    scale = 1

    lowercase: bool = False
    """Whether case is ignored."""

    @property
    def out_of_100(self) -> bool:
        return True

    @property
    def width(self) -> int:
        raise NotImplementedError

    def library_metric(self) -> Any:
        raise NotImplementedError

    def sentence_values(self, rows: Numbers) -> Numbers:
        return self.value(rows, np.ones(()))

    def described(self) -> Message:
        return joined(super().described(), *[say("answers.about-lowercase")] * self.lowercase)

    def measure(
        self, task: Scored, items: Sequence[Item], answers: Sequence[str], profile: Profile
    ) -> Numbers:
        # It has no public name, but sacreBLEU's own significance tests are built on it.
        statistics = self.library_metric()._extract_corpus_statistics
        rows = [
            statistics(
                [compared_text(task.kind, item, answer, profile)], [[r] for r in item.references]
            )
            for item, answer in zip(items, answers, strict=True)
        ]
        return np.array(rows, dtype=np.float64).reshape(-1, self.width)

    def item_value(self, row: Numbers) -> float:
        return float(self.sentence_values(row))

    def item_scores(self, rows: Numbers) -> Numbers:
        return self.sentence_values(rows) / 100

    def item_formula(self, value: str) -> str:
        return f"{value} / 100"

    def explain(
        self, task: Scored, item: Item, answer: str, value: float, profile: Profile
    ) -> Message:
        return say("answers.sentence-value", metric=self.title, value=value)


class Bleu(_Corpus):
    name = "bleu"
    label = inline("BLEU", "BLEU")
    about = inline(
        "sacreBLEU's corpus BLEU on n-grams of up to {max_order} tokens, with the {tokenizer} "
        "tokenizer, from 0 to 100.",
        "sacreBLEU 的语料级 BLEU，n 元组最长 {max_order} 个词，分词器为 {tokenizer}，"
        "取值 0 到 100。",
    )

    # Its other tokenizers download a model or need a dictionary.
    tokenizer: Literal["13a", "zh", "intl", "char", "none"] = "13a"
    """The sacreBLEU tokenizer. Chinese needs `zh` or `char`."""
    max_order: int = Field(default=4, ge=1, le=9)
    """The length of the longest n-gram, so 2 gives BLEU-2."""

    @property
    def width(self) -> int:
        return 2 + 2 * self.max_order

    def library_metric(self) -> Any:
        from sacrebleu.metrics.bleu import BLEU

        return BLEU(self.lowercase, tokenize=self.tokenizer, max_ngram_order=self.max_order)

    def warnings(self, task: Scored) -> list[Finding]:
        if self.tokenizer in ("zh", "char") or not lacks_spaces(reference_sample(task)):
            return []
        return about_key("warning", "answers.unfit-tokens", self, task, better="tokenizer: zh")

    def value(self, sums: Numbers, count: Numbers) -> Numbers:
        return self.sentence_values(sums) * (sums[..., -1] > 0)

    def sentence_values(self, rows: Numbers) -> Numbers:
        """Orders that are longer than the answer are left out, as in sentence BLEU."""
        length, reference_length = rows[..., 0], rows[..., 1]
        hits, totals = np.split(rows[..., 2:], 2, axis=-1)
        # Smoothing: the k-th order without a match counts as 1 / 2^k of one.
        smoothed = np.where(hits > 0, hits, 0.5 ** (hits == 0).cumsum(-1))
        logs = np.log(np.where(totals > 0, ratio(smoothed, totals), 1))
        brevity = np.minimum(1 - ratio(reference_length, length), 0)
        mean = ratio(logs.sum(-1), (totals > 0).sum(-1))
        return np.asarray(100 * np.exp(brevity + mean) * hits.any(-1))


class Chrf(_Corpus):
    name = "chrf"
    label = inline("chrF", "chrF")
    about = inline(
        "sacreBLEU's corpus chrF on n-grams of up to 6 characters, from 0 to 100.",
        "sacreBLEU 的语料级 chrF，n 元组最长 6 个字符，取值 0 到 100。",
    )

    word_order: int = Field(default=0, ge=0, le=9)
    """The length of the longest n-gram of words, so 2 gives chrF++."""

    @property
    def width(self) -> int:
        return 3 * (_CHARACTER_ORDER + self.word_order)

    def described(self) -> Message:
        words = say("answers.about-word-order", order=self.word_order)
        return joined(super().described(), words) if self.word_order else super().described()

    def library_metric(self) -> Any:
        from sacrebleu.metrics.chrf import CHRF

        return CHRF(_CHARACTER_ORDER, self.word_order, _BETA, self.lowercase)

    def value(self, sums: Numbers, count: Numbers) -> Numbers:
        given, gold, hits = (sums[..., start::3] for start in range(3))
        orders = ((given > 0) & (gold > 0)).sum(-1)
        precision, recall = (ratio(ratio(hits, side).sum(-1), orders) for side in (given, gold))
        return 100 * ratio((1 + _BETA**2) * precision * recall, _BETA**2 * precision + recall)
