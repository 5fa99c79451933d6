"""Marks that the organiser imports from people or a model."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import numpy as np
from pydantic import Field

from evaluators.findings import Finding, finding
from evaluators.items import Answer, Item, Profile
from evaluators.kinds.kind import Kind
from evaluators.messages import Message, inline, say
from evaluators.metrics.marks_file import (
    Marked,
    StoredMarks,
    answer_digest,
    is_empty,
    marks_path,
    read_marks,
    submission_digest,
)
from evaluators.metrics.metric import Direction, Mask, Metric, Numbers, Scored

By = Literal["item", "submission"]

# Of the sheet that markers fill in, where a column for each metric's key follows them.
SHEET_COLUMNS = (
    *("task", "team", "submission", "id", "digest"),
    *("question", "reference", "answer", "scale"),
)


class Marks(Metric):
    """An item's row is its mark, and 1 if that is only the worst mark standing in for one."""

    name = "marks"
    label = inline("Marks", "评审分")
    about = say("marks.about-item", top=100, worst=0, better=say("marks.higher"))
    kinds = (Kind,)
    needs_key = by_profile = False
    columns = 2

    by: By = "item"
    """`item` gives each answer a mark. `submission` gives one mark to all of a submission's answers
    to the task."""
    better: Literal["higher", "lower"] = "higher"
    """Which end of the scale is good. With `lower`, 0 is the best mark."""
    out_of: float | None = Field(default=None, gt=0)
    """A mark is a number from 0 to this, which is 100 if you leave it out."""

    @property
    def top(self) -> float:
        return self.out_of or 100

    @property
    def worst(self) -> float:
        return 0 if self.better == "higher" else self.top

    @property
    def direction(self) -> Direction:
        return 1 if self.better == "higher" else -1

    @property
    def scale(self) -> float:
        return 100 / self.top

    @property
    def by_item(self) -> bool:
        return self.by == "item"

    @property
    def out_of_100(self) -> bool:
        return self.better == "higher"

    @property
    def has_part_marks(self) -> bool:
        return True

    @property
    def rows_name(self) -> str:
        """Two with the same options still have marks of their own."""
        return f"{self.name}-{self.key}"

    def described(self) -> Message:
        better = say(f"marks.{self.better}")
        return say(f"marks.about-{self.by}", top=self.top, worst=self.worst, better=better)

    def scale_text(self) -> Message:
        return say("marks.scale", key=self.key, top=self.top, better=say(f"marks.{self.better}"))

    def attachments(self, task: str) -> Mapping[str, bool]:
        return {marks_path(task): False}

    def stored(self, task: str) -> Mapping[Marked, float]:
        return self._file(task).get(self.key, {})

    def warnings(self, task: Scored) -> list[Finding]:
        path, found = marks_path(task.name), []
        if self.key.lower() in SHEET_COLUMNS:
            found.append(finding("error", "marks.taken-key", "contest.yaml", key=self.key))
        if count := sum(not 0 <= mark <= self.top for mark in self.stored(task.name).values()):
            values = {"key": self.key, "top": self.top, "count": count}
            found.append(finding("error", "marks.stored-out-of-range", path, None, **values))
        by_item = {metric.key: metric.by_item for metric in marks_among(task.metrics)}
        unused = [
            key
            for key, marks in self._file(task.name).items()
            if all(bool(item_id) != by_item.get(key) for item_id, _ in marks)
        ]
        if unused:
            found.append(finding("warning", "marks.unused-marks", path, keys=unused))
        return found

    def measure(
        self, task: Scored, items: Sequence[Item], answers: Sequence[Answer], profile: Profile
    ) -> Numbers:
        stored, pairs = self.stored(task.name), zip((i.id for i in items), answers, strict=True)
        if self.by_item:
            marks = [self._item_mark(stored, task.name, *pair) for pair in pairs]
        else:
            digest = submission_digest(task.name, pairs)
            marks = [stored.get(("", digest)) if digest else self.worst] * len(items)
        rows = [(self.worst, 1) if mark is None else (mark, 0) for mark in marks]
        return np.array(rows, dtype=np.float64).reshape(-1, self.columns)

    def unmarked(self, rows: Numbers) -> Mask:
        return rows[:, 1] > 0

    def item_scores(self, rows: Numbers) -> Numbers:
        return np.asarray(np.abs(rows[:, 0] - self.worst) / self.top)

    def item_formula(self, value: str) -> str:
        share = f"{value} / {self.top:g}"
        return share if self.better == "higher" else f"1 − {share}"

    def explain(
        self, task: Scored, item: Item, answer: Answer, value: float, profile: Profile
    ) -> Message:
        if not self.by_item:
            return say("marks.for-submission", metric=self.title)
        if self._item_mark(self.stored(task.name), task.name, item.id, answer) is None:
            return say("marks.awaited", metric=self.title, value=value)
        return say("marks.given", metric=self.title, value=value, top=self.top)

    def _item_mark(
        self, stored: Mapping[Marked, float], task: str, item_id: str, answer: Answer
    ) -> float | None:
        if is_empty(answer):
            return self.worst
        return stored.get((item_id, answer_digest(task, item_id, answer)))

    def _file(self, task: str) -> StoredMarks:
        return read_marks(self.files.get(marks_path(task), b""), marks_path(task))


def marks_among(metrics: Iterable[Metric]) -> list[Marks]:
    return [metric for metric in metrics if isinstance(metric, Marks)]
