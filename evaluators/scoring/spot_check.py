"""Two sets of answers, scored on only some of a board's items."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

import numpy as np

from evaluators.contest.contest import Contest, Task
from evaluators.errors import ScorerFailed
from evaluators.items import Answer, Board, Item, Profile
from evaluators.metrics.metric import Mask
from evaluators.scoring.measures import Measures
from evaluators.scoring.report import TaskScore
from evaluators.scoring.shares import task_shares
from evaluators.scoring.totals import score_of


@dataclass(frozen=True)
class Scored:
    """One upload's results in the ranking profile. A task that it left out is in neither."""

    tasks: Mapping[str, TaskScore]
    # Without a task's measures, it can be compared only where it is covered whole.
    measures: Mapping[str, Measures]


@dataclass(frozen=True)
class SpotScores:
    # Both are None where no task that ranks could be scored.
    entered: float | None
    reproduced: float | None
    # A covered answer of either still waits for its mark.
    unmarked: bool
    # Covered tasks that are in neither total, since they cannot be scored in part.
    unscored: list[str]


def covered_items(
    contest: Contest, board: Board, ids: Mapping[str, Container[str]]
) -> dict[str, list[Item]]:
    """Of the tasks that have any."""
    covered = {
        name: [item for item in task.items if item.id in ids[name] and item.counts_on(board)]
        for name, task in contest.tasks.items()
        if name in ids
    }
    return {name: items for name, items in covered.items() if items}


def says_the_same(task: Task, item: Item, profile: Profile, *both: Mapping[str, Answer]) -> bool:
    first, second = (task.read(item, task.answer(answers, item), profile) for answers in both)
    return first == second


def spot_scores(
    contest: Contest, board: Board, covered: Mapping[str, list[Item]], *sides: Scored
) -> SpotScores:
    """The totals of the entry and the reproduction, were the covered items the whole board."""
    scores: dict[str, list[TaskScore]] = {}
    unscored = []
    for name in filter(contest.spec.ranks, covered):
        task = contest.tasks[name]
        mask = np.zeros(len(task.items), bool)
        mask[[task.positions[item.id] for item in covered[name]]] = True
        both = [_task_score(task, side, mask, board, contest.spec.profile) for side in sides]
        if None in both:
            unscored.append(name)
        else:
            scores[name] = list(filter(None, both))
    if not scores:
        return SpotScores(None, None, False, unscored)
    tasks = {name: replace(contest.tasks[name], items=tuple(covered[name])) for name in scores}
    shares = task_shares(replace(contest, tasks=tasks), board)
    entered, reproduced = (
        float(sum(shares[name] * both[side].score for name, both in scores.items()))
        for side in (0, 1)
    )
    unmarked = any(score.unmarked for both in scores.values() for score in both)
    return SpotScores(entered, reproduced, unmarked, unscored)


def _task_score(
    task: Task, side: Scored, mask: Mask, board: Board, profile: Profile
) -> TaskScore | None:
    if task.name not in side.tasks:
        return TaskScore(0.0, {})
    if np.array_equal(mask, task.mask(board)):
        return side.tasks[task.name]
    if not task.by_item or task.name not in side.measures:
        return None
    rows = [(m, side.measures[task.name].rows(m, profile)[mask]) for m in task.ranking]
    try:
        values = [(metric, metric.value_of(own, np.ones(len(own)))) for metric, own in rows]
    except ScorerFailed:
        # An organiser's `combine` may need more items than a sample has.
        return None
    waiting = (metric.unmarked(own) for metric, own in rows)
    unmarked = any(marks is not None and marks.any() for marks in waiting)
    return TaskScore(float(score_of(task, values, profile)), {}, unmarked)
