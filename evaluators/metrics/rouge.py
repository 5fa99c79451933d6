"""ROUGE-1, -2 and -L. Of several references, the one that gives the highest F1 counts."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

from rapidfuzz.distance import LCSseq

from evaluators.findings import Finding
from evaluators.items import Item, Profile
from evaluators.kinds.text import FreeText
from evaluators.messages import Message, inline, say
from evaluators.metrics.compared_text import compared_text
from evaluators.metrics.key_warnings import about_key, lacks_spaces, reference_sample
from evaluators.metrics.metric import Metric, Scored
from evaluators.metrics.overlap import Overlap, common_subsequence
from evaluators.metrics.tokens import TOKENIZERS, Tokens, words

# How much is shared, how much the reference has, and how much the answer has.
Lengths = tuple[int, int, int]


class _Rouge(Metric):
    kinds = (FreeText,)

    rouge: Literal["f1", "recall"] = "f1"
    """Which figure is given. Of several references, the one with the highest F1 counts, as in
    rouge-score."""
    tokens: Tokens = "characters"
    """How a text is cut. `characters` applies NFKC and drops whitespace. `words` takes runs of a to
    z and digits in any case, as rouge-score does without a stemmer. `spaces` cuts at whitespace.
    `jieba` cuts as `jieba.cut` does, and counts punctuation."""

    def lengths(self, reference: Sequence[str], written: Sequence[str]) -> Lengths:
        raise NotImplementedError

    def described(self) -> Message:
        variant = inline("F1", " F1") if self.rouge == "f1" else inline("Recall", "召回率")
        return self.about.given(rouge=variant, tokens=say(f"answers.tokens-{self.tokens}"))

    def warnings(self, task: Scored) -> list[Finding]:
        sample = reference_sample(task) if self.tokens in ("words", "spaces") else ""
        if self.tokens == "words":
            is_unfit = 2 * sum(map(len, words(sample))) < sum(map(str.isalnum, sample))
        else:
            is_unfit = lacks_spaces(sample)
        better = "tokens: characters, jieba" + ", spaces" * (not lacks_spaces(sample))
        return about_key("warning", "answers.unfit-tokens", self, task, better=better) * is_unfit

    def row(self, task: Scored, item: Item, answer: str, profile: Profile) -> float:
        common, reference, _ = lengths = self._best(
            item, compared_text(task.kind, item, answer, profile)
        )
        return common / reference if common and self.rouge == "recall" else _f1(lengths)

    def explain(
        self, task: Scored, item: Item, answer: str, value: float, profile: Profile
    ) -> Message:
        common, reference, written = self._best(
            item, compared_text(task.kind, item, answer, profile)
        )
        counts = {"common": common, "reference": reference, "answer": written}
        return say(self._reason_key, metric=self.title, value=value, **counts)

    @property
    def _reason_key(self) -> str:
        return "answers.rouge"

    def _best(self, item: Item, answer: str) -> Lengths:
        cut = TOKENIZERS[self.tokens]
        written = cut(answer)
        return max(
            (self.lengths(cut(reference), written) for reference in item.references), key=_f1
        )


class Rouge1(_Rouge):
    name, heading = "rouge_1", "ROUGE-1"
    label = inline("ROUGE-1", "ROUGE-1")
    about = inline("{rouge} of the shared {tokens}.", "{tokens}计算共有部分的{rouge}。")

    def lengths(self, reference: Sequence[str], written: Sequence[str]) -> Lengths:
        return _shared(Counter(reference), Counter(written))


class Rouge2(_Rouge):
    name, heading = "rouge_2", "ROUGE-2"
    label = inline("ROUGE-2", "ROUGE-2")
    about = inline(
        "{rouge} of the shared pairs of adjacent {tokens}.", "{tokens}计算共有二元组的{rouge}。"
    )

    def lengths(self, reference: Sequence[str], written: Sequence[str]) -> Lengths:
        return _shared(Counter(pairwise(reference)), Counter(pairwise(written)))


class RougeL(_Rouge):
    name, heading = "rouge_l", "ROUGE-L"
    label = inline("ROUGE-L", "ROUGE-L")
    about = inline(
        "{rouge} of the longest common subsequence of {tokens}.",
        "{tokens}计算最长公共子序列的{rouge}。",
    )

    def lengths(self, reference: Sequence[str], written: Sequence[str]) -> Lengths:
        return LCSseq.similarity(reference, written), len(reference), len(written)

    def overlap(self, item: Item, answer: str) -> Overlap | None:
        """Pages show it on the first reference, character by character."""
        is_shown = self.tokens == "characters" and not item.other_answers
        return common_subsequence(item.reference, answer) if is_shown else None

    @property
    def _reason_key(self) -> str:
        return f"explaining.rouge-{self.rouge}" if self.tokens == "characters" else "answers.rouge"


def _f1(lengths: Lengths) -> float:
    common, reference, written = lengths
    return 2 * common / (reference + written) if common else 0.0


def _shared(reference: Counter[Any], written: Counter[Any]) -> Lengths:
    return (reference & written).total(), reference.total(), written.total()
