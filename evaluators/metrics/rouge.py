"""ROUGE-L on the longest common subsequence of characters."""

from typing import Literal

from rapidfuzz.distance import LCSseq

from evaluators.items import Item, Profile
from evaluators.kinds.text import FreeText
from evaluators.messages import Message, inline, say
from evaluators.metrics.metric import Metric, Scored
from evaluators.metrics.overlap import Overlap, common_subsequence, compared_characters


class RougeL(Metric):
    name, heading = "rouge_l", "ROUGE-L"
    label = inline("ROUGE-L", "ROUGE-L")
    about = inline(
        "{rouge} of the longest common subsequence of characters, ignoring whitespace.",
        "按字符计算最长公共子序列的{rouge}，忽略空白。",
    )
    kinds = (FreeText,)

    rouge: Literal["f1", "recall"] = "f1"

    def described(self) -> Message:
        variant = inline("F1", " F1") if self.rouge == "f1" else inline("Recall", "召回率")
        return self.about.given(rouge=variant)

    def row(self, task: Scored, item: Item, answer: str, profile: Profile) -> float:
        common, reference, written = _lengths(item, answer)
        if not common:
            return 0.0
        return common / reference if self.rouge == "recall" else 2 * common / (reference + written)

    def overlap(self, item: Item, answer: str) -> Overlap:
        return common_subsequence(item.reference, answer)

    def explain(
        self, task: Scored, item: Item, answer: str, value: float, profile: Profile
    ) -> Message:
        common, reference, written = _lengths(item, answer)
        key = f"explaining.rouge-{self.rouge}"
        return say(key, common=common, reference=reference, answer=written, value=value)


def _lengths(item: Item, answer: str) -> tuple[int, int, int]:
    reference, written = compared_characters(item.reference), compared_characters(answer)
    return LCSseq.similarity(reference, written), len(reference), len(written)
