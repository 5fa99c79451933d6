"""The per-item numbers of one submission and task, from which every score derives."""

import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from evaluators.contest.contest import Task
from evaluators.items import Board, Profile
from evaluators.metrics.metric import Metric, Numbers

_MODEL_PREFIX = "model."
_FIGURE_PREFIX = "figure."


@dataclass(frozen=True)
class Measures:
    # By `array_name`. One row for each item of the task, in key order; unmeasured rows are zero.
    arrays: Mapping[str, Numbers]
    # For each model metric, the model and revision that computed it.
    models: Mapping[str, str] = field(default_factory=dict)
    # By `figure_name`, for metrics that store their values.
    figures: Mapping[str, float] = field(default_factory=dict)

    def rows(self, metric: Metric, profile: Profile) -> Numbers:
        return self.arrays[array_name(metric, profile)]

    def item_scores(self, task: Task, profile: Profile) -> Numbers:
        """How well each item was answered, from 0 to 1."""
        metrics = [m for m in task.ranking if m.by_item] or [m for m in task.metrics if m.by_item]
        counted = [group[-1] for group in counted_once(metrics)]
        scores = [metric.item_scores(self.rows(metric, profile)) for metric in counted]
        if not scores:
            return np.zeros(len(task.items))
        return np.asarray(np.average(scores, 0, [metric.weight or 1 for metric in counted]))

    # Its name in release 0.1.0.
    marks = item_scores

    def to_bytes(self) -> bytes:
        models = {_MODEL_PREFIX + metric: np.array(name) for metric, name in self.models.items()}
        figures = {_FIGURE_PREFIX + name: np.array(value) for name, value in self.figures.items()}
        buffer = io.BytesIO()
        np.savez_compressed(buffer, allow_pickle=False, **self.arrays, **models, **figures)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Measures":
        with np.load(io.BytesIO(stored), allow_pickle=False) as archive:
            arrays = dict(archive)

        def taken(prefix: str) -> dict[str, Any]:
            names = [name for name in arrays if name.startswith(prefix)]
            return {name.removeprefix(prefix): arrays.pop(name).item() for name in names}

        models, figures = taken(_MODEL_PREFIX), taken(_FIGURE_PREFIX)
        return cls(arrays, models, figures)


def array_name(metric: Metric, profile: Profile) -> str:
    """Model metrics read the answer as it stands, so both profiles share their numbers."""
    return metric.name if metric.needs_model else f"{profile}.{metric.rows_name}"


def figure_name(key: str, profile: Profile, board: Board) -> str:
    return f"{profile}.{board}.{key}"


def counted_once(metrics: Iterable[Metric]) -> list[list[Metric]]:
    """Metrics that share rows and score an item alike count once, as the last of their group."""
    groups: dict[tuple[str, str], list[Metric]] = {}
    for metric in metrics:
        shared = (metric.rows_name, metric.key if metric.value_options else "")
        groups.setdefault(shared, []).append(metric)
    return list(groups.values())
