"""From per-item numbers to metrics, task scores and the total."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from evaluators.contest.contest import Contest, Task
from evaluators.items import Board, Profile
from evaluators.metrics.metric import Metric, Numbers
from evaluators.scoring.fingerprint import Fingerprint
from evaluators.scoring.measures import Measures
from evaluators.scoring.report import ProfileScore, TaskScore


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
        scores[profile] = ProfileScore(total, signature, tasks)
    return scores


def task_shares(contest: Contest, board: Board) -> dict[str, float]:
    """What each task's score is multiplied by in the total."""
    if contest.spec.total == "mean":
        return dict.fromkeys(contest.tasks, 1 / len(contest.tasks))
    points = {n: t.spec.points * int(t.mask(board).sum()) for n, t in contest.tasks.items()}
    available = sum(points.values()) or 1
    return {name: of_task / available for name, of_task in points.items()}


def metric_values(
    task: Task, sums_of: Callable[[Metric], Numbers], count: Numbers
) -> list[tuple[Metric, Numbers]]:
    """`sums_of` adds up a metric's rows over a board, or over each resample of it."""
    sums = {metric.group or metric.name: sums_of(metric) for metric in task.groups}
    return [(m, m.value(sums[m.group or m.name], count)) for m in task.metrics]


def score_of(task: Task, values: Iterable[tuple[Metric, Numbers]], profile: Profile) -> Numbers:
    """The mean of the metrics, each on its scale. One that points the other way subtracts."""
    parts = [(m.scale * m.direction * task.direction, m.part(v, profile)) for m, v in values]
    # Scaling once, after the mean, keeps the last digits of stored scores.
    unit = max(abs(scale) for scale, _ in parts)
    return np.asarray(unit * np.mean([part * (scale / unit) for scale, part in parts], axis=0))


def _task_score(task: Task, measures: Measures, profile: Profile, board: Board) -> TaskScore:
    counted = task.mask(board).astype(np.float64)
    values = metric_values(task, lambda m: counted @ measures.rows(m, profile), counted.sum())
    score = float(score_of(task, values, profile)) if counted.any() else 0.0
    return TaskScore(score, {metric.name: float(value) for metric, value in values})
