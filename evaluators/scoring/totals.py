"""From per-item numbers to metrics, task scores and the total."""

from collections.abc import Mapping

import numpy as np

from evaluators.contest.contest import Contest, Task
from evaluators.contest.task_spec import MetricName
from evaluators.items import Board, Profile
from evaluators.metrics.families import families_of
from evaluators.metrics.family import Numbers
from evaluators.scoring.measures import Measures
from evaluators.scoring.report import ProfileScore, TaskScore
from evaluators.scoring.signature import signature


def board_scores(
    contest: Contest, measures: Mapping[str, Measures], board: Board
) -> dict[Profile, ProfileScore]:
    """Each profile's scores. A task without measures is not listed, and adds 0 to the total."""
    shares = task_shares(contest, board)
    models = {metric: name for m in measures.values() for metric, name in m.models.items()}
    scores = {}
    for profile in contest.spec.profiles:
        tasks = {
            name: _task_score(task, measures[name], profile, board)
            for name, task in contest.tasks.items()
            if name in measures
        }
        total = float(sum(shares[name] * task.score for name, task in tasks.items()))
        scores[profile] = ProfileScore(total, signature(contest, profile, board, models), tasks)
    return scores


def task_shares(contest: Contest, board: Board) -> dict[str, float]:
    """What each task's score is multiplied by in the total."""
    if contest.spec.total == "mean":
        return dict.fromkeys(contest.tasks, 1 / len(contest.tasks))
    points = {n: t.spec.points * int(t.mask(board).sum()) for n, t in contest.tasks.items()}
    available = sum(points.values()) or 1
    return {name: of_task / available for name, of_task in points.items()}


def metric_values(
    task: Task, measures: Measures, profile: Profile, weights: Numbers
) -> dict[MetricName, Numbers]:
    """`weights` says how often each item counts, along its last axis: a board, or resamples."""
    values: dict[MetricName, Numbers] = {}
    count = weights.sum(-1)
    for family in families_of(task.spec):
        values |= family.totals(weights @ measures.rows(family, profile), count)
    return {metric: values[metric] for metric in task.spec.metrics}


def score_of(values: Mapping[MetricName, Numbers | float], profile: Profile) -> Numbers:
    """A task's score from its metrics."""
    parts = dict(values)
    if profile == "corrected":
        # Both then lie in 0..1, so that answering never loses to skipping.
        if "mcc" in parts:
            parts["mcc"] = np.maximum(parts["mcc"], 0)
        if "bartscore" in parts:
            parts["bartscore"] = np.exp(parts["bartscore"])
    return np.asarray(100 * np.mean(np.array(list(parts.values())), axis=0))


def _task_score(task: Task, measures: Measures, profile: Profile, board: Board) -> TaskScore:
    counted = task.mask(board)
    values = metric_values(task, measures, profile, counted.astype(np.float64))
    score = float(score_of(values, profile)) if counted.any() else 0.0
    return TaskScore(score, {metric: float(value) for metric, value in values.items()})
