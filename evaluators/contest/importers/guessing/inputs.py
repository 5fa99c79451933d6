"""The fields that entrants may see. A field is withheld unless there is reason to show it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from evaluators.contest.importers.guessing import names
from evaluators.contest.importers.guessing.tables import Table
from evaluators.items import as_text

_MOST_LABELS = 30
# With fewer records, a field may agree with the answers by chance.
_FEWEST = 8
_NEARLY_ALL = 0.9
_CUE = r"(?:answer|label|答案|故选|选择?)\s*(?:is|是|为)?\s*[:：]?\s*[(（\"“]?"


@dataclass
class Inputs:
    shown: list[str] = field(default_factory=list)
    # Taken for their length, failing a name.
    unnamed: list[str] = field(default_factory=list)
    # Named like an input, but the data says that they hold or determine the answer.
    telling: list[str] = field(default_factory=list)
    # Shown, although the answer is a piece of them.
    holding: list[str] = field(default_factory=list)


def guess_inputs(table: Table, answers: Sequence[Any], taken: Collection[str]) -> Inputs:
    """`answers` has one for each row, and `taken` the fields that have another role."""
    inputs = Inputs()
    free = [name for name in table.fields if name not in taken]
    named = [name for name in free if names.is_input(table.spelt[name])]
    if all(names.has_word(name, names.INSTRUCTIONS) for name in named):
        # The items must differ in something, so failing a name it is the longest text.
        rest = [n for n in free if not names.has_word(table.spelt[n], names.TELLING)]
        if not any(len(set(_texts(table.column(n)))) > len(table.rows) / 2 for n in named):
            inputs.unnamed = sorted(rest, key=lambda n: sum(map(len, _texts(table.column(n)))))[-1:]
    named += inputs.unnamed
    right = [_text_of(answer) for answer in answers]
    for name in dict.fromkeys(named):
        texts = _texts(table.column(name))
        holds = _share([len(a) > 1 and a in text for text, a in zip(texts, right, strict=True)])
        is_passage = names.has_word(table.spelt[name], names.PASSAGES)
        is_open = len(set(right)) > min(_MOST_LABELS, len(right) / 2)
        # A passage may rightly hold the answer, which a title or a prompt may not.
        is_needless = is_open and holds >= _NEARLY_ALL and not is_passage and len(named) > 1
        tells = determines(texts, right) or _states(texts, right, is_open=is_open)
        if is_needless or tells or is_annotated(table.column(name)):
            inputs.telling.append(name)
        else:
            inputs.shown.append(name)
            inputs.holding += [name] if is_open and holds >= _NEARLY_ALL else []
    return inputs


def determines(values: Sequence[str], answers: Sequence[Any]) -> bool:
    """Whether a few values, each of many records, tell the answer much better than chance."""
    right = list(map(_text_of, answers))
    groups: dict[str, Counter[str]] = {}
    for value, answer in zip(values, right, strict=True):
        groups.setdefault(value, Counter())[answer] += 1
    if len(right) < _FEWEST or len(groups) > min(_MOST_LABELS, len(right) / 4):
        return False
    missed = len(right) - sum(max(counts.values()) for counts in groups.values())
    missed_by_chance = len(right) - max(Counter(right).values())
    return missed < (1 - _NEARLY_ALL) * missed_by_chance


def is_annotated(value: Any) -> bool:
    """Whether an object within it has a field that may be an answer, as `{text, label}` has."""
    if isinstance(value, dict):
        is_named = any(names.has_word(str(name), names.TELLING) for name in value)
        return is_named or is_annotated(list(value.values()))
    return isinstance(value, list) and any(map(is_annotated, value))


def is_sorted(answers: Sequence[Any]) -> bool:
    """Whether equal answers stand together, so that an item's place tells its answer."""
    right = list(map(_text_of, answers))
    runs = 1 + sum(before != after for before, after in pairwise(right))
    return 1 < runs == len(set(right)) <= len(right) / _FEWEST


def _states(texts: Sequence[str], right: Sequence[str], *, is_open: bool) -> bool:
    """As a training prompt does, which ends in its answer, or a text that names its label."""
    pairs = [(text.strip(), answer) for text, answer in zip(texts, right, strict=True) if answer]
    if len(set(right)) < 2:
        return False
    if _share([text.rstrip("。.").endswith(a.rstrip("。.")) for text, a in pairs]) > 0.98:
        return True
    if _share([a in text and _is_cued(text, a) for text, a in pairs]) > 0.5:
        return True
    if is_open:
        return False
    labels = {answer for _, answer in pairs}
    alone = [a in t and not any(o in t and o not in a for o in labels) for t, a in pairs]
    return _share(alone) >= _NEARLY_ALL


def _is_cued(text: str, answer: str) -> bool:
    return bool(re.search(rf"(?i:{_CUE}){re.escape(answer[:50])}(?![A-Za-z])", text))


def _share(marks: Sequence[bool]) -> float:
    return sum(marks) / max(len(marks), 1)


def _texts(values: Sequence[Any]) -> list[str]:
    return [
        as_text(value) if isinstance(value, list | dict) else _text_of(value) for value in values
    ]


def _text_of(value: Any) -> str:
    if isinstance(value, list) and len(value) == 1:
        return _text_of(value[0])
    if isinstance(value, list | dict):
        return as_text(value)
    return "" if value is None else str(value).strip()
