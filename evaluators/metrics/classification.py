"""Accuracy, weighted and macro F1, and the Matthews correlation.

An item's row holds three indicators for each label: it is the gold one, it was predicted, both.
An unread answer predicts no label.
"""

from collections.abc import Sequence

import numpy as np

from evaluators.contest.contest import Task
from evaluators.contest.task_spec import MetricName
from evaluators.extraction.labels import first_occurring, stated_label
from evaluators.items import Item, Profile
from evaluators.metrics.family import Family, Numbers, ratio


def read_label(item: Item, answer: str, profile: Profile) -> str | None:
    if profile == "official":
        return first_occurring(answer, item.choices)
    if answer in item.choices:
        return answer
    return stated_label(answer, item.choices, item.option_texts())


def gold_predicted_hit(rows: Numbers) -> list[Numbers]:
    """The three blocks of rows or sums; each has one column for each of `task.labels`."""
    return np.split(rows, 3, axis=-1)


def _measure(
    task: Task, items: Sequence[Item], answers: Sequence[str], profile: Profile
) -> Numbers:
    columns: dict[str | None, int] = {label: index for index, label in enumerate(task.labels)}
    read = (read_label(item, text, profile) for item, text in zip(items, answers, strict=True))
    indexes = np.arange(len(columns))
    gold = np.array([columns[item.reference] for item in items])[:, None] == indexes
    predicted = np.array([columns.get(label, -1) for label in read])[:, None] == indexes
    return np.hstack([gold, predicted, gold & predicted]).astype(np.float64)


def _totals(sums: Numbers, count: Numbers) -> dict[MetricName, Numbers]:
    gold, predicted, hits = gold_predicted_hit(sums)
    f1 = ratio(2 * hits, gold + predicted)
    return {
        "acc": ratio(hits.sum(-1), count),
        "weighted_f1": ratio((f1 * gold).sum(-1), count),
        "macro_f1": ratio(f1.sum(-1), (gold > 0).sum(-1)),
        "mcc": _mcc(gold, predicted, hits.sum(-1), count),
    }


def _mcc(gold: Numbers, predicted: Numbers, right: Numbers, count: Numbers) -> Numbers:
    unread = count - predicted.sum(-1)
    covariance = right * count - (gold * predicted).sum(-1)
    gold_variance = count**2 - (gold**2).sum(-1)
    predicted_variance = count**2 - (predicted**2).sum(-1) - unread**2
    return ratio(covariance, np.sqrt(gold_variance * predicted_variance))


CLASSIFICATION = Family(
    "labels", _measure, _totals, marks=lambda rows: gold_predicted_hit(rows)[2].sum(-1)
)
