"""The tasks and items that a command line asks for."""

import math
from collections.abc import Sequence
from fnmatch import fnmatchcase

from evaluators.contest.contest import Contest, Task
from evaluators.errors import JinbangError
from evaluators.findings import did_you_mean
from evaluators.items import Item
from evaluators.messages import say


def task_named(contest: Contest, name: str) -> Task | None:
    folded = name.strip().casefold()
    return next((t for t in contest.tasks.values() if folded in map(str.casefold, _names(t))), None)


def chosen_tasks(contest: Contest, patterns: Sequence[str] = ()) -> list[Task]:
    """Tasks by name, alias, title or wildcard, in the contest's order. No pattern means all."""
    chosen = {task.name for pattern in patterns for task in _matching(contest, pattern)}
    return [task for task in contest.tasks.values() if task.name in chosen or not patterns]


def chosen_items(task: Task, limit: float | None = None) -> list[Item]:
    """The items that count, in the framework's shuffled order, so that a few are a fair sample.

    `limit` is a number of items or, below 1, a share of them.
    """
    items = [item for item in task.framework_order if item.counts_on("all")]
    if limit is None:
        return items
    return items[: int(limit) if limit >= 1 else math.ceil(round(limit * len(items), 6))]


def _matching(contest: Contest, pattern: str) -> list[Task]:
    if task := task_named(contest, pattern):
        return [task]
    tasks = contest.tasks.values()
    folded = pattern.strip().casefold()
    if found := [t for t in tasks if any(fnmatchcase(n.casefold(), folded) for n in _names(t))]:
        return found
    hint = did_you_mean(pattern, (name for task in tasks for name in _names(task)))
    raise JinbangError(say("run.unknown-task", name=pattern, tasks=list(contest.tasks), hint=hint))


def _names(task: Task) -> list[str]:
    titles = (task.spec.title.en, task.spec.title.zh) if task.spec.title else ()
    return [name for name in (task.name, *task.spec.aliases, task.spec.type, *titles) if name]
