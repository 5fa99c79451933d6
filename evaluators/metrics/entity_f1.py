"""Micro F1 over named entities. An item's row is its hits, false alarms and misses."""

from collections.abc import Sequence

import numpy as np

from evaluators.contest.contest import Task
from evaluators.extraction.entities import official_spans, stated_entities, tagged_spans
from evaluators.items import Item, Profile
from evaluators.metrics.family import Family, Numbers, ratio


def _counts(task: Task, item: Item, answer: str, profile: Profile) -> tuple[int, int, int]:
    gold = tagged_spans(item.tags)
    if profile == "official":
        predicted = set(official_spans(answer, item.text))
        hits = len(predicted.intersection(gold))
        return hits, len(predicted) - hits, len(gold) - hits
    named = stated_entities(answer, task.spec.entity_types, item.text)
    gold_pairs = [(item.text[start:end], kind) for start, end, kind in gold]
    hits = sum(pair in named for pair in gold_pairs)
    return hits, len(named.difference(gold_pairs)), len(gold) - hits


def _measure(
    task: Task, items: Sequence[Item], answers: Sequence[str], profile: Profile
) -> Numbers:
    rows = [_counts(task, item, text, profile) for item, text in zip(items, answers, strict=True)]
    return np.array(rows, dtype=np.float64).reshape(-1, 3)


def _f1(sums: Numbers) -> Numbers:
    hits = sums[..., 0]
    return ratio(2 * hits, hits + sums.sum(-1))


ENTITY_F1 = Family(
    "entities",
    _measure,
    totals=lambda sums, count: {"entity_f1": _f1(sums)},
    # Naming nothing where there is nothing to name is a right answer.
    marks=lambda rows: np.where(rows.any(-1), _f1(rows), 1.0),
)
