"""Scoring each item of a task once."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import get_args

import numpy as np

from evaluators.contest.contest import Task
from evaluators.contest.key_records import public_item
from evaluators.contest.spec import ContestSpec
from evaluators.items import Answer, Board, Item, Profile
from evaluators.mapped import Mapped
from evaluators.messages import Message
from evaluators.metrics.metric import Mask, Metric, Numbers
from evaluators.metrics.neural.scorer import ModelScorer, Progress, shared_scorer
from evaluators.scoring.measures import Measures, array_name, figure_name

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
    items, answer_to = task.measured, partial(task.answer, answers)
    given: Sequence[Answer] = Mapped(answer_to, items)
    if isinstance(answers, dict) and task.kind.takes_json:
        given = [answers.get(item.id, "") for item in items]  # They are held already.
    arrays: dict[str, Numbers] | None = {}
    models = {}
    if task.model_metrics:
        scorer = scorer or shared_scorer()
        pairs = Mapped(lambda item: (item.reference, task.answer(answers, item)), items)
        arrays = _model_rows(task, pairs, scorer, seconds, on_progress)
        models = {metric.name: scorer.identity(metric.settings) for metric in task.model_metrics}
    if arrays is None:
        return None
    figures: dict[str, float] = {}
    asked = [item for item in task.items if not item.withdrawn]
    for metric in (metric for metric in task.groups if not metric.needs_model):
        metric.check_answers(task, Mapped(public_item, asked), Mapped(answer_to, asked))
        measured = None
        for profile in spec.profiles:
            if measured is None or metric.by_profile:
                measured = _measured(metric, task, items, given, profile)
            arrays[array_name(metric, profile)], values = measured
            for board, by_key in values.items():
                figures |= {figure_name(k, profile, board): v for k, v in by_key.items()}
    whole = {name: _in_key_order(task, rows) for name, rows in arrays.items()}
    return Measures(whole, models, figures)


def _measured(
    metric: Metric, task: Task, items: Sequence[Item], answers: Sequence[Answer], profile: Profile
) -> tuple[Numbers, Mapping[Board, Mapping[str, float]]]:
    rows = metric.measure(task, items, answers, profile)
    if metric.stores_values and (masks := _masks(items)):
        return rows, metric.board_values(task, items, answers, rows, masks, profile)
    return rows, {}


def _masks(items: Sequence[Item]) -> dict[Board, Mask]:
    """Of the boards that have any of these items."""
    masks = {b: np.array([item.counts_on(b) for item in items], bool) for b in get_args(Board)}
    return {board: mask for board, mask in masks.items() if mask.any()}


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
    if len(rows) == len(task.items):
        return np.ascontiguousarray(rows, dtype=np.float64)
    whole = np.zeros((len(task.items), rows.shape[1]))
    whole[[item.is_measured for item in task.items]] = rows
    return whole
