"""The model metrics of one upload, worked out for any of its items at a time."""

import math
import time
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial

from evaluators.contest.contest import Task
from evaluators.items import Answer, Item
from evaluators.mapped import Mapped
from evaluators.messages import Message
from evaluators.metrics.metric import Numbers
from evaluators.metrics.neural.scorer import Job, ModelScorer, Pair, Progress, shared_scorer

# Called with the name of the task at hand, and the progress over all of the work.
OnProgress = Callable[[str, Progress], None]
# By task name, places in its `measured` items.
Places = Mapping[str, Collection[int]]


class ModelWork:
    """What it does is cached, so a later one for the same answers goes on from there."""

    def __init__(
        self,
        answered: Iterable[tuple[Task, Mapping[str, Answer]]],
        scorer: ModelScorer | None = None,
        on_progress: OnProgress | None = None,
    ) -> None:
        self._given_scorer, self._on_progress = scorer, on_progress
        # By task and metric.
        self._jobs = {
            (task.name, metric.name): self._scorer.job(
                metric.settings, Mapped(partial(_pair, task, answers), task.measured)
            )
            for task, answers in answered
            for metric in task.model_metrics
        }
        self._reached = {key: self._scorer.progress(job) for key, job in self._jobs.items()}
        self._has_worked = False
        if self._jobs:
            self._report(next(iter(self._jobs))[0])

    def score(self, places: Places, until: float = math.inf) -> bool:
        """Whether all of them have their scores by `until`, a time of `time.monotonic`.

        However late it is, each `ModelWork` scores one batch, so that the work always ends.
        """
        for key, job in self._jobs.items():
            wanted = places[key[0]]
            if job.unscored(wanted) and not (self._has_worked and time.monotonic() >= until):
                self._scorer.work_on(job, wanted, partial(self._advance, key), until)
                self._has_worked = True
            if job.unscored(wanted):
                return False
        return True

    def rows(self, task: Task) -> dict[str, Numbers]:
        """By metric, a row for each measured item. It is 0 until the item is scored."""
        return {name: job.values().reshape(-1, 1) for name, job in self._jobs_of(task).items()}

    def models(self, task: Task) -> dict[str, str]:
        return {name: job.checkpoint.identity for name, job in self._jobs_of(task).items()}

    @property
    def _scorer(self) -> ModelScorer:
        return self._given_scorer or shared_scorer()

    def _jobs_of(self, task: Task) -> dict[str, Job]:
        return {metric.name: self._jobs[task.name, metric.name] for metric in task.model_metrics}

    def _advance(self, key: tuple[str, str], progress: Progress) -> None:
        self._reached[key] = progress if progress.status is None else self._reached[key]
        self._report(key[0], progress.status)

    def _report(self, task: str, status: Message | None = None) -> None:
        if not self._on_progress:
            return
        # At each model's usual pace, which never changes, so that the fraction never goes back.
        jobs = [(job, job.checkpoint.settings.tokens_per_second) for job in self._jobs.values()]
        undone = sum(job.work_left / pace for job, pace in jobs)
        fraction = 1 - undone / sum(job.all_work / pace for job, pace in jobs) if undone else 1.0
        left = None if status else sum(p.seconds_left or 0 for p in self._reached.values())
        self._on_progress(task, Progress(fraction, left, status))


def _pair(task: Task, answers: Mapping[str, Answer], item: Item) -> Pair:
    return item.reference, task.answer(answers, item)
