"""How much is marked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evaluators.contest.contest import Contest, Task
from evaluators.marking.answers import Entry, markables, marked_tasks, marks_of, ways_of
from evaluators.metrics.marks import By, Marks


@dataclass(frozen=True)
class Progress:
    task: Task
    metric: Marks
    # Identical answers are one. With `by: submission`, these count submissions.
    marked: int
    unmarked: int


def progress_of(contest: Contest, entries: Sequence[Entry]) -> list[Progress]:
    ways = ((task, by) for task in marked_tasks(contest) for by in ways_of(task))
    return [row for task, by in ways for row in _progress(task, by, entries)]


def _progress(task: Task, by: By, entries: Sequence[Entry]) -> Iterator[Progress]:
    wanted = {
        one.marked for entry in entries for one in markables(task, by, entry) if one.is_wanted
    }
    for metric in marks_of(task, by):
        unmarked = len(wanted - metric.stored(task.name).keys())
        yield Progress(task, metric, len(wanted) - unmarked, unmarked)
