"""A contest's tasks and groups, and how each counts in the total."""

from weakref import WeakKeyDictionary

from evaluators.contest.contest import Contest
from evaluators.contest.groups import Total
from evaluators.contest.spec import ContestSpec
from leaderboard.service.views import Said, View, Worded
from leaderboard.store.outline import Outline


class FigureView(View):
    """A metric as one task uses it."""

    title: Said
    # 0 for one that is shown and does not rank.
    weight: float
    # 1 where higher is better, and -1 where lower is.
    direction: int
    # What its value is multiplied by in the task's score.
    scale: float


class TaskView(View):
    name: str
    title: Worded
    kind: str
    # The keys of `figures`, and of a score's `metrics`.
    metrics: tuple[str, ...]
    figures: dict[str, FigureView]
    points: float
    weight: float
    # False where its weight, or that of a group above it, is 0.
    ranks: bool
    # Whether its best score is 100.
    out_of_100: bool
    # False where it is scored as a whole, so that no item has a score.
    by_item: bool
    # All that must be answered, but for those for practice.
    items: int
    practice_items: int


class GroupView(View):
    name: str
    title: Worded
    weight: float
    ranks: bool
    total: Total
    # The names of its tasks and groups.
    members: tuple[str, ...]
    # The tasks that count in it, at any depth.
    tasks: tuple[str, ...]
    out_of_100: bool


# Whatever has a score of its own below the total.
Part = TaskView | GroupView

# Every page asks for them, and configuring each task's metrics is slow.
_made: WeakKeyDictionary[Contest, tuple[list[TaskView], list[GroupView]]] = WeakKeyDictionary()


def tasks_and_groups(outline: Outline) -> tuple[list[TaskView], list[GroupView]]:
    contest, spec = outline.contest, outline.contest.spec
    if contest not in _made:
        tasks = [_task_view(outline, name) for name in outline.counts]
        _made[contest] = tasks, [_group_view(spec, name, tasks) for name in spec.groups]
    return _made[contest]


def _task_view(outline: Outline, name: str) -> TaskView:
    spec = outline.contest.spec
    metrics, (items, practice_items) = spec.metrics_of(name), outline.counts[name]
    return TaskView.of(
        spec.tasks[name],
        name=name,
        title=spec.title_of(name),
        metrics=tuple(metric.key for metric in metrics),
        figures={metric.key: FigureView.of(metric) for metric in metrics},
        ranks=spec.ranks(name),
        out_of_100=outline.direction > 0 and all(m.out_of_100 for m in metrics if m.weight),
        by_item=name in outline.by_item,
        items=items,
        practice_items=practice_items,
    )


def _group_view(spec: ContestSpec, name: str, tasks: list[TaskView]) -> GroupView:
    names = spec.counted_in(name)
    counted = [task for task in tasks if task.name in names]
    return GroupView.of(
        spec.groups[name],
        name=name,
        title=spec.title_of(name),
        ranks=spec.ranks(name),
        members=spec.groups[name].of,
        tasks=tuple(task.name for task in counted),
        out_of_100=all(task.out_of_100 for task in counted),
    )
