"""Answers that have parts: lists, and texts with separators."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from evaluators.contest.importers.guessing.answers import MOST_LABELS, KindGuess
from evaluators.items import as_text
from evaluators.messages import say

_TAG = re.compile(r"O|[BI][-_].+")
_END = re.compile(r" ?(\[[A-Z]+\]|</?[a-z]+>)\Z")
_BETWEEN_TUPLES = re.compile(r" ?(\[[A-Z]+\]|<[a-z]+>|\n|[;；]) ?")
_BETWEEN_PARTS = re.compile(r" ?\| ?")
_HEADING = re.compile(r"[^\s:：]{1,10}[:：]")
_LONGEST_ENTRY = 30


def of_lists(answers: Sequence[Any], sources: Sequence[str]) -> KindGuess:
    """For answers among which there are lists or objects."""
    entries = [entry for answer in answers if isinstance(answer, list) for entry in answer]
    if not entries or not all(isinstance(answer, list) for answer in answers):
        return _any_json()
    if not any(isinstance(entry, list | dict) for entry in entries):
        return _flat(answers, [as_text(entry) for entry in entries], sources)
    values = [v for e in entries for v in (e.values() if isinstance(e, dict) else _or_alone(e))]
    if not values or any(isinstance(value, dict) for value in values):
        return _any_json()
    if all(isinstance(e, dict) and e.keys() == entries[0].keys() for e in entries):
        return _tuples(list(entries[0]))
    if all(isinstance(e, list) and len(e) == len(entries[0]) for e in entries):
        return _tuples(_numbered("part", len(entries[0])))
    return _any_json()


def of_delimited(texts: Sequence[str]) -> KindGuess | None:
    return _delimited_tuples(texts) or _delimited_set(texts)


def _flat(answers: Sequence[list[Any]], entries: list[str], sources: Sequence[str]) -> KindGuess:
    lengths = set(map(len, answers))
    if len(lengths) == 1 and (count := min(lengths)) > 1 and {*entries} <= {"0", "1"}:
        labels = _numbered("label", count)
        settings = {"kind": "set", "labels": labels, "indicators": True, "metrics": ["f1"]}
        return KindGuess(settings, say("guess.kind-indicators", count=count))
    if all(map(_TAG.fullmatch, entries)):
        if any(len(tags) != len(text) for tags, text in zip(answers, sources, strict=True)):
            return _any_json()
        types = sorted({tag[2:] for tag in entries} - {""})
        settings = {"kind": "entities", "entity_types": types, "metrics": ["entity_f1"]}
        return KindGuess(settings, say("guess.kind-tags"))
    known = {as_text(entry): entry for answer in answers for entry in answer}
    are_labels = len(known) <= min(MOST_LABELS, len(entries) / 3)
    labelled = {"labels": [known[name] for name in sorted(known)]} if are_labels else {}
    return KindGuess({"kind": "set", **labelled, "metrics": ["f1"]}, say("guess.kind-sets"))


def _delimited_tuples(texts: Sequence[str]) -> KindGuess | None:
    if not all("|" in text for text in texts):
        return None
    ends = {found[0] if (found := _END.search(text)) else "" for text in texts}
    end = min(ends) if len(ends) == 1 else ""
    texts = [text.removesuffix(end) for text in texts]
    marks = Counter(mark[0] for text in texts for mark in _BETWEEN_TUPLES.finditer(text))
    for separator in [*(mark for mark, _ in marks.most_common(3)), ""]:
        pieces = [p for t in texts for p in (t.split(separator.strip(" ")) if separator else [t])]
        if len(counts := {piece.count("|") for piece in pieces}) == 1:
            between = _BETWEEN_PARTS.findall(texts[0])[0]
            marked = {"separator": separator, "part_separator": between, "end": end}
            parts = _numbered("part", min(counts) + 1)
            return _tuples(parts, **{name: mark for name, mark in marked.items() if mark})
    return None


def _delimited_set(texts: Sequence[str]) -> KindGuess | None:
    """Short entries that recur from item to item, which the clauses of a sentence do not."""
    # A heading, as in `Topics: a; b`, would become part of the first entry.
    if all(map(_HEADING.match, texts)):
        return None
    for separator in ";；|,，、":
        entries = [e.strip() for text in texts for e in text.split(separator)]
        # Some also stand alone or with others, unlike the halves of a label that has a comma.
        recombine = len({*entries}) <= len({*texts}) and len({*entries}) <= len(entries) / 3
        if len(entries) > len(texts) and recombine and max(map(len, entries)) <= _LONGEST_ENTRY:
            settings = {"kind": "set", "separator": separator, "metrics": ["f1"]}
            return KindGuess(settings, say("guess.kind-sets"))
    return None


def _tuples(parts: list[str], **marks: str) -> KindGuess:
    settings = {"kind": "tuples", "parts": parts, **marks, "metrics": ["f1"]}
    return KindGuess(settings, say("guess.kind-tuples", count=len(parts)))


def _any_json() -> KindGuess:
    return KindGuess({"kind": "json", "metrics": ["acc"]}, say("guess.kind-json"))


def _numbered(word: str, count: int) -> list[str]:
    return [f"{word}{number}" for number in range(1, count + 1)]


def _or_alone(entry: Any) -> list[Any]:
    return entry if isinstance(entry, list) else [entry]
