"""What every way of joining rows to items does."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from evaluators.contest.contest import Task
from evaluators.findings import Finding
from evaluators.formats.problems import Tally, reject
from evaluators.formats.records import Record
from evaluators.items import Answer, Item
from evaluators.uploads.file_rules import FileRules
from evaluators.uploads.row_fields import Shape
from evaluators.uploads.row_shapes import described

# The item, and how a finding names its row.
Match = tuple[Task, Item, str]
Answers = Mapping[str, dict[str, Answer]]


class Join(ABC):
    # Whether a row that repeats its question can show that it was joined wrongly.
    checks_questions = True

    def __init__(self, rules: FileRules, file: str) -> None:
        self._rules, self._file = rules, file
        self._tally = Tally(file)
        self._lacking: set[str] = set()

    @abstractmethod
    def find(self, record: Record, shape: Shape, task: Task | None) -> Match | None:
        """`task` is the one that the row names, if any."""

    @abstractmethod
    def finish(self, answers: Answers) -> list[Finding]:
        """Called after the last row. It may add answers."""

    def check_identity(self, record: Record, shape: Shape, match: Match) -> None:  # noqa: B027
        """Called for a row that does not repeat its question."""

    def _ignores_unknown(self, task: Task | None) -> bool:
        rules = [self._rules.of[task.name]] if task else self._rules.of.values()
        return all(each.settings.unknown_ids == "ignore" for each in rules)

    def _lacks(self, code: str, record: Record, wanted: str, taken: tuple[str, ...]) -> None:
        values: dict[str, Any] = {}
        if code not in self._lacking:
            self._lacking.add(code)
            values = described(record.fields, taken, wanted)
        self._tally.add("error", code, record.line, "", **values)

    def _unclear_task(self, record: Record) -> None:
        rules, upload = self._rules, self._rules.contest.spec.upload
        if upload.task_field:
            self._lacks("joining.no-task", record, upload.task_field, (rules.task_field,))
        elif upload.layout == "by_task":
            reject("joining.not-by-task", self._file, record.line, task=rules.tasks[0].name)
        elif upload.one_file:
            reject("joining.shared-between-tasks", self._file, record.line)
        else:
            files = [each.member() for each in rules.of.values()]
            reject("which-task", self._file, record.line, files=files)
