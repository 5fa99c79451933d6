"""The settings form's fields for weights and for the upload."""

from collections.abc import Mapping
from typing import Any

from evaluators.messages import Named, say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.task_views import TaskView
from leaderboard.ui.organiser.setting_fields import (
    Choice,
    Flag,
    Number,
    OptionalNames,
    Setting,
    TextLine,
)
from leaderboard.ui.terms import titles_of

Settings = Mapping[str, Any]

TOTALS = ("mean", "points")


def weight_fields(contest: ContestView) -> list[Setting]:
    """Only those that can have an effect."""
    fields: list[Setting] = []
    for owner in titles_of(contest.groups):
        fields.append(_weight(f"groups.{owner.id}", owner))
        fields.append(Choice(f"groups.{owner.id}.total", TOTALS, owner=owner))
    by_points = "points" in (contest.total, *(group.total for group in contest.groups))
    for task, owner in zip(contest.tasks, titles_of(contest.tasks), strict=True):
        if len(contest.tasks) > 1:
            fields.append(_weight(f"tasks.{task.name}", owner))
        if by_points:
            fields.append(Number(f"tasks.{task.name}.points", 0, False, owner=owner))
        if len(task.figures) > 1:
            fields += [_metric_weight(task, key) for key in task.figures]
    return fields


def upload_fields(contest: ContestView, settings: Settings) -> list[Setting]:
    """The contest's, and then those that a task sets for itself."""
    fields: list[Setting] = [
        Choice("upload.format", ("zip", "jsonl", "json", "csv", "text")),
        Choice("upload.layout", ("rows", "by_id", "by_task")),
        TextLine("upload.name"),
        TextLine("upload.task_field"),
        *_row_fields("upload", None),
        Flag("upload.spreadsheets"),
    ]
    for owner in titles_of(contest.tasks):
        own, at = settings["tasks"][owner.id]["upload"], f"tasks.{owner.id}.upload"
        every = [TextLine(f"{at}.file", owner=owner), *_row_fields(at, owner)]
        fields += [one for one in every if own[one.path.rpartition(".")[2]] is not None]
    return fields


def with_named_metrics(settings: Settings) -> dict[str, Any]:
    """With each list of metrics in the longer form, which has room for weights."""
    tasks = {
        name: task | {"metrics": {key: {"weight": 1.0} for key in task["metrics"]}}
        for name, task in settings["tasks"].items()
        if isinstance(task["metrics"], list)
    }
    return {**settings, "tasks": settings["tasks"] | tasks}


def with_whole_sections(changes: Settings, settings: Settings) -> dict[str, Any]:
    """A change replaces all the groups, or all of a task's metrics, so it must hold the rest."""
    whole = dict(changes)
    if "groups" in changes:
        whole["groups"] = _over(settings["groups"], changes["groups"])
    for name, task in changes.get("tasks", {}).items():
        if "metrics" in task:
            metrics = _over(settings["tasks"][name]["metrics"], task["metrics"])
            whole["tasks"] = whole["tasks"] | {name: task | {"metrics": metrics}}
    return whole


def _over(sections: Settings, changes: Settings) -> dict[str, Any]:
    return {name: section | changes.get(name, {}) for name, section in sections.items()}


def _weight(at: str, owner: Named) -> Setting:
    return Number(f"{at}.weight", 0, False, owner=owner)


def _metric_weight(task: TaskView, key: str) -> Setting:
    title = say("setup.metric-of", task=titles_of([task]), metric=task.figures[key].title)
    return _weight(f"tasks.{task.name}.metrics.{key}", Named.labelled(key, title))


def _row_fields(at: str, owner: Named | None) -> list[Setting]:
    return [
        Choice(f"{at}.join", ("id", "text", "line"), "id", owner=owner),
        *(TextLine(f"{at}.{name}_field", owner=owner) for name in ("id", "text", "answer")),
        Choice(f"{at}.unknown_ids", ("refuse", "ignore"), "refuse", owner=owner),
        Choice(f"{at}.repeats", ("refuse", "first", "last"), "refuse", owner=owner),
        Choice(f"{at}.missing", ("wrong", "refuse"), "wrong", owner=owner),
        OptionalNames(f"{at}.columns", owner=owner),
    ]
