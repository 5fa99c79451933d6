"""How much each task counts in its group and in the total."""

from collections.abc import Mapping

from evaluators.contest.contest import Contest
from evaluators.items import Board


def task_shares(contest: Contest, board: Board) -> dict[str, float]:
    """What each task's score is multiplied by in the total. One without items has no share."""
    return dict.fromkeys(contest.tasks, 0.0) | shares_in(contest, board, None)


def group_scores(
    contest: Contest, board: Board, task_scores: Mapping[str, float]
) -> dict[str, float]:
    """A task without a score adds 0."""
    return {
        group: sum(share * task_scores.get(task, 0.0) for task, share in shares.items()) + 0.0
        for group in contest.spec.groups
        for shares in [shares_in(contest, board, group)]
    }


def shares_in(contest: Contest, board: Board, group: str | None) -> dict[str, float]:
    """Of the tasks that count in the group; None is the whole contest."""
    spec = contest.spec
    by_points = (spec.groups[group] if group else spec).total == "points"
    sizes: dict[str, float] = {}
    inner: dict[str, dict[str, float]] = {}
    for member in spec.members_of(group):
        if member in spec.groups:
            weight, within = spec.groups[member].weight, shares_in(contest, board, member)
        else:
            has_items = member in contest.tasks and contest.tasks[member].mask(board).any()
            weight, within = spec.tasks[member].weight, {member: 1.0} if has_items else {}
        if weight and within:
            points = sum(_points(contest, task, board) for task in within)
            sizes[member], inner[member] = weight * (points if by_points else 1), within
    whole = sum(sizes.values())
    return {task: sizes[m] / whole * share for m in sizes for task, share in inner[m].items()}


def _points(contest: Contest, name: str, board: Board) -> float:
    task = contest.tasks[name]
    return task.spec.points * int(task.mask(board).sum())
