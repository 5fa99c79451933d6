"""What every metric declares and does. The defaults suit the mean of one number an item."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from evaluators.fields import Section
from evaluators.items import Answer, Item, Profile
from evaluators.kinds.kind import Kind
from evaluators.messages import Message
from evaluators.metrics.overlap import Overlap

Numbers = NDArray[np.float64]
Mask = NDArray[np.bool_]
# 1 where higher is better, and -1 where lower is.
Direction = Literal[1, -1]


class Scored(Protocol):
    """What a metric may know of its task. The kind is one of those that it fits."""

    @property
    def kind(self) -> Any: ...

    @property
    def labels(self) -> Sequence[str]: ...


class Metric(Section):
    """Its fields are its options, which contest.yaml sets."""

    name: ClassVar[str]
    label: ClassVar[Message]
    # One sentence for the rules. It may name an option in braces.
    about: ClassVar[Message]
    # Why an item has its `{value}`, and why an empty answer has, where the usual words will not do.
    reason: ClassVar[Message | None] = None
    empty_reason: ClassVar[Message] = Message("explaining.empty-value")
    kinds: ClassVar[tuple[type[Kind], ...]]
    # Raised whenever the same answers would get another score.
    version: ClassVar[int] = 1
    direction: ClassVar[Direction] = 1
    # What its value is multiplied by in a task's score: 100 for a share, 1 to keep its unit.
    scale: ClassVar[float] = 100
    # True of a `ModelMetric`, which is scored in the slow lane.
    needs_model: ClassVar[bool] = False
    # Its options stand at the top of contest.yaml, for every task, and not under one.
    contest_wide: ClassVar[bool] = False
    # Whether it asks for one right answer, so that wrong ones can be compared and counted.
    exact: ClassVar[bool] = False
    # How many numbers `row` gives.
    columns: ClassVar[int] = 1
    # Metrics of one group share their rows, which are stored under its name.
    group: ClassVar[str | None] = None
    # In the organisers' spreadsheets, where that is not its name.
    heading: ClassVar[str | None] = None

    def described(self) -> Message:
        return self.about.given(**dict(self))

    def row(self, task: Scored, item: Item, answer: Answer, profile: Profile) -> Any:
        """A number or a few for one item. A missing answer is the empty text."""
        raise NotImplementedError

    def measure(
        self, task: Scored, items: Sequence[Item], answers: Sequence[Answer], profile: Profile
    ) -> Numbers:
        """One row an item."""
        rows = [self.row(task, *pair, profile) for pair in zip(items, answers, strict=True)]
        return np.array(rows, dtype=np.float64).reshape(-1, self.columns)

    def value(self, sums: Numbers, count: Numbers) -> Numbers:
        """From the rows' sums, along the last axis. Other axes are kept: they hold resamples."""
        return ratio(sums[..., 0], count)

    def part(self, value: Numbers, profile: Profile) -> Numbers:
        """The value as it enters the task's score."""
        return value

    def item_scores(self, rows: Numbers) -> Numbers:
        """How well each item was answered, from 0 to 1. Where lower is better, 0 is perfect."""
        return np.clip(rows[:, 0], 0, 1) if self.direction > 0 else 1 / (1 + np.abs(rows[:, 0]))

    def explain(
        self, task: Scored, item: Item, answer: Answer, value: float, profile: Profile
    ) -> Message | None:
        """Why this item alone has this value."""
        return self.reason and self.reason.given(value=value)

    def compared(self, read: str, profile: Profile) -> str:
        """What the kind read, in the form that this metric compares."""
        return read

    def overlap(self, item: Item, answer: Answer) -> Overlap | None:
        """The parts of the answer and the reference to show as shared."""
        return None

    def unread(self, rows: Numbers) -> Mask | None:
        """The answers that say nothing, if the rows show it; that spares reading them again."""
        return None

    def label_columns(self, rows: Numbers) -> tuple[Numbers, Numbers] | None:
        """For a confusion matrix: which of `task.labels` is right, and which was read."""
        return None


def ratio(top: Numbers, bottom: Numbers) -> Numbers:
    """0 where the ratio is undefined."""
    defined = bottom != 0
    return np.where(defined, top / np.where(defined, bottom, 1), 0.0)
