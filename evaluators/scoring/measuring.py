"""Scoring each item of a task once."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import get_args

import numpy as np

from evaluators.contest.contest import Task
from evaluators.contest.key_records import public_item
from evaluators.contest.spec import ContestSpec
from evaluators.items import Answer, Board, Item, Profile
from evaluators.mapped import Mapped
from evaluators.metrics.metric import Mask, Metric, Numbers
from evaluators.metrics.neural.scorer import ModelScorer
from evaluators.scoring.measures import Measures, array_name, figure_name
from evaluators.scoring.model_work import ModelWork, OnProgress


def measure_task(
    spec: ContestSpec,
    task: Task,
    answers: Mapping[str, Answer],
    scorer: ModelScorer | None = None,
    on_progress: OnProgress | None = None,
) -> Measures:
    """`answers` is by item id; a missing one is empty."""
    work = ModelWork([(task, answers)], scorer, on_progress)
    work.score({task.name: range(len(task.measured))})
    return measures_of(spec, task, answers, work)


def measures_of(
    spec: ContestSpec, task: Task, answers: Mapping[str, Answer], work: ModelWork
) -> Measures:
    """With the model metrics as far as `work` has come, and all others in full."""
    items, answer_to = task.measured, partial(task.answer, answers)
    given: Sequence[Answer] = Mapped(answer_to, items)
    if isinstance(answers, dict):
        given = [task.answer(answers, item) for item in items]  # They are held already.
    arrays = work.rows(task)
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
    return Measures(whole, work.models(task), figures)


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


def _in_key_order(task: Task, rows: Numbers) -> Numbers:
    if len(rows) == len(task.items):
        return np.ascontiguousarray(rows, dtype=np.float64)
    whole = np.zeros((len(task.items), rows.shape[1]))
    whole[[item.is_measured for item in task.items]] = rows
    return whole
