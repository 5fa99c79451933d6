"""Accuracy, weighted and macro F1, and the Matthews correlation.

An item's row holds three indicators for each label: it is the gold one, it was predicted, both.
An unread answer predicts no label.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import repeat
from typing import Any, ClassVar

import numpy as np

from evaluators.formats.problems import shown
from evaluators.items import Answer, Item, Profile
from evaluators.kinds.chosen import Chosen
from evaluators.kinds.entries import Entries
from evaluators.kinds.json_value import JsonValue
from evaluators.kinds.kind import Kind
from evaluators.kinds.label import Label
from evaluators.messages import Message, inline, say
from evaluators.metrics.metric import Mask, Metric, Numbers, Scored, ratio


class _Classification(Metric):
    kinds: ClassVar[tuple[type[Kind], ...]] = (Label,)
    group = "labels"
    exact = True
    stand_in = Message("explaining.stand-in-label")

    def measure(
        self, task: Scored, items: Sequence[Item], answers: Sequence[Answer], profile: Profile
    ) -> Numbers:
        columns = {label: index for index, label in enumerate(task.labels)}
        read = list(task.kind.read_all(items, answers, profile))
        right = (
            r if r in i.other_answers else i.reference for i, r in zip(items, read, strict=True)
        )
        indexes = np.arange(len(columns))
        gold = np.array([columns[label] for label in right])[:, None] == indexes
        predicted = np.array([columns.get(label, -1) for label in read])[:, None] == indexes
        return np.hstack([gold, predicted, gold & predicted]).astype(np.float64)

    def item_scores(self, rows: Numbers) -> Numbers:
        return np.asarray(_blocks(rows)[2].sum(-1))

    def unread(self, rows: Numbers) -> Mask:
        return np.asarray(_blocks(rows)[1].sum(-1) == 0)

    def label_columns(self, rows: Numbers) -> tuple[Numbers, Numbers] | None:
        gold, predicted, _ = _blocks(rows)
        return (gold, predicted) if gold.shape[-1] > 1 else None


class Accuracy(_Classification):
    name, heading = "acc", "ACC"
    label = inline("Accuracy", "准确率")
    about = inline("The share of items answered right.", "答对的题目所占比例。")
    kinds = (Chosen, Entries, JsonValue)

    def measure(
        self, task: Scored, items: Sequence[Item], answers: Sequence[Answer], profile: Profile
    ) -> Numbers:
        kind = task.kind
        if isinstance(kind, Label):
            return super().measure(task, items, answers, profile)
        read = list(map(kind.members, items, answers, repeat(profile)))
        right = map(partial(_is_a_reference, kind.key_members), items, read)
        # Where answers are no labels, the row is as if there were one: the right set.
        is_read = np.array([members is not None for members in read], dtype=np.float64)
        return np.column_stack([np.ones(len(items)), is_read, np.fromiter(right, np.float64)])

    def explain(
        self, task: Scored, item: Item, answer: Answer, value: float, profile: Profile
    ) -> Message | None:
        if task.kind.explain(item, answer, profile):
            return None
        if (read := task.kind.read(item, answer, profile)) is None:
            return say("answers.unread")
        key = "explaining.label-right" if value else "explaining.label-wrong"
        return say(key, read=shown(read, 200), key=shown(item.answer_text, 200))

    def value(self, sums: Numbers, count: Numbers) -> Numbers:
        return ratio(_blocks(sums)[2].sum(-1), count)


class WeightedF1(_Classification):
    name, heading = "weighted_f1", "F1"
    label = inline("Weighted F1", "加权 F1")
    about = inline(
        "Each label's F1, weighted by how often the label occurs in the key.",
        "各标签的 F1，按其在标准答案中出现的次数加权平均。",
    )

    def value(self, sums: Numbers, count: Numbers) -> Numbers:
        gold, predicted, hits = _blocks(sums)
        return ratio((ratio(2 * hits, gold + predicted) * gold).sum(-1), count)


class MacroF1(_Classification):
    name, heading = "macro_f1", "macro-F1"
    label = inline("Macro F1", "宏平均 F1")
    about = inline("Each label's F1, averaged equally.", "各标签 F1 的简单平均。")

    def value(self, sums: Numbers, count: Numbers) -> Numbers:
        gold, predicted, hits = _blocks(sums)
        return ratio(ratio(2 * hits, gold + predicted).sum(-1), (gold > 0).sum(-1))


class Mcc(_Classification):
    name = "mcc"
    label = inline("MCC", "MCC")
    about = inline(
        "Matthews correlation: 1 is perfect, 0 is no better than guessing.",
        "马修斯相关系数：1 为全对，0 相当于随机猜测。",
    )

    def value(self, sums: Numbers, count: Numbers) -> Numbers:
        gold, predicted, hits = _blocks(sums)
        unread = count - predicted.sum(-1)
        covariance = hits.sum(-1) * count - (gold * predicted).sum(-1)
        gold_variance = count**2 - (gold**2).sum(-1)
        predicted_variance = count**2 - (predicted**2).sum(-1) - unread**2
        return ratio(covariance, np.sqrt(gold_variance * predicted_variance))

    def part(self, value: Numbers, profile: Profile) -> Numbers:
        """Floored, so that answering never loses to skipping."""
        return np.maximum(value, 0) if profile == "corrected" else value

    def part_formula(self, value: str, profile: Profile) -> str:
        return f"max({value}, 0)" if profile == "corrected" else value


def _is_a_reference(read: Callable[[Answer], Any], item: Item, members: Any) -> bool:
    if members is None:
        return False
    if item.other_answers:
        return set(members) in map(set, map(read, item.references))
    return set(members) == set(read(item.answer))


def _blocks(rows: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    size = rows.shape[-1] // 3
    return rows[..., :size], rows[..., size : 2 * size], rows[..., 2 * size :]
