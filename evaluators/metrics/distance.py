"""How far a number is from its nearest reference: on average, or within a tolerance."""

from collections.abc import Sequence
from itertools import zip_longest

import numpy as np
from pydantic import Field

from evaluators.findings import Finding
from evaluators.items import Answer, Item, Profile
from evaluators.kinds.number import Number
from evaluators.messages import Message, inline, joined, say
from evaluators.metrics.key_warnings import about_key
from evaluators.metrics.metric import Metric, Numbers, Scored


class MeanAbsoluteError(Metric):
    name = "mae"
    label = inline("Mean absolute error", "平均绝对误差")
    about = inline(
        "The mean distance from the reference. A missing number counts as an error of "
        "{worst_error:,.15g}, and no error counts as more than that.",
        "与标准答案之差的绝对值的平均。未给出数值时误差按 {worst_error:,.15g} 计，"
        "任何答案的误差至多按此计。",
    )
    kinds = (Number,)
    direction = -1
    scale = 1

    # It is a setting, since a figure taken from the key would tell of items on the other board.
    worst_error: float = Field(default=1e9, gt=0, le=1e100)
    """The error of a missing number, and the most that any answer's error counts as."""

    def warnings(self, task: Scored) -> list[Finding]:
        key = [item.answer for item in task.items if item.answer is not None]
        if not key or np.ptp(np.array(key, dtype=np.float64)) <= self.worst_error:
            return []
        return about_key("warning", "answers.small-worst-error", self, task)

    def measure(
        self, task: Scored, items: Sequence[Item], answers: Sequence[Answer], profile: Profile
    ) -> Numbers:
        errors = _errors(task.kind.numbers(answers, profile), _references(items))
        return np.asarray(np.fmin.reduce(errors, -1, keepdims=True, initial=self.worst_error))

    def explain(
        self, task: Scored, item: Item, answer: Answer, value: float, profile: Profile
    ) -> Message:
        return say("explaining.value-lower", metric=self.title, value=value)


class Within(Metric):
    name = "within"
    label = inline("Accuracy within a tolerance", "容差内准确率")
    about = inline(
        "The share of numbers that equal the reference.", "与标准答案相等的答案所占比例。"
    )
    kinds = (Number,)
    exact = True

    tolerance: float = Field(default=0.0, ge=0)
    """How far an answer may be from the reference."""
    relative_tolerance: float = Field(default=0.0, ge=0)
    """A further allowance, as a share of the reference. It is added to `tolerance`, as in
    `numpy.isclose`."""

    def described(self) -> Message:
        key = "about-relative-tolerance" if self.relative_tolerance else "about-tolerance"
        allowed = say(f"answers.{key}", tolerance=self.tolerance, relative=self.relative_tolerance)
        return (
            joined(self.about, allowed) if self.tolerance or self.relative_tolerance else self.about
        )

    def measure(
        self, task: Scored, items: Sequence[Item], answers: Sequence[Answer], profile: Profile
    ) -> Numbers:
        gold = _references(items)
        errors = _errors(task.kind.numbers(answers, profile), gold)
        is_near = errors <= self.tolerance + self.relative_tolerance * np.abs(gold)
        return np.asarray(is_near.any(-1, keepdims=True), dtype=np.float64)

    def explain(
        self, task: Scored, item: Item, answer: Answer, value: float, profile: Profile
    ) -> Message | None:
        if task.kind.number(answer, profile) is None:
            return None
        most = self.tolerance + self.relative_tolerance * abs(item.reference)
        return say("answers.within" if value else "answers.not-within", most=most)


def _references(items: Sequence[Item]) -> Numbers:
    """A column for each reference, with NaN for an item that has fewer."""
    others = [item.other_answers for item in items]
    columns = zip_longest(*others) if any(others) else ()
    return np.array([[item.answer for item in items], *columns], dtype=np.float64).T


def _errors(given: Numbers, gold: Numbers) -> Numbers:
    """NaN where either number is missing."""
    with np.errstate(over="ignore"):
        return np.asarray(np.abs(given[:, None] - gold))
