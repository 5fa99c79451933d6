"""From per-item numbers to metrics, task scores and the total."""

from collections.abc import Iterable, Mapping

import numpy as np

from evaluators.contest.contest import Contest, Task
from evaluators.items import Board, Profile
from evaluators.metrics.metric import Mask, Metric, Numbers
from evaluators.scoring.fingerprint import Fingerprint
from evaluators.scoring.measures import Measures, figure_name
from evaluators.scoring.report import ProfileScore, TaskScore
from evaluators.scoring.shares import group_scores, task_shares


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
        signature = Fingerprint(contest).signature(profile, board, models)
        groups = group_scores(contest, board, {name: task.score for name, task in tasks.items()})
        scores[profile] = ProfileScore(total, signature, tasks, groups)
    return scores


def score_of(task: Task, values: Iterable[tuple[Metric, Numbers]], profile: Profile) -> Numbers:
    """The weighted mean of the metrics, each on its scale.

    One that points the other way subtracts.
    """
    ranking = [(metric, value) for metric, value in values if metric.weight]
    scales = [metric.scale * metric.direction * task.direction for metric, _ in ranking]
    # Scaling once, after the mean, keeps the last digits of stored scores.
    unit = max(map(abs, scales))
    parts = [
        metric.part(value, profile) * (scale / unit)
        for (metric, value), scale in zip(ranking, scales, strict=True)
    ]
    return np.asarray(unit * np.average(parts, 0, [metric.weight for metric, _ in ranking]))


def _task_score(task: Task, measures: Measures, profile: Profile, board: Board) -> TaskScore:
    counted = task.mask(board)
    values = [
        (metric, _value(metric, measures, counted, profile, board)) for metric in task.metrics
    ]
    score = float(score_of(task, values, profile)) if counted.any() else 0.0
    waiting = (metric.unmarked(measures.rows(metric, profile)) for metric in task.metrics)
    unmarked = any(mask is not None and bool((mask & counted).any()) for mask in waiting)
    return TaskScore(score, {metric.key: float(value) for metric, value in values}, unmarked)


def _value(
    metric: Metric, measures: Measures, counted: Mask, profile: Profile, board: Board
) -> Numbers:
    if not counted.any():
        return np.zeros(())
    if metric.stores_values:
        return np.asarray(measures.figures[figure_name(metric.key, profile, board)])
    rows = measures.rows(metric, profile)
    if metric.from_sums:
        return metric.value_of(rows, counted.astype(np.float64))
    return metric.value_of(rows[counted], np.ones(int(counted.sum())))
