"""A loaded contest: its settings and the items of each task."""

import random
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

import numpy as np

from evaluators.contest.spec import ContestSpec
from evaluators.contest.task_spec import TaskSpec
from evaluators.errors import ContestError
from evaluators.fields import Text
from evaluators.findings import finding
from evaluators.items import Answer, Board, Item, Profile, as_text
from evaluators.kinds.kind import Kind
from evaluators.metrics.metric import Direction, Mask, Metric
from evaluators.metrics.model_metric import ModelMetric

_FRAMEWORK_SEED = 42


@dataclass(frozen=True, eq=False)
class Task:
    name: str
    spec: TaskSpec
    items: tuple[Item, ...]
    kind: Kind
    metrics: tuple[Metric, ...]
    # The contest's, which the task's score shares.
    direction: Direction

    @classmethod
    def of(cls, contest: ContestSpec, name: str, items: Iterable[Item]) -> "Task":
        spec = contest.tasks[name]
        metrics = tuple(contest.metric(name, metric) for metric in spec.metrics)
        return cls(name, spec, tuple(items), spec.configured_kind, metrics, contest.direction)

    @cached_property
    def groups(self) -> list[Metric]:
        """One metric of each group that shares its rows."""
        return list({metric.group or metric.name: metric for metric in self.metrics}.values())

    @cached_property
    def model_metrics(self) -> list[ModelMetric]:
        return [metric for metric in self.metrics if isinstance(metric, ModelMetric)]

    @property
    def may_be_skipped(self) -> bool:
        """For a score of 0. Where that would be a good score, it gets empty answers instead."""
        return all(metric.direction > 0 for metric in self.metrics)

    def answer(self, answers: Mapping[str, Answer], item: Item) -> Answer:
        """As this kind takes it: it may have been stored when the task was of another."""
        answer = answers.get(item.id, "")
        return answer if type(answer) is str or self.kind.takes_json else as_text(answer)

    def read(self, item: Item, answer: Answer, profile: Profile) -> str | None:
        """What the answer says, in the form that is scored. None where nothing could be read."""
        read = self.kind.read(item, answer, profile)
        for metric in self.metrics:
            read = read and metric.compared(read, profile)
        return read

    def extract(self, item: Item, reply: str) -> Answer:
        return self.kind.extract(item, reply, short=all(metric.exact for metric in self.metrics))

    @cached_property
    def positions(self) -> Mapping[str, int]:
        return {item.id: position for position, item in enumerate(self.items)}

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Every choice that any item offers."""
        return tuple(sorted({choice for item in self.items for choice in item.choices}))

    @cached_property
    def framework_order(self) -> tuple[Item, ...]:
        """The items as the ZhengMing framework numbers them: `doc_id` indexes this."""
        shuffled = list(self.items)
        random.Random(_FRAMEWORK_SEED).shuffle(shuffled)
        return tuple(shuffled)

    def mask(self, board: Board) -> Mask:
        """Which items count on the board."""
        return self._masks[board]

    @cached_property
    def _masks(self) -> dict[Board, Mask]:
        return {b: np.array([i.counts_on(b) for i in self.items], bool) for b in get_args(Board)}

    def prompt(self, item: Item) -> str:
        if item.query is not None:
            return item.query
        return "\n".join(filter(None, [self.spec.instruction, item.question()]))


@dataclass(frozen=True, eq=False)
class Contest:
    id: str
    spec: ContestSpec
    tasks: Mapping[str, Task]

    @property
    def title(self) -> Text:
        return self.spec.title or Text(en=self.id, zh=self.id)

    def items(self) -> Iterator[tuple[Task, Item]]:
        return ((task, item) for task in self.tasks.values() for item in task.items)

    @property
    def direction(self) -> Direction:
        return max(task.direction for task in self.tasks.values())

    def scored_tasks(self, answered: Collection[str]) -> list[str]:
        return [n for n, task in self.tasks.items() if n in answered or not task.may_be_skipped]

    @cached_property
    def has_two_boards(self) -> bool:
        if self.spec.boards is not None:
            return self.spec.boards == 2
        return any(item.split == "B" for _, item in self.items())

    @cached_property
    def is_split(self) -> bool:
        """Whether every item that counts is on A or on B."""
        return all(item.split for _, item in self.items() if item.counts_on("all"))

    @cached_property
    def has_key(self) -> bool:
        return all(item.answer is not None or item.withdrawn for _, item in self.items())

    def require_key(self) -> None:
        if self.has_key:
            return
        lacking: dict[str, list[str]] = {}
        for task, item in self.items():
            if item.answer is None and not item.withdrawn:
                lacking.setdefault(f"data/{self.spec.file_of(task.name)}", []).append(item.id)
        raise ContestError(
            finding("error", "key.no-answers", file, count=len(ids), examples=ids[:3])
            for file, ids in lacking.items()
        )

    def require_board(self, board: Board) -> None:
        if board != "all" and not self.is_split:
            raise ContestError.because("key.no-split", board=board)
