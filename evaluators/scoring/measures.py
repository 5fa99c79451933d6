"""The per-item numbers of one submission and task, from which every score derives."""

import io
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from evaluators.contest.contest import Task
from evaluators.items import Profile
from evaluators.metrics.metric import Metric, Numbers

_MODEL_PREFIX = "model."
# NumPy parses headers with `ast`, which two threads at once can crash in Python 3.11.
_LOADING = threading.Lock()


@dataclass(frozen=True)
class Measures:
    # By `array_name`. One row for each item of the task, in key order; withdrawn rows are zero.
    arrays: Mapping[str, Numbers]
    # For each model metric, the model and revision that computed it.
    models: Mapping[str, str] = field(default_factory=dict)

    def rows(self, metric: Metric, profile: Profile) -> Numbers:
        return self.arrays[array_name(metric, profile)]

    def item_scores(self, task: Task, profile: Profile) -> Numbers:
        """How well each item was answered, from 0 to 1."""
        scores = [metric.item_scores(self.rows(metric, profile)) for metric in task.groups]
        return np.asarray(np.mean(scores, axis=0))

    # Its name in release 0.1.0.
    marks = item_scores

    def to_bytes(self) -> bytes:
        models = {_MODEL_PREFIX + metric: np.array(name) for metric, name in self.models.items()}
        buffer = io.BytesIO()
        np.savez_compressed(buffer, allow_pickle=False, **self.arrays, **models)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Measures":
        with _LOADING, np.load(io.BytesIO(stored), allow_pickle=False) as archive:
            arrays = dict(archive)
        models = {
            name.removeprefix(_MODEL_PREFIX): str(arrays.pop(name))
            for name in list(arrays)
            if name.startswith(_MODEL_PREFIX)
        }
        return cls(arrays, models)


def array_name(metric: Metric, profile: Profile) -> str:
    """Model metrics read the answer as it stands, so both profiles share their numbers."""
    return metric.name if metric.needs_model else f"{profile}.{metric.group or metric.name}"
