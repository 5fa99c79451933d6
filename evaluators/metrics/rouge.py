"""ROUGE-L on the longest common subsequence of characters."""

from rapidfuzz.distance import LCSseq

from evaluators.contest.contest import Task
from evaluators.extraction.width import nfkc
from evaluators.items import Item, Profile
from evaluators.metrics.family import mean_family


def compared_characters(text: str) -> str:
    return "".join(nfkc(text).split())


def _rouge_l(task: Task, item: Item, answer: str, profile: Profile) -> float:
    reference, written = compared_characters(item.reference), compared_characters(answer)
    common = LCSseq.similarity(reference, written)
    if not common:
        return 0.0
    if task.spec.rouge == "recall":
        return common / len(reference)
    return 2 * common / (len(reference) + len(written))


ROUGE_L = mean_family("rouge_l", _rouge_l)
