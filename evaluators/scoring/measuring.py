"""Scoring each item of a task once."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from evaluators.contest.contest import Task
from evaluators.contest.spec import ContestSpec
from evaluators.contest.task_spec import MODEL_METRICS, MetricName
from evaluators.mapped import Mapped
from evaluators.messages import Message
from evaluators.metrics.families import families_of
from evaluators.metrics.family import Numbers
from evaluators.metrics.neural.pace import usual_seconds
from evaluators.metrics.neural.scorer import ModelScorer, Progress, shared_scorer
from evaluators.scoring.measures import Measures, array_name

# Called with a task's name and its progress over all of its model metrics.
OnProgress = Callable[[str, Progress], None]


def measure_task(
    spec: ContestSpec,
    task: Task,
    answers: Mapping[str, str],
    scorer: ModelScorer | None = None,
    on_progress: OnProgress | None = None,
) -> Measures:
    """`answers` is by item id; a missing one is empty."""
    measures = measure_within(None, spec, task, answers, scorer, on_progress)
    assert measures is not None
    return measures


def measure_within(
    seconds: float | None,
    spec: ContestSpec,
    task: Task,
    answers: Mapping[str, str],
    scorer: ModelScorer | None = None,
    on_progress: OnProgress | None = None,
) -> Measures | None:
    """None if the models need longer. What they did is cached, so the next call goes on."""
    items = [item for item in task.items if not item.withdrawn]
    texts = Mapped(lambda item: answers.get(item.id, ""), items)
    arrays: dict[str, Numbers] = {}
    models: dict[str, str] = {}
    if task.spec.needs_model:
        scorer = scorer or shared_scorer()
        pairs = Mapped(lambda item: (item.reference, answers.get(item.id, "")), items)
        values = _model_values(spec, task, pairs, scorer, seconds, on_progress)
        if values is None:
            return None
        arrays = {metric: column.reshape(-1, 1) for metric, column in values.items()}
        models = {metric: scorer.identity(spec.model_of(metric)) for metric in values}
    for family in families_of(task.spec):
        for profile in spec.profiles:
            if family.measure:
                arrays[array_name(family, profile)] = family.measure(task, items, texts, profile)
    return Measures({name: _in_key_order(task, rows) for name, rows in arrays.items()}, models)


def _model_values(
    spec: ContestSpec,
    task: Task,
    pairs: Sequence[tuple[str, str]],
    scorer: ModelScorer,
    seconds: float | None,
    on_progress: OnProgress | None,
) -> dict[MetricName, Numbers] | None:
    metrics = [metric for metric in task.spec.metrics if metric in MODEL_METRICS]
    ends = None if seconds is None else time.monotonic() + seconds
    values: dict[MetricName, Numbers] = {}
    weights = {metric: usual_seconds(spec.model_of(metric), pairs) for metric in metrics}
    # Work that an earlier call did on the later metrics counts from the start.
    reached = {metric: scorer.outlook(spec.model_of(metric), pairs) for metric in metrics[1:]}

    def report(metric: MetricName, progress: Progress) -> None:
        reached[metric] = progress
        if on_progress:
            on_progress(task.name, _combined(reached, weights, progress.status))

    for metric in metrics:
        column = scorer.score(
            spec.model_of(metric),
            pairs,
            partial(report, metric),
            None if ends is None else max(0.0, ends - time.monotonic()),
        )
        if column is None:
            return None
        values[metric] = column
    return values


def _combined(
    reached: Mapping[MetricName, Progress],
    weights: Mapping[MetricName, float],
    status: Message | None,
) -> Progress:
    undone = sum(weight * (1 - reached[metric].fraction) for metric, weight in weights.items())
    fraction = 1 - undone / sum(weights.values()) if undone else 1.0
    left = None if status else sum(progress.seconds_left or 0 for progress in reached.values())
    return Progress(fraction, left, status)


def _in_key_order(task: Task, rows: Numbers) -> Numbers:
    if len(rows) == len(task.items):
        return rows
    whole = np.zeros((len(task.items), rows.shape[1]))
    whole[[not item.withdrawn for item in task.items]] = rows
    return whole
