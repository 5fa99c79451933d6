"""A loaded contest: its settings and the items of each task."""

import random
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, get_args

import numpy as np

from evaluators.contest.mapped_records import FieldMapping
from evaluators.contest.plain_records import plain_record
from evaluators.contest.probing import idle_limits
from evaluators.contest.spec import ContestSpec
from evaluators.contest.task_spec import TaskSpec
from evaluators.contest.upload_warnings import upload_warnings
from evaluators.contest.warnings import excess_shares, idle_settings
from evaluators.errors import ContestError
from evaluators.fields import Text
from evaluators.findings import Finding, finding
from evaluators.formats.field_names import field_name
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
    # None where its records have the usual names.
    mapping: FieldMapping | None = None
    # Its files have no ids, so its items were numbered as they were read.
    is_numbered: bool = False

    @classmethod
    def of(
        cls,
        contest: ContestSpec,
        name: str,
        items: Iterable[Item],
        attachments: Mapping[str, bytes] | None = None,
    ) -> "Task":
        spec, metrics = contest.tasks[name], contest.metrics_of(name, attachments)
        kind, mapping = spec.configured_kind, contest.mapping_of(name)
        return cls(name, spec, tuple(items), kind, metrics, contest.direction, mapping)

    @cached_property
    def groups(self) -> list[Metric]:
        """One metric of each group that shares its rows."""
        return list({metric.rows_name: metric for metric in self.metrics}.values())

    @cached_property
    def ranking(self) -> list[Metric]:
        """The metrics that make the task's score."""
        return [metric for metric in self.metrics if metric.weight]

    @cached_property
    def by_item(self) -> bool:
        """Whether its score comes from item scores, which intervals and the explorer need."""
        return all(metric.by_item for metric in self.ranking)

    def metric(self, key: str) -> Metric:
        return next(metric for metric in self.metrics if metric.key == key)

    def record(self, item: Item) -> dict[str, Any]:
        """The item as its data file holds it."""
        return self.mapping.record(item) if self.mapping else plain_record(item, self.spec)

    def fields(self, item: Item) -> dict[str, Any]:
        """Its record as it is read, with names in lower case."""
        return {field_name(name): value for name, value in self.record(item).items()}

    @cached_property
    def model_metrics(self) -> list[ModelMetric]:
        return [metric for metric in self.metrics if isinstance(metric, ModelMetric)]

    @property
    def may_be_skipped(self) -> bool:
        """For a score of 0. Where that would be a good score, it gets empty answers instead."""
        return all(metric.direction > 0 for metric in self.ranking)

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
    def asked(self) -> list[Item]:
        return [item for item in self.items if item.is_asked]

    @cached_property
    def measured(self) -> list[Item]:
        return [item for item in self.items if item.is_measured]

    @cached_property
    def positions(self) -> Mapping[str, int]:
        return {item.id: position for position, item in enumerate(self.items)}

    @cached_property
    def by_id(self) -> Mapping[str, Item]:
        return {item.id: item for item in self.items}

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
    # Files that its metrics need, such as a scorer, by their path in the folder.
    attachments: Mapping[str, bytes] = field(default_factory=dict)
    # What reading its data files gave cause to say.
    key_warnings: tuple[Finding, ...] = ()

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

    @property
    def live_board(self) -> Board:
        """The items of board A. Where there is one board, it holds every item that counts."""
        return "A" if self.has_two_boards else "all"

    @cached_property
    def is_split(self) -> bool:
        """Whether every item that counts is on A or on B."""
        return all(item.split for _, item in self.items() if item.counts_on("all"))

    @cached_property
    def has_intervals(self) -> bool:
        return all(task.by_item for name, task in self.tasks.items() if self.spec.ranks(name))

    @property
    def runs_code(self) -> bool:
        return any(metric.runs_code for task in self.tasks.values() for metric in task.metrics)

    @cached_property
    def warnings(self) -> list[Finding]:
        """For the organiser: settings that do nothing, and fields that entrants do not get."""
        found = [*idle_settings(self.spec, self.has_two_boards), *self.key_warnings]
        found += [*idle_limits(self.spec), *excess_shares(self.spec, "warning")]
        found += upload_warnings(self.spec, {name: t.items for name, t in self.tasks.items()})
        has_decoys = any(item.decoy for _, item in self.items())
        if has_decoys and self.spec.answers == "public" and not self.has_two_boards:
            found.append(finding("warning", "settings.decoys-show", "contest.yaml"))
        return found + self.of_metrics

    @cached_property
    def of_metrics(self) -> list[Finding]:
        """What the metrics have to say of the key and of their own files, each thing once."""
        found = [w for t in self.tasks.values() for m in t.metrics for w in m.warnings(t)]
        return [warning for place, warning in enumerate(found) if warning not in found[:place]]

    @property
    def has_key(self) -> bool:
        return not self._lacking

    def require_key(self) -> None:
        if self._lacking:
            raise ContestError(self._lacking)

    @cached_property
    def _lacking(self) -> list[Finding]:
        """All that scoring needs and the contest does not have."""
        lacking: dict[str, list[str]] = {}
        found = []
        for name, task in self.tasks.items():
            needs_key = any(metric.needs_key for metric in task.metrics)
            ids = [i.id for i in task.items if needs_key and i.answer is None and i.is_measured]
            if ids and task.mapping:
                values: dict[str, Any] = {"task": name, "field": task.mapping.key.answer_fields}
                values |= {"count": len(ids), "examples": ids[:3]}
                found.append(finding("error", "key.no-mapped-answers", **values))
            elif ids:
                lacking.setdefault(f"data/{self.spec.file_of(name)}", []).extend(ids)
        found += [
            finding("error", "key.no-answers", file, count=len(ids), examples=ids[:3])
            for file, ids in lacking.items()
        ]
        return found + [
            finding("error", "key.missing-attachment", path)
            for path, required in self.spec.attachments.items()
            if required and path not in self.attachments
        ]

    def require_board(self, board: Board) -> None:
        if board != "all" and not self.is_split:
            raise ContestError.because("key.no-split", board=board)
