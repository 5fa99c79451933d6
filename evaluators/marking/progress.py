"""How much is marked."""

from collections.abc import Sequence
from dataclasses import dataclass

from evaluators.contest.contest import Contest, Task
from evaluators.marking.answers import Entry, markables, marked_tasks, marks_of
from evaluators.metrics.marks import Marks


@dataclass(frozen=True)
class Progress:
    task: Task
    metric: Marks
    # Identical answers are one. With `by: submission`, these count submissions.
    marked: int
    unmarked: int


def progress_of(contest: Contest, entries: Sequence[Entry]) -> list[Progress]:
    rows = []
    for task in marked_tasks(contest):
        wanted = {m.marked for entry in entries for m in markables([task], entry) if m.is_wanted}
        for metric in marks_of(task):
            own = {marked for marked in wanted if bool(marked[0]) == (metric.by == "item")}
            unmarked = len(own - metric.stored(task.name).keys())
            rows.append(Progress(task, metric, len(own) - unmarked, unmarked))
    return rows
