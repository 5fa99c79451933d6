"""Scoring each item of a task once."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from evaluators.contest.contest import Task
from evaluators.contest.spec import ContestSpec
from evaluators.items import Answer
from evaluators.mapped import Mapped
from evaluators.messages import Message
from evaluators.metrics.metric import Numbers
from evaluators.metrics.neural.scorer import ModelScorer, Progress, shared_scorer
from evaluators.scoring.measures import Measures, array_name

# Called with a task's name and its progress over all of its model metrics.
OnProgress = Callable[[str, Progress], None]


def measure_task(
    spec: ContestSpec,
    task: Task,
    answers: Mapping[str, Answer],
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
    answers: Mapping[str, Answer],
    scorer: ModelScorer | None = None,
    on_progress: OnProgress | None = None,
) -> Measures | None:
    """None if the models need longer. What they did is cached, so the next call goes on."""
    items = [item for item in task.items if not item.withdrawn]
    given = Mapped(partial(task.answer, answers), items)
    arrays: dict[str, Numbers] | None = {}
    models = {}
    if task.model_metrics:
        scorer = scorer or shared_scorer()
        pairs = Mapped(lambda item: (item.reference, task.answer(answers, item)), items)
        arrays = _model_rows(task, pairs, scorer, seconds, on_progress)
        models = {metric.name: scorer.identity(metric.settings) for metric in task.model_metrics}
    if arrays is None:
        return None
    for metric in task.groups:
        for profile in () if metric.needs_model else spec.profiles:
            arrays[array_name(metric, profile)] = metric.measure(task, items, given, profile)
    return Measures({name: _in_key_order(task, rows) for name, rows in arrays.items()}, models)


def _model_rows(
    task: Task,
    pairs: Sequence[tuple[str, str]],
    scorer: ModelScorer,
    seconds: float | None,
    on_progress: OnProgress | None,
) -> dict[str, Numbers] | None:
    models = {metric.name: metric.settings for metric in task.model_metrics}
    ends = None if seconds is None else time.monotonic() + seconds
    values: dict[str, Numbers] = {}
    weights = {metric: model.usual_seconds(pairs) for metric, model in models.items()}
    # Work that an earlier call did on the later metrics counts from the start.
    reached = {metric: scorer.outlook(models[metric], pairs) for metric in list(models)[1:]}

    def report(metric: str, progress: Progress) -> None:
        reached[metric] = progress
        if on_progress:
            on_progress(task.name, _combined(reached, weights, progress.status))

    for metric, model in models.items():
        left = None if ends is None else max(0.0, ends - time.monotonic())
        column = scorer.score(model, pairs, partial(report, metric), left)
        if column is None:
            return None
        values[metric] = column.reshape(-1, 1)
    return values


def _combined(
    reached: Mapping[str, Progress], weights: Mapping[str, float], status: Message | None
) -> Progress:
    undone = sum(weight * (1 - reached[metric].fraction) for metric, weight in weights.items())
    fraction = 1 - undone / sum(weights.values()) if undone else 1.0
    left = None if status else sum(progress.seconds_left or 0 for progress in reached.values())
    return Progress(fraction, left, status)


def _in_key_order(task: Task, rows: Numbers) -> Numbers:
    whole = np.zeros((len(task.items), rows.shape[1]))
    whole[[not item.withdrawn for item in task.items]] = rows
    return whole
