"""The submissions of a contest, as the things in them that take a mark."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from evaluators.contest.contest import Contest, Task
from evaluators.errors import ContestError
from evaluators.findings import did_you_mean
from evaluators.items import Answer, Item
from evaluators.metrics.marks import By, Marks, marks_among
from evaluators.metrics.marks_file import Marked, answer_digest, is_empty, submission_digest


@dataclass(frozen=True)
class Entry:
    submission: str
    team: str
    # Whether its marks could change a board.
    counts: bool
    # A task's answers by item id. They are loaded when asked for, since all may not fit in memory.
    answers: Callable[[str], Mapping[str, Answer]]


@dataclass(frozen=True, slots=True)
class Markable:
    """One answer or, without an item, all of a submission's answers to the task."""

    task: Task
    item: Item | None
    digest: str
    answer: Answer = ""
    # False where no board would use the mark: the answer is empty, or the item does not count.
    is_wanted: bool = True

    @property
    def marked(self) -> Marked:
        return self.item.id if self.item else "", self.digest

    @property
    def by(self) -> By:
        return "item" if self.item else "submission"


def marks_of(task: Task, by: By | None = None) -> list[Marks]:
    return [metric for metric in marks_among(task.metrics) if by in (None, metric.by)]


def marked_tasks(contest: Contest) -> list[Task]:
    return [task for task in contest.tasks.values() if marks_of(task)]


def tasks_to_mark(contest: Contest, only: str | None = None) -> list[Task]:
    """Raises ContestError if there is none, or if `only` names another task."""
    tasks = {task.name: task for task in marked_tasks(contest)}
    if not tasks:
        raise ContestError.because("marks.no-marks-metric")
    if only and only not in tasks:
        hint = did_you_mean(only, tasks)
        raise ContestError.because("marks.task-without-marks", task=only[:80], hint=hint)
    return [tasks[only]] if only else list(tasks.values())


def one_answer(task: Task, item: Item, answers: Mapping[str, Answer]) -> Markable:
    answer = task.answer(answers, item)
    is_wanted = item.counts_on("all") and not is_empty(answer)
    return Markable(task, item, answer_digest(task.name, item.id, answer), answer, is_wanted)


def all_answers(task: Task, answers: Mapping[str, Answer]) -> Markable:
    pairs = ((item.id, task.answer(answers, item)) for item in task.items if item.is_measured)
    digest = submission_digest(task.name, pairs)
    return Markable(task, None, digest or "", "", bool(digest and task.mask("all").any()))


def markables(task: Task, by: By, entry: Entry) -> list[Markable]:
    answers = entry.answers(task.name)
    if by == "submission":
        return [all_answers(task, answers)]
    return [one_answer(task, item, answers) for item in task.items]


def ways_of(task: Task) -> list[By]:
    """Whether it is marked by item, by submission, or both."""
    return sorted({metric.by for metric in marks_of(task)})
