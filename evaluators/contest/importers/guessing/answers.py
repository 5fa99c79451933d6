"""The kind and the metric that a key's answers suggest. The key cannot prove either."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from rapidfuzz import fuzz

from evaluators.contest.importers.guessing import names
from evaluators.formats.cell_lists import listed
from evaluators.items import as_text
from evaluators.messages import Message, say

MOST_LABELS = 30

_LONGEST_LABEL = 40
# In words or Chinese characters, on average.
_LONGEST_EXACT = 6
_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?\s*", re.ASCII)
_WHOLE = re.compile(r"\s*(0|-?[1-9]\d{0,8})(\.0)?\s*", re.ASCII)
_BETWEEN_LETTERS = re.compile(r"""[\s,，、;；'"\[\]]+""")
_HAN = re.compile("[\u4e00-\u9fff]")
_TOKEN = re.compile(r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+")
_MEASURES = ("score", "similarity", "relatedness", "rating", "分数")
_TRANSLATIONS = ("translation", "tgt", "ref", "译文")


@dataclass(frozen=True)
class KindGuess:
    # `kind`, its options and `metrics`, as a task has them in contest.yaml.
    settings: dict[str, Any]
    # What was seen in the key, and what the rules may ask for instead.
    why: Message


def chosen(answers: Sequence[Any], offers: Sequence[Any]) -> KindGuess | None:
    """None if the answers do not name the options. Each of `offers` is a list or an object."""
    offers = [listed(offer) for offer in offers]
    if not all(isinstance(offer, list | dict) and len(offer) > 1 for offer in offers):
        return None
    if any(isinstance(entry, list | dict) for offer in offers for entry in offer):
        return None
    keys = [list(o) if isinstance(o, dict) else list(ascii_uppercase[: len(o)]) for o in offers]
    written = [_BETWEEN_LETTERS.sub("", as_text(answer)).upper() for answer in answers]
    are_letters = all(len(key) == 1 for own in keys for key in own)
    pairs = zip(written, keys, strict=True)
    if are_letters and all(set(w) <= set(map(str.upper, own)) for w, own in pairs):
        kind = "multiple_choice" if max(map(len, written)) > 1 else "single_choice"
        return KindGuess({"kind": kind, "metrics": ["acc"]}, say("guess.kind-letters"))
    if all(as_text(a) in map(as_text, o) for a, o in zip(answers, offers, strict=True)):
        return KindGuess({"kind": "label", "metrics": ["acc"]}, say("guess.kind-option-texts"))
    places = [answer if isinstance(answer, list) else [answer] for answer in answers]
    if are_letters and all(_WHOLE.fullmatch(as_text(p)) for own in places for p in own):
        first = 0 if any(float(p) == 0 for own in places for p in own) else 1
        kind = "multiple_choice" if max(map(len, places)) > 1 else "single_choice"
        settings = {"kind": kind, "index_from": first, "metrics": ["acc"]}
        return KindGuess(settings, say("guess.kind-positions", first=first))
    return None


def plain(field: str, answers: Sequence[Any], sources: Sequence[str]) -> KindGuess:
    """For answers that are each one number or text. `sources` has each one's longest input."""
    texts = [as_text(answer).strip() for answer in answers]
    distinct = {text.lower(): answer for text, answer in zip(texts, answers, strict=True)}
    are_numbers = all(map(_NUMBER.fullmatch, texts))
    are_whole = all(map(_WHOLE.fullmatch, texts))
    if are_numbers and (names.has_word(field, _MEASURES) or not are_whole):
        if not names.has_word(field, ("answer", "答案")):
            return KindGuess({"kind": "number", "metrics": ["spearman"]}, say("guess.kind-scores"))
    elif _are_labels(field, texts):
        labels = [int(float(t)) for t in {*texts}] if are_whole else distinct.values()
        labels = sorted({*labels}, key=int if are_whole else as_text)
        settings = {"kind": "label", "labels": labels, "metrics": ["acc"]}
        return KindGuess(settings, say("guess.kind-labels", count=len(labels)))
    if are_numbers:
        return KindGuess({"kind": "number", "metrics": ["within"]}, say("guess.kind-numbers"))
    return prose(field, texts, sources)


def prose(field: str, texts: Sequence[str], sources: Sequence[str]) -> KindGuess:
    sample = list(zip(texts, sources, strict=True))[:500]
    han = sum(bool(_HAN.search(text)) for text, _ in sample) / len(sample)
    source_han = sum(bool(_HAN.search(source)) for _, source in sample) / len(sample)
    if sum(fuzz.ratio(*pair) for pair in sample) > 80 * len(sample):
        return KindGuess({"kind": "text", "metrics": ["em"]}, say("guess.kind-corrections"))
    if abs(han - source_han) > 0.5 or names.has_word(field, _TRANSLATIONS):
        metrics = {"bleu": {"tokenizer": "zh"} if han > 0.5 else {}, "chrf": {"weight": 0}}
        return KindGuess({"kind": "text", "metrics": metrics}, say("guess.kind-translations"))
    if sum(len(_TOKEN.findall(text)) for text, _ in sample) <= _LONGEST_EXACT * len(sample):
        return KindGuess({"kind": "text", "metrics": ["em"]}, say("guess.kind-short-texts"))
    rouge = {"rouge_l": {"tokens": "characters" if han > 0.5 else "words"}}
    return KindGuess({"kind": "text", "metrics": rouge}, say("guess.kind-long-texts"))


def _are_labels(field: str, texts: Sequence[str]) -> bool:
    """A field that is called a label may have many, and the key few of each."""
    count = len({text.lower() for text in texts})
    if count < 2 or max(map(len, texts)) > _LONGEST_LABEL:
        return False
    if names.has_word(field, names.LABELS):
        return count <= MOST_LABELS or count <= len(texts) / 3
    return count <= min(MOST_LABELS, len(texts) / 3)
