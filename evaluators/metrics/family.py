"""What every metric family provides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evaluators.contest.contest import Task
from evaluators.contest.task_spec import MetricName
from evaluators.items import Item, Profile

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Family:
    """Metrics that share their per-item numbers."""

    name: str
    # From each item's answer to an array with one row an item. None where a model is needed.
    measure: Callable[[Task, Sequence[Item], Sequence[str], Profile], Numbers] | None
    # From the rows' sums, along the last axis, and the number of rows to each metric's value.
    # Leading axes are kept, so that many resamples are totalled at once.
    totals: Callable[[Numbers, Numbers], dict[MetricName, Numbers]]
    # From rows to how well each item was answered, from 0 to 1.
    marks: Callable[[Numbers], Numbers]


def ratio(top: Numbers, bottom: Numbers) -> Numbers:
    """0 where the ratio is undefined."""
    defined = bottom != 0
    return np.where(defined, top / np.where(defined, bottom, 1), 0.0)


def mean_family(
    metric: MetricName,
    item_value: Callable[[Task, Item, str, Profile], float] | None,
    mark: Callable[[Numbers], Numbers] = np.asarray,
) -> Family:
    """A metric that is the mean of one number an item."""

    def measure(
        task: Task, items: Sequence[Item], answers: Sequence[str], profile: Profile
    ) -> Numbers:
        assert item_value is not None
        pairs = zip(items, answers, strict=True)
        values = [item_value(task, item, answer, profile) for item, answer in pairs]
        return np.array(values, dtype=np.float64).reshape(-1, 1)

    return Family(
        name=metric,
        measure=measure if item_value else None,
        totals=lambda sums, count: {metric: ratio(sums[..., 0], count)},
        marks=lambda rows: np.clip(mark(rows[:, 0]), 0, 1),
    )
