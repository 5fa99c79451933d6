"""ROUGE-L on jieba's words, with the quirks of LawBench's figures."""

import re

import jieba
from rapidfuzz.distance import LCSseq

SENTENCE_END = re.compile(r"([。！？?]|\.{6})(.)", re.DOTALL)


def score_item(record: dict[str, str], answer: str) -> float:
    # Only the answers of task 1-1 have this prefix.
    wanted = words(record["answer"].replace("答案:", ""))
    given = words(answer) if answer.strip() else ["无内容"]
    shared = LCSseq.similarity(given, wanted)
    precision, recall = shared / len(given), shared / len(wanted)
    return 2 * precision * recall / (precision + recall + 1e-8)


def words(text: str) -> list[str]:
    """A line of nothing but spaces counts as one empty word."""
    lines = SENTENCE_END.sub(r"\1\n\2", " ".join(jieba.cut(text))).rstrip().split("\n")
    return [word for line in lines if line for word in line.split() or [""]]
