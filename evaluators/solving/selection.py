"""The tasks and items that a command line asks for."""

import math
from collections.abc import Sequence
from fnmatch import fnmatchcase

from evaluators.contest.contest import Contest, Task
from evaluators.errors import JinbangError
from evaluators.findings import did_you_mean
from evaluators.items import Item
from evaluators.messages import say


def chosen_tasks(contest: Contest, patterns: Sequence[str] = ()) -> list[Task]:
    """Tasks by name, alias, title or wildcard, in the contest's order. No pattern means all."""
    chosen = {task for pattern in patterns for task in _matching(contest, pattern)}
    return [task for task in contest.tasks.values() if task.name in chosen or not patterns]


def chosen_items(task: Task, limit: float | None = None) -> list[Item]:
    """The items to answer, in the framework's shuffled order, so that a few are a fair sample.

    `limit` is a number of items or, below 1, a share of them.
    """
    return limited([item for item in task.framework_order if item.is_asked], limit)


def limited(items: list[Item], limit: float | None) -> list[Item]:
    if limit is None:
        return items
    return items[: int(limit) if limit >= 1 else math.ceil(round(limit * len(items), 6))]


def _matching(contest: Contest, pattern: str) -> list[str]:
    if (task := contest.spec.task_called(pattern)) and task in contest.tasks:
        return [task]
    names = {name: task for task in contest.tasks for name in contest.spec.names_of(task)}
    folded = pattern.strip().casefold()
    if found := [task for name, task in names.items() if fnmatchcase(name.casefold(), folded)]:
        return found
    hint = did_you_mean(pattern, names)
    raise JinbangError(say("run.unknown-task", name=pattern, tasks=list(contest.tasks), hint=hint))
